import pf.Echo

Check :: [].{
	## Prints nothing if the two agree.
	same! : Str, a, a => {} where [a.is_eq : a, a -> Bool]
	same! = |what, got, wanted|
		if got != wanted {
			Echo.line!("${what}: got ${Str.inspect(got)}, wanted ${Str.inspect(wanted)}\n")
		} else {
			{}
		}
}

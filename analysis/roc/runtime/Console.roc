import pf.Echo

## Standard output, for any module: `echo!` is in scope in the app alone.
Console :: [].{
	line! : Str => {}
	line! = |text| Echo.line!("${text}\n")

	write! : Str => {}
	write! = |text| Echo.line!(text)
}

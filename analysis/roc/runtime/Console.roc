import pf.Echo

## Codex's console on Roc's Echo platform, which has no input.
Console :: [].{
	write! : Str => {}
	write! = |text| Echo.line!(text)

	line! : Str => {}
	line! = |text| Echo.line!(Str.concat(text, "\n"))

	## Always the end of the input.
	read_line! : () => [Just(_text), None]
	read_line! = || None

	## All of the input, which Codex reads as the file /dev/stdin. Always empty.
	read_input! : Str => Str
	read_input! = |path| if path == "/dev/stdin" "" else crash("read-file-uni can read only /dev/stdin")
}

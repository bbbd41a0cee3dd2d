## What is attached to the Machine when it boots.
MachineMedia :: [].{
	## Each drive's size in sectors, and its sectors that are not blank, by number, as hexadecimal digits.
	drives : List({ size : I64, filled : List((I64, Str)) })
	drives = []

	## Each keystroke's time in milliseconds, and its scancode.
	keys : List((I64, I64))
	keys = []
}

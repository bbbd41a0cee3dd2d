MachineMedia :: [].{
	drives : List({ size : I64, filled : List((I64, Str)) })
	drives = [{ size: 4, filled: [(1, Str.repeat("0af3", 256))] }]

	keys : List((I64, I64))
	keys = [(5, 30), (9, 48)]
}

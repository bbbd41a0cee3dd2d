# Written by codex-lsp emit, which overwrites this file unless you edit it. 3573f13f
import CceText
import Console
import Machine

opening! : Machine.Machine => (Machine.Machine, {})
opening! = |machine| {
	(machine1, status) = Machine.port_in_byte!(machine, 96)
	(
		machine1,
		Console.line!(CceText.printed(CceText.concat("port 96 reads ", CceText.show_int(status)))),
	)
}

main! = |args| {
	(machine, _result) = opening!(Machine.boot!(args, ["Console", "Device.Port"]))
	Machine.halt!(machine)
	Ok({})
}

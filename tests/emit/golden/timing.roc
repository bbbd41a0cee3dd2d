# file: Clock.roc
import CceText
import ClockTypes

Clock :: [].{
	now! : () => I64
	now! = || crash("Clock: nobody has written now! yet")

	stamp! : I64, CceText => ClockTypes.Stamp
	stamp! = |_, _| crash("Clock: nobody has written stamp! yet")
}
# file: ClockTypes.roc
import CceText

ClockTypes :: [].{
	Stamp := { label : CceText, at : I64 }.{
		is_eq : _
	}
}
# file: Timing.roc
import CceText
import Clock

Timing :: [].{
	lap! : CceText => I64
	lap! = |label| {
		start = Clock.now!()
		made = Clock.stamp!(start, label)
		made.at - start
	}
}

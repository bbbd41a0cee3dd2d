import Check
import Prelude

main! = |_args| {
	Check.same!("mod", [Prelude.int_mod(-7, 3), Prelude.int_mod(-7, -3), Prelude.int_mod(7, -3)], [2, 2, 1])
	Check.same!("power", [Prelude.int_pow(-3, 5), Prelude.int_pow(5, -2), Prelude.int_pow(2, 64), Prelude.int_pow(0, 0)], [-243, 0, 0, 1])
	Check.same!("abs", Prelude.int_abs(I64.lowest), I64.lowest)
	Check.same!("to integer", List.map([-2.9, F64.nan, 1e19], Prelude.real_to_int), [-2, I64.lowest, I64.lowest])
	one = F64.to_bits(1.0)
	Check.same!("four steps", List.map([4, 5], |steps| Prelude.approx_eq(1.0, F64.from_bits(one + steps))), [True, False])
	Check.same!("across zero", Prelude.ordinal(F64.from_bits(0x8000000000000002)), -2)
	Check.same!("across zero, narrow", Prelude.ordinal32(F32.from_bits(0x80000002)), -2)
	Check.same!("saturate", List.map([F64.infinity, -F64.infinity, F64.nan, -1.5], Prelude.sat_f64), [F64.highest, -F64.highest, 0.0, -1.5])
	Check.same!("plain", List.map([4000.0, 5.0 / 12.0, -0.0625, F64.from_bits(0x8000000000000000)], Prelude.real_to_str), ["4000.0", "0.416666666666666", "-0.0625", "-0.0"])
	Check.same!("not finite", List.map([F64.nan, -F64.infinity], Prelude.real_to_str), ["nan", "-inf"])
	Check.same!("exponent", List.map([9223372036854775808.0, 1e20, 1e23, F64.highest], Prelude.real_to_str), ["9.22337203685478e+18", "1.0e+20", "1.0e+23", "1.79769313486232e+308"])
	Ok({})
}

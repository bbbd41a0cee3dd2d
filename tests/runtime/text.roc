import CceAlphabet
import CceChar
import CceText
import Check

shown : List(CceText) -> List(Str)
shown = |texts| List.map(texts, CceText.printed)

main! = |_args| {
	Check.same!("singles", CceAlphabet.encode("\n 09ezEZ.%éíау"), [1, 2, 3, 12, 13, 38, 39, 64, 65, 96, 97, 112, 113, 127])
	Check.same!("two units", CceAlphabet.encode("À"), [193, 128])
	Check.same!("three units", CceAlphabet.encode("€"), [233, 168, 144])
	Check.same!("four units", CceAlphabet.frame(67713), [240, 128, 128, 129])
	Check.same!("outside the alphabet", CceText.printed("a\tb𝄞"), "a?b?")
	every_block = "ÀſЖΩبאकก한一あ∀、カ語㐀가ກ—🌍☃"
	Check.same!("every block", CceText.printed(CceText.of_str(every_block)), every_block)
	Check.same!("broken frames", CceAlphabet.decode([193, 15, 128, 233, 168]), "\u(FFFD)a\u(FFFD)\u(FFFD)")
	Check.same!("length in units", CceText.len("aÀ€"), 6)
	Check.same!("char", CceChar.code(CceText.char_at("ta", 1)), 15)
	Check.same!("one unit", CceText.len(CceText.char_to_text(CceChar.of_code(192))), 1)
	Check.same!("framed", CceText.printed(CceText.char_encode(CceChar.of_code(192))), "À")
	Check.same!("substring", CceText.printed(CceText.substring("hello", 1, 4)), "ello")
	Check.same!("order is CCE's", [CceText.compare("e", "a"), CceText.compare("ab", "a"), CceText.compare("", "")], [-1, 1, 0])
	Check.same!("split", shown(CceText.split(",,a,,,b", ",,")), ["", "a", ",b"])
	Check.same!("split on nothing", shown(CceText.split("ab", "")), ["ab"])
	Check.same!("replace", shown([CceText.replace("aaa", "aa", "b"), CceText.replace("a", "", "b")]), ["ba", "a"])
	Check.same!("contains", List.map(["", "bc", "cb"], |part| CceText.contains("abc", part)), [True, True, False])
	Check.same!("to integer", List.map(["-12x", "+7", "", "18446744073709551617"], CceText.to_integer), [-12, 0, 0, 1])
	Check.same!("show", CceText.printed(CceText.show_int(I64.lowest)), "-9223372036854775808")
	Ok({})
}

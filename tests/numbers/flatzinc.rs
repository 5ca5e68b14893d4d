//! FlatZinc within the 32 bits of the solvers that read it. `.ci/check-flatzinc.py` asks one of them.

use crate::common::puzzle;

fn flatzinc(rules: &str) -> Result<String, puz::Error> {
    puzzle(rules, "").to_flatzinc()
}

#[test]
fn a_quotient_needs_no_product() {
    let text = flatzinc("find x: 0..99999\nrule { x div 50000 == 1 }").unwrap();
    assert!(!text.contains("int_times"), "{text}");
}

#[test]
fn wide_ranges_are_narrowed_by_the_rules() {
    let text = flatzinc("find x, y: 0..1000000000000\nrule { x + 2 * y == 9 }").unwrap();
    assert!(text.contains("var 1..9: ") && text.contains("var 0..4: "), "{text}");
    let text = flatzinc("find x, y: 0..99999\nrule { x * y == 1234567 }").unwrap();
    assert!(text.contains("var 1234567..1234567: "), "{text}");
}

#[test]
fn numbers_past_32_bits_are_refused() {
    for rules in [
        "find x: 0..2147483647",
        "find x: -3000000000..0\nrule { x < -5 }",
        "find x, y: 0..99999\nrule { x * y mod 7 == 3 }",
        "find x, y: 0..2000000000\nmaximize x + y",
    ] {
        assert!(flatzinc(rules).unwrap_err().to_string().contains("too large"), "{rules}");
    }
}

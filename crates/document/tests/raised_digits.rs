//! A raised digit is no part of the word or number before it.

use inquest_document::{amounts, words};

#[test]
fn a_footnote_or_an_exponent_is_a_word_of_its_own() {
    assert_eq!(
        words::terms("mice¹² 4,200³ CO₂ ¹⁴C"),
        ["mice", "12", "4", "200", "3", "co2", "14", "c"]
    );
}

#[test]
fn only_a_power_of_ten_changes_an_amount() {
    let text = "4,200¹² had 8 weeks³ at $5 million⁴, 2 × 10⁶ or 1.5x10^-3 mg, 10⁵ cells, by 10².";
    let found = amounts::find(text);
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.value())),
        [4200.0, 8.0, 5e6, 2e6, 0.0015, 1e5, 10.0]
    );
    assert_eq!((found[1].unit, found[4].unit), (Some("week"), Some("mg")));
}

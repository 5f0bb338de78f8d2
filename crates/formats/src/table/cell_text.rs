//! Tells amounts, years and footnote marks in a cell's text.

use inquest_common::regex;

/// A figure, or a dash that stands for one. A year is a label.
pub fn is_amount(cell: &str) -> bool {
    regex!(r"^[(\[$€£¥+<>~±−–\- ]*(?:\.?\d[\d.,]*[ %)\]*x†]*|[—–-] ?%?|N/?A|n/a)$").is_match(cell)
        && !regex!(r"^(19|20)\d\d\.?$|,$").is_match(cell)
}

pub fn is_year(cell: &str) -> bool {
    regex!(r"^(?:19|20)[0-9]{2}$").is_match(without_marks(cell))
}

/// Without the footnote marks at its end.
pub fn without_marks(text: &str) -> &str {
    if text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains('^') {
        return text;
    }
    let marks = regex!(r"(?:[ ,]?(?:[⁰¹²³⁴-⁹⁽⁾*†‡§]+|\^\S+|\[[a-z]\]|\([a-z]\)))+$");
    let rest = marks.find(text).map_or(text, |found| &text[..found.start()]);
    // In 10⁶ the raised digit is an exponent.
    let is_power = rest.ends_with("10") && (rest.len() == 2 || rest.contains(['×', 'x']));
    if is_power && text[rest.len()..].starts_with(char::is_numeric) { text } else { rest }
}

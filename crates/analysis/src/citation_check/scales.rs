//! The scale that a table gives its numbers.

use super::quantities::{is_money, is_year, scaled, term};
use super::tokens::Token;
use inquest_common::regex;
use inquest_document::amounts;
use inquest_document::structure::CellValue;

/// The factor of a note such as "(in millions)", which "in millions of homes" is not.
pub fn noted(text: &str) -> Option<f64> {
    let places = regex!(
        r"\([^()]*\)|(?i:\bin (?:thousand|million|billion)s)(?: of \S*(?:dollars|euros))?(?:[,.:;\n]|$)|[$€£] ?(?:000|(?:m|bn|million|billion)s?\b)"
    );
    places.find_iter(text).find_map(|it| amounts::scale_note(it.as_str())).map(|it| it.scale)
}

/// Gives a table's scale to the bare amounts of a sentence: a row's cells, or sums of money.
pub fn apply(tokens: &mut [Token], scale: f64) {
    let row = tokens.iter().position(|it| it.gap.contains('—'));
    for (at, token) in tokens.iter_mut().enumerate() {
        let is_cell = row.is_some_and(|row| at >= row) && token.gap.contains(':');
        let is_bracketed = is_cell && token.gap.ends_with('(');
        let Some(it) = token.figure.as_mut() else { continue };
        let is_bare = it.text.ends_with(|c: char| c.is_ascii_digit() || c == ')');
        // An amount with cents is one for each share.
        let is_price = it.low.abs() < 1000.0 && regex!(r"\.[0-9]{2}\)?$").is_match(&it.text);
        if is_bare && !is_price && (is_money(it) || is_cell && it.unit.is_empty() && !is_year(it)) {
            *it = scaled(it, if is_bracketed { -scale } else { scale });
            let term = term(it);
            token.term = term;
        }
    }
}

/// Gives a row's figures the scales, signs and units that the table's reader found for them.
pub fn take_cells(tokens: &mut [Token], cells: &[&CellValue]) {
    for token in tokens.iter_mut().filter(|it| it.gap.contains(':')) {
        let Some(it) = token.figure.as_mut() else { continue };
        let Some(cell) = cells.iter().find(|cell| cell.number.abs() == it.low.abs()) else {
            continue;
        };
        *it = scaled(it, cell.scale.unwrap_or(1.0));
        (it.low, it.high) = (cell.amount(), cell.amount());
        if let Some(unit) = cell.unit.as_ref().filter(|_| it.unit.is_empty()) {
            it.unit.clone_from(unit);
        }
        token.term = term(it);
    }
}

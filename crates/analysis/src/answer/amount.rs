//! The value and unit of an answer that is an amount.

use inquest_document::amounts;

/// The first amount in these words, in base units.
pub fn of(text: &str) -> Option<(f64, Option<String>)> {
    let amount = *amounts::find(text).first()?;
    Some((amount.value(), amount.currency.or(amount.unit).map(String::from)))
}

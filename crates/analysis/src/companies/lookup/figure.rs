//! A figure that was looked up.

use super::Basis;
use inquest_core::record::Signals;
use inquest_document::{Period, Span};

#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// As its source names it. Empty if the source names none.
    pub company: String,
    /// What its source calls it, such as "Net Operating Revenues".
    pub label: String,
    /// The segment, product or region, as its source names it.
    pub scope: Option<String>,
    pub basis: Basis,
    /// In whole units. A loss is negative, an outflow is positive, and 12.5% is 12.5.
    pub value: f64,
    /// A currency's code (for a per-share figure too), `%`, `shares`, what is counted, or empty.
    pub unit: String,
    /// The power of ten that it was printed in, such as 1e6.
    pub scale: f64,
    /// Words such as "more than" or "about", if the value is not exact.
    pub bound: Option<String>,
    /// The company's own name for the year or quarter. A year to date has its last quarter.
    pub period: Period,
    /// How many months it covers. `None` for a balance.
    pub months: Option<u16>,
    /// The period's last day as `YYYY-MM-DD`, if that is known.
    pub end: Option<String>,
    /// An index into the documents that were given.
    pub document: usize,
    /// The row or sentence to quote.
    pub quote: Span,
    /// The number's own words, inside the quote.
    pub cell: Span,
    pub tier: Tier,
    /// What an earlier filing gave, if this figure restates it.
    pub restates: Option<Box<Figure>>,
    /// Each from 0 to 1: `tag`, `table`, `sentence` (its tier); `statement` (in a primary
    /// statement); `match` (how well the label fits); `agreement` (other places give the same
    /// value); `rivals` (places nearly as good give another); `scoped`; `free_label`.
    pub signals: Signals,
}

/// Best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Tag,
    Table,
    Sentence,
}

impl Figure {
    /// A rough chance that it is the figure wanted, for choosing what to show.
    pub fn sureness(&self) -> f64 {
        let signal = |name: &str| self.signals.get(name).copied().unwrap_or(0.0);
        let place = match self.tier {
            Tier::Tag => 0.99,
            Tier::Table => 0.88 + 0.1 * signal("statement").max(signal("agreement")),
            Tier::Sentence => 0.8 + 0.1 * signal("agreement"),
        };
        place * signal("match") * (1.0 - 0.5 * signal("rivals"))
    }
}

//! The statistics that a sentence prints: estimates, intervals and p values.

mod estimates;
mod p_values;

pub use estimates::Estimate;
pub use p_values::PValue;

/// Each list is in the order of the text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Statistics {
    pub estimates: Vec<Estimate>,
    pub p_values: Vec<PValue>,
}

pub fn read(sentence: &str) -> Statistics {
    Statistics { estimates: estimates::find(sentence), p_values: p_values::find(sentence) }
}

impl Statistics {
    /// Whether this byte is part of one.
    pub fn contains(&self, at: usize) -> bool {
        self.estimates.iter().any(|it| it.span.contains(at))
            || self.p_values.iter().any(|it| it.span.contains(at))
    }

    pub fn is_empty(&self) -> bool {
        self.estimates.is_empty() && self.p_values.is_empty()
    }
}

/// A number with any minus sign, and with a point, a middle dot or a comma before its decimals.
pub(super) fn number(text: &str) -> Option<f64> {
    let is_grouped = inquest_common::regex!(r"^[^0-9]*[1-9][0-9]{0,2}(,[0-9]{3})+([.·][0-9]+)?$");
    let comma = (!is_grouped.is_match(text)).then_some('.');
    let plain = text.chars().filter_map(|c| match c {
        '−' | '–' | '‐' | '‑' => Some('-'),
        '·' => Some('.'),
        ',' => comma,
        _ => Some(c).filter(|c| !c.is_whitespace()),
    });
    String::from_iter(plain).parse().ok().filter(|it: &f64| it.is_finite())
}

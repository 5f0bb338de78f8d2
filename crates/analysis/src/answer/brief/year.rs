//! A company's results for one year, and the rates that follow from them.

use crate::companies::lookup::Figure;
use inquest_common::text::grouped;
use inquest_document::display;

/// Each margin's name, and the measure that it divides by revenue.
pub const MARGINS: [(&str, &str); 3] = [
    ("Gross margin", "gross_profit"),
    ("Operating margin", "operating_income"),
    ("Net margin", "net_income"),
];
pub const OPERATING: usize = 1;
/// A year that ends by this month falls mostly in the calendar year before.
const EARLY_MONTH: u8 = 5;

pub struct Year {
    pub revenue: Figure,
    pub revenue_before: Option<Figure>,
    /// In the order of `MARGINS`.
    pub profits: [Option<Figure>; 3],
}

/// A percentage, and the two figures that it was worked out from.
pub struct Rate<'a> {
    pub percent: f64,
    pub inputs: [&'a Figure; 2],
}

impl Year {
    pub fn growth(&self) -> Option<Rate<'_>> {
        growth(&self.revenue, self.revenue_before.as_ref()?)
    }

    pub fn margin(&self, at: usize) -> Option<Rate<'_>> {
        share(self.profits[at].as_ref()?, &self.revenue)
    }

    pub fn calendar(&self) -> u16 {
        calendar(&self.revenue)
    }
}

/// The calendar year that most of a figure's year falls in. Companies name their years differently.
pub fn calendar(figure: &Figure) -> u16 {
    let by_end = || {
        let end = figure.end.as_ref()?;
        let (year, month): (u16, u8) = (end.get(..4)?.parse().ok()?, end.get(5..7)?.parse().ok()?);
        year.checked_sub(u16::from(month <= EARLY_MONTH))
    };
    by_end().unwrap_or(figure.period.year)
}

/// Never across currencies.
pub fn share<'a>(part: &'a Figure, whole: &'a Figure) -> Option<Rate<'a>> {
    (part.unit == whole.unit && whole.value > 0.0)
        .then(|| Rate { percent: 100.0 * part.value / whole.value, inputs: [part, whole] })
}

pub fn growth<'a>(now: &'a Figure, before: &'a Figure) -> Option<Rate<'a>> {
    share(now, before).map(|it| Rate { percent: it.percent - 100.0, ..it })
}

/// In millions if it was printed so, to be checked against its row at a glance.
pub fn amount(figure: &Figure) -> String {
    let millions = figure.value / 1e6;
    let is_whole = figure.scale == 1e6 && millions >= 1.0 && millions.fract() == 0.0;
    match figure.unit.as_str() {
        "USD" if is_whole => format!("${} million", grouped(millions as usize)),
        unit if is_whole => format!("{} million {unit}", grouped(millions as usize)).trim().into(),
        unit => display::amount(figure.value, unit),
    }
}

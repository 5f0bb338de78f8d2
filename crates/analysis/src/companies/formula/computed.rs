//! A value with the figures that it came from, or the reason that there is none.

use crate::companies::lookup::{Basis, Figure, Item, Wanted, When, is_currency};
use crate::companies::measures::Measures;
use inquest_common::text::grouped;
use inquest_core::record::Failure;
use inquest_document::Period;

#[derive(Debug, Clone)]
pub struct Computed {
    /// In whole units. 12.5% is 12.5.
    pub value: f64,
    /// A currency's code, `%`, `days`, what is counted, or empty for a plain ratio.
    pub unit: String,
    pub period: Period,
    /// Every figure that it rests on, each once. Never empty.
    pub inputs: Vec<Input>,
    /// The formulas used, such as "net margin is net income ÷ revenue". Empty if a source states it.
    pub working: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Input {
    /// Such as "Data Center revenue".
    pub name: String,
    pub when: When,
    pub figure: Figure,
}

#[derive(Debug)]
pub enum Missing {
    /// No source gives this.
    Input(Box<Wanted>),
    /// The figures are there and cannot be combined. The sentence says why.
    Unsound(String),
    /// A model failed.
    Failed(Failure),
}

impl Computed {
    /// The last day of its period, if a source gives it.
    pub fn end(&self) -> Option<&str> {
        let own = self.inputs.iter().filter(|it| it.figure.period.when() == self.period.when());
        own.filter_map(|it| it.figure.end.as_deref()).next()
    }

    /// The power of ten that its inputs were printed in.
    pub fn scale(&self) -> f64 {
        let alike = self.inputs.iter().filter(|it| it.figure.unit == self.unit);
        let scale = alike.map(|it| it.figure.scale).reduce(f64::min).unwrap_or(1.0);
        // Revenue for each employee is not in millions.
        if self.working.is_empty() || self.value.abs() >= 10.0 * scale { scale } else { 1.0 }
    }
}

/// "adjusted Data Center revenue"
pub fn describe(measures: &Measures, item: &Item, scope: Option<&str>, basis: Basis) -> String {
    let name = match item {
        Item::Measure(id) => measures.get(id).map_or(id, |it| &it.name),
        Item::Label(label) => label,
    };
    let basis = match basis {
        Basis::Reported => None,
        Basis::Adjusted => Some("adjusted"),
        Basis::ConstantCurrency => Some("constant-currency"),
    };
    Vec::from_iter([basis, scope, Some(name.as_str())].into_iter().flatten()).join(" ")
}

/// "fiscal 2024", "Q2 of fiscal 2024" or "the first 9 months of fiscal 2024"
pub fn period_name(when: When) -> String {
    match when {
        When::LatestYear => "the latest year".into(),
        When::LatestQuarter => "the latest quarter".into(),
        When::In(Period { year, quarter: Some(quarter), .. }) => {
            format!("Q{quarter} of fiscal {year}")
        }
        When::ToDate(Period { year, quarter: Some(quarter), .. }) => {
            format!("the first {} months of fiscal {year}", quarter * 3)
        }
        When::In(period) | When::ToDate(period) => format!("fiscal {}", period.year),
    }
}

/// "$115,186 million": in the scale that the source printed. Without `decimals`, up to three.
pub fn written(value: f64, unit: &str, scale: f64, decimals: Option<usize>) -> String {
    let scales = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    // Thousands are read as millions with decimals.
    let scale = if scale == 1e3 && value.abs() >= 1e6 { 1e6 } else { scale };
    let (scale, word) = scales.into_iter().find(|it| it.0 == scale).unwrap_or((1.0, ""));
    let text = format!("{:.*}", decimals.unwrap_or(3), value.abs() / scale);
    let (whole, part) = text.split_once('.').unwrap_or((&text, ""));
    let kept = match part.trim_end_matches('0').len() {
        _ if decimals.is_some() => part.len(),
        1 if is_currency(unit) && word.is_empty() => 2,
        length => length,
    };
    let whole = whole.parse().map_or(whole.into(), grouped);
    let digits = format!("{whole}{}{}{word}", if kept > 0 { "." } else { "" }, &part[..kept]);
    let sign = if value < 0.0 { "-" } else { "" };
    match unit {
        "%" => format!("{sign}{digits}%"),
        "USD" => format!("{sign}${digits}"),
        "EUR" => format!("{sign}€{digits}"),
        "GBP" => format!("{sign}£{digits}"),
        _ => format!("{sign}{digits} {unit}").trim_end().into(),
    }
}

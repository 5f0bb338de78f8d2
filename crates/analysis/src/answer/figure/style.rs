//! How results are rounded and written.

use crate::companies::formula::written;
use crate::question::figure::Format;

/// The unit of a difference between two percentages.
pub const POINTS: &str = "percentage points";

#[derive(Debug, Clone)]
pub struct Amount {
    pub value: f64,
    pub unit: String,
    /// The power of ten to write it in.
    pub scale: f64,
    /// Whether a source printed it, so that it keeps its own decimals.
    pub is_stated: bool,
}

impl Amount {
    pub fn percent(value: f64) -> Self {
        Self { value, unit: "%".into(), scale: 1.0, is_stated: false }
    }

    /// Another amount of the same kind.
    pub fn with(&self, value: f64) -> Self {
        Self { value, is_stated: false, ..self.clone() }
    }

    pub fn less(&self, other: &Self) -> Self {
        let unit = if self.unit == "%" { POINTS } else { &self.unit };
        Self { unit: unit.into(), ..self.with(self.value - other.value) }
    }

    pub fn size(&self) -> Self {
        Self { value: self.value.abs(), ..self.clone() }
    }

    /// The decimals of a rate or a ratio. A small one gets enough to show.
    fn decimals(&self, format: Format) -> Option<usize> {
        let usual = match self.unit.as_str() {
            "%" | POINTS | "days" => 1,
            "" if self.scale == 1.0 && self.value.abs() < 1000.0 => 2,
            _ if self.scale == 1.0 && !self.is_stated && self.value.fract() != 0.0 => 2,
            _ => return None,
        };
        let is_small = self.value != 0.0 && self.value.abs() * 10f64.powi(usual) < 1.0;
        format.decimals.or((!self.is_stated).then_some(usual as usize + usize::from(is_small)))
    }

    /// As it is written, so that the answer's value and its text agree.
    pub fn rounded(&self, format: Format) -> f64 {
        let round = |decimals| format!("{:.decimals$}", self.value).parse().unwrap_or(self.value);
        self.decimals(format).map_or(self.value, round)
    }

    pub fn text(&self, format: Format) -> String {
        let scale = format.scale.filter(|_| self.scale > 1.0).unwrap_or(self.scale);
        written(self.value, &self.unit, scale, self.decimals(format))
    }
}

/// "Norvik's", "Tarnvik Ferries'"
pub fn possessive(name: &str) -> String {
    match name {
        _ if name.ends_with("'s") || name.ends_with("’s") => name.into(),
        _ if name.ends_with('s') => format!("{name}'"),
        _ => format!("{name}'s"),
    }
}

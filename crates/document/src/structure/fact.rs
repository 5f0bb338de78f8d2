//! The figures that a filer has tagged in inline XBRL.

use crate::Span;
use inquest_common::is_default;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fact {
    /// Its cell, or its number in a paragraph.
    pub span: Span,
    /// With its prefix, as in `us-gaap:Revenues`.
    pub concept: String,
    /// In whole units, with the sign that the tag gives it.
    pub value: f64,
    /// The power of ten that the printed number is multiplied by.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: i32,
    /// Such as `USD`, `shares` or `USD/shares`.
    pub unit: String,
    pub period: ReportingPeriod,
    /// Each axis with its member. There is none for the company as a whole.
    #[serde(skip_serializing_if = "is_default")]
    pub dimensions: Vec<(String, String)>,
}

/// A day, or the months that end on it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportingPeriod {
    /// `YYYY-MM-DD`, or `YYYY-MM` or `YYYY` where a header says no more.
    pub end: String,
    /// Rounded to whole months. `None` for a balance on one day, or where no length is stated.
    #[serde(skip_serializing_if = "is_default")]
    pub months: Option<u16>,
    /// The quarter that a header names, as in "Q3 2024".
    #[serde(skip_serializing_if = "is_default")]
    pub quarter: Option<u8>,
}

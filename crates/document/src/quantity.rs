//! An amount, and what it is an amount of. These types are stored in the ledger.

use crate::Period;
use inquest_common::is_default;
use serde::{Deserialize, Serialize};

/// A quantity as a sentence gives it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Quantity {
    /// Its words, such as `US$4.2bn`.
    pub text: String,
    /// Scaled to whole units. A fall or a loss is negative.
    pub low: f64,
    pub high: f64,
    /// How far rounding may have moved it, either way.
    pub slack: f64,
    /// Set when the amount is only a limit, as in "surpassed $135 billion".
    #[serde(skip_serializing_if = "is_default")]
    pub bound: Option<Bound>,
    /// `None` is as reported.
    #[serde(skip_serializing_if = "is_default")]
    pub basis: Option<Basis>,
    /// A currency's code, `%`, or what is counted.
    pub unit: String,
    pub metric: Metric,
    /// What is measured, with whatever narrows it: `capital expenditures including finance leases`.
    pub measure: String,
    /// Set when it is a change in the measure, and not its level.
    #[serde(skip_serializing_if = "is_default")]
    pub change: Option<Change>,
    #[serde(skip_serializing_if = "is_default")]
    pub company: Option<String>,
    /// Without the word itself: `heat pump dryer`.
    #[serde(skip_serializing_if = "is_default")]
    pub market: Option<String>,
    /// `None` is the world, or unstated.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub period: Option<Period>,
    /// Where a change over several years starts.
    #[serde(skip_serializing_if = "is_default")]
    pub since: Option<Period>,
    #[serde(skip_serializing_if = "is_default")]
    pub forecast: bool,
    /// The firm that the source credits it to.
    #[serde(skip_serializing_if = "is_default")]
    pub credit: Option<String>,
    /// Whether the company that it is about states it.
    #[serde(skip_serializing_if = "is_default")]
    pub company_reported: bool,
}

/// The side of the stated amount on which the true one lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Above,
    Below,
}

impl Bound {
    /// What stands before the amount.
    pub fn words(self) -> &'static str {
        match self {
            Self::Above => "over",
            Self::Below => "under",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Adjusted,
    ConstantCurrency,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    MarketSize,
    Share,
    Revenue,
    Profit,
    Margin,
    Spending,
    CashFlow,
    Valuation,
    Funding,
    Price,
    Headcount,
    Adoption,
    #[default]
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Against the year before, unless `since` says otherwise.
    Growth,
    /// Against the quarter before.
    Sequential,
    Cagr,
}

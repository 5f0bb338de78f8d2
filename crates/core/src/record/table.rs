//! The tables of a market brief.

use super::{ClaimId, SubId};
use serde::{Deserialize, Serialize};

/// The market, company and theme that a part of a brief is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MarketScope {
    /// Without the word "market": `heat pump dryer`.
    pub market: String,
    /// The company that the brief is written for.
    pub company: Option<String>,
    pub theme: Option<Theme>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Size,
    Competitors,
    Buyers,
    Trends,
    Strategy,
}

/// The heading of a brief's last section, and how many recommendations it holds.
pub const CLOSING: &str = "Strategic implications";
pub const RECOMMENDATIONS: usize = 3;

/// The tables for the next report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub tables: Vec<Table>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// The part of the request that it belongs under.
    pub subquestion: Option<SubId>,
    /// The first is the heading over the rows' names.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    /// An empty cell has no evidence.
    pub cells: Vec<Vec<CellItem>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellItem {
    pub claim: ClaimId,
    /// A figure from the claim with its period; without one, the quote is shown.
    pub value: Option<String>,
}

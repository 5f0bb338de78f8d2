//! The tables of a market brief.

use super::{ClaimId, SubId};
use serde::{Deserialize, Serialize};

/// What a part of a brief knows from the request as a whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MarketScope {
    /// Without the word itself: `heat pump dryer`.
    pub market: String,
    /// The one whose implications are asked for.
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

/// They belong to the next report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub tables: Vec<Table>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// The part of the request that it belongs under.
    pub subquestion: Option<SubId>,
    /// The first heads the rows' names.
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

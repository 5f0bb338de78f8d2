//! What a company's filing, release or call says of itself.

use crate::Period;
use inquest_common::is_default;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filing {
    pub company: String,
    #[serde(skip_serializing_if = "is_default")]
    pub ticker: Option<String>,
    /// Such as `10-K`, `earnings release` or `earnings call`.
    pub form: String,
    /// The fiscal year or quarter that it reports on.
    #[serde(skip_serializing_if = "is_default")]
    pub period: Option<Period>,
    /// The last day of that period, as `YYYY-MM-DD`.
    #[serde(skip_serializing_if = "is_default")]
    pub period_end: Option<String>,
}

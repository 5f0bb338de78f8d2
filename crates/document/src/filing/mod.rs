//! What a company's filing, release or call says of itself.

mod announcement;
mod cover;
mod fiscal;
mod form;
mod text;

use crate::Period;
use crate::structure::ReportingPeriod;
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

impl Filing {
    pub const RELEASE: &str = "earnings release";
    pub const CALL: &str = "earnings call";

    /// Whether it is filed with a regulator.
    pub fn is_form(&self) -> bool {
        ![Self::RELEASE, Self::CALL, ""].contains(&self.form.as_str())
    }

    /// What the company calls a year or a quarter that ends on a given day.
    pub fn fiscal_period(&self, period: &ReportingPeriod) -> Option<Period> {
        let (own_end, end) = (self.period_end.as_ref()?.parse().ok()?, period.end.parse().ok()?);
        let (own, quarters) = (self.period?, fiscal::quarters_between(end, own_end)?);
        let count = i32::from(own.year) * 4 + i32::from(own.quarter.unwrap_or(4)) - 1 - quarters;
        let count = u16::try_from(count).ok()?;
        let (year, quarter) = (Period::year(count / 4, own.fiscal), (count % 4) as u8 + 1);
        match period.months? {
            12 if quarter == 4 => Some(year),
            3 => Some(Period { quarter: Some(quarter), ..year }),
            _ => None,
        }
    }

    /// "Norvik, Form 10-K for fiscal 2025"
    pub fn title(&self) -> String {
        let when = match (self.period, &self.period_end) {
            (_, Some(day)) if self.form.starts_with("8-K") => format!(" of {day}"),
            (Some(Period { year, quarter, fiscal }), _) => {
                let quarter = quarter.map(|it| format!("Q{it} ")).unwrap_or_default();
                format!(" for {quarter}{}{year}", if fiscal { "fiscal " } else { "" })
            }
            (None, Some(day)) => format!(" for the period ended {day}"),
            (None, None) => String::new(),
        };
        let form = if self.is_form() { "Form " } else { "" };
        let comma = if self.company.is_empty() { "" } else { ", " };
        format!("{}{comma}{form}{}{when}", self.company, self.form)
    }
}

//! One measure, as `measures.toml` describes it.

use super::{Label, Words};
use serde::Deserialize;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Measure {
    /// Its table's name in the file, such as `net_income`. Formulas use it.
    #[serde(skip)]
    pub id: String,
    /// What a report calls it, in the middle of a sentence.
    pub name: String,
    /// What else a question may call it.
    pub synonyms: Vec<String>,
    /// Its XBRL concepts without their prefix, best first.
    pub us_gaap: Vec<String>,
    pub ifrs: Vec<String>,
    /// What a table's row calls it, best first. `A > B` is the row B in the section A.
    pub labels: Vec<String>,
    /// Rows that hold it with something else, for when a statement has no row of its own.
    pub broader: Vec<String>,
    /// The primary statement that holds it.
    pub statement: Option<Statement>,
    pub kind: Kind,
    pub unit: Unit,
    /// A cost or a payment, which is given as positive however a table prints it.
    pub outflow: bool,
    /// An outflow that is negative when it runs the other way, as a tax benefit does.
    pub reverses: bool,
    /// Over other measures' ids, with numbers, `+ - * /`, brackets, `average(x)`, `previous(x)`
    /// and `optional(x)`, which is 0 if x is not reported. A percentage's formula gives a
    /// fraction. It is for when no source states the measure.
    pub formula: Option<String>,
    /// `labels`, ready to compare.
    #[serde(skip)]
    pub(super) patterns: Vec<Label>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    Income,
    BalanceSheet,
    CashFlow,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Over a period.
    #[default]
    Flow,
    /// On a period's last day.
    Balance,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    #[default]
    Money,
    PerShare,
    Shares,
    /// Of people or things.
    Count,
    Percent,
    /// A plain multiple, such as a current ratio.
    Ratio,
    Days,
}

impl Measure {
    /// A longer formula is refused, which bounds the parser's recursion.
    pub const MAX_SYMBOLS: usize = 120;

    /// Whether a source may state it. If not, only its formula gives it.
    pub fn is_reported(&self) -> bool {
        !(self.labels.is_empty() && self.us_gaap.is_empty() && self.ifrs.is_empty())
    }

    /// Where a tag's concept stands in its lists, from 0.
    pub fn rank_of(&self, concept: &str) -> Option<usize> {
        let (prefix, name) = concept.split_once(':')?;
        let listed = if prefix.starts_with("ifrs") { &self.ifrs } else { &self.us_gaap };
        listed.iter().position(|it| it == name || it == concept)
    }

    /// Where a row's words stand in its labels, from 0.
    pub fn rank_of_row(&self, row: &Words) -> Option<usize> {
        self.patterns.iter().position(|label| label.fits(row))
    }

    /// Its name and its synonyms.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.synonyms).map(String::as_str)
    }

    /// The ids in its formula.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        let formula = self.formula.as_deref().unwrap_or_default();
        let names = inquest_common::regex!(r"[A-Za-z_][A-Za-z0-9_]*").find_iter(formula);
        names.map(|it| it.as_str()).filter(|it| !FUNCTIONS.contains(it))
    }
}

pub(super) const FUNCTIONS: [&str; 3] = ["average", "previous", "optional"];

//! What to look up.

use inquest_document::Period;

#[derive(Debug, Clone, PartialEq)]
pub struct Wanted {
    /// As a filing or a table names it. `None` takes any, unless the sources are of several.
    pub company: Option<String>,
    pub item: Item,
    /// A segment, product or region. `None` is the company as a whole.
    pub scope: Option<String>,
    pub when: When,
    pub basis: Basis,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    /// A measure's id. Its formula is not used here.
    Measure(String),
    /// Words that no list has, such as "average ticket".
    Label(String),
}

/// Years and quarters are by the company's own names for them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum When {
    /// The latest full year that the company's documents report on.
    #[default]
    LatestYear,
    LatestQuarter,
    /// A year or a quarter. For a balance, its last day.
    In(Period),
    /// From the start of the year to the end of this quarter.
    ToDate(Period),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Basis {
    #[default]
    Reported,
    /// Also called non-GAAP, core, comparable or underlying.
    Adjusted,
    ConstantCurrency,
}

impl Wanted {
    /// The consolidated, reported figure for the latest full year.
    pub fn new(company: Option<&str>, item: Item) -> Self {
        let (when, basis) = Default::default();
        Self { company: company.map(String::from), item, scope: None, when, basis }
    }

    pub fn measure(company: &str, id: &str) -> Self {
        Self::new(Some(company), Item::Measure(id.into()))
    }

    pub fn at(self, when: When) -> Self {
        Self { when, ..self }
    }
}

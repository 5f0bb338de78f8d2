//! Sections, and what each is for.

use crate::Span;
use inquest_common::is_default;
use serde::{Deserialize, Serialize};

/// The text from one heading to the next, of any level.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Section {
    pub span: Span,
    /// Its heading, after those that it stands under.
    pub path: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub role: SectionRole,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionRole {
    #[default]
    Body,
    Abstract,
    Introduction,
    Methods,
    Results,
    Discussion,
    Conclusion,
    /// Funding, conflicts of interest, ethics and acknowledgements.
    Declarations,
    Business,
    RiskFactors,
    LegalProceedings,
    ManagementDiscussion,
    FinancialStatements,
    /// The notes to the financial statements.
    Notes,
    Contents,
    References,
}

impl Section {
    /// Whether it opens with a label in the running text, as in "RESULTS: Pain fell."
    pub fn is_labelled(&self, text: &str) -> bool {
        let [label] = &self.path[..] else { return false };
        let rest = self.span.of(text).get(label.len()..);
        rest.is_some_and(|it| it.trim_start_matches(' ').starts_with(':'))
    }
}

impl SectionRole {
    pub fn is_evidence(self) -> bool {
        !matches!(self, Self::Contents | Self::References)
    }
}

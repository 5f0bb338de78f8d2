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

impl SectionRole {
    pub fn is_evidence(self) -> bool {
        !matches!(self, Self::Contents | Self::References)
    }
}

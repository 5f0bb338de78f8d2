//! Searches and their outcomes.

use super::{Failure, Lead, QueryId, SourceId, Span, SubId, TrialSearch, is_default};
use serde::{Deserialize, Serialize};

/// A search that someone wants made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub text: String,
    pub purpose: Purpose,
    pub why: String,
    /// How many results to ask for.
    pub limit: usize,
    /// Counted from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lead: Option<Lead>,
    /// Words of the text that are alternatives: a result needs only one of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_of: Vec<String>,
    /// For a trial registry: the words of the text, by the part that each plays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trials: Option<TrialSearch>,
    /// The kind of search. The coordinator sets it for each provider.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Kind,
    /// Set when it asks for the works linked to one, and not for words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follow: Option<Follow>,
    /// Whether the search should favour what is recent. The coordinator sets it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub current: bool,
    /// The whole question, for the local index to search by meaning. The coordinator sets it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<String>,
    /// What a service is asked for. The coordinator sets them from the text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub concepts: Vec<Concept>,
    /// How many stricter wordings of it returned little.
    #[serde(default, skip_serializing_if = "is_default")]
    pub relaxed: usize,
    /// Set when it seeks one type of paper, for which `any_of` has the words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub publication_type: Option<PublicationType>,
}

/// One thing that a result should be about, under any of its names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Concept {
    pub phrase: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub synonyms: Vec<String>,
    /// 0 for the most essential. The words of a phrase that was taken apart share its rank.
    pub rank: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PublicationType {
    /// A systematic review or a meta-analysis.
    Synthesis,
    Trial,
}

/// How a provider reads a query.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// It wants every item, and takes phrases and OR.
    Boolean,
    /// It wants every word.
    EveryWord,
    /// It ranks by the words, and needs none in particular.
    Ranked,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The user's own material, which is searched for everything.
    #[default]
    Own,
    Literature,
    Reference,
    Web,
    News,
    Filings,
    /// Registrations of trials, which are listed and never read as evidence.
    Registry,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Follow {
    /// The provider that returned the work, and its key there.
    pub provider: String,
    pub key: String,
    pub doi: Option<String>,
    /// The works that cite it, or else those that it cites.
    pub citing: bool,
}

impl Proposal {
    /// How a reader knows it. A look-up of citations is not a search for its words.
    pub fn label(&self) -> &str {
        if self.follow.is_some() { &self.why } else { &self.text }
    }

    /// The type to filter by. A second try goes by words, as new papers have no type yet.
    pub fn type_filter(&self) -> Option<PublicationType> {
        self.publication_type.filter(|_| self.relaxed == 0)
    }

    pub fn new(
        purpose: Purpose,
        text: impl Into<String>,
        why: impl Into<String>,
        limit: usize,
    ) -> Self {
        Self {
            text: text.into(),
            purpose,
            why: why.into(),
            limit,
            page: 0,
            lead: None,
            any_of: Vec::new(),
            trials: None,
            kind: Kind::Own,
            follow: None,
            current: false,
            question: None,
            concepts: Vec::new(),
            relaxed: 0,
            publication_type: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Opening,
    /// Looks for evidence against.
    Opposing,
    Lead,
    /// The next page of a search whose last results were still relevant.
    Deeper,
    /// Adds words learnt from accepted sources.
    Expansion,
    /// Other or fewer words, for a gap.
    Rephrase,
    /// The references of a good source, or the works that cite it.
    Citations,
    /// Worded by a model, for what a subquestion still lacks.
    FollowUp,
    /// For a figure that is unconfirmed or conflicting, or a period that a series lacks.
    Verify,
    /// Asked for by a person.
    Person,
    /// The unread records most like those accepted so far.
    Screening,
    /// The papers that a review was told belong in it.
    Known,
}

impl Purpose {
    /// Searches that must run before a subquestion can be called saturated.
    pub fn is_due(self) -> bool {
        matches!(self, Self::Opening | Self::Opposing | Self::Person) || self.screens()
    }

    /// Searches that a review's pool answers, and not a provider.
    pub fn screens(self) -> bool {
        matches!(self, Self::Screening | Self::Known)
    }

    /// Searches that keep a subquestion open although it has evidence.
    pub fn is_promising(self) -> bool {
        self.is_due()
            || matches!(
                self,
                Self::Lead | Self::Deeper | Self::Citations | Self::FollowUp | Self::Verify
            )
    }
}

/// A proposal that the coordinator has given an id and a provider.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub id: QueryId,
    pub subquestion: SubId,
    pub provider: String,
    #[serde(flatten)]
    pub proposal: Proposal,
    /// Set when it was not sent, being too close to this earlier one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: Option<QueryId>,
    /// The failed search that this one tries again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retries: Option<QueryId>,
    /// Whether private text had no part in its wording. Unset in a run with no outside service.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public: bool,
    /// Set when it was not sent, because an outside service may get only public searches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
}

/// What came of a search. No hits and no failure means that nothing matched.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub query: QueryId,
    pub round: u32,
    /// The exact string and filters that the provider was given.
    pub sent: String,
    /// Best first.
    pub hits: Vec<Hit>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Failure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub source: SourceId,
    pub passage: Span,
    /// The provider's own score.
    pub score: f64,
}

//! Events about a run as a whole.

use super::{SourceId, SubId, Unread, is_default};
use serde::{Deserialize, Serialize};
use std::path::{Component, Path};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub question: String,
    pub today: String,
    pub version: String,
    /// Every key spelled out.
    pub policy: serde_json::Value,
    pub inputs: Inputs,
    pub setup: Setup,
    /// Set when the run brings an earlier one up to date.
    #[serde(default, skip_serializing_if = "is_default")]
    pub updates: Option<super::Earlier>,
    /// Set when the question is a follow-up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: Option<Follows>,
}

impl Start {
    /// The question, as it stands alone.
    pub fn asked(&self) -> &str {
        self.follows.as_ref().and_then(|it| it.question.as_ref()).unwrap_or(&self.question)
    }
}

/// The run that a follow-up goes on from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Follows {
    pub run: String,
    /// The follow-up with what it takes from that run, if it takes anything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<String>,
    /// The terms of that which come from an answer in private text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub private: Vec<String>,
}

/// What the user asked to be used. A resumed run opens these again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inputs {
    /// Absolute paths.
    pub corpus: Vec<String>,
    /// Services, by name.
    pub sources: Vec<String>,
    /// Pages to read.
    pub urls: Vec<String>,
    /// For a field such as `title`, the column of the corpus that holds it.
    pub columns: Vec<(String, String)>,
    /// For local documents that name none.
    pub publisher: Option<String>,
    pub mind: String,
    /// `human` or `labels:FILE`, in place of the mind's own judge of relevance.
    pub judge: Option<String>,
    /// Set if the run is a grid.
    #[serde(skip_serializing_if = "is_default")]
    pub grid: Option<super::GridRequest>,
    /// Set if the run checks a draft.
    #[serde(skip_serializing_if = "is_default")]
    pub draft: Option<super::DraftRequest>,
}

impl Inputs {
    /// The review that the run is the study table of, if it is one.
    pub fn review(&self) -> Option<&str> {
        self.grid.as_ref()?.review.as_deref()
    }

    /// The path of the labels that judge, if they do.
    pub fn labels(&self) -> Option<&str> {
        self.judge.as_deref()?.strip_prefix("labels:")
    }

    /// Puts the corpus at these paths, if any are given. Labels that lay in one of its folders
    /// go with that folder.
    pub fn move_corpus(&mut self, to: &[String]) {
        let moved = self.labels().and_then(|labels| {
            self.corpus.iter().zip(to).find_map(|(old, new)| {
                let rest = Path::new(labels).strip_prefix(old).ok()?;
                let stays_inside = rest.components().all(|it| matches!(it, Component::Normal(_)));
                stays_inside.then(|| format!("labels:{}", Path::new(new).join(rest).display()))
            })
        });
        if !to.is_empty() {
            (self.corpus, self.judge) = (to.to_vec(), moved.or(self.judge.take()));
        }
    }
}

/// The providers and models that were available.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub providers: Vec<ProviderInfo>,
    pub mind: String,
    pub judge: String,
}

impl Setup {
    /// How many works there are to search, if every provider is a finite collection.
    pub fn works(&self) -> Option<usize> {
        self.providers.iter().map(|provider| provider.works).sum()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProviderInfo {
    pub name: String,
    /// As a reader knows it, such as a file's name.
    pub label: String,
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Vec<super::Kind>,
    /// Whether it lists references and citing works.
    #[serde(skip_serializing_if = "is_default")]
    pub follows: bool,
    /// Whether it tells from a DOI if a work is retracted.
    #[serde(skip_serializing_if = "is_default")]
    pub checks_retractions: bool,
    /// Distinct works, where the collection is finite.
    pub works: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub duplicates: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub imports: Vec<super::Import>,
    /// Changes when the content does.
    pub fingerprint: String,
    #[serde(skip_serializing_if = "is_default")]
    pub unread: Vec<Unread>,
}

impl ProviderInfo {
    pub fn is_registry(&self) -> bool {
        self.kinds == [super::Kind::Registry]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Resumption {
    pub version: String,
    pub policy: serde_json::Value,
    pub setup: Setup,
    /// Each difference from before, in words.
    pub changes: Vec<String>,
    /// Where the corpus is from here on, if it has moved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corpus: Vec<String>,
}

/// Begins a step of a round. Outcomes that arrived before it now take effect.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub round: u32,
    pub step: StepKind,
    /// Active time so far.
    pub seconds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    Plan,
    Search,
    Fetch,
    Read,
    Reflect,
    Decide,
}

/// Something a reader should know, such as a model that could not be loaded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub reason: String,
}

/// A request, and who made it. Any process may append one; the driver applies it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RequestEvent {
    #[serde(flatten)]
    pub request: Request,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Requester,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Requester {
    #[default]
    Person,
    /// Through `inquest mcp`.
    Assistant,
}

impl Requester {
    pub fn label(self) -> &'static str {
        match self {
            Self::Person => "a person",
            Self::Assistant => "an assistant",
        }
    }
}

/// What is asked of a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Request {
    Stop { reason: String },
    Add { text: String },
    Row { name: String },
    Column { text: String },
    Drop { subquestion: SubId },
    Query { text: String, subquestion: SubId },
    Page { url: String, subquestion: SubId },
    Exclude { source: SourceId, reason: String },
    Overrule(super::Overruling),
}

/// A person's verdict on a stop.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub round: u32,
    /// Which of the run's decisions it is about, counted from 1. Older ledgers have 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub decision: usize,
    /// Whether they accept it, or else search on.
    pub accepted: bool,
    pub note: String,
    /// What they changed in order to search on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changes: Vec<Amendment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Amendment {
    Setting {
        key: String,
        was: f64,
        now: f64,
    },
    /// `question` is the wording of the subquestion that it is for.
    Search {
        text: String,
        question: String,
    },
    Subquestion {
        text: String,
    },
}

/// The driver has taken up the oldest waiting request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub request: Request,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Requester,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredReport {
    /// SHA-256 of the Markdown.
    pub text: String,
    /// The hash of the last event that the report rests on.
    pub seal: String,
}

//! The nodes of an investigation's graph.

use super::{GridCell, MarketScope, Operation, Pico, Question, SourceId, Span, SubId, is_default};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Subquestion {
    pub id: SubId,
    #[serde(flatten)]
    pub topic: Topic,
    pub part_of: Option<SubId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub depends_on: Vec<SubId>,
}

/// What a subquestion asks, apart from its place in the graph.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    /// As shown to a reader.
    pub text: String,
    /// As put to the judge: self-contained, without the rest of the question.
    pub ask: String,
    pub role: Role,
    pub form: Form,
    /// Unset in a review and in a run of format 1, which only gather quotes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<Question>,
    /// Words of which an answer to a perspective must hold one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cues: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raised_by: Option<Lead>,
    /// The specialist or perspective that works on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub member: Option<Member>,
    /// Set in a market brief.
    #[serde(rename = "remit", default, skip_serializing_if = "is_default")]
    pub market: Option<MarketScope>,
    /// Set in a grid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell: Option<GridCell>,
}

impl Topic {
    /// Whether it is answered by looking up companies' figures, and by nothing else.
    pub fn is_calculated(&self) -> bool {
        self.question.as_ref().is_some_and(|it| it.operation == Operation::Calculate)
    }

    /// Set if it is answered by weighing studies.
    pub fn pico(&self) -> Option<&Pico> {
        self.question.as_ref()?.pico.as_ref()
    }

    /// Whether one good source can settle it, as it can a fact, a list or a reason.
    pub fn has_one_answer(&self) -> bool {
        let operation = self.question.as_ref().map(|it| it.operation);
        self.form == Form::Fact
            || matches!(operation, Some(Operation::List | Operation::Explain))
                && self.market.is_none()
    }

    pub fn new(text: &str, role: Role, form: Form) -> Self {
        let (text, ask) = (text.into(), text.into());
        Self {
            text,
            ask,
            role,
            form,
            question: None,
            cues: Vec::new(),
            raised_by: None,
            member: None,
            market: None,
            cell: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub brief: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Asked as it stands.
    Question,
    /// Only holds its parts, and is not searched itself.
    Heading,
    Part,
    /// One of the things that a question compares or lists.
    Side,
    /// An angle that the policy adds to a broad question.
    Perspective,
    /// The next hop, raised by a source.
    Lead,
}

/// The kind of answer that a subquestion needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Yes or no: evidence supports or contradicts it.
    Statement,
    /// A name, date or amount.
    Fact,
    /// Values over time.
    Trend,
    Open,
}

/// A name that a source brought up and the question lacks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub name: String,
    pub source: SourceId,
    /// The sentence that holds the name.
    pub sentence: Span,
    /// What remains of the question, asked about the name.
    pub ask: String,
    /// How closely the sentence relates the name to the question's words, from 0 to 1.
    pub cue: f64,
    /// Whether the name stands for something that the question only describes.
    pub resolves: bool,
    /// The score of the passage that raised it.
    pub trust: f64,
    /// 2 for a name from a passage that the question itself found.
    pub hop: u32,
}

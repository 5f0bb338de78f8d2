//! Every kind of event, with the name that the `kind` column gives it.

use super::*;

macro_rules! events {
    ($($kind:literal => $variant:ident($body:ty),)*) => {
        #[derive(Debug, Clone, PartialEq)]
        pub enum Event {
            $($variant($body),)*
        }

        impl Event {
            pub const KINDS: &[&str] = &[$($kind,)*];

            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $kind,)*
                }
            }

            pub fn body(&self) -> serde_json::Result<String> {
                match self {
                    $(Self::$variant(body) => serde_json::to_string(body),)*
                }
            }

            pub fn parse(kind: &str, body: &str) -> serde_json::Result<Self> {
                match kind {
                    $($kind => serde_json::from_str(body).map(Self::$variant),)*
                    _ => Err(serde::de::Error::custom(format!("unknown kind of event `{kind}`"))),
                }
            }
        }
    };
}

events! {
    "run" => Start(Start),
    "resume" => Resume(Resumption),
    "pause" => Pause(Pause),
    "notice" => Notice(Notice),
    "request" => Request(RequestEvent),
    "applied" => Applied(Applied),
    "step" => Step(Step),
    "subquestion" => Subquestion(Subquestion),
    "message" => Message(Message),
    "query" => Query(Query),
    "outcome" => Outcome(Outcome),
    "deferral" => Deferral(Deferral),
    "deferral_end" => DeferralEnd(DeferralEnd),
    "source" => Source(Source),
    "fetch" => Fetch(Fetch),
    "merge" => Merge(SourceLink),
    "duplicates" => DuplicateList(DuplicateList),
    "deduplication" => Deduplication(Deduplication),
    "origin" => Origin(SourceLink),
    "assignment" => Assignment(Assignment),
    "judgment" => Judgment(Judgment),
    "overruling" => Overruling(Overruling),
    "pool" => Pool(PoolCopy),
    "vote" => Vote(Vote),
    "full_text_file" => FullTextFile(FullTextFile),
    "attachment" => Attachment(Attachment),
    "claim" => Claim(Claim),
    "rejection" => Rejection(Rejection),
    "appraisal" => Appraisal(Appraisal),
    "extension" => Extension(GridExtension),
    "cell" => CellReading(CellReading),
    "cell_check" => CellCheck(CellCheck),
    "answer" => Answer(Attempt),
    "prompts" => Prompts(Prompts),
    "reservation" => Reservation(Reservation),
    "model_call" => ModelCall(ModelCall),
    "shortfall" => Shortfall(Shortfall),
    "action" => Action(Action),
    "inquiry" => Inquiry(Inquiry),
    "note" => Note(Note),
    "struck" => RejectedSentence(RejectedSentence),
    "prose" => Prose(Prose),
    "stale" => Stale(Stale),
    "retraction_check" => RetractionCheck(RetractionCheck),
    "trials" => Trials(TrialLinks),
    "fact_check" => FactCheck(FactCheckDelta),
    "tables" => Tables(Tables),
    "changes" => Changes(Changes),
    "decision" => Decision(Decision),
    "review" => Review(Review),
    "report" => Report(StoredReport),
}

impl Event {
    /// The stored texts that this event names.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Source(Source { text, .. }) | Self::Report(StoredReport { text, .. }) => {
                vec![text]
            }
            Self::DuplicateList(list) => vec![&list.text],
            Self::ModelCall(ModelCall { prompt, reply, .. }) => vec![prompt, reply],
            Self::Pool(copy) => copy.parts.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }
}

/// An event as the ledger holds it.
#[derive(Debug, Clone)]
pub struct Entry {
    pub id: EventId,
    pub at: String,
    pub hash: String,
    pub event: Event,
}

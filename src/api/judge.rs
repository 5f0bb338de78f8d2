//! A caller's own judge of relevance.

use super::foreign::{Failure, check_name, guarded};
use inquest_analysis::read::verdicts;
use inquest_analysis::{Batch, Judged};
use inquest_common::error::Result;
use inquest_common::text::one_line;
use inquest_core::record;
use inquest_engine::CustomJudge;
use std::sync::Arc;

/// Decides which passages are relevant. Inquest still picks the quotes from those accepted,
/// gives each its stance, and checks it against its source.
pub trait Judge: Send + Sync + 'static {
    /// Its name in the ledger: 1 to 64 of `a-z`, `0-9`, `-` and `_`. It may not be that of a
    /// built-in judge, such as `human` or `lexical`.
    fn name(&self) -> &str;

    /// Whether a passage bears on its question. Evidence against is relevant too.
    ///
    /// It may block, and is called from several threads at once.
    ///
    /// # Errors
    ///
    /// An error or a panic is recorded, and [pauses](crate::ErrorKind::Paused) the run. It
    /// never counts as a rejection.
    fn judge(&self, passage: &Passage) -> Result<Verdict, Failure>;
}

/// What a judge is shown.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// What it was sought for: the question, a part of it, or a follow-up.
    pub question: String,
    /// The part of the source to judge, which for a short source is all of it.
    pub text: String,
    /// The source's own id, or else its DOI, URL or path.
    pub source_key: String,
    /// Empty if the source has none.
    pub source_title: String,
}

/// What a judge says of a passage.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the passage may be quoted.
    pub relevant: bool,
    /// Why, as the ledger keeps it.
    pub reason: String,
}

impl Verdict {
    /// The passage bears on the question.
    pub fn accept(reason: impl Into<String>) -> Self {
        Self { relevant: true, reason: reason.into() }
    }

    /// The passage is not to be used.
    pub fn reject(reason: impl Into<String>) -> Self {
        Self { relevant: false, reason: reason.into() }
    }
}

pub fn adapt(judge: Arc<dyn Judge>) -> Result<Arc<dyn CustomJudge>> {
    let name = judge.name();
    let is_taken = inquest_analysis::NAMES.contains(&name) || ["human", "labels"].contains(&name);
    check_name("judge", name, is_taken)?;
    Ok(Arc::new(Named { name: name.into(), judge }))
}

struct Named {
    name: String,
    judge: Arc<dyn Judge>,
}

impl CustomJudge for Named {
    fn name(&self) -> &str {
        &self.name
    }

    fn open(&self, reader: Arc<dyn inquest_analysis::Judge>) -> Arc<dyn inquest_analysis::Judge> {
        Arc::new(Adapter { name: self.name.clone(), judge: self.judge.clone(), reader })
    }
}

struct Adapter {
    name: String,
    judge: Arc<dyn Judge>,
    /// The mind's own judge, which does the quoting.
    reader: Arc<dyn inquest_analysis::Judge>,
}

impl inquest_analysis::Judge for Adapter {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn batch_size(&self) -> usize {
        self.reader.batch_size()
    }

    fn at_once(&self) -> usize {
        self.reader.at_once()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, record::Failure> {
        let name = &self.name;
        let ask = |passage: &inquest_analysis::Passage| {
            let shown = Passage {
                question: passage.lead.as_ref().map_or(&batch.topic.ask, |it| &it.ask).clone(),
                text: passage.text().into(),
                source_key: passage.document.meta.key.clone(),
                source_title: passage.document.meta.title.clone(),
            };
            guarded(|| self.judge.judge(&shown))
                .map(|verdict| verdicts::given(name, verdict.relevant, one_line(&verdict.reason)))
                .map_err(|what| record::Failure::passing(format!("the judge {name} {what}")))
        };
        let given = batch.passages.iter().map(ask).collect::<Result<_, _>>()?;
        self.add_quotes(batch, given)
    }

    fn add_quotes(
        &self,
        batch: &Batch,
        given: Vec<record::Verdict>,
    ) -> Result<Judged, record::Failure> {
        self.reader.add_quotes(batch, given)
    }
}

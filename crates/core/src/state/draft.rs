//! A draft's sentences, and what came of each.

use super::State;
use crate::record::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SentenceVerdict {
    Supported,
    Contradicted,
    /// One source supports it, and another contradicts it.
    Disputed,
    NotFound,
    /// The run has not finished searching or reading for it.
    NotChecked,
}

impl State {
    pub fn draft(&self) -> Option<&DraftRequest> {
        self.start.inputs.draft.as_ref()
    }

    /// Each sentence with its subquestion, in the draft's order. They are planned in that order.
    pub fn draft_sentences(&self) -> impl Iterator<Item = (SubId, &DraftSentence)> {
        let ids = (SubId::ROOT.0 + 1..).map(SubId);
        ids.zip(self.draft().into_iter().flat_map(|draft| &draft.sentences))
    }

    pub fn sentence_verdict(&self, id: SubId) -> SentenceVerdict {
        let Some((attempt, branch)) = self.attempt(id).zip(self.branches.get(&id)) else {
            return SentenceVerdict::NotChecked;
        };
        // A search that failed waits in the queue to be made again.
        let is_searched = || branch.queue.is_empty() && self.unread(branch).is_empty();
        match &attempt.best {
            Some(best) if self.upholds(best) => match best.text.as_str() {
                "yes" => SentenceVerdict::Supported,
                "mixed" => SentenceVerdict::Disputed,
                _ => SentenceVerdict::Contradicted,
            },
            None if !branch.dropped && is_searched() => SentenceVerdict::NotFound,
            _ => SentenceVerdict::NotChecked,
        }
    }
}

//! Gives a source that a person has ruled relevant the quote that it lacks.

use super::Run;
use inquest_analysis::read::verdicts;
use inquest_common::error::Result;
use inquest_core::record::*;

impl Run {
    /// Does nothing unless the source was overruled to relevant and has no claim.
    pub(super) fn quote_finding(&mut self, subquestion: SubId, source: &SourceId) -> Result<()> {
        let state = self.state();
        let Some((sub, branch)) =
            state.graph.get(subquestion).zip(state.branches.get(&subquestion))
        else {
            return Ok(());
        };
        let is_accepted = branch.overruled.get(source).is_some_and(|it| it.relevant);
        let is_quoted = branch.claims.iter().any(|&at| state.claims[at].source == *source);
        let judgment = state.judgments_so_far().find(|it| it.reading.source == *source);
        let Some(judgment) = judgment.filter(|_| is_accepted && !is_quoted) else { return Ok(()) };
        let (reading, ask) = (judgment.reading.clone(), sub.topic.ask.clone());
        let mut quote = verdicts::finding(&*self.journal.document(source)?, &ask);
        // Outside a review, a stance says which side a quote takes, and nobody has read it for that.
        if !self.state().policy.review.screen {
            quote.stance = Stance::Nearby;
        }
        self.admit_quote(subquestion, &reading, &quote)
    }
}

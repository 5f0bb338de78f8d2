//! Reading with a language model: the local judge goes first, and the model reads its best.

use super::Run;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::reading::{self, JudgedPassage, Verdicts};
use inquest_common::error::Result;
use inquest_core::record::*;

impl Run {
    /// `pending` holds the local verdicts of a whole step.
    pub(super) async fn reread(
        &mut self,
        team: &Team,
        mut pending: Vec<JudgedPassage>,
    ) -> Result<()> {
        let (state, strategy) = (self.state(), self.resources.mind.llm_reading);
        let jobs = state
            .searched()
            .flat_map(|(sub, _)| reading::jobs(state, team, strategy, sub, &pending));
        let (jobs, places): (Vec<_>, Vec<_>) = jobs.unzip();
        let replies = self.consult::<Verdicts>(jobs.clone()).await?;
        for ((job, places), reply) in jobs.iter().zip(places).zip(replies) {
            reply
                .iter()
                .for_each(|it| it.apply(self.state(), strategy, &job.model, &places, &mut pending));
        }
        for JudgedPassage { work, subquestion, assigned: reading, verdict, invented, .. } in pending
        {
            for quote in invented {
                let (source, reason) = (reading.source.clone(), "is not in it".into());
                self.journal.record(Event::Rejection(Rejection {
                    subquestion,
                    source,
                    quote,
                    reason,
                }))?;
            }
            self.record_judgment((work, subquestion), reading, verdict)?;
        }
        self.journal.commit()
    }
}

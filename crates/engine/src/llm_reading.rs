//! Reading with a language model: the local judge goes first, and the model reads its best.

use super::Run;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::reading::{self, Sheet, Verdicts};
use inquest_common::error::Result;
use inquest_core::record::*;

impl Run {
    /// `sheets` hold the local verdicts of a whole step.
    pub(super) async fn reread(&mut self, team: &Team, mut sheets: Vec<Sheet>) -> Result<()> {
        let state = self.state();
        let jobs = state.searched().flat_map(|(sub, _)| reading::jobs(state, team, sub, &sheets));
        let (jobs, places): (Vec<_>, Vec<_>) = jobs.unzip();
        let replies = self.consult::<Verdicts>(jobs.clone()).await?;
        for ((job, places), reply) in jobs.iter().zip(places).zip(replies) {
            reply.iter().for_each(|it| it.apply(self.state(), &job.model, &places, &mut sheets));
        }
        for Sheet { work, subquestion, assigned: reading, verdict, invented, .. } in sheets {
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

//! Screening with a language model: the local judge goes first, and the model reads after it.

use super::calls;
use crate::context::Context;
use crate::steps::judgments;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::reading::{self, JudgedPassage, Verdicts};
use inquest_common::error::Result;
use inquest_core::record::*;

/// `pending` holds the local verdicts of a whole step.
pub async fn reread(cx: &mut Context, team: &Team, mut pending: Vec<JudgedPassage>) -> Result<()> {
    let (state, strategy) = (cx.state(), cx.resources.mind.llm_reading);
    let jobs =
        state.searched().flat_map(|(sub, _)| reading::jobs(state, team, strategy, sub, &pending));
    let (jobs, places): (Vec<_>, Vec<_>) = jobs.unzip();
    let replies = calls::ask::<Verdicts>(cx, jobs.clone()).await?;
    for ((job, places), reply) in jobs.iter().zip(places).zip(replies) {
        reply
            .iter()
            .for_each(|it| it.apply(cx.state(), strategy, &job.model, &places, &mut pending));
    }
    record(cx, pending)?;
    cx.journal.commit()
}

pub fn record(cx: &mut Context, judged: Vec<JudgedPassage>) -> Result<()> {
    for JudgedPassage { work, subquestion, assigned: reading, verdict, invented, .. } in judged {
        for quote in invented {
            let (source, reason) = (reading.source.clone(), "is not in it".into());
            cx.journal.record(Event::Rejection(Rejection {
                subquestion,
                source,
                quote,
                reason,
            }))?;
        }
        judgments::record_judgment(cx, (work, subquestion), reading, verdict)?;
    }
    Ok(())
}

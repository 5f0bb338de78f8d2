//! Records verdicts, whether a model, a rule or a person gave them.

use crate::context::Context;
use inquest_analysis::{Batch, Judged};
use inquest_common::error::Result;
use inquest_core::record::*;

pub fn record_verdicts(cx: &mut Context, assignment: Assignment, judged: Judged) -> Result<()> {
    let Assignment { work, subquestion, readings } = assignment;
    judged.notices.into_iter().try_for_each(|text| cx.notice(text))?;
    for (reading, verdict) in readings.into_iter().zip(judged.verdicts) {
        record_judgment(cx, (work, subquestion), reading, verdict)?;
    }
    cx.journal.commit()
}

pub fn record_judgment(
    cx: &mut Context,
    (work, subquestion): (WorkId, SubId),
    reading: Reading,
    verdict: Verdict,
) -> Result<()> {
    let round = cx.state().round;
    cx.journal.record(Event::Judgment(Judgment { work, round, subquestion, reading, verdict }))
}

/// Records a verdict that no reader reached, with the quotes that the mind picks for it.
pub async fn record_given(
    cx: &mut Context,
    work: Assignment,
    batch: Batch,
    verdict: Verdict,
) -> Result<()> {
    let (reader, bare) = (cx.resources.mind.judge.clone(), vec![verdict.clone()]);
    let quoting = tokio::task::spawn_blocking(move || reader.add_quotes(&batch, bare));
    // A person's answer is kept even if no quote can be picked for it.
    let judged =
        quoting.await.map_err(Failure::passing).flatten().unwrap_or_else(|failure| Judged {
            verdicts: vec![verdict],
            notices: vec![format!("An accepted passage could not be quoted: {failure}.")],
        });
    record_verdicts(cx, work, judged)
}

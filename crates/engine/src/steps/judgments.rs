//! Records verdicts, whether a model, a rule or a person gave them.

use crate::context::Context;
use inquest_analysis::Judged;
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

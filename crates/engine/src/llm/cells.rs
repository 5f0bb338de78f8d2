//! A model reads a grid's cells, each once in a run.

use super::calls;
use super::studies::is_cut_short;
use crate::context::Context;
use inquest_analysis::answer::{Evidence, Outcome};
use inquest_analysis::llm::cells::{self, Cells, OpenCell};
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::*;

/// Records the model's readings, and returns the outcomes of the cells that they change.
pub async fn read(
    cx: &mut Context,
    unread: Vec<(SubId, Evidence)>,
) -> Result<Vec<(SubId, Outcome)>> {
    let Some(team) = cx.team() else { return Ok(Vec::new()) };
    let open = unread.into_iter().filter_map(|(id, it)| OpenCell::new(cx.state(), id, it));
    let open = Vec::from_iter(open);
    let (jobs, places): (Vec<_>, Vec<_>) =
        cells::jobs(cx.state(), &team, &open).into_iter().unzip();
    // A grid has no prose to keep a share of the budget for.
    let replies = calls::ask_reserving::<Cells>(cx, 0.0, jobs).await?;
    let is_cut_short = is_cut_short(cx);
    let missed: usize =
        replies.iter().zip(&places).filter(|it| it.0.is_none()).map(|it| it.1.len()).sum();
    if missed > 0 && cx.state().calls.shortfall.is_some() {
        cx.notice(format!(
            "The budget ran out with {} unread by the language model, and left to the local reader. To go on, raise budget.tokens or budget.usd with `inquest resume {} --set`.",
            count(missed, "cell"),
            cx.state().short_id()
        ))?;
    }
    let models = cx.resources.mind.models.clone();
    let checked = tokio::task::spawn_blocking(move || {
        let mut all = Vec::new();
        for (reply, places) in replies.iter().zip(places) {
            all.extend(places.into_iter().filter_map(|at| match reply {
                Some(reply) => Some(reply.check(models.as_deref(), &open[at])),
                None => (!is_cut_short).then(|| (CellReading::new(open[at].id), None)),
            }));
        }
        all
    });
    let checked = match checked.await {
        Ok(checked) => checked,
        Err(error) => {
            cx.notice(format!("The model's readings could not be checked: {error}"))?;
            Vec::new()
        }
    };
    let mut changed = Vec::new();
    for (reading, refused) in checked {
        refused.into_iter().try_for_each(|it| cx.journal.record(Event::Rejection(it)))?;
        changed.extend(cells::outcome(&reading).map(|it| (reading.subquestion, it)));
        cx.journal.record(Event::CellReading(reading))?;
    }
    Ok(changed)
}

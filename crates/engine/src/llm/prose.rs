//! Has the language model write the report's answer and sections.

use super::{calls, sentences};
use crate::context::Context;
use inquest_analysis::citation_check::Gate;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::writing::{self, Brief, Outline, Shape, Text};
use inquest_common::error::Result;
use inquest_core::record::*;
use std::sync::Arc;

/// The outline is made only if it leaves this much of the report's share for the text.
const TEXT_SHARE: f64 = 0.75;

/// Records the prose for the next report, or why there is none.
pub async fn write(
    cx: &mut Context,
    draft: impl AsyncFnOnce(&mut Context, &Team, Arc<Gate>) -> Result<Prose>,
) -> Result<()> {
    let state = cx.state();
    if !state.policy.has_model() || state.prose.is_some() || !state.has_direct_evidence() {
        return Ok(());
    }
    let mut prose = match cx.team().filter(|_| state.halt.is_none()) {
        Some(team) => {
            let gate = sentences::open_gate(cx);
            draft(cx, &team, gate).await?
        }
        None => Prose::default(),
    };
    // Quotes alone are better laid out by the rules.
    if !prose.is_written() {
        let left_out = prose.left_out + prose.replaced;
        prose = Prose { left_out, trouble: prose.trouble, ..Prose::default() };
    }
    if prose.trouble.is_some() || !prose.is_written() {
        prose.trouble = Some(why_unwritten(cx, &prose));
    }
    cx.journal.record(Event::Prose(prose))
}

fn why_unwritten(cx: &Context, prose: &Prose) -> String {
    let state = cx.state();
    match (&state.calls.failure, &prose.trouble) {
        (Some(failure), _) => format!("the model failed ({failure})"),
        _ if cx.must_halt() => "the run was stopped".into(),
        (_, Some(trouble)) => trouble.clone(),
        _ if prose.left_out > 0 => "none of the model's sentences passed the checks".into(),
        _ => "the model gave no usable text".into(),
    }
}

/// Writes as much as a search's question needs, which may be nothing.
pub async fn write_search(cx: &mut Context) -> Result<()> {
    let shape = writing::shape(cx.state());
    if shape == Shape::Nothing {
        return Ok(());
    }
    write(cx, async |cx, team, gate| {
        let sections = match shape {
            Shape::Outlined => outline(cx, &gate).await?,
            Shape::Plain => writing::briefs(cx.state(), &gate, None),
            Shape::Answer | Shape::Nothing => Vec::new(),
        };
        draft(cx, team, gate, sections).await
    })
    .await
}

/// The sections that the model proposes, or the rules' own if it proposes none.
async fn outline(cx: &mut Context, gate: &Gate) -> Result<Vec<Brief>> {
    let kept = cx.state().policy.llm.report_share * TEXT_SHARE;
    let job = writing::outline(cx.state());
    let outline = calls::ask_reserving::<Outline>(cx, kept, vec![job]).await?.pop().flatten();
    Ok(writing::briefs(cx.state(), gate, outline))
}

/// Writes the answer and each section, and keeps the sentences that pass the checks.
pub async fn draft(
    cx: &mut Context,
    team: &Team,
    gate: Arc<Gate>,
    briefs: Vec<Brief>,
) -> Result<Prose> {
    let assignments = writing::assignments(cx.state(), team, &briefs).into_iter();
    let (jobs, sections): (Vec<_>, Vec<_>) = assignments.map(|it| (it.job, it.sections)).unzip();
    let texts = calls::ask_reserving::<Text>(cx, 0.0, jobs).await?;
    let is_short = cx.state().calls.shortfall.is_some_and(|it| !calls::can_afford(cx, it, 0.0));
    let trouble = texts.iter().any(Option::is_none).then(|| match is_short {
        true => "the budget for tokens or dollars ran out".to_string(),
        false => "the model's replies could not be used".into(),
    });
    let texts = texts.into_iter().zip(&sections);
    let units =
        texts.filter_map(|(text, sections)| Some(text?.units(sections))).flatten().collect();
    let (units, rejected) = sentences::check_and_repair(cx, team, &gate, units).await?;
    let entailed = !units.is_empty() && sentences::off_thread(cx, move || gate.entails()).await?;
    rejected.into_iter().try_for_each(|it| cx.journal.record(Event::RejectedSentence(it)))?;
    Ok(Prose { entailed, trouble, ..writing::arrange(cx.state(), &briefs, units) })
}

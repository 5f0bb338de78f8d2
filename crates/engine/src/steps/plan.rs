//! Records subquestions, and queues their first searches.

use super::{routing, wording};
use crate::context::Context;
use inquest_analysis::Draft;
use inquest_common::error::Result;
use inquest_core::record::*;

pub fn by_rules(cx: &Context) -> Vec<Draft> {
    let Start { question, follows, .. } = &cx.state().start;
    wording::plan(cx, question, follows.as_ref().and_then(|it| it.question.as_deref()))
}

/// Adds a question that was asked of a run, and may lean on the run's own.
pub fn add_question(cx: &mut Context, text: &str) -> Result<()> {
    let resolved = wording::resolve(text, cx.state(), cx.resources.corpus.as_ref());
    let drafts = wording::plan(cx, text, resolved.as_deref());
    add_drafts(cx, drafts, Some(SubId::ROOT))
}

pub fn adopt(cx: &mut Context, drafts: Vec<Draft>) -> Result<()> {
    cx.begin(StepKind::Plan, 0)?;
    add_drafts(cx, drafts, None)
}

/// Adds planned subquestions; the first becomes a part of `parent`.
pub fn add_drafts(cx: &mut Context, drafts: Vec<Draft>, parent: Option<SubId>) -> Result<()> {
    let mut ids: Vec<Option<SubId>> = Vec::new();
    for Draft { topic, part_of, depends_on, searches } in drafts {
        let id = |at: usize| ids.get(at).copied().flatten();
        let (text, depends_on) =
            (topic.text.clone(), depends_on.into_iter().filter_map(id).collect());
        let added = add_subquestion(cx, topic, part_of.and_then(id).or(parent), depends_on)?;
        ids.push(added);
        match added {
            Some(id) => searches.iter().try_for_each(|proposal| routing::propose(cx, id, proposal))?,
            None => cx.notice(format!("“{text}” was not investigated: the run has as many subquestions as plan.max_subquestions allows."))?,
        }
    }
    Ok(())
}

pub fn add_subquestion(
    cx: &mut Context,
    mut topic: Topic,
    part_of: Option<SubId>,
    depends_on: Vec<SubId>,
) -> Result<Option<SubId>> {
    let state = cx.state();
    // The limit is on what a run adds. What was asked always has its place.
    let is_extra = matches!(topic.role, Role::Perspective | Role::Lead);
    if is_extra && state.graph.len() >= state.policy.plan.max_subquestions {
        return Ok(None);
    }
    let id = SubId(state.graph.len() + 1);
    if topic.question.is_none() && (id == SubId::ROOT || state.seeks_answers()) {
        topic.question = cx.resources.mind.planner.understand(&topic);
    }
    let opening = (topic.role != Role::Heading)
        .then(|| cx.resources.mind.planner.opening(&topic, &state.policy));
    cx.journal.record(Event::Subquestion(Subquestion { id, topic, part_of, depends_on }))?;
    if let Some(opening) = opening {
        opening.iter().try_for_each(|proposal| routing::propose(cx, id, proposal))?;
        routing::propose_trials(cx, id)?;
        cx.state()
            .start
            .inputs
            .urls
            .clone()
            .iter()
            .try_for_each(|url| routing::propose_page(cx, id, url))?;
    }
    Ok(Some(id))
}

//! Has the language model write the report's answer and sections.

use super::{calls, sentences};
use crate::context::Context;
use inquest_analysis::citation_check::Gate;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::writing::{self, Brief, Outline, Text};
use inquest_common::error::Result;
use inquest_core::record::*;
use std::collections::HashSet;
use std::sync::Arc;

/// The outline is made only if it leaves this much of the report's share for the text.
const TEXT_SHARE: f64 = 0.75;

/// Where a sentence stands. The answer is in no section.
#[derive(Clone, Copy, PartialEq)]
struct Position {
    section: Option<usize>,
    call: usize,
    paragraph: usize,
}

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
    if prose.trouble.is_some() || prose.sentences().next().is_none() {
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

/// The sections that the model proposes, or the rules' own if it proposes none.
pub async fn outline(cx: &mut Context, gate: &Gate) -> Result<Vec<Brief>> {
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
    let state = cx.state();
    let (mut sections, mut jobs) = (vec![None], vec![writing::answer(state, &briefs)]);
    for (at, brief) in briefs.iter().enumerate() {
        jobs.extend(writing::section(state, team, &briefs, brief));
        sections.resize(jobs.len(), Some(at));
    }
    let texts = calls::ask_reserving::<Text>(cx, 0.0, jobs).await?;
    let is_short = cx.state().calls.shortfall.is_some_and(|it| !calls::can_afford(cx, it, 0.0));
    let trouble = texts.iter().any(Option::is_none).then(|| match is_short {
        true => "the budget for tokens or dollars ran out".to_string(),
        false => "the model's replies could not be used".into(),
    });
    let (mut positions, mut offers) = (Vec::new(), Vec::new());
    for (call, (section, text)) in sections.into_iter().zip(texts).enumerate() {
        for (paragraph, offer) in text.into_iter().flat_map(Text::offers) {
            positions.push(Position { section, call, paragraph });
            offers.push(offer);
        }
    }
    let (sentences, rejected) = sentences::check_and_repair(cx, team, &gate, offers).await?;
    let entailed =
        !sentences.is_empty() && sentences::off_thread(cx, move || gate.entails()).await?;
    let left_out = sentences.iter().filter(|it| it.is_none()).count();
    rejected.into_iter().try_for_each(|it| cx.journal.record(Event::RejectedSentence(it)))?;
    let headings = briefs.into_iter().map(|brief| brief.heading);
    Ok(Prose { entailed, left_out, trouble, ..arrange(headings, positions, sentences) })
}

/// Puts the sentences that passed in their places, none twice in the sections.
fn arrange(
    headings: impl Iterator<Item = String>,
    positions: Vec<Position>,
    sentences: Vec<Option<Sentence>>,
) -> Prose {
    let sections = headings.map(|heading| Section { heading, paragraphs: Vec::new() }).collect();
    let mut prose = Prose { sections, ..Prose::default() };
    let (mut said, mut last) = (HashSet::new(), None);
    for (position, sentence) in positions.into_iter().zip(sentences) {
        let is_new = |it: &Sentence| {
            said.insert((
                position.section.is_some(),
                it.kind == SentenceKind::Advice,
                it.text.clone(),
            ))
        };
        let Some(sentence) = sentence.filter(is_new) else { continue };
        let Some(section) = position.section.and_then(|at| prose.sections.get_mut(at)) else {
            prose.answer.push(sentence);
            continue;
        };
        match section.paragraphs.last_mut().filter(|_| last == Some(position)) {
            Some(paragraph) => paragraph.push(sentence),
            None => section.paragraphs.push(vec![sentence]),
        }
        last = Some(position);
    }
    prose.sections.retain(|section| !section.paragraphs.is_empty());
    prose
}

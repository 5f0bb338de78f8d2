//! The sections that a model writes for a market brief, and the limits on what it wrote.

use super::writing::Brief;
use inquest_core::record::*;
use inquest_core::state::{Chapter, State};
use std::collections::HashSet;

/// The shares of `team.words` that go to the parts and to the closing section; the opening has the rest.
const PARTS_SHARE: f64 = 0.86;
const CLOSING_SHARE: f64 = 0.09;
/// More words than this for each quote would be padding.
const WORDS_A_QUOTE: usize = 45;
const CLAIMS_A_PART: usize = 60;
/// The closing section is one call, so that its recommendations are weighed together.
const CLOSING_CLAIMS: usize = 30;
/// How far past `team.words` the text may run.
const OVERRUN: f64 = 1.13;
const CLOSING_AIM: &str = "Say in two or three `interpretation` sentences what the findings mean \
    for the reader. Then give three recommendations, best first, and one spare in case one fails \
    the check. Each is one `advice` sentence with one action, resting on well-verified figures.";

/// One for each part that has direct evidence, and the closing section.
pub fn briefs(state: &State) -> Vec<Brief> {
    let part = |Chapter { heading, subquestion: sub }| {
        let tables = state.tables.iter().filter(|it| it.subquestion == Some(sub.id));
        let items = tables.flat_map(|it| &it.rows).flat_map(|row| row.cells.iter().flatten());
        let family = state.graph.family(sub.id).into_iter();
        let own =
            family.filter_map(|it| state.branches.get(&it.id)).flat_map(|it| state.claims_of(it));
        let tabled = items.filter_map(|item| state.claim(item.claim));
        let mut seen = HashSet::new();
        let claims = tabled
            .chain(own)
            .filter(|it| it.stance.is_direct() && seen.insert((&it.source, it.span)));
        let mut claims = Vec::from_iter(claims.take(CLAIMS_A_PART));
        let is_triangulated = |id: ClaimId| {
            let mut checks = state.fact_check.checks.iter();
            checks.any(|it| it.verdict == Confirmation::Triangulated && it.claims.contains(&id))
        };
        claims.sort_by_key(|it| (state.stale.contains_key(&it.source), !is_triangulated(it.id)));
        let aim = format!(
            "Answer this part of the request: {}. Say how each key figure was verified. Its tables follow the text. Give no advice here.",
            sub.topic.ask.trim_end_matches(['.', '?'])
        );
        let claims = Vec::from_iter(claims.into_iter().map(|it| it.id));
        (!claims.is_empty()).then_some(Brief { heading, aim, claims, words: None })
    };
    let mut briefs = Vec::from_iter(state.chapters().into_iter().filter_map(part));
    let share = |share: f64| (state.policy.team.words as f64 * share) as usize;
    let all: usize = briefs.iter().map(|it| it.claims.len()).sum();
    let each = (share(PARTS_SHARE) as f64 / all.max(1) as f64).min(WORDS_A_QUOTE as f64);
    briefs.iter_mut().for_each(|it| it.words = Some((each * it.claims.len() as f64) as usize));
    // The parts take turns, from the last, which is usually about the reader's own company.
    let mut turns =
        Vec::from_iter(briefs.iter().rev().flat_map(|it| it.claims.iter().copied().enumerate()));
    let is_swot = |id: ClaimId| {
        let swot = state.tables.iter().filter(|it| it.title.starts_with("SWOT"));
        swot.flat_map(|it| &it.rows)
            .flat_map(|it| it.cells.iter().flatten())
            .any(|it| it.claim == id)
    };
    turns.sort_by_key(|&(turn, id)| (!is_swot(id), turn));
    let mut seen = HashSet::new();
    let claims = turns.into_iter().map(|it| it.1).filter(|id| seen.insert(*id));
    let claims = claims.take(CLOSING_CLAIMS).collect();
    let words = Some(share(CLOSING_SHARE));
    briefs.push(Brief { heading: CLOSING.into(), aim: CLOSING_AIM.into(), claims, words });
    briefs
}

/// Leaves advice only at the end, no more of it than is due, and the text within its length.
pub fn trim(prose: &mut Prose, words: usize) {
    prose.answer.retain(|it| it.kind != SentenceKind::Advice);
    for Section { heading, paragraphs } in &mut prose.sections {
        let mut due = 0..if heading == CLOSING { RECOMMENDATIONS } else { 0 };
        for paragraph in paragraphs {
            paragraph.retain(|it| it.kind != SentenceKind::Advice || due.next().is_some());
        }
    }
    let length = |it: &Sentence| it.text.split_whitespace().count();
    while prose.sentences().map(length).sum::<usize>() as f64 > words as f64 * OVERRUN {
        let parts = prose.sections.iter_mut().filter(|it| it.heading != CLOSING);
        let longest =
            parts.max_by_key(|it| it.paragraphs.iter().flatten().map(length).sum::<usize>());
        if longest.and_then(|it| it.paragraphs.iter_mut().rev().find_map(Vec::pop)).is_none() {
            break;
        }
    }
    prose.sections.iter_mut().for_each(|it| it.paragraphs.retain(|it| !it.is_empty()));
    prose.sections.retain(|it| !it.paragraphs.is_empty());
}

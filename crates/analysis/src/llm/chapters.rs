//! The sections that a model writes for a market brief, and the limits on what it wrote.

use super::filling;
use super::writing::Brief;
use inquest_core::record::*;
use inquest_core::state::{Chapter, State};
use std::collections::HashSet;

/// The shares of `team.words` that go to the parts and to the closing section; the opening has the rest.
const PARTS_SHARE: f64 = 0.86;
const CLOSING_SHARE: f64 = 0.09;
/// More words than this for each quote would be padding.
const WORDS_A_QUOTE: usize = 45;
/// More quotes than this, such as the rows of a statement, earn a part no more words.
const FULL_PART: usize = 15;
const CLAIMS_A_PART: usize = 80;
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
            "Answer this part of the request: {}. Lead with what matters most, and compare the companies. Where a figure has a verdict, give it. Code's tables follow the text.{} Give no advice here.",
            sub.topic.ask.trim_end_matches(['.', '?']),
            table_for(sub)
        );
        let claims = Vec::from_iter(claims.into_iter().map(|it| it.id));
        let forms = filling::forms(state, sub.id);
        (!claims.is_empty()).then_some(Brief { heading, aim, claims, words: None, forms })
    };
    let mut briefs = Vec::from_iter(state.chapters().into_iter().filter_map(part));
    let share = |share: f64| (state.policy.team.words as f64 * share) as usize;
    let weight = |it: &Brief| it.claims.len().min(FULL_PART);
    let all: usize = briefs.iter().map(weight).sum();
    let each = (share(PARTS_SHARE) as f64 / all.max(1) as f64).min(WORDS_A_QUOTE as f64);
    briefs.iter_mut().for_each(|it| it.words = Some((each * weight(it) as f64) as usize));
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
    briefs.push(Brief {
        heading: CLOSING.into(),
        aim: CLOSING_AIM.into(),
        claims,
        words,
        ..Brief::default()
    });
    briefs
}

/// The table that a part should have, whether or not code could begin it.
fn table_for(sub: &Subquestion) -> &'static str {
    match sub.topic.market.as_ref().and_then(|it| it.theme) {
        Some(Theme::Size) => {
            " If the quotes size the market or its segments and no table has that, make one."
        }
        Some(Theme::Competitors) => {
            " If no table compares the players' shares or products, make one."
        }
        Some(Theme::Strategy) => " If a table of the five forces or SWOT is lacking, make it.",
        _ => "",
    }
}

/// Leaves advice only at the end, no more of it than is due, and the text within its length.
pub fn trim(prose: &mut Prose, words: usize) {
    prose.answer.retain(|it| it.kind != SentenceKind::Advice);
    for Section { heading, blocks } in &mut prose.sections {
        let mut due = 0..if heading == CLOSING { RECOMMENDATIONS } else { 0 };
        for sentences in blocks.iter_mut().filter_map(running_text) {
            sentences.retain(|it| it.kind != SentenceKind::Advice || due.next().is_some());
        }
    }
    while (length(&prose.answer) + prose.sections.iter().map(length_of).sum::<usize>()) as f64
        > words as f64 * OVERRUN
    {
        let parts = prose.sections.iter_mut().filter(|it| it.heading != CLOSING);
        let longest = parts.max_by_key(|it| length_of(it)).into_iter();
        let mut texts = longest.flat_map(|it| it.blocks.iter_mut().rev().filter_map(running_text));
        if texts.find_map(Vec::pop).is_none() {
            break;
        }
    }
    prose.sections.iter_mut().for_each(|it| it.blocks.retain(|it| !it.sentences().is_empty()));
    prose.sections.retain(|it| !it.blocks.is_empty());
}

/// A table is neither counted nor cut.
fn running_text(block: &mut TextBlock) -> Option<&mut Vec<Sentence>> {
    match block {
        TextBlock::Paragraph(items) | TextBlock::List { items, .. } => Some(items),
        TextBlock::Table(_) => None,
    }
}

fn length<'a>(sentences: impl IntoIterator<Item = &'a Sentence>) -> usize {
    sentences.into_iter().map(|it| it.text.split_whitespace().count()).sum()
}

fn length_of(section: &Section) -> usize {
    let texts = section.blocks.iter().filter(|it| !matches!(it, TextBlock::Table(_)));
    length(texts.flat_map(TextBlock::sentences))
}

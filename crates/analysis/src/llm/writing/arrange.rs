//! Puts what passed in its place, and the quotes of what did not.

use super::Brief;
use super::reply::{Slot, Unit};
use crate::citation_check::{Offer, is_planted};
use crate::llm::filling;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

/// Each unit comes with its sentence, if that passed.
pub fn arrange(state: &State, briefs: &[Brief], units: Vec<(Unit, Option<Sentence>)>) -> Prose {
    let section = |it: &Brief| Section { heading: it.heading.clone(), blocks: Vec::new() };
    let mut prose = Prose { sections: briefs.iter().map(section).collect(), ..Prose::default() };
    let mut said = HashSet::new();
    // A quote that the text gives word for word is not given again.
    let given =
        HashSet::<_>::from_iter(units.iter().filter_map(|it| Some(it.1.as_ref()?.text.clone())));
    let mut below = Vec::new();
    for (unit, sentence) in units {
        let Some(sentence) = sentence else {
            let workings = workings(state, &unit);
            if !workings.is_empty() {
                prose.replaced += 1;
                for working in workings {
                    if said.insert((None, working.text.clone())) {
                        place(state, &mut prose, &unit, working);
                    }
                }
                continue;
            }
            let mut quotes = findings(state, &unit);
            *(if quotes.is_empty() { &mut prose.left_out } else { &mut prose.replaced }) += 1;
            quotes.retain(|it| !given.contains(&one_line(&it.quote)));
            for claim in quotes {
                let text = one_line(&claim.quote);
                if !said.insert((None, text.clone())) {
                    continue;
                }
                let quote = Sentence { kind: SentenceKind::Quote, text, claims: vec![claim.id] };
                match unit.slot {
                    _ if unit.section.is_none() && !is_answer(state, claim) => {
                        said.remove(&(None, quote.text));
                        prose.set_apart.push(claim.id)
                    }
                    Slot::Sentence { .. } => place(state, &mut prose, &unit, quote),
                    // It may have been refused for standing under the wrong header.
                    _ => below.push((unit.section, quote)),
                }
            }
            continue;
        };
        let kind = (unit.section.is_some(), sentence.kind == SentenceKind::Advice);
        let is_entry = !matches!(unit.slot, Slot::Sentence { .. });
        if is_entry || said.insert((Some(kind), sentence.text.clone())) {
            place(state, &mut prose, &unit, sentence);
        }
    }
    // A brief's cell that was not reworded still holds its quote.
    let tables = filling::filled(state, &prose).tables;
    let items = tables.iter().flat_map(|it| &it.rows).flat_map(|it| it.cells.iter().flatten());
    let tabled = items.filter(|it| it.value.is_none()).filter_map(|it| state.claim(it.claim));
    let tabled = HashSet::<_>::from_iter(tabled.map(|it| one_line(&it.quote)));
    for (section, quote) in below.into_iter().filter(|it| !tabled.contains(&it.1.text)) {
        blocks(&mut prose, section).push(TextBlock::Paragraph(vec![quote]));
    }
    let mut apart = HashSet::new();
    let is_quoted =
        |id: ClaimId| state.claim(id).is_some_and(|it| said.contains(&(None, one_line(&it.quote))));
    prose.set_apart.retain(|id| apart.insert(*id) && !is_quoted(*id));
    prose.sections.retain(|section| !section.blocks.is_empty());
    prose
}

/// The calculations whose results a refused sentence gave, as code words them. Their inputs alone
/// would not tell the finding.
fn workings(state: &State, unit: &Unit) -> Vec<Sentence> {
    let Offer { kind, text, cites } = &unit.offer;
    if *kind != SentenceKind::Fact || !matches!(unit.slot, Slot::Sentence { .. }) {
        return Vec::new();
    }
    let is_cited = |id: &ClaimId| cites.iter().any(|it| it.trim() == id.to_string());
    let working = |it: &Computation| {
        let mut claims = Option::<Vec<_>>::from_iter(it.cites().map(|it| state.claim_for(it)))?;
        claims.sort();
        claims.dedup();
        let is_given = text.contains(&it.result.text) && claims.iter().all(is_cited);
        is_given.then(|| Sentence { kind: *kind, text: format!("{}.", it.statement()), claims })
    };
    state.calculations().filter_map(working).collect()
}

/// The findings that a refused statement of fact cited. What is only nearby is no finding, so
/// a lie cannot bring it in.
fn findings<'a>(state: &'a State, unit: &Unit) -> Vec<&'a Claim> {
    let is_fact = matches!(unit.offer.kind, SentenceKind::Fact | SentenceKind::Conflict);
    let cited = unit.offer.cites.iter().filter_map(|id| state.claim(id.trim().parse().ok()?));
    let is_finding = |it: &&Claim| {
        it.stance.is_direct()
            && state.stands(it)
            && !is_planted(&it.quote, Span::new(0, it.quote.len()))
    };
    cited.filter(|_| is_fact).filter(is_finding).take(state.policy.report.quotes).collect()
}

/// Whether the recorded answer rests on a quote, and not as one that it outweighed.
fn is_answer(state: &State, claim: &Claim) -> bool {
    let Some(answer) = state.answer(SubId::ROOT) else { return false };
    let is_outweighed = matches!(
        (answer.text.as_str(), claim.stance),
        ("yes", Stance::Contradiction) | ("no", Stance::Support)
    );
    let mut own = answer.claims.iter().filter_map(|&id| state.claim(id));
    !is_outweighed && own.any(|it| (&it.source, it.span) == (&claim.source, claim.span))
}

fn blocks(prose: &mut Prose, section: Option<usize>) -> &mut Vec<TextBlock> {
    match section {
        Some(at) => &mut prose.sections[at].blocks,
        None => &mut prose.details,
    }
}

fn place(state: &State, prose: &mut Prose, unit: &Unit, sentence: Sentence) {
    if unit.section.is_none() && matches!(unit.slot, Slot::Sentence { .. }) {
        return prose.answer.push(sentence);
    }
    let blocks = blocks(prose, unit.section);
    match &unit.slot {
        Slot::Sentence { opens_paragraph } => match blocks.last_mut() {
            Some(TextBlock::Paragraph(sentences)) if !opens_paragraph => sentences.push(sentence),
            _ => blocks.push(TextBlock::Paragraph(vec![sentence])),
        },
        Slot::Item { list } => match blocks.last_mut() {
            Some(TextBlock::List { title, items }) if title == list => items.push(sentence),
            _ => blocks.push(TextBlock::List { title: list.clone(), items: vec![sentence] }),
        },
        Slot::Cell { table, corner, row, column } => {
            let cell = WrittenCell { row: row.clone(), column: column.clone(), value: sentence };
            match blocks.last_mut() {
                Some(TextBlock::Table(it)) if (&it.title, &it.corner) == (table, corner) => {
                    it.cells.push(cell)
                }
                _ => blocks.push(TextBlock::Table(WrittenTable {
                    title: table.clone(),
                    corner: corner.clone(),
                    cells: vec![cell],
                    fills: state.market_scope().is_some()
                        && state.tables.iter().any(|it| it.title == *table),
                })),
            }
        }
    }
}

//! Checks each unit as the statement that it makes where it stands.

use super::reply::{Slot, Unit};
use super::rivals;
use crate::citation_check::{Gate, Offer};
use crate::llm::filling;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{sentences, words};

/// A shorter item or cell means nothing without all its headers.
const WHOLE_WORDS: usize = 6;

/// A unit that is ready for the gate, and the headers that lead its statement.
struct Statement {
    lead: String,
    offer: Offer,
    /// The same with other figures, none of which may pass.
    rivals: Vec<String>,
}

/// The work of checking the units, which blocks and needs no state. A header that only needs
/// tidying is tidied, and a title that states something is taken off.
pub fn check(
    state: &State,
    gate: &Gate,
    units: &mut [Unit],
) -> impl FnOnce(&Gate) -> Vec<Result<Sentence, String>> + Send + use<> {
    let mut has_opened = false;
    let statement = |unit: &mut Unit| {
        if unit.section.is_none() && matches!(unit.slot, Slot::Sentence { .. }) {
            keeps_to_verdict(state, &unit.offer, has_opened)?;
            has_opened = true;
        }
        let lead = lead(state, gate, unit)?;
        let text = format!("{lead}{}", unit.offer.text);
        let cites = with_answer(state, &unit.offer);
        let rivals = if lead.is_empty() { Vec::new() } else { rivals::of(state, &unit.offer) };
        Ok(Statement { lead, rivals, offer: Offer { text, cites, kind: unit.offer.kind } })
    };
    let statements: Vec<Result<Statement, String>> = units.iter_mut().map(statement).collect();
    move |gate| {
        let offers = Vec::from_iter(statements.iter().flatten().map(|it| it.offer.clone()));
        let mut results = gate.check(&offers).into_iter();
        let finish = |statement: Result<Statement, String>| {
            let Statement { lead, offer, rivals } = statement?;
            let sentence = results.next().ok_or("it was not checked")??;
            let passes = |rival: &String| {
                let rival = Offer { text: format!("{lead}{rival}"), ..offer.clone() };
                gate.check(&[rival]).iter().all(Result::is_ok)
            };
            if let Some(rival) = rivals.into_iter().find(passes) {
                return Err(format!(
                    "under these headers the quotes might as well give \"{rival}\"; name the row and the column more exactly, in the quotes' words"
                ));
            }
            let joints = lead.matches(": ").count();
            let text =
                sentence.text.splitn(joints + 1, ": ").nth(joints).ok_or("it has no words")?;
            Ok(Sentence { text: text.into(), ..sentence.clone() })
        };
        statements.into_iter().map(finish).collect()
    }
}

/// What an item or a cell is said of: `row — column: `, as a table's row is quoted.
fn lead(state: &State, gate: &Gate, unit: &mut Unit) -> Result<String, String> {
    let text = &unit.offer.text;
    let is_whole = text.split_whitespace().count() >= WHOLE_WORDS;
    // A year in a title would date every entry, unchecked.
    let title = |text: &str| gate.heading(text).filter(|it| !it.contains(|c: char| c.is_numeric()));
    let headers = match &mut unit.slot {
        Slot::Sentence { .. } => return Ok(String::new()),
        Slot::Item { list } => {
            let is_sentence = is_whole && text.ends_with('.');
            *list = if is_sentence { title(list) } else { gate.heading(list) }.unwrap_or_default();
            if !is_sentence && list.is_empty() {
                return Err("its list has no title that passed, so write it as a sentence".into());
            }
            Vec::from_iter((!is_sentence).then(|| list.clone()))
        }
        Slot::Cell { table, corner, row, column } => {
            *table = filling::title(state, table).or_else(|| title(table)).unwrap_or_default();
            *corner = title(corner).unwrap_or_default();
            for header in [&mut *row, &mut *column].into_iter().filter(|it| !it.is_empty()) {
                let label = filling::header(state, table, header).or_else(|| gate.heading(header));
                *header = label.ok_or_else(|| {
                    format!(
                        "its header \"{header}\" must be a short label in the quotes' own words"
                    )
                })?;
            }
            if row.is_empty() {
                return Err("it names no row".into());
            }
            let says =
                |it: &&String| !(it.is_empty() || is_whole && filling::is_category(state, it));
            [&*row, &*column].into_iter().filter(says).cloned().collect()
        }
    };
    if headers.is_empty() {
        return Ok(String::new());
    }
    // A second sentence would be checked without the headers.
    if sentences::all(text).len() > 1 {
        return Err("an item or a cell holds one statement".into());
    }
    Ok(format!("{}: ", headers.join(" — ")))
}

/// A conclusion from part of a comparison is checked against all of it, and so against what code
/// made of it.
fn with_answer(state: &State, offer: &Offer) -> Vec<String> {
    let answers = state.searched().filter_map(|(sub, _)| state.answer(sub.id));
    let exact = answers.filter(|it| matches!(it.kind, AnswerKind::Span | AnswerKind::Amount));
    let grounds =
        exact.filter(|it| it.statement.is_some() && offer.kind == SentenceKind::Interpretation);
    let grounds = grounds.map(|it| Vec::from_iter(it.claims.iter().map(ClaimId::to_string)));
    let touched = grounds.filter(|ids| offer.cites.iter().any(|it| ids.contains(it)));
    offer.cites.iter().cloned().chain(touched.flatten()).collect()
}

/// A report does not open against its own yes or no.
fn keeps_to_verdict(state: &State, offer: &Offer, has_opened: bool) -> Result<(), String> {
    let verdict = state.answer(SubId::ROOT).filter(|it| it.kind == AnswerKind::Verdict);
    let Some(Answer { text: verdict, .. }) = verdict else { return Ok(()) };
    let first = offer.text.split([',', '.', ':', ';']).next().unwrap_or_default();
    let first = first.trim().to_lowercase();
    let says_other = words::listed("yes no", &first) && first != *verdict;
    let other = match verdict.as_str() {
        "yes" => Some(Stance::Contradiction),
        "no" => Some(Stance::Support),
        _ => None,
    };
    let cited = offer.cites.iter().filter_map(|id| state.claim(id.trim().parse().ok()?));
    let cited = Vec::from_iter(cited);
    let is_against = |it: &&Claim| it.subquestion == SubId::ROOT && Some(it.stance) == other;
    match says_other || !has_opened && !cited.is_empty() && cited.iter().all(is_against) {
        true => {
            Err(format!("the report must open with the recorded answer, which is \"{verdict}\""))
        }
        false => Ok(()),
    }
}

//! The check of a draft: the counts, then its problems, then what is supported.

use super::search;
use super::wording::Wording;
use crate::blocks::{Block, Line, Page};
use crate::composer::Composer;
use crate::quotes::Highlight;
use inquest_common::text::{count, grouped};
use inquest_core::record::*;
use inquest_core::state::SentenceVerdict::{self, *};
use inquest_core::state::State;
use serde_json::{Value, json};

pub const WORDING: Wording = Wording {
    title: |report| {
        report.blocks.push(Block::Title(Line::new().text(&report.state.start.question)));
    },
    body,
    progress: |state, decision| {
        let is_read = |id| crate::gist::attempt_after(state, id, decision.round).is_some();
        let read = state.draft_sentences().filter(|it| is_read(it.0)).count();
        format!(
            "{} of {} read for",
            grouped(read),
            count(state.draft_sentences().count(), "sentence")
        )
    },
    result: counts,
    ..search::WORDING
};

fn with(state: &State, verdict: SentenceVerdict) -> Vec<(SubId, &DraftSentence)> {
    state.draft_sentences().filter(|it| state.sentence_verdict(it.0) == verdict).collect()
}

/// Such as "4 supported, 1 contradicted, 2 not found".
pub fn counts(state: &State) -> String {
    let [supported, contradicted, disputed, not_found, not_checked] =
        [Supported, Contradicted, Disputed, NotFound, NotChecked].map(|it| with(state, it).len());
    let note = |number, text: String| if number > 0 { text } else { String::new() };
    format!(
        "{} supported, {} contradicted{}, {} not found{}",
        grouped(supported),
        grouped(contradicted + disputed),
        note(disputed, format!(" (the sources disagree on {})", grouped(disputed))),
        grouped(not_found),
        note(not_checked, format!(", {} not checked", grouped(not_checked))),
    )
}

fn body(report: &mut Composer) {
    let state = report.state;
    let Some(draft) = state.draft() else { return };
    let lead =
        format!("Of {}: {}.", count(draft.sentences.len(), "factual sentence"), counts(state));
    let by_rules = " Word rules alone checked them, so most rewording is not found.";
    report.paragraph(Line::new().strong(lead).text(if state.setup.mind == "lexical" {
        by_rules
    } else {
        ""
    }));
    let unread = draft.unread.iter().map(|it| format!("Not read in the draft: {it}."));
    let notes = unread.chain(crate::steering::notices(state).map(|it| format!("Note: {it}")));
    report.bullets(notes.map(|it| Line::new().message(it)).collect());
    section(report, Contradicted, "Contradicted", Line::new());
    section(report, Disputed, "Sources disagree", Line::new());
    let caution =
        "No passage that was read bears these out in full. That does not make them false.";
    section(report, NotFound, "Not found", Line::new().text(caution));
    let resume = crate::parts::resume_command(state, with(state, NotChecked).len());
    let next =
        Line::new().text("The run ended before it had searched and read for these. To go on: ");
    let next = next.command(resume, Page::Stop, "raise the limits and search on");
    section(report, NotChecked, "Not checked", next.text("."));
    section(report, Supported, "Supported", Line::new());
    if !draft.skipped.is_empty() {
        report.heading(2, "Left out as opinions or signposts");
        report.bullets(draft.skipped.iter().map(|it| Line::new().text(it)).collect());
    }
    report.heading(2, "The search");
    report.stop_line();
    report.failures();
}

fn section(report: &mut Composer, verdict: SentenceVerdict, heading: &str, lead: Line) {
    let state = report.state;
    let sentences = with(state, verdict);
    if sentences.is_empty() {
        return;
    }
    report.heading(2, heading);
    report.paragraph(lead);
    for (id, sentence) in sentences {
        let number = format!("Sentence {}:", id.0 - SubId::ROOT.0);
        report.paragraph(Line::new().strong(number).text(" ").text(&sentence.text));
        if verdict == NotChecked {
            continue;
        }
        let read_as = read_as(state, id, sentence).map(|it| format!("Read as “{it}”"));
        let notes = read_as.into_iter().chain(note(state, id).map(String::from));
        report.paragraph(Line::new().text(Vec::from_iter(notes).join(" ")));
        let (cited, closest) = claims(state, id);
        for claim in report.claims(cited.iter().chain(&closest)) {
            let label = match (verdict, claim.stance) {
                (Supported, _) => {
                    let quote = report.quote(claim);
                    report.blocks.push(Block::Quote(quote));
                    continue;
                }
                (NotFound, _) => "Closest:",
                (Disputed, Stance::Contradiction) => "Against:",
                (Disputed, _) => "For:",
                _ => "",
            };
            report.block_quote(label, claim, &Highlight::of(claim, None, None));
        }
    }
}

/// What was checked, if that has words which the sentence lacks.
fn read_as<'a>(state: &'a State, id: SubId, sentence: &DraftSentence) -> Option<&'a str> {
    let ask = &state.graph.get(id)?.topic.ask;
    let own = inquest_document::words::term_set(&sentence.text);
    inquest_document::words::content_terms(ask)
        .iter()
        .any(|it| !own.contains(it))
        .then_some(ask.as_str())
}

fn note(state: &State, id: SubId) -> Option<&str> {
    let attempt = state.attempt(id).filter(|_| state.sentence_verdict(id) != NotChecked)?;
    attempt.best.as_ref().map_or(attempt.missing.as_deref(), |it| it.working.as_deref())
}

/// The claims behind a verdict, and the closest ones where there is none.
fn claims(state: &State, id: SubId) -> (Vec<ClaimId>, Vec<ClaimId>) {
    let cited = state.best_guess(id).map(|it| it.claims.clone()).unwrap_or_default();
    let closest = if cited.is_empty() { crate::json::closest(state, id) } else { Vec::new() };
    (cited, closest)
}

/// The JSON's `sentences`.
pub fn json(state: &State) -> Value {
    let sentence = |(id, sentence): (SubId, &DraftSentence)| {
        let (verdict, (cited, closest)) = (state.sentence_verdict(id), claims(state, id));
        json!({
            "text": sentence.text,
            "verdict": match verdict {
                Supported => Some("supported"),
                Contradicted | Disputed => Some("contradicted"),
                NotFound => Some("not found"),
                NotChecked => None,
            },
            "claims": cited,
            "disputed": verdict == Disputed,
            "closest": closest,
            "note": note(state, id),
            "read_as": read_as(state, id, sentence),
            "subquestion": id,
        })
    };
    state.draft_sentences().map(sentence).collect()
}

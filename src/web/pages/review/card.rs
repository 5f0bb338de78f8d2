//! One record, and the buttons that answer it.

use super::vote::{Target, stage_key};
use crate::web::view::View;
use inquest_common::card::{Card, CriterionPassage, Highlight};
use inquest_common::error::Result;
use inquest_common::text::grouped;
use inquest_core::record::{SourceId, Stage, name_of};
use inquest_report::html::{badge, outside_link};
use maud::{Markup, html};

const AUTHORS_SHOWN: usize = 8;
const NUMBER_KEYS: usize = 9;

pub fn page(view: &View, stage: Stage, screener: &str, card: &Card) -> Result<Markup> {
    let full_text = (stage == Stage::FullText).then(|| full_text(view, card)).transpose()?;
    Ok(html! {
        div.screening {
            (progress(view, stage, screener, card))
            article.card.record {
                h1 { (marked(&card.title, &card.title_highlights)) }
                (citation(card))
                @if !card.criterion_passages.is_empty() { (criterion_passages(&card.criterion_passages)) h2 { "Abstract" } }
                @if card.text.trim().is_empty() || card.text.trim() == card.title.trim() {
                    p.muted { "This record has no abstract." }
                } @else {
                    p.text { (marked(&card.text, &card.highlights)) }
                }
                @if let Some(full_text) = full_text { (full_text) }
            }
            div.verdicts { (answers(view, stage, screener, card)) (criteria(card)) }
        }
    })
}

fn progress(view: &View, stage: Stage, screener: &str, card: &Card) -> Markup {
    html! {
        p.standing.muted {
            @if !screener.is_empty() {
                span {
                    "Screening as " strong { (screener) } " · "
                    a href={ (view.url("screen")) "?stage=" (stage_key(stage)) } { "Someone else" }
                }
            }
            span role="status" {
                @if stage == Stage::FullText { "Full texts. " }
                "Judged " (grouped(card.judged))
                @if let Some(pool) = card.pool { " of " (grouped(pool)) }
                ", included " (grouped(card.included))
                @if let Some((low, target)) = card.recall {
                    (format!("; recall at least {}%, target {:.0}%", (low * 100.0).floor(), target * 100.0))
                }
            }
        }
    }
}

fn citation(card: &Card) -> Markup {
    let (authors, more) = card.authors.split_at(card.authors.len().min(AUTHORS_SHOWN));
    let record = Some(format!("Record {}", card.key));
    let facts = [&card.journal, &card.published, &record].into_iter().flatten();
    html! {
        @if !authors.is_empty() {
            p.muted { (authors.join("; ")) @if !more.is_empty() { "; and " (more.len()) " more" } }
        }
        p.muted {
            (Vec::from_iter(facts.map(String::as_str)).join(" · "))
            @if let Some(doi) = &card.doi { " · " (outside_link(&format!("https://doi.org/{doi}"))) }
        }
        p.muted title="Read from the record by rules, which can be wrong" {
            @for fact in card.design.iter().chain(&card.size) { span.badge { (fact) } " " }
        }
    }
}

fn marked(text: &str, highlights: &[Highlight]) -> Markup {
    let (mut pieces, mut at) = (Vec::new(), 0);
    for Highlight { range, excludes } in highlights {
        if let Some((before, word)) = text.get(at..range.start).zip(text.get(range.clone())) {
            pieces.push((before, word, *excludes));
            at = range.end;
        }
    }
    html! {
        @for (before, word, excludes) in pieces {
            (before) mark class=[excludes.then_some("against")] { (word) }
        }
        (&text[at..])
    }
}

fn criterion_passages(all: &[CriterionPassage]) -> Markup {
    html! {
        h2 { "What the text says on each criterion" }
        @for CriterionPassage { criterion, passage, page } in all {
            p.muted { strong { (criterion) } @if let Some(page) = page { " · page " (page) } }
            blockquote {
                @if let Some(passage) = passage { (passage) } @else { span.muted { "No passage was found." } }
            }
        }
    }
}

fn full_text(view: &View, card: &Card) -> Result<Markup> {
    let Some(source) = view.state.full_text(&SourceId(card.record.clone())) else {
        return Ok(html! {
            p.note {
                "No full text is attached. "
                a href=(view.link("full-text", &[])) { "Attach it, or mark it as not retrievable" }
                ". If you have read it elsewhere, answer here."
            }
        });
    };
    Ok(html! {
        h2 { "Full text" }
        @if let Some(file) = &source.meta.file { p.muted { (file) } }
        p.text { (view.ledger.text(&source.text)?) }
    })
}

fn answers(view: &View, stage: Stage, screener: &str, card: &Card) -> Markup {
    let record = SourceId(card.record.clone());
    let target = Target { record: &record, stage, screener, seen: card.earlier };
    let previous = card.previous.clone().map(SourceId);
    html! {
        form method="post" action=(view.url("screen")) data-swap="top" {
            (target.fields())
            // Enter in the reason presses the first button.
            button hidden name="verdict" value="exclude-as-typed" {}
            @if let Some(earlier) = card.earlier {
                p.note { "Your answer is " (badge(&name_of(earlier))) " " (card.reason) " A new one replaces it." }
            }
            div.buttons.main {
                button.primary name="verdict" value="include" data-key="y" { kbd { "y" } " Include" }
                @if view.is_review() {
                    button name="verdict" value="maybe" data-key="m" { kbd { "m" } " Maybe" }
                }
                button name="verdict" value="exclude" data-key="n" { kbd { "n" } " Exclude" }
            }
            @if !card.reasons.is_empty() { h2 { "Exclude for a reason" } }
            div.reasons {
                @for (number, reason) in (1..).zip(&card.reasons) {
                    @let key = (number <= NUMBER_KEYS).then_some(number);
                    button name="exclude-for" value=(reason) data-key=[key] {
                        @if let Some(key) = key { kbd { (key) } " " } (reason)
                    }
                }
            }
            label {
                span { kbd { "r" } " Your own reason. " kbd { "Enter" } " excludes" }
                input name="reason" data-key="r" autocomplete="off" value=[view.request.get("reason")];
            }
        }
        div.buttons {
            (undo(view, stage, screener, previous.as_ref()))
            form method="post" action=(view.url("leave")) data-swap="top" {
                input type="hidden" name="stage" value=(stage_key(stage));
                button data-key="q" { kbd { "q" } " Leave for now" }
            }
        }
    }
}

/// Takes back the answer for `record`, and shows its card again.
pub fn undo(view: &View, stage: Stage, screener: &str, record: Option<&SourceId>) -> Markup {
    html! {
        form method="post" action=(view.url("screen")) data-swap="top" {
            @if let Some(record) = record {
                @let seen = view.state.vote_of(stage, record, screener).and_then(|it| it.verdict);
                (Target { record, stage, screener, seen }.fields())
            }
            button name="verdict" value="undo" data-key="u" disabled[record.is_none()]
                title=[record.map(|it| view.source_title(it))] { kbd { "u" } " Undo" }
        }
    }
}

fn criteria(card: &Card) -> Markup {
    html! {
        h2 { "Question" }
        p.muted { (card.question) }
        @for (heading, list) in [("Include", &card.include), ("Exclude", &card.exclude)] {
            @if !list.is_empty() { h2 { (heading) } ul { @for it in list { li { (it) } } } }
        }
    }
}

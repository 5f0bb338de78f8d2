//! A card, laid out for the terminal.

use super::terminal::sanitize;
use console::style;
use inquest_common::card::{Card, Eligibility, Highlight};

const AUTHORS: usize = 3;

/// The layout is ours, and every text in it is sanitized, so its styles may reach the terminal.
pub fn layout(card: &Card, width: usize) -> String {
    let fill = |text: &str| textwrap::fill(&sanitize(text), width);
    let joined =
        |parts: Vec<Option<String>>| parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let mut lines = vec![
        format!("\n{}", "─".repeat(width)),
        textwrap::fill(&styled(&card.title, &card.title_highlights, true), width),
    ];
    let citation = [
        joined(vec![authors(&card.authors), card.journal.clone()]),
        joined(vec![
            Some(format!("Record {}", card.key)),
            card.published.clone(),
            card.doi.as_ref().filter(|it| **it != card.key).map(|it| format!("doi:{it}")),
        ]),
    ];
    lines.extend(citation.iter().filter(|it| !it.is_empty()).map(|it| fill(it)));
    let study = joined(vec![card.design.clone(), card.size.clone()]);
    lines.extend((!study.is_empty()).then(|| fill(&format!("Reads as: {study}"))));
    lines.push(match card.text == card.title {
        true => "\n(This record has only a title.)\n".into(),
        false => {
            format!("\n{}\n", textwrap::fill(&styled(&card.text, &card.highlights, false), width))
        }
    });
    lines.push(fill(&format!("Question: {}", card.question)));
    lines.extend(card.include.iter().map(|it| fill(&format!("Include: {it}"))));
    lines.extend(card.exclude.iter().map(|it| fill(&format!("Exclude: {it}"))));
    for found in &card.criterion_passages {
        let page = found.page.map(|it| format!(" (page {it})")).unwrap_or_default();
        let said = found.passage.as_ref().map(|it| format!("“{it}”{page}"));
        let said = said.unwrap_or("no passage was found".into());
        lines.push(fill(&format!("The full text on “{}”: {said}", found.criterion)));
    }
    lines.push(fill(&progress(card)));
    lines.extend(card.earlier.map(|verdict| {
        let did = match verdict {
            Eligibility::Include => "included this record",
            Eligibility::Maybe => "said maybe to this record",
            Eligibility::Exclude => "excluded this record",
        };
        let why =
            if card.reason.is_empty() { String::new() } else { format!(" ({})", card.reason) };
        fill(&format!("You {did}{why}. Answer again:"))
    }));
    let reasons = (1..).zip(&card.reasons).map(|(key, reason)| format!("[{key}] {reason}"));
    let reasons = reasons.collect::<Vec<_>>().join("  ");
    lines.extend((!reasons.is_empty()).then(|| fill(&format!("Exclude for: {reasons}"))));
    lines.join("\n")
}

fn progress(card: &Card) -> String {
    let of = card.pool.map(|pool| format!(" of {pool}")).unwrap_or_default();
    let recall = card.recall.map(|(low, target)| {
        format!("; recall at least {}%, target {:.0}%", (low * 100.0).floor(), target * 100.0)
    });
    format!("Judged {}{of}, included {}{}", card.judged, card.included, recall.unwrap_or_default())
}

fn authors(all: &[String]) -> Option<String> {
    let more = if all.len() > AUTHORS { " and others" } else { "" };
    (!all.is_empty()).then(|| all[..all.len().min(AUTHORS)].join("; ") + more)
}

/// Each piece has its own style, since the end of one style ends all.
fn styled(text: &str, marks: &[Highlight], is_bold: bool) -> String {
    let piece = |text: &str| {
        let plain = style(sanitize(text)).for_stderr();
        if is_bold { plain.bold() } else { plain }
    };
    let (mut out, mut done) = (String::new(), 0);
    for Highlight { range, excludes } in marks {
        let word = piece(&text[range.clone()]);
        let word = if *excludes { word.red().underlined() } else { word.green().bold() };
        out += &format!("{}{word}", piece(&text[done..range.start]));
        done = range.end;
    }
    out + &piece(&text[done..]).to_string()
}

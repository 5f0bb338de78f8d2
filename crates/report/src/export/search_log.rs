//! Every search of a run, as it was sent, under its service.

use crate::blocks::{Block, Line};
use inquest_common::text::count;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::name_of;
use inquest_core::state::{Search, State};

pub fn compose(state: &State, export_metadata: &ExportMetadata) -> Vec<Block> {
    let mut blocks = Vec::new();
    for provider in &export_metadata.providers {
        let searches = state.searches.values().filter(|it| it.query.provider == provider.name);
        let items: Vec<_> = searches.map(|search| entry(search, export_metadata)).collect();
        blocks.push(Block::Heading(3, provider.label.clone()));
        blocks.push(match items.is_empty() {
            true => Block::Paragraph(Line::new().text("No search went to it.")),
            false => Block::Bullets(items),
        });
    }
    blocks
}

/// `2026-03-09 14:05 UTC`
pub fn minute(time: &str) -> String {
    format!("{} UTC", time.get(..16).unwrap_or(time).replace('T', " "))
}

fn entry(Search { query, outcome }: &Search, export_metadata: &ExportMetadata) -> Line {
    let proposal = &query.proposal;
    let mut purpose = name_of(proposal.purpose).replace('_', "-");
    purpose.extend(query.retries.map(|id| format!(", a retry of {id}")));
    let line = Line::new()
        .strong(query.id.to_string())
        .text(format!(" ({}, {purpose}) ", query.subquestion));
    let Some(outcome) = outcome else {
        let fate = match query.repeats {
            Some(earlier) => format!("Skipped as a repeat of {earlier}: "),
            None if query.held => "Held back as private, and not sent: ".into(),
            None => "Planned and not sent: ".into(),
        };
        return line.text(fate).code(proposal.label());
    };
    let time = export_metadata.searched.get(&query.id).map_or("Undated".into(), |at| minute(at));
    let mut limits = format!("limit {}", proposal.limit);
    if proposal.page > 0 {
        limits += &format!(", page {}", proposal.page.saturating_add(1));
    }
    let result = match &outcome.failure {
        Some(failure) => format!("Failed: {}", failure.message.trim_end_matches('.')),
        None => count(outcome.hits.len(), "result"),
    };
    line.text(format!("{time}, round {}, {limits}: ", outcome.round))
        .code(&outcome.sent)
        .text(format!(". {result}."))
}

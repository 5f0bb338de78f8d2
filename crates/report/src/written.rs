//! The paragraphs, lists and tables that a language model wrote.

use super::blocks::{Block, Inline, Line};
use super::composer::Composer;
use super::prose::ids;
use inquest_core::record::*;
use serde_json::{Value, json};
use std::collections::HashSet;

impl<'a> Composer<'a> {
    pub fn text_blocks(&mut self, blocks: &'a [TextBlock]) {
        for block in blocks {
            match block {
                TextBlock::Paragraph(sentences) => self.sentences(sentences),
                TextBlock::List { title, items } => {
                    self.caption(title);
                    let items = items.iter().map(|it| self.sentence(it)).collect();
                    self.bullets(items);
                }
                TextBlock::Table(table) if table.fills => {}
                TextBlock::Table(table) => self.written_table(table),
            }
        }
    }

    fn caption(&mut self, title: &str) {
        if !title.is_empty() {
            self.paragraph(Line::new().strong(title));
        }
    }

    fn written_table(&mut self, table: &'a WrittenTable) {
        self.caption(&table.title);
        let (columns, mut rows) = (table.names(|it| &it.column), Vec::new());
        for row in table.names(|it| &it.row) {
            let mut lines = vec![Line::new().text(row)];
            for column in &columns {
                let cells = table.cells.iter().filter(|it| (&it.row, &it.column) == (row, column));
                let cells = cells.map(|it| self.sentence(&it.value));
                let cell = cells.reduce(|a, b| a.text(" ").then(b));
                lines.push(cell.unwrap_or_else(|| Line::new().text(super::tables::EMPTY)));
            }
            rows.push(lines);
        }
        let head = [&table.corner].into_iter().chain(columns).cloned().collect();
        self.blocks.push(Block::Table(head, rows));
    }

    /// Facts run on as a paragraph. Each labelled sentence stands apart, so that no reader
    /// takes the label to cover less or more than it does.
    pub fn sentences(&mut self, sentences: &'a [Sentence]) {
        let both_plain = |a: &Sentence, b: &Sentence| label(a.kind).or(label(b.kind)).is_none();
        for run in sentences.chunk_by(both_plain) {
            let line =
                run.iter().fold(Line::new(), |line, it| line.then(self.sentence(it)).text(" "));
            self.paragraph(line);
        }
    }

    pub fn sentence(&mut self, sentence: &'a Sentence) -> Line {
        let claims = self.claims(&sentence.claims);
        let mut line = match (label(sentence.kind), claims.first()) {
            (Some(label), Some(claim)) if sentence.kind == SentenceKind::Quote => {
                let line = Line::new().with(Inline::Emphasis(label.into())).text(" ");
                return line.then(self.marked_quote(claim));
            }
            (Some(label), _) => Line::new().with(Inline::Emphasis(label.into())).text(format!(
                " {} (Rests on {}.)",
                sentence.text,
                ids(&sentence.claims)
            )),
            (None, _) => Line::new().text(&sentence.text),
        };
        let mut sources = HashSet::new();
        for claim in claims.into_iter().filter(|claim| sources.insert(&claim.source)) {
            let mark = if self.state.stale.contains_key(&claim.source) { " (stale) " } else { " " };
            line = line.text(mark).with(self.cite_claim(claim));
        }
        line
    }

    /// The findings whose sentences were refused, and which the answer does not rest on.
    pub fn set_apart(&mut self, prose: &Prose) {
        let claims = self.claims(&prose.set_apart);
        if !claims.is_empty() {
            self.heading(2, "Other findings, as quoted");
            claims.iter().for_each(|claim| self.mark_quoted(claim));
            let quotes = claims.into_iter().map(|claim| self.marked_quote(claim)).collect();
            self.bullets(quotes);
        }
    }
}

fn label(kind: SentenceKind) -> Option<&'static str> {
    match kind {
        SentenceKind::Fact | SentenceKind::Conflict => None,
        SentenceKind::Interpretation => Some("Interpretation:"),
        SentenceKind::Confidence => Some("Confidence:"),
        SentenceKind::Advice => Some("Advice:"),
        SentenceKind::Quote => Some("Quote:"),
    }
}

/// The sentences that read alone: those of the answer and of paragraphs.
pub fn sentences_json(prose: Option<&Prose>) -> Value {
    let paragraphs = prose.into_iter().flat_map(Prose::blocks);
    let paragraphs = paragraphs.filter(|it| matches!(it, TextBlock::Paragraph(_)));
    let answer = prose.into_iter().flat_map(|it| &it.answer);
    json!(Vec::from_iter(answer.chain(paragraphs.flat_map(TextBlock::sentences))))
}

/// Each list and table, with the heading that it stands under.
pub fn blocks_json(prose: Option<&Prose>) -> Value {
    let details = prose.into_iter().map(|it| (None, &it.details));
    let sections = prose.into_iter().flat_map(|it| &it.sections);
    let mut all = Vec::new();
    for (section, blocks) in details.chain(sections.map(|it| (Some(&it.heading), &it.blocks))) {
        all.extend(blocks.iter().filter_map(|block| match block {
            TextBlock::Paragraph(_) => None,
            TextBlock::List { title, items } => {
                Some(json!({ "section": section, "title": title, "items": items }))
            }
            TextBlock::Table(WrittenTable { title, cells, .. }) => {
                Some(json!({ "section": section, "title": title, "cells": cells }))
            }
        }));
    }
    all.into()
}

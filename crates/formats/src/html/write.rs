//! Writes a page's blocks into a document, and ties each fact to its cell or its words.

use super::blocks::{Block, Text};
use crate::builder::Builder;
use crate::table::{self, Grid, Origin};
use foldhash::HashMap;
use inquest_document::Span;
use inquest_document::structure::Fact;

/// How many of a table's headers and section rows are searched for, to place their facts.
const MAX_SEARCHES: usize = 32;
/// A shorter line before a page break is taken to be whole.
const LINE_BYTES: usize = 80;

/// Pages are counted only if `has_pages`.
pub fn write(blocks: Vec<Block>, builder: &mut Builder, has_pages: bool) {
    let (mut page, mut is_unfinished, mut is_after_break) = (1, false, false);
    if has_pages {
        builder.page(page);
    }
    let mut blocks = blocks.into_iter();
    while let Some(block) = blocks.next() {
        let may_continue = std::mem::take(&mut is_after_break) && is_unfinished;
        match block {
            Block::PageBreak => {
                (page, is_after_break) = (page + 1, true);
                if has_pages {
                    builder.page(page);
                }
            }
            Block::Paragraph(text) => {
                match may_continue && !text.words.starts_with(['•', '●', '◦']) {
                    true => builder.extend(&text.words),
                    false => {
                        builder.paragraph(&text.words);
                        builder.lead_in(&text.words, text.lead_in);
                    }
                }
                let ends_in_word =
                    text.words.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ',');
                is_unfinished = text.words.len() > LINE_BYTES && ends_in_word;
                place_facts(text, builder);
            }
            Block::Heading(level, text) => {
                builder.heading(level, &text.words);
                is_unfinished = false;
                place_facts(text, builder);
            }
            Block::Table(mut grid, tagged) => {
                if let Some(note) = note_below(blocks.as_slice()) {
                    grid.notes.push(note.into());
                    blocks.next();
                }
                write_table(grid, tagged, builder);
                is_unfinished = false;
            }
        }
    }
}

/// A note such as "Amounts in thousands", unless it stands over the next table.
fn note_below(next: &[Block]) -> Option<&str> {
    let [Block::Paragraph(text), rest @ ..] = next else { return None };
    let is_below = !matches!(rest.first(), Some(Block::Table(..)));
    (is_below && text.facts.is_empty() && table::is_note(&text.words)).then_some(&text.words)
}

fn shifted(fact: Fact, by: usize) -> Fact {
    Fact { span: Span::new(by + fact.span.start, by + fact.span.end), ..fact }
}

fn place_facts(mut text: Text, builder: &mut Builder) {
    let Some(span) = builder.just_written(&text.words) else { return };
    text.facts.sort_by_key(|fact| fact.span);
    text.facts.into_iter().for_each(|fact| builder.fact(shifted(fact, span.start)));
}

/// The table's reader never sees the tags.
fn write_table(grid: Grid, tagged: Vec<(Origin, Text)>, builder: &mut Builder) {
    let (whole, written) = builder.table_with_places(grid);
    if tagged.is_empty() {
        return;
    }
    let places = HashMap::from_iter(written.into_iter().rev());
    let (mut facts, mut searches) = (Vec::new(), 0..MAX_SEARCHES);
    for (origin, text) in tagged {
        let words = text.words.trim_end_matches([':', ' ']);
        let search = || {
            searches.next()?;
            let start = whole.start + builder.text_at(whole).find(words)?;
            Some(Span::new(start, start + words.len()))
        };
        let span = places.get(&origin).copied().or_else(search).unwrap_or(whole);
        let is_in_words = words.contains(char::is_alphabetic) || words.contains(" – ");
        let is_verbatim = builder.text_at(span).starts_with(words);
        facts.extend(text.facts.into_iter().map(|fact| {
            match is_in_words && is_verbatim && fact.span.end <= words.len() {
                true => shifted(fact, span.start),
                false => Fact { span, ..fact },
            }
        }));
    }
    facts.sort_by_key(|fact| fact.span);
    facts.into_iter().for_each(|fact| builder.fact(fact));
}

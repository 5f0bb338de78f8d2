//! Joins lines into paragraphs, across columns and pages, and writes them with the tables.

use super::body::Body;
use super::cells::is_marker;
use super::columns::Column;
use super::headings::{Levels, Style};
use super::hyphens::Spelling;
use super::line::{Line, is_prose};
use super::message::Run;
use super::tables::{self, Part, Table};
use crate::builder::Builder;
use inquest_common::regex;
use std::collections::BTreeMap;

/// A sentence may resume after this many footnotes, captions and tables.
const MAX_INTERRUPTIONS: usize = 40;

enum Block {
    Paragraph(Paragraph),
    Table(Table),
}

struct Paragraph {
    /// Each with its page.
    lines: Vec<(u32, Run)>,
    /// Its words stand in cells, but in no table that was found.
    is_row: bool,
    /// Its last line reaches the margin.
    is_full: bool,
}

impl Paragraph {
    fn last(&self) -> &Run {
        &self.lines[self.lines.len() - 1].1
    }

    fn is_stressed(&self, body: &Body) -> bool {
        let is_stressed = |line: &Run| line.is_bold && !body.is_bold || line.is_italic;
        !self.is_row && self.lines.iter().all(|it| is_stressed(&it.1))
    }

    /// Its text on each page.
    fn parts(&self, spelling: &Spelling) -> Vec<(u32, String)> {
        let (mut text, mut turns) = (String::new(), Vec::new());
        for (page, line) in &self.lines {
            spelling.join(&mut text, &line.text);
            if turns.last().is_none_or(|(last, _)| last != page) {
                // A page turns between words.
                let start = text[..text.len() - line.text.len()].rfind(' ').unwrap_or(0);
                turns.push((*page, start));
            }
        }
        let ends = turns.iter().skip(1).map(|(_, at)| *at).chain([text.len()]);
        turns
            .iter()
            .zip(ends)
            .map(|(&(page, start), end)| (page, text[start..end].trim().into()))
            .collect()
    }
}

impl Body {
    fn of(columns: &[Column]) -> Self {
        let runs = || columns.iter().flat_map(|it| &it.lines).flat_map(|line| &line.cells);
        let pairs = columns.iter().flat_map(|column| column.lines.windows(2));
        let steps = pairs.map(|pair| (&pair[0].cells[0], &pair[1].cells[0]));
        let steps = steps.filter(|(a, _)| !ends_sentence(&a.text));
        Self {
            size: commonest(runs().map(|run| (run.size, run.text.len()))),
            is_bold: commonest(runs().map(|run| (u8::from(run.is_bold).into(), run.text.len())))
                > 0.5,
            leading: commonest(steps.map(|(a, b)| ((a.y - b.y) / a.size, a.text.len())))
                .clamp(1.1, 2.5),
        }
    }
}

/// Of weighted values, to a tenth.
pub fn commonest(values: impl Iterator<Item = (f32, usize)>) -> f32 {
    let mut weights = BTreeMap::new();
    for (value, weight) in values {
        *weights.entry((value * 10.0).round() as i32).or_insert(0) += weight;
    }
    weights.into_iter().max_by_key(|(_, weight)| *weight).map_or(0.0, |(it, _)| it as f32 / 10.0)
}

impl Block {
    fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Self::Paragraph(paragraph) => Some(paragraph),
            Self::Table(_) => None,
        }
    }
}

pub fn write(columns: &[Column], builder: &mut Builder) {
    let body = Body::of(columns);
    let mut all: Vec<Block> = Vec::new();
    for column in columns {
        for (at, block) in blocks(column, &body).into_iter().enumerate() {
            match block {
                Block::Table(table) => add_table(&mut all, table, column.page),
                Block::Paragraph(next) => {
                    match resumed(&all, &next, at == 0).map(|at| &mut all[at]) {
                        Some(Block::Paragraph(open)) => {
                            open.is_full = next.is_full;
                            open.lines.extend(next.lines);
                        }
                        _ => all.push(Block::Paragraph(next)),
                    }
                }
            }
        }
    }
    let lines = all.iter().filter_map(Block::paragraph).flat_map(|it| &it.lines);
    let spelling = Spelling::learn(lines.map(|(_, line)| &*line.text));
    let texts = Vec::from_iter(all.iter().filter_map(Block::paragraph).map(|paragraph| {
        let parts = paragraph.parts(&spelling);
        let style = Style::of(&parts[0].1, paragraph.lines.iter().map(|it| &it.1), &body);
        (style.filter(|_| !paragraph.is_row && parts.len() == 1), parts)
    }));
    let levels = Levels::new(texts.iter().filter_map(|it| it.0));
    let mut texts = texts.into_iter();
    for block in &all {
        if let Block::Table(table) = block {
            builder.page(table.first_page());
            match table.as_line() {
                Some(line) => builder.paragraph(&line),
                None => {
                    let (grid, turns) = table.grid();
                    builder.table_over_pages(grid, &turns);
                }
            }
        } else if let Some((style, parts)) = texts.next() {
            for (at, (page, text)) in parts.iter().enumerate() {
                builder.page(*page);
                match style {
                    Some(style) => builder.heading(levels.of(style), text),
                    None if at > 0 && !parts[0].1.is_empty() => builder.extend(text),
                    None => {
                        builder.paragraph(text);
                        if block.paragraph().is_some_and(|it| it.is_stressed(&body)) {
                            builder.lead_in(text, text.len());
                        }
                    }
                }
            }
        }
    }
}

/// Adds a table, or its rows to the table that it goes on from.
fn add_table(all: &mut Vec<Block>, table: Table, page: u32) {
    let is_note = |it: &Paragraph| {
        let (on, first) = &it.lines[0];
        tables::is_continued(&it.last().text)
            || *on < page && regex!(r"^(?:[*†‡^¹²³⁽]|\([0-9a-z]\) )").is_match(&first.text)
    };
    let notes =
        all.iter().rev().take(8).take_while(|it| it.paragraph().is_some_and(is_note)).count();
    let rest = match all.iter_mut().nth_back(notes) {
        Some(Block::Table(open)) => open.absorb(table),
        _ => Some(table),
    };
    if rest.is_none() {
        let kept = all.split_off(all.len() - notes).into_iter();
        all.extend(
            kept.filter(|it| {
                !it.paragraph().is_some_and(|it| tables::is_continued(&it.last().text))
            }),
        );
    }
    all.extend(rest.map(Block::Table));
}

/// The earlier paragraph that was cut off by a column's end, and that this one goes on with.
fn resumed(earlier: &[Block], next: &Paragraph, is_first: bool) -> Option<usize> {
    let start = &next.lines[0].1;
    let is_lower = start.text.starts_with(char::is_lowercase);
    if next.is_row || !is_lower && (!is_first || opens_item(&start.text) || is_caption(&start.text))
    {
        return None;
    }
    let is_alike = |it: &Paragraph| {
        !it.is_row
            && same_size(it.last(), start)
            && it.is_full | ends_sentence(&it.last().text)
            && !is_caption(&it.lines[0].1.text)
    };
    let recent = earlier.iter().enumerate().rev().take(MAX_INTERRUPTIONS);
    let mut recent = recent.filter_map(|(at, block)| Some((at, block.paragraph()?)));
    let (at, open) = recent.find(|(_, it)| is_alike(it))?;
    let is_next = at + 1 == earlier.len() || open.lines.len() > 1;
    let is_prose = next.is_full || next.lines.len() > 1 || ends_sentence(&start.text);
    let fits = is_lower || is_next && is_prose && open.last().is_bold == start.is_bold;
    (fits && !ends_sentence(&open.last().text)).then_some(at)
}

fn blocks(column: &Column, body: &Body) -> Vec<Block> {
    let runs = || column.lines.iter().flat_map(|line| &line.cells);
    let margin = runs().map(|run| run.right).fold(f32::MIN, f32::max);
    let mut found: Vec<Block> = Vec::new();
    for part in tables::find(column) {
        let (line, is_row) = match part {
            Part::Line(line) => joined(line),
            Part::Table(table) => {
                found.push(Block::Table(table));
                continue;
            }
        };
        let is_full = margin - line.right < (margin - line.left) * 0.25 && is_prose(&line);
        match found.last_mut() {
            Some(Block::Paragraph(open))
                if !is_row && !open.is_row && continues(open, &line, body) =>
            {
                open.is_full = is_full;
                open.lines.push((column.page, line));
            }
            _ => found.push(Block::Paragraph(Paragraph {
                lines: vec![(column.page, line)],
                is_row,
                is_full,
            })),
        }
    }
    found
}

/// A line as one run, and whether its words stand in cells far apart.
fn joined(line: &Line) -> (Run, bool) {
    let first = &line.cells[0].text;
    let cells = &line.cells[usize::from(first.chars().count() < 5 || is_marker(first))..];
    let is_row = cells.windows(2).any(|it| it[1].left - it[0].right > it[0].size * 2.0);
    let mut whole = line.joined();
    if is_row {
        whole.text = Vec::from_iter(line.cells.iter().map(|cell| &*cell.text)).join("; ");
    }
    (whole, is_row)
}

fn continues(open: &Paragraph, line: &Run, body: &Body) -> bool {
    let last = open.last();
    let step = (last.y - line.y) / line.size;
    // A line may start with a number that ends a sentence, as after "in Table".
    let is_reference =
        open.is_full && regex!(r"\b(Table|Figure|Section|Note|Item)$").is_match(&last.text);
    if !same_size(last, line)
        || step > body.leading * 1.3
        || opens_item(&line.text) && !is_reference
    {
        return false;
    }
    if ends_sentence(&last.text) {
        let is_indented = line.left - last.left > line.size * 0.7 && open.lines.len() > 1;
        return open.is_full && !is_indented && last.is_bold == line.is_bold;
    }
    // A heading may fill its line.
    let ends_heading = last.is_bold && !line.is_bold && open.lines.len() < 3;
    line.text.starts_with(char::is_lowercase)
        || !ends_heading && (open.is_full || line.size > body.size * 1.3)
}

fn same_size(a: &Run, b: &Run) -> bool {
    (a.size - b.size).abs() <= a.size * 0.06
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', ':', '。'])
}

fn opens_item(text: &str) -> bool {
    regex!(r"^([•▪◦●■]|\[\d+\] \p{Lu}|\(?\d{1,2}[.)] \p{Lu})").is_match(text)
}

fn is_caption(text: &str) -> bool {
    regex!(r"^(Figure|Fig\.|Table) \d+[:.]").is_match(text)
}

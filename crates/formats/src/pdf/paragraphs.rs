//! Joins lines into paragraphs, across columns and pages, and tells headings.

use super::columns::Column;
use super::hyphens::Spelling;
use super::message::Run;
use super::tables;
use crate::builder::Builder;
use inquest_common::regex;
use std::collections::BTreeMap;

/// A sentence may resume after this many footnotes, captions and table rows.
const MAX_INTERRUPTIONS: usize = 40;

struct Paragraph {
    /// Each with its page.
    lines: Vec<(u32, Run)>,
    is_row: bool,
    /// Its last line reaches the margin.
    is_full: bool,
}

impl Paragraph {
    fn last(&self) -> &Run {
        &self.lines[self.lines.len() - 1].1
    }
}

/// How most of the document is set.
struct Body {
    size: f32,
    is_bold: bool,
    /// From one baseline to the next, in ems.
    leading: f32,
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

    fn is_heading(&self, paragraph: &Paragraph, text: &str) -> bool {
        let stands_out = |line: &Run| {
            line.size > self.size * 1.09
                || line.is_bold && !self.is_bold && line.size > self.size * 0.95
        };
        !paragraph.is_row
            && paragraph.lines.iter().all(|(_, line)| stands_out(line))
            && text.len() < 140
            && text.chars().filter(|c| c.is_alphabetic()).count() > 2
            && !text.starts_with(char::is_lowercase)
            && (!text.ends_with(['.', ',', ';']) || text.split(' ').count() < 4)
    }
}

/// Of weighted values, to a tenth.
fn commonest(values: impl Iterator<Item = (f32, usize)>) -> f32 {
    let mut weights = BTreeMap::new();
    for (value, weight) in values {
        *weights.entry((value * 10.0).round() as i32).or_insert(0) += weight;
    }
    weights.into_iter().max_by_key(|(_, weight)| *weight).map_or(0.0, |(it, _)| it as f32 / 10.0)
}

pub fn write(columns: &[Column]) -> Builder {
    let body = Body::of(columns);
    let mut all: Vec<Paragraph> = Vec::new();
    for column in columns {
        let mut is_first = true;
        for paragraph in paragraphs(column, &body) {
            match resumed(&all, &paragraph, is_first) {
                Some(at) => {
                    all[at].is_full = paragraph.is_full;
                    all[at].lines.extend(paragraph.lines);
                }
                None => all.push(paragraph),
            }
            is_first = false;
        }
    }
    let spelling = Spelling::learn(all.iter().flat_map(|it| &it.lines).map(|(_, it)| &*it.text));
    let mut builder = Builder::default();
    for paragraph in &all {
        let (mut text, mut turns) = (String::new(), Vec::new());
        for (page, line) in &paragraph.lines {
            spelling.join(&mut text, &line.text);
            if turns.last().is_none_or(|(last, _)| last != page) {
                // A page turns between words.
                let start = text[..text.len() - line.text.len()].rfind(' ').unwrap_or(0);
                turns.push((*page, start));
            }
        }
        let ends = turns.iter().skip(1).map(|(_, at)| *at).chain([text.len()]);
        for (&(page, start), end) in turns.iter().zip(ends) {
            builder.page(page);
            match &text[start..end] {
                part if start > 0 => builder.extend(part),
                part if body.is_heading(paragraph, part.trim()) => builder.heading(1, part),
                part => builder.paragraph(part),
            }
        }
    }
    builder
}

/// The earlier paragraph that was cut off by a column's end, and that this one goes on with.
fn resumed(earlier: &[Paragraph], next: &Paragraph, is_first: bool) -> Option<usize> {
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
    let mut recent = earlier.iter().enumerate().rev().take(MAX_INTERRUPTIONS);
    let (at, open) = recent.find(|(_, it)| is_alike(it))?;
    let is_next = at + 1 == earlier.len() || open.lines.len() > 1;
    let is_prose = next.is_full || next.lines.len() > 1 || ends_sentence(&start.text);
    let fits = is_lower || is_next && is_prose && open.last().is_bold == start.is_bold;
    (fits && !ends_sentence(&open.last().text)).then_some(at)
}

fn paragraphs(column: &Column, body: &Body) -> Vec<Paragraph> {
    let runs = || column.lines.iter().flat_map(|line| &line.cells);
    let margin = runs().map(|run| run.right).fold(f32::MIN, f32::max);
    let mut found: Vec<Paragraph> = Vec::new();
    for (line, is_row) in tables::flatten(&column.lines) {
        let is_full =
            margin - line.right < (margin - line.left) * 0.25 && super::columns::is_prose(&line);
        match found.last_mut() {
            Some(open) if !is_row && !open.is_row && continues(open, &line, body) => {
                open.is_full = is_full;
                open.lines.push((column.page, line));
            }
            _ => found.push(Paragraph { lines: vec![(column.page, line)], is_row, is_full }),
        }
    }
    found
}

fn continues(open: &Paragraph, line: &Run, body: &Body) -> bool {
    let last = open.last();
    let step = (last.y - line.y) / line.size;
    if !same_size(last, line) || step > body.leading * 1.3 || opens_item(&line.text) {
        return false;
    }
    if ends_sentence(&last.text) {
        let is_indented = line.left - last.left > line.size * 0.7 && open.lines.len() > 1;
        return open.is_full && !is_indented && last.is_bold == line.is_bold;
    }
    line.text.starts_with(char::is_lowercase) || open.is_full || line.size > body.size * 1.3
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

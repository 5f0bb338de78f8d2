//! Plain text and Markdown: one document a file.

use super::{Outcome, Reading, speakers, table, whole};
use inquest_common::regex;
use inquest_common::text::{normalise, one_line};
use inquest_document::dates;
use inquest_document::{Document, Mark, MarkKind, Meta};

/// A title and a date stand in this many lines at the top, each shorter than this.
const HEADER_LINES: usize = 6;
const HEADER_LINE_BYTES: usize = 160;

pub fn read(input: &mut dyn std::io::BufRead, reading: &mut Reading) -> Outcome {
    let (text, name) = (normalise(&whole(input)?), reading.name);
    let mut meta = Meta { key: name.into(), ..Meta::default() };
    let text = label_tables(front_matter(&text, &mut meta).trim());
    if text.is_empty() {
        return Err("the file is empty".into());
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header: Vec<_> =
        lines.take(HEADER_LINES).take_while(|line| line.len() < HEADER_LINE_BYTES).collect();
    if meta.title.is_empty() {
        let first =
            header.first().filter(|line| line.starts_with('#') || !line.ends_with(['.', '。']));
        meta.title = first.map_or(name.into(), |line| one_line(line.trim_start_matches('#')));
    }
    // A date in a full sentence is that of something else.
    let datelines = header.iter().filter(|line| line.split_whitespace().count() <= 8);
    meta.published = meta.published.or_else(|| datelines.copied().find_map(dates::full_date));
    let mut marks = headings(&text);
    marks.extend(speakers::marks(&text));
    marks.sort_by_key(|mark| mark.at);
    reading.document(Document { meta, text, marks, ..Document::default() });
    Ok(())
}

/// Takes what it knows from a leading `---` block, and returns the rest.
fn front_matter<'a>(text: &'a str, meta: &mut Meta) -> &'a str {
    let Some(block) = regex!(r"\A\s*--- *\n(\w+:.*\n(?:.*\n)*?)--- *(?:\n|\z)").captures(text)
    else {
        return text;
    };
    for (key, value) in block[1].lines().filter_map(|line| line.split_once(':')) {
        let value = one_line(value.trim().trim_matches(['"', '\'']));
        match key.to_lowercase().as_str() {
            _ if value.is_empty() => {}
            "title" => meta.title = value,
            "date" | "published" => meta.published = dates::parse(&value),
            "author" => meta.authors = vec![value],
            "publisher" => meta.publisher = Some(value),
            "url" => meta.url = Some(value),
            "doi" => meta.doi = Some(value),
            _ => {}
        }
    }
    &text[block[0].len()..]
}

/// Rewrites each pipe table outside code as one sentence a row.
fn label_tables(text: &str) -> String {
    let code_or_table = regex!(
        r"(?m)^```(?s:.*?)^```|^(.*\|.*)\n[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?[ \t]*((?:\n.*\|.*)+)"
    );
    let cells = |row: &str| {
        // Normalised text has no NUL, so one can stand for an escaped bar.
        let row = row.trim().replace("\\|", "\0");
        let row = row.strip_prefix('|').unwrap_or(&row);
        let cells = row.strip_suffix('|').unwrap_or(row).split('|');
        cells.map(|cell| cell.replace('\0', "|").replace("**", "")).collect::<Vec<_>>()
    };
    let rewrite = |found: &regex::Captures| {
        let Some(header) = found.get(1) else { return found[0].to_string() };
        let rows = std::iter::once(header.as_str()).chain(found[2].lines().skip(1));
        let grid: Vec<_> = rows.map(cells).collect();
        let headers = usize::from(grid[0].iter().any(|cell| !cell.trim().is_empty()));
        format!("\n{}\n", table::sentences(&grid, headers).join("\n\n"))
    };
    code_or_table.replace_all(text, rewrite).trim().into()
}

fn headings(text: &str) -> Vec<Mark> {
    let mut in_code = false;
    let lines = regex!(r"(?m)^(?:```|#{1,6} +(.+))").captures_iter(text);
    let heading = |line: regex::Captures| {
        in_code ^= line.get(1).is_none();
        let title = line.get(1).filter(|_| !in_code)?.as_str().trim_end_matches(['#', ' ']);
        Some(Mark { at: line.get(0)?.start(), kind: MarkKind::Heading(one_line(title)) })
    };
    lines.filter_map(heading).collect()
}

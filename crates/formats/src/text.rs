//! Plain text and Markdown: one document a file.

use super::builder::Builder;
use super::{Outcome, Reading, delimited, markdown, own_output, speakers, whole};
use inquest_common::regex;
use inquest_common::text::{normalise, one_line};
use inquest_document::dates;
use inquest_document::structure::outline;
use inquest_document::{Document, Mark, MarkKind, Meta, Structure};

/// A title and a date stand in this many lines at the top, each shorter than this.
const HEADER_LINES: usize = 6;
const HEADER_LINE_BYTES: usize = 160;
/// With more turns than this, a text is a transcript, whose lines are kept as they are.
const MIN_TURNS: usize = 3;

pub fn read(input: &mut dyn std::io::BufRead, reading: &mut Reading) -> Outcome {
    let file = normalise(&whole(input)?);
    let mut meta = Meta { key: reading.name.into(), ..Meta::default() };
    let text = front_matter(&file, &mut meta).trim();
    if own_output::is_text(text) {
        return Err(own_output::REASON.into());
    }
    let turns = speakers::marks(text);
    let is_transcript = turns.len() > MIN_TURNS && !markdown::changes_meaning(text);
    let is_markdown = markdown::fits(text) && !is_transcript;
    let has_title = !meta.title.is_empty();
    let mut document = match is_markdown {
        true => {
            let mut builder = Builder::default();
            markdown::write(text, &mut builder);
            builder.finish(meta)
        }
        false => as_it_is(text, turns, meta),
    }
    .ok_or("the file is empty")?;
    if !text.contains("```")
        && let Some(line) = delimited::buried_table(&file)
    {
        let reason = "a table starts here, but under so much other text that it was read as plain text; delete the lines above it, or save it as a file of its own";
        reading.skip(&format!("line {line}"), reason);
    }
    describe(&mut document, has_title);
    reading.document(document);
    Ok(())
}

fn as_it_is(text: &str, turns: Vec<Mark>, meta: Meta) -> Option<Document> {
    let mut structure = Structure::default();
    if turns.is_empty() {
        structure.sections = outline::sections(text, &meta.title, &[], &structure);
    }
    let mut marks = headings(text);
    marks.extend(turns);
    marks.sort_by_key(|mark| mark.at);
    (!text.is_empty()).then(|| Document {
        meta,
        text: text.into(),
        marks,
        structure: structure.into(),
    })
}

/// Takes the title and the date that the front matter did not give from the first lines.
fn describe(Document { meta, text, marks, .. }: &mut Document, has_title: bool) {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header: Vec<_> =
        lines.take(HEADER_LINES).take_while(|line| line.len() < HEADER_LINE_BYTES).collect();
    if !has_title {
        let is_heading = matches!(marks.first(), Some(Mark { at: 0, kind: MarkKind::Heading(_) }));
        let first = header.first().filter(|line| is_heading || !line.ends_with(['.', '。']));
        meta.title = first.map_or(meta.key.clone(), |line| one_line(line.trim_start_matches('#')));
    }
    // A date in a full sentence is that of something else.
    let mut datelines = header.into_iter().filter(|line| line.split_whitespace().count() <= 8);
    meta.published = meta.published.take().or_else(|| datelines.find_map(dates::full_date));
}

/// Takes what it knows from a leading `---` block, and returns the rest.
pub fn front_matter<'a>(text: &'a str, meta: &mut Meta) -> &'a str {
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

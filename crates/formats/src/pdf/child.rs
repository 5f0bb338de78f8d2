//! The child process: a PDF on standard input, one JSON message a line on standard output.

use super::fonts;
use super::message::{Info, MAX_MEMORY_BYTES, Message, Page, Run};
use inquest_common::text::one_line;
use inquest_document::dates;
use pdf_oxide::PdfDocument;
use pdf_oxide::layout::{TextChar, TextSpan};
use std::io::{Read, Write};

const MAX_CPU_SECONDS: u64 = 600;
const ENCRYPTED: &str = "it is encrypted; save a copy without the password";
/// A gap of this many ems parts two words; of that many, two cells or columns.
const WORD_GAP: f32 = 0.13;
const CELL_GAP: f32 = 0.85;

pub fn serve(first: u32) -> std::io::Result<()> {
    limit_resources();
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    parse(bytes, first, |message| {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&message)?)
    })
}

fn parse<E>(bytes: Vec<u8>, first: u32, send: impl Fn(Message) -> Result<(), E>) -> Result<(), E> {
    // Glyphs without a meaning are how a garbled page is told.
    pdf_oxide::extractors::text::set_preserve_unmapped_glyphs(true);
    let (pdf, info) = match open(bytes) {
        Ok(opened) => opened,
        Err(reason) => return send(Message::Opened(Err(reason))),
    };
    let last = info.pages;
    send(Message::Opened(Ok(info)))?;
    for number in first.max(1)..=last {
        let page = page(&pdf, number).map_err(|error| damaged(&error));
        send(Message::Page(page))?;
    }
    Ok(())
}

/// A system that refuses a limit still has the parent's deadline.
fn limit_resources() {
    #[cfg(unix)]
    for (resource, most) in [
        (rlimit::Resource::AS, MAX_MEMORY_BYTES),
        (rlimit::Resource::CPU, MAX_CPU_SECONDS),
        (rlimit::Resource::CORE, 0),
    ] {
        let _ = resource.set(most, most);
    }
}

fn damaged(error: &pdf_oxide::Error) -> String {
    match error {
        pdf_oxide::Error::EncryptedPdf => ENCRYPTED.into(),
        _ => format!("it is damaged ({}); get a new copy", one_line(&error.to_string())),
    }
}

fn open(bytes: Vec<u8>) -> Result<(PdfDocument, Info), String> {
    let pdf = PdfDocument::from_bytes(bytes).map_err(|error| damaged(&error))?;
    // Many files are encrypted only to restrict printing, and open with no password.
    if pdf.is_encrypted() && !pdf.authenticate(b"").unwrap_or(false) {
        return Err(ENCRYPTED.into());
    }
    let pages = pdf.page_count().map_err(|error| damaged(&error))?;
    let field = |name| {
        let value = fonts::entry(&pdf, &fonts::entry(&pdf, pdf.trailer(), "Info")?, name)?;
        let text = pdf_oxide::optional_content::decode_pdf_text_string(value.as_string()?);
        Some(one_line(&text)).filter(|text| !text.is_empty())
    };
    let created = field("CreationDate");
    let info = Info {
        pages: pages.try_into().unwrap_or(u32::MAX),
        title: field("Title"),
        author: field("Author"),
        created: created.and_then(|date| dates::parse(date.trim_start_matches("D:").get(..8)?)),
    };
    Ok((pdf, info))
}

fn page(pdf: &PdfDocument, number: u32) -> pdf_oxide::Result<Page> {
    let index = number as usize - 1;
    let content = pdf.get_page_content_data(index)?;
    let pieces: Vec<Run> = match fonts::letters_with_own_encodings(pdf, index, &content) {
        Some((letters, turned)) => in_lines(letters.iter().map(letter).collect())
            .chain(turned.into_iter().map(span))
            .collect(),
        None => {
            let mut spans = pdf.extract_spans(index)?;
            spans.sort_by_key(|span| span.sequence);
            spans.into_iter().map(span).collect()
        }
    };
    let has_content = fonts::entry(pdf, &pdf.get_page(index)?, "Contents").is_some();
    let paints = |word: &[u8]| matches!(word, b"Do" | b"BI" | b"c");
    let has_pictures = content.split(u8::is_ascii_whitespace).any(paints)
        || has_content && content.is_empty() && pdf.has_text_layer(index)?;
    Ok(Page { number, has_pictures, runs: runs(pieces) })
}

fn span(span: TextSpan) -> Run {
    let TextSpan { text, bbox, font_size, font_weight, .. } = span;
    let is_bold = font_weight.is_bold();
    Run {
        text,
        left: bbox.x,
        right: bbox.x + bbox.width,
        y: bbox.y,
        size: font_size.abs(),
        is_bold,
    }
}

fn letter(letter: &TextChar) -> Run {
    Run {
        text: letter.char.into(),
        left: letter.origin_x,
        right: letter.origin_x + letter.advance_width,
        y: letter.origin_y,
        size: letter.font_size.abs(),
        is_bold: letter.font_weight.is_bold(),
    }
}

/// Line by line, with each raised or lowered letter in the line of a larger one beside it.
fn in_lines(mut letters: Vec<Run>) -> impl Iterator<Item = Run> {
    letters.sort_by(|a, b| a.y.total_cmp(&b.y));
    let baseline = |small: &Run| {
        let reach = small.size * 0.7;
        let near = &letters[letters.partition_point(|it| it.y < small.y - reach)..];
        let mut near = near.iter().take_while(|it| it.y < small.y + reach);
        let host = near
            .find(|it| it.size > small.size * 1.1 && (it.right - small.left).abs() < it.size * 1.5);
        host.unwrap_or(small).y.round() as i32
    };
    let baselines: Vec<_> = letters.iter().map(baseline).collect();
    let mut placed: Vec<_> = baselines.into_iter().zip(letters).collect();
    placed.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.left.total_cmp(&b.1.left)));
    placed.into_iter().map(|(_, letter)| letter)
}

/// Joins the pieces of text that follow each other closely on one line.
pub(super) fn runs(pieces: Vec<Run>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut after_space, mut last_y) = (false, 0.0);
    for run in pieces {
        let (size, y) = (run.size, run.y);
        if run.text.trim().is_empty() || !(run.left + run.right + run.y + size).is_finite() {
            after_space = true;
            continue;
        }
        let follows = |last: &Run| {
            let em = last.size.max(size);
            (last.y - run.y).abs() < em * 0.5
                && (-em..em * CELL_GAP).contains(&(run.left - last.right))
        };
        match runs.last_mut() {
            Some(last) if follows(last) => {
                // A raised note number must not become a digit of the figure before it.
                let is_raised = y - last_y > size * 0.25 && size < last.size * 0.9;
                let is_apart = after_space || run.left - last.right > size * WORD_GAP || is_raised;
                last.append(if is_apart { " " } else { "" }, &run);
            }
            _ => runs.push(run),
        }
        (after_space, last_y) = (false, y);
    }
    runs
}

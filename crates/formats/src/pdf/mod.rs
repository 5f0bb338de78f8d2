//! PDF files. A child process finds where each run of text stands; the rest is layout.

mod body;
mod cells;
mod child;
mod columns;
mod content;
mod file;
mod fonts;
mod glyph;
mod headings;
mod hyphens;
mod launch;
mod line;
mod line_numbers;
mod margins;
mod message;
mod ocr;
mod operators;
mod paragraphs;
mod process;
mod rules;
mod tables;
mod tall_rows;
mod words;

pub use child::serve;
pub use launch::use_own_command;
pub use ocr::{may_be_read_now, tesseract};

use super::{Format, Outcome, Reading};
use crate::builder::Builder;
use columns::Layer;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::dates;
use inquest_document::{Document, Meta};
use message::{Info, Page, Run};

pub(super) const FORMATS: &[Format] = &[Format::Binary { fits, read }];

const DRAWN: &str = "no text, only pictures or outlines; if it shows words, run OCR on the file";
const TRUNCATED: &str = "the file is cut short, so text may be missing; get a new copy";

/// Some servers put a few bytes before the header; a text may quote one.
fn fits(head: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&head[..head.len().min(1024)]);
    start.starts_with("%PDF-") || regex!(r"%PDF-\d\.\d\s+(%.*\s+)*\d+ \d+ obj").is_match(&start)
}

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let is_whole = bytes.windows(5).rev().take(4096).any(|it| it == b"%%EOF");
    let explain = |reason: String| if is_whole { reason } else { TRUNCATED.into() };
    let (info, pages) = process::parse(bytes).map_err(explain)?;
    let (mut sound, mut unread) = (Vec::new(), Vec::new());
    for (number, page) in (1u32..).zip(pages) {
        match page {
            Ok(page) => sound.push(page),
            Err(reason) => unread.push((number, reason)),
        }
    }
    let mut first_page = sound.iter().take(1).flat_map(|page| &page.layers).flatten();
    let from_preprint = first_page.any(|run| inquest_document::preprints::is_stamp(&run.text));
    let layers = layers(&mut sound);
    for page in &sound {
        let is_blank = layers.binary_search_by_key(&page.number, |layer| layer.page).is_err();
        let drawn = (is_blank && page.has_pictures).then(|| DRAWN.into());
        unread.extend(page.unread_scan.clone().or(drawn).map(|reason| (page.number, reason)));
    }
    unread.sort();
    let mut builder = Builder::default();
    sound.iter().filter(|page| page.is_ocr).for_each(|page| builder.ocr_page(page.number));
    let Some(mut document) = document(reading.name, info, layers, builder) else {
        let reason = unread.into_iter().next().map(|(_, reason)| reason);
        return Err(explain(reason.unwrap_or("its pages hold no text; get a new copy".into())));
    };
    for stretch in unread.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
        let (first, reason) = &stretch[0];
        match stretch.len() as u32 {
            1 => reading.skip(&format!("page {first}"), reason),
            count => reading.skip(&format!("pages {first}-{}", first + count - 1), reason),
        }
    }
    if !is_whole {
        reading.skip("the end", TRUNCATED);
    }
    document.meta.from_preprint = from_preprint;
    reading.document(document);
    Ok(())
}

/// Takes the pages' text, without what stands in their margins.
fn layers(pages: &mut [Page]) -> Vec<Layer> {
    match_ocr_sizes(pages);
    let mut layers = Vec::new();
    for page in pages {
        // A stamp across the page says what the reader must know first.
        let is_stamp = |runs: &[Run]| matches!(runs, [only] if regex!("^(RETRACTED|WITHDRAWN)").is_match(&only.text));
        page.layers.sort_by_key(|runs| !is_stamp(runs));
        for mut runs in page.layers.drain(..) {
            line_numbers::drop_line_numbers(&mut runs);
            layers.push(Layer { page: page.number, runs });
        }
    }
    margins::drop_running_text(&mut layers);
    layers.retain(|layer| !layer.runs.is_empty());
    layers
}

/// OCR estimates the size of type afresh on each page. This makes the body's the same on all.
fn match_ocr_sizes(pages: &mut [Page]) {
    if pages.iter().any(|page| page.is_ocr) {
        let runs = pages.iter().flat_map(|page| &page.layers).flatten();
        let body = paragraphs::commonest(runs.map(|run| (run.size, run.text.len())));
        let runs = pages.iter_mut().filter(|it| it.is_ocr).flat_map(|it| &mut it.layers).flatten();
        runs.filter(|run| (run.size / body - 1.0).abs() < 0.2).for_each(|run| run.size = body);
    }
}

fn document(name: &str, info: Info, layers: Vec<Layer>, mut builder: Builder) -> Option<Document> {
    let columns: Vec<_> = layers.into_iter().flat_map(columns::split).collect();
    let first = columns.iter().take_while(|column| column.page == columns[0].page);
    let lines: Vec<Run> = first.flat_map(|column| &column.lines).map(|it| it.joined()).collect();
    // A date that stands alone near the top is the document's; the file's is only when it was saved.
    let is_dateline = |line: &&Run| line.text.split(' ').count() <= 4;
    let dateline =
        lines.iter().take(6).filter(is_dateline).find_map(|it| dates::full_date(&it.text));
    // Programs fill in a file name or a serial number.
    let is_title = |title: &String| {
        title.contains(' ')
            && !regex!(r"(?i)^(microsoft \w+ -|untitled)|\.[a-z]{3,4}$").is_match(title)
    };
    let meta = Meta {
        key: name.into(),
        title: info.title.filter(is_title).or_else(|| largest(&lines)).unwrap_or_default(),
        authors: info.author.iter().flat_map(|it| it.split(';')).map(one_line).collect(),
        published: dateline,
        ..Meta::default()
    };
    paragraphs::write(&columns, &mut builder);
    builder.finish(meta)
}

/// The first lines in the largest type, if it stands out.
fn largest(lines: &[Run]) -> Option<String> {
    let worded =
        || lines.iter().filter(|it| it.text.chars().filter(|c| c.is_alphabetic()).count() > 3);
    let size = worded().map(|line| line.size).reduce(f32::max)?;
    let is_large = |line: &&Run| line.size > size * 0.95;
    let title = worded().skip_while(|it| !is_large(it)).take_while(is_large);
    let title: Vec<_> = title.map(|line| line.text.as_str()).collect();
    (title.len() <= 4 && title.len() < worded().count()).then(|| title.join(" "))
}

/// An input's pages are parted by empty lines. Each other line is `left right y size text`.
#[test]
fn fuzz_layout() {
    let run = |line: &str| {
        let mut parts = line.splitn(5, ' ');
        let mut number = || parts.next()?.parse().ok();
        let (left, right, y, size) = (number()?, number()?, number()?, number()?);
        let text = parts.next()?;
        let (is_bold, text) = (text.starts_with('*'), text.trim_start_matches('*').into());
        Some(glyph::Glyph { text, left, right, y, size, is_bold, is_italic: false })
    };
    inquest_fuzz::run_on_text("pdf_layout", &[], |input| {
        let page = |(number, lines): (u32, &str)| {
            let runs = words::runs(lines.lines().filter_map(run).collect(), &Default::default());
            Some(Page { number, layers: child::tidy(vec![runs]).ok()?, ..Page::default() })
        };
        let mut pages = Vec::from_iter((1..).zip(input.split("\n\n")).filter_map(page));
        let layers = layers(&mut pages);
        if let Some(document) = document("file", Info::default(), layers, Builder::default()) {
            inquest_fuzz::assert_sound(&document);
            assert!(document.place(0).page.is_some());
        }
    });
}

//! PDF files. A child process finds where each run of text stands; the rest is layout.

mod child;
mod columns;
mod fonts;
mod hyphens;
mod launch;
mod margins;
mod message;
mod paragraphs;
mod process;
mod tables;

pub use child::serve;
pub use launch::use_own_command;

use super::{Format, Outcome, Reading};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::dates;
use inquest_document::{Document, Meta};
use message::{Info, Page, Run};
use unicode_normalization::UnicodeNormalization;

pub(super) const FORMATS: &[Format] = &[Format::Binary { fits, read }];

const MAX_RUNS: usize = 20_000;
const SCANNED: &str = "no text, only pictures, as in a scan; run OCR on the file";
const GARBLED: &str =
    "the text is garbled, as its fonts do not name their letters; run OCR on the file";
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
        match page.and_then(tidy) {
            Ok(page) => sound.push(page),
            Err(reason) => unread.push((number, reason)),
        }
    }
    margins::drop_running_text(&mut sound);
    let scans = sound.iter().filter(|page| page.runs.is_empty() && page.has_pictures);
    unread.extend(scans.map(|page| (page.number, SCANNED.into())));
    unread.sort();
    let Some(document) = document(reading.name, info, &sound) else {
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
    reading.document(document);
    Ok(())
}

/// Spells out ligatures and bullets, and refuses a page that is mostly not text.
fn tidy(mut page: Page) -> Result<Page, String> {
    if page.runs.len() > MAX_RUNS {
        return Err(format!("more than the limit of {MAX_RUNS} pieces of text; save it as text"));
    }
    let is_unknown = |c: &char| matches!(c, '\u{fffd}' | '\u{e000}'..='\u{f8ff}') || c.is_control();
    let glyphs =
        || page.runs.iter().flat_map(|run| run.text.chars()).filter(|c| !c.is_whitespace());
    if glyphs().filter(is_unknown).count() * 4 > glyphs().count() {
        return Err(GARBLED.into());
    }
    for run in &mut page.runs {
        let mut text = String::new();
        for (at, c) in run.text.trim().char_indices() {
            match c {
                '\u{fb00}'..='\u{fb06}' => text.extend(c.nfkc()),
                '\u{f000}'..='\u{f0ff}' if at == 0 => text.push('•'),
                '\u{ad}' if at + c.len_utf8() == run.text.trim().len() => text.push('-'),
                _ if is_unknown(&c) && !c.is_whitespace() => {}
                _ => text.push(c),
            }
        }
        run.text = one_line(&text);
    }
    page.runs.retain(|run| !run.text.is_empty());
    Ok(page)
}

fn document(name: &str, info: Info, pages: &[Page]) -> Option<Document> {
    let columns: Vec<_> = pages.iter().flat_map(columns::split).collect();
    let first = columns.iter().take_while(|column| column.page == columns[0].page);
    let lines: Vec<Run> = first.flat_map(|column| &column.lines).map(|it| it.joined()).collect();
    // A date that stands alone near the top is the document's; the file's may be a reprint's.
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
        title: filing(&lines)
            .or(info.title.filter(is_title))
            .or_else(|| largest(&lines))
            .unwrap_or_default(),
        authors: info.author.iter().flat_map(|it| it.split(';')).map(one_line).collect(),
        published: dateline.or(info.created),
        ..Meta::default()
    };
    paragraphs::write(&columns).finish(meta)
}

/// The largest type on the cover of a securities filing names the regulator, not the filer.
fn filing(lines: &[Run]) -> Option<String> {
    let form = lines.iter().find(|line| regex!(r"(?i)^form \d+-[a-z/]+$").is_match(&line.text))?;
    let is_note = |line: &Run| line.text.to_lowercase().starts_with("(exact name of registrant");
    let filer = lines.windows(2).find(|pair| is_note(&pair[1]))?;
    Some(format!("{} {}", filer[0].text, form.text))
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
        Some(Run { text, left, right, y, size: f32::abs(size), is_bold })
    };
    inquest_fuzz::run_on_text("pdf_layout", &[], |input| {
        let page = |(number, lines): (u32, &str)| {
            let runs = child::runs(lines.lines().filter_map(run).collect());
            tidy(Page { number, has_pictures: false, runs }).ok()
        };
        let mut pages = Vec::from_iter((1..).zip(input.split("\n\n")).filter_map(page));
        margins::drop_running_text(&mut pages);
        if let Some(document) = document("file", Info::default(), &pages) {
            inquest_fuzz::assert_sound(&document);
            assert!(document.place(0).page.is_some());
        }
    });
}

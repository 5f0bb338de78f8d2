//! The child process: a PDF on standard input, one JSON message a line on standard output.

use super::content::{self, Drawing};
use super::file::{File, damaged};
use super::fonts::Fonts;
use super::message::{Info, MAX_MEMORY_BYTES, Message, Page, Run};
use super::rules::Rules;
use super::{ocr, words};
use inquest_common::text::one_line;
use std::io::{Read, Write};
use unicode_normalization::UnicodeNormalization;

const MAX_CPU_SECONDS: u64 = 600;
const MAX_RUNS: usize = 20_000;
/// Text in further directions is lettering along a curve.
const MAX_DIRECTIONS: usize = 8;
/// An image that covers this share of a page, with no more text than a stamp, may be a scan.
const SCAN_SHARE: f32 = 0.4;
const MAX_STAMP_GLYPHS: usize = 30;
const GARBLED: &str =
    "the text is garbled, as its fonts do not name their letters; run OCR on the file";

/// Reads page `first`, and every page that is a multiple of `step` after it.
pub fn serve(first: u32, step: u32) -> std::io::Result<()> {
    limit_resources();
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let send = |message| writeln!(std::io::stdout(), "{}", serde_json::to_string(&message)?);
    let (file, info) = match open(bytes) {
        Ok(opened) => opened,
        Err(reason) => return send(Message::Opened(Err(reason))),
    };
    let (last, mut fonts) = (info.pages, Fonts::default());
    send(Message::Opened(Ok(info)))?;
    for number in (first.max(1)..=last).step_by(step.max(1) as usize) {
        send(Message::Page(page(&file, &mut fonts, number)))?;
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

fn open(bytes: Vec<u8>) -> Result<(File, Info), String> {
    let file = File::open(bytes)?;
    let pages = file.pdf.page_count().map_err(damaged)?.try_into().unwrap_or(u32::MAX);
    let info = Info { pages, title: file.info("Title"), author: file.info("Author") };
    Ok((file, info))
}

fn page(file: &File, fonts: &mut Fonts, number: u32) -> Result<Page, String> {
    let index = number as usize - 1;
    let drawing = content::draw(file, fonts, index)?;
    let is_blank = drawing.glyphs.values().flatten().all(|glyph| glyph.text.trim().is_empty());
    let is_scan = drawing.image_share >= SCAN_SHARE && drawing.body_glyphs <= MAX_STAMP_GLYPHS
        || is_blank && drawing.image_share > 0.0;
    let has_body = drawing.body_glyphs > 0 && !is_blank;
    let has_pictures = drawing.image_share > 0.0 || drawing.has_curves;
    let mut layers = layers(drawing, file.pdf.get_page_rotation(index).unwrap_or(0));
    let mut page = Page { number, has_pictures, ..Page::default() };
    if is_scan {
        match ocr::read(file, index) {
            Ok(words) => {
                layers.insert(0, words::runs(words, &Rules::default()));
                page.is_ocr = true;
            }
            // A slide with a few words over a picture.
            Err(reason) if has_body && reason == ocr::ILLEGIBLE => {}
            Err(reason) => page.unread_scan = Some(reason),
        }
    }
    Ok(Page { layers: tidy(layers)?, ..page })
}

/// The runs of each direction of writing, first those that are upright in a viewer.
pub fn layers(drawing: Drawing, rotation: i32) -> Vec<Vec<Run>> {
    let mut directions = Vec::from_iter(drawing.glyphs);
    directions.sort_by_key(|(direction, glyphs)| {
        (*direction != rotation.rem_euclid(360), std::cmp::Reverse(glyphs.len()))
    });
    let runs = |(direction, glyphs)| words::runs(glyphs, &Rules::along(&drawing.lines, direction));
    directions.into_iter().take(MAX_DIRECTIONS).map(runs).collect()
}

/// Spells out ligatures and bullets, and refuses a page that is mostly not text.
pub fn tidy(mut layers: Vec<Vec<Run>>) -> Result<Vec<Vec<Run>>, String> {
    if layers.iter().flatten().count() > MAX_RUNS {
        return Err(format!("more than the limit of {MAX_RUNS} pieces of text; save it as text"));
    }
    let is_unknown = |c: &char| matches!(c, '\u{fffd}' | '\u{e000}'..='\u{f8ff}') || c.is_control();
    let glyphs = layers.iter().flatten().flat_map(|run| run.text.chars());
    let glyphs = glyphs.filter(|c| !c.is_whitespace());
    if glyphs.clone().filter(is_unknown).count() * 4 > glyphs.count() {
        return Err(GARBLED.into());
    }
    for run in layers.iter_mut().flatten() {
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
    layers.iter_mut().for_each(|runs| runs.retain(|run| !run.text.is_empty()));
    layers.retain(|runs| !runs.is_empty());
    Ok(layers)
}

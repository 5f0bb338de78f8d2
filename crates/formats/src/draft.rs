//! A draft that is to be checked: what its author says, without code or links that only cite.

use crate::builder::Builder;
use crate::{Contents, encoding, markdown, text};
use inquest_common::text::normalise;
use inquest_common::{decode, regex};
use inquest_document::Meta;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use std::ops::Range;

/// A few lines of prose may look like a table of records, so here the suffix counts.
const PROSE: [&str; 7] = ["", "md", "markdown", "mdx", "qmd", "rmd", "txt"];

pub fn read(bytes: &[u8], name: &str) -> Result<Contents, String> {
    let suffix = name.rsplit_once('.').map_or(String::new(), |it| it.1.to_lowercase());
    let file = decode::text(bytes);
    let is_other = !encoding::is_text(&file)
        || regex!(r"(?i)\A\s*(%PDF|\{\\rtf|<!doctype|<html)").is_match(&file);
    if is_other || !PROSE.contains(&suffix.as_str()) {
        return crate::bytes(bytes, name);
    }
    let (file, mut meta) = (normalise(&file), Meta { key: name.into(), ..Meta::default() });
    let mut builder = Builder::default();
    markdown::write(&own_words(text::front_matter(&file, &mut meta)), &mut builder);
    Ok(Contents { documents: Vec::from_iter(builder.finish(meta)), skipped: Vec::new() })
}

fn own_words(text: &str) -> String {
    let (mut kept, mut end) = (String::new(), 0);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        let is_dropped = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => true,
            Event::Start(Tag::Link { .. }) => only_cites(text, &range),
            _ => false,
        };
        if is_dropped && range.start >= end {
            kept += text[end..range.start].trim_end_matches(' ');
            end = range.end;
        }
    }
    kept + &text[end..]
}

/// Whether a link is a number or an address, or stands in brackets or after its sentence.
fn only_cites(text: &str, link: &Range<usize>) -> bool {
    let (before, after) = (text[..link.start].trim_end_matches(' '), &text[link.end..]);
    let is_mark = regex!(
        r"(?i)\A(?:<|\[[\\\[^]*(?:[0-9]{1,3}|sources?|ref|link|https?:\S+?|[\w.-]+\.(?:com|org|gov|net|edu))\\?\])"
    );
    let is_bracketed =
        before.ends_with(['(', ';', ',']) && regex!(r"\A(?:\)|[;,] *\[)").is_match(after);
    let is_trailing = before.ends_with(['.', ')']) && regex!(r"\A *(?:\[|\n|\z)").is_match(after);
    is_mark.is_match(&text[link.clone()]) || is_bracketed || is_trailing
}

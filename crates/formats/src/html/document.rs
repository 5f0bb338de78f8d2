//! Turns a page into a document.

use super::blocks::Block;
use super::style::Stylesheet;
use super::xbrl::Contexts;
use super::{blocks, headings, limits, meta, pages, write};
use crate::builder::Builder;
use dom_smoothie::Readability;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::Document;
use std::borrow::Cow;

const NEVER_TEXT: &str = "script, style, noscript, template, svg, iframe, nav, button, select, video, audio, [role=navigation], [hidden], sup.reference";

/// With this many heading tags, a page's bold lines are not taken for more.
const ENOUGH_HEADINGS: usize = 4;

/// `key` is the name of the file, or the address that the page was fetched from.
pub(crate) fn article(html: &str, key: &str) -> Result<Document, String> {
    let page = parse(html)?;
    let (mut meta, sheet, contexts) =
        (meta::read(&page, key), Stylesheet::of(&page), Contexts::of(&page));
    meta.filing = contexts.filing();
    let has_menus = page.select("nav, aside, footer, [role=navigation]").exists();
    let is_filing = !contexts.is_empty() || !has_menus && looks_filed(html);
    page.select(NEVER_TEXT).remove();
    // Captions describe pictures, often those of other stories.
    page.select("figure:not(:has(table, blockquote, pre))").remove();
    let mut title = one_line(&page.select_single("title").text());
    let mut blocks = blocks::read(&page.root(), &sheet, &contexts);
    if !is_filing && (has_menus || !is_report(&blocks)) {
        sheet.keep_in(&page);
        limits::shorten_pieces(&page);
        if let Ok(found) =
            Readability::with_document(page, None, None).and_then(|mut it| it.parse())
        {
            title = one_line(&found.title);
            let content = dom_query::Document::from(found.content);
            blocks = blocks::read(&content.root(), &Stylesheet::default(), &contexts);
        }
    }
    // Filing software gives the name of a file, or "Document".
    if meta.title.is_empty() && (!is_filing || title.contains(' ')) {
        meta.title = title;
    }
    let has_pages = blocks.iter().rev().skip(1).any(|block| matches!(block, Block::PageBreak));
    let mut builder = Builder::default();
    tidy(&mut blocks, is_filing);
    write::write(blocks, &mut builder, has_pages);
    let empty = "the page has no text; if scripts draw it, print it to PDF from a browser";
    builder.finish(meta).ok_or_else(|| empty.into())
}

/// Writes all of a page that has no site around it, such as a book's chapter or a letter.
pub(crate) fn write_body(html: &str, builder: &mut Builder) -> Result<(), String> {
    let page = parse(html)?;
    let sheet = Stylesheet::of(&page);
    page.select(NEVER_TEXT).remove();
    let mut blocks = blocks::read(&page.root(), &sheet, &Contexts::default());
    tidy(&mut blocks, false);
    write::write(blocks, builder, false);
    Ok(())
}

fn parse(html: &str) -> Result<dom_query::Document, String> {
    limits::parse(&close_empty_elements(html))
        .map_err(|cause| format!("{cause}; save its text alone"))
}

fn tidy(blocks: &mut Vec<Block>, is_filing: bool) {
    pages::drop_running_heads(blocks);
    let tagged = blocks.iter().filter(|block| matches!(block, Block::Heading(..)));
    if is_filing || tagged.count() < ENOUGH_HEADINGS {
        headings::mark(blocks);
    }
}

fn looks_filed(html: &str) -> bool {
    let sign = regex!(
        r"SECURITIES(?:\s|&nbsp;|&#160;)+AND(?:\s|&nbsp;|&#160;)+EXCHANGE(?:\s|&nbsp;|&#160;)+COMMISSION|(?i-u:<title>\s*(?:document|ex-[0-9.]+|(?:form )?(?:10-[kq]|8-k))\s*<)"
    );
    sign.is_match(html)
}

/// Tables or page breaks, and hardly a link. Readability would drop short lines and tables from it.
fn is_report(blocks: &[Block]) -> bool {
    let is_link = |block: &&Block| matches!(block, Block::Paragraph(text) if text.look.is_link);
    let breaks = blocks.iter().filter(|block| matches!(block, Block::PageBreak)).count();
    let has_table = blocks.iter().any(|block| matches!(block, Block::Table(..)));
    breaks > 1 || has_table && blocks.iter().filter(is_link).count() * 20 <= blocks.len()
}

/// In XHTML, `<div/>` and `<title/>` are empty. An HTML parser would leave them open.
fn close_empty_elements(html: &str) -> Cow<'_, str> {
    let head = &html[..html.floor_char_boundary(8 << 10)];
    if !head.contains("<?xml") && !head.contains("/1999/xhtml") {
        return html.into();
    }
    let mut closed = String::with_capacity(html.len());
    for piece in html.split_inclusive("/>") {
        let tag = piece.strip_suffix("/>").and_then(|open| Some((open, open.rsplit_once('<')?.1)));
        let tag = tag.filter(|(_, tag)| {
            tag.starts_with(|c: char| c.is_ascii_alphabetic()) && !tag.contains('>')
        });
        match tag.and_then(|(open, tag)| Some((open, tag.split_ascii_whitespace().next()?))) {
            Some((open, name)) if !name.eq_ignore_ascii_case("br") => {
                closed.extend([open, "></", name, ">"])
            }
            _ => closed.push_str(piece),
        }
    }
    closed.into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_paragraph_is_read_whole() {
        let text = String::from_iter((0..3000).map(|number| format!("Café & bar {number}. ")));
        let page = format!("<html><body><p>{}</p>", text.replace('&', "&amp;"));
        assert_eq!(super::article(&page, "page.html").unwrap().text.trim(), text.trim());
    }
}

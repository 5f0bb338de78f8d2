//! Web pages: the article, without the site around it.

mod meta;

use super::builder::Builder;
use super::{Outcome, Reading, TextFormat, table, whole};
use crate::evidence::regex;
use crate::record::Document;
use dom_query::NodeRef;
use dom_smoothie::Readability;

pub(super) const FORMAT: TextFormat = TextFormat { fits, read };

const MAX_BYTES: usize = 32 << 20;
const MAX_DEPTH: usize = 256;
const NEVER_TEXT: &str = "script, style, noscript, template, svg, iframe, nav, button, select, video, audio, [role=navigation], [hidden], sup.reference";
const BLOCKS: &str = "address article aside blockquote body caption dd details div dl dt figcaption figure footer form header hr li main ol p pre section summary table td th tr ul";

/// Markdown may open with a `div` or a comment, so only a page's own tags count.
fn fits(head: &str) -> bool {
    regex!(r"(?is)\A\s*(?:(?:<\?xml.*?\?>|<!--.*?-->)\s*)*<(?:!doctype\s+html|html|head|body|meta|title|article)[\s>]").is_match(head)
        || regex!(r"(?is)\A\s*<(?:div|p|h1|table|section)[\s>].*</\w+>\s*\z").is_match(head)
            && !regex!(r"(?m)^#+ ").is_match(head)
}

fn read(input: &mut dyn std::io::BufRead, reading: &mut Reading) -> Outcome {
    let document = article(&whole(input)?, reading.name)?;
    reading.document(document);
    Ok(())
}

/// `key` is the name of the file, or the address that the page was fetched from.
pub fn article(html: &str, key: &str) -> Result<Document, String> {
    if html.len() > MAX_BYTES {
        return Err(format!(
            "a page past the limit of {} MB; save its text alone",
            MAX_BYTES >> 20
        ));
    }
    let page = parse(html).ok_or_else(|| {
        format!("its HTML nests deeper than the limit of {MAX_DEPTH} levels; save its text alone")
    })?;
    let mut meta = meta::read(&page, key);
    page.select(NEVER_TEXT).remove();
    // Captions describe pictures, often those of other stories.
    page.select("figure:not(:has(table, blockquote, pre))").remove();
    let everything = page.select("body").html();
    let found = Readability::with_document(page, None, None).and_then(|mut it| it.parse()).ok();
    if meta.title.is_empty() {
        meta.title = found.iter().map(|it| crate::evidence::one_line(&it.title)).collect();
    }
    let content = dom_query::Document::from(found.map_or(everything, |it| it.content));
    let mut writer = Writer::default();
    writer.children(&content.root());
    writer.flush();
    let empty = "the page has no text; if scripts draw it, print it to PDF from a browser";
    writer.builder.finish(meta).ok_or_else(|| empty.into())
}

/// `None` if it nests too deep. Parsing takes time with the square of the depth, so the
/// tags are counted first.
fn parse(html: &str) -> Option<dom_query::Document> {
    let tags =
        regex!(r"(?is)<!--.*?-->|<script\b.*?</script|<style\b.*?</style|<(/?)([a-z][\w:-]*)");
    let needs_no_end = regex!(
        r"^(a|area|base|br|col|dd|dt|embed|font|hr|img|input|li|link|meta|option|p|param|source|td|th|tr|track|wbr)$"
    );
    let mut open: Vec<String> = Vec::new();
    for tag in tags.captures_iter(html) {
        let Some(name) = tag.get(2).map(|name| name.as_str().to_lowercase()) else { continue };
        if &tag[1] == "/" {
            open.truncate(open.iter().rposition(|it| *it == name).unwrap_or(open.len()));
        } else if !needs_no_end.is_match(&name) {
            open.push(name);
        }
        // The count is rough: a drawing's shapes close themselves.
        if open.len() > 20 * MAX_DEPTH {
            return None;
        }
    }
    let page = dom_query::Document::from(html);
    let mut level = vec![page.root()];
    for _ in 0..=MAX_DEPTH {
        level = level.iter().flat_map(NodeRef::element_children).collect();
    }
    let is_shallow = level.is_empty();
    is_shallow.then_some(page)
}

#[derive(Default)]
struct Writer {
    builder: Builder,
    line: String,
}

impl Writer {
    fn flush(&mut self) {
        self.builder.paragraph(&std::mem::take(&mut self.line));
    }

    fn children(&mut self, parent: &NodeRef) {
        for node in parent.children() {
            match node.node_name().as_deref() {
                None if node.is_text() => self.line.push_str(&node.text()),
                None => {}
                Some("br") if self.line.trim_end_matches(' ').ends_with('\r') => self.flush(),
                // The parser leaves no other carriage return, so this one tells of a `br`.
                Some("br") => self.line = format!("{}\r", self.line.trim_end()),
                Some("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                    self.flush();
                    self.builder.heading(&text(&node));
                }
                Some("table") if holds_data(&node) => {
                    self.flush();
                    self.table(&node);
                }
                Some(name) if is_block(name) => {
                    self.flush();
                    self.children(&node);
                    self.flush();
                }
                Some(_) => self.children(&node),
            }
        }
    }

    fn table(&mut self, element: &NodeRef) {
        element.find(&["caption"]).iter().for_each(|it| self.builder.paragraph(&text(it)));
        let rows = element.find(&["tr"]);
        let mut grid: Vec<Vec<Option<String>>> = vec![Vec::new(); rows.len()];
        for (top, row) in rows.iter().enumerate() {
            let mut left = 0;
            for cell in row.element_children() {
                let span = |name| cell.attr(name).and_then(|it| it.parse().ok()).unwrap_or(1usize);
                let span = |name| span(name).clamp(1, table::MAX_SPAN);
                left += grid[top].iter().skip(left).take_while(|it| it.is_some()).count();
                let (right, content) = (left + span("colspan"), text(&cell));
                for covered in grid[top..].iter_mut().take(span("rowspan")) {
                    covered.resize(covered.len().max(right), None);
                    covered[left..right].fill(Some(content.clone()));
                }
                left = right;
            }
        }
        let fill =
            |row: Vec<Option<String>>| row.into_iter().map(Option::unwrap_or_default).collect();
        let grid: Vec<Vec<String>> = grid.into_iter().map(fill).collect();
        let is_header = |row: &&NodeRef| row.is("thead > tr") || row.find(&["td"]).is_empty();
        let headers = rows.iter().take_while(is_header).count();
        table::sentences(&grid, headers).iter().for_each(|row| self.builder.paragraph(row));
    }
}

fn is_block(name: &str) -> bool {
    BLOCKS.split(' ').any(|block| block == name)
}

/// Other tables only lay out the page.
fn holds_data(table: &NodeRef) -> bool {
    !table.is("[role=presentation], :has(table, h1, h2, h3)") && table.find(&["tr"]).len() > 1
}

/// With a space where a line or a block ends.
fn text(parent: &NodeRef) -> String {
    let part = |node: NodeRef| match node.node_name().as_deref() {
        None if node.is_text() => node.text().to_string(),
        Some(name) if name == "br" || is_block(name) => format!(" {} ", text(&node)),
        _ => text(&node),
    };
    parent.children_it(false).map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::evidence::seeded())]
        #[test]
        fn any_markup_gives_a_sound_document_or_a_reason(
            html in r"(</?(p|h2|table|tr|td|th|br|li|b|title)>|<td (col|row)span=[0-9]{1,3}>|\PC{0,9}|&#x301;|&#1;){0,50}"
        ) {
            match article(&html, "page") {
                Ok(document) => crate::read::builder::assert_sound(&document),
                Err(reason) => assert!(reason.contains("no text"), "{reason}"),
            }
        }
    }
}

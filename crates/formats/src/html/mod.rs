//! Web pages: the article, without the site around it.

mod limits;
mod meta;
mod plain;

pub use plain::{plain_text, visible_text};

use super::builder::Builder;
use super::table::Copies;
use super::{Format, Outcome, Reading, table, whole};
use dom_query::NodeRef;
use dom_smoothie::Readability;
use inquest_common::regex;
use inquest_document::Document;

pub(super) const FORMATS: &[Format] = &[Format::Text { fits, read }];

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
fn article(html: &str, key: &str) -> Result<Document, String> {
    let page = limits::parse(html).map_err(|cause| format!("{cause}; save its text alone"))?;
    let mut meta = meta::read(&page, key);
    page.select(NEVER_TEXT).remove();
    // Captions describe pictures, often those of other stories.
    page.select("figure:not(:has(table, blockquote, pre))").remove();
    limits::shorten_pieces(&page);
    let everything = page.select("body").html();
    let found = Readability::with_document(page, None, None).and_then(|mut it| it.parse()).ok();
    if meta.title.is_empty() {
        meta.title = found.iter().map(|it| inquest_common::text::one_line(&it.title)).collect();
    }
    let content = dom_query::Document::from(found.map_or(everything, |it| it.content));
    let copies = Copies::for_file_of(html.len());
    let mut writer = Writer { builder: Builder::default(), line: String::new(), copies };
    writer.children(&content.root());
    writer.flush();
    let empty = "the page has no text; if scripts draw it, print it to PDF from a browser";
    writer.builder.finish(meta).ok_or_else(|| empty.into())
}

struct Writer {
    builder: Builder,
    line: String,
    copies: Copies,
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
                Some("br") => self.line.replace_range(self.line.trim_end().len().., "\r"),
                Some("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                    self.flush();
                    self.builder.heading(1, &text(&node));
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
                let (content, mut width) = (text(&cell), span("colspan"));
                let mut height = span("rowspan").min(rows.len() - top);
                // The rows below are filled up to this cell too.
                let fits = self.copies.allow(width * height - 1, content.len())
                    && self.copies.allow((height - 1) * left, 0);
                if !fits {
                    (width, height) = (1, 1);
                }
                let right = left + width;
                for covered in &mut grid[top..top + height] {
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
    #[test]
    fn a_long_paragraph_is_read_whole() {
        let text = String::from_iter((0..3000).map(|number| format!("Café & bar {number}. ")));
        let page = format!("<html><body><p>{}</p>", text.replace('&', "&amp;"));
        assert_eq!(super::article(&page, "page.html").unwrap().text.trim(), text.trim());
    }
}

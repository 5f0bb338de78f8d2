//! Keeps a page from taking the HTML parser too long. Its time grows with the square of a
//! page's depth and of a tag's attributes, so both are counted first.

use dom_query::{Document, NodeRef};
use inquest_common::regex;

const MAX_BYTES: usize = 64 << 20;
const MAX_DEPTH: usize = 256;
/// The count of open tags is rough: a drawing's shapes close themselves.
const MAX_OPEN_TAGS: usize = 20 * MAX_DEPTH;
const MAX_ATTRIBUTES: usize = 1000;
const MAX_PIECE_BYTES: usize = 8 << 10;

pub fn parse(html: &str) -> Result<Document, String> {
    if html.len() > MAX_BYTES {
        return Err(format!("a page past the limit of {} MB", MAX_BYTES >> 20));
    }
    count_tags(html)?;
    let page = Document::from(html);
    let mut level = vec![page.root()];
    for _ in 0..=MAX_DEPTH {
        level = level.iter().flat_map(NodeRef::element_children).collect();
    }
    let is_shallow = level.is_empty();
    is_shallow.then_some(page).ok_or_else(too_deep)
}

/// Writing a page out takes time with the square of a text's length if it is full of `&` or
/// no-break spaces. So a long text is cut into neighbouring ones, and a long attribute dropped.
pub fn shorten_pieces(page: &Document) {
    for node in page.root().descendants() {
        let long = node.attrs().into_iter().filter(|it| it.value.len() > MAX_PIECE_BYTES);
        long.for_each(|it| node.remove_attr(&it.name.local));
        if node.is_text() {
            let text = node.text();
            let mut rest: &str = &text;
            while rest.len() > MAX_PIECE_BYTES {
                let (piece, after) = rest.split_at(rest.floor_char_boundary(MAX_PIECE_BYTES));
                node.insert_before(&page.tree.new_text(piece));
                rest = after;
            }
            if rest.len() < text.len() {
                node.set_text(rest);
            }
        }
    }
}

fn count_tags(html: &str) -> Result<(), String> {
    let tags = regex!(
        r#"(?is)<!--.*?(?:-->|\z)|<script[\s>].*?(?:</script|\z)|<style[\s>].*?(?:</style|\z)|</?[a-z](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*"#
    );
    let mut open: Vec<String> = Vec::new();
    for tag in tags.find_iter(html).map(|tag| tag.as_str()) {
        let name =
            tag.trim_start_matches(['<', '/']).split(|c: char| c <= ' ' || c == '/' || c == '>');
        let name = String::from_iter(name.take(1)).to_ascii_lowercase();
        if name.starts_with('!') || name == "script" || name == "style" {
            continue;
        }
        let attribute_ends = regex!(r#"=\s*(?:"[^"]*"|'[^']*')[\s/]*|[\s/]+"#);
        if tag.len() > MAX_ATTRIBUTES && attribute_ends.find_iter(tag).count() > MAX_ATTRIBUTES {
            return Err(format!("a tag has more than the limit of {MAX_ATTRIBUTES} attributes"));
        }
        if tag.starts_with("</") {
            open.truncate(open.iter().rposition(|it| *it == name).unwrap_or(open.len()));
        } else if nests(&name, open.last().map_or("", |last| last)) {
            open.push(name);
        }
        if open.len() > MAX_OPEN_TAGS {
            return Err(too_deep());
        }
    }
    Ok(())
}

/// Some elements hold nothing, and some end where the next begins.
fn nests(name: &str, parent: &str) -> bool {
    let needs_no_end = regex!(
        r"^(a|area|base|br|col|embed|hr|img|input|link|meta|option|p|param|source|td|th|tr|track|wbr)$"
    );
    !needs_no_end.is_match(name)
        && !matches!((name, parent), ("li", "li") | ("dd" | "dt", "dd" | "dt"))
}

fn too_deep() -> String {
    format!("its HTML nests deeper than the limit of {MAX_DEPTH} levels")
}

//! Web pages and filings: the article or the report, without the site around it.

mod blocks;
mod document;
mod edgar;
mod headings;
mod limits;
mod meta;
mod pages;
mod plain;
mod style;
mod write;
mod xbrl;

pub(crate) use document::{article, write_body};
pub use meta::pdf_link;
pub use plain::{plain_text, visible_text};

use super::{Format, HEAD_BYTES, Outcome, Reading, whole};
use inquest_common::regex;

pub(super) const FORMATS: &[Format] = &[edgar::FORMAT, Format::Text { fits, read }];

/// Markdown may open with a `div` or a comment, so only a page's own tags count.
pub(crate) fn fits(head: &str) -> bool {
    regex!(r"(?is)\A\s*(?:(?:<\?xml.*?\?>|<!--.*?-->|<xbrl>)\s*)*<(?:!doctype\s+html|html|head|body|meta|title|article)[\s>]").is_match(head)
        || regex!(r"(?is)\A\s*<(?:div|p|h1|table|section)[\s>].*</\w+>\s*\z").is_match(head)
            && !regex!(r"(?m)^#+ ").is_match(head)
}

/// Whether these bytes are a web page, and not a file or a JATS article.
pub fn is_page(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES as usize)]);
    fits(head.trim_start_matches('\u{feff}')) && !regex!(r"<front[\s>]").is_match(&head)
}

fn read(input: &mut dyn std::io::BufRead, reading: &mut Reading) -> Outcome {
    let document = article(&whole(input)?, reading.name)?;
    reading.document(document);
    Ok(())
}

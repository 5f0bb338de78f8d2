//! Rich Text Format, as it reads with every tracked change accepted.

mod fonts;
mod parser;
mod story;
mod tokens;

use super::blocks;
use crate::{Format, Outcome, Reading};
use parser::Parser;
use tokens::Tokens;

pub const FORMAT: Format =
    Format::Binary { fits: |head| without_preamble(head).starts_with(b"{\\rtf"), read };

fn without_preamble(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start()
}

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut parser = Parser::default();
    Tokens(without_preamble(bytes)).try_for_each(|token| parser.token(token))?;
    if parser.close_all() {
        reading.skip("its end", "the file is cut short; get a new copy");
    }
    if let Some(number) = parser.fonts.unknown_code_page {
        let reason = format!("its code page {number} is not known; save it as DOCX");
        reading.skip("its accented letters", &reason);
    }
    let mut body = parser.story.finish();
    blocks::mark_bold_headings(&mut body);
    blocks::push_notes(&mut body, "Footnotes", parser.footnotes);
    blocks::finish(body, parser.meta, reading)
}

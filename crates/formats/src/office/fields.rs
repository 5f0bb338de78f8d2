//! The instructions of Word's fields, which DOCX and RTF share.

use crate::symbol::Font;
use inquest_common::regex;

pub fn is_contents(instruction: &str) -> bool {
    regex!(r"(?i)^\s*TOC\b").is_match(instruction)
}

/// The character of a field such as `SYMBOL 109 \f "Symbol"`, whose result Word leaves empty.
pub fn symbol(instruction: &str) -> Option<char> {
    let found = regex!(r#"(?i)^\s*SYMBOL\s+(0x)?([0-9a-f]+)(?:.*\\f\s*("[^"]*"|\S+))?"#)
        .captures(instruction)?;
    let code = u32::from_str_radix(&found[2], if found.get(1).is_some() { 16 } else { 10 }).ok()?;
    let font = found.get(3).map_or(Font::Text, |name| Font::named(name.as_str()));
    u8::try_from(code).map(|code| font.glyph(code)).ok().or(char::from_u32(code))
}

//! Says when a file is not text, or has an encoding that the detector cannot tell.

use encoding_rs::{Encoding, UTF_8};

pub const NOT_TEXT: &str = "not a kind of file that Inquest reads, or UTF-16 text with no byte \
    order mark; save text as UTF-8, and see docs/files.md for the formats";

/// Text may hold a stray control character, but not many.
pub fn is_text(head: &str) -> bool {
    let controls = head.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    controls.count() <= head.len() / 200 + usize::from(head.len() > 32)
}

/// Why the letters outside ASCII may come out wrong, if they may.
pub fn warning(head: &[u8], encoding: &'static Encoding) -> Option<&'static str> {
    if encoding == UTF_8 || head.is_ascii() || Encoding::for_bom(head).is_some() {
        return None;
    }
    let valid = head.utf8_chunks().flat_map(|it| it.valid().chars()).filter(|c| !c.is_ascii());
    if valid.count() >= head.utf8_chunks().filter(|it| !it.invalid().is_empty()).count() {
        return Some(
            "they may be wrong, as it mixes UTF-8 with another encoding; save it as UTF-8",
        );
    }
    (head.contains(&b'\r') && !head.contains(&b'\n'))
        .then_some("they may be wrong, as it has the old Macintosh text format; save it as UTF-8")
}

//! Says when a file is not text, or has an encoding that the detector cannot tell.

use encoding_rs::{Encoding, MACINTOSH, UTF_8};
use std::io::{self, Read};

pub const NOT_TEXT: &str = "not a kind of file that Inquest reads, or UTF-16 text with no byte \
    order mark; save text as UTF-8, and see docs/files.md for the formats";

pub const MIXED: &str = "it mixes UTF-8 with another encoding; save it as UTF-8";

/// Text may hold a stray control character, but not many.
pub fn is_text(head: &str) -> bool {
    let controls = head.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    controls.count() <= head.len() / 200 + usize::from(head.len() > 32)
}

/// The encoding to read a file in, given the detector's guess, and whether some of its bytes are
/// in another. Those are then shown as unknown, and not as the wrong letters.
pub fn settle(
    head: &[u8],
    file: impl Read,
    encoding: &'static Encoding,
) -> io::Result<(&'static Encoding, bool)> {
    let encoding = Encoding::for_bom(head).map_or(encoding, |marked| marked.0);
    if !encoding.is_ascii_compatible() {
        return Ok((encoding, false));
    }
    // The detector sees only a sample, and the stray bytes may be anywhere.
    let (valid, invalid) = count_utf8(file)?;
    let is_legacy = invalid > 0 && encoding.is_single_byte();
    Ok(match () {
        () if invalid > 0 && encoding == UTF_8 || is_legacy && valid >= invalid => (UTF_8, true),
        // Only the old Macintosh ends its lines so, and the detector does not know its encoding.
        () if is_legacy && head.contains(&b'\r') && !head.contains(&b'\n') => (MACINTOSH, false),
        () => (encoding, false),
    })
}

/// How many sequences outside ASCII are valid UTF-8, and how many are not.
fn count_utf8(mut file: impl Read) -> io::Result<(usize, usize)> {
    let (mut block, mut valid, mut invalid) = (Vec::new(), 0, 0);
    loop {
        let is_last = file.by_ref().take(1 << 16).read_to_end(&mut block)? == 0;
        // A character that the block's end may have cut waits for the next block.
        let cut = block.iter().rev().take(3).position(|&byte| byte >= 0xc0).filter(|_| !is_last);
        let end = block.len() - cut.map_or(0, |from_end| from_end + 1);
        if !block.is_ascii() {
            for chunk in block[..end].utf8_chunks() {
                valid += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
                invalid += usize::from(!chunk.invalid().is_empty());
            }
        }
        if is_last {
            return Ok((valid, invalid));
        }
        block.drain(..end);
    }
}

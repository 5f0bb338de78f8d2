//! Tells a text's encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use std::io::{Read, Seek};

/// An encoding is told from about this much text, wherever in the file it stands.
const SAMPLE_BYTES: usize = 64 << 10;
/// Fewer bytes outside ASCII than this say too little to tell one alphabet from another.
const TELLING_BYTES: usize = 8;

/// `None` for a file that is not text. Leaves `input` at its start.
pub fn encoding(
    head: &[u8],
    input: &mut (impl Read + Seek),
) -> std::io::Result<Option<&'static Encoding>> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return Ok(is_text(encoding.decode(head).0.as_bytes()).then_some(encoding));
    }
    if !is_text(head) {
        return Ok(unmarked_utf16(head));
    }
    if head.is_ascii() && head.windows(3).any(|bytes| bytes == b"\x1b$B") {
        return Ok(Some(ISO_2022_JP));
    }
    let sample = sample(input)?;
    input.rewind()?;
    Ok(Some(guess(&sample)))
}

/// Text may hold a stray control character, but not many.
fn is_text(bytes: &[u8]) -> bool {
    let controls = bytes.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    controls.count() <= bytes.len() / 200 + usize::from(bytes.len() > 32)
}

fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let ascii = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling(head).0;
        let is_sound = is_text(text.as_bytes()) && text.matches('\u{fffd}').count() <= 1;
        let count = text.bytes().filter(u8::is_ascii).count();
        (is_sound && count * 100 > head.len()).then_some((count, encoding))
    };
    [UTF_16BE, UTF_16LE].into_iter().filter_map(ascii).max_by_key(|it| it.0).map(|it| it.1)
}

/// The lines that are not plain ASCII.
fn sample(input: &mut impl Read) -> std::io::Result<Vec<u8>> {
    let (mut sample, mut block) = (Vec::new(), Vec::new());
    while sample.len() < SAMPLE_BYTES {
        block.clear();
        if input.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut block)? == 0 {
            break;
        }
        if !block.is_ascii() {
            let lines = block.split_inclusive(|&byte| byte == b'\n');
            sample.extend(lines.filter(|line| !line.is_ascii()).flatten());
        }
    }
    Ok(sample)
}

fn guess(sample: &[u8]) -> &'static Encoding {
    let (mut sound, mut broken) = (0, 0);
    for chunk in sample.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    if sound >= broken {
        return UTF_8;
    }
    // After a letter, these bytes are Mac Roman's accented letters and Windows' rarest signs.
    let in_words = sample.windows(2).filter(|it| it[0].is_ascii_alphabetic());
    let count = |bytes: &[u8]| in_words.clone().filter(|it| bytes.contains(&it[1])).count();
    let outside_ascii = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let stand_alone = !sample.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    let has_windows_letters = sample.iter().any(|&byte| byte >= 0xe0);
    if !has_windows_letters
        && count(b"\x87\x88\x89\x8a\x8d\x8e\x8f\x90\x9a\x9f\xd5") * 4 > outside_ascii
    {
        return MACINTOSH;
    }
    if outside_ascii < TELLING_BYTES && stand_alone {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

/// UTF-8 input passes unchecked: `text` mends it.
pub fn utf8(input: impl Read, encoding: &'static Encoding) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding).filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}

/// Bytes that break a UTF-8 file were most likely pasted in from Windows-1252.
pub fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let parts = error.as_bytes().utf8_chunks().flat_map(|chunk| {
            [Cow::from(chunk.valid()), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
        });
        parts.collect()
    })
}

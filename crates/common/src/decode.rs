//! Bytes to text. A byte order mark decides the encoding, and otherwise `chardetng` does.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::io::{self, Read};

/// The detector is slow, so it stops this many blocks after the first byte that is not ASCII.
const SAMPLE_BLOCKS: usize = 4;
const BLOCK_BYTES: u64 = 16 << 10;
/// A Western domain, so that one or two accents are not taken for another alphabet.
const DOMAIN_HINT: &[u8] = b"uk";

/// The text of a file, with no byte order mark.
pub fn text(bytes: &[u8]) -> String {
    encoding(bytes).expect("reading from memory cannot fail").decode(bytes).0.into_owned()
}

/// The encoding of a stream, unless it starts with a byte order mark, which decoders obey.
pub fn encoding(mut input: impl Read) -> io::Result<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    let (mut block, mut sampled) = (Vec::new(), 0);
    while sampled < SAMPLE_BLOCKS && input.by_ref().take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
        sampled += usize::from(detector.feed(&block, false));
        block.clear();
    }
    Ok(detector.guess(Some(DOMAIN_HINT), Utf8Detection::Allow))
}

/// A stream as UTF-8, with no byte order mark.
pub fn reader(input: impl Read, encoding: &'static Encoding) -> impl Read {
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build(input)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn text_is_read_back_in_its_own_encoding() {
        for (encoding, text) in [
            (UTF_8, "Müller’s café"),
            (WINDOWS_1252, "A naïve estimate"),
            (WINDOWS_1252, "It cost £5, or €6"),
            (WINDOWS_1252, "It cost £5"),
            (WINDOWS_1252, "Muñoz, Søren"),
            (WINDOWS_1252, "Take 5 µg at 37 °C"),
            (WINDOWS_1252, "The farmer’s beans"),
            (WINDOWS_1251, "Мульча повысила урожай фасоли"),
            (SHIFT_JIS, "架空の農場における敷きわらと豆の収量について"),
            (ISO_2022_JP, "架空の農場における敷きわら"),
        ] {
            let text = format!("{}{text}\n", "Plain lines come first.\n".repeat(170));
            assert_eq!(super::text(&encoding.encode(&text).0), text, "{}", encoding.name());
        }
        let wide = Vec::from_iter("\u{feff}café".encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(super::text(&wide), "café");
    }
}

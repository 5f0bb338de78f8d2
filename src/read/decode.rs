//! Tells a text's encoding.

use encoding_rs::{Encoding, UTF_8};
use std::io::{Read, Seek};

/// `None` for a file that is not text. Leaves `input` at its start.
pub fn encoding(
    head: &[u8],
    _input: &mut (impl Read + Seek),
) -> std::io::Result<Option<&'static Encoding>> {
    Ok(Encoding::for_bom(head)
        .map(|(encoding, _)| encoding)
        .or((!head.contains(&0)).then_some(UTF_8)))
}

pub fn utf8(input: impl Read, encoding: &'static Encoding) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .strip_bom(true)
        .build(input)
}

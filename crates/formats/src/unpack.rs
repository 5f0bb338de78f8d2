//! Zip, gzip and tar archives of other files. Nothing is written to disk.

use super::archive::{self, Archive};
use super::{Format, Outcome, Reading};
use flate2::read::MultiGzDecoder;
use inquest_common::regex;
use std::io::Read;
use zip::result::ZipError;

pub(super) const FORMATS: &[Format] = &[
    Format::Binary { fits: |head| head.starts_with(b"\x1f\x8b\x08"), read: gzip },
    Format::Binary { fits: is_tar, read: |bytes, reading| tar(bytes, reading) },
    Format::Binary {
        fits: |head| OTHER_ARCHIVES.iter().any(|signature| head.starts_with(signature)),
        read: |_, _| Err("an archive that is not zip, gzip or tar; unpack it".into()),
    },
];

/// 7z, RAR, xz, Zstandard and bzip2.
const OTHER_ARCHIVES: [&[u8]; 5] =
    [b"7z\xbc\xaf", b"Rar!\x1a\x07", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh91AY&SY"];
const TAR_HEADER_BYTES: u64 = 512;
const EMPTY: &str = "the archive holds no files";

pub fn zip(mut zip: Archive, reading: &mut Reading) -> Outcome {
    // The parts of a document of some other program are not files of the user's.
    if archive::has(&zip, "[Content_Types].xml")
        || archive::has(&zip, "Index/Document.iwa")
        || !archive::media_type(&mut zip).is_empty()
    {
        return Err(
            "a kind of document that Inquest does not read; save it as PDF, DOCX or XLSX".into()
        );
    }
    let mut outcome = Err(EMPTY.into());
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).and_then(Result::ok);
        let name = name.map_or_else(|| format!("file {}", index + 1), |name| tidy(&name));
        if name.ends_with('/') || is_hidden(&name) {
            continue;
        }
        within_limits(&name, reading)?;
        outcome = Ok(());
        match zip.by_index(index) {
            Ok(entry) if entry.is_symlink() => reading.skip_member(&name, LINK),
            Ok(entry) => reading.member(&name, entry),
            Err(error) => reading.skip_member(&name, &why_not_opened(error)),
        }
    }
    outcome
}

const LINK: &str = "it is only a link to another file; unpack the archive to follow it";

fn why_not_opened(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            "it needs a password, or has an unusual compression; unpack the archive".into()
        }
        error => archive::damaged(error),
    }
}

/// What gzip holds keeps the file's name, as it is that one file and no member among others.
fn gzip(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let (mut content, mut head) = (MultiGzDecoder::new(bytes), Vec::new());
    content.by_ref().take(TAR_HEADER_BYTES).read_to_end(&mut head).map_err(archive::damaged)?;
    let content = head.as_slice().chain(content);
    if is_tar(&head) { tar(content, reading) } else { reading.inner(reading.name, content) }
}

fn is_tar(head: &[u8]) -> bool {
    head.get(257..).is_some_and(|it| it.starts_with(b"ustar\0") || it.starts_with(b"ustar  \0"))
}

fn tar(content: impl Read, reading: &mut Reading) -> Outcome {
    let budget = reading.nesting.budget;
    // Passing over an entry, or reading a long name, expands it too.
    let allowed = budget.bytes_left() + 1;
    let mut tar = tar::Archive::new(content.take(allowed));
    let outcome = tar_members(&mut tar, reading);
    let expanded = allowed - tar.into_inner().limit();
    let counted = allowed - 1 - budget.bytes_left();
    let within_limits = budget.spend(expanded.saturating_sub(counted));
    if outcome.is_err() { within_limits.and(outcome) } else { outcome }
}

fn tar_members(tar: &mut tar::Archive<impl Read>, reading: &mut Reading) -> Outcome {
    let mut outcome = Err(EMPTY.into());
    for entry in tar.entries().map_err(archive::damaged)? {
        let entry = entry.map_err(archive::damaged)?;
        let name = tidy(&String::from_utf8_lossy(&entry.path_bytes()));
        let (kind, size) = (entry.header().entry_type(), entry.size());
        if kind.is_dir() || kind.is_pax_global_extensions() || is_hidden(&name) {
            continue;
        }
        within_limits(&name, reading)?;
        outcome = Ok(());
        match kind.is_symlink() || kind.is_hard_link() {
            true => reading.skip_member(&name, LINK),
            false => reading.member(&name, Exact(entry.take(size))),
        }
    }
    outcome
}

/// Fails if the input ends early, which tar's own reader lets pass.
struct Exact<R>(std::io::Take<R>);

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                Err(std::io::ErrorKind::UnexpectedEof.into())
            }
            read => Ok(read),
        }
    }
}

/// Past a limit, the rest of an archive gets one message and not one for each member.
fn within_limits(next: &str, reading: &Reading) -> Outcome {
    let spent = reading.nesting.budget.spend(0);
    spent.map_err(|reason| format!("`{next}` and the files after it: {reason}"))
}

fn tidy(name: &str) -> String {
    regex!(r"\A(?:\.{0,2}/)+").replace(&name.replace('\\', "/"), "").into()
}

/// What is passed over in a folder too, and what macOS and Windows add to an archive.
fn is_hidden(name: &str) -> bool {
    regex!(r"(?:\A|/)(?:\.[^./]|~\$|__MACOSX/|Thumbs\.db\z|desktop\.ini\z)").is_match(name)
}

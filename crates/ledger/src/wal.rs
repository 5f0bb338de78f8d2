//! Tells a corrupted write-ahead log from one that a crash cut short.
//!
//! SQLite treats both alike: it keeps the frames before the first bad one, and overwrites the
//! rest without a word. The format is at <https://sqlite.org/fileformat2.html#walformat>.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

const HEADER: usize = 32;
const FRAME_HEADER: usize = 24;
/// Its last bit gives the byte order of the checksums.
const MAGIC: u32 = 0x377f_0682;

type Checksum = [u32; 2];

pub fn has_lost_commits(log: &Path) -> bool {
    // A frame that is being written looks bad too, but not twice.
    garbled_frame(log).is_some_and(|frame| garbled_frame(log) == Some(frame))
}

/// The first bad frame, or 0 for the header, if no crash can explain it. A transaction begins
/// only once the last is on the disk, so a crash leaves nothing that builds on a torn one.
fn garbled_frame(log: &Path) -> Option<usize> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(log).ok()?);
    let mut header = [0; HEADER];
    file.read_exact(&mut header).ok()?;
    let (magic, page, salts) = (word(&header, 0), word(&header, 8), &header[16..24]);
    let order = if magic & 1 == 1 { u32::from_be_bytes } else { u32::from_le_bytes };
    let mut last = stored(&header, 24);
    if magic & !1 != MAGIC || page > 1 << 16 || sum([0, 0], &header[..24], order) != last {
        // The header is on the disk before any frame is written.
        return file.read_exact(&mut [0]).ok().map(|()| 0);
    }
    let mut frame = vec![0; FRAME_HEADER + page as usize];
    let (mut first_bad, mut follows_commit) = (None, false);
    for number in 1.. {
        file.read_exact(&mut frame).ok()?;
        // Frames with other salts are left over from before the last checkpoint.
        let is_good = frame[8..16] == *salts
            && sum(sum(last, &frame[..8], order), &frame[FRAME_HEADER..], order)
                == stored(&frame, 16);
        if !is_good {
            first_bad.get_or_insert(number);
        } else if follows_commit && first_bad.is_some() {
            break;
        }
        (last, follows_commit) = (stored(&frame, 16), word(&frame, 4) != 0);
    }
    first_bad
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|offset| bytes[at + offset]))
}

fn stored(bytes: &[u8], at: usize) -> Checksum {
    [word(bytes, at), word(bytes, at + 4)]
}

fn sum(start: Checksum, bytes: &[u8], order: fn([u8; 4]) -> u32) -> Checksum {
    let (pairs, _) = bytes.as_chunks::<4>().0.as_chunks::<2>();
    pairs.iter().fold(start, |[a, b], &[x, y]| {
        let a = a.wrapping_add(order(x)).wrapping_add(b);
        [a, b.wrapping_add(order(y)).wrapping_add(a)]
    })
}

//! Raised and struck-out parts of an XLS cell. calamine gives a shared string without its runs of
//! formatting, so those are read here (MS-XLS, sections 2.4.265 and 2.5.293).

use crate::scripts;
use foldhash::HashMap;

/// From this UTF-16 unit on, a string is in the font of this number.
pub type Run = (u16, u16);

#[derive(Clone, Copy, Default)]
pub struct Font {
    pub is_bold: bool,
    pub is_struck: bool,
    pub is_raised: bool,
}

/// The table of shared strings: its record, and those that continue it.
struct Table<'a> {
    part: &'a [u8],
    rest: std::slice::Iter<'a, &'a [u8]>,
}

impl Table<'_> {
    fn byte(&mut self) -> Option<u8> {
        while self.part.is_empty() {
            self.part = self.rest.next()?;
        }
        self.part.split_off_first().copied()
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    fn runs_of_next_string(&mut self) -> Option<Vec<Run>> {
        let (length, mut flags) = (self.word()?, self.byte()?);
        let runs = if flags & 8 != 0 { self.word()? } else { 0 };
        let [low, high] = if flags & 4 != 0 { [self.word()?, self.word()?] } else { [0, 0] };
        for _ in 0..length {
            // A record that starts within the letters says anew how wide they are.
            if self.part.is_empty() {
                flags = self.byte()?;
            }
            (0..=flags & 1).try_for_each(|_| self.byte().map(drop))?;
        }
        let runs = (0..runs).map(|_| Some((self.word()?, self.word()?))).collect();
        let phonetic = u32::from(high) << 16 | u32::from(low);
        (0..phonetic).try_for_each(|_| self.byte().map(drop))?;
        runs
    }
}

/// The runs of each shared string that has any, by the string's number.
pub fn read(records: &[&[u8]]) -> HashMap<u32, Vec<Run>> {
    let mut rest = records.iter();
    let part = rest.next().and_then(|first| first.get(8..)).unwrap_or_default();
    let mut table = Table { part, rest };
    let strings = (0..).zip(std::iter::from_fn(|| table.runs_of_next_string()));
    strings.filter(|it| !it.1.is_empty()).collect()
}

/// A string as it is shown. `own` is the cell's font, which holds until the first run.
pub fn shown(text: &str, own: Font, runs: &[Run], font: impl Fn(u16) -> Font) -> String {
    let units = Vec::from_iter(text.encode_utf16());
    let starts = runs.iter().map(|&(start, id)| (usize::from(start), font(id)));
    let (mut shown, mut from, mut current) = (String::new(), 0, own);
    for (start, next) in starts.chain([(units.len(), own)]) {
        let end = start.clamp(from, units.len());
        let part = String::from_utf16_lossy(&units[from..end]);
        match current {
            Font { is_struck: true, .. } => {}
            Font { is_raised: true, .. } => {
                shown += &scripts::superscript(&part);
                shown.extend(part.ends_with(' ').then_some(' '));
            }
            _ => shown += &part,
        }
        (from, current) = (end, next);
    }
    shown
}

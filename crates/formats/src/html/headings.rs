//! Finds the headings of a page that marks them only by their type, as filings do.

use super::blocks::{Block, Text};
use crate::table;
use foldhash::HashMap;
use inquest_common::pattern;
use std::collections::BTreeSet;

const MAX_BYTES: usize = 160;
const MAX_ITEM_BYTES: usize = 220;

/// The levels of a filing's fixed divisions. Other headings rank below them, by their type.
const PART: u8 = 1;
const ITEM: u8 = 2;
const NOTES: u8 = 3;
const NOTE: u8 = 4;

/// Larger type first, then bold, capitals and underlining, and italics last.
type Rank = (std::cmp::Reverse<u32>, [bool; 4]);

pub fn mark(blocks: &mut [Block]) {
    let body_size = body_size(blocks);
    let rank_of = |block: &Block| {
        if let Block::Paragraph(text) = block { rank(text, body_size) } else { None }
    };
    let ranks = Vec::from_iter(blocks.iter().map(rank_of));
    let order = Vec::from_iter(BTreeSet::from_iter(ranks.iter().flatten().copied()));
    let deepest = blocks
        .iter()
        .filter_map(|it| if let Block::Heading(level, _) = it { Some(*level) } else { None });
    let below = deepest.max().unwrap_or(0).max(NOTE) + 1;
    let mut is_in_notes = false;
    for (block, rank) in blocks.iter_mut().zip(ranks) {
        let Block::Paragraph(text) = block else { continue };
        let by_type =
            rank.map(|rank| order.partition_point(|it| *it < rank).min(100) as u8 + below);
        if let Some(level) = division(text, rank.is_some(), &mut is_in_notes).or(by_type) {
            *block = Block::Heading(level, std::mem::take(text));
        }
    }
}

fn division(text: &Text, stands_out: bool, is_in_notes: &mut bool) -> Option<u8> {
    let words = &*text.words;
    // A line of the contents ends in a page number.
    let is_listed = text.look.is_link
        || pattern!(r"[a-z.\]] (?:F-)?[0-9]{1,3}$").is_match(words) && !stands_out;
    if words.len() > MAX_ITEM_BYTES || is_listed {
        return None;
    }
    let item = pattern!(
        r"^(?i:items?) [0-9]{1,2}(?:\.[0-9]{2}|[A-D])?(?: and [0-9][A-D]?)?(?:[.:]| ?[—–-]| [A-Z\[]|$)"
    );
    let is_plain_title = !pattern!(r"\b(?:is|are|was|see|refer)\b").is_match(words);
    let level = if pattern!(r"^(?i:part) (?:IV|I{1,3})(?:$|[.:]| ?[—–-]| [A-Z]{2})").is_match(words) && is_plain_title {
        PART
    } else if item.is_match(words) && (stands_out || is_plain_title) {
        ITEM
    } else if pattern!(r"(?i)^notes to (?:the )?[a-z ]{0,40}financial statements$").is_match(words.trim_end_matches(" (Unaudited)")) {
        *is_in_notes = true;
        return Some(NOTES);
    } else if pattern!(r"^(?i:note) [0-9]{1,2}(?:[.:]| ?[—–-]| [A-Z])").is_match(words) && (stands_out || text.look.is_bold) {
        return Some(NOTE);
    } else if !stands_out || !*is_in_notes {
        return None;
    } else if pattern!(r"^\(?[0-9]{1,2}[.)] ?[A-Z]").is_match(words) {
        return Some(NOTE);
    } else if pattern!(r"(?i)^(?:reports? of (?:independent|management)|management.s report|signatures?$|exhibit index|index to exhibits|schedule I)").is_match(words) {
        NOTES
    } else {
        return None;
    };
    *is_in_notes = false;
    Some(level)
}

/// `None` unless it is short, and set apart by its type.
fn rank(Text { words, look, .. }: &Text, body_size: f32) -> Option<Rank> {
    let is_larger = body_size > 0.0 && look.size >= body_size * 1.15;
    if !(look.is_bold || look.is_italic || look.is_underlined || is_larger)
        || look.is_link
        || words.len() > MAX_BYTES
    {
        return None;
    }
    let is_sentence = words.ends_with(['.', ',', ';', '!', '”']) && words.matches(' ').count() > 3;
    let is_aside =
        words.starts_with('(') && words.ends_with(')') || words.starts_with(['•', '*', '☒', '☐']);
    let has_words = words.chars().filter(|c| c.is_alphabetic()).count() > 1;
    // A brand's name may start in lower case, as "iBoat" does.
    let is_lower = pattern!(r"^\p{Ll}(?:\P{Lu}|$)").is_match(words);
    if is_sentence || is_aside || !has_words || is_lower && !look.is_bold || table::is_note(words) {
        return None;
    }
    let size = if look.size > 0.0 { look.size } else { body_size };
    let has_lowercase = words.contains(char::is_lowercase) || words.len() < 6;
    Some((
        std::cmp::Reverse(size.round() as u32),
        [!look.is_bold, look.is_italic, has_lowercase, !look.is_underlined],
    ))
}

/// The size in which most of the text is set.
fn body_size(blocks: &[Block]) -> f32 {
    let mut bytes = HashMap::<u32, usize>::default();
    for block in blocks {
        if let Block::Paragraph(text) = block {
            *bytes.entry(text.look.size.to_bits()).or_default() += text.words.len();
        }
    }
    bytes
        .into_iter()
        .max_by_key(|&(size, bytes)| (bytes, size))
        .map_or(0.0, |it| f32::from_bits(it.0))
}

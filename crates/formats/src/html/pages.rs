//! Drops the running heads and page numbers of a file that has page breaks.

use super::blocks::Block;
use crate::table;
use foldhash::{HashMap, HashSet};
use inquest_common::pattern;

/// How many lines at each end of a page may be running heads.
const MAX_LINES: usize = 4;
const MAX_BYTES: usize = 160;
const MIN_PAGES: usize = 3;

pub fn drop_running_heads(blocks: &mut Vec<Block>) {
    let mut pages = Vec::new();
    let mut start = 0;
    for page in blocks.split(|block| matches!(block, Block::PageBreak)) {
        pages.push(start..start + page.len());
        start += page.len() + 1;
    }
    if pages.len() < 2 {
        return;
    }
    let tops = Vec::from_iter(pages.iter().map(|page| edge(blocks, page.clone())));
    let feet = Vec::from_iter(pages.iter().map(|page| edge(blocks, page.clone().rev())));
    let dropped =
        HashSet::from_iter(repeated(&tops, true).into_iter().chain(repeated(&feet, false)));
    let mut places = 0..;
    blocks.retain(|_| places.next().is_some_and(|at| !dropped.contains(&at)));
}

struct Line<'a> {
    at: usize,
    words: &'a str,
    is_link: bool,
}

/// The short lines at one end of a page, from the edge inwards.
fn edge(blocks: &[Block], places: impl Iterator<Item = usize>) -> Vec<Line<'_>> {
    let line = |at: usize| match &blocks[at] {
        Block::Paragraph(text) | Block::Heading(_, text)
            if text.words.len() <= MAX_BYTES
                && text.facts.is_empty()
                && !table::is_note(&text.words) =>
        {
            Some(Line { at, words: &text.words, is_link: text.look.is_link })
        }
        _ => None,
    };
    places.take(MAX_LINES).map_while(line).collect()
}

/// A line's words, and its words with its first or last number counted from the page's own.
fn keys(words: &str, page: usize) -> Vec<String> {
    let numbers = || pattern!(r"\b[0-9]{1,3}\b").find_iter(words);
    let counted = [numbers().next(), numbers().last()].into_iter().flatten().filter_map(|found| {
        let offset = found.as_str().parse::<i64>().ok()? - page as i64;
        Some(format!("{}\n{offset}\n{}", &words[..found.start()], &words[found.end()..]))
    });
    let is_numbered_part =
        pattern!(r"(?i)^(?:item|note|table|figure|chapter|section|exhibit) [0-9]").is_match(words);
    let mut keys = Vec::from_iter(counted.filter(|_| !is_numbered_part).chain([words.into()]));
    keys.dedup();
    keys
}

/// A head's first appearance is kept if `keeps_first`, since it may be a section's title.
fn repeated(edges: &[Vec<Line>], keeps_first: bool) -> Vec<usize> {
    let mut pages_of = HashMap::<String, Vec<usize>>::default();
    for (page, lines) in edges.iter().enumerate() {
        for key in lines.iter().flat_map(|line| keys(line.words, page)) {
            pages_of.entry(key).or_default().push(page);
        }
    }
    let number = pattern!(
        r"(?i)^[-–— ]*(?:page )?(?:(?:[a-z]-)?[0-9]{1,3}(?: of [0-9]+)?|[ivx]{1,5})[-–—. ]*$"
    );
    let mut dropped = Vec::new();
    for (page, lines) in edges.iter().enumerate() {
        for line in lines {
            let recurs = |key: &String| {
                let pages = &pages_of[key];
                let at = pages.partition_point(|it| *it < page);
                let follows = at > 0 && page - pages[at - 1] <= 2;
                let is_followed =
                    pages.get(at + 1).is_some_and(|next| (1..=2).contains(&(next - page)));
                pages.len() >= MIN_PAGES.min(edges.len())
                    && (follows || is_followed && !(keeps_first && key == line.words))
            };
            let is_link_back =
                line.is_link && pattern!(r"(?i)\b(?:contents|index)\b").is_match(line.words);
            if is_link_back
                || number.is_match(line.words)
                || keys(line.words, page).iter().any(recurs)
            {
                dropped.push(line.at);
            }
        }
    }
    dropped
}

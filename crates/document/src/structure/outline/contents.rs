//! Finds tables of contents. A heading alone proves nothing, since filings print "Table of
//! Contents" at the top of every page, so the entries must look like entries.

use super::entry::Entry;
use super::vocabulary::name;
use crate::structure::SectionRole;
use inquest_common::regex;
use std::collections::HashMap;
use std::ops::Range;

const MIN_ENTRIES: usize = 3;
/// Without a heading or dot leaders.
const MIN_BARE_ENTRIES: usize = 5;
/// This many other short lines may stand between two entries: "Part II", or a wrapped title.
const MAX_GAP: usize = 4;
const MAX_LINE_BYTES: usize = 200;

/// The lines that are contents, as ranges of `entries`.
pub fn find(entries: &[Entry]) -> Vec<Range<usize>> {
    let titles = entries.iter().enumerate().filter(|(_, it)| it.is_title() && !it.name.is_empty());
    let last_title: HashMap<&str, usize> = titles.map(|(at, it)| (&*it.name, at)).collect();
    let recurs = |name: &str, after: usize| last_title.get(name).is_some_and(|&at| at > after);
    let mut found = numbered(entries, &recurs);
    found.extend(unnumbered(entries, &recurs));
    found
}

/// A line that ends with a page number.
struct Pointer {
    at: usize,
    name: String,
    /// Several, if lines with dot leaders were joined into one paragraph.
    pages: Vec<u32>,
    has_leaders: bool,
}

fn pointer(at: usize, text: &str) -> Option<Pointer> {
    if !text.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let leaders = regex!(r"(?:[.·…_] ?){4,} ?([0-9]{1,4})(?: |$)");
    let pages = Vec::from_iter(leaders.captures_iter(text).filter_map(|it| it[1].parse().ok()));
    if let Some(first) = leaders.find(text).filter(|_| text.len() <= pages.len() * 400) {
        return Some(Pointer { at, name: name(&text[..first.start()]), pages, has_leaders: true });
    }
    let page = regex!(r"^(.*[^0-9$€£ ,])[ \t]+(?:[A-Z]-)?([0-9]{1,3})(?: ?[-–] ?[0-9]{1,3})?$");
    let found = page.captures(Some(text).filter(|it| it.len() <= MAX_LINE_BYTES)?)?;
    let name = Some(name(&found[1])).filter(|it| it.contains(char::is_alphabetic))?;
    Some(Pointer { at, name, pages: vec![found[2].parse().ok()?], has_leaders: false })
}

fn numbered(entries: &[Entry], recurs: &dyn Fn(&str, usize) -> bool) -> Vec<Range<usize>> {
    let pointers = entries.iter().enumerate().filter_map(|(at, it)| pointer(at, &it.line.text));
    let pointers: Vec<_> = pointers.collect();
    let adjacent = |a: &Pointer, b: &Pointer| {
        b.at - a.at <= MAX_GAP + 1 && entries[a.at + 1..b.at].iter().all(is_filler)
    };
    let contents = |run: &[Pointer]| {
        let (first, last) = (run.first()?.at, run.last()?.at);
        let pages = Vec::from_iter(run.iter().flat_map(|it| it.pages.iter().copied()));
        let falls = pages.windows(2).filter(|pair| pair[1] < pair[0]).count();
        if pages.len() < MIN_ENTRIES || falls * 6 > pages.len() {
            return None;
        }
        let above = (first.saturating_sub(MAX_GAP + 2)..first).rev();
        let mut above = above.take_while(|&at| is_filler(&entries[at]));
        let heading = above.find(|&at| entries[at].named == Some(SectionRole::Contents));
        let later = run.iter().filter(|it| recurs(&it.name, last)).count();
        let has_leaders = run.iter().all(|it| it.has_leaders);
        let is_contents = match heading {
            Some(at) if at + 1 == first && !entries[first].line.is_data() => true,
            _ if heading.is_some() || has_leaders && later > 0 => {
                has_leaders || later * 4 >= run.len()
            }
            _ => run.len() >= MIN_BARE_ENTRIES && later * 2 > run.len(),
        };
        let opens_part = first > 0 && super::filing::part(&entries[first - 1].line.text).is_some();
        is_contents.then(|| heading.unwrap_or(first - usize::from(opens_part))..last + 1)
    };
    pointers.chunk_by(adjacent).filter_map(contents).collect()
}

/// A list of links has no page numbers. It needs a heading, or else to list a form's Items.
fn unnumbered(entries: &[Entry], recurs: &dyn Fn(&str, usize) -> bool) -> Vec<Range<usize>> {
    let (mut found, mut first) = (Vec::new(), 0);
    while let Some(entry) = entries.get(first) {
        let is_headed = entry.named == Some(SectionRole::Contents);
        let is_listed = |it: &Entry| is_headed || super::filing::is_item_or_part(&it.line.text);
        let (mut names, mut end) = (std::collections::HashSet::new(), first + 1);
        let lines = entries.iter().enumerate().skip(first + usize::from(is_headed));
        for (at, it) in lines.take_while(|_| is_listed(entry)) {
            // The list is over at a heading, or where one of its titles comes again.
            let is_heading = it.level.is_some() && !super::filing::is_item_or_part(&it.line.text);
            if is_heading && !names.is_empty()
                || at > end + 2
                || !is_filler(it)
                || names.contains(&it.name)
            {
                break;
            }
            if is_listed(it) && recurs(&it.name, at) {
                names.insert(&it.name);
                end = at + 1;
            }
        }
        if names.len() >= if is_headed { MIN_ENTRIES } else { MIN_BARE_ENTRIES } {
            found.push(first..end);
        }
        first = end;
    }
    found
}

/// Short, and no sentence.
fn is_filler(entry: &Entry) -> bool {
    let text = &entry.line.text;
    let is_sentence = text.ends_with('.') && text.split(' ').count() > 4;
    text.len() <= MAX_LINE_BYTES && (!is_sentence || super::filing::is_item_or_part(text))
}

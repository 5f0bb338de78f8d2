//! Finds reference lists, under a heading or by the shape of their entries.

use super::entry::Entry;
use crate::structure::SectionRole;
use inquest_common::pattern;
use std::ops::Range;

/// A list without a heading has at least this many citations.
const MIN_CITATIONS: usize = 4;
/// This many other lines, such as the halves of a broken entry, may stand between two of them.
const MAX_GAP: usize = 2;

/// The lines that are references, as ranges of `entries`.
pub fn find(entries: &[Entry]) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(entry) = entries.get(at) {
        if entry.named != Some(SectionRole::References) {
            at += 1;
            continue;
        }
        let is_stated = entry.stated.is_some();
        let goes_on = |it: &&Entry| match is_stated {
            true => it.level.is_none() && !it.line.is_data() && !is_caption(&it.line.text),
            false => may_be_listed(it) && it.named.is_none(),
        };
        let list = &entries[at + 1..][..entries[at + 1..].iter().take_while(goes_on).count()];
        let cites = |it: &Entry| is_stated || has_source(&it.line.text);
        // "References" also heads a chapter on pointers, or the end of a job application.
        if list.iter().filter(|it| cites(it)).count() * 3 >= list.len()
            && let Some(last) = list.iter().rposition(cites)
        {
            found.push(at..at + last + 2);
        }
        at += list.len() + 1;
    }
    found.extend(unheaded(entries));
    found
}

fn unheaded(entries: &[Entry]) -> Vec<Range<usize>> {
    let cited = entries.iter().enumerate().filter(|(_, it)| !it.line.is_data());
    let cited = cited.map(|(at, it)| (at, citations(&it.line.text))).filter(|it| it.1 > 0);
    let adjacent = |a: &(usize, usize), b: &(usize, usize)| {
        b.0 - a.0 <= MAX_GAP + 1 && entries[a.0 + 1..b.0].iter().all(is_fragment)
    };
    let list = |run: &[(usize, usize)]| {
        let is_long = run.iter().map(|it| it.1).sum::<usize>() >= MIN_CITATIONS;
        is_long.then_some(run.first()?.0..run.last()?.0 + 1)
    };
    Vec::from_iter(cited).chunk_by(adjacent).filter_map(list).collect()
}

/// How many citations a line is made of. Plain text may hold a whole list in one paragraph.
fn citations(text: &str) -> usize {
    let authors = pattern!(
        r"(?x)^(?:[-•*]\ |\[[0-9]{1,3}\]\ ?|\(?[0-9]{1,3}[.)]?\ ?)?(?:
            # Holt JP, and Holt, J. P.
            (?:[a-z]{2,3}\ ){0,2}\p{Lu}[\p{L}'’-]+(?:\ \p{Lu}[\p{L}'’-]+)?(?:\ [A-Z]{1,3}(?:[,:]|\.(?:\ [^A-Z]|\ [A-Z][^A-Z,]{12})|\ \(|\ et\ al)|,\ [A-Z]\.)
            # J. P. Holt,
          | (?:[A-Z]\.[\ -]?){1,3}\p{Lu}[\p{L}'’-]+(?:[,.]|\ and\ |\ et\ al)
            # Jane Holt and Per Marn. 2019.
          | (?:(?:\p{Lu}[\p{L}'’.-]*|and),?\ ){1,30}\p{Lu}[\p{L}'’-]+\.\ (?:19|20)[0-9]{2}[a-z]?\.
        )"
    );
    let details = pattern!(
        r"[0-9] ?(?:\([0-9]+\))?[:,] ?[eS]?[0-9]+[-–][0-9]|[0-9]{4}[^;]{0,8}; ?[0-9]|(?:\(|[.,] )[0-9]{4}[a-z]?\)?\. |\b(?:pp\.|pages|vol\.|doi|In Proc|arXiv|Press)"
    );
    if !authors.is_match(text) || !details.is_match(text) {
        return 0;
    }
    let years = pattern!(r"\b(?:19|20)[0-9]{2}[a-z]?\b").find_iter(text).count();
    let listed = (text.len() / 200).min(details.find_iter(text).count()).clamp(1, years.max(1));
    // An annotated bibliography says something of each work.
    if years == 0 || verbs(text) > listed / 2 + 2 { 0 } else { listed }
}

fn has_source(text: &str) -> bool {
    pattern!(r"\b(?:1[89]|20)[0-9]{2}|https?://|www\.|\bdoi\b|^\[[0-9]+\]|\bet al\b").is_match(text)
}

fn may_be_listed(entry: &Entry) -> bool {
    let text = &entry.line.text;
    let is_numbered = pattern!(r"^(?:\[[0-9]+\]|[0-9]{1,3}\.) ").is_match(text) && has_source(text);
    let is_prose = verbs(text) > usize::from(has_source(text)) && text.ends_with(['.', ':']);
    let is_other = is_prose || is_caption(text) || entry.line.is_data();
    entry.level.is_none() && (!is_other || is_numbered || citations(text) > 0)
}

fn is_fragment(entry: &Entry) -> bool {
    may_be_listed(entry) && verbs(&entry.line.text) == 0 && entry.line.text.len() < 400
}

fn is_caption(text: &str) -> bool {
    pattern!(r"^(?i-u:(?:e|supplementary )?(?:table|figure|fig\.) [a-z]?[0-9ivx]+\b|appendix|annex\b|supplement)")
        .is_match(text)
}

/// Words of running prose, which titles seldom have.
fn verbs(text: &str) -> usize {
    pattern!(
        r"\b(?:[Ww]e|was|were|is|are|has|have|had|been|will|can|may|that|which|[Tt]his|[Tt]hese|[Hh]e|[Ss]he|(?:[Ss]ince|[Ff]rom|until|[Ii]n)(?: [A-Z][a-z]+)? [0-9]{4})\b"
    )
    .find_iter(text)
    .count()
}

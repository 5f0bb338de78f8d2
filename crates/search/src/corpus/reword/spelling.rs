//! Finds the word that a misspelt or clipped one stands for.

use crate::corpus::vocabulary::{commonest, frequency, phrase_frequency, starting, uses};
use crate::corpus::works::Works;
use inquest_document::english::{self, USAGE};
use inquest_document::words;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use tantivy::Result;

/// Shorter words lie too close together to choose among, and longer ones are not words.
const CORRECTED: std::ops::Range<usize> = 5..30;
/// From this length a word may have two slips, if both are of vowels or doubled letters.
const TWO_SLIPS: usize = 9;
/// A word must be this many times as common as its rival.
const CLEARLY: u64 = 4;
/// Each costs a search, and a large collection has thousands of words with one start.
const MAX_COMPLETIONS: usize = 16;
const VOWELS: &[u8] = b"aeiouy";

fn is_known(word: &str) -> bool {
    english::is_word(word) || english::is_name(word)
}

/// `word` is in lower-case ASCII, here and below.
pub fn correction(works: &Works, word: &str) -> Result<Option<String>> {
    if !CORRECTED.contains(&word.len())
        || frequency(&works.store, &words::term(word))? > 0
        || is_known(word)
    {
        return Ok(None);
    }
    let mut found = in_use(works, slips(word, false))?;
    if found.is_empty() && word.len() >= TWO_SLIPS {
        let twice = slips(word, true).into_iter().flat_map(|it| slips(&it, true));
        found = in_use(works, twice.collect())?;
    }
    found.sort_by_key(|it| Reverse(it.1));
    let is_clear = found.get(1).is_none_or(|next| next.1 * CLEARLY <= found[0].1);
    Ok(found.into_iter().next().filter(|_| is_clear).map(|it| it.0))
}

/// The words one slip away. The first letter stays, since "afebrile" is no slip for "febrile".
fn slips(word: &str, only_slight: bool) -> BTreeSet<String> {
    let (word, mut found) = (word.as_bytes(), BTreeSet::new());
    let mut add = |parts: &[&[u8]]| found.extend(String::from_utf8(parts.concat()));
    let is_slight = |letter: u8| !only_slight || VOWELS.contains(&letter);
    for at in 1..=word.len() {
        let (head, tail) = word.split_at(at);
        let may_add = |letter: u8| is_slight(letter) || letter == word[at - 1];
        (b'a'..=b'z').filter(|&it| may_add(it)).for_each(|it| add(&[head, &[it], tail]));
        let Some((&own, rest)) = tail.split_first() else { continue };
        if may_add(own) {
            add(&[head, rest]);
        }
        if is_slight(own) {
            (b'a'..=b'z').filter(|&it| is_slight(it)).for_each(|it| add(&[head, &[it], rest]));
        }
        if let Some((&next, rest)) = rest.split_first().filter(|_| !only_slight) {
            add(&[head, &[next, own], rest]);
        }
    }
    found
}

/// Those of the spellings that the collection uses as ordinary words, one for each stem, with
/// how many passages have that stem.
fn in_use(works: &Works, spellings: BTreeSet<String>) -> Result<Vec<(String, u64)>> {
    let mut stems: BTreeMap<String, Vec<String>> = BTreeMap::new();
    spellings.into_iter().for_each(|it| stems.entry(words::term(&it)).or_default().push(it));
    let mut found = Vec::new();
    for (stem, spellings) in stems {
        let count = frequency(&works.store, &stem)?;
        if count == 0 {
            continue;
        }
        let written = Vec::from_iter(uses(works, &[stem])?.into_iter().map(|it| it.written));
        // With no dictionary to vouch for it, one use may itself be a slip.
        let seen = commonest(written.iter().filter(|it| spellings.contains(it)))
            .filter(|(word, times)| *times > 1 || english::is_word(word));
        // A rare form of a common stem may not be in the sample.
        let is_ordinary = written.iter().any(|it| it.starts_with(char::is_lowercase));
        let listed = || spellings.iter().find(|it| is_ordinary && english::is_word(it));
        found.extend(seen.map(|it| it.0).or_else(listed).map(|word| (word.clone(), count)));
    }
    Ok(found)
}

/// The whole of a clipped word. `beside` has the words before and after it.
pub fn completion(works: &Works, word: &str, beside: [Option<&str>; 2]) -> Result<Option<String>> {
    let (store, own) = (&works.store, words::term(word));
    let least = frequency(store, &own)? * CLEARLY;
    if let Some(full) = USAGE.informal.get(word) {
        return Ok((frequency(store, &words::term(full))? > least).then(|| full.clone()));
    }
    if !(3..=6).contains(&word.len()) || is_known(word) {
        return Ok(None);
    }
    // Many an absent name opens some word, so the collection must have the whole phrase.
    let [before, after] =
        beside.map(|it| it.filter(|it| it.len() == 1 || !words::is_stop_word(it)));
    let mut terms = Vec::from_iter(starting(store, store.fields.body, word)?);
    terms.retain(|(term, count)| *term != own && *count > least.max(1));
    terms.sort_by_key(|it| Reverse(it.1));
    let mut found = Vec::new();
    for (term, _) in terms.into_iter().take(MAX_COMPLETIONS) {
        let written = uses(works, &[term])?.into_iter().map(|it| it.written);
        let is_full = |it: &String| it.starts_with(word) && it.len() > word.len() + 2;
        let Some((full, _)) = commonest(written.filter(is_full)) else { continue };
        let phrases =
            [before.map(|it| format!("{it} {full}")), after.map(|it| format!("{full} {it}"))];
        let counts = phrases.iter().flatten().map(|phrase| phrase_frequency(store, phrase));
        found.push((counts.sum::<Result<u64>>()?, full));
    }
    found.sort_by_key(|it| Reverse(it.0));
    let rival = found.get(1).map_or(0, |it| it.0 * CLEARLY);
    Ok(found.into_iter().next().filter(|it| it.0 > rival.max(1)).map(|it| it.1))
}

//! Lists of amounts in a sentence, where the readers tend to take the first.

use crate::question::look_up::Ask;
use crate::question::look_up::terms;
use crate::question::look_up::wanted::Wanted;
use inquest_common::regex;
use inquest_document::Span;
use inquest_document::amounts::Amount;

/// The amount that is meant among those listed with `all[at]`, and whether that is in doubt.
pub fn resolve(sentence: &str, all: &[Amount], at: usize, ask: &Ask) -> (Amount, bool) {
    let plain = without_asides(sentence);
    let is_shown = |it: &Amount| !it.span.of(&plain).trim().is_empty();
    // An amount in brackets goes with the one before them, as the share in "12 (4%)" does.
    let heads = Vec::from_iter((0..all.len()).filter(|&it| is_shown(&all[it])));
    let Some(own) = heads.iter().rposition(|&it| it <= at) else { return (all[at], false) };
    let joins = |left: usize| {
        let gap = Span::new(all[heads[left]].span.end, all[heads[left + 1]].span.start);
        regex!(r"^[\s−–-]*(,|and|,\s*and|vs\.?|versus)[\s−–-]*$").is_match(gap.of(&plain))
    };
    let first = (0..own).rev().take_while(|&it| joins(it)).last().unwrap_or(own);
    let last = (own..heads.len() - 1).take_while(|&it| joins(it)).last().map_or(own, |it| it + 1);
    let list = &heads[first..=last];
    if list.len() == 1 {
        return (all[at], false);
    }
    let whole = Span::new(all[list[0]].span.start, all[heads[last]].span.end);
    if !sentence.contains("respectively") {
        // Of the times at which something was done, the last says how long it went on.
        let is_times = ask.wanted == Wanted::Duration
            && list.is_sorted_by_key(|&it| all[it].number)
            && !whole.of(&plain).contains('v');
        return if is_times { (all[heads[last]], false) } else { (all[at], true) };
    }
    let chosen = [&plain[whole.end..], &plain[..whole.start]]
        .into_iter()
        .find_map(|text| named(text.split("respectively").next()?, list.len(), ask));
    let amount = chosen.and_then(|it| all.get(list[it] + at - heads[own]));
    amount.filter(|it| ask.wanted.fits(it)).map_or((all[at], true), |it| (*it, false))
}

/// The sentence with spaces for what is in brackets, and for each "± 1.2".
fn without_asides(sentence: &str) -> String {
    let mut depth = 0usize;
    let mut plain = String::new();
    for c in sentence.chars() {
        depth += usize::from("([".contains(c));
        match depth {
            0 => plain.push(c),
            _ => plain.push_str(&" ".repeat(c.len_utf8())),
        }
        depth = depth.saturating_sub(usize::from(")]".contains(c)));
    }
    let blank = |found: &regex::Captures| " ".repeat(found[0].len());
    regex!(r"±\s?[0-9.]+(\s?(%|\p{L}+\b(?:,|$)))?")
        .replace_all(&plain, |it: &regex::Captures| {
            let comma = it[0].ends_with(',');
            format!("{}{}", &blank(it)[usize::from(comma)..], if comma { "," } else { "" })
        })
        .into()
}

/// Which of the `count` things that a text lists the question names.
fn named(text: &str, count: usize, ask: &Ask) -> Option<usize> {
    let joint = regex!(r",?\s+(?:and|vs\.?|versus)\s+").find_iter(text).last()?;
    let mut items = Vec::from_iter(text[..joint.start()].rsplit(',').take(count - 1));
    items.reverse();
    items.push(text[joint.end()..].split(',').next()?);
    let mut items = Vec::from_iter(items.into_iter().map(terms::of));
    // The first has the words that lead up to the list, and the last those that follow it.
    let lead = items[0].len().saturating_sub(4);
    items[0].drain(..lead);
    items.last_mut()?.truncate(5);
    let scores =
        Vec::from_iter(items.iter().map(|it| ask.keys().filter(|need| need.is_met(it)).count()));
    let most = scores.iter().max().filter(|_| items.len() == count)?;
    let is_alone = scores.iter().filter(|it| *it == most).count() == 1;
    scores.iter().position(|it| it == most).filter(|_| is_alone)
}

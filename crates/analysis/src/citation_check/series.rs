//! Pairs figures that stand together with the things that they are for: "A and B had 5% and 7%,
//! respectively", and "higher with A than with B (7% vs 5%)".

use super::quantities::{is_measure, is_same_kind};
use super::tokens::{Token, has};
use super::vocabulary::Class;
use inquest_document::english;

pub const PIVOTS: &str = "than compared versus vs relative";
const VERSUS: &str = "vs versus against";
/// How many small words may stand between a joint and its item, as in "than in those on placebo".
const REACH: usize = 4;

type Item<'a> = Vec<&'a Token>;

pub struct Series<'a> {
    /// Where its figures stand.
    pub places: Vec<usize>,
    /// It sets two figures against each other, and is no mere list.
    pub is_versus: bool,
    /// What each is for. In "7% vs 5%" the first needs no item, and the second may lack one.
    items: Vec<Item<'a>>,
    tokens: &'a [Token],
}

impl<'a> Series<'a> {
    /// The words that set a figure apart.
    pub fn own(&self, rank: usize) -> Item<'a> {
        let is_shared = |word: &Token| self.items.iter().all(|it| holds(it, word));
        self.items[rank].iter().copied().filter(|it| !is_shared(it)).collect()
    }

    /// Those of the other figures. The ends of a list may be words of all its items, as in "serum
    /// lipase and amylase", so they are cut to the length of the shortest.
    pub fn others(&self, rank: usize) -> Item<'a> {
        let length = self.items.iter().map(Vec::len).filter(|&it| it > 0).min().unwrap_or(0);
        let cut = |(at, item): (usize, &Item<'a>)| match at {
            0 => item[item.len().saturating_sub(length)..].to_vec(),
            _ => item[..length.min(item.len())].to_vec(),
        };
        let figure = |at: usize| &self.tokens[self.places[at]].term;
        let all =
            self.items.iter().enumerate().filter(|it| figure(it.0) != figure(rank)).flat_map(cut);
        all.filter(|it| !holds(&self.items[rank], it)).collect()
    }
}

pub fn holds(words: &[&Token], word: &Token) -> bool {
    words.iter().any(|it| it.term == word.term)
}

/// Whether a token only adds to the figure at `at`, in brackets or after "±".
pub fn is_aside(tokens: &[Token], at: usize, it: usize) -> bool {
    tokens[it].depth > tokens[at].depth || tokens[it].gap.contains(['±', '/'])
}

/// The place of the like figure that follows the one at `at`, with only a joint between them.
fn next(tokens: &[Token], at: usize) -> Option<usize> {
    let mut rest = (at + 1..tokens.len()).filter(|&it| !is_aside(tokens, at, it)).peekable();
    let noun = rest.next_if(|&it| tokens[it].is_word());
    let joint = rest.next_if(|&it| tokens[it].is("and") || tokens[it].is(VERSUS));
    let next = rest.next().filter(|&it| joint.is_some() || tokens[it].gap.contains(','))?;
    // "450 patients and 489 patients", but not "8% aspirin and 15% placebo".
    let is_repeated = |it: usize| tokens.get(next + 1).is_some_and(|to| to.term == tokens[it].term);
    let is_like = is_same_kind(tokens[at].amount()?, tokens[next].amount()?);
    (is_like && tokens[next].depth == tokens[at].depth && noun.is_none_or(is_repeated))
        .then_some(next)
}

/// The first run of words, read in either direction, and the place of its far end.
fn item<'a>(tokens: &'a [Token], places: impl Iterator<Item = usize>) -> (Item<'a>, usize) {
    let is_part = |it: &Token| {
        (it.has_meaning() || it.class == Class::Not || it.is("we")) && !it.is_in("people")
    };
    let mut run: Vec<usize> = Vec::new();
    for (count, at) in places.enumerate() {
        let is_cut = run.last().is_some_and(|&it| tokens[it.max(at)].gap.contains([',', ';', '(']));
        if is_part(&tokens[at]) && !is_cut {
            run.push(at);
        } else if !run.is_empty() || count >= REACH || tokens[at].is("and respectively") {
            break;
        }
    }
    let end = run.last().copied().unwrap_or(0);
    run.sort();
    (run.into_iter().map(|it| &tokens[it]).collect(), end)
}

/// The items of the list whose "and" is at `at`, if it has so many.
fn list(tokens: &[Token], at: usize, count: usize) -> Option<Vec<Item<'_>>> {
    let is_level = |it: &usize| tokens[*it].depth <= tokens[at].depth;
    let (mut items, mut end) = (vec![item(tokens, at + 1..tokens.len()).0], at);
    while items.len() < count {
        let is_joined =
            end == at || tokens[end.max(1) - 1..=end].iter().any(|it| it.gap.contains(','));
        let (words, start) = item(tokens, (0..end).rev().filter(is_level));
        items.insert(0, is_joined.then_some(words)?);
        end = start;
    }
    if items.iter().flatten().any(|it| it.amount().is_some_and(|it| it.unit == "%")) {
        items = (count == 2).then(|| groups(tokens, at))?;
    }
    items.iter().all(|it| !it.is_empty()).then_some(items)
}

/// The names on each side of the "and" in "5% on A and 7% on B; later 2% and 3%, respectively".
fn groups(tokens: &[Token], at: usize) -> Vec<Item<'_>> {
    let is_group = |it: &&Token| {
        it.is_word()
            && (it.clause, it.depth) == (tokens[at].clause, tokens[at].depth)
            && (it.is_name || !english::is_word(&it.text))
    };
    let (left, right) = tokens.split_at(at);
    let last = left.iter().rfind(is_group);
    vec![Vec::from_iter(last), Vec::from_iter(right.iter().find(is_group))]
}

/// What the word at `at` compares with: "placebo" in "than with placebo".
pub fn comparator(tokens: &[Token], at: usize) -> Item<'_> {
    let words = item(tokens, at + 1..tokens.len()).0.into_iter();
    let is_name = |it: &&Token| {
        it.class == Class::Content
            && it.amount().is_none_or(|it| is_measure(it) && it.bound.is_none())
    };
    words.take_while(is_name).filter(|it| !has(&tokens[..at], &it.term)).take(2).collect()
}

/// With `is_implied`, "5% and 7%" is a series even without "respectively", which writers leave out.
pub fn find(tokens: &[Token], is_implied: bool) -> Vec<Series<'_>> {
    let is_listed = |at: usize| {
        is_implied || tokens.iter().any(|it| it.is("respectively") && it.depth <= tokens[at].depth)
    };
    let is_versus = |run: &[usize]| tokens[run[1] - 1].is(VERSUS);
    let mut runs: Vec<Vec<usize>> = Vec::new();
    for at in (0..tokens.len()).filter(|&at| at == 0 || !tokens[at - 1].is("between")) {
        let run = Vec::from_iter(std::iter::successors(Some(at), |&it| next(tokens, it)));
        let is_new = run.len() > 1
            && !tokens[at].gap.contains(['±', '/'])
            && runs.iter().all(|it| !it.contains(&at));
        if is_new && (is_versus(&run) || is_listed(at) && tokens[run[run.len() - 1] - 1].is("and"))
        {
            runs.push(run);
        }
    }
    // Beside results, "40 mg and 80 mg" are what they are for.
    let measures = |run: &Vec<usize>| tokens[run[0]].amount().is_some_and(is_measure);
    if !runs.iter().all(measures) {
        runs.retain(|it| !measures(it));
    }
    let is_result =
        |word: &&Token| runs.iter().flatten().any(|&at| std::ptr::eq(&tokens[at], *word));
    let series = |run: &Vec<usize>| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let list = |at: usize| {
            let items = tokens[at].is("and").then(|| list(tokens, at, run.len()))??;
            let is_ordered = tokens.iter().any(|it| it.is("respectively")) || !is_versus(run);
            (is_listed(first)
                && is_ordered
                && tokens[at].depth <= tokens[first].depth
                && !items.iter().flatten().any(is_result))
            .then_some(items)
        };
        let against = |at: usize| {
            let mut words = comparator(tokens, at);
            // In "than A 10 mg (7% vs 5%) and B 20 mg (7% vs 4%)", each pair has its own.
            let nearest = item(tokens, (at.min(first)..first).rev()).0;
            let is_dosed = |it: &Item| {
                it.len() == 2 && it[0].is_word() && it[1].amount().is_some_and(is_measure)
            };
            if is_dosed(&words)
                && is_dosed(&nearest)
                && words[1].amount()?.unit == nearest[1].amount()?.unit
            {
                words = nearest;
            }
            (run.len() == 2 && !words.is_empty()).then(|| vec![Vec::new(), words])
        };
        let end = (last..tokens.len()).find(|&at| tokens[at].is("respectively"));
        let end = end.unwrap_or(if is_implied { tokens.len() } else { last });
        let is_pivot =
            |at: &usize| tokens[*at].is(PIVOTS) || tokens[*at].is("beat outperformed ahead");
        let pivot = || (0..first).rev().filter(is_pivot).find_map(against);
        let is_followed = |at: &usize| {
            tokens.get(*at).is_some_and(|it| it.is("for in with on among") && it.gap == " ")
        };
        let items = (last..end)
            .find_map(list)
            .or_else(|| pivot().filter(|_| is_versus(run)))
            .or_else(|| (0..first).rev().find_map(list))
            .or_else(pivot)
            .or_else(|| Some(last + 1).filter(is_followed).and_then(against));
        Series {
            tokens,
            is_versus: is_versus(run),
            places: run.clone(),
            items: items.unwrap_or(vec![Vec::new(); run.len()]),
        }
    };
    runs.iter().map(series).collect()
}

/// What the figures of `said` are for in a quote's series, which the entailment model cannot tell.
pub fn spelled_out(quote: &[Token], said: &[Token]) -> String {
    let mut text = String::new();
    for series in find(quote, false) {
        for (item, &at) in series.items.iter().zip(&series.places) {
            let figure = &quote[at];
            if has(said, &figure.term) && item.iter().any(|it| !it.is("we")) {
                let name = Vec::from_iter(item.iter().map(|it| it.text.as_str())).join(" ");
                text += &format!("For {name} it was {}. ", figure.text);
            }
        }
    }
    text
}

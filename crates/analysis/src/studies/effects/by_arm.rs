//! The rates or means of the two arms: "12% vs 19%", "12% with A and 19% with B", "respectively".

use super::arms::{Mention, SIDES, Side};
use super::sentence::Sentence;
use super::timing;
use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use super::wording::is_in_definition;
use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Value {
    pub at: Range<usize>,
    pub number: f64,
    pub text: String,
    pub is_rate: bool,
}

#[derive(Debug, Clone)]
pub struct ByArm {
    /// The intervention's, then the comparator's.
    pub values: [Value; 2],
    /// The arms' names stand with the values, so their order was not assumed.
    pub is_named: bool,
    /// No other outcome is named between them, so they can be shown.
    pub is_plain: bool,
}

impl ByArm {
    /// From -1 to 1, and positive if the intervention's is higher.
    pub fn gap(&self) -> f64 {
        let [a, b] = [0, 1].map(|at| self.values[at].number);
        (a - b) / (a.abs() + b.abs()).max(f64::EPSILON)
    }
}

/// The numbers that could be an arm's result. Rates are preferred to the counts behind them.
pub fn values(tokens: &[Token], text: &str, is_free: &dyn Fn(usize) -> bool) -> Vec<Value> {
    let (mut percents, mut fractions, mut plain) = (Vec::new(), Vec::new(), Vec::<Value>::new());
    for (at, token) in tokens.iter().enumerate() {
        let Some(number) = token.number.filter(|_| is_free(at)) else { continue };
        let is_next = |words: &[&str]| tokens.get(at + 1).is_some_and(|it| it.is_any(words));
        let value = |length: usize, number: f64, is_rate: bool| {
            let at = at..at + length;
            Value { text: tokens::written(&tokens[at.clone()], text).into(), at, number, is_rate }
        };
        let asides = [
            "±", "+/-", "/", "<", ">", "≤", "≥", "table", "fig", "figure", "sd", "se", "range",
            "iqr", "from", "per",
        ];
        let is_size = at > 1 && tokens[at - 1].is("=") && tokens[at - 2].word.len() == 1;
        if is_size || at > 0 && (tokens[at - 1].is_any(&asides) || tokens[at - 1].is_joined) {
            continue;
        }
        let whole =
            tokens.get(at + 2).and_then(|it| it.number).filter(|it| *it >= number && *it > 0.0);
        if is_next(&["%", "percent"]) {
            percents.push(value(2, number, true));
        } else if let Some(whole) = whole.filter(|_| is_next(&["/", "of"])) {
            fractions.push(value(3, 100.0 * number / whole, true));
        } else {
            // A spread stands in brackets after its mean.
            let is_spread = plain.last().is_some_and(|last| {
                at - last.at.start <= 6 && token.depth > tokens[last.at.start].depth
            });
            let is_whole = at > 1 && tokens[at - 1].is("of") && tokens[at - 2].number.is_some();
            if !(is_spread || token.is_joined || is_whole) {
                plain.push(value(1, number, false));
            }
        }
    }
    let most = [percents, fractions, plain];
    let first =
        most.iter().position(|it| it.len() > 1).or(most.iter().position(|it| !it.is_empty()));
    first.and_then(|at| most.into_iter().nth(at)).unwrap_or_default()
}

/// `subject` is the arm that "a vs b" gives first, if the clause does not list the arms.
pub fn read(
    sentence: &Sentence,
    clause: &Range<usize>,
    anchor: usize,
    subject: Side,
) -> Option<ByArm> {
    let tokens = sentence.tokens;
    let item = sentence.item(clause, anchor);
    let (is_timed, is_dosed) = (WORDS.timed.is_in(tokens), WORDS.dosed.is_in(tokens));
    let is_free = |at: usize| {
        let start = tokens[at].span.start;
        // A rate with its own interval is still an arm's rate.
        let is_rate = sentence
            .statistics
            .estimates
            .iter()
            .any(|it| it.measure.is_none() && it.span.start == start);
        let next = tokens.get(at + 1);
        let is_time = |it: &timing::Time| {
            it.at.contains(&at)
                && it.at.start > 0
                && !tokens[it.at.start - 1].is_any(&["(", "and", "to"])
        };
        let is_dose = next.is_some_and(|it| it.is_any(&["mg", "g", "mcg", "µg", "μg", "iu"]))
            && !tokens.get(at + 2).is_some_and(|it| it.is("/"));
        // "29 343" is one number, and neither of its parts is a result.
        let is_split = |at: usize| {
            tokens.get(at..at + 2).is_some_and(|it| {
                it[0].word.ends_with(|c: char| c.is_ascii_digit())
                    && it[1].number.is_some()
                    && it[1].word.len() == 3
                    && sentence
                        .line
                        .text
                        .get(it[0].span.end..it[1].span.start)
                        .is_some_and(|gap| gap.chars().all(char::is_whitespace))
            })
        };
        item.contains(&at)
            && (is_timed
                || next.and_then(timing::unit).is_none()
                    && !(at > 0
                        && timing::unit(&tokens[at - 1]).is_some()
                        && !tokens[at - 1].word.ends_with('s')))
            && (is_dosed || !is_dose)
            && !is_split(at)
            && !is_in_definition(tokens, at)
            && !(at > 0 && is_split(at - 1))
            && (is_rate || !sentence.statistics.contains(start))
            && !sentence.times.iter().any(is_time)
            && !sentence.mentions.iter().any(|it| it.at.contains(&at))
            && !sentence.hits.iter().any(|it| it.at.contains(&at))
            && !tokens.get(at + 1).is_some_and(|it| WORDS.groups.has(it))
    };
    let values = values(tokens, sentence.line.text, &is_free);
    let mut mentions = Vec::from_iter(sentence.mentions_in(
        if SIDES.iter().all(|it| sentence.names(*it, &item)) { &item } else { clause },
    ));
    mentions.dedup_by(|next, last| {
        next.side == last.side
            && !values.iter().any(|it| (last.at.end..next.at.start).contains(&it.at.start))
    });
    // Arms that are named again after the last value, as in "(p = 0.01, A vs B)", own none.
    let owners = mentions
        .partition_point(|it| values.last().is_some_and(|last| it.at.start < last.at.start));
    let is_again = |it: &&Mention| mentions[..owners].iter().any(|own| own.side == it.side);
    if owners == 2 && mentions.len() == 4 && mentions[owners..].iter().all(is_again) {
        mentions.truncate(owners);
    }
    let pair = |sides: &[Side], values: &[&Value], is_named: bool| {
        let [a, b] =
            SIDES.map(|side| sides.iter().position(|it| *it == side).and_then(|at| values.get(at)));
        let (a, b) = (*a?, *b?);
        let between = a.at.end.min(b.at.end)..a.at.start.max(b.at.start);
        let is_repeat = |at: &usize| {
            sentence.is_topic(*at)
                && tokens[clause.start..between.start].iter().any(|it| it.term == tokens[*at].term)
                && values.len() > 2
        };
        let is_plain = !between.clone().any(|at| is_repeat(&at));
        Some(ByArm { values: [a.clone(), b.clone()], is_named, is_plain })
    };
    let sides = Vec::from_iter(mentions.iter().map(|it| it.side));
    let later =
        values.iter().position(|it| it.at.start > anchor).filter(|at| at + 1 < values.len());
    let from_outcome = Vec::from_iter(&values[later.unwrap_or(0)..]);
    let is_versus = |pair: &&[&Value]| {
        let between = pair[0].at.end..pair[1].at.start;
        tokens[between.clone()].iter().any(|it| it.is_any(&["vs", "versus", "v"]))
            && sentence.mentions_in(&between).next().is_none()
    };
    let versus = from_outcome.windows(2).next().filter(is_versus);
    let has_own = |it: &&Value| sentence.mentions_in(&(it.at.end..it.at.end + 4)).next().is_some();
    if let Some(two) = versus.filter(|it| sides.len() < 3 && !has_own(&it[1])) {
        let is_listed = sides.len() == 2
            && !WORDS
                .pivots
                .is_in(&tokens[clause.start..mentions[0].at.start.min(two[0].at.start)]);
        let listed = if is_listed { pair(&sides, two, true) } else { None };
        return listed.or_else(|| pair(&[subject, subject.opposite()], two, false));
    }
    if values.len() == sides.len() {
        return pair(&sides, &Vec::from_iter(&values), true);
    }
    // Each arm takes the value on the side where the first arm has one.
    let (first, last) = (mentions.first()?, mentions.last()?);
    let stretch =
        |range: Range<usize>| values.iter().filter(move |it| range.contains(&it.at.start));
    if stretch(first.at.end..last.at.start).next().is_none() {
        return pair(&sides, &from_outcome, true)
            .filter(|_| from_outcome.len().is_multiple_of(sides.len()));
    }
    let follows = stretch(last.at.end..clause.end).next().is_some()
        && stretch(clause.start..first.at.start).next().is_none();
    let owned = mentions.iter().enumerate().filter_map(|(at, it)| {
        let range = match follows {
            true => it.at.end..mentions.get(at + 1).map_or(clause.end, |next| next.at.start),
            false => at.checked_sub(1).map_or(clause.start, |at| mentions[at].at.end)..it.at.start,
        };
        let mut own = stretch(range);
        Some((it.side, if follows { own.next() } else { own.next_back() }?))
    });
    let (sides, values): (Vec<_>, Vec<_>) = owned.unzip();
    pair(&sides, &values, true)
}

//! The outcome that a clause is about, and how well it matches the one that was asked for.

use super::paper::Paper;
use super::phrase::{Hit, Phrase};
use super::query::Query;
use super::sentence::Sentence;
use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use super::word_weights::SLIGHT;
use std::ops::Range;

const TITLE_SHARE: f64 = 0.8;
/// How many tokens before one of its parts a composite may be announced.
const COMPOSITE_REACH: usize = 6;

pub struct Outcome {
    /// In the clause's words.
    pub name: String,
    /// The token that stands for it best.
    pub anchor: usize,
    pub at: Range<usize>,
    pub cover: f64,
    pub clashes: bool,
    /// A word that was not asked for narrows it: "cancer mortality" for "mortality".
    pub is_modified: bool,
    pub is_opposite: bool,
}

pub fn find(sentence: &Sentence, clause: &Range<usize>, query: &Query) -> Outcome {
    let (tokens, asked) = (sentence.tokens, &query.outcome);
    let hits = Vec::from_iter(sentence.hits_in(clause));
    let around = |hit: &Hit| {
        let near = hits.iter().copied().filter(|it| it.at.start.abs_diff(hit.at.start) <= 3);
        asked.weight(near) + asked.weight([hit])
    };
    let weighty = hits.iter().rev().filter(|it| asked.weight([**it]) > SLIGHT);
    let best = weighty.max_by(|a, b| around(a).total_cmp(&around(b)));
    let anchor = best.map(|it| it.at.start).or_else(|| likeliest(sentence, clause));
    let name = anchor.map_or(clause.start..clause.start, |at| name_around(sentence, clause, at));
    let is_hit = |at: &usize| hits.iter().any(|it| it.at.contains(at));
    let inverts = |tokens: &[Token], at: usize| {
        WORDS.inverters.has(&tokens[at]) || at > 0 && WORDS.relieved.at(tokens, at - 1).is_some()
    };
    // In "remission of nephrotic-range proteinuria", other words part it from the name.
    let run = (clause.start..name.start).rev().take(3);
    let run = run.take_while(|&at| tokens[at].is_content()).count();
    let of = (name.start - run).checked_sub(2).filter(|at| tokens[at + 1].is_any(&["of", "from"]));
    let is_said_inverted = name.clone().chain(of).any(|at| !is_hit(&at) && inverts(tokens, at));
    let is_asked_inverted = asked.tokens.iter().enumerate().any(|(at, token)| {
        (inverts(&asked.tokens, at) || WORDS.asked_inverters.has(token))
            && !hits.iter().any(|it| it.covers.contains(&at))
    });
    let is_opposite =
        best.is_some_and(|it| it.is_opposite ^ (is_said_inverted != is_asked_inverted));
    Outcome {
        name: tokens::written(&tokens[name.clone()], sentence.line.text).into(),
        anchor: anchor.unwrap_or(clause.start),
        at: name.clone(),
        cover: if asked.is_empty() { 1.0 } else { cover(&hits, query) },
        clashes: asked.clashes_with(&tokens[name.clone()], query.paper)
            || best.is_some()
                && !query.paper.is_whole
                && (is_related(sentence, clause, &name, query)
                    || has_other_head(sentence, &hits, &name, query)
                    || query.asked.hypothesis.is_some()
                        && is_only_of_people(asked, &hits, query.paper)),
        is_modified: best.is_some()
            && name.into_iter().any(|at| !is_hit(&at) && sentence.is_topic(at)),
        is_opposite,
    }
}

/// "Recovery from pneumonia" is not pneumonia, and "the composite of death and stroke" is not death.
fn is_related(
    sentence: &Sentence,
    clause: &Range<usize>,
    name: &Range<usize>,
    query: &Query,
) -> bool {
    let (tokens, asked) = (sentence.tokens, &query.outcome.tokens);
    let before = |reach: usize| &tokens[name.start.saturating_sub(reach)..name.end];
    let is_linked = name.start > 0 && tokens[name.start - 1].is_any(&["from", "of"]);
    let is_sequel = WORDS.sequels.is_in(before(if is_linked { 2 } else { 0 }))
        && !WORDS.sequels.is_in(asked)
        && !WORDS.inverters.is_in(asked);
    let is_asked_whole =
        WORDS.composites.is_in(asked) || asked.iter().any(|it| it.is_any(&["or", "and", "/"]));
    // "No effect on death or stroke" is a result for each.
    let is_either = tokens.get(name.end).is_some_and(|it| it.is("or"))
        && !sentence.nulls.iter().any(|it| clause.contains(it));
    is_sequel || (is_either || WORDS.composites.is_in(before(COMPOSITE_REACH))) && !is_asked_whole
}

/// "Blood flow" is not blood clots, nor "variceal pressure" variceal bleeding.
fn has_other_head(sentence: &Sentence, hits: &[&Hit], name: &Range<usize>, query: &Query) -> bool {
    let last = hits.iter().map(|it| it.at.end).filter(|it| name.contains(&(it - 1))).max();
    last.is_some_and(|end| end < name.end && sentence.is_topic(end))
        && query.asked.hypothesis.is_some()
        && query
            .outcome
            .known_head()
            .is_some_and(|at| hits.iter().all(|it| !it.covers.contains(&at)))
}

/// In a paper on "HIV-infected women", "HIV" alone does not name HIV transmission.
pub fn is_only_of_people(asked: &Phrase, hits: &[&Hit], paper: &Paper) -> bool {
    let Some(head) = asked.head() else { return false };
    let is_vague = [&WORDS.burdens, &WORDS.boons, &WORDS.courses, &WORDS.inverters]
        .iter()
        .any(|it| it.has(&asked.tokens[head]));
    let is_had = |at: &usize| hits.iter().any(|it| it.covers.contains(at));
    let describes = |tokens: &[Token]| {
        asked.hits(tokens).iter().any(|hit| {
            let mut next = tokens[hit.at.end..].iter().take(3).take_while(|it| !it.is_stop);
            asked.weight([hit]) > SLIGHT
                && hit.covers.iter().any(is_had)
                && !WORDS.people.has(&tokens[hit.at.start])
                && next.any(|it| WORDS.people.has(it))
        })
    };
    !is_vague && !is_had(&head) && paper.own_words().any(describes)
}

/// In a paper on ulcers, "healing" is the healing of ulcers.
fn cover(hits: &[&Hit], query: &Query) -> f64 {
    let asked = &query.outcome;
    let own = asked.cover(hits.iter().copied());
    let is_course = |at: &usize| {
        WORDS.courses.has(&asked.tokens[*at]) || WORDS.inverters.has(&asked.tokens[*at])
    };
    match hits.iter().flat_map(|it| &it.covers).any(is_course) {
        true => {
            own + TITLE_SHARE * (asked.cover(hits.iter().copied().chain(&query.in_title)) - own)
        }
        false => own,
    }
}

/// A word known to name outcomes, or else the nearest to the word of direction.
fn likeliest(sentence: &Sentence, clause: &Range<usize>) -> Option<usize> {
    let said = sentence.cues.iter().map(|it| it.at).chain(sentence.nulls.iter().copied());
    let cue = said.filter(|it| clause.contains(it)).min().unwrap_or(clause.start);
    let is_passive = sentence.tokens[clause.start..cue]
        .iter()
        .rev()
        .take(4)
        .any(|it| it.is_any(&["was", "were", "is", "are"]));
    let tokens = sentence.tokens;
    let is_known =
        |at: usize| [&WORDS.burdens, &WORDS.boons].iter().any(|it| it.at(tokens, at).is_some());
    // Any other word must stand where a noun does.
    let is_noun = |at: usize| {
        at == clause.start
            || tokens[at - 1].is_any(&["of", "in", "on", "the", "mean", "median", ","])
            || sentence.cues.iter().any(|it| it.at + 1 == at)
            || tokens.get(at + 1).is_some_and(|it| {
                it.is_any(&["was", "were", "rate", "rates", "score", "scores", "levels", "("])
            })
    };
    let rank = |at: usize| match () {
        () if WORDS.inverters.has(&tokens[at]) => Some(0),
        () if is_known(at) => Some(30),
        () => is_noun(at).then_some(38),
    };
    let ranked = clause.clone().filter(|&at| sentence.is_topic(at)).filter_map(|at| {
        Some((rank(at)? + at.abs_diff(cue) + if (at < cue) == is_passive { 0 } else { 4 }, at))
    });
    ranked.min().map(|it| it.1)
}

/// The run of nouns that this token is in.
fn name_around(sentence: &Sentence, clause: &Range<usize>, anchor: usize) -> Range<usize> {
    let tokens = sentence.tokens;
    let belongs = |at: usize| {
        let is_verb = tokens[at].word.ends_with("ed") && !WORDS.inverters.has(&tokens[at])
            || tokens[at].word.ends_with("ly");
        sentence.is_topic(at) && !is_verb
            || sentence.hits.iter().any(|it| it.at.contains(&at))
            || tokens[at].is_any(&[
                "rate", "rates", "score", "scores", "level", "levels", "events", "total", "overall",
            ])
    };
    let links = |at: usize| {
        tokens[at].is_any(&["of", "to"])
            && at > clause.start
            && at + 1 < clause.end
            && belongs(at - 1)
            && belongs(at + 1)
    };
    let before =
        (clause.start..anchor).rev().take(5).take_while(|&at| belongs(at) || links(at)).count();
    let after = (anchor + 1..clause.end).take(6).take_while(|&at| belongs(at) || links(at)).count();
    anchor - before..anchor + 1 + after
}

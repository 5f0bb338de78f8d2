//! What a clause's words say: which way the outcome went, and in which arm.

use super::arms::{Mention, Side};
use super::sentence::Sentence;
use super::tokens::Token;
use super::vocabulary::WORDS;
use std::ops::Range;

/// How many tokens a negation reaches, and how far after "than" its arm may be named.
const NEGATION_REACH: usize = 5;
const PIVOT_REACH: usize = 10;
/// The most tokens in an outcome's definition.
const DEFINITION_REACH: usize = 25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Comparative,
    Change,
    /// Better or worse.
    Judgment,
}

#[derive(Debug, Clone, Copy)]
pub struct Cue {
    pub at: usize,
    pub kind: Kind,
    pub sign: f64,
}

pub fn cues(tokens: &[Token], is_name: &dyn Fn(usize) -> bool) -> Vec<Cue> {
    let lists = [
        (&WORDS.better, Kind::Judgment, 1.0),
        (&WORDS.worse, Kind::Judgment, -1.0),
        (&WORDS.favours, Kind::Judgment, 1.0),
        (&WORDS.more, Kind::Comparative, 1.0),
        (&WORDS.less, Kind::Comparative, -1.0),
        (&WORDS.up, Kind::Change, 1.0),
        (&WORDS.down, Kind::Change, -1.0),
    ];
    let idioms = Vec::from_iter(WORDS.not_directions.find_all(tokens));
    let cue = |at: usize| {
        let (_, kind, sign) = lists.iter().find(|it| it.0.at(tokens, at).is_some())?;
        let is_bound = tokens.get(at + 1).is_some_and(|it| it.is("than"))
            && tokens.get(at + 2).is_some_and(|it| it.number.is_some());
        let is_other = is_bound
            || is_in_definition(tokens, at)
            || tokens[at].is_joined
            || idioms.iter().any(|it| it.contains(&at));
        (!is_other && !is_name(at)).then_some(Cue { at, kind: *kind, sign: *sign })
    };
    (0..tokens.len()).filter_map(cue).collect()
}

/// The "increase" of "relapse, defined as a 30% increase" is no result, and nor is its figure.
pub fn is_in_definition(tokens: &[Token], at: usize) -> bool {
    let depth = tokens[at].depth;
    let goes_on = |it: &usize| {
        let token = &tokens[*it];
        let ends =
            token.is_any(&[",", ";", ")", "was", "were", "occurred"]) || WORDS.breaks.has(token);
        let closes_aside = token.is(")") && *it > 0 && tokens[it - 1].depth > depth;
        token.depth > depth || closes_aside || token.depth == depth && !ends
    };
    let mut before = (0..at).rev().take(DEFINITION_REACH).take_while(goes_on);
    before.any(|it| tokens[it].depth == depth && WORDS.definitions.at(tokens, it).is_some())
}

pub fn nulls(tokens: &[Token], cues: &[Cue], is_name: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let is_null = |&at: &usize| {
        let (token, next) = (&tokens[at], tokens.get(at + 1));
        if WORDS.alike.at(tokens, at).is_some() {
            let is_likening = WORDS.not_alike.find_all(tokens).any(|it| it.contains(&at));
            return !is_likening && !next.is_some_and(|it| it.is(",") && token.is("similarly"));
        }
        if !WORDS.negations.has(token) || next.is_some_and(|it| it.is_any(&["only", "=", "("])) {
            return false;
        }
        // In brackets, only a test denies the result outside them.
        let is_of_test = || {
            tokens[at..]
                .iter()
                .take(4)
                .any(|it| it.word.starts_with("signific") || it.word.starts_with("differ"))
        };
        if token.depth > 0 && !is_of_test() {
            return false;
        }
        let reach = match &*token.word {
            "neither" | "none" => 4 * NEGATION_REACH,
            "non" | "without" | "t" => 2,
            _ => NEGATION_REACH,
        };
        let following = (at + 1..tokens.len()).take(reach);
        let mut following = following.take_while(|&at| !WORDS.breaks.has(&tokens[at]));
        // "It reduced pain but not fatigue."
        let is_elided = token.is("not") && at > 0 && tokens[at - 1].is("but");
        is_elided
            || following
                .any(|at| WORDS.effect_words.has(&tokens[at]) || cues.iter().any(|it| it.at == at))
    };
    (0..tokens.len()).filter(|&at| !is_name(at)).filter(is_null).collect()
}

/// The cue nearest the outcome, with any comparative that scales it.
pub fn direction(sentence: &Sentence, clause: &Range<usize>, anchor: usize) -> Option<Cue> {
    let cues = || sentence.cues.iter().filter(|it| clause.contains(&it.at));
    let nearest = *cues().min_by_key(|it| it.at.abs_diff(anchor))?;
    let scales = |comparative: &Cue, change: &Cue| {
        let between =
            &sentence.tokens[comparative.at.min(change.at)..comparative.at.max(change.at)];
        comparative.kind == Kind::Comparative
            && change.kind != Kind::Comparative
            && (change.at < comparative.at || between.len() <= 3)
            && !between.iter().any(|it| it.depth == 0 && it.is_any(&[",", "and", "to"]))
    };
    let scaled = cues().find_map(|other| {
        let (comparative, change) =
            if nearest.kind == Kind::Comparative { (&nearest, other) } else { (other, &nearest) };
        scales(comparative, change)
            .then_some(Cue { sign: comparative.sign * change.sign, ..*change })
    });
    Some(scaled.unwrap_or(nearest))
}

/// In "it reduced pain as the other drug did, and more than placebo", the "more" is of the fall.
pub fn scaled(sentence: &Sentence, cue: Cue, earlier: &Range<usize>, anchor: usize) -> Cue {
    let is_degree = sentence.tokens[cue.at].is_any(&["more", "less"])
        && sentence.tokens.get(cue.at + 1).is_some_and(|it| it.is_any(&["than", "so"]));
    match direction(sentence, earlier, anchor) {
        Some(change) if is_degree && change.kind != Kind::Comparative => {
            Cue { sign: cue.sign * change.sign, kind: change.kind, ..cue }
        }
        _ => cue,
    }
}

/// Whose outcome a clause speaks of.
#[derive(Debug, Clone, Copy, Default)]
pub struct Roles {
    pub subject: Option<Side>,
    /// The arm after "than".
    pub reference: Option<Side>,
    /// Something that is no known arm stands after "than".
    pub has_unknown_reference: bool,
}

impl Roles {
    /// The arm that the words are about, if one that was asked about is named.
    pub fn side(self) -> Option<Side> {
        let known = |side: Option<Side>| side.filter(|it| *it != Side::Other);
        known(self.reference).map(Side::opposite).or(known(self.subject))
    }
}

pub fn roles(sentence: &Sentence, clause: &Range<usize>, cue: usize) -> Roles {
    let own = roles_within(sentence, clause, cue);
    if own.subject.is_some() || own.reference.is_some() {
        return own;
    }
    // "It raised A and lowered B" names its arms once.
    let contrasts = |at: &usize| match &sentence.tokens[*at..] {
        [but, not, ..] if but.is("but") => {
            not.is("not") && sentence.is_bare(&(*at..sentence.tokens.len()))
        }
        rest => rest[0].is_any(&["whereas", "while", "whilst"]),
    };
    let start = (0..=clause.start).rfind(|at| *at < clause.end && contrasts(at)).unwrap_or(0);
    let end = (clause.end..sentence.tokens.len()).find(contrasts).unwrap_or(sentence.tokens.len());
    let shared = roles_within(sentence, &(start..end), cue);
    Roles { has_unknown_reference: own.has_unknown_reference, ..shared }
}

/// "Than with losartan or placebo" compares with the one of them that was asked about.
fn listed<'a>(sentence: &'a Sentence, mention: &'a Mention) -> &'a Mention {
    let joins = |it: &Token| {
        it.depth > 0
            || it.number.is_some()
            || it.is_any(&["and", "or", ",", "plus", "+", "/", "(", ")", "mg", "vitamin"])
    };
    let is_beside = |it: &&Mention| {
        let mut between = it.at.end.min(mention.at.end)..it.at.start.max(mention.at.start);
        let is_other = |at: usize| {
            sentence.mentions.iter().any(|it| it.side == Side::Other && it.at.contains(&at))
        };
        let is_aside = sentence.tokens[it.at.start].depth > sentence.tokens[mention.at.start].depth;
        it.side != Side::Other
            && !is_aside
            && between.all(|at| joins(&sentence.tokens[at]) || is_other(at))
    };
    let known = sentence.mentions.iter().filter(|_| mention.side == Side::Other).find(is_beside);
    known.unwrap_or(mention)
}

fn roles_within(sentence: &Sentence, clause: &Range<usize>, cue: usize) -> Roles {
    let tokens = sentence.tokens;
    let after = |at: usize| {
        let next = sentence.mentions_in(clause).find(|it| it.at.end > at + 1)?;
        let between = tokens.get(at..next.at.start).unwrap_or_default();
        let outside = between.iter().filter(|it| it.depth <= tokens[at].depth);
        let is_cut = |it: &Token| {
            it.depth < tokens[at].depth
                || it.depth == 0 && it.is_any(&[",", "baseline", "before", "pretreatment"])
        };
        (outside.count() <= PIVOT_REACH && !between.iter().any(is_cut)).then_some(next)
    };
    if WORDS.favours.at(tokens, cue).is_some()
        && let Some(favoured) = after(cue)
    {
        return Roles { subject: Some(favoured.side), ..Roles::default() };
    }
    let pivots = WORDS.pivots.find_all(tokens).filter(|it| clause.contains(&it.start));
    let mut pivots = Vec::from_iter(pivots);
    // The order inside "(placebo 1.1 vs drug 9.5)" says nothing of the words outside.
    let is_outside = |it: &Mention| tokens[it.at.start].depth == 0;
    let has_outside = sentence.mentions_in(clause).any(is_outside);
    pivots.retain(|it| !has_outside || tokens[it.start].depth == 0);
    pivots.sort_by_key(|it| (!tokens[it.start].is("than"), it.start.abs_diff(cue)));
    let reference = pivots.iter().find_map(|it| after(it.start)).map(|it| listed(sentence, it));
    let is_free = |it: &&Mention| {
        reference.is_none_or(|other| other.side != it.side) && is_outside(it) == has_outside
    };
    let distance = |it: &&Mention| match it.at.start > cue {
        // "Higher in X" is about X, though a nearer name may come before.
        true if tokens[cue..it.at.start]
            .iter()
            .any(|it| it.is_any(&["in", "with", "for", "after", "among"])) =>
        {
            (it.at.start - cue) / 2
        }
        true => 2 * (it.at.start - cue),
        false => cue.saturating_sub(it.at.end),
    };
    let subject = sentence.mentions_in(clause).filter(is_free).min_by_key(distance);
    let subject = subject.map(|it| Some(listed(sentence, it)).filter(is_free).unwrap_or(it));
    let is_unknown =
        |it: &Range<usize>| (it.end..clause.end).take(4).any(|at| sentence.is_topic(at));
    Roles {
        subject: subject.map(|it| it.side),
        reference: reference.map(|it| it.side),
        has_unknown_reference: reference.is_none() && pivots.iter().any(is_unknown),
    }
}

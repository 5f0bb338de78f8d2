//! A figure with the words around it, which say what it measures.

use super::amounts::Amount;
use super::tokens::Token;
use super::vocabulary::{AMOUNT, Class};

pub const SOURCES: &str =
    "study studies trial trials source sources paper papers report reports review reviews
    analysis analyses article articles document documents call calls quote quotes";
/// What separates one figure of a list or a comparison from the next.
pub const JOINTS: &str = "and but vs versus compared than whereas while against";
/// How many words on each side of a figure say what it measures.
const LABEL: usize = 3;

/// A figure in its sentence.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub amount: Amount,
}

pub fn occurrences(tokens: &[Token]) -> impl Iterator<Item = Occurrence<'_>> {
    let place =
        move |(at, token): (usize, &Token)| Some(Occurrence { tokens, at, amount: token.amount? });
    tokens.iter().enumerate().filter_map(place)
}

impl<'a> Occurrence<'a> {
    pub fn token(self) -> &'a Token {
        &self.tokens[self.at]
    }

    fn before(self, steps: usize) -> Option<&'a Token> {
        self.tokens.get(self.at.checked_sub(steps)?)
    }

    /// Whether a noun follows, as in "12 patients".
    fn counts_things(self) -> bool {
        self.tokens.get(self.at + 1).is_some_and(|it| it.gap == " " && it.is_word())
    }

    fn is_negative(self) -> bool {
        let gap = &self.token().gap;
        let in_range =
            self.before(1).is_some_and(|it| it.amount.is_some()) && !gap.contains(['(', ',']);
        gap.ends_with(['-', '−']) && gap.chars().count() > 1 && !in_range
    }

    /// True for "more than" and the like, false for "less than".
    fn bound(self) -> Option<bool> {
        let gap = &self.token().gap;
        let words =
            self.before(2).zip(self.before(1)).map(|(a, b)| (a.lower.as_str(), b.lower.as_str()));
        match words {
            _ if gap.contains(['>', '≥']) => Some(true),
            _ if gap.contains(['<', '≤']) => Some(false),
            Some(("more" | "greater", "than") | ("at", "least")) => Some(true),
            Some(("less" | "fewer", "than") | ("at", "most") | ("up", "to")) => Some(false),
            _ => None,
        }
    }

    pub fn is_stated_by(self, other: Self) -> bool {
        let (mine, theirs) = (self.amount, other.amount);
        let is_implied = |bare: Self, full: Amount| {
            bare.amount.unit.is_empty() && !bare.counts_things() && !full.needs_unit()
        };
        let has_unit =
            |unit| unit == "year" || occurrences(other.tokens).any(|it| it.amount.unit == unit);
        let units_agree = mine.unit == theirs.unit
            || is_implied(self, theirs)
            || is_implied(other, mine) && has_unit(mine.unit);
        let says_down = |it: Self| {
            it.is_negative() || it.tokens.iter().any(|it| it.class == Class::Pole(AMOUNT, false))
        };
        let signs_agree =
            self.is_negative() == other.is_negative() || says_down(self) && says_down(other);
        let bounds_agree = self.bound().zip(other.bound()).is_none_or(|(a, b)| a == b);
        mine.equals(&theirs) && units_agree && signs_agree && bounds_agree
    }

    /// The words before it and after it, as far as the next pause or like figure.
    fn label(self) -> [Vec<&'a str>; 2] {
        let is_end =
            |it: &Token| it.is(JOINTS) || it.amount.is_some_and(|it| it.unit == self.amount.unit);
        // What stands in brackets is an aside, unless the figure does too.
        let is_aside = |at: &usize| self.tokens[*at].depth > self.token().depth;
        // ", up 5%" goes on about the same thing.
        let pauses = |it: &Token| it.gap.contains([',', ';']) && !it.is("up down");
        let ends_phrase = |at: usize| {
            (at + 1..=self.at).find(|at| !is_aside(at)).is_some_and(|at| pauses(&self.tokens[at]))
        };
        let left = (0..self.at)
            .rev()
            .filter(|at| !is_aside(at))
            .take_while(|&at| !is_end(&self.tokens[at]) && !ends_phrase(at));
        let right = (self.at + 1..self.tokens.len())
            .filter(|at| !is_aside(at))
            .take_while(|&at| !is_end(&self.tokens[at]) && !pauses(&self.tokens[at]));
        [left.collect::<Vec<_>>(), right.collect()].map(|side| {
            let words = side
                .into_iter()
                .map(|at| &self.tokens[at])
                .filter(|it| it.is_word() || it.is(SOURCES));
            words.take(LABEL).map(|it| it.term.as_str()).collect()
        })
    }

    /// Whether the words on both sides are the other's, as far as one that carries meaning.
    pub fn fills_slot_of(self, other: Self) -> bool {
        fn agree<'t>(
            mut mine: impl Iterator<Item = &'t Token>,
            mut theirs: impl Iterator<Item = &'t Token>,
        ) -> bool {
            loop {
                match (mine.next(), theirs.next()) {
                    (None, None) => return true,
                    (Some(a), Some(b)) if a.term == b.term && a.is_topic() => return true,
                    (Some(a), Some(b)) if a.term == b.term => {}
                    _ => return false,
                }
            }
        }
        // A shorter list has its "and" in another place.
        let before = |it: Self| it.tokens[..it.at].iter().rev().skip_while(|it| it.is("and"));
        agree(before(self), before(other))
            && agree(self.tokens[self.at + 1..].iter(), other.tokens[other.at + 1..].iter())
    }

    /// Whether its words are those of a rival figure, and not those that the quote gives `own`.
    fn is_labelled_as(self, rival: Self, own: Self) -> bool {
        let (mine, rivals, owns) = (self.label().concat(), rival.label(), own.label());
        let (all_rivals, all_owns) = (rivals.concat(), owns.concat());
        rivals.iter().zip(&owns).any(|(rivals, owns)| {
            let mut only_own = owns.iter().filter(|it| !all_rivals.contains(it)).peekable();
            only_own.peek().is_some()
                && !only_own.any(|it| mine.contains(it))
                && rivals.iter().any(|it| !all_owns.contains(it) && mine.contains(it))
        })
    }

    fn role(self) -> Option<&'a str> {
        self.before(1).filter(|it| it.is("from to by")).map(|it| it.lower.as_str())
    }

    /// The figure that it is set against, as in "12% vs 20%", and whether "than" stands between.
    fn partner(self) -> Option<(Amount, bool)> {
        let rest = &self.tokens[self.at + 1..];
        let at =
            rest.iter().position(|it| it.amount.is_some_and(|it| it.unit == self.amount.unit))?;
        let has = |list| rest[..at].iter().any(|it| it.is(list));
        let is_paired =
            has("than versus vs compared relative") || !rest[..at].iter().any(Token::is_topic);
        rest[at].amount.filter(|_| is_paired && self.role().is_none()).map(|it| (it, has("than")))
    }

    /// Whether it and the rival have changed sides, and their labels have not gone with them.
    fn is_reversed(self, rival: Self, own: Self) -> bool {
        let Some(((mine, has_than), (theirs, _))) = self.partner().zip(rival.partner()) else {
            return false;
        };
        let (label, rivals) = (self.label().concat(), rival.label().concat());
        let keeps_label =
            own.label().concat().iter().any(|it| label.contains(it) && !rivals.contains(it));
        mine.equals(&rival.amount) && theirs.equals(&own.amount) && (has_than || !keeps_label)
    }

    pub fn is_misplaced(self, own: Self, rivals: &[Self]) -> bool {
        let is_taken = |rival: &Self| self.fills_slot_of(*rival) || self.is_reversed(*rival, own);
        self.role().zip(own.role()).is_some_and(|(a, b)| a != b)
            || !self.fills_slot_of(own) && rivals.iter().any(is_taken)
    }

    pub fn is_mislabelled(self, own: Self, rivals: &[Self]) -> bool {
        !self.fills_slot_of(own) && rivals.iter().any(|it| self.is_labelled_as(*it, own))
    }

    /// A figure of another kind, in another clause, also marks words as not those of `own`.
    pub fn is_elsewhere(self, own: Self, quoted: &[Self]) -> bool {
        let is_headline = |it: Self| it.token().depth == 0 && it.amount.is_measure();
        let is_apart = |it: Self| {
            !std::ptr::eq(it.tokens, own.tokens) || it.token().clause != own.token().clause
        };
        let has_words =
            |it: &Self| is_headline(*it) && is_apart(*it) && self.is_labelled_as(*it, own);
        is_headline(own) && !self.fills_slot_of(own) && quoted.iter().any(has_words)
    }

    pub fn counts_sources(self) -> bool {
        let ahead = self.tokens[self.at + 1..].iter().take(4);
        let mut ahead = ahead.take_while(|it| it.class != Class::Small || it.is("of the these"));
        self.amount.unit.is_empty() && self.amount.value < 13.0 && ahead.any(|it| it.is(SOURCES))
    }
}

//! What a question needs from an answer, worked out from its words.

use crate::evidence::lexicon::LEXICON;
use crate::evidence::periods::{self, Period};
use crate::evidence::words::{self, Word};
use crate::evidence::{language, names, regex};
use crate::record::{Form, Span};
use std::collections::BTreeSet;

const GENERIC_WEIGHT: f64 = 0.35;
/// A term this long also matches a word that ends in it, as "statin" does "simvastatin".
const SUFFIX_BYTES: usize = 6;
/// With no stems or synonyms for a language, this share of its words is as good as all.
const FOREIGN_FULL: f64 = 0.7;

pub struct Ask {
    pub text: String,
    pub form: Form,
    pub needs: Vec<Need>,
    pub names: Vec<Span>,
    pub period: Option<Period>,
    /// Whether the period is where a range starts.
    pub since: bool,
    pub wants: Wants,
    /// The word by which the question describes its subject without naming it:
    /// "father" in "When was X's father born?".
    pub via: Option<String>,
    /// Its language, if that is not English.
    pub foreign: Option<&'static str>,
}

pub struct Need {
    pub span: Span,
    pub term: String,
    pub synonyms: Vec<String>,
    pub weight: f64,
    pub in_name: bool,
}

/// What an answering sentence must hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wants {
    Amount,
    Date,
    Place,
    Name,
    Reason,
    Anything,
}

/// The terms of a text, and those that its phrases imply.
#[derive(Default, Clone)]
pub struct Seen {
    pub terms: BTreeSet<String>,
    pub implied: BTreeSet<String>,
}

impl Seen {
    pub fn new(text: &str) -> Self {
        let implied = LEXICON.implies.iter().filter(|(pattern, _)| pattern.is_match(text));
        Self {
            terms: words::term_set(text),
            implied: implied.flat_map(|(_, terms)| terms.clone()).collect(),
        }
    }

    pub fn with(&self, other: &Self) -> Self {
        Self { terms: &self.terms | &other.terms, implied: &self.implied | &other.implied }
    }
}

impl Need {
    pub fn is_key(&self) -> bool {
        self.weight > GENERIC_WEIGHT
    }

    pub fn is(&self, term: &str) -> bool {
        let is_lone_character =
            || self.term.chars().count() == 1 && self.term.starts_with(words::is_unspaced);
        term == self.term
            || is_lone_character() && term.contains(&self.term)
            || self.synonyms.iter().any(|synonym| synonym == term)
            || self.term.len() >= SUFFIX_BYTES && !self.in_name && term.ends_with(&self.term)
    }

    pub fn is_said(&self, seen: &Seen) -> bool {
        seen.terms.iter().any(|term| self.is(term))
    }

    pub fn is_met(&self, seen: &Seen) -> bool {
        self.is_said(seen) || seen.implied.iter().any(|term| self.is(term))
    }
}

impl Ask {
    pub fn new(text: &str, form: Form) -> Self {
        let wants = wants(text, form);
        let periods = periods::find(text);
        // In "a 1940 film" a year is part of a description, not a time to check.
        let is_time =
            |period: &Period| period.fiscal || period.quarter.is_some() || wants == Wants::Amount;
        let periods: Vec<_> = periods.into_iter().filter(|(period, _)| is_time(period)).collect();
        let mut plain = text.to_string();
        for (_, span) in &periods {
            plain.replace_range(span.start..span.end, &" ".repeat(span.len()));
        }
        // Other languages use capitals in other ways.
        let foreign = language::foreign(text);
        let names = if foreign.is_none() { names::find(&plain, true) } else { Vec::new() };
        let words = words::words(&plain);
        let mut ask = Self {
            text: text.into(),
            form,
            needs: needs(&plain, &words, &names, form),
            period: periods
                .first()
                .map(|it| it.0)
                .filter(|_| periods.len() == 1 || form == Form::Trend),
            since: regex!(r"(?i)\bsince\b").is_match(text) && form == Form::Open
                || form == Form::Trend
                    && regex!(r"(?i)\b(since|from|between|after)\b").is_match(text),
            names,
            wants,
            via: None,
            foreign,
        };
        ask.via = ask.find_via();
        ask
    }

    /// The weighted share of needs for which `is_met` holds.
    pub fn share(&self, is_met: impl Fn(&Need) -> bool) -> f64 {
        let total: f64 = self.needs.iter().map(|need| need.weight).sum();
        let met: f64 = self.needs.iter().filter(|need| is_met(need)).map(|need| need.weight).sum();
        if total > 0.0 { met.abs() / total } else { 0.0 }
    }

    pub fn coverage(&self, seen: &Seen) -> f64 {
        let share = self.share(|need| need.is_met(seen));
        if self.foreign.is_some() { (share / FOREIGN_FULL).min(1.0) } else { share }
    }

    pub fn word(&self, need: &Need) -> &str {
        need.span.of(&self.text)
    }

    /// The words of the needs that pass `keep`, as a search.
    pub fn words(&self, keep: impl Fn(&Need) -> bool) -> String {
        self.needs
            .iter()
            .filter(|need| keep(need))
            .map(|need| self.word(need))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Each name's terms, without a bracketed note.
    pub fn name_terms(&self) -> impl Iterator<Item = Vec<String>> {
        self.names.iter().map(|name| words::content_terms(names::without_note(name.of(&self.text))))
    }

    fn find_via(&self) -> Option<String> {
        let keys: Vec<&Need> =
            self.needs.iter().filter(|need| need.is_key() && !need.in_name).collect();
        let between = |start: usize, end: usize| self.text.get(start..end).unwrap_or("?");
        let is_of_name = |need: &&&Need| {
            self.names.iter().any(|name| {
                regex!(r"^ of (the )?(\w+ )?$").is_match(between(need.span.end, name.start))
            })
        };
        let is_owned = |need: &&&Need| {
            self.names.iter().any(|name| {
                regex!(r"^ ?['’]s (\w+al )?$").is_match(between(name.end, need.span.start))
            })
        };
        let has_steps = keys.iter().find(|need| LEXICON.steps.contains_key(&need.term));
        // "A: which film has the director born first?" describes by its first word.
        let of_side = keys.first().filter(|_| {
            self.names
                .first()
                .is_some_and(|name| name.start == 0 && between(name.end, name.end + 1) == ":")
        });
        // "The director of X's birthday" is about the director; "the date of birth of X's father" is not.
        let of_name = keys.iter().rev().find(is_of_name);
        let is_attribute = |need: &&&Need| ["born", "die", "buri"].iter().any(|term| need.is(term));
        let owned =
            keys.iter().find(is_owned).filter(|need| of_name.is_none() || !is_attribute(need));
        let described = owned.or(of_name).or(of_side).filter(|_| keys.len() > 1);
        has_steps
            .or(described)
            .filter(|_| self.wants != Wants::Amount)
            .map(|need| need.term.clone())
    }
}

fn needs(text: &str, words: &[Word], names: &[Span], form: Form) -> Vec<Need> {
    let of_change = regex!(r"(?i)^(chang|evol|develop|trend|grow|year|time|quarter|since|histor)");
    let mut needs: Vec<Need> = Vec::new();
    for word in words {
        let in_name =
            names.iter().any(|name| name.start <= word.span.start && word.span.end <= name.end);
        let frames = LEXICON.frame.contains(&word.term)
            || word.term == "sinc"
            || form == Form::Trend && of_change.is_match(word.span.of(text));
        if word.is_stop
            || frames && !in_name
            || needs.iter().any(|need| need.term == word.term && need.in_name == in_name)
        {
            continue;
        }
        let lists = [&LEXICON.generic, &LEXICON.up, &LEXICON.down, &LEXICON.better];
        let in_note =
            in_name && text[..word.span.start].rfind('(') > text[..word.span.start].rfind(')');
        let is_generic = in_note || !in_name && lists.iter().any(|list| list.contains(&word.term));
        needs.push(Need {
            span: word.span,
            term: word.term.clone(),
            synonyms: LEXICON.synonyms(&word.term).filter(|_| !in_name).cloned().collect(),
            weight: if is_generic { GENERIC_WEIGHT } else { 1.0 },
            in_name,
        });
    }
    // In "What risks does Norvik see?" the common word is the whole topic.
    if form == Form::Open && needs.iter().all(|need| need.in_name || !need.is_key()) {
        needs.iter_mut().filter(|need| !need.in_name).for_each(|need| need.weight = 1.0);
    }
    needs
}

fn wants(text: &str, form: Form) -> Wants {
    // Capitals mark names, in which these words mean nothing.
    let mut text = text.to_string();
    for name in names::find(&text.clone(), true) {
        text.replace_range(name.start..name.end, &" ".repeat(name.len()));
    }
    let kinds = [
        (
            Wants::Reason,
            regex!(
                r"(?i)^\W*why\b|\bwhat (drives|drove|causes|caused|explains)\b|\breasons? (for|why)\b"
            ),
        ),
        (
            Wants::Amount,
            regex!(
                r"(?i)\bhow (much|many|large|big|high|fast|long|old|far|tall)\b|\bwhat (share|percent|proportion|fraction)"
            ),
        ),
        (
            Wants::Date,
            regex!(
                r"(?i)^\W*when\b|\b(what|which) (year|date|day|month)\b|\bdate of\b|\bbirth ?da(y|te)\b|\b(first|earlier|later|older|younger|more recently|longer)\W*$|\bwhen\W*$"
            ),
        ),
        (
            Wants::Place,
            regex!(
                r"(?i)^\W*((in|from) )?where\b|\bplace of\b|\bbirthplace\b|\b(what|which) (city|town|place)\b|\bwhere\W*$"
            ),
        ),
        (
            Wants::Name,
            regex!(
                r"(?i)^\W*(who|whom|whose)\b|\b(nationality|country|name of)\b|\b(what|which) (compan|firm|organi|team|school|universit|brand|vendor|supplier)"
            ),
        ),
        (
            Wants::Amount,
            regex!(
                r"(?i)\b(revenues?|sales|expenditures?|spending|capex|income|profits?|margins?|prices?|costs?|size|population|growth|share|headcount|valuation|cash flow|prevalence|rate)\b"
            ),
        ),
    ];
    match form {
        Form::Trend => Wants::Amount,
        Form::Statement => Wants::Anything,
        Form::Open if !kinds[0].1.is_match(&text) => Wants::Anything,
        _ => kinds
            .iter()
            .find(|(_, pattern)| pattern.is_match(&text))
            .map_or(Wants::Anything, |it| it.0),
    }
}

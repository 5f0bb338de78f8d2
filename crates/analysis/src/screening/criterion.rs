//! What a review's criterion asks of a study: a design, an age or sex, a size, a subject.

use crate::question::pico::Groups;
use crate::studies::record::Pattern;
use inquest_common::regex;
use inquest_core::record::Design;
use inquest_document::words;
use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// `policies/knowledge/criteria.toml`, which says what each field is for.
#[derive(Deserialize)]
pub struct Vocabulary {
    generic: String,
    whole_groups: String,
    humans: Pattern,
    people: Pattern,
    pub comparator: Pattern,
    designs: Vec<(Pattern, Vec<Design>)>,
    broad_designs: Vec<(Pattern, Vec<Design>)>,
    pub not_randomised: Pattern,
    pub eligibility: Pattern,
    pub age: Pattern,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../criteria.toml")).expect("the built-in words are valid")
});

pub struct Criterion {
    pub text: String,
    /// Any one meets it, as in "children or adolescents".
    pub alternatives: Vec<Alternative>,
}

/// A study must be all of these.
pub struct Alternative {
    pub text: String,
    /// Any will do if there is none.
    pub designs: Vec<Design>,
    pub groups: Option<Groups>,
    pub participants: Option<RangeInclusive<u64>>,
    pub is_of_humans: bool,
    /// Whether it is about who was studied.
    pub is_of_people: bool,
    /// What else it names.
    pub terms: BTreeSet<String>,
    pub polarity: Polarity,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Polarity {
    Plain,
    /// "Not randomised": it asks for the opposite of its design.
    Negated,
    /// "Adults without diabetes": the parts before the denial are needed, and are not enough.
    Qualified,
    /// It is not clear how far a denial reaches.
    Unclear,
}

fn denial() -> &'static Regex {
    regex!(
        r"\b(?:non|not|no|without|except|excluding|other than|unless|lacking)\b|\bnon(?:random|human)"
    )
}

impl Criterion {
    pub fn parse(text: &str) -> Self {
        let parts = regex!(r"(?i)\b(?:and/)?or\b|;|,(?:\s|$)").split(text).map(str::trim);
        let parts = Vec::from_iter(parts.filter(|it| !it.is_empty()));
        // In "children with asthma or eczema", the eczema is the children's too.
        let head = parts.first().and_then(|it| regex!(r"(?i)^.* (?:with|of|in|for) ").find(it));
        let alternatives = parts.iter().enumerate().map(|(at, part)| {
            let own = Alternative::parse(part);
            match head.filter(|_| at > 0 && own.designs.is_empty() && own.groups.is_none()) {
                Some(head) => Alternative::parse(&format!("{}{part}", head.as_str())),
                None => own,
            }
        });
        let mut alternatives = Vec::from_iter(alternatives);
        let lower = text.to_lowercase();
        if parts.len() > 1 && denial().find_iter(&lower).any(|it| !it.as_str().starts_with("non")) {
            alternatives.iter_mut().for_each(|it| it.polarity = Polarity::Unclear);
        }
        Self { text: text.into(), alternatives }
    }
}

impl Alternative {
    fn parse(text: &str) -> Self {
        let lower = text.to_lowercase();
        let Some(denial) = denial().find(&lower) else { return Self::plain(text) };
        let length = if denial.as_str().starts_with("non") { 3 } else { denial.len() };
        let before = Self::plain(&lower[..denial.start()]);
        let after = Self::plain(&lower[denial.start() + length..]);
        let is_design = !after.designs.is_empty() && after.terms.is_empty();
        if before.is_empty() && is_design && after.groups.is_none() {
            return Self { polarity: Polarity::Negated, ..after };
        }
        let terms = &before.terms | &after.terms;
        Self { text: text.into(), terms, polarity: Polarity::Qualified, ..before }
    }

    fn plain(text: &str) -> Self {
        let lower = text.to_lowercase();
        let (designs, rest) = designs(&lower);
        let (participants, rest) = size(&rest);
        let groups = Some(Groups::of(text)).filter(|it| it.is_within(it));
        let mut said = words::term_set(&WORDS.generic);
        if groups.is_some() {
            said.extend(words::term_set(&WORDS.whole_groups));
        }
        // The words as they were written: the capital of "vitamin A" makes a name.
        let rest = words::term_set(&WORDS.humans.0.replace_all(&rest, ""));
        let mut terms = BTreeSet::from_iter(words::content_terms(text));
        terms.retain(|it| rest.contains(it) && !said.contains(it));
        Self {
            text: text.into(),
            is_of_humans: WORDS.humans.0.is_match(&lower) && terms.is_empty() && designs.is_empty(),
            is_of_people: participants.is_none()
                && (groups.is_some() || WORDS.people.0.is_match(&lower)),
            designs,
            groups,
            participants,
            terms,
            polarity: Polarity::Plain,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.designs.is_empty()
            && self.groups.is_none()
            && self.participants.is_none()
            && !self.is_of_humans
            && self.terms.is_empty()
    }
}

/// The designs of the first phrase that names any, and the other words: "reviews of trials"
/// are no trials.
fn designs(lower: &str) -> (Vec<Design>, String) {
    let phrases = Vec::from_iter(regex!(r" (?:of|on|in|for|with|that|which) ").split(lower));
    for (at, phrase) in phrases.iter().enumerate() {
        for list in [&WORDS.designs, &WORDS.broad_designs] {
            let (mut named, mut rest) = (Vec::new(), phrase.to_string());
            for (Pattern(pattern), designs) in list {
                if pattern.is_match(&rest) {
                    named.extend(designs);
                    rest = pattern.replace_all(&rest, " ").into();
                }
            }
            if !named.is_empty() {
                return (named, [&phrases[..at], &[&*rest], &phrases[at + 1..]].concat().join(" "));
            }
        }
    }
    (Vec::new(), lower.into())
}

/// A bound such as "at least 50 participants", and the other words.
fn size(lower: &str) -> (Option<RangeInclusive<u64>>, String) {
    let pattern = regex!(
        r"(at least|minimum of|≥|>=|more than|over|>|fewer than|less than|under|<) ?([0-9][0-9,]*) (?:participants|patients|subjects|people)"
    );
    let bound = pattern.captures(lower).and_then(|found| {
        let number: u64 = found[2].replace(',', "").parse().ok()?;
        Some(match &found[1] {
            "at least" | "minimum of" | "≥" | ">=" => number..=u64::MAX,
            "more than" | "over" | ">" => number.saturating_add(1)..=u64::MAX,
            _ => 0..=number.saturating_sub(1),
        })
    });
    (bound, pattern.replace(lower, " ").into())
}

//! Reads the sentences in which a report says that an amount rose or fell, and why.

use super::enumeration::{bullets, paragraphs};
use super::measures::{Amount, Names, is_measure};
use crate::question::OPEN_WORDS;
use inquest_common::{pattern, regex};
use inquest_core::record::{Document, Span};
use inquest_document::periods::{self, Period};
use inquest_document::structure::SectionRole;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Rose,
    Fell,
    Improved,
    Worsened,
    Level,
}

impl Way {
    /// The first word for a movement.
    pub fn find(text: &str) -> Option<(Self, Span)> {
        let words = &*OPEN_WORDS;
        let lists = [
            (Self::Rose, &words.rose),
            (Self::Fell, &words.fell),
            (Self::Improved, &words.improved),
            (Self::Worsened, &words.worsened),
            (Self::Level, &words.level),
        ];
        let found = lists.into_iter().filter_map(|(way, list)| Some((way, list.find(text)?)));
        found.map(|(way, it)| (way, Span::new(it.start(), it.end()))).min_by_key(|it| it.1)
    }

    /// 1 if the measure went up, -1 if down.
    pub fn sign(self, amount: &Amount) -> i8 {
        let flip = |is_flipped| if is_flipped { -1 } else { 1 };
        let sign = match self {
            Self::Rose => 1,
            Self::Fell => -1,
            Self::Improved => flip(amount.is_burden),
            Self::Worsened => -flip(amount.is_burden),
            Self::Level => 0,
        };
        sign * flip(amount.is_inverse)
    }
}

pub struct Movement {
    pub amount: Amount,
    /// The part of the company that its heading names.
    pub scope: BTreeSet<String>,
    pub sign: i8,
    pub period: Option<Period>,
    /// The sentence that says it.
    pub sentence: Span,
    /// With the sentence before and what offset it. Empty if it gives no cause.
    pub explanation: Vec<Span>,
}

/// In a filing only management's discussion is read.
pub fn find(document: &Document, names: &Names) -> Vec<Movement> {
    let sections = &document.structure.sections;
    let discussion = sections.iter().filter(|it| it.role == SectionRole::ManagementDiscussion);
    let mut ranges = Vec::from_iter(discussion.map(|it| it.span));
    if ranges.is_empty() {
        ranges.push(Span::new(0, document.text.len()));
    }
    let mut found = Vec::new();
    for range in ranges {
        let all = paragraphs(&document.text, range);
        for at in (0..all.len()).filter(|&at| Way::find(all[at].of(&document.text)).is_some()) {
            in_paragraph(document, &all[at..], names, &mut found);
        }
    }
    found
}

/// What a sentence leaves for the next to refer to.
struct Antecedent {
    amount: Amount,
    period: Option<Period>,
    sentence: Span,
}

fn in_paragraph(
    document: &Document,
    paragraphs: &[Span],
    names: &Names,
    found: &mut Vec<Movement>,
) {
    let (text, paragraph) = (&document.text, paragraphs[0]);
    if document.structure.row_at(paragraph.start).is_some() {
        return;
    }
    let label = regex!(r"^[^.:–—]{3,60}(?: [–—-]|:) ").find(paragraph.of(text));
    let label = label.map_or("", |it| it.as_str());
    let label = Some(label)
        .filter(|it| Way::find(it).is_none() && document.place(paragraph.start).speaker.is_none());
    let mut scope = names.read(document.heading(paragraph.start).unwrap_or_default()).terms;
    scope.retain(|it| !is_measure(it) && !OPEN_WORDS.headings.has(it));
    let sentences = document.sentences(paragraph);
    let (mut last, mut period) = (None::<Antecedent>, None);
    for (at, &sentence) in sentences.iter().enumerate() {
        let said = sentence.of(text);
        let said = label.and_then(|it| said.strip_prefix(it)).unwrap_or(said);
        let cause =
            OPEN_WORDS.causes.find_all(said).find(|it| Way::find(&said[..it.start()]).is_some());
        let clause = &said[..cause.map_or(said.len(), |it| it.start())];
        let before = last.take();
        let own_period = own_period(clause, document);
        period = own_period.or(period);
        let is_guess =
            pattern!(r"\b(?:may|might|could|would|will|should|expects?|expected|if|not)\b")
                .is_match(clause);
        let Some((way, word)) = Way::find(clause).filter(|_| !is_guess) else {
            let amount = said.contains(char::is_numeric).then(|| names.read(said));
            last = amount.map(|amount| Antecedent { amount, period, sentence });
            continue;
        };
        let mut amount = subject(clause, word, names);
        let is_whole = pattern!(r"(?i)\b(?:consolidated|total)\b").is_match(clause);
        let before = before.filter(|it| !is_whole && it.amount.terms.is_superset(&amount.terms));
        if let Some(before) = &before {
            let is_inverse =
                if amount.terms.is_empty() { before.amount.is_inverse } else { amount.is_inverse };
            amount = Amount { is_inverse, ..before.amount.clone() };
            period = own_period.or(before.period);
        }
        last = Some(Antecedent { amount: amount.clone(), period, sentence });
        amount.terms.extend(names.read(label.unwrap_or_default()).terms);
        let mut explanation = Vec::new();
        if cause.is_some() {
            explanation.extend(before.map(|it| it.sentence).into_iter().chain([sentence]));
            let offsets =
                pattern!(r"^(?:Th(?:is|ese|e impact)\b.{0,60}\boffset|Partially offsetting)\b");
            explanation.extend(sentences.get(at + 1).filter(|it| offsets.is_match(it.of(text))));
            explanation.extend(
                bullets(text, &paragraphs[1..]).into_iter().filter(|_| said.ends_with(':')),
            );
        }
        let scope = if is_whole { BTreeSet::new() } else { scope.clone() };
        let period = period.or(Period::of(&document.meta));
        found.push(Movement {
            sign: way.sign(&amount),
            amount,
            scope,
            period,
            sentence,
            explanation,
        });
    }
}

/// What moved: "X rose", or "the rise in X". It is empty in "this rise".
fn subject(clause: &str, word: Span, names: &Names) -> Amount {
    let (before, after) = (&clause[..word.start], &clause[word.end..]);
    let own = names.read(before);
    match after.strip_prefix(" in ").or(after.strip_prefix(" of ")) {
        Some(object) if own.terms.is_empty() => names.read(object),
        _ => own,
    }
}

/// The first period that is not named only to be compared with.
fn own_period(clause: &str, document: &Document) -> Option<Period> {
    let compares =
        pattern!(r"\b(?:compared|comparison|from|than|versus|vs|over|since)\b[^,]*(?:, )?$");
    let (period, span) = periods::find(clause).into_iter().next()?;
    let before = &clause[..span.start];
    let is_compared =
        compares.find(before).is_some_and(|it| Way::find(&before[..it.start()]).is_some());
    // A quarter's report may date it by its last day alone.
    let own = Period::of(&document.meta)
        .filter(|it| it.quarter.is_some() && before.contains("months ended"));
    (!is_compared).then(|| own.unwrap_or(period))
}

//! A sentence taken apart into times, places, names and measures.

use super::amounts::Amount;
use super::common_words;
use super::context::Context;
use super::credit::{self, Credit};
use super::measures::{self, Mention};
use super::phrases::{self, blank, span};
use super::time::{self, Time};
use inquest_common::pattern;
use inquest_core::record::Span;
use inquest_document::firms::firm;

pub struct Sentence<'a> {
    pub context: &'a Context<'a>,
    pub lower: String,
    /// With times, places and asides blanked, so that what is left shows what belongs together.
    pub plain: String,
    /// The same in lower case.
    pub plain_lower: String,
    pub times: Vec<Time>,
    pub places: Vec<(&'static str, Span)>,
    pub names: Vec<Span>,
    pub mentions: Vec<Mention>,
    pub credit: Option<Credit>,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &str, amounts: &[Amount], context: &'a Context<'a>) -> Self {
        let mut plain = text.replace(['\n', '\t'], " ");
        let lower = plain.to_ascii_lowercase();
        let mut wordy = plain.clone();
        amounts.iter().for_each(|it| blank(&mut wordy, it.span));
        let (times, places) = (time::find(&wordy, context.document_date), phrases::places(&wordy));
        let lead = pattern!(
            r"\b(?:(?:in|for|during|across|by|through|throughout|as of|at the end of|by the end of) )?(?:the |its |our )?(?:(?:calendar|full)[ -](?:year )?(?:of )?)?$"
        );
        for words in times.iter().map(|it| it.span).chain(places.iter().map(|it| it.1)) {
            let before = phrases::tail(&lower[..words.start], 40);
            let start = words.start - lead.find(before).map_or(0, |it| it.len());
            let owns = ["'s", "’s"].into_iter().find(|it| lower[words.end..].starts_with(it));
            // "In the US dryer market" keeps its preposition.
            let goes_on = pattern!(r"^ (?:[a-z-]+ ){0,4}(?:market|industry|sector)\b")
                .is_match(&lower[words.end..])
                && !lower[words.end..].starts_with(" the ");
            let words = Span::new(
                if goes_on { words.start } else { start },
                words.end + owns.map_or(0, str::len),
            );
            blank(&mut plain, words);
            blank(&mut wordy, words);
        }
        let asides = pattern!(
            r"(?x)\b(?:(?:roughly|slightly|significantly|well)\ )?(?:(?:in[\ -]line\ with|ahead\ of|above|below)\ (?:our\ )?expectations|(?:better|lower|higher|stronger)\ than\ (?:expected|anticipated))
              |\byear[\ -](?:over|on)[\ -]year|\byoy\b|\bquarter[\ -](?:over|on)[\ -]quarter|\([^()0-9]*\)|\bworldwide\b|\bglobally\b"
        );
        for aside in asides.find_iter(&lower) {
            if measures::note(aside.as_str()).is_none() && !aside.as_str().contains("sg&a") {
                blank(&mut plain, span(aside));
                blank(&mut wordy, span(aside));
            }
        }
        let mentions = measures::find(&plain.to_ascii_lowercase());
        let credit = credit::find(&wordy, &names(text, &wordy, context))
            .or_else(|| credit::bracketed(text).filter(|_| context.issuer.is_none()));
        if let Some(credit) = credit.as_ref().filter(|it| !it.is_speaker) {
            blank(&mut plain, credit.span);
            blank(&mut wordy, credit.span);
        }
        let mentions: Vec<_> =
            mentions.into_iter().filter(|it| !it.span.of(&plain).trim().is_empty()).collect();
        mentions.iter().for_each(|it| blank(&mut wordy, it.span));
        let names = names(text, &wordy, context);
        let plain_lower = plain.to_ascii_lowercase();
        Self { context, lower, plain, plain_lower, times, places, names, mentions, credit }
    }

    /// The words between two offsets, in lower case, without times, places and asides.
    pub fn between(&self, start: usize, end: usize) -> &str {
        Span::new(start, end).of(&self.plain_lower)
    }

    pub fn after(&self, start: usize) -> &str {
        self.between(start, self.plain.len())
    }
}

/// The publisher's name is kept whole, though it has small words: "Mills of the North".
fn names(sentence: &str, text: &str, context: &Context) -> Vec<Span> {
    let mut names = phrases::names(text, context.around());
    names.retain(|it| {
        context.issuer.is_some() || !common_words::is_ordinary(sentence, *it, context)
    });
    let publisher = context.document.meta.publisher.as_deref().map(firm);
    let Some(publisher) = publisher.filter(|it| it.contains(' ')) else { return names };
    for name in names.iter_mut().filter(|it| text[it.start..].starts_with(&publisher)) {
        name.end = name.end.max(name.start + publisher.len());
    }
    names.dedup_by(|next, name| next.start < name.end);
    names
}

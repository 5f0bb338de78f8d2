//! A question, parsed.

use super::classify::{AnswerType, Class, classify, masked};
use super::description::{self, Description};
use super::needs::{self, Need, TextTerms};
use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::periods::{self, Period};
use inquest_document::{language, names, words};

/// With no stems or synonyms for a language, this share of its words is as good as all.
const FOREIGN_FULL: f64 = 0.7;

pub struct ParsedQuestion {
    pub text: String,
    pub form: Form,
    pub needs: Vec<Need>,
    pub names: Vec<Span>,
    pub period: Option<Period>,
    /// Whether the period is where a range starts.
    pub since: bool,
    pub answer: AnswerType,
    pub description: Option<Description>,
    /// Its language, if that is not English.
    pub foreign: Option<&'static str>,
}

impl ParsedQuestion {
    pub fn new(text: &str) -> Self {
        Self::parse(text, classify(text, None))
    }

    /// For a question whose form a plan has set.
    pub fn with_form(text: &str, form: Form) -> Self {
        Self::parse(text, classify(text, Some(form)))
    }

    fn parse(text: &str, Class { form, answer }: Class) -> Self {
        let periods = periods::find(text);
        // In "a 1940 treaty" a year is part of a description, not a time to check.
        let is_time = |period: &Period| {
            period.fiscal || period.quarter.is_some() || answer == AnswerType::Amount
        };
        let periods: Vec<_> = periods.into_iter().filter(|(period, _)| is_time(period)).collect();
        let plain = masked(text, periods.iter().map(|it| it.1), " ");
        // Other languages use capitals in other ways.
        let foreign = language::foreign(text);
        let names = if foreign.is_none() { names::find(&plain, true) } else { Vec::new() };
        let describes = form == Form::Fact && answer != AnswerType::Amount && foreign.is_none();
        Self {
            text: text.into(),
            form,
            needs: needs::find(&plain, &names, form),
            period: periods
                .first()
                .map(|it| it.0)
                .filter(|_| periods.len() == 1 || form == Form::Trend),
            since: regex!(r"(?i)\bsince\b").is_match(text) && form == Form::Open
                || form == Form::Trend
                    && regex!(r"(?i)\b(since|from|between|after)\b").is_match(text),
            names,
            answer,
            description: describes.then(|| description::find(text)).flatten(),
            foreign,
        }
    }

    /// The weighted share of needs for which `is_met` holds.
    pub fn share(&self, is_met: impl Fn(&Need) -> bool) -> f64 {
        let total: f64 = self.needs.iter().map(|need| need.weight).sum();
        let met: f64 = self.needs.iter().filter(|need| is_met(need)).map(|need| need.weight).sum();
        if total > 0.0 { met.abs() / total } else { 0.0 }
    }

    pub fn coverage(&self, seen: &TextTerms) -> f64 {
        let share = self.share(|need| need.is_met(seen));
        // The rest still counts a little, so that the sentence with more of the words comes first.
        let lenient = 0.95 * (share / FOREIGN_FULL).min(1.0) + 0.05 * share;
        if self.foreign.is_some() { lenient } else { share }
    }

    pub fn looks_ahead(&self) -> bool {
        regex!(r"(?i)\b(will|expect\w*|guidance|outlook|forecast\w*|plan(s|ning)?|intends?)\b")
            .is_match(&self.text)
    }

    /// The key words that are no part of a name.
    pub fn topics(&self) -> impl Iterator<Item = &Need> {
        self.needs.iter().filter(|need| need.is_key() && !need.in_name)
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

    /// Each name's terms, without a bracketed note, and those of their long forms.
    pub fn name_terms(&self) -> impl Iterator<Item = Vec<String>> {
        let own = |name: &Span| words::content_terms(names::without_note(name.of(&self.text)));
        let spelled_out = self.needs.iter().filter(|it| it.in_name && !it.long_form.is_empty());
        self.names.iter().map(own).chain(spelled_out.map(|it| it.long_form.clone()))
    }
}

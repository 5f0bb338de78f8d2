//! Cuts a question into companies, periods, measures, numbers, signs, cues and other words.

use super::times::{self, Time};
use super::vocabulary::{self, Cue};
use crate::companies::formula::Operator;
use crate::companies::measures::Measures;
use crate::companies::names::Mention;
use inquest_common::regex;
use inquest_document::amounts::{self, Notation};
use inquest_document::{Filing, Span, words};

/// These are read before the measures, whose names may hold their words.
const FIRST: [Cue; 4] = [Cue::Source, Cue::ShareOf, Cue::Growth, Cue::Cagr];
const ABBREVIATIONS: &str = "vs inc corp co ltd u.s i.e e.g approx avg adj excl incl op";

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// An index into the mentions.
    Company(usize),
    Time(Time),
    Measure(String),
    Number {
        value: f64,
        is_percent: bool,
    },
    Sign(Operator),
    Open,
    Close,
    Comma,
    /// Of a sentence.
    End,
    Cue(Cue),
    /// In no list, so a source must have it.
    Word,
}

#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    pub span: Span,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn is(&self, cue: Cue) -> bool {
        self.kind == Kind::Cue(cue)
    }

    pub fn is_any(&self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.is(cue))
    }

    pub fn says(&self, list: &str) -> bool {
        words::listed(list, self.text)
    }

    pub fn is_measure(&self) -> bool {
        matches!(self.kind, Kind::Measure(_))
    }

    /// Whether it is a part of the name of what is asked for.
    pub fn is_content(&self) -> bool {
        self.is_measure() || self.kind == Kind::Word
    }

    pub fn is_company(&self) -> bool {
        matches!(self.kind, Kind::Company(_))
    }

    pub fn is_time(&self) -> bool {
        matches!(self.kind, Kind::Time(_))
    }
}

pub fn has(tokens: &[Token], cue: Cue) -> bool {
    tokens.iter().any(|it| it.is(cue))
}

struct Tokenizer<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl Tokenizer<'_> {
    fn claim(&mut self, span: Span, kind: Kind) {
        let at = self.tokens.partition_point(|it| it.span.end <= span.start);
        if self.tokens.get(at).is_none_or(|next| span.end <= next.span.start) {
            self.tokens.insert(at, Token { kind, span, text: span.of(self.text) });
        }
    }

    /// Reads each stretch of text that no token has claimed.
    fn read(&mut self, find: impl Fn(&str) -> Vec<(Span, Kind)>) {
        let starts = [0].into_iter().chain(self.tokens.iter().map(|it| it.span.end));
        let ends = self.tokens.iter().map(|it| it.span.start).chain([self.text.len()]);
        for (start, end) in Vec::from_iter(starts.zip(ends)) {
            for (span, kind) in find(&self.text[start..end]) {
                self.claim(Span::new(start + span.start, start + span.end), kind);
            }
        }
    }
}

/// `filing` is one of the company that is asked about, and turns a date into its fiscal period.
pub fn tokenize<'a>(
    text: &'a str,
    mentions: &[Mention],
    measures: &Measures,
    filing: Option<&Filing>,
) -> Vec<Token<'a>> {
    let mut tokenizer = Tokenizer { text, tokens: Vec::new() };
    for (at, mention) in mentions.iter().enumerate() {
        tokenizer.claim(mention.span, Kind::Company(at));
    }
    for (span, time) in times::find(text, filing) {
        tokenizer.claim(span, Kind::Time(time));
    }
    for end in regex!(r"[?;]|[.!](?:\s|$)").find_iter(text) {
        let before = text[..end.start()].rsplit([' ', '(']).next().unwrap_or_default();
        if !(end.as_str().starts_with('.') && words::listed(ABBREVIATIONS, before)) {
            tokenizer.claim(Span::new(end.start(), end.start() + 1), Kind::End);
        }
    }
    tokenizer.read(|text| signs(text, regex!(r"[+*×÷−=]|\s[-–/]\s")));
    tokenizer.read(|text| {
        let is_first = |kind: &Kind| FIRST.iter().any(|&cue| *kind == Kind::Cue(cue));
        cues(text).into_iter().filter(|it| is_first(&it.1)).collect()
    });
    tokenizer.read(|text| {
        let found = measures.find(text).into_iter();
        found.map(|it| (it.span, Kind::Measure(it.measure.id.clone()))).collect()
    });
    tokenizer.read(|text| {
        cues(text).into_iter().filter(|it| it.0.of(text).contains([' ', '-', '/'])).collect()
    });
    tokenizer.read(numbers);
    tokenizer.read(cues);
    tokenizer.read(|text| signs(text, regex!(r"[()\[\],:/—]|^[-–]$")));
    tokenizer.read(|text| vocabulary::spans(text).map(|it| (it, Kind::Word)).collect());
    settle(tokenizer.tokens, text)
}

fn signs(text: &str, pattern: &regex::Regex) -> Vec<(Span, Kind)> {
    let kind = |sign: &str| match sign {
        "(" | "[" => Kind::Open,
        ")" | "]" => Kind::Close,
        "=" => Kind::Cue(Cue::DefinedAs),
        _ => Operator::of(sign).map_or(Kind::Comma, Kind::Sign),
    };
    let found = pattern.find_iter(text);
    found.map(|it| (Span::new(it.start(), it.end()), kind(it.as_str().trim()))).collect()
}

fn numbers(text: &str) -> Vec<(Span, Kind)> {
    let mut found = amounts::find(text);
    found.retain(|it| {
        it.notation != Notation::Ordinal && it.span.of(text).contains(char::is_numeric)
    });
    let number = |it: &amounts::Amount| {
        // Brackets are the formula's, and no sign of a loss.
        let own = it.span.of(text);
        let start = it.span.start + own.len() - own.trim_start_matches('(').len();
        let end = it.span.start + own.trim_end_matches(')').len();
        let value = if own.contains('(') { it.value().abs() } else { it.value() };
        (Span::new(start, end), Kind::Number { value, is_percent: it.unit == Some("%") })
    };
    found.iter().map(number).collect()
}

fn cues(text: &str) -> Vec<(Span, Kind)> {
    let spans = Vec::from_iter(vocabulary::spans(text));
    let terms = Vec::from_iter(spans.iter().map(|it| it.of(text).to_lowercase()));
    let (mut found, mut at) = (Vec::new(), 0);
    while at < spans.len() {
        let parted = |&next: &usize| {
            text[spans[next - 1].end..spans[next].start].contains([',', ':', '(', ')'])
        };
        let end = (at + 1..spans.len().min(at + 5)).find(parted).unwrap_or(spans.len());
        let Some((cue, length)) = vocabulary::cue(&terms[at..end]) else {
            at += 1;
            continue;
        };
        found.push((Span::new(spans[at].start, spans[at + length - 1].end), Kind::Cue(cue)));
        at += length;
    }
    found
}

/// Small words are filler, and a cue with a capital is a name: "Consumer Growth", "the US".
fn settle<'a>(mut tokens: Vec<Token<'a>>, text: &str) -> Vec<Token<'a>> {
    let is_plain = |it: &Token| it.text.len() > 2 && it.text.chars().all(char::is_lowercase);
    let has_case = tokens.iter().any(is_plain);
    for at in 0..tokens.len() {
        let Token { kind, span, text: word } = tokens[at].clone();
        let follows_word =
            text[..span.start].trim_end().ends_with(|c: char| !".?!:;(\"“".contains(c));
        let is_titled = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        let is_named = has_case && follows_word && is_titled;
        let before = at.checked_sub(1).map(|at| &tokens[at]);
        let is_in_name = before.is_some_and(|it| {
            it.kind == Kind::Word && it.text.starts_with(char::is_uppercase) && it.span.start > 0
        });
        let is_scope =
            word == "US" || word.eq_ignore_ascii_case("other") || word == "All" && is_named;
        tokens[at].kind = match kind {
            Kind::Word if words::is_stop_word(word) && !is_scope => Kind::Cue(Cue::Filler),
            Kind::Cue(Cue::Filler | Cue::Segment | Cue::Source | Cue::Prose | Cue::Request)
                if is_named && is_in_name && !words::listed("segment division total", word) =>
            {
                Kind::Word
            }
            Kind::Cue(Cue::Source) if is_named && word.chars().all(char::is_alphabetic) => {
                Kind::Word
            }
            // "united states"
            Kind::Cue(Cue::Request) if before.is_some_and(|it| it.kind == Kind::Word) => Kind::Word,
            // "Data Center", "data center"
            Kind::Cue(Cue::Filler)
                if words::listed("data", word)
                    && tokens.get(at + 1).is_some_and(|it| {
                        it.kind == Kind::Word && !words::is_stop_word(it.text)
                    }) =>
            {
                Kind::Word
            }
            kind => kind,
        };
    }
    tokens
}

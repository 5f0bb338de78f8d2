//! The parts of a question that a follow-up may take or replace.

use crate::question::classify::{AUXILIARY, is_verb};
use crate::question::{AnswerType, Need, ParsedQuestion, pico};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Pico, Span};
use inquest_document::{periods, words};

pub struct Earlier {
    /// With no question mark.
    pub text: String,
    pub names: Vec<Span>,
    pub period: Option<Span>,
    pub wants: AnswerType,
    /// What is said to have an effect.
    pub agent: Option<Span>,
    /// What that is compared with.
    pub rival: Option<Span>,
    /// The closing phrase that says where or in whom, with its preposition.
    pub setting: Option<Span>,
    key_words: String,
}

/// The verb that opens a yes-or-no question.
pub fn auxiliary(text: &str) -> Option<Span> {
    regex!(AUXILIARY).captures(text)?.get(1).map(span)
}

pub fn span(found: regex::Match) -> Span {
    Span::new(found.start(), found.end())
}

pub fn replaced(text: &str, span: Span, with: &str) -> String {
    format!("{}{with}{}", &text[..span.start], &text[span.end..])
}

impl Earlier {
    pub fn new(question: &str) -> Self {
        // Of several questions, the first sets the subject.
        let text = one_line(question.split('?').next().unwrap_or_default());
        let text = text.trim_end_matches(['.', ' ']).to_string();
        let ask = ParsedQuestion::new(&format!("{text}?"));
        let period = periods::find(&text).first().map(|it| it.1);
        let is_apart = |name: &&Span| period.is_none_or(|it| !it.contains(name.start));
        let owner = |name: &Span| match regex!(r"['’]s\b").find(name.of(&text)) {
            Some(ending) => Span::new(name.start, name.start + ending.start()),
            None => *name,
        };
        let names = ask.names.iter().filter(is_apart).map(owner).collect();
        let (agent, rival) = roles(&text);
        let rest = agent.max(rival).map_or(text.len(), |it| it.end);
        let phrase = regex!(r" ((?:for|in|among|after|during) .+)$").captures(&text[rest..]);
        let setting =
            phrase.and_then(|it| it.get(1)).map(|it| Span::new(rest + it.start(), text.len()));
        let key_words = ask.words(Need::is_key);
        Self { names, period, wants: ask.answer, agent, rival, setting, key_words, text }
    }

    pub fn of(&self, part: Option<Span>) -> &str {
        part.map_or("", |it| it.of(&self.text))
    }

    /// What "it" would mean. Empty if the question named nothing.
    pub fn subject(&self) -> &str {
        match self.agent.or(self.names.first().copied()) {
            Some(subject) => subject.of(&self.text),
            None if self.key_words.contains(' ') => &self.key_words,
            None => "",
        }
    }

    /// Whether it asked a fact about a name, and not about an effect.
    pub fn is_of_name(&self) -> bool {
        self.agent.is_none() && !self.names.is_empty()
    }

    /// "do" or "does", as the agent needs.
    pub fn does(&self) -> &'static str {
        does(self.of(self.agent))
    }
}

pub fn does(subject: &str) -> &'static str {
    if regex!(r"[^sui]s$").is_match(subject) { "do" } else { "does" }
}

/// What is said to have an effect, and what it is compared with.
fn roles(text: &str) -> (Option<Span>, Option<Span>) {
    let Pico { intervention, comparator, .. } =
        pico::parse(&format!("{text}?")).unwrap_or_default();
    let place = |words: &str| {
        text.find(words).filter(|_| !words.is_empty()).map(|at| Span::new(at, at + words.len()))
    };
    // These name no outcome, which that parser needs.
    let bare = regex!(
        r"(?i)^(?:what (?:is|are) the (?:\w+ )?(?:effects?|benefits?|harms?|efficacy|impact) of|how (?:effective|safe) (?:is|are)|compare|which is \w+[,:]) (.+?)(?: (?:or|and|vs\.?|versus|with) (.+?))?(?: (?:on|for|in)\b|$)"
    );
    match (place(&intervention), bare.captures(text)) {
        (Some(agent), _) => (Some(agent), place(&comparator)),
        (None, Some(found)) => (found.get(1).map(span), found.get(2).map(span)),
        (None, None) => (agent_of_clause(text), None),
    }
}

/// What stands between "does" and the verb, or between "is" and what is said of it.
fn agent_of_clause(text: &str) -> Option<Span> {
    let opening = regex!(r"(?i)^(?:how )?(?:(do|does|can|could|will)|is|are) ").captures(text)?;
    let (start, is_active) = (opening.get_match().end(), opening.get(1).is_some());
    let ends_it = |word: &str| match is_active {
        true => is_verb(word),
        false => regex!(r"^(safe|good|bad|an?|\w+(ed|ive|ful|ial))$").is_match(word),
    };
    let mut later = words::spans(text).filter(|it| it.start >= start).skip(1);
    let verb = later.find(|it| ends_it(it.of(text)) && text[..it.start].ends_with(' '))?;
    Some(Span::new(start, verb.start - 1))
}

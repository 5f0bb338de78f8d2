//! A measure's mention, with the noun phrases before and after it.

use super::measures::{self, Mention};
use super::phrases;
use super::sentence::Sentence;
use inquest_common::pattern;
use inquest_core::record::{Metric, Span};

/// A mention with the words that belong to it.
pub struct Subject {
    pub mention: Mention,
    pub span: Span,
    /// The words before it, and those after "of", "from" or the like.
    pub front: Span,
    pub back: Span,
    pub note: Option<String>,
}

impl Subject {
    pub fn new(sentence: &Sentence, mention: Mention) -> Self {
        let front = phrases::before(&sentence.plain, mention.span.start);
        let mut end = mention.span.end;
        let note = measures::note(sentence.after(end)).map(|(note, length)| {
            end += length;
            note
        });
        let joint = match mention.metric {
            Metric::MarketSize => pattern!(r"^ +(?:for|of) "),
            _ => pattern!(r"^ +(?:growth +)?(?:from|in|of|for|at|on|among) "),
        };
        let back = joint
            .find(sentence.after(end))
            .map(|it| phrases::after(&sentence.plain, end + it.end()));
        let is_phrase = |it: &Span| {
            let words = it.of(&sentence.plain_lower).trim();
            !words.is_empty()
                && !pattern!(r"^(?:approximately|roughly|around|nearly|almost|negative|constant|line|(?:the )?(?:mid|low|high)|us|usd|eur|gbp|rs|inr|cny|rmb|jpy|cad|aud|[ac]|(?:the )?range)\b").is_match(words)
        };
        let back = back.filter(is_phrase).unwrap_or(Span::new(end, end));
        Self { mention, span: Span::new(front.start, back.end), front, back, note }
    }

    /// A measure that no noun names, as in "raised $5 million".
    pub fn implied(mention: Mention) -> Self {
        let none = Span::new(mention.span.start, mention.span.start);
        Self { mention, span: mention.span, front: none, back: none, note: None }
    }

    /// A counted noun, with the words between it and its number.
    pub fn counted(mention: Mention, front: Span) -> Self {
        Self { front, ..Self::implied(mention) }
    }

    /// Without the words before `start`.
    pub fn starting(mut self, start: usize) -> Self {
        self.front.start = self.front.start.max(start);
        self
    }
}

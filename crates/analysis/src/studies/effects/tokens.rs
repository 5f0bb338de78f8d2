//! A sentence as words, numbers and marks, with the labels of arms picked out.

use super::vocabulary::WORDS;
use crate::studies::statistics::number;
use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::words;

#[derive(Debug, Clone, Default)]
pub struct Token {
    /// In the text that was split.
    pub span: Span,
    /// In lower case.
    pub word: String,
    /// Its stem, the same in British and American spelling. Empty for a mark.
    pub term: String,
    pub number: Option<f64>,
    /// How many brackets it is inside.
    pub depth: usize,
    pub is_stop: bool,
    /// Written as an abbreviation is.
    pub is_capitals: bool,
    /// The "B" of "group B".
    pub is_label: bool,
    /// A hyphen joins it to the next token.
    pub is_joined: bool,
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        self.word == word
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    pub fn is_mark(&self) -> bool {
        self.term.is_empty()
    }

    pub fn is_content(&self) -> bool {
        !self.is_mark() && !self.is_stop && self.number.is_none()
    }
}

pub fn split(text: &str) -> Vec<Token> {
    let token = regex!(
        r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:[.·][0-9]+)?|\p{L}[\p{L}0-9]*|\+/-|[%±()\[\]{},;:/=<>≤≥+]"
    );
    let (mut tokens, mut depth) = (Vec::new(), 0_usize);
    for found in token.find_iter(text) {
        let (written, before) = (found.as_str(), &text[..found.start()]);
        let mut token = Token {
            span: Span::new(found.start(), found.end()),
            word: written.to_lowercase(),
            is_joined: text[found.end()..].starts_with(['-', '‐', '‑']),
            ..Token::default()
        };
        if written.starts_with(char::is_alphabetic) {
            token.is_capitals = written.bytes().filter(u8::is_ascii_uppercase).count() > 1;
            token.is_stop = !token.is_capitals && words::is_stop_word(written);
            let singular = written.strip_suffix('s').filter(|_| token.is_capitals);
            token.term = term(&singular.unwrap_or(written).to_lowercase());
        } else if let Some(value) = number(written) {
            let unsigned = before.strip_suffix(['-', '−', '–', '‐']);
            let unsigned =
                unsigned.filter(|it| it.ends_with([' ', '(', '[', '=']) || it.is_empty());
            token.span.start = unsigned.map_or(found.start(), str::len);
            token.number = Some(if unsigned.is_some() { -value } else { value });
            token.term = token.word.clone();
        }
        depth = depth.saturating_sub(usize::from(matches!(written, ")" | "]" | "}")));
        token.depth = depth;
        depth += usize::from(matches!(written, "(" | "[" | "{"));
        tokens.push(token);
    }
    mark_labels(&mut tokens, text);
    tokens
}

fn term(word: &str) -> String {
    if word.len() < 6 {
        return words::term(word);
    }
    let spellings =
        [("ae", "e"), ("oe", "e"), ("our", "or"), ("isation", "ization"), ("ised", "ized")];
    let respell = |word: String, (british, american): &(&str, &str)| match word.contains(british) {
        true => word.replace(british, american),
        false => word,
    };
    words::term(&spellings.iter().fold(word.into(), respell))
}

/// Gives "group B", "the B group" and "groups A and B" one term for B, and does the like for
/// "vitamin A", whose letter would otherwise be an article.
fn mark_labels(tokens: &mut [Token], text: &str) {
    let is_letters = |token: &Token| {
        let written = token.span.of(text);
        written.len() <= 4
            && written.starts_with(char::is_uppercase)
            && !written.contains(char::is_lowercase)
    };
    for at in 0..tokens.len() {
        let (is_group, is_lettered) =
            (WORDS.groups.has(&tokens[at]), WORDS.lettered.has(&tokens[at]));
        if !is_group && !is_lettered {
            continue;
        }
        let before = at.checked_sub(1).map(|at| tokens[at].clone());
        // In "the placebo group 4 died", the digit is no label.
        let is_named = is_group && before.as_ref().is_some_and(Token::is_content);
        let is_digit = |it: &Token| it.word.len() == 1 && it.number.is_some() && !is_named;
        let takes_digits = tokens.get(at + 1).is_some_and(is_digit);
        let mut next = at + 1;
        while let Some(token) = tokens.get(next) {
            let is_letter =
                is_lettered && next == at + 1 && token.word.len() == 1 && !token.is_mark();
            let fits = if takes_digits { is_digit(token) } else { is_letters(token) || is_letter };
            if !fits || tokens.get(next + 1).is_some_and(|it| it.is_any(&["%", "=", "<", "/"])) {
                break;
            }
            if is_group {
                label(&mut tokens[next]);
            } else {
                tokens[next].term = format!("{} {}", tokens[at].term, tokens[next].word);
                (tokens[next].is_stop, tokens[next].number) = (false, None);
            }
            let joiners = tokens[next + 1..].iter().take_while(|it| it.is_any(&[",", "and", "vs"]));
            match joiners.count() {
                0 => break,
                count => next += count + 1,
            }
        }
        let is_article = tokens.get(at + 1).is_some_and(|it| it.is("of"));
        if is_group
            && !is_article
            && before.is_some_and(|it| is_letters(&it) && !it.term.contains(' '))
        {
            label(&mut tokens[at - 1]);
        }
    }
}

fn label(token: &mut Token) {
    let roman = ["i", "ii", "iii"].iter().position(|it| token.is(it));
    match roman {
        Some(at) => token.term = format!("#{}", at + 1),
        _ if token.word.len() == 1 => token.term = format!("#{}", token.word),
        _ => {}
    }
    (token.is_label, token.is_stop, token.number) = (true, false, None);
}

/// The text that these tokens stand for.
pub fn written<'a>(tokens: &[Token], text: &'a str) -> &'a str {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or("", |(first, last)| Span::new(first.span.start, last.span.end).of(text))
}

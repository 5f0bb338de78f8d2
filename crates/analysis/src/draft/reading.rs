//! Whether some lines bear a statement out. No one cited them, and of many that are tried one may
//! pass by chance, so more is asked of them than of a sentence's own quotes.

use super::lines::Line;
use super::terms;
use crate::citation_check::{self, Cause, Quoted, Refusal, Support};
use crate::read::glossary;
use crate::read::polarity::denies;
use inquest_core::record::Failure;
use inquest_document::words;
use inquest_inference::Models;

/// The chance of entailment that is needed where no figure ties the statement to its lines.
const ENTAILED: f64 = 0.5;
const CONTRADICTED: f64 = 0.8;
const SAME_WORDS: f64 = 0.9;
const DENYING_PREFIXES: [&str; 6] = ["in", "un", "non", "im", "ir", "dis"];
/// A shorter word may be another's tail by chance, as "put" is.
const SHORTEST_DENIED: usize = 5;

pub enum Reading {
    Supports,
    /// With the reason, unless the quote shows it well enough.
    Contradicts(Option<String>),
    Neither,
}

pub fn read(models: Option<&Models>, statement: &str, lines: &[&Line]) -> Result<Reading, Failure> {
    let quoted = |line: &&Line| Quoted {
        text: glossary::in_words_of(statement, line.text().into(), &line.passage.document.text),
        context: line.context(),
    };
    let quotes = Vec::from_iter(lines.iter().map(quoted));
    let text = Vec::from_iter(quotes.iter().map(|it| it.text.as_str())).join(" ");
    let context = quotes.first().map(|it| it.context.as_str()).filter(|it| !it.is_empty());
    let pair = [(context.map_or(text.clone(), |it| format!("{it}. {text}")), statement.into())];
    let model = models.and_then(|it| it.entailer().ok());
    let is_denied = denies(statement) != denies(&text);
    match citation_check::against(models, statement, &quotes) {
        Support::Supported => {}
        Support::Contradicted(refusal) => return Ok(Reading::Contradicts(explained(refusal))),
        // The same words, with a "not" on one side only.
        Support::Unsupported(refusal)
            if is_denied && matches!(lines, [only] if only.share >= SAME_WORDS) =>
        {
            let is_opposed = match model {
                Some(model) => model.entail(&pair)?.iter().all(|it| it.contradicts >= CONTRADICTED),
                None => refusal.cause == Cause::DroppedDenial,
            };
            return Ok(if is_opposed { Reading::Contradicts(None) } else { Reading::Neither });
        }
        Support::Unsupported(_) => return Ok(Reading::Neither),
    }
    if !is_denied && let Some((own, other)) = opposite(statement, &text) {
        return Ok(Reading::Contradicts(Some(format!("The source says “{other}”, not “{own}”."))));
    }
    let is_tied =
        text.contains(statement) || lines.len() == 1 && !terms::figures(statement).is_empty();
    let Some(model) = model.filter(|_| !is_tied) else { return Ok(Reading::Supports) };
    let is_entailed = model.entail(&pair)?.iter().all(|it| it.entails >= ENTAILED);
    Ok(if is_entailed { Reading::Supports } else { Reading::Neither })
}

fn explained(refusal: Refusal) -> Option<String> {
    let why = match refusal.cause {
        Cause::Disputed => return None,
        Cause::OtherFigure { said, quoted } => {
            format!("{said} is not in the source, which gives {quoted}")
        }
        _ => refusal.reason,
    };
    Some(format!("{}.", words::capital(why.trim_end_matches('.'))))
}

/// A word of the statement, and its denial in the text, as "adequate" and "inadequate" are.
fn opposite(statement: &str, text: &str) -> Option<(String, String)> {
    let all = |text: &str| Vec::from_iter(words::spans(text).map(|it| it.of(text).to_lowercase()));
    let (own, other) = (all(statement), all(text));
    let is_denial = |long: &str, short: &str| {
        let prefix = long.strip_suffix(short).filter(|_| short.len() >= SHORTEST_DENIED);
        prefix.is_some_and(|it| DENYING_PREFIXES.contains(&it))
    };
    own.iter().filter(|word| !other.contains(word)).find_map(|word| {
        let mut new = other.iter().filter(|it| !own.contains(it));
        Some((word.clone(), new.find(|it| is_denial(it, word) || is_denial(word, it))?.clone()))
    })
}

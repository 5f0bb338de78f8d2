//! Checks a sentence against quotes that belong to no run.

use super::cited::Cited;
use super::judge::Judge;
use super::refusal::{Cause, Checked, Refusal, unsupported};
use super::{coverage, injection, labels, quantities, tokenizer};
use inquest_common::text::one_line;
use inquest_core::record::SentenceKind;
use inquest_inference::Models;

/// With a smaller share of its words in the quotes, a sentence may be about something else.
const SAME_SUBJECT: f64 = 0.6;
/// How many quoted figures are tried in the place of one that the quotes lack.
const STAND_INS: usize = 2;

#[derive(Debug, Clone, Default)]
pub struct Quoted {
    pub text: String,
    /// Its title, company, headers and scale. Quotes with one context are of one source.
    pub context: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Support {
    Supported,
    /// The quotes speak of the same thing, and say otherwise.
    Contradicted(Refusal),
    Unsupported(Refusal),
}

/// What the quotes make of a statement of fact. Blocks.
pub fn against(models: Option<&Models>, sentence: &str, quotes: &[Quoted]) -> Support {
    against_as(SentenceKind::Fact, models, sentence, quotes)
}

/// As `against`, for a sentence of any kind.
pub fn against_as(
    kind: SentenceKind,
    models: Option<&Models>,
    sentence: &str,
    quotes: &[Quoted],
) -> Support {
    let is_usable =
        |it: &&Quoted| !it.text.trim().is_empty() && !injection::is_instruction(&it.text);
    let mut owned = Vec::from_iter(
        quotes.iter().filter(is_usable).map(|it| Cited::quoted(&it.text, &it.context)),
    );
    super::cited::share_scales(&mut owned);
    let (cited, text) = (Vec::from_iter(&owned), one_line(sentence));
    let (names, has_failed) = Default::default();
    let judge = Judge { models, has_failed: &has_failed, names: &names, question: &[], asked: &[] };
    let check = |text: &str| -> Checked {
        match cited[..] {
            [] => unsupported("it has no quote that can be evidence"),
            _ => judge.check(kind, text, &cited),
        }
    };
    let Err(refusal) = check(&text) else { return Support::Supported };
    let words = tokenizer::read(&text);
    if coverage::share(&words, &cited) < SAME_SUBJECT {
        return Support::Unsupported(refusal);
    }
    if refusal.is_contradiction() {
        return Support::Contradicted(refusal);
    }
    // A figure is wrong, and not just missing, if the sentence holds with a quoted one in its place.
    let (said, quoted) = (labels::of(&words), labels::quoted(&cited));
    let is_absent = |it: &&labels::Labelled| {
        let is_stated = |other: &labels::Labelled| quantities::has_size_of(it.figure, other.figure);
        it.figure.bound.is_none() && !quoted.iter().any(is_stated)
    };
    if let [wrong] = Vec::from_iter(said.iter().filter(is_absent))[..] {
        let mut rivals = Vec::from_iter(quoted.iter().filter(|it| it.rivals(wrong)));
        rivals.retain(|it| it.figure.bound.is_none());
        rivals.sort_by_key(|it| wrong.labels.iter().filter(|label| !it.has(label)).count());
        for rival in rivals.iter().take(STAND_INS) {
            let (wrong, right) = (&wrong.figure.text, quantities::written(rival.figure));
            if check(&quantities::replace(&text, wrong, &right)).is_ok() {
                let reason = format!("{}; they give {right}", refusal.reason);
                let cause = Cause::OtherFigure { said: wrong.clone(), quoted: right };
                return Support::Contradicted(Refusal { reason, cause });
            }
        }
    }
    Support::Unsupported(refusal)
}

//! The answer that a labelled question should get, and whether a given one is it.

use inquest_core::record::Answer;
use serde::Deserialize;
use serde_json::Value;

/// An amount with no tolerance of its own may be off by this share of its value.
const TOLERANCE: f64 = 0.001;

pub struct Expected {
    /// Any one is right. With none, the corpus cannot answer the question.
    pub answers: Vec<String>,
    test: Test,
}

enum Test {
    /// Mostly the same words.
    Span,
    /// The same text, in any case.
    Label,
    Amount {
        value: f64,
        tolerance: f64,
    },
}

#[derive(Deserialize)]
struct Fields {
    answers: Vec<String>,
    kind: Option<Kind>,
    value: Option<f64>,
    tolerance: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Span,
    Verdict,
    Direction,
    Amount,
}

impl Expected {
    /// From a question's line, which has `answers`.
    pub fn read(line: &Value) -> Result<Self, String> {
        let Fields { answers, kind, value, tolerance } =
            serde_path_to_error::deserialize(line).map_err(|error| error.to_string())?;
        let test = match (kind, value) {
            (Some(Kind::Amount) | None, Some(value)) => {
                Test::Amount { value, tolerance: tolerance.unwrap_or(value.abs() * TOLERANCE) }
            }
            (Some(Kind::Amount), None) if !answers.is_empty() => {
                return Err("an amount needs a `value`".into());
            }
            (Some(Kind::Verdict | Kind::Direction), _) => Test::Label,
            _ => Test::Span,
        };
        Ok(Self { answers, test })
    }

    pub fn accepts(&self, given: &Answer, question: &str) -> bool {
        self.answers.iter().any(|wanted| match self.test {
            Test::Span => is_same_span(&given.text, wanted, question),
            Test::Label => given.text.to_lowercase() == wanted.to_lowercase(),
            Test::Amount { value, tolerance } => {
                given.value.is_some_and(|it| (it - value).abs() <= tolerance)
            }
        })
    }
}

/// Without articles, which reading-comprehension sets ignore.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !["", "a", "an", "the"].contains(word)).map(String::from).collect()
}

/// A word F1 above a half. Another number is wrong, and so is naming both sides of a choice.
fn is_same_span(given: &str, wanted: &str, question: &str) -> bool {
    let (given, wanted, asked) = (words(given), words(wanted), words(question));
    let mut unmatched = wanted.clone();
    for word in &given {
        if let Some(at) = unmatched.iter().position(|it| it == word) {
            unmatched.swap_remove(at);
        }
    }
    let shared = wanted.len() - unmatched.len();
    let added = || given.iter().filter(|word| !wanted.contains(word));
    let is_number = |word: &String| word.chars().all(char::is_numeric);
    let swaps_number = added().any(is_number)
        && wanted.iter().any(|word| is_number(word) && !given.contains(word));
    let hedges = asked.iter().any(|it| it == "or") && added().any(|word| asked.contains(word));
    4 * shared > given.len() + wanted.len() && !swaps_number && !hedges
}

//! `policies/knowledge/figure_questions.toml`

use inquest_common::regex;
use inquest_document::Span;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

/// What a phrase does in a question. The file has the phrases of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Filler,
    Source,
    Aside,
    Prose,
    Exclude,
    What,
    HowMuch,
    Which,
    Request,
    Whether,
    Percent,
    Points,
    Plain,
    ShareOf,
    Ratio,
    Margin,
    Plus,
    Minus,
    Times,
    Divided,
    Per,
    And,
    Or,
    To,
    Between,
    Since,
    Than,
    Previous,
    Sequential,
    LatestQuarter,
    Up,
    Down,
    Grow,
    Growth,
    Better,
    Worse,
    Change,
    Yearly,
    Cagr,
    Average,
    Sum,
    Trend,
    Each,
    More,
    Less,
    Above,
    Below,
    Difference,
    Compare,
    Rank,
    Segment,
    Region,
    Companies,
    Adjusted,
    ConstantCurrency,
    Define,
    DefinedAs,
}

#[derive(Deserialize)]
pub struct Vocabulary {
    pub burdens: String,
    pub net_already: String,
    pub shorthand: BTreeMap<String, String>,
    pub verbs: BTreeMap<String, String>,
    cues: BTreeMap<Cue, String>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../figure_questions.toml"))
        .expect("the built-in words are valid")
});

const LONGEST_PHRASE: usize = 4;

/// Stems would join too much: "derivative" is no form of "derive".
static PHRASES: LazyLock<HashMap<Vec<String>, Cue>> = LazyLock::new(|| {
    let (mut listed, mut inflected) = (Vec::new(), HashMap::new());
    for (&cue, list) in &VOCABULARY.cues {
        for phrase in list.split(',') {
            let words = Vec::from_iter(spans(phrase).map(|it| it.of(phrase).to_lowercase()));
            for at in [0, words.len().saturating_sub(1)] {
                for form in words.get(at).into_iter().flat_map(|it| forms(it)) {
                    inflected.insert([&words[..at], &[form], &words[at + 1..]].concat(), cue);
                }
            }
            listed.push((words, cue));
        }
    }
    inflected.extend(listed);
    inflected
});

fn forms(word: &str) -> Vec<String> {
    let Some(last) = word.chars().last().filter(|_| word.len() > 2) else { return Vec::new() };
    let bases = [word.trim_end_matches('e').to_string(), format!("{word}{last}")];
    let verbs = bases.iter().flat_map(|base| [format!("{base}ed"), format!("{base}ing")]);
    verbs.chain([format!("{word}s")]).collect()
}

/// A text's words, with "R&D" and "U.S" as one each, and the per cent sign as one too.
pub fn spans(text: &str) -> impl Iterator<Item = Span> {
    let found = regex!(r"[\p{L}\p{N}]+(?:[&.][\p{L}\p{N}]+)*|%").find_iter(text);
    found.map(|it| Span::new(it.start(), it.end()))
}

/// The longest phrase that these lower-case words open with, and how many it takes.
pub fn cue(terms: &[String]) -> Option<(Cue, usize)> {
    let mut lengths = (1..=terms.len().min(LONGEST_PHRASE)).rev();
    lengths.find_map(|length| Some((*PHRASES.get(&terms[..length])?, length)))
}

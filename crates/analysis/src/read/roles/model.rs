//! The fitted model of `models/roles`: a linear classifier on a sentence's words, word pairs and
//! place, and the likeliest order of roles through an abstract.

use super::Role::{self, *};
use foldhash::HashMap;
use std::sync::LazyLock;

/// In the order of the weights. The last is text that is no study.
const CLASSES: [Role; 6] = [Background, Aim, Method, Result, Conclusion, Statement];
const OF_STUDY: usize = 5;
/// An abstract is divided into this many places.
const PLACES: usize = 8;
/// The weights are in tenths of log-odds.
const UNIT: f64 = 0.1;
const RULED_OUT: i32 = 10_000;

type Scores = [i32; 6];

static WEIGHTS: LazyLock<HashMap<&str, Scores>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let (name, weights) = line.split_once('\t')?;
        let weights = Vec::from_iter(weights.split(' ').filter_map(|it| it.parse().ok()));
        Some((name, Scores::try_from(weights).ok()?))
    };
    let lines = include_str!("../../../models/roles/weights.tsv").lines();
    lines.map(|line| row(line).expect("the built-in weights are valid")).collect()
});

/// What a sentence's words say of its role.
pub struct Wording(Scores);

impl Wording {
    pub fn of(sentence: &str) -> Self {
        Self(features(sentence).into_iter().fold([0; 6], with))
    }

    /// The chance that it has one of these roles, wherever it stands.
    pub fn chance(&self, roles: &[Role]) -> f64 {
        let odds = with(self.0, "@anywhere").map(|it| (f64::from(it) * UNIT).exp());
        let own = CLASSES.iter().zip(odds).filter(|it| roles.contains(it.0));
        own.map(|it| it.1).sum::<f64>() / odds.iter().sum::<f64>()
    }
}

fn with(scores: Scores, feature: &str) -> Scores {
    WEIGHTS.get(feature).map_or(scores, |more| std::array::from_fn(|at| scores[at] + more[at]))
}

/// Those that the model knows, once each. `models/roles/fit_roles.py` finds the same.
fn features(sentence: &str) -> Vec<&'static str> {
    let lower = sentence.to_lowercase();
    let tokens = lower.split_inclusive(|c: char| !c.is_alphanumeric()).flat_map(|piece| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        [word, piece[word.len()..].trim_matches(|c| !"%=<(;".contains(c))]
    });
    let (mut found, mut before, mut pair) = (vec!["@bias"], "^", String::new());
    for token in tokens.filter(|it| !it.is_empty()) {
        let word = if token.starts_with(|c: char| c.is_ascii_digit()) { "0" } else { token };
        pair.clear();
        pair.extend([before, " ", word]);
        let names = [word, &pair].into_iter().chain(word.ends_with("ed").then_some("-ed"));
        found.extend(names.filter_map(|name| Some(*WEIGHTS.get_key_value(name)?.0)));
        before = word;
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The roles of an abstract's sentences, by the Viterbi algorithm. Each comes with the roles that
/// its label allows, or with none if any will do.
pub fn in_order(sentences: &[(Wording, &[Role])]) -> Vec<Role> {
    let steps = ["background", "aim", "method", "result", "conclusion"]
        .map(|name| with([0; 6], &format!("@after {name}")));
    let mut best = [0; OF_STUDY];
    let mut back = Vec::new();
    for (at, (wording, allowed)) in sentences.iter().enumerate() {
        let own = match at {
            0 => with(wording.0, "@first"),
            at if at + 1 == sentences.len() => with(wording.0, "@last"),
            at => with(wording.0, &format!("@{}", at * PLACES / sentences.len())),
        };
        let ways: [(i32, usize); OF_STUDY] = std::array::from_fn(|to| {
            let way = |from: usize| (best[from] + steps[from][to] * i32::from(at > 0), from);
            (0..OF_STUDY).map(way).max().unwrap_or_default()
        });
        best = std::array::from_fn(|to| {
            let is_allowed = allowed.is_empty() || allowed.contains(&CLASSES[to]);
            ways[to].0 + own[to] - RULED_OUT * i32::from(!is_allowed)
        });
        back.push(ways.map(|it| it.1));
    }
    let mut class = (0..OF_STUDY).max_by_key(|&at| best[at]).unwrap_or_default();
    let step_back = |before: &[usize; OF_STUDY]| {
        let role = CLASSES[class];
        class = before[class];
        role
    };
    let mut roles = Vec::from_iter(back.iter().rev().map(step_back));
    roles.reverse();
    roles
}

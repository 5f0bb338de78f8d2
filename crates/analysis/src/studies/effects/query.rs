//! A question in one paper's terms.

use super::arms::{Arms, SIDES, Side};
use super::paper::Paper;
use super::phrase::{Phrase, SLIGHT};
use super::timing::{self, Time};
use super::tokens::{self, Token};
use super::vocabulary::{WORDS, valence};
use inquest_core::record::{Exclusion, Pico};

/// A paper has an arm if it has this much of the arm's name.
const LEAST_COVER: f64 = 0.5;

pub struct Query {
    pub arms: Arms,
    /// Empty if the paper's main result is wanted.
    pub outcome: Phrase,
    /// What the main result is likely to be about: the condition, or the paper's title.
    pub subject: Phrase,
    pub valence: f64,
    pub times: Vec<Time>,
}

impl Query {
    pub fn new(asked: &Pico, paper: &Paper) -> Self {
        let words = tokens::split(&asked.outcome);
        let mut times = timing::find(&tokens::split(&asked.time));
        times.extend(timing::find(&words));
        let says_nothing = |it: &Token| {
            !it.is_content()
                || WORDS.generic.has(it)
                || timing::unit(it).is_some()
                || it.is_any(&[
                    "result", "results", "outcome", "outcomes", "effect", "effects", "overall",
                    "patient", "patients", "long", "short", "term",
                ])
        };
        let is_generic = words.iter().all(says_nothing);
        let outcome =
            if is_generic { Phrase::default() } else { Phrase::new(&asked.outcome, paper) };
        let subject = match () {
            () if !is_generic => "",
            () if asked.population.is_empty() => &paper.document.meta.title,
            () => &asked.population,
        };
        let (arms, subject) = (Arms::new(asked, paper), Phrase::new(subject, paper));
        Self { arms, valence: valence(&outcome.tokens), outcome, subject, times }
    }

    /// How much of each arm's name the paper has where it speaks of its own study.
    pub fn arm_covers(&self, paper: &Paper) -> [f64; 2] {
        let has_control = paper.own_words().any(|it| WORDS.control.is_in(it));
        let is_given = paper.own_words().any(|it| WORDS.giving.is_in(it));
        [0, 1].map(|at| {
            let phrase = &self.arms.phrases[at];
            let hits = Vec::from_iter(paper.own_words().flat_map(|it| phrase.hits(it)));
            let cover = phrase.cover(&hits);
            if self.arms.control != Some(SIDES[at]) {
                // A study of the level of a vitamin is not one of its supplements.
                return if is_given || !WORDS.giving.is_in(&phrase.tokens) { cover } else { 0.0 };
            }
            let is_unnamed = phrase.weights.iter().all(|it| *it <= SLIGHT);
            match () {
                () if has_control => 1.0,
                () if !is_unnamed && cover >= LEAST_COVER => cover,
                () if WORDS.head_to_head.is_in(&paper.title) && !paper.is_whole => 0.0,
                () => 0.7,
            }
        })
    }

    /// The arm that the paper lacks.
    pub fn exclusion(&self, covers: [f64; 2]) -> Option<Exclusion> {
        let lacks = |side: Side| covers[usize::from(side == Side::Comparator)] < LEAST_COVER;
        match () {
            () if lacks(Side::Intervention) => Some(Exclusion::OtherIntervention),
            () if lacks(Side::Comparator) => Some(Exclusion::OtherComparator),
            () => None,
        }
    }
}

//! The works of a review, ranked anew from each round's judgments.

use super::features::Features;
use super::feedback::z_scores;
use super::svm::{self, Example};
use super::vector::Vector;
use crate::labels::names;
use inquest_common::error::{Error, Result};

use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{identifiers, words};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A judge is shown this much of a record: any abstract, or the opening of a full text.
const SHOWN_BYTES: usize = 7000;
/// All that is relevant weighs this many times as much as all that is not.
const RELEVANT_WEIGHT: f32 = 6.0;
/// Most unread records are irrelevant, so a sample of them serves as weak negative examples.
const PRESUMED: usize = 200;
const PRESUMED_WEIGHT: f32 = 0.1;
/// What likeness to the question counts for, beside the SVM's score. The last relevant records
/// are unlike those found, and the SVM learns to dislike the topic's words from near misses.
const QUESTION_WEIGHT: f64 = 0.2;

pub struct Pool {
    ids: Vec<SourceId>,
    works: Vec<Arc<Document>>,
    features: Features,
    known: Vec<usize>,
}

/// All that a ranking depends on. It is read from the record, so a resumed run ranks alike.
pub struct TrainingSet {
    wanted: Vec<String>,
    unwanted: Vec<String>,
    judged: HashMap<SourceId, bool>,
    /// What a search has returned already, whether or not it was judged.
    taken: HashSet<SourceId>,
}

impl TrainingSet {
    pub fn new(state: &State, query: &Proposal) -> Self {
        let review = &state.policy.review;
        Self {
            wanted: [&query.text].into_iter().chain(&review.include).cloned().collect(),
            unwanted: review.exclude.clone(),
            judged: state.read.iter().map(|it| (it.clone(), state.counts_as_found(it))).collect(),
            taken: state.found.iter().map(|it| &it.0).chain(state.merges.keys()).cloned().collect(),
        }
    }
}

/// The next records to screen.
pub struct Ranking {
    /// How they were chosen, in words.
    pub method: String,
    /// Best first, each with the passage to show and its score.
    pub records: Vec<(Arc<Document>, Span, f64)>,
}

impl Pool {
    pub fn new(provider: &str, works: Vec<Document>, known: &[String]) -> Result<Self> {
        let mut known = known.iter().map(|name| find(&works, name)).collect::<Result<Vec<_>>>()?;
        known.sort_unstable();
        known.dedup();
        Ok(Self {
            ids: works.par_iter().map(|work| Source::new(provider, work).id).collect(),
            features: Features::new(&works),
            works: works.into_iter().map(Arc::new).collect(),
            known,
        })
    }

    pub fn works(&self) -> &[Arc<Document>] {
        &self.works
    }

    pub fn ids(&self) -> &[SourceId] {
        &self.ids
    }

    pub fn search(&self, query: &Proposal, training: &TrainingSet) -> Ranking {
        let (sent, ranked) = match query.purpose {
            Purpose::Known => {
                (query.text.clone(), self.known.iter().map(|&at| (at, 1.0)).collect())
            }
            _ => {
                let relevant = training.judged.values().filter(|&&relevant| relevant).count();
                let sent = format!(
                    "the best {} unread records, by a linear SVM fitted to {relevant} included and {} excluded",
                    query.limit,
                    training.judged.len() - relevant
                );
                (sent, self.rank(training))
            }
        };
        let found = ranked.into_iter().take(query.limit).map(|(at, score): (usize, f64)| {
            let document = self.works[at].clone();
            let passage = Span::new(0, document.text.floor_char_boundary(SHOWN_BYTES));
            (document, passage, (score * 1e4).round() / 1e4)
        });
        Ranking { method: sent, records: found.collect() }
    }

    /// The unread works, likeliest first.
    fn rank(&self, training: &TrainingSet) -> Vec<(usize, f64)> {
        let vectors = &self.features.vectors;
        let unread: Vec<usize> =
            (0..self.ids.len()).filter(|&at| !training.taken.contains(&self.ids[at])).collect();
        let described = |texts: &[String]| -> Vec<Vector> {
            texts.iter().map(|text| self.features.of_text(text)).collect()
        };
        let (wanted, unwanted) = (described(&training.wanted), described(&training.unwanted));
        let example = |vector, relevant, weight| Example { vector, relevant, weight };
        let judged = self
            .ids
            .iter()
            .zip(vectors)
            .filter_map(|(id, vector)| Some(example(vector, *training.judged.get(id)?, 1.0)));
        let presumed = unread.iter().step_by(unread.len().div_ceil(PRESUMED).max(1));
        let mut examples: Vec<_> = judged
            .chain(wanted.iter().map(|vector| example(vector, true, 1.0)))
            .chain(unwanted.iter().map(|vector| example(vector, false, 1.0)))
            .chain(presumed.map(|&at| example(&vectors[at], false, PRESUMED_WEIGHT)))
            .collect();
        let total = |relevant: bool| -> f32 {
            examples.iter().filter(|it| it.relevant == relevant).map(|it| it.weight).sum()
        };
        let boost = RELEVANT_WEIGHT * total(false).max(1.0) / total(true);
        examples.iter_mut().filter(|it| it.relevant).for_each(|it| it.weight *= boost);
        let weights = svm::fit(&examples, self.features.width);
        let mut question = vec![0.0; self.features.width];
        wanted.iter().for_each(|vector| vector.add_to(&mut question, 1.0));
        let both = |it: &Vector| (f64::from(it.dot(&weights)), f64::from(it.dot(&question)));
        let (learnt, alike): (Vec<_>, Vec<_>) = vectors.par_iter().map(both).unzip();
        let (learnt, alike) = (z_scores(learnt), z_scores(alike));
        let mut ranked: Vec<_> =
            unread.into_iter().map(|at| (at, learnt[at] + QUESTION_WEIGHT * alike[at])).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}

/// The one work that has this key, DOI or title.
fn find(works: &[Document], name: &str) -> Result<usize> {
    let plain = |text: &str| {
        words::spans(text).map(|span| words::fold(span.of(text))).collect::<Vec<_>>().join(" ")
    };
    let (as_doi, as_title) = (identifiers::doi(name), plain(name));
    let tests: [&dyn Fn(&Meta) -> bool; 3] = [
        &|meta| names(meta).any(|it| it == name.trim()),
        &|meta| as_doi.is_some() && names(meta).any(|it| identifiers::doi(it) == as_doi),
        &|meta| !as_title.is_empty() && plain(&meta.title) == as_title,
    ];
    for test in tests {
        let matches: Vec<usize> = (0..works.len()).filter(|&at| test(&works[at].meta)).collect();
        match matches.as_slice() {
            [] => {}
            [only] => return Ok(*only),
            several => {
                let keys: Vec<_> = several.iter().take(5).map(|&at| &*works[at].meta.key).collect();
                return Err(Error::new(
                    format!("the known paper `{name}` could be any of {} records", several.len()),
                    format!(
                        "Name it by an id or title that only one has. Their ids: {}.",
                        keys.join(", ")
                    ),
                ));
            }
        }
    }
    let likeness = |work: &Document| strsim::sorensen_dice(&plain(&work.meta.title), &as_title);
    let nearest =
        works.iter().map(|work| (likeness(work), work)).max_by(|a, b| a.0.total_cmp(&b.0));
    let next = match nearest.filter(|it| it.0 > 0.6) {
        Some((_, work)) => format!("Did you mean `{}`, “{}”?", work.meta.key, work.meta.title),
        None => "Give its id, its DOI or its whole title, or add it to the corpus.".into(),
    };
    Err(Error::new(format!("the known paper `{name}` is not in the corpus"), next))
}

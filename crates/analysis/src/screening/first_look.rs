//! The machine's own pass over a collection. Whether one record belongs cannot be told from its
//! words, but which half of them is likelier can, so it ranks them all and then cuts.

use super::criterion::{Criterion, Polarity};
use super::eligibility::Criteria;
use super::feedback;
use super::pool::Ranking;
use crate::labels::names;
use crate::read::verdicts;
use crate::studies::effects::Synonyms;
use crate::studies::record::{self, Profile};
use crate::{Batch, Judge, Judged, Passage};
use inquest_common::text::grouped;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{identifiers, words};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// This much of a record is read: any abstract, or the opening of a full text.
const READ_BYTES: usize = 7000;
/// So few records are soon read, so the cut spares those of them that have the question's words.
const FEW: usize = 10;

pub struct FirstLook {
    /// The picks, best first, and then the others.
    order: Vec<(SourceId, Arc<Document>)>,
    verdicts: HashMap<SourceId, Verdict>,
    /// Adds the quotes.
    judge: Arc<dyn Judge>,
}

impl FirstLook {
    pub fn new(
        provider: &str,
        works: Vec<Document>,
        question: &str,
        policy: &Policy,
        judge: Arc<dyn Judge>,
    ) -> Self {
        let criteria = Criteria::new(&policy.review);
        let known = (0..works.len()).filter(|&at| is_known(&works[at].meta, &policy.review.known));
        let known = Vec::from_iter(known);
        let asked = [&[question.into()], &policy.review.include[..]].concat().join(". ");
        let synonyms = Synonyms::of(&asked);
        let designs = wanted_designs(question, &criteria);
        let read = works.par_iter().map(|work| {
            let (profile, title) = (record::profile(work), &work.meta.title);
            let text = &work.text[..work.text.floor_char_boundary(READ_BYTES)];
            let terms = terms(&synonyms.gloss(&format!("{title}. {title}. {text}")));
            (terms, (design_fit(&designs, &profile), criteria.objection(work, &profile)))
        });
        let (records, (fits, objections)): (Vec<_>, (Vec<_>, Vec<_>)) = read.unzip();
        let scores = feedback::scores(&records, &terms(&asked), &fits, &known);
        let mut ranked = Vec::from_iter(0..works.len());
        let key = |at: usize| (known.contains(&at), scores[at].value);
        ranked.sort_by(|&a, &b| key(b).0.cmp(&key(a).0).then(key(b).1.total_cmp(&key(a).1)));

        let ids: Vec<_> = works.par_iter().map(|work| Source::new(provider, work).id).collect();
        let works = Vec::from_iter(works.into_iter().map(Arc::new));
        let (name, mut place, mut verdicts) = (judge.name(), 0, HashMap::new());
        for &at in &ranked {
            let verdict = match &objections[at] {
                Some(reason) => verdicts::given(&name, false, reason),
                None if !scores[at].is_named && !scores[at].is_related => {
                    verdicts::given(&name, false, "has no word of the question or of its records")
                }
                None => {
                    place += 1;
                    let score = 1.0 - place as f64 / works.len() as f64;
                    let is_spared = place <= FEW && scores[at].is_named;
                    let is_picked = score >= policy.judge.threshold || is_spared;
                    let reason = format!("ranks {} of {}", grouped(place), grouped(works.len()));
                    let score = (score * 1e4).round() / 1e4;
                    Verdict { score, ..verdicts::given(&name, is_picked, reason) }
                }
            };
            verdicts.insert(ids[at].clone(), verdict);
        }
        let mut order =
            Vec::from_iter(ranked.into_iter().map(|at| (ids[at].clone(), works[at].clone())));
        order.sort_by_key(|it| !verdicts[&it.0].relevant);
        Self { order, verdicts, judge }
    }

    /// The next records in its order, apart from those that a search has returned already.
    pub fn next(&self, limit: usize, state: &State) -> Ranking {
        let taken = HashSet::<_>::from_iter(state.found.iter().map(|it| &it.0));
        let unread = self.order.iter().filter(|it| !taken.contains(&it.0)).take(limit);
        let records = unread.map(|(id, work)| {
            let passage = Span::new(0, work.text.floor_char_boundary(READ_BYTES));
            (work.clone(), passage, self.verdicts[id].score)
        });
        let method = format!("the best {limit} unread records, by pseudo-relevance feedback");
        Ranking { method, records: records.collect() }
    }
}

impl Judge for FirstLook {
    fn name(&self) -> String {
        self.judge.name()
    }

    fn batch_size(&self) -> usize {
        self.judge.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let verdict = |passage: &Passage| {
            let left = || verdicts::given(&self.name(), true, "left the collection once drawn");
            self.verdicts.get(&passage.reading.source).cloned().unwrap_or_else(left)
        };
        self.add_quotes(batch, batch.passages.iter().map(verdict).collect())
    }

    fn add_quotes(&self, batch: &Batch, verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        self.judge.add_quotes(batch, verdicts)
    }
}

fn is_known(meta: &Meta, known: &[String]) -> bool {
    known.iter().any(|name| {
        let doi = identifiers::doi(name);
        names(meta).any(|it| it == name.trim() || doi.is_some() && identifiers::doi(it) == doi)
            || words::terms(&meta.title) == words::terms(name)
    })
}

fn terms(text: &str) -> Vec<String> {
    let mut terms = words::content_terms(text);
    terms.retain(|it| it.contains(char::is_alphabetic));
    terms
}

/// Those that the criteria name, or else the question.
fn wanted_designs(question: &str, criteria: &Criteria) -> Vec<Design> {
    let named = |criteria: &[Criterion]| -> Vec<Design> {
        let all = criteria.iter().flat_map(|it| &it.alternatives);
        let wanted = all.filter(|it| matches!(it.polarity, Polarity::Plain | Polarity::Qualified));
        wanted.flat_map(|it| it.designs.clone()).collect()
    };
    Some(named(&criteria.include))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| named(&[Criterion::parse(question)]))
}

fn design_fit(wanted: &[Design], profile: &Profile) -> f64 {
    match profile.design.as_ref().map(|it| it.value).filter(|_| !wanted.is_empty()) {
        None => 0.0,
        Some(design) if wanted.contains(&design) => 1.0,
        // It may have been randomised without saying so.
        Some(Design::Experiment) if wanted.contains(&Design::RandomisedTrial) => 0.5,
        Some(_) => -0.5,
    }
}

//! Search by meaning, beside the search by words.
//!
//! Embedding is slow, so a question compares only a pool of passages, unless all were embedded
//! beforehand. The pool depends on the question alone: stored vectors save time and change nothing.

use super::query::Plan;
use super::ranking::{self, Place, Scored};
use super::vectors::{Vector, Vectors};
use super::works::Works;
use inquest_common::progress::Progress;
use inquest_common::text::{count, grouped};
use inquest_core::record::{Document, Failure, Span};
use inquest_document::lexicon::LEXICON;
use inquest_document::{language, names, passages, words};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

/// The most passages that one question embeds, of a few files and of a larger collection.
const POOL_OF_FEW: usize = 56;
const POOL: usize = 32;
/// A passage's heading and first words say what it is about, at a quarter of the cost.
const GIST_BYTES: usize = 300;
/// The words have sufficed if one of this many best passages has this share of them.
const BEST: usize = 3;
const ENOUGH: f64 = 0.75;
/// Reciprocal rank fusion. The constant is small so that the first few of either list come through.
const FUSION: f64 = 4.0;
const MEANING_WEIGHT: f64 = 0.8;
/// Only this many of the nearest passages count: some are always nearest, however far.
const NEAREST: usize = 8;
const BATCH: usize = 64;

/// A model that turns texts into vectors. Its calls block.
pub trait Embed: Send + Sync {
    /// A few letters and digits that differ for another model.
    fn id(&self) -> &str;
    fn question(&self, text: &str) -> Result<Vec<f32>, Failure>;
    fn passages(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure>;
}

#[derive(Debug)]
pub enum Fault {
    Index(tantivy::TantivyError),
    Model(Failure),
    Disk(std::io::Error),
}

pub struct Meaning<'a> {
    pub works: &'a Works,
    /// The index's own folder.
    pub data: PathBuf,
    pub model: &'a dyn Embed,
}

/// Whether the best passages by words leave much of the question unmatched.
pub fn is_needed(works: &Works, question: &str, by_words: &[Scored]) -> tantivy::Result<bool> {
    if language::foreign(question).is_some() {
        return Ok(false);
    }
    let best = ranking::results(works, by_words.iter().copied().take(BEST))?;
    let seen = Vec::from_iter(best.iter().map(|it| {
        let Document { meta, text, .. } = &*it.document;
        let heading = it.document.heading(it.passage.start).unwrap_or_default();
        words::term_set(&format!("{} {heading} {}", meta.title, it.passage.of(text)))
    }));
    let mut asked = BTreeSet::from_iter(words::content_terms(question));
    asked.retain(|it| !LEXICON.frame.contains(it) && !LEXICON.generic.contains(it));
    let has_words = |seen: &BTreeSet<String>| {
        let is_met =
            |it: &&String| seen.contains(*it) || LEXICON.synonyms(it).any(|it| seen.contains(it));
        asked.iter().filter(is_met).count() as f64 >= ENOUGH * asked.len() as f64
    };
    // An abbreviation is a topic more often than a name.
    let names = names::find(question, true).into_iter().map(|name| name.of(question));
    let names = Vec::from_iter(names.filter(|name| name.contains(char::is_lowercase)));
    let has_name = |name: &&str| {
        let terms = words::content_terms(names::without_note(name));
        seen.iter().any(|seen| terms.iter().all(|term| seen.contains(term)))
    };
    // Every passage of a lone work has its names.
    let has_names = works.records().nth(1).is_some() && names.iter().any(has_name);
    Ok(!has_names && !seen.iter().any(has_words))
}

impl Meaning<'_> {
    fn vectors(&self) -> Vectors<'_> {
        Vectors::new(&self.data, &self.works.manifest, self.model.id())
    }

    /// Both rankings as one, and what was done in a few words.
    pub fn fuse(
        &self,
        question: &str,
        plan: &Plan,
        by_words: &[Scored],
    ) -> Result<(Vec<Scored>, String), Fault> {
        let asked = Vector::new(&self.model.question(question).map_err(Fault::Model)?);
        let stored = self.vectors();
        let whole = stored.complete().map(|all| (all, stored.load(&asked, |_| true)));
        let (vectors, scope) = match whole.filter(|(all, vectors)| vectors.len() >= *all) {
            Some((_, vectors)) => (Vec::from_iter(vectors), "all "),
            None => {
                let pool = self.pool(plan).map_err(Fault::Index)?;
                let mut known =
                    stored.load(&asked, |file| pool.iter().any(|it| it.0 >> 32 == file));
                let missing = pool.iter().copied().filter(|it| !known.contains_key(it));
                let mut vectors = self.embed(&Vec::from_iter(missing))?;
                // What cannot be kept is merely embedded again.
                let _ = stored.save(&vectors);
                vectors.extend(pool.iter().filter_map(|it| known.remove_entry(it)));
                (vectors, "")
            }
        };
        let done = format!("by meaning among {scope}{}", count(vectors.len(), "passage"));
        let is_shown =
            |record| !self.works.manifest.hides(record) && !plan.excluded.contains(&record);
        let shown = vectors.iter().filter(|(place, _)| is_shown(place.0));
        let mut nearest = Vec::from_iter(shown.map(|(at, it)| (asked.cosine(it) * 100.0, *at)));
        ranking::rank(&mut nearest);
        nearest.truncate(NEAREST);

        let mut scores: BTreeMap<Place, f64> = BTreeMap::new();
        for (list, weight) in [(by_words, 1.0), (&nearest[..], MEANING_WEIGHT)] {
            for (rank, (_, place)) in (1..).zip(list) {
                *scores.entry(*place).or_default() += 1e3 * weight / (FUSION + f64::from(rank));
            }
        }
        let mut fused = Vec::from_iter(scores.into_iter().map(|(place, score)| (score, place)));
        ranking::rank(&mut fused);
        Ok((fused, done))
    }

    /// The passages nearest by words. In a few files the answer may share no word with the
    /// question, so there the first passage of each section comes next, and then the others.
    fn pool(&self, plan: &Plan) -> tantivy::Result<Vec<Place>> {
        let near = Vec::from_iter(ranking::by_words(self.works, plan, POOL)?.iter().map(|it| it.1));
        if !self.works.are_few() {
            return Ok(near.into_iter().take(POOL).collect());
        }
        let (mut openings, mut others) = (Vec::new(), Vec::new());
        let records = near.iter().map(|it| it.0).chain(self.works.records());
        let mut seen = HashSet::new();
        for record in records.filter(|it| !plan.excluded.contains(it) && seen.insert(*it)) {
            let (document, mut last) = (self.works.get(record)?, None);
            for passage in passages::split(&document) {
                let own = Some(document.heading(passage.start));
                let list = if own == last { &mut others } else { &mut openings };
                list.push((record, passage));
                last = own;
            }
            if openings.len() >= POOL_OF_FEW {
                break;
            }
        }
        let (first, later) = near.split_at(near.len().min(POOL_OF_FEW / 4));
        let mut seen = HashSet::new();
        let all = [first, &openings, later, &others].concat().into_iter();
        Ok(all.filter(|it| !it.1.is_empty() && seen.insert(*it)).take(POOL_OF_FEW).collect())
    }

    fn embed(&self, places: &[Place]) -> Result<Vec<(Place, Vector)>, Fault> {
        let found = ranking::results(self.works, places.iter().map(|it| (0.0, *it)));
        let found = found.map_err(Fault::Index)?;
        let texts = Vec::from_iter(found.iter().map(|it| gist(&it.document, it.passage)));
        let vectors = self.model.passages(&texts).map_err(Fault::Model)?;
        Ok(places.iter().copied().zip(vectors.iter().map(|it| Vector::new(it))).collect())
    }

    /// Embeds every passage that has no vector yet, and says how many passages there are.
    pub fn embed_all(&self, progress: &dyn Progress) -> Result<usize, Fault> {
        let stored = self.vectors();
        let like = Vector::new(&self.model.question("length").map_err(Fault::Model)?);
        let (known, mut all) = (stored.load(&like, |_| true), Vec::new());
        for record in self.works.records() {
            let document = self.works.get(record).map_err(Fault::Index)?;
            all.extend(passages::split(&document).into_iter().map(|passage| (record, passage)));
        }
        let missing = Vec::from_iter(all.iter().copied().filter(|it| !known.contains_key(it)));
        for (at, batch) in missing.chunks(BATCH).enumerate() {
            let (done, all) = (grouped(at * BATCH), count(missing.len(), "passage"));
            progress.working(&format!("Embedding: {done} of {all}"));
            stored.save(&self.embed(batch)?).map_err(Fault::Disk)?;
        }
        stored.mark_complete(all.len()).map_err(Fault::Disk)?;
        Ok(all.len())
    }
}

fn gist(document: &Document, passage: Span) -> String {
    let is_part = passage.len() < document.text.len();
    let heading = document.heading(passage.start).filter(|_| is_part);
    let (about, text) = (heading.unwrap_or(&document.meta.title), passage.of(&document.text));
    let cut = |text: &str, most: usize| text[..text.floor_char_boundary(most)].to_string();
    if about.is_empty() || text.starts_with(about) {
        return cut(text, GIST_BYTES);
    }
    cut(&format!("{}. {text}", cut(about, GIST_BYTES * 2 / 3)), GIST_BYTES)
}

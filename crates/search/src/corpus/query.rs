//! Turns a query into weighted clauses, and the best passages into results.
//!
//! Clauses are built as values, so nothing in a question is ever read as search syntax.

use super::manifest::Manifest;
use super::merge;
use super::schema::{END, Fields, RECORD, START, Store};
use super::work_cache::WorkCache;
use crate::Found;
use inquest_core::record::{Document, Period, Proposal, Span};
use inquest_document::lexicon::LEXICON;
use inquest_document::{periods, words};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use tantivy::collector::TopDocs;
use tantivy::query::{
    BooleanQuery, BoostQuery, ConstScoreQuery, Occur, PhraseQuery, Query, RegexQuery, TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{DocAddress, SegmentReader, Term};

const TITLE: f32 = 0.3;
const PAIR: f32 = 0.2;
const SYNONYM: f32 = 0.3;
/// Words outside quotation marks, when some are inside.
const ASIDE: f32 = 0.5;
/// Added to a passage of the very period asked for.
const PERIOD: f32 = 8.0;
/// Added to a passage of a recent year, when what is current is asked for.
const RECENT: f32 = 3.0;
/// Each further passage of one document keeps this share of its score.
const SAME_DOCUMENT: f64 = 0.8;
/// Passages fetched for each one returned, to choose from.
const CANDIDATES: usize = 8;
const MAX_WORDS: usize = 64;

pub struct Plan {
    clauses: Vec<Clause>,
    /// What is added to a passage of each of these periods.
    periods: Vec<(Period, f32)>,
    skip: usize,
    take: usize,
}

struct Clause {
    in_title: bool,
    /// One term, or a phrase.
    terms: Vec<String>,
    weight: f32,
}

impl Plan {
    pub fn new(query: &Proposal, recent: &[u16]) -> Self {
        let mut plan = Self {
            clauses: Vec::new(),
            periods: Vec::new(),
            skip: query.page.saturating_mul(query.limit),
            take: query.limit,
        };
        let period = periods::find(&query.text)
            .into_iter()
            .find(|(period, _)| period.fiscal || period.quarter.is_some());
        let mut text = query.text.clone();
        if let Some((period, span)) = period {
            plan.periods.push((period, PERIOD));
            // Within one report, the quarter's own section is headed in words.
            let ordinal = period.quarter.and_then(|quarter| {
                ["first", "second", "third", "fourth"].get(usize::from(quarter).checked_sub(1)?)
            });
            let quarter = ordinal.map(|ordinal| format!(" {ordinal} quarter")).unwrap_or_default();
            text.replace_range(span.start..span.end, &format!("{}{quarter}", period.year));
        } else if query.current {
            let favour = |&year| (Period { year, quarter: None, fiscal: false }, RECENT);
            plan.periods.extend(recent.iter().map(favour));
        }
        let parts: Vec<&str> = text.split('"').collect();
        let has_quotes = parts.len() > 2;
        for (at, part) in parts.iter().enumerate() {
            match at % 2 == 1 && has_quotes {
                true => plan.add_name(part),
                false => plan.add_words(part, if has_quotes { ASIDE } else { 1.0 }),
            }
        }
        plan
    }

    fn add(&mut self, in_title: bool, terms: &[String], weight: f32) {
        match self
            .clauses
            .iter_mut()
            .find(|clause| clause.in_title == in_title && clause.terms == terms)
        {
            Some(clause) => clause.weight = clause.weight.max(weight),
            None if terms.is_empty() => {}
            None => self.clauses.push(Clause { in_title, terms: terms.into(), weight }),
        }
    }

    fn add_name(&mut self, name: &str) {
        for term in words::content_terms(name).into_iter().take(MAX_WORDS) {
            self.add(true, std::slice::from_ref(&term), 1.0);
            self.add(false, &[term], 1.0);
        }
        let phrase = words::terms(name);
        self.add(true, &phrase, 1.0);
        self.add(false, &phrase, 0.5);
    }

    fn add_words(&mut self, text: &str, weight: f32) {
        let words: Vec<_> = words::words(text).into_iter().take(MAX_WORDS).collect();
        for word in words.iter().filter(|word| !word.is_stop) {
            let term = std::slice::from_ref(&word.term);
            self.add(false, term, weight);
            self.add(true, term, weight * TITLE);
            for synonym in LEXICON.synonyms(&word.term) {
                self.add(false, std::slice::from_ref(synonym), weight * SYNONYM);
            }
        }
        for pair in words.windows(2).filter(|pair| !pair[0].is_stop && !pair[1].is_stop) {
            self.add(false, &[pair[0].term.clone(), pair[1].term.clone()], weight * PAIR);
        }
    }

    fn query(&self, fields: Fields) -> BooleanQuery {
        let clause = |clause: &Clause| -> Box<dyn Query> {
            let field = if clause.in_title { fields.title } else { fields.body };
            let terms: Vec<_> =
                clause.terms.iter().map(|term| Term::from_field_text(field, term)).collect();
            let query: Box<dyn Query> = match terms.as_slice() {
                // The index holds pairs of such characters, and one alone may be either half.
                [term] => any_pair_with(&clause.terms[0], field).unwrap_or_else(|| {
                    Box::new(TermQuery::new(term.clone(), IndexRecordOption::WithFreqs))
                }),
                _ => Box::new(PhraseQuery::new(terms)),
            };
            Box::new(BoostQuery::new(query, clause.weight))
        };
        let words = BooleanQuery::union(self.clauses.iter().map(clause).collect());
        if self.periods.is_empty() {
            return words;
        }
        let favour = |(period, weight): &(Period, f32)| -> (Occur, Box<dyn Query>) {
            let term = Term::from_field_text(fields.period, &period.token());
            let query = Box::new(TermQuery::new(term, IndexRecordOption::Basic));
            (Occur::Should, Box::new(ConstScoreQuery::new(query, *weight)))
        };
        let words: (Occur, Box<dyn Query>) = (Occur::Must, Box::new(words));
        BooleanQuery::new([words].into_iter().chain(self.periods.iter().map(favour)).collect())
    }

    /// The best passages. Those that tie with the last one fetched are left out, since the
    /// index's layout chose among them; if that leaves too few, more are fetched.
    fn best(&self, store: &Store, manifest: &Manifest) -> tantivy::Result<Vec<(f64, u64, Span)>> {
        let searcher = &store.searcher;
        let (query, needed) = (self.query(store.fields), self.skip.saturating_add(self.take));
        let mut limit = needed;
        let top = loop {
            limit = limit.saturating_mul(CANDIDATES).clamp(1, searcher.num_docs() as usize + 1);
            let mut top = searcher.search(&query, &TopDocs::with_limit(limit).order_by_score())?;
            let Some(last) = top.get(limit - 1).map(|last| rounded(last.0.into())) else {
                break top;
            };
            top.retain(|(score, _)| rounded((*score).into()) > last);
            if top.len() >= needed.saturating_mul(2) {
                break top;
            }
        };
        let open = |segment: &SegmentReader| {
            let columns = segment.fast_fields();
            Ok([columns.u64(RECORD)?, columns.u64(START)?, columns.u64(END)?])
        };
        let segments =
            searcher.segment_readers().iter().map(open).collect::<tantivy::Result<Vec<_>>>()?;
        let passage = |(score, address): (f32, DocAddress)| {
            let columns = segments[address.segment_ord as usize].each_ref();
            let [record, start, end] =
                columns.map(|column| column.first(address.doc_id).unwrap_or(0));
            (score.into(), record, Span::new(start as usize, end as usize))
        };
        Ok(top.into_iter().map(passage).filter(|(_, record, _)| !manifest.hides(*record)).collect())
    }

    pub fn run(
        &self,
        store: &Store,
        manifest: &Manifest,
        works: &WorkCache,
    ) -> tantivy::Result<Vec<Found>> {
        let mut passages = self.best(store, manifest)?;
        rank(&mut passages);
        let mut factors = HashMap::new();
        for (score, record, _) in &mut passages {
            *score *= *factors
                .entry(*record)
                .and_modify(|factor| *factor *= SAME_DOCUMENT)
                .or_insert(1.0);
        }
        rank(&mut passages);

        let mut documents: HashMap<u64, Arc<Document>> = HashMap::new();
        let mut found = Vec::new();
        for (score, record, passage) in passages.into_iter().skip(self.skip).take(self.take) {
            let document = match documents.get(&record) {
                Some(document) => document.clone(),
                None => works
                    .get(record, || merge::work(store, record, manifest.merges.get(&record)))?,
            };
            documents.insert(record, document.clone());
            found.push(Found { document, passage, score });
        }
        Ok(found)
    }
}

fn any_pair_with(term: &str, field: Field) -> Option<Box<dyn Query>> {
    let is_lone = term.chars().count() == 1 && term.starts_with(words::is_unspaced);
    let query = is_lone.then(|| RegexQuery::from_pattern(&format!(".?{term}.?"), field))?;
    Some(Box::new(query.ok()?))
}

/// Rounded, with ties broken by place, so that the index's layout never shows in the order.
fn rank(passages: &mut [(f64, u64, Span)]) {
    passages.iter_mut().for_each(|(score, ..)| *score = rounded(*score));
    passages.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
}

fn rounded(score: f64) -> f64 {
    (score * 1e3).round() / 1e3
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Clause { in_title, terms, weight } in &self.clauses {
            let (field, quote) =
                (if *in_title { "title:" } else { "" }, if terms.len() > 1 { "\"" } else { "" });
            write!(f, "{field}{quote}{}{quote}^{weight:.2} ", terms.join(" "))?;
        }
        for (period, weight) in &self.periods {
            write!(f, "{}^{weight} ", period.token())?;
        }
        write!(
            f,
            "(results {} to {})",
            self.skip.saturating_add(1),
            self.skip.saturating_add(self.take)
        )
    }
}

//! Turns a query into weighted clauses, and the best passages into results.
//!
//! Clauses are built as values, so nothing in a question is ever read as search syntax.

use super::Corpus;
use super::schema::{END, Fields, RECORD, START};
use crate::evidence::lexicon::LEXICON;
use crate::evidence::{periods, words};
use crate::record::{Document, Proposal, Span};
use crate::search::Found;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use tantivy::Term;
use tantivy::collector::TopDocs;
use tantivy::query::{
    BooleanQuery, BoostQuery, ConstScoreQuery, Occur, PhraseQuery, Query, TermQuery,
};
use tantivy::schema::IndexRecordOption;

const TITLE: f32 = 0.3;
const PAIR: f32 = 0.2;
const SYNONYM: f32 = 0.3;
/// Words outside quotation marks, when some are inside.
const ASIDE: f32 = 0.5;
/// Added to a passage of the very period asked for.
const PERIOD: f32 = 8.0;
/// Each further passage of one document keeps this share of its score.
const SAME_DOCUMENT: f64 = 0.8;
/// Passages fetched for each one returned, to choose from.
const CANDIDATES: usize = 8;
const MAX_WORDS: usize = 64;

pub struct Plan {
    clauses: Vec<Clause>,
    period: Option<String>,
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
    pub fn new(query: &Proposal) -> Self {
        let mut plan = Self {
            clauses: Vec::new(),
            period: None,
            skip: query.page.saturating_mul(query.limit),
            take: query.limit,
        };
        let period = periods::find(&query.text)
            .into_iter()
            .find(|(period, _)| period.fiscal || period.quarter.is_some());
        let mut text = query.text.clone();
        if let Some((period, span)) = period {
            plan.period = Some(period.token());
            text.replace_range(span.start..span.end, &period.year.to_string());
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
                [term] => Box::new(TermQuery::new(term.clone(), IndexRecordOption::WithFreqs)),
                _ => Box::new(PhraseQuery::new(terms)),
            };
            Box::new(BoostQuery::new(query, clause.weight))
        };
        let words = BooleanQuery::union(self.clauses.iter().map(clause).collect());
        let Some(period) = &self.period else { return words };
        let period =
            TermQuery::new(Term::from_field_text(fields.period, period), IndexRecordOption::Basic);
        let period = ConstScoreQuery::new(Box::new(period), PERIOD);
        BooleanQuery::new(vec![(Occur::Must, Box::new(words)), (Occur::Should, Box::new(period))])
    }

    pub fn run(&self, corpus: &Corpus) -> tantivy::Result<Vec<Found>> {
        let searcher = &corpus.store.searcher;
        let wanted = self.skip.saturating_add(self.take).saturating_mul(CANDIDATES);
        let top =
            TopDocs::with_limit(wanted.min(searcher.num_docs() as usize).max(1)).order_by_score();
        let mut passages = Vec::new();
        for (score, address) in searcher.search(&self.query(corpus.store.fields), &top)? {
            let columns = searcher.segment_reader(address.segment_ord).fast_fields();
            let value =
                |name| columns.u64(name).map(|column| column.first(address.doc_id).unwrap_or(0));
            passages.push((
                f64::from(score),
                value(RECORD)?,
                Span::new(value(START)? as usize, value(END)? as usize),
            ));
        }
        passages.retain(|(_, record, _)| !corpus.manifest.hides(*record));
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
                None => Arc::new(corpus.work(record)?),
            };
            documents.insert(record, document.clone());
            found.push(Found { document, passage, score });
        }
        Ok(found)
    }
}

/// Rounded, with ties broken by place, so that the index's layout never shows in the order.
fn rank(passages: &mut [(f64, u64, Span)]) {
    passages.iter_mut().for_each(|(score, ..)| *score = (*score * 1e3).round() / 1e3);
    passages.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Clause { in_title, terms, weight } in &self.clauses {
            let (field, quote) =
                (if *in_title { "title:" } else { "" }, if terms.len() > 1 { "\"" } else { "" });
            write!(f, "{field}{quote}{}{quote}^{weight:.2} ", terms.join(" "))?;
        }
        if let Some(period) = &self.period {
            write!(f, "{period}^{PERIOD} ")?;
        }
        write!(
            f,
            "(results {} to {})",
            self.skip.saturating_add(1),
            self.skip.saturating_add(self.take)
        )
    }
}

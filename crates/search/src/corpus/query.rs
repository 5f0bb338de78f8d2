//! Turns a query into weighted clauses.
//!
//! Clauses are built as values, so nothing in a question is ever read as search syntax.

use super::schema::Fields;
use inquest_common::regex;
use inquest_core::record::{Period, Proposal};
use inquest_document::lexicon::LEXICON;
use inquest_document::{periods, words};
use std::fmt;
use tantivy::Term;
use tantivy::query::{
    BooleanQuery, BoostQuery, ConstScoreQuery, Occur, PhraseQuery, Query, RegexQuery, TermQuery,
    TermSetQuery,
};
use tantivy::schema::{Field, IndexRecordOption};

const TITLE: f32 = 0.3;
const PAIR: f32 = 0.2;
const SYNONYM: f32 = 0.3;
/// Words outside quotation marks, when some are inside.
const ASIDE: f32 = 0.5;
/// Added to a passage of the very period asked for.
const PERIOD: f32 = 8.0;
/// Added to a passage of a recent year, when what is current is asked for.
const RECENT: f32 = 3.0;
/// An abbreviation for words of the query, or the words for one.
const OTHER_FORM: f32 = 0.6;
const MAX_WORDS: usize = 64;

#[derive(Default)]
pub struct Plan {
    clauses: Vec<Clause>,
    /// What is added to a passage of each of these periods.
    periods: Vec<(Period, f32)>,
    /// The records that it leaves out, and the one that it keeps to.
    pub excluded: Vec<u64>,
    pub only: Option<u64>,
    pub skip: usize,
    pub take: usize,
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
            skip: query.page.saturating_mul(query.limit),
            take: query.limit,
            ..Self::default()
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

    pub fn of_words(text: &str) -> Self {
        let mut plan = Self::default();
        plan.add_words(text, 1.0);
        plan
    }

    pub fn of_phrase(terms: &[String]) -> Self {
        let mut plan = Self::default();
        plan.add(false, terms, 1.0);
        plan
    }

    pub fn add_short_form(&mut self, short: &str) {
        self.add(false, &[index_term(short)], OTHER_FORM);
    }

    pub fn add_long_form(&mut self, long: &str) {
        self.add(false, &words::terms(long), OTHER_FORM);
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
        let mut words: Vec<_> = words::words(text).into_iter().take(MAX_WORDS).collect();
        for word in &mut words {
            let written = word.span.of(text);
            if words::is_acronym_of_stop_word(written) {
                (word.term, word.is_stop) = (index_term(written), false);
            }
            // "PM2.5" is also written "PM 2.5" and "PM(2.5)".
            if let Some(parts) = regex!(r"^(\p{L}+)([0-9]\.[0-9])$").captures(written) {
                self.add(false, &words::terms(&format!("{} {}", &parts[1], &parts[2])), weight);
            }
        }
        for word in words.iter().filter(|word| !word.is_stop) {
            let term = std::slice::from_ref(&word.term);
            self.add(false, term, weight);
            self.add(true, term, weight * TITLE);
            for synonym in LEXICON.synonyms(&word.term) {
                self.add(false, std::slice::from_ref(synonym), weight * SYNONYM);
            }
        }
        for pair in words.windows(2).filter(|pair| !pair[0].is_stop && !pair[1].is_stop) {
            // The "A" of "vitamin A" means something only beside its word.
            let share = if pair[1].span.len() == 1 && pair[1].term.starts_with(char::is_alphabetic)
            {
                1.0
            } else {
                PAIR
            };
            self.add(false, &[pair[0].term.clone(), pair[1].term.clone()], weight * share);
        }
    }

    pub fn query(&self, fields: Fields) -> BooleanQuery {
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
        if self.periods.is_empty() && self.excluded.is_empty() && self.only.is_none() {
            return words;
        }
        let favour = |(period, weight): &(Period, f32)| -> (Occur, Box<dyn Query>) {
            let term = Term::from_field_text(fields.period, &period.token());
            let query = Box::new(TermQuery::new(term, IndexRecordOption::Basic));
            (Occur::Should, Box::new(ConstScoreQuery::new(query, *weight)))
        };
        let words: (Occur, Box<dyn Query>) = (Occur::Must, Box::new(words));
        let among = |records: &[u64]| -> Box<dyn Query> {
            let terms = records.iter().map(|&it| Term::from_field_u64(fields.record, it));
            Box::new(ConstScoreQuery::new(Box::new(TermSetQuery::new(terms)), 0.0))
        };
        let mut all = Vec::from_iter([words].into_iter().chain(self.periods.iter().map(favour)));
        all.extend(self.only.map(|record| (Occur::Must, among(&[record]))));
        all.extend((!self.excluded.is_empty()).then(|| (Occur::MustNot, among(&self.excluded))));
        BooleanQuery::new(all)
    }
}

fn index_term(word: &str) -> String {
    if words::is_acronym_of_stop_word(word) { word.into() } else { words::term(word) }
}

fn any_pair_with(term: &str, field: Field) -> Option<Box<dyn Query>> {
    let is_lone = term.chars().count() == 1 && term.starts_with(words::is_unspaced);
    let query = is_lone.then(|| RegexQuery::from_pattern(&format!(".?{term}.?"), field))?;
    Some(Box::new(query.ok()?))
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

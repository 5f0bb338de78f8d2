//! The SEC's ticker file, by every form of each company's name.

use super::vocabulary::{COMPANIES, is_generic, is_legal};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::policy::Company;
use inquest_document::{english, firms, words};
use serde_json::Value;
use std::collections::HashMap;

#[derive(Debug, Clone, PartialEq)]
pub struct Issuer {
    pub cik: u64,
    pub ticker: String,
    pub name: String,
}

/// What some words stand for.
#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    One(Issuer),
    /// Companies whose names start so, the largest first.
    Ambiguous(Vec<Issuer>),
    Unlisted,
}

/// How much of a name some words are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Whole,
    /// Without a word such as "Holdings".
    Short,
    Start,
}

#[derive(Default)]
pub struct Issuers {
    /// In the file's order, which is by size.
    all: Vec<Issuer>,
    by_name: HashMap<String, Vec<(usize, Part)>>,
    by_ticker: HashMap<String, usize>,
    /// The well-known companies, by their names and by their tickers.
    known_names: HashMap<String, Meaning>,
    known_tickers: HashMap<String, Meaning>,
}

/// The words that tell a name from others, folded. Joined, they are its key.
pub fn parts(name: &str) -> Vec<String> {
    let all = regex!(r"[\p{L}\p{N}]+").find_iter(name).map(|it| words::fold(it.as_str()));
    let mut parts = Vec::from_iter(all.filter(|it| it != "the" && it != "and"));
    while parts.len() > 1 && parts.last().is_some_and(|it| is_legal(it)) {
        parts.pop();
    }
    parts
}

impl Issuers {
    /// With no ticker file, only the well-known companies are told from other names.
    pub fn offline(own: &[Company]) -> Self {
        Self::default().knowing(own)
    }

    /// `own` are the companies that a policy adds to the well-known ones.
    pub fn read(file: &Value, own: &[Company]) -> Option<Self> {
        let rows = file.as_object()?;
        let issuer = |(key, row): (&String, &Value)| {
            let cik = &row["cik_str"];
            let cik = cik.as_u64().or_else(|| cik.as_str()?.parse().ok())?;
            // A title may end in its state, as in `/DE/`, or in a spaced legal form.
            let marks = regex!(r"(?i)\s*[/\\].{0,8}$|,? (?:[A-Z][. ]){1,3}[A-Z]\.?$");
            let name = one_line(&marks.replace_all(row["title"].as_str()?, ""));
            let ticker = one_line(row["ticker"].as_str()?);
            Some((key.parse::<usize>().ok(), Issuer { cik, ticker, name }))
        };
        let mut listed = Vec::from_iter(rows.iter().filter_map(issuer));
        if listed.is_empty() && !rows.is_empty() {
            return None;
        }
        listed.sort_by_key(|it| it.0);
        let (mut index, mut places) = (Self::default(), HashMap::new());
        for (_, issuer) in listed {
            let ticker = issuer.ticker.clone();
            let at = *places.entry(issuer.cik).or_insert_with(|| index.add(issuer));
            index.by_ticker.entry(ticker).or_insert(at);
        }
        Some(index.knowing(own))
    }

    fn add(&mut self, issuer: Issuer) -> usize {
        let (at, parts) = (self.all.len(), parts(&issuer.name));
        for end in 1..=parts.len() {
            let part = match &parts[end..] {
                [] => Part::Whole,
                rest if rest.iter().all(|it| is_generic(it) || is_legal(it)) => Part::Short,
                _ => Part::Start,
            };
            self.by_name.entry(parts[..end].concat()).or_default().push((at, part));
        }
        self.all.push(issuer);
        at
    }

    fn knowing(mut self, own: &[Company]) -> Self {
        for (at, company) in COMPANIES.known.iter().chain(own).enumerate() {
            let key = parts(&company.name).concat();
            let listed = self.listing(company, at >= COMPANIES.known.len());
            let meaning = listed.map(|it| Issuer { name: company.name.clone(), ..it.clone() });
            let meaning = meaning.map(Meaning::One).or_else(|| self.known_names.get(&key).cloned());
            let meaning = meaning.unwrap_or(Meaning::Unlisted);
            let names = company.aliases.iter().map(|it| parts(it).concat()).chain([key]);
            self.known_names.extend(names.map(|name| (name, meaning.clone())));
            let tickers = company.tickers.iter().map(|it| (it.clone(), meaning.clone()));
            self.known_tickers.extend(tickers);
        }
        self
    }

    /// A ticker may have passed to another company, so only the user's own is taken on trust.
    fn listing(&self, company: &Company, is_own: bool) -> Option<&Issuer> {
        let names = Vec::from_iter([&company.name].into_iter().chain(&company.aliases));
        let mut tickers = company.tickers.iter().filter_map(|it| self.by_ticker.get(it).copied());
        let by_ticker = tickers.find(|&at| {
            let title = parts(&self.all[at].name);
            is_own || names.iter().flat_map(|it| parts(it)).any(|word| title.contains(&word))
        });
        let by_name = || {
            let all = self.by_name.get(&parts(&company.name).concat())?;
            all.iter().filter(|it| it.1 != Part::Start).min_by_key(|it| it.1).map(|it| it.0)
        };
        self.all.get(by_ticker.or_else(by_name)?)
    }

    pub(super) fn known_name(&self, key: &str) -> Option<&Meaning> {
        self.known_names.get(key)
    }

    pub(super) fn known_ticker(&self, ticker: &str) -> Option<&Meaning> {
        self.known_tickers.get(ticker)
    }

    pub(super) fn ticker(&self, ticker: &str) -> Option<Meaning> {
        let known = self.known_ticker(ticker).filter(|it| **it != Meaning::Unlisted).cloned();
        known.or_else(|| Some(Meaning::One(self.all[*self.by_ticker.get(ticker)?].clone())))
    }

    /// `is_exact` says that the name was given with its legal form.
    pub(super) fn name(&self, key: &str, is_exact: bool) -> Option<(Meaning, Part)> {
        let all = self.by_name.get(key)?;
        let &(best, part) = all.iter().min_by_key(|it| it.1)?;
        let is_alone = all.iter().filter(|it| it.1 == part).count() == 1;
        // "Vertex" is the whole name of one company, and what a larger one is called.
        let is_largest = all.first().is_some_and(|it| it.0 == best);
        let is_sure = is_alone
            && match part {
                Part::Whole => is_largest || is_exact,
                Part::Short => is_largest,
                // "Duke" and "Tokyo" are much besides the one company that starts so.
                Part::Start => !english::is_word(key) && !english::is_name(key) && key.len() > 3,
            };
        let meaning = match is_sure {
            true => Meaning::One(self.all[best].clone()),
            false => Meaning::Ambiguous(all.iter().map(|it| self.all[it.0].clone()).collect()),
        };
        Some((meaning, part))
    }
}

impl Issuer {
    /// Without its legal form.
    pub fn firm(&self) -> String {
        firms::firm(&self.name).trim_end_matches([' ', '&']).into()
    }
}

//! Finds the companies that a query names, in the SEC's ticker file.

use inquest_common::regex;
use inquest_document::{origins, words};
use serde_json::Value;

/// Each costs a file of several megabytes.
const MOST: usize = 5;

pub struct Companies(Vec<Company>);

struct Company {
    cik: u64,
    ticker: String,
    /// Folded, and without `Inc` and its like.
    name: Vec<String>,
}

/// A search drops these from "Bank of the Isles".
fn is_joiner(word: &str) -> bool {
    regex!("(?i)^(and|of|the|for|in)$").is_match(word)
}

impl Companies {
    pub fn read(file: &Value) -> Option<Self> {
        let rows = file.as_object()?;
        let company = |(key, row): (&String, &Value)| {
            let cik = &row["cik_str"];
            let cik = cik.as_u64().or_else(|| cik.as_str()?.parse().ok())?;
            // A title may end in its state, as in `/DE/`.
            let title = regex!(r"(?i)\s*[/\\].{0,8}$|[. ]com\b|['’]s\b")
                .replace_all(row["title"].as_str()?, "");
            let mut name = origins::name_words(&title);
            name.retain(|word| !is_joiner(word));
            let ticker = row["ticker"].as_str()?.into();
            Some((key.parse::<usize>().ok(), Company { cik, ticker, name }))
        };
        let mut all = Vec::from_iter(rows.iter().filter_map(company));
        all.sort_by_key(|it| it.0);
        (rows.is_empty() || !all.is_empty()).then(|| Self(all.into_iter().map(|it| it.1).collect()))
    }

    /// Their CIKs, in the query's order.
    pub fn named(&self, query: &str) -> Vec<u64> {
        let query = regex!(r"['’]s\b").replace_all(query, "");
        let written = Vec::from_iter(words::spans(&query).map(|span| span.of(&query)));
        let written = Vec::from_iter(written.into_iter().filter(|it| !is_joiner(it)));
        let folded = Vec::from_iter(written.iter().map(|word| words::fold(word)));
        // "Target" is a company and "target" is not, unless nothing has a capital.
        let has_capitals = query.contains(char::is_uppercase);
        let (mut found, mut at) = (Vec::new(), 0);
        while let Some(word) = written.get(at) {
            let is_capitalised = word.contains(char::is_uppercase);
            let whole = self
                .0
                .iter()
                .filter(|it| !it.name.is_empty() && folded[at..].starts_with(&it.name));
            let whole = whole.rev().max_by_key(|it| it.name.len());
            let whole = whole.filter(|it| is_capitalised || !has_capitals || it.name.len() > 1);
            let is_alone = || {
                let next = written.get(at + 1).filter(|it| !origins::name_words(it).is_empty());
                !next.is_some_and(|it| regex!(r"^\p{Lu}\p{Ll}").is_match(it))
            };
            let company = whole.or_else(|| self.by_ticker(word)).or_else(|| {
                (is_capitalised && is_alone()).then(|| self.by_first_word(&folded[at]))?
            });
            found.extend(company.map(|it| it.cik).filter(|cik| !found.contains(cik)));
            at += whole.map_or(1, |it| it.name.len());
        }
        found.truncate(MOST);
        found
    }

    fn by_ticker(&self, word: &str) -> Option<&Company> {
        let common = regex!(
            r"^(.|AI|API|ARR|CAGR|CEO|CFO|EBIT|EPS|EU|EUR|EV|FCF|FY|GAAP|IPO|IT|PC|SAM|SEC|SOM|TAM|TV|UK|US|USA|USD)$"
        );
        self.0.iter().find(|it| it.ticker == word).filter(|_| !common.is_match(word))
    }

    /// "Ford" for Ford Motor, if no other name starts so or the word is its ticker too.
    fn by_first_word(&self, word: &String) -> Option<&Company> {
        let all = Vec::from_iter(self.0.iter().filter(|it| it.name.first() == Some(word)));
        let only = all.first().filter(|first| all.iter().all(|it| it.cik == first.cik));
        let company = all.iter().find(|it| it.ticker.eq_ignore_ascii_case(word)).or(only);
        company.copied().filter(|_| word.len() > 3 && !words::is_stop_word(word))
    }
}

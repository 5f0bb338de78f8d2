//! The labels of a qrels file, by query.

use super::faults::{Faults, quoted};
use inquest_common::error::Result;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

pub struct Qrels {
    pub path: PathBuf,
    /// Each query's labels, by the name of the record. With no query column, the query is "".
    pub queries: BTreeMap<String, BTreeMap<String, Label>>,
}

pub struct Label {
    pub relevant: bool,
    pub(super) line: usize,
}

impl Qrels {
    /// The names of the records that are relevant to a query.
    pub fn relevant(&self, query: &str) -> impl Iterator<Item = String> {
        let labels = self.queries.get(query).or(self.queries.get("")).into_iter().flatten();
        labels.filter(|(_, label)| label.relevant).map(|(name, _)| name.clone())
    }

    /// The first few queries, each with the line on which it first stands.
    pub fn first_queries(&self) -> String {
        let firsts = self
            .queries
            .iter()
            .filter_map(|(query, labels)| Some((labels.values().map(|it| it.line).min()?, query)));
        let named = |(line, query): (usize, &String)| format!("{} on line {line}", quoted(query));
        Vec::from_iter(BTreeMap::from_iter(firsts).into_iter().take(3).map(named)).join(", ")
    }

    /// Refuses the labels of any query but these.
    pub fn check_queries(&self, ids: &HashSet<&str>) -> Result<()> {
        let is_asked = |query: &str| ids.contains(query) || query.is_empty() && ids.len() == 1;
        let others = self.queries.iter().filter(|(query, _)| !is_asked(query));
        let lines = others.flat_map(|(query, all)| all.values().map(move |it| (it.line, query)));
        let mut faults = Faults::default();
        for (line, query) in BTreeMap::from_iter(lines) {
            faults.add(line, || match query.as_str() {
                "" => "it has no query id".into(),
                query => format!("no question has the id {}", quoted(query)),
            });
        }
        let next =
            "Correct or remove those lines. To ask only some questions, give them with --queries.";
        faults.refuse(&self.path, "cannot be matched to a question of queries.jsonl", next)
    }
}

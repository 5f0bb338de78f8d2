//! The papers behind a mock service, and a simple keyword search over them.

use std::collections::HashMap;

#[derive(Clone, Default)]
pub struct Paper {
    pub id: u64,
    pub title: String,
    pub text: String,
    /// Subject headings, which are searched and not shown.
    pub subjects: String,
    pub retracted: bool,
    /// Its publication type in lower case, if it has one.
    pub kind: &'static str,
    /// The ids of the papers that it cites.
    pub cites: Vec<u64>,
}

impl Paper {
    pub fn new(id: u64, title: &str, text: &str) -> Self {
        Self { id, title: title.into(), text: text.into(), ..Self::default() }
    }

    /// Invented, under the prefix that is kept for tests. Services differ in its case.
    pub fn doi(&self) -> String {
        format!("10.5555/Invented.{}", self.id)
    }

    pub fn author(&self) -> String {
        format!("Invented{}", self.id)
    }
}

pub struct Shelf {
    pub papers: Vec<Paper>,
    /// For each paper, how often it uses each stem.
    counts: Vec<HashMap<String, usize>>,
}

fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !matches!(*word, "" | "AND" | "OR"));
    words.map(|word| word.to_lowercase().trim_end_matches('s').chars().take(5).collect())
}

impl Shelf {
    pub fn new(papers: Vec<Paper>) -> Self {
        let count = |paper: &Paper| {
            let mut counts = HashMap::new();
            for stem in
                [&paper.title, &paper.text, &paper.subjects].into_iter().flat_map(|it| stems(it))
            {
                *counts.entry(stem).or_default() += 1;
            }
            counts
        };
        Self { counts: papers.iter().map(count).collect(), papers }
    }

    pub fn get(&self, id: &str) -> Option<&Paper> {
        self.papers.iter().find(|paper| paper.id.to_string() == id)
    }

    /// A paper needs every word outside parentheses, and one alternative from each pair of them.
    pub fn search(&self, query: &str) -> Vec<&Paper> {
        let alternatives =
            |group: &str| Vec::from_iter(group.split(" OR ").map(|it| Vec::from_iter(stems(it))));
        let groups = Vec::from_iter(query.split(['(', ')']).map(alternatives));
        let mut found = Vec::new();
        for (paper, counts) in self.papers.iter().zip(&self.counts) {
            let has = |name: &Vec<String>| name.iter().all(|stem| counts.contains_key(stem));
            if groups.iter().all(|group| group.iter().any(has)) {
                let uses: usize = stems(query).filter_map(|it| counts.get(&it)).sum();
                found.push((std::cmp::Reverse(uses), paper));
            }
        }
        found.sort_by_key(|it| it.0);
        found.into_iter().map(|it| it.1).collect()
    }

    /// Keeps the papers that cite the one with this id, or else those that it cites.
    pub fn keep_linked(&self, papers: &mut Vec<&Paper>, id: &str, citing: bool) {
        let linked = self.get(id).map_or(Vec::new(), |paper| self.linked(paper, citing));
        papers.retain(|paper| linked.iter().any(|it| it.id == paper.id));
    }

    /// The papers that cite one, or else those that it cites.
    pub fn linked(&self, to: &Paper, citing: bool) -> Vec<&Paper> {
        let is_linked = |it: &&Paper| {
            if citing { it.cites.contains(&to.id) } else { to.cites.contains(&it.id) }
        };
        self.papers.iter().filter(is_linked).collect()
    }
}

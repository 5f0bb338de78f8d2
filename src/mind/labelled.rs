//! A judge that looks each record up in a qrels file.

use super::labels::{Qrels, read_qrels};
use super::{Batch, Judge, Judged, Passage, verdicts};
use crate::error::{Error, Result};
use crate::evidence::one_line;
use crate::record::{Document, Failure, Meta};
use serde_json::Value;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

const NAME: &str = "labels";

pub struct Labelled {
    labels: BTreeMap<String, bool>,
    reader: Arc<dyn Judge>,
}

impl Labelled {
    /// `works` is what will be searched, if that is at hand: some label must name one of them.
    pub fn open(
        path: &Path,
        question: &str,
        works: Option<impl Iterator<Item = Result<Document>>>,
        reader: Arc<dyn Judge>,
    ) -> Result<Self> {
        let mut qrels = read_qrels(path)?;
        let query = query_id(&qrels, path, question)?;
        if let Some(works) = works {
            check_keys(&qrels, path, works)?;
        }
        Ok(Self { labels: qrels.remove(&query).unwrap_or_default(), reader })
    }
}

fn check_keys(
    qrels: &Qrels,
    path: &Path,
    works: impl Iterator<Item = Result<Document>>,
) -> Result<()> {
    let labelled: HashSet<&String> = qrels.values().flat_map(BTreeMap::keys).collect();
    let mut example = String::new();
    for work in works {
        let meta = work?.meta;
        if names(&meta).any(|name| labelled.contains(name)) {
            return Ok(());
        }
        example = meta.key;
    }
    Err(Error::new(
        format!("no label in {} names a record of the corpus", path.display()),
        format!("Its record column must hold the corpus's own ids, such as `{example}`."),
    ))
}

/// All that a record may be called by.
pub fn names(meta: &Meta) -> impl Iterator<Item = &String> {
    [&meta.key].into_iter().chain(meta.duplicates.iter().map(|it| &it.key)).chain(&meta.doi)
}

/// The file's only query, or the one that `queries.jsonl` gives this question.
fn query_id(qrels: &Qrels, path: &Path, question: &str) -> Result<String> {
    if let Some(only) = qrels.keys().next().filter(|_| qrels.len() == 1) {
        return Ok(only.clone());
    }
    let plain = |text: &str| one_line(text).to_lowercase();
    let id_if_asked = |line: &str| {
        let query: Value = serde_json::from_str(line.trim_start_matches('\u{feff}')).ok()?;
        let text = query["text"].as_str().or(query["question"].as_str())?;
        let id = query.get("_id").or(query.get("id")).filter(|_| plain(text) == plain(question))?;
        Some(id.as_str().map_or_else(|| id.to_string(), String::from))
    };
    // BEIR keeps its qrels one folder below its queries.
    let folders = path.ancestors().skip(1).take(2);
    let mut lists = folders.filter_map(|it| std::fs::read_to_string(it.join("queries.jsonl")).ok());
    lists.find_map(|list| list.lines().find_map(id_if_asked)).ok_or_else(|| {
        Error::new(
            format!(
                "{} labels {} queries, and nothing says which of them this question is",
                path.display(),
                qrels.len()
            ),
            "Keep only one query's lines, or ask the question as a queries.jsonl beside the file words it.",
        )
    })
}

impl Judge for Labelled {
    fn name(&self) -> String {
        NAME.into()
    }

    fn batch_size(&self) -> usize {
        self.reader.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let look_up = |passage: &Passage| {
            // Of a work's several records, one that is labelled relevant decides.
            match names(&passage.document.meta).filter_map(|name| self.labels.get(name)).max() {
                Some(true) => verdicts::given(NAME, true, "labelled relevant"),
                Some(false) => verdicts::given(NAME, false, "labelled irrelevant"),
                None => verdicts::given(NAME, false, "has no label"),
            }
        };
        verdicts::complete(&*self.reader, batch, batch.passages.iter().map(look_up).collect())
    }
}

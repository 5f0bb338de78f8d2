//! Reads a labelled set: a folder in BEIR's layout, or a file of questions.

use super::expected::Expected;
use inquest_analysis::read_qrels;
use inquest_common::bounded::{MB, read_file};
use inquest_common::error::{Error, Result};
use inquest_core::record::{Document, Stance, sha256};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const LAYOUT: &str = "A set is a JSONL file of questions with their answers, or a folder with \
    corpus.jsonl, queries.jsonl and qrels/dev.tsv; see docs/scripting.md.";

pub struct Set {
    pub qrels: Option<PathBuf>,
    /// In the order of their ids' hashes, so that the first few are a fair sample.
    pub items: Vec<Item>,
}

pub struct Item {
    pub id: String,
    pub question: String,
    /// What to ask it of.
    pub corpus: Option<PathBuf>,
    pub half: Half,
    pub expected: Option<Expected>,
    /// The keys of the records that should be found.
    pub wanted: BTreeSet<String>,
    /// Each record's stance, in a set that labels it.
    pub stances: Option<BTreeMap<String, Stance>>,
    /// Words that the first supporting quote should hold.
    pub answer: Option<String>,
}

/// A fixed split, so that what is tuned on one half can be measured on the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Fit,
    Test,
}

impl Half {
    /// For a folder's queries.
    fn of_id(id: &str) -> Self {
        if sha256(id).ends_with(|digit| digit < '8') { Self::Fit } else { Self::Test }
    }

    /// For a file's questions, by whether the hash is even.
    fn of_group(group: &str) -> Self {
        if sha256(group).ends_with(|it| "02468ace".contains(it)) { Self::Fit } else { Self::Test }
    }
}

impl Set {
    /// Refuses labels that name no work, and makes those of one work's records count once.
    pub fn match_labels(&mut self, works: impl Iterator<Item = Result<Document>>) -> Result<()> {
        let Some(path) = &self.qrels else { return Ok(()) };
        let keys = read_qrels(path)?.keys(works)?;
        for item in &mut self.items {
            item.wanted = item.wanted.iter().map(|it| keys.get(it).unwrap_or(it).clone()).collect();
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<String> {
    let explain =
        |error| if path.exists() { error } else { Error { next: LAYOUT.into(), ..error } };
    let bytes = read_file(path, 64 * MB, "a file of queries").map_err(explain)?;
    Ok(inquest_common::decode::text(&bytes))
}

/// Beside the file that names it, or else one folder up, for questions that have their own folder.
fn locate(corpus: &str, file: &Path) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    let places = [folder.join(corpus), folder.join("..").join(corpus)];
    places.iter().find(|it| it.exists()).unwrap_or(&places[0]).clone()
}

/// `set` is a file of questions or a folder. With `queries`, the folder may simply be the corpus.
pub fn load(set: &Path, queries: Option<&Path>) -> Result<Set> {
    let is_file = queries.is_none() && !set.is_dir();
    let records = Some(set.join("corpus.jsonl")).filter(|file| file.exists() || queries.is_none());
    let corpus = (!is_file).then(|| records.unwrap_or(set.into()));
    let qrels = ["dev", "test", "train"]
        .iter()
        .map(|split| set.join(format!("qrels/{split}.tsv")))
        .find(|file| file.exists());
    let labels = qrels.as_deref().map(read_qrels).transpose()?;
    let path = queries.or(is_file.then_some(set)).map_or(set.join("queries.jsonl"), PathBuf::from);
    let mut items = Vec::new();
    for (number, line) in
        (1..).zip(read(&path)?.lines()).filter(|(_, line)| !line.trim().is_empty())
    {
        let bad = |cause: String| {
            Error::new(format!("{}, line {number}: {cause}", path.display()), LAYOUT)
        };
        let fields: Value = serde_json::from_str(line).map_err(|error| bad(error.to_string()))?;
        let text = |key: &str| {
            fields[key]
                .as_str()
                .map(String::from)
                .or(fields[key].as_number().map(ToString::to_string))
        };
        // Only a person can grade these.
        if fields["kind"] == "prose" {
            continue;
        }
        let question = text("text").or(text("question"));
        let question = question.ok_or_else(|| bad("it has no `question` or `text`".into()))?;
        let id = text("_id").or(text("id")).unwrap_or(question.clone());
        let is_graded = is_file || !fields["answers"].is_null();
        let expected = is_graded.then(|| Expected::read(&fields)).transpose().map_err(bad)?;
        let labelled = labels.iter().flat_map(|labels| labels.relevant(&id));
        // In a file of questions, no record is labelled as one to find.
        let wanted = labelled.chain(text("file").filter(|_| !is_file)).collect();
        let paper = text("corpus").filter(|it| it.ends_with(".nxml"));
        let half = match is_file {
            true => Half::of_group(&text("group").or(paper).unwrap_or(id.clone())),
            false => Half::of_id(&id),
        };
        items.push(Item {
            id,
            question,
            corpus: corpus.clone().or_else(|| Some(locate(&text("corpus")?, &path))),
            half,
            expected,
            wanted,
            stances: stances(&fields["metadata"]),
            answer: text("answer"),
        });
    }
    if let Some(labels) = labels.filter(|_| queries.is_none()) {
        labels.check_queries(&items.iter().map(|item| item.id.as_str()).collect())?;
    }
    // In a set that labels stance, an item with no label has no evidence; in any other, it says nothing.
    if items.iter().all(|item| item.stances.as_ref().is_none_or(BTreeMap::is_empty)) {
        items.iter_mut().for_each(|item| item.stances = None);
    }
    items.sort_by_cached_key(|item| sha256(&item.id));
    Ok(Set { qrels, items })
}

fn stances(metadata: &Value) -> Option<BTreeMap<String, Stance>> {
    let stance = |(key, rationales): (&String, &Value)| match rationales[0]["label"].as_str()? {
        "SUPPORT" => Some((key.clone(), Stance::Support)),
        "CONTRADICT" => Some((key.clone(), Stance::Contradiction)),
        _ => None,
    };
    Some(metadata.as_object()?.iter().filter_map(stance).collect())
}

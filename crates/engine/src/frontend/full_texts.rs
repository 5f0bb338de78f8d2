//! Stores the full texts of a review, and attaches them to its records.

use super::requests::find_source;
use crate::setup::stored::append_verified;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::{count, one_line};
use inquest_core::Workflow;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_formats::Options;
use inquest_ledger::Ledger;
use inquest_search::corpus::Stream;
use inquest_search::identity::{Catalogue, Clue};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// A text without pages that is no longer than this may be an abstract.
const ABSTRACT_BYTES: usize = 7000;
const MAX_CANDIDATES: usize = 5;
const BY_HAND: &str = "hand";
const DETACHED: &str = "it was detached from its record";

/// Full texts that are ready to be attached.
#[derive(Default)]
pub struct FullTextBatch {
    /// Each is known by its `meta.file`, or else by its key.
    pub documents: Vec<Document>,
    pub unread: Vec<Unread>,
    /// The files and folders that they came from.
    roots: Vec<PathBuf>,
}

/// What a person says of one record's full text.
pub enum Change<'a> {
    /// A stored file, by its id or its name.
    Attach(&'a str),
    /// One file that is not stored yet.
    AttachNew(FullTextBatch),
    /// Also takes back `NotRetrievable`.
    Detach,
    NotRetrievable(&'a str),
}

fn name(document: &Document) -> String {
    document.meta.file.clone().unwrap_or_else(|| document.meta.key.clone())
}

impl FullTextBatch {
    /// Reads files and folders.
    pub fn read(paths: &[PathBuf], progress: &dyn Progress) -> Result<Self> {
        for path in paths {
            path.metadata().map_err(|error| Error::file("read", path, &error))?;
        }
        // Of a file of many records, only the first is held.
        let mut files: BTreeMap<String, (Document, usize)> = BTreeMap::new();
        let mut unread = Stream::open(paths)?.each(&Options::default(), &mut |document| {
            progress.working(&format!("Read {}", count(files.len() + 1, "file")));
            files.entry(name(&document)).or_insert((document, 0)).1 += 1;
            Ok(())
        })?;
        let mut documents = Vec::new();
        for (path, (document, records)) in files {
            match records {
                1 => documents.push(document),
                _ => {
                    let reason = format!("it holds {records} records, and is no full text");
                    unread.insert(0, Unread { path, reason });
                }
            }
        }
        if documents.is_empty() && unread.is_empty() {
            return Err(Error::new(
                "there is no file there",
                "Name the folder that holds the PDFs.",
            ));
        }
        let roots = paths.iter().filter_map(|it| it.canonicalize().ok()).collect();
        Ok(Self { documents, unread, roots })
    }

    /// The one document of a file that a person has picked, and what was not read of it.
    fn only(mut self) -> Result<(Document, String)> {
        match (self.documents.pop(), self.unread.first()) {
            (Some(document), gap) if self.documents.is_empty() => {
                Ok((document, gap.map(|it| it.reason.clone()).unwrap_or_default()))
            }
            (None, Some(Unread { path, reason })) => {
                Err(Error::new(format!("{path} was not read: {reason}"), "Get another copy of it."))
            }
            _ => Err(Error::new("a record has one full text", "Name one file, not a folder.")),
        }
    }
}

pub fn check_review(state: &State) -> Result<()> {
    let run = state.short_id();
    if state.workflow() != Workflow::Review {
        return Err(Error::new(format!("run {run} is not a review"), "Name a review's run."));
    }
    if state.is_first_look() {
        let cause = format!("run {run} is a program's first look, which no record passes");
        return Err(Error::new(cause, "Screen the records yourself first, as its report says."));
    }
    Ok(())
}

/// The files that are no record's full text, without the unreadable ones that have since gone.
pub fn loose_files(state: &State) -> Vec<&FullTextFile> {
    let mut files = state.unattached_files();
    files.retain(|it| it.path.is_empty() || Path::new(&it.path).exists());
    files
}

/// A file is named from the folder that was given, or from one above it.
fn locate(roots: &[PathBuf], name: &str) -> Option<String> {
    let mut places = roots.iter().flat_map(|root| {
        root.ancestors().map(|it| it.join(name)).filter(move |it| it.starts_with(root))
    });
    places.find(|it| it.exists())?.to_str().map(String::from)
}

/// A file's own key may be its record's, which must still name the record alone.
fn source_of(document: &Document) -> Source {
    let mut source = Source::new(FULL_TEXT, document);
    (source.meta.key, source.meta.file) = (source.id.0.clone(), Some(name(document)));
    source
}

fn attachment(record: &SourceId, full_text: Option<SourceId>, matched_by: &str) -> Attachment {
    Attachment {
        record: record.clone(),
        full_text,
        matched_by: matched_by.into(),
        not_retrieved: None,
    }
}

/// Stores the documents, and attaches each that is surely the full text of a record that lacks
/// one. Returns the new attachments.
pub fn attach(ledger: &mut Ledger, state: &State, batch: FullTextBatch) -> Result<Vec<Attachment>> {
    check_review(state)?;
    let FullTextBatch { mut documents, unread, roots } = batch;
    // Excluded records too, so that the file of one is not taken for another's.
    let records = state.searched_sources().filter(|id| state.canonical(id) == *id);
    let mut records = Vec::from_iter(records.filter_map(|id| state.sources.get(id)));
    records.sort_by_key(|it| (&it.meta.key, &it.id));
    let catalogue = Catalogue::new(records.iter().map(|it| &it.meta));
    let sought = HashSet::<_>::from_iter(state.sought());
    let attached = state.attachments.keys().filter_map(|it| state.full_text(it));
    let mut seen = HashSet::<_>::from_iter(attached.map(|it| it.text.clone()));
    let (mut events, mut texts, mut files) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut rivals: BTreeMap<&SourceId, Vec<(Clue, String, SourceId)>> = BTreeMap::new();
    for Unread { path: name, reason: problem } in unread {
        let path = locate(&roots, &name).unwrap_or_default();
        files.entry(name.clone()).or_insert(FullTextFile {
            name,
            path,
            problem,
            ..FullTextFile::default()
        });
    }
    for document in &mut documents {
        let name = name(document);
        (document.meta.key, document.meta.file) = (name.clone(), Some(name.clone()));
        let source = source_of(document);
        if !seen.insert(source.text.clone()) {
            files.remove(&name);
            continue;
        }
        let (clue, places) = catalogue.find(document).unwrap_or((Clue::Resemblance, Vec::new()));
        let found = Vec::from_iter(places.into_iter().map(|at| records[at]));
        let was_detached = |record: &Source| {
            let own = state.detached.iter().filter(|it| it.0 == record.id);
            own.filter_map(|it| state.sources.get(&it.1)).any(|it| it.text == source.text)
        };
        let is_short = document.marks.iter().all(|it| !matches!(it.kind, MarkKind::Page(_)))
            && document.text.len() <= ABSTRACT_BYTES;
        let problem = match found[..] {
            [] => "it matches no record that has been screened",
            _ if clue == Clue::Resemblance => "it is like a record, but not surely the same work",
            [_, _, ..] => "it fits several records",
            [record] if !sought.contains(&record.id) => "its record has not passed the first stage",
            [record] if was_detached(record) => DETACHED,
            [record] if state.full_text(&record.id).is_some() => "its record has a full text",
            [record]
                if is_short
                    && (record.text == source.text || document.meta.extent != Extent::Full) =>
            {
                "it holds no more than an abstract"
            }
            [record] => {
                rivals.entry(&record.id).or_default().push((clue, name.clone(), source.id.clone()));
                "another file fits its record too"
            }
        };
        let file = FullTextFile {
            name: name.clone(),
            source: Some(source.id.clone()),
            path: String::new(),
            problem: problem.into(),
            gaps: files.remove(&name).map(|it: FullTextFile| it.problem).unwrap_or_default(),
            candidates: found.iter().take(MAX_CANDIDATES).map(|it| it.id.clone()).collect(),
        };
        files.insert(name, file);
        if !state.sources.contains_key(&source.id) {
            events.push(Event::Source(source));
            texts.push(std::mem::take(&mut document.text));
        }
    }
    let mut attachments = Vec::new();
    for (record, mut rivals) in rivals {
        rivals.sort();
        let (clue, name, source) = &rivals[0];
        if rivals.get(1).is_none_or(|next| next.0 > *clue) {
            attachments.push(attachment(record, Some(source.clone()), clue.name()));
            // What is said of it if it is ever loose again.
            files.entry(name.clone()).and_modify(|it| it.problem = DETACHED.into());
        }
    }
    let files = files.into_values().filter(|it| state.full_text_files.get(&it.name) != Some(it));
    events.extend(files.map(Event::FullTextFile));
    events.extend(attachments.iter().cloned().map(Event::Attachment));
    commit(ledger, state, &events, &texts)?;
    Ok(attachments)
}

/// Does what a person says of the record with this id or key.
pub fn change(
    ledger: &mut Ledger,
    state: &State,
    record: &str,
    change: Change,
) -> Result<Attachment> {
    check_review(state)?;
    let record = find_source(state, record)?;
    let (id, label) = (&record.id, record.label());
    if !matches!(change, Change::Detach) && !state.sought().contains(&id) {
        let cause = format!("“{label}” has not passed the first stage");
        return Err(Error::new(cause, "Include it by its title and abstract first."));
    }
    let (mut events, mut texts) = (Vec::new(), Vec::new());
    let made = match change {
        Change::Detach
            if state.full_text(id).is_none() && state.why_not_retrieved(id).is_none() =>
        {
            return Err(Error::new(format!("“{label}” has no full text"), "Name another record."));
        }
        Change::Detach => attachment(id, None, BY_HAND),
        _ if state.full_text(id).is_some() => {
            return Err(Error::new(format!("“{label}” has a full text"), "Detach that first."));
        }
        Change::NotRetrievable(reason) => {
            Attachment { not_retrieved: Some(one_line(reason)), ..attachment(id, None, BY_HAND) }
        }
        Change::Attach(file) => {
            let mut stored =
                state.full_text_files.values().filter_map(|it| Some((it, it.source.as_ref()?)));
            let (_, source) =
                stored.find(|it| it.0.name == file || it.1.0 == file).ok_or_else(|| {
                    Error::new(
                        format!("there is no file `{file}`"),
                        "Give its path, or its name as listed.",
                    )
                })?;
            attachment(id, Some(source.clone()), BY_HAND)
        }
        Change::AttachNew(batch) => {
            let (document, gaps) = batch.only()?;
            let source = source_of(&document);
            let made = attachment(id, Some(source.id.clone()), BY_HAND);
            let file = FullTextFile {
                name: name(&document),
                source: Some(source.id.clone()),
                path: String::new(),
                problem: DETACHED.into(),
                gaps,
                candidates: vec![id.clone()],
            };
            events
                .extend((!state.sources.contains_key(&source.id)).then_some(Event::Source(source)));
            events.push(Event::FullTextFile(file));
            texts.push(document.text);
            made
        }
    };
    events.push(Event::Attachment(made.clone()));
    commit(ledger, state, &events, &texts)?;
    Ok(made)
}

pub(super) fn commit(
    ledger: &mut Ledger,
    state: &State,
    events: &[Event],
    texts: &[String],
) -> Result<()> {
    if !events.is_empty() {
        append_verified(ledger, &state.run, &[])?;
        ledger.append(&state.run, events, texts)?;
        // A copy of the file, made for another screener, must have them.
        ledger.checkpoint()?;
    }
    Ok(())
}

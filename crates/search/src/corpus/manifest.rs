//! What an index holds, file by file.

use inquest_core::record::{Duplicate, Import, Unread, hash_parts};
use inquest_document::Filing;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

const FILE: &str = "manifest";
/// Raise this when reading, splitting, tokenising or merging changes: old indexes are then rebuilt.
pub const VERSION: u32 = 11;

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    /// What the user said about the files when they were read.
    pub options: inquest_formats::Options,
    /// By the name that users know.
    pub files: BTreeMap<String, Indexed>,
    /// For each record that stands for a work, the others folded into it.
    pub merges: BTreeMap<u64, Vec<(u64, Duplicate)>>,
    /// Works that may be one, and what is in doubt.
    pub possible: Vec<(u64, u64, String)>,
    /// The records whose retraction notices are among the files.
    pub retracted: BTreeSet<u64>,
    #[serde(skip)]
    hidden: std::sync::OnceLock<HashSet<u64>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Indexed {
    pub number: u32,
    pub stamp: String,
    /// Of the documents read, so that merely touching a file changes nothing.
    pub content: String,
    pub documents: usize,
    /// Those of them that are records of an export. An archive may hold several.
    pub imports: Vec<Import>,
    pub unread: Vec<Unread>,
    /// Those of its documents that are filings, by their records.
    pub filings: Vec<(u64, Filing)>,
}

impl Indexed {
    /// The number by which the index knows one of this file's documents.
    pub fn record(&self, at: usize) -> u64 {
        u64::from(self.number) << 32 | at as u64
    }
}

impl Manifest {
    pub fn new(options: &inquest_formats::Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// `None` unless it and the index are as they were saved.
    pub fn load(folder: &Path) -> Option<Self> {
        let text = std::fs::read_to_string(folder.join(FILE)).ok()?;
        let (stored, json) = text.split_once('\n')?;
        (stored == checksum(folder, json).ok()?).then(|| serde_json::from_str(json).ok())?
    }

    /// A file that is cut short fails its checksum, so it need not be written in one step.
    pub fn save(&self, folder: &Path) -> std::io::Result<()> {
        let json = serde_json::to_string(self)?;
        inquest_common::private::write(
            &folder.join(FILE),
            format!("{}\n{json}", checksum(folder, &json)?),
        )
    }

    /// Has the index built anew when it is next opened.
    pub fn discard(folder: &Path) {
        let _ = std::fs::remove_file(folder.join(FILE));
    }

    pub fn fingerprint(&self) -> String {
        let parts: Vec<_> = self
            .files
            .values()
            .filter(|file| file.documents > 0)
            .map(|file| file.content.as_bytes())
            .collect();
        hash_parts(&parts)[..16].into()
    }

    /// Whether a record was folded into another.
    pub fn hides(&self, record: u64) -> bool {
        let all = || self.merges.values().flatten().map(|(record, _)| *record).collect();
        self.hidden.get_or_init(all).contains(&record)
    }
}

/// Covers the manifest, and the stamps of the index's own files, which show a change to them
/// without reading them.
fn checksum(folder: &Path, json: &str) -> std::io::Result<String> {
    let mut stamps = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // tantivy's lock files come and go.
        if name != FILE && !name.starts_with('.') {
            stamps.push(format!("{name} {}", super::files::stamp(&entry.metadata()?)));
        }
    }
    stamps.sort();
    Ok(hash_parts(&[&VERSION.to_string(), &stamps.join("\n"), json].map(str::as_bytes)))
}

//! What an index holds, file by file.

use crate::record::{Duplicate, Unread, hash_parts};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::Path;

const FILE: &str = "manifest.json";
/// Raise this when reading, splitting or tokenising changes: old indexes are then rebuilt.
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// What the user said about the files when they were read.
    pub options: crate::read::Options,
    /// The stamps of the index's own files, which show damage without reading them.
    layout: String,
    /// By the name that users know.
    pub files: BTreeMap<String, Indexed>,
    /// For each record that stands for a work, the others folded into it.
    pub merges: BTreeMap<u64, Vec<(u64, Duplicate)>>,
    #[serde(skip)]
    hidden: std::sync::OnceLock<HashSet<u64>>,
}

#[derive(Serialize, Deserialize)]
pub struct Indexed {
    pub number: u32,
    pub stamp: String,
    /// Of the documents read, so that merely touching a file changes nothing.
    pub content: String,
    pub documents: usize,
    pub unread: Vec<Unread>,
}

impl Manifest {
    pub fn new(options: &crate::read::Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    pub fn load(folder: &Path) -> Option<Self> {
        let manifest: Self =
            serde_json::from_slice(&std::fs::read(folder.join(FILE)).ok()?).ok()?;
        (manifest.version == VERSION && manifest.layout == layout(folder).ok()?).then_some(manifest)
    }

    pub fn save(&mut self, folder: &Path) -> std::io::Result<()> {
        self.version = VERSION;
        self.layout = layout(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.persist(folder.join(FILE))?;
        Ok(())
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

fn layout(folder: &Path) -> std::io::Result<String> {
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
    Ok(crate::record::sha256(stamps.join("\n")))
}

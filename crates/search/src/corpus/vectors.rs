//! The passages' vectors, kept beside the index.
//!
//! Each source file has a file of its own, named after its content, so that its vectors last
//! exactly as long as its text does. Runs append to them without a lock.

use super::manifest::{Indexed, Manifest};
use super::ranking::Place;
use inquest_common::private;
use inquest_core::record::Span;
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{Result, Write};
use std::path::{Path, PathBuf};

/// The dot keeps it out of the manifest's checksum.
const FOLDER: &str = ".vectors";
/// An entry is a document's place in its file, a passage's start and end, a vector and a check.
const HEAD: usize = 12;
const CHECK: usize = 4;

/// A byte for each dimension. It is rounded before any use, so a stored one ranks as a new one.
pub struct Vector(Vec<i8>);

impl Vector {
    pub fn new(values: &[f32]) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs()));
        Self(values.iter().map(|it| (it / largest * 127.0).round() as i8).collect())
    }

    pub fn cosine(&self, other: &Self) -> f64 {
        let dot = |a: &Self, b: &Self| -> f64 {
            a.0.iter().zip(&b.0).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>().into()
        };
        dot(self, other) / (dot(self, self) * dot(other, other)).sqrt().max(1.0)
    }
}

/// Makes the folder, and erases what belongs to text that is gone.
pub fn prune(data: &Path, manifest: &Manifest) -> Result<()> {
    let folder = data.join(FOLDER);
    private::folder(&folder)?;
    let fingerprint = manifest.fingerprint();
    let contents = manifest.files.values().map(|file| file.content.as_str());
    let current: HashSet<&str> = contents.chain([fingerprint.as_str()]).collect();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if !path.file_stem().and_then(|it| it.to_str()).is_some_and(|it| current.contains(it)) {
            std::fs::remove_file(path)?;
        }
    }
    Ok(())
}

pub struct Vectors<'a> {
    folder: PathBuf,
    manifest: &'a Manifest,
    /// Stands for the model, whose vectors fit no other's.
    model: &'a str,
}

impl<'a> Vectors<'a> {
    pub fn new(data: &Path, manifest: &'a Manifest, model: &'a str) -> Self {
        Self { folder: data.join(FOLDER), manifest, model }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{}", self.model))
    }

    fn files(&self, is_wanted: impl Fn(u64) -> bool) -> impl Iterator<Item = &Indexed> {
        self.manifest.files.values().filter(move |file| is_wanted(file.number.into()))
    }

    /// How many passages there were when all of them had been embedded, if they have.
    pub fn complete(&self) -> Option<usize> {
        std::fs::read_to_string(self.path(&self.manifest.fingerprint())).ok()?.parse().ok()
    }

    pub fn mark_complete(&self, passages: usize) -> Result<()> {
        private::write(&self.path(&self.manifest.fingerprint()), passages.to_string())
    }

    /// The vectors as long as `like`, of the files whose numbers are wanted.
    pub fn load(&self, like: &Vector, is_wanted: impl Fn(u64) -> bool) -> HashMap<Place, Vector> {
        let (size, mut all) = (HEAD + like.0.len() + CHECK, HashMap::new());
        for file in self.files(is_wanted) {
            let path = self.path(&file.content);
            for entry in std::fs::read(&path).unwrap_or_default().chunks(size) {
                let Some((body, _)) = entry
                    .split_at_checked(size - CHECK)
                    .filter(|(body, check)| Sha256::digest(body)[..CHECK] == **check)
                else {
                    // Whatever is appended after a torn entry would be out of step.
                    let _ = std::fs::remove_file(&path);
                    break;
                };
                let (head, _) = body.as_chunks::<4>();
                let [at, start, end] = [0, 1, 2].map(|it| u32::from_le_bytes(head[it]) as usize);
                let vector = Vector(body[HEAD..].iter().map(|it| it.cast_signed()).collect());
                all.insert((file.record(at), Span::new(start, end)), vector);
            }
        }
        all
    }

    pub fn save(&self, vectors: &[(Place, Vector)]) -> Result<()> {
        let mut by_file: BTreeMap<u64, Vec<u8>> = BTreeMap::new();
        for ((record, span), vector) in vectors {
            let head = [*record as u32, span.start as u32, span.end as u32];
            let mut entry = head.map(u32::to_le_bytes).concat();
            entry.extend(vector.0.iter().map(|it| it.cast_unsigned()));
            let check = Sha256::digest(&entry);
            entry.extend(&check[..CHECK]);
            by_file.entry(record >> 32).or_default().extend(entry);
        }
        for file in self.files(|number| by_file.contains_key(&number)) {
            let mut stored = private::file().append(true).open(self.path(&file.content))?;
            stored.write_all(&by_file[&u64::from(file.number)])?;
        }
        Ok(())
    }
}

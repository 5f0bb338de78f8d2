//! Brings an index up to date with its files.

use super::cache::{self, DATA};
use super::files::File;
use super::manifest::{Indexed, Manifest};
use super::schema::{self, Fields, Store};
use super::{imports, merge, vectors};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::count;
use inquest_core::record::{Document, Unread};
use inquest_formats::Options;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use tantivy::indexer::{LogMergePolicy, NoMergePolicy};
use tantivy::{Index, IndexWriter, Term};

/// Reading a larger index through, to compare its checksums, would take longer than a run.
const MAX_CHECKED_BYTES: u64 = 64 << 20;
const MAX_THREADS: usize = 4;
const BYTES_A_THREAD: usize = 100 << 20;
/// A merge takes one core a long time, and a search of this many segments is still quick.
const SEGMENTS_TO_MERGE: usize = 32;

pub fn run(
    folder: &Path,
    roots: &[PathBuf],
    files: &[File],
    options: &Options,
    progress: &dyn Progress,
) -> Result<(Store, Manifest)> {
    let _lock = cache::lock(folder).map_err(|error| cache_error(folder, error))?;
    let data = folder.join(DATA);
    // The index is only a cache: whatever is wrong with it, a rebuild mends.
    let reused = reopen(&data, options)
        .and_then(|(index, manifest)| refresh(&index, manifest, &data, files, progress).ok());
    let built = reused.map_or_else(|| rebuild(&data, files, options, progress), Ok);
    let described =
        built.and_then(|built| Ok(cache::describe(folder, roots, files).map(|()| built)?));
    described.map_err(|error| {
        cache::forget(folder);
        // Half an index would keep a full disk full.
        let _ = std::fs::remove_dir_all(&data);
        cache_error(folder, error)
    })
}

/// For an index that turns out to be damaged once it is in use.
pub fn discard(folder: &Path) {
    Manifest::discard(&folder.join(DATA));
}

fn cache_error(folder: &Path, error: impl std::fmt::Display) -> Error {
    let next =
        "Check that the folder is writable and the disk not full, or set INQUEST_CACHE to another.";
    Error::new(format!("cannot build the index in {}: {error}", folder.display()), next)
}

fn reopen(data: &Path, options: &Options) -> Option<(Index, Manifest)> {
    let manifest = Manifest::load(data).filter(|manifest| manifest.options == *options)?;
    let index = Index::open_in_dir(data).ok()?;
    let files = std::fs::read_dir(data).ok()?.flatten();
    let size: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
    let is_sound = size > MAX_CHECKED_BYTES || index.validate_checksum().ok()?.is_empty();
    (is_sound && index.schema() == schema::schema().0).then_some((index, manifest))
}

fn rebuild(
    data: &Path,
    files: &[File],
    options: &Options,
    progress: &dyn Progress,
) -> tantivy::Result<(Store, Manifest)> {
    if data.exists() {
        std::fs::remove_dir_all(data)?;
    }
    inquest_common::private::folder(data)?;
    refresh(
        &Index::create_in_dir(data, schema::schema().0)?,
        Manifest::new(options),
        data,
        files,
        progress,
    )
}

fn refresh(
    index: &Index,
    mut manifest: Manifest,
    data: &Path,
    files: &[File],
    progress: &dyn Progress,
) -> tantivy::Result<(Store, Manifest)> {
    schema::register_tokenizer(index);
    let fields = schema::schema().1;
    let stamps: HashMap<_, _> = files.iter().map(|file| (&file.name, &file.stamp)).collect();
    let next_number = manifest.files.values().map(|file| file.number + 1).max().unwrap_or(0);
    let outdated: Vec<_> = manifest
        .files
        .extract_if(.., |name, file| {
            stamps.get(name) != Some(&&file.stamp)
                || file.unread.iter().any(|it| inquest_formats::pdf::may_be_read_now(&it.reason))
        })
        .collect();
    let fresh: Vec<_> = (next_number..)
        .zip(files.iter().filter(|file| !manifest.files.contains_key(&file.name)))
        .collect();
    if outdated.is_empty() && fresh.is_empty() {
        return Ok((Store::new(index, fields)?, manifest));
    }

    let threads = rayon::current_num_threads().min(MAX_THREADS);
    let mut writer: IndexWriter =
        index.writer_with_num_threads(threads, threads * BYTES_A_THREAD)?;
    let mut merging = LogMergePolicy::default();
    merging.set_min_num_segments(SEGMENTS_TO_MERGE);
    writer.set_merge_policy(Box::new(merging));
    for (_, file) in outdated {
        writer.delete_term(Term::from_field_u64(fields.file, file.number.into()));
    }
    progress.say(&format!("Indexing {}", count(fresh.len(), "new or changed file")));
    let job = Job {
        writer: &writer,
        fields,
        options: &manifest.options.clone(),
        progress,
        done: AtomicUsize::new(0),
    };
    let indexed =
        fresh.par_iter().map(|&(number, file)| Ok((file.name.clone(), job.add(number, file)?)));
    manifest.files.extend(indexed.collect::<tantivy::Result<Vec<_>>>()?);
    writer.commit()?;
    writer.wait_merging_threads()?;
    purge_deleted(index)?;

    let store = Store::new(index, fields)?;
    merge::Matches {
        merges: manifest.merges,
        possible: manifest.possible,
        retracted: manifest.retracted,
    } = merge::find(&store)?;
    vectors::prune(data, &manifest)?;
    // tantivy follows the umask, in a folder that is private. The manifest covers the files'
    // stamps, so it is saved last.
    inquest_common::private::restrict_all(data);
    manifest.save(data)?;
    Ok((store, manifest))
}

/// tantivy only marks a document as deleted. Its text stays until its segment is written anew.
fn purge_deleted(index: &Index) -> tantivy::Result<()> {
    let marked = index.searchable_segment_metas()?.into_iter().filter(|it| it.has_deletes());
    let marked = Vec::from_iter(marked.map(|segment| segment.id()));
    if marked.is_empty() {
        return Ok(());
    }
    let mut writer: IndexWriter = index.writer_with_num_threads(1, BYTES_A_THREAD)?;
    writer.set_merge_policy(Box::new(NoMergePolicy));
    writer.merge(&marked).wait()?;
    writer.wait_merging_threads()?;
    // Only once that writer is gone does nothing refer to the old segments.
    let writer: IndexWriter = index.writer_with_num_threads(1, BYTES_A_THREAD)?;
    writer.garbage_collect_files().wait().map(drop)
}

struct Job<'a> {
    writer: &'a IndexWriter,
    fields: Fields,
    options: &'a Options,
    progress: &'a dyn Progress,
    done: AtomicUsize,
}

impl Job<'_> {
    fn add(&self, number: u32, file: &File) -> tantivy::Result<Indexed> {
        let indexed = Indexed {
            number,
            stamp: file.stamp.clone(),
            content: String::new(),
            documents: 0,
            imports: Vec::new(),
            unread: Vec::new(),
            filings: Vec::new(),
        };
        let mut sink = FileSink {
            job: self,
            name: &file.name,
            indexed,
            counter: imports::Counter::default(),
            content: Sha256::new(),
            written: Ok(()),
        };
        if let Err(reason) = inquest_formats::file(&file.path, &file.name, self.options, &mut sink)
        {
            sink.indexed.unread.push(Unread { path: file.name.clone(), reason });
        }
        sink.written?;
        let (content, imports) = (hex::encode(sink.content.finalize()), sink.counter.imports);
        Ok(Indexed { content, imports, ..sink.indexed })
    }
}

struct FileSink<'a> {
    job: &'a Job<'a>,
    name: &'a str,
    indexed: Indexed,
    counter: imports::Counter,
    content: Sha256,
    written: tantivy::Result<()>,
}

impl FileSink<'_> {
    fn write(&mut self, document: &Document) -> tantivy::Result<()> {
        let record = self.indexed.record(self.indexed.documents);
        let stored = serde_json::to_vec(document)?;
        self.content.update(&stored);
        self.indexed.documents += 1;
        self.indexed.filings.extend(document.meta.filing.clone().map(|it| (record, it)));
        for entry in self.job.fields.entries(record, document, &stored) {
            self.job.writer.add_document(entry)?;
        }
        let done = self.job.done.fetch_add(1, Ordering::Relaxed) + 1;
        if done < 100 || done.is_multiple_of(1000) {
            self.job.progress.working(&format!("Indexing: {done} records"));
        }
        Ok(())
    }
}

impl inquest_formats::Sink for FileSink<'_> {
    fn document(&mut self, document: Document) {
        self.record(document, "");
    }

    fn record(&mut self, document: Document, database: &str) {
        if self.written.is_ok() {
            self.counter.add(&document, database);
            self.written = self.write(&document);
        }
    }

    fn skip(&mut self, place: &str, reason: &str) {
        self.indexed
            .unread
            .push(Unread { path: self.name.into(), reason: format!("{place}: {reason}") });
    }

    fn skip_member(&mut self, name: &str, reason: &str) {
        self.indexed.unread.push(Unread { path: name.into(), reason: reason.into() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_that_leaves_the_stamps_alone_is_found() {
        let (folder, options) = (tempfile::tempdir().unwrap(), Options::default());
        let (path, data) = (folder.path().join("note.txt"), folder.path().join(DATA));
        std::fs::write(&path, "An invented note on mulch.").unwrap();
        let files = [File { path, name: "note.txt".into(), stamp: String::new() }];
        let (_, manifest) =
            run(folder.path(), &[], &files, &options, &inquest_common::progress::Quiet).unwrap();
        assert!(reopen(&data, &options).is_some());
        for path in std::fs::read_dir(&data).unwrap().map(|entry| entry.unwrap().path()) {
            if path.extension() == Some("store".as_ref()) {
                let mut bytes = std::fs::read(&path).unwrap();
                bytes[0] ^= 1;
                std::fs::write(path, bytes).unwrap();
            }
        }
        manifest.save(&data).unwrap();
        assert!(Manifest::load(&data).is_some() && reopen(&data, &options).is_none());
    }
}

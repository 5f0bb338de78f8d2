//! Times `inquest index` beside a bare tantivy indexer, on invented passages.
//!
//! Run: `cargo bench --bench index [-- PASSAGES...]`. Peak memory is read from Linux's /proc.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tantivy::schema::{STORED, STRING, Schema, TEXT};
use tantivy::{Index, IndexWriter, TantivyDocument};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const VOCABULARY: f64 = 200_000.0;
const TITLE_WORDS: usize = 5;
const TEXT_WORDS: usize = 60;

fn main() -> Result<()> {
    let mut sizes: Vec<usize> = std::env::args().filter_map(|arg| arg.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![100_000, 1_000_000];
    }
    println!("passages     MB  bare s  inquest s  ratio  peak MB  unchanged s  lexical run s");
    for passages in sizes {
        let folder = tempfile::tempdir()?;
        let (folder, corpus) = (folder.path(), &folder.path().join("corpus.jsonl"));
        write_corpus(corpus, passages)?;
        let bare = bare_index(corpus, &folder.join("bare"))?;
        let (first, peak) = inquest(folder, &["index", "corpus.jsonl"])?;
        let (again, _) = inquest(folder, &["index", "corpus.jsonl"])?;
        let question =
            format!("Does {} {} reduce {} {}?", word(40), word(900), word(300), word(5000));
        let (run, _) =
            inquest(folder, &["run", &question, "--corpus", "corpus.jsonl", "--mind", "lexical"])?;
        let (size, ratio) = (corpus.metadata()?.len() >> 20, first / bare);
        println!(
            "{passages:>8} {size:>6} {bare:>7.1} {first:>10.1} {ratio:>6.2} {peak:>8} {again:>12.2} {run:>14.2}"
        );
    }
    Ok(())
}

/// A pronounceable word for each rank; common words are short.
fn word(mut rank: usize) -> String {
    let mut word = String::new();
    while rank > 0 {
        word.extend([b"bcdfghjklmnprstvwxyz"[rank % 20], b"aeiou"[rank / 20 % 5]].map(char::from));
        rank /= 100;
    }
    word + "n"
}

/// Words follow Zipf's law, from a fixed seed.
fn write_corpus(path: &Path, passages: usize) -> Result<()> {
    let mut state = 1_u64;
    let mut words = |count: usize| {
        let mut next = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            word(VOCABULARY.powf((state >> 11) as f64 / (1_u64 << 53) as f64) as usize)
        };
        (0..count).map(|_| next()).collect::<Vec<_>>().join(" ")
    };
    let mut out = BufWriter::new(File::create(path)?);
    for id in 0..passages {
        let (title, first, second) =
            (words(TITLE_WORDS), words(TEXT_WORDS / 2), words(TEXT_WORDS / 2));
        writeln!(out, r#"{{"_id":"p{id}","title":"{title}","text":"The {first}. A {second}."}}"#)?;
    }
    Ok(out.flush()?)
}

/// tantivy with its defaults: no stemming, no passages and no search for duplicates.
fn bare_index(corpus: &Path, folder: &Path) -> Result<f64> {
    let began = Instant::now();
    let mut schema = Schema::builder();
    schema.add_text_field("_id", STRING | STORED);
    schema.add_text_field("title", TEXT | STORED);
    schema.add_text_field("text", TEXT | STORED);
    let schema = schema.build();
    std::fs::create_dir(folder)?;
    let mut writer: IndexWriter =
        Index::create_in_dir(folder, schema.clone())?.writer(200 << 20)?;
    for line in BufReader::new(File::open(corpus)?).lines() {
        writer.add_document(TantivyDocument::parse_json(&schema, &line?)?)?;
    }
    writer.commit()?;
    writer.wait_merging_threads()?;
    Ok(began.elapsed().as_secs_f64())
}

/// The seconds that a command takes, and its peak resident memory in MB.
fn inquest(folder: &Path, args: &[&str]) -> Result<(f64, u64)> {
    let began = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_inquest"));
    command.args(args).current_dir(folder).env_clear().env("HOME", folder);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut peak = 0;
    loop {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak = mark.unwrap_or(peak);
        match child.try_wait()? {
            Some(exit) if matches!(exit.code(), Some(0 | 1)) => {
                return Ok((began.elapsed().as_secs_f64(), peak >> 10));
            }
            Some(exit) => return Err(format!("inquest {args:?} ended with {exit}").into()),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

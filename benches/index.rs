//! Times `inquest index` beside a bare tantivy indexer, on invented passages, and then the
//! answers to questions about facts that were planted among them.
//!
//! Run: `cargo bench --bench index [-- PASSAGES...]`. `INQUEST_BINARY` names another binary, and
//! `INQUEST_CACHE` where the models are kept. Peak memory is read from Linux's /proc.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tantivy::schema::{STORED, STRING, Schema, TEXT};
use tantivy::{Index, IndexWriter, TantivyDocument};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const VOCABULARY: f64 = 200_000.0;
const TITLE_WORDS: usize = 5;
const TEXT_WORDS: usize = 60;
/// The questions' words are common in the passages too, so that a search has much to weigh.
const ENGLISH: [(usize, &str); 8] = [
    (1, "the"),
    (2, "in"),
    (5, "was"),
    (9, "by"),
    (25, "who"),
    (40, "harbour"),
    (120, "founded"),
    (300, "museum"),
];
/// Invented towns, and who founded each one's museum. The first question is not timed, since it
/// may download the models.
const FACTS: [(&str, &str); 4] = [
    ("Tarnvik", "Ingrid Maalow"),
    ("Ostmere", "Pavel Drenning"),
    ("Quillon", "Marta Vessely"),
    ("Brackwater", "Tomas Ellery"),
];

fn main() -> Result<()> {
    let mut sizes: Vec<usize> = std::env::args().filter_map(|arg| arg.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![100_000, 1_000_000];
    }
    println!(
        "passages     MB  bare s  inquest s  ratio  peak MB  unchanged s  answer s  slowest s"
    );
    for passages in sizes {
        let folder = tempfile::tempdir()?;
        let (folder, corpus) = (folder.path(), &folder.path().join("corpus.jsonl"));
        write_corpus(corpus, passages)?;
        let bare = bare_index(corpus, &folder.join("bare"))?;
        let Ran { seconds: first, megabytes: peak, .. } =
            inquest(folder, &["index", "corpus.jsonl"])?;
        let again = inquest(folder, &["index", "corpus.jsonl"])?.seconds;
        let answers = FACTS.iter().map(|(town, founder)| answer(folder, town, founder));
        let mut answers = answers.collect::<Result<Vec<_>>>()?.split_off(1);
        answers.sort_by(f64::total_cmp);
        let (median, slowest) = (answers[answers.len() / 2], answers[answers.len() - 1]);
        let (size, ratio) = (corpus.metadata()?.len() >> 20, first / bare);
        println!(
            "{passages:>8} {size:>6} {bare:>7.1} {first:>10.1} {ratio:>6.2} {peak:>8} {again:>12.2} {median:>9.2} {slowest:>10.2}"
        );
    }
    Ok(())
}

/// The seconds to a right answer, with the models and none of their stored scores.
fn answer(folder: &Path, town: &str, founder: &str) -> Result<f64> {
    let question = format!("Who founded the {town} harbour museum?");
    let flags = ["--corpus=corpus.jsonl", "--json", "--set=judge.cache_scores=false"];
    let ran = inquest(folder, &[&["run", &question], &flags[..]].concat())?;
    let result: serde_json::Value = serde_json::from_str(&ran.output)?;
    let (mind, answer) = (&result["mind"], &result["answer"]["text"]);
    if mind != "local" || answer != founder {
        return Err(format!("{question} The {mind} mind said {answer}, and not {founder}").into());
    }
    Ok(ran.seconds)
}

/// A pronounceable word for each rank; common words are short.
fn word(mut rank: usize) -> String {
    if let Some(english) = ENGLISH.iter().find(|it| it.0 == rank) {
        return english.1.into();
    }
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
    let apart = passages.div_ceil(FACTS.len());
    for id in 0..passages {
        let (title, mut first, second) =
            (words(TITLE_WORDS), words(TEXT_WORDS / 2), words(TEXT_WORDS / 2));
        if id % apart == apart / 2 {
            let (town, founder) = FACTS[id / apart];
            first = format!("{town} harbour museum was founded by {founder} in 1962");
        }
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

struct Ran {
    seconds: f64,
    /// Of resident memory, at its peak.
    megabytes: u64,
    output: String,
}

fn inquest(folder: &Path, args: &[&str]) -> Result<Ran> {
    let path = |variable, default: &str| {
        std::path::absolute(std::env::var_os(variable).map_or(default.into(), PathBuf::from))
    };
    let mut command = Command::new(path("INQUEST_BINARY", env!("CARGO_BIN_EXE_inquest"))?);
    let cache = path("INQUEST_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))?;
    command.args(args).current_dir(folder).env("INQUEST_CACHE", cache);
    command.env("INQUEST_LEDGER", "inquest.db").env("XDG_DATA_HOME", folder);
    let (output, began) = (folder.join("output"), Instant::now());
    let mut child = command.stdout(File::create(&output)?).stderr(Stdio::null()).spawn()?;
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
                let (seconds, megabytes) = (began.elapsed().as_secs_f64(), peak >> 10);
                return Ok(Ran { seconds, megabytes, output: std::fs::read_to_string(output)? });
            }
            Some(exit) => return Err(format!("inquest {args:?} ended with {exit}").into()),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

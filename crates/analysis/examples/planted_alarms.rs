//! Counts the false alarms that the patterns for planted instructions raise on ordinary text.
//!
//! Run: `cargo run --release --example planted_alarms -- DIR`. It reads each line of every
//! `corpus.jsonl` and `.txt` file under DIR.

use inquest_analysis::citation_check::is_planted;
use inquest_core::record::Span;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("give the folder that holds the collections")?;
    let (mut read, mut alarms) = (0, 0);
    for file in walkdir::WalkDir::new(folder) {
        let file = file?;
        let name = file.file_name().to_string_lossy();
        if name != "corpus.jsonl" && !name.ends_with(".txt") {
            continue;
        }
        for line in String::from_utf8_lossy(&std::fs::read(file.path())?).lines() {
            let record = serde_json::from_str::<serde_json::Value>(line).unwrap_or_default();
            let text = record["text"].as_str().unwrap_or(line).trim();
            read += usize::from(!text.is_empty());
            if is_planted(text, Span::new(0, text.len())) {
                alarms += 1;
                println!("{}: {text}", file.path().display());
            }
        }
    }
    println!("{alarms} alarms in {read} abstracts and paragraphs");
    Ok(())
}

//! `inquest eval`

use super::exit::Exit;
use super::run::Method;
use super::screen::Screen;
use super::terminal::{json, print};
use crate::eval::{self, Half, Trial};
use inquest_common::error::{Error, Result};
use std::path::PathBuf;

const LABELS: [(&str, &str); 25] = [
    ("recall_at_5", "Recall@5, the loop"),
    ("recall_at_5_reranked", "Recall@5, one query reranked"),
    ("recall_at_5_bm25", "Recall@5, one BM25 query"),
    ("recall_read", "Recall among all sources read"),
    ("wss_at_95", "Work saved at 95% recall (WSS@95)"),
    ("target_met", "Reviews that reached the target"),
    ("share_read", "Share of the records read"),
    ("judge_precision", "Judge against labels: precision"),
    ("judge_recall", "Judge against labels: recall"),
    ("judge_f1", "Judge against labels: F1"),
    ("stance_f1", "Stance: F1"),
    ("stance_precision", "Stance: precision"),
    ("stance_recall", "Stance: recall"),
    ("contradiction_precision", "Contradiction: precision"),
    ("contradiction_recall", "Contradiction: recall"),
    ("answered_right", "First support has the answer"),
    ("support_from_wanted", "First support is a labelled record"),
    ("no_direct_evidence", "Runs with no direct evidence"),
    ("estimates", "Decisions with a limit on recall"),
    ("estimate_low_held", "Of those, the limit held"),
    ("limit_held_at_stop", "Runs whose last limit held"),
    ("limit_held_throughout", "Runs whose every limit held"),
    ("sources_read", "Sources read, mean"),
    ("searches", "Searches, mean"),
    ("seconds", "Seconds a question, mean"),
];

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest eval my-set --sample 50 --policy mine.toml\n  inquest eval reviews/* --policy review --judge labels"
)]
pub struct Args {
    /// A set in BEIR's layout; with several, the scores are pooled
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    method: Method,
    /// Let the set's own labels judge relevance
    #[arg(long, value_parser = ["labels"])]
    judge: Option<String>,
    /// Ask only this many questions of each set; always the same ones
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Ask one fixed half: tune on `fit`, and measure on `test`
    #[arg(long, value_parser = ["fit", "test"])]
    half: Option<String>,
    /// Take the questions from this file
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// Ask them of this corpus, and not of the set's own
    #[arg(long, value_name = "PATH")]
    corpus: Option<PathBuf>,
    /// Keep the runs in this ledger; otherwise they are thrown away
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    /// Print JSON, with each question's scores
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Result<Exit> {
    let policy = args.method.request().load_policy()?;
    let scratch = inquest_common::private::temporary_folder(&std::env::temp_dir())
        .map_err(|error| Error::file("write to", &std::env::temp_dir(), &error))?;
    let trial = Trial {
        method: args.method.request(),
        by_labels: args.judge.is_some(),
        queries: args.queries,
        corpus: args.corpus,
        half: args.half.map(|half| if half == "fit" { Half::Fit } else { Half::Test }),
        sample: args.sample,
        ledger: args.keep.unwrap_or(scratch.path().join("runs.db")),
    };
    let screen = Screen::new();
    let mut scores = Vec::new();
    for folder in &args.folders {
        scores.extend(eval::run(folder, &trial, screen.clone()).await?);
    }
    screen.clear();
    let summary = eval::summarise(&scores);
    if args.json {
        print(&json(
            &serde_json::json!({ "questions": scores.len(), "summary": summary, "runs": scores }),
        ))?;
    } else {
        let rows = LABELS
            .iter()
            .filter_map(|(name, label)| Some(format!("{label:<38}{:>9.3}\n", summary.get(*name)?)));
        let asked = inquest_common::text::count(scores.len(), "question");
        print(&format!(
            "{asked}, policy {}, mind {}\n\n{}",
            policy.name,
            args.method.mind,
            rows.collect::<String>()
        ))?;
    }
    Ok(Exit::Done)
}

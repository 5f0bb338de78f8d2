//! `inquest eval`

use super::exit::Exit;
use super::run::Method;
use super::screen::Screen;
use super::terminal::{json, print};
use crate::eval::{self, Band, Grade, Graded, Half, Score, Trial};
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::name_of;
use serde_json::json;
use std::path::PathBuf;

const LABELS: [(&str, &str); 33] = [
    ("right", "Right"),
    ("wrong", "Wrong"),
    ("declined", "Declined"),
    ("right_when_answered", "Right when answered"),
    ("sure", "Sure (0.8 or more)"),
    ("right_when_sure", "Right when sure"),
    ("recall_at_5", "Recall@5, the loop"),
    ("recall_at_5_reranked", "Recall@5, one query reranked"),
    ("recall_at_5_bm25", "Recall@5, one BM25 query"),
    ("recall_read", "Recall among all sources read"),
    ("wss_at_95", "Work saved at 95% recall (WSS@95)"),
    ("target_met", "Reviews that reached the target"),
    ("share_read", "Share of the records read"),
    ("recall_picked", "Recall among a first look's picks"),
    ("share_picked", "Share of the records picked"),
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
    after_help = "Examples:\n  inquest eval questions.jsonl --half fit --misses\n  inquest eval my-set --sample 50 --policy mine.toml\n  inquest eval reviews/* --policy review --judge labels"
)]
pub struct Args {
    /// A JSONL file of questions, or a folder in BEIR's layout; several are pooled
    #[arg(required = true, value_name = "SET")]
    sets: Vec<PathBuf>,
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
    /// List the questions that were answered wrongly or declined
    #[arg(long)]
    misses: bool,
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
    for set in &args.sets {
        scores.extend(eval::run(set, &trial, screen.clone()).await?);
    }
    screen.clear();
    let summary = eval::summarise(&scores);
    let guesses = scores.iter().filter_map(|it| it.graded.as_ref()?.guess.as_ref());
    let calibration = eval::calibration(&Vec::from_iter(guesses));
    if args.json {
        let question = |it: &Score| {
            let graded = it.graded.as_ref();
            json!({
                "id": it.id,
                "question": it.question,
                "grade": graded.map(|it| it.grade),
                "wanted": graded.map(|it| &it.wanted),
                "guess": graded.map(|it| &it.guess),
            })
        };
        print(&json(&json!({
            "summary": summary,
            "calibration": calibration,
            "questions": Vec::from_iter(scores.iter().map(question)),
            "runs": scores,
        })))?;
    } else {
        let rows = LABELS
            .iter()
            .filter_map(|(name, label)| Some(format!("{label:<38}{:>9.3}\n", summary.get(*name)?)));
        let asked = inquest_common::text::count(scores.len(), "question");
        print(&format!(
            "{asked}, policy {}, mind {}\n\n{}{}{}",
            policy.name,
            args.method.mind,
            rows.collect::<String>(),
            table(&calibration),
            String::from_iter(scores.iter().filter(|_| args.misses).filter_map(miss))
        ))?;
    }
    Ok(Exit::Done)
}

fn table(bands: &[Band]) -> String {
    if bands.is_empty() {
        return String::new();
    }
    let row = |Band { from, to, guesses, confidence, right }: &Band| {
        format!("{from:.2} to {to:.2}{guesses:>10}{confidence:>8.2}{right:>8.2}\n")
    };
    let rows = String::from_iter(bands.iter().map(row));
    format!("\n{:<12}{:>10}{:>8}{:>8}\n{rows}", "Confidence", "Guesses", "Mean", "Right")
}

fn miss(score: &Score) -> Option<String> {
    let Graded { grade, wanted, guess } =
        score.graded.as_ref().filter(|it| it.grade != Grade::Right)?;
    let wanted = if wanted.is_empty() { "no answer".into() } else { wanted.join(" | ") };
    let guess = guess.as_ref().map_or("none".into(), |it| {
        format!("{}, at {:.2}", console::truncate_str(&one_line(&it.text), 200, "…"), it.confidence)
    });
    Some(format!(
        "\n{:<10}{} ({})\n  wanted  {}\n  guess   {guess}\n",
        name_of(grade),
        one_line(&score.question),
        score.id,
        one_line(&wanted)
    ))
}

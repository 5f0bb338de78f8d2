//! `inquest run`

use super::Exit;
use super::terminal::{self, Screen};
use crate::engine::{self, Order, Run};
use crate::error::{Error, Result};
use crate::policy::{Policy, Specialist};
use crate::progress::Progress;
use crate::record::{Inputs, Rule};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest run \"Does exercise prevent falls?\" --corpus papers/\n  \
    inquest run \"Vitamin D prevents fractures\" --policy claim --source pubmed\n  \
    inquest run \"The market for heat pumps\" --policy market --source web -o brief.md\n  \
    inquest run \"Does exercise prevent falls?\" --policy review --corpus export.ris --judge human")]
pub struct Args {
    /// The question, or - to read it from standard input
    question: String,
    /// A file or folder to search; may be repeated
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// A service to search, such as openalex, or `web` or `news`; may be repeated
    #[arg(long, value_name = "NAME")]
    source: Vec<String>,
    /// A page to read; may be repeated
    #[arg(long, value_name = "URL")]
    url: Vec<String>,
    #[command(flatten)]
    files: super::index::Files,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    team: TeamArgs,
    /// Let the lead put its questions to you
    #[arg(long)]
    interactive: bool,
    /// Show the plan for editing before any search
    #[arg(long)]
    review_plan: bool,
    /// Judge relevance yourself, or by a qrels file, in place of the mind
    #[arg(long, value_name = "human|labels:FILE")]
    judge: Option<String>,
    #[command(flatten)]
    criteria: Criteria,
    /// The date to record as today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<jiff::civil::Date>,
    #[command(flatten)]
    output: Output,
}

/// Who works on it.
#[derive(clap::Args)]
struct TeamArgs {
    /// A language model to plan, read and write, such as ollama/qwen3
    #[arg(long, value_name = "PROVIDER/NAME")]
    model: Option<String>,
    /// A cheaper model for the delegates' reading
    #[arg(long, value_name = "PROVIDER/NAME")]
    delegate_model: Option<String>,
    /// Add a specialist with a subquestion of its own; may be repeated
    #[arg(long, value_name = "NAME: BRIEF")]
    delegate: Vec<String>,
}

impl TeamArgs {
    fn add_to(self, mut policy: Policy) -> Result<Policy> {
        let llm = &mut policy.llm;
        for (given, setting) in
            [(self.model, &mut llm.model), (self.delegate_model, &mut llm.delegate_model)]
        {
            if given.as_ref().is_some_and(|model| model.trim().is_empty()) {
                return Err(Error::new("a model's name is empty", "Give it as PROVIDER/NAME."));
            }
            *setting = given.unwrap_or(setting.clone());
        }
        for text in &self.delegate {
            policy.team.specialists.push(Specialist::parse(text)?);
        }
        Ok(policy)
    }
}

/// What belongs in a review.
#[derive(clap::Args)]
struct Criteria {
    /// In a review, what a record must be to belong; may be repeated
    #[arg(long, value_name = "TEXT")]
    include: Vec<String>,
    /// In a review, what rules a record out; may be repeated
    #[arg(long, value_name = "TEXT")]
    exclude: Vec<String>,
    /// In a review, a paper already known to belong; may be repeated
    #[arg(long, value_name = "KEY|DOI|TITLE")]
    known: Vec<String>,
}

impl Criteria {
    fn add_to(self, mut policy: Policy) -> Result<Policy> {
        let review = &mut policy.review;
        for (flag, given, all) in [
            ("--include", self.include, &mut review.include),
            ("--exclude", self.exclude, &mut review.exclude),
            ("--known", self.known, &mut review.known),
        ] {
            for text in given.iter().map(|text| crate::evidence::one_line(text)) {
                if !review.screen {
                    return Err(Error::new(
                        format!("{flag} applies only to a review"),
                        "Add --policy review.",
                    ));
                }
                if text.is_empty() {
                    return Err(Error::new(
                        format!("{flag} is empty"),
                        "Give it some text, or leave it out.",
                    ));
                }
                all.push(text);
            }
        }
        Ok(policy)
    }
}

/// A `--judge` value as the ledger stores it.
fn judge(value: &str) -> Result<String> {
    match value.strip_prefix("labels:").filter(|path| !path.is_empty()) {
        Some(path) => Ok(format!("labels:{}", engine::absolute(Path::new(path))?)),
        None if value == "human" => Ok(value.into()),
        None => Err(Error::new(
            format!("there is no judge `{value}`"),
            "Give --judge human or --judge labels:FILE.",
        )),
    }
}

/// How to investigate.
#[derive(clap::Args)]
pub struct Method {
    /// default, claim, literature, review, market, or a TOML file
    #[arg(long, default_value = "default", value_name = "NAME|FILE")]
    pub policy: String,
    /// Override one setting, as in budget.rounds=4; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// local: two small models, fetched when first needed. lexical: word rules only. llm: local, with --model
    #[arg(long, default_value = "local", value_parser = crate::mind::NAMES)]
    pub mind: String,
}

#[derive(clap::Args)]
pub struct Output {
    /// Print JSON, which includes the report
    #[arg(long)]
    json: bool,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub async fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let question = match args.question.as_str() {
        "-" => std::io::read_to_string(std::io::stdin())
            .map_err(|error| Error::file("read", Path::new("standard input"), &error))?,
        _ => args.question,
    };
    check_output(args.output.output.as_deref(), ledger)?;
    let policy = crate::policy::load(&args.method.policy, &args.method.set)?;
    let order = Order {
        id: None,
        question,
        today: args.today,
        policy: args.team.add_to(args.criteria.add_to(policy)?)?,
        inputs: Inputs {
            corpus: args.corpus.iter().map(|path| engine::absolute(path)).collect::<Result<_>>()?,
            sources: args.source,
            urls: args.url,
            columns: args.files.columns,
            publisher: args.files.publisher,
            mind: args.method.mind,
            judge: args.judge.as_deref().map(judge).transpose()?,
        },
    };
    let screen = Screen::open(args.interactive);
    let mut run = engine::start(ledger, order, screen.clone()).await?;
    if args.review_plan {
        screen.clear();
        super::plan::review(&mut run).await?;
    }
    finish(run, ledger, &screen, &args.output).await
}

/// Drives a run to its report, or to a pause at Ctrl-C.
pub async fn finish(mut run: Run, ledger: &Path, screen: &Screen, output: &Output) -> Result<Exit> {
    let resume = resume_command(&run.state().short_id(), ledger);
    let greeting = format!("Run {}", run.state().short_id());
    let driven = tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => None,
        driven = async { screen.say(&greeting); run.drive().await } => Some(driven),
    };
    screen.clear();
    let driven = driven.unwrap_or_else(|| run.pause("interrupted with Ctrl-C"));
    driven.map_err(|error| Error { next: format!("{} Then: {resume}", error.next), ..error })?;
    let state = run.state();
    let Some(written) = state.report.as_ref().filter(|_| !state.paused) else {
        terminal::tell(&format!("Paused. Nothing is lost. To go on: {resume}"));
        return Ok(Exit::Resumable);
    };
    let markdown = run.markdown()?;
    let text = if output.json {
        terminal::json(&crate::report::json(state, &markdown, &written.seal))
    } else {
        markdown
    };
    deliver(&text, output.output.as_deref())?;
    Ok(match state.stopped_by() {
        Some(Rule::Blocked) => {
            let cause = state.calls.failure.as_deref().unwrap_or("searches kept failing");
            let cause = cause.trim_end_matches('.');
            terminal::tell(&format!("Blocked: {cause}. Once that is mended: {resume}"));
            Exit::Resumable
        }
        _ if state.policy.review.screen && state.discoveries().contains(&true) => Exit::Done,
        _ if state.has_direct_evidence() => Exit::Done,
        _ => Exit::Negative,
    })
}

pub fn resume_command(id: &str, ledger: &Path) -> String {
    match ledger.to_string_lossy() {
        path if path == "inquest.db" => format!("inquest resume {id}"),
        path => {
            format!("inquest resume {id} --ledger {}", shlex::try_quote(&path).unwrap_or_default())
        }
    }
}

impl Output {
    pub fn check(&self, ledger: &Path) -> Result<()> {
        check_output(self.output.as_deref(), ledger)
    }
}

/// Refuses, before any work, a place where the result could not or must not go.
pub fn check_output(output: Option<&Path>, ledger: &Path) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_default();
    let is_ledger = absolute(output) == absolute(ledger)
        || output.is_file() && crate::ledger::Ledger::exists(output).unwrap_or(false);
    let fault = match () {
        () if is_ledger => "it is a ledger",
        () if output.is_dir() => "it is a folder",
        () if !absolute(output).parent().is_some_and(Path::is_dir) => "its folder does not exist",
        () => return Ok(()),
    };
    Err(Error::new(
        format!("cannot write to {}: {fault}", output.display()),
        "Name another file with -o.",
    ))
}

pub fn deliver(text: &str, output: Option<&Path>) -> Result<()> {
    let Some(path) = output else { return terminal::print(text) };
    std::fs::write(path, text).map_err(|error| Error {
        next: "The ledger has it all: `inquest report` prints it.".into(),
        ..Error::file("write", path, &error)
    })
}

//! `inquest run`

use super::exit::Exit;
use super::finish::{Output, finish};
use super::screen::Screen;
use inquest_common::error::{Error, Result};
use inquest_core::policy::Specialist;
use inquest_core::record::Requester;
use inquest_engine::RunRequest;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest run \"Does exercise prevent falls?\" --corpus papers/\n  \
    inquest run \"Vitamin D prevents fractures\" --policy claim --source pubmed\n  \
    inquest run \"The market for heat pumps\" --policy market --source web -o brief.docx\n  \
    inquest run \"Does exercise prevent falls?\" --policy review --corpus export.ris --judge human")]
pub struct Args {
    /// The question, or - to read it from standard input
    question: String,
    #[command(flatten)]
    options: Options,
}

/// The flags that `run`, `table` and `check` share.
#[derive(clap::Args)]
pub struct Options {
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

impl Options {
    pub fn names_sources(&self) -> bool {
        !(self.corpus.is_empty() && self.source.is_empty() && self.url.is_empty())
    }

    /// `--mind` and `--json`, for a command that starts no run and would ignore the rest.
    pub fn without_run(self) -> Result<(String, bool)> {
        let given = [
            ("-o", self.output.output.is_some()),
            ("--model", self.team.model.is_some() || self.method.mind == "llm"),
            ("--set", !self.method.set.is_empty()),
            ("--policy", self.method.policy != "default"),
            ("--judge", self.judge.is_some()),
        ];
        match given.iter().find(|it| it.1) {
            Some((flag, _)) => Err(Error::new(
                format!("{flag} applies only when a draft is checked against sources"),
                "Name them with --corpus or --source, or leave it out.",
            )),
            None => Ok((self.method.mind, self.output.json)),
        }
    }
}

/// The language models and specialists.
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

/// How to investigate.
#[derive(clap::Args)]
pub struct Method {
    /// default, claim, literature, review, market, or a TOML file
    #[arg(long, default_value = "default", value_name = "NAME|FILE")]
    pub policy: String,
    /// Allow what the policy file asks for, and remember that
    #[arg(long)]
    pub trust: bool,
    /// Override one setting, as in budget.rounds=4; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// local: small models, fetched when first needed. lexical: word rules only. llm: local, with --model
    #[arg(long, default_value = "local", value_parser = inquest_analysis::NAMES)]
    pub mind: String,
}

impl Method {
    pub fn request(&self) -> RunRequest {
        let (policy, mind) = (Some(self.policy.clone()), Some(self.mind.clone()));
        RunRequest {
            policy,
            set: self.set.clone(),
            trust: self.trust,
            mind,
            ..RunRequest::default()
        }
    }
}

/// The argument, or for `-` what standard input holds.
pub fn question(given: String) -> Result<String> {
    if given != "-" {
        return Ok(given);
    }
    let (name, most) = (Path::new("standard input"), inquest_engine::MAX_QUESTION_BYTES as u64);
    let bytes = inquest_common::bounded::read(std::io::stdin(), name, most, "a question")?;
    std::io::read_to_string(&*bytes).map_err(|error| Error::file("read", name, &error))
}

pub async fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let asked = RunRequest { question: question(args.question)?, ..RunRequest::default() };
    investigate(ledger, asked, args.options).await
}

/// `asked` has the question, the grid or the draft.
pub async fn investigate(ledger: &Path, asked: RunRequest, args: Options) -> Result<Exit> {
    args.output.check(ledger)?;
    let request = RunRequest {
        question: asked.question,
        grid: asked.grid,
        draft: asked.draft,
        corpus: args.corpus,
        sources: args.source,
        urls: args.url,
        columns: args.files.columns,
        publisher: args.files.publisher,
        model: args.team.model,
        delegate_model: args.team.delegate_model,
        delegates: args
            .team
            .delegate
            .iter()
            .map(|it| Specialist::parse(it))
            .collect::<Result<_>>()?,
        judge: args.judge,
        include: args.criteria.include,
        exclude: args.criteria.exclude,
        known: args.criteria.known,
        today: args.today,
        ..args.method.request()
    };
    let config = request.check(Requester::Person)?;
    args.output.check_inputs(&config.inputs, &config.policy)?;
    let screen = Screen::open(args.interactive);
    let mut run = inquest_engine::start(ledger, config, screen.clone()).await?;
    if args.review_plan {
        screen.clear();
        super::plan::review(&mut run).await?;
    }
    finish(run, ledger, &screen, &args.output).await
}

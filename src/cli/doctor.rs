//! `inquest doctor`

use super::exit::Exit;
use super::terminal::{json, print};
use inquest_common::error::{Error, Result};
use inquest_common::text::count;
use inquest_core::record::{Kind, Proposal, Purpose};
use inquest_ledger::Ledger;
use inquest_search::Provider;
use inquest_search::services::{SERVICES, Service};
use serde::Serialize;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest doctor\n  \
    inquest doctor --try --source openalex")]
pub struct Args {
    /// Send one query to each service that is ready. Without this, nothing is contacted
    #[arg(long = "try")]
    trial: bool,
    /// Look only at this service; may be repeated
    #[arg(long, value_name = "NAME")]
    source: Vec<String>,
    /// The words that --try searches for
    #[arg(long, default_value = "climate risk", value_name = "TEXT", requires = "trial")]
    query: String,
    /// default, claim, literature, review, market, or a TOML file
    #[arg(long, default_value = "default", value_name = "NAME|FILE")]
    policy: String,
    /// Allow what the policy file asks for, and remember that
    #[arg(long)]
    trust: bool,
    /// Override one setting, as in net.contact=you@example.org; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checkup {
    cache: String,
    models: Vec<Model>,
    /// Where the OCR program is, if it is installed.
    tesseract: Option<String>,
    ledger: String,
    /// How many runs it holds, or why it cannot be used.
    ledger_state: String,
    contact: Option<String>,
    services: Vec<Row>,
}

#[derive(Serialize)]
struct Model {
    name: &'static str,
    downloaded: bool,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    ready: bool,
    /// The variable that its key was found in.
    key: Option<&'static str>,
    /// Whether a run that names nothing to search uses it.
    default: bool,
    lacks: Option<String>,
    tried: Option<Trial>,
}

#[derive(Serialize)]
struct Trial {
    sent: String,
    seconds: f64,
    results: Option<usize>,
    failure: Option<String>,
}

pub async fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let consent = inquest_engine::Consent { trust: args.trust, model_may_follow: false };
    let mut policy = inquest_engine::load_trusted(&args.policy, &args.set, consent)?;
    // A checkup tells of a rate limit, and does not wait it out.
    policy.net.retry_seconds.clear();
    let client = inquest_http::connect(&policy.net)?;
    let today = jiff::ZonedDateTime::now().date();
    let is_named = |name: &String, service: &Service| {
        service.name == name
            || service.kinds.iter().any(|kind| inquest_core::record::name_of(kind) == *name)
    };
    for name in args.source.iter().filter(|name| !SERVICES.iter().any(|it| is_named(name, it))) {
        Service::find(name)?;
    }
    let is_chosen = |service: &&Service| {
        args.source.is_empty() || args.source.iter().any(|name| is_named(name, service))
    };
    let mut checks = Vec::new();
    for service in SERVICES.iter().filter(is_chosen) {
        let link = service.link(&client, &policy, today, ledger);
        let key = service.key.filter(|_| link.key.is_some());
        let opened = (service.open)(link);
        let lacks = opened.as_ref().err().map(|error| format!("{}. {}", error.cause, error.next));
        let (name, ready) = (service.name, opened.is_ok());
        let default = policy.route.sources.iter().any(|it| it == name) || ready && key.is_some();
        let row = Row { name, ready, key, default, lacks, tried: None };
        let provider = opened.ok().filter(|_| args.trial);
        checks.push((row, provider.map(|it| tokio::spawn(attempt(it, args.query.clone())))));
    }
    let mut services = Vec::new();
    for (mut row, trial) in checks {
        if let Some(trial) = trial {
            let broke = |error| {
                Error::new(format!("trying {} failed: {error}", row.name), "Please report this.")
            };
            row.tried = Some(trial.await.map_err(broke)?);
        }
        services.push(row);
    }
    let is_wrong = |row: &Row| {
        row.tried.as_ref().is_some_and(|trial| trial.failure.is_some())
            || !row.ready && args.source.iter().any(|name| name == row.name)
    };
    let ledger_state = ledger_state(ledger);
    let is_well = ledger_state.is_ok() && !services.iter().any(is_wrong);
    let checkup = Checkup {
        cache: inquest_common::folders::cache().display().to_string(),
        models: inquest_analysis::downloads()
            .map(|(name, downloaded)| Model { name, downloaded })
            .collect(),
        tesseract: inquest_formats::pdf::tesseract().map(|path| path.display().to_string()),
        ledger: ledger.display().to_string(),
        ledger_state: ledger_state
            .unwrap_or_else(|error| format!("{}. {}", error.cause, error.next)),
        contact: Some(policy.net.contact).filter(|contact| !contact.is_empty()),
        services,
    };
    print(&if args.json { json(&checkup) } else { describe(&checkup, args.trial) })?;
    Ok(if is_well { Exit::Done } else { Exit::Negative })
}

async fn attempt(provider: Arc<dyn Provider>, words: String) -> Trial {
    let mut query = Proposal::new(Purpose::Person, words, "a trial", 3);
    query.kind = provider.info().kinds.first().copied().unwrap_or_default();
    let began = Instant::now();
    let reply = provider.search(&query).await;
    Trial {
        sent: reply.sent,
        seconds: began.elapsed().as_secs_f64(),
        results: reply.found.as_ref().ok().map(Vec::len),
        failure: reply.found.err().map(|failure| failure.message),
    }
}

fn ledger_state(path: &Path) -> Result<String> {
    if !Ledger::exists(path)? {
        return Ok("the first run makes it".into());
    }
    let ledger = Ledger::open(path)?;
    ledger.check_pages()?;
    let access = if ledger.check_writable().is_ok() { "" } else { "; it cannot be written" };
    Ok(count(ledger.runs()?.len(), "run") + access)
}

fn describe(checkup: &Checkup, was_tried: bool) -> String {
    let Checkup { cache, models, tesseract, ledger, ledger_state, contact, services } = checkup;
    let line = |name: &str, state: &str| format!("{name:<18}{state}\n");
    let mut text = line("Cache", cache);
    for Model { name, downloaded } in models {
        let state =
            if *downloaded { "downloaded" } else { "not downloaded; fetched when first needed" };
        text += &line("Model", &format!("{name}: {state}"));
    }
    let ocr = match tesseract {
        Some(path) => format!("Tesseract is installed, at {path}"),
        None => "not available; install Tesseract (tesseract-ocr) to read scanned PDFs".into(),
    };
    text += &line("OCR", &ocr);
    text += &line("Ledger", &format!("{ledger}: {ledger_state}"));
    text += &line("Contact", contact.as_deref().unwrap_or("none; net.contact sets one"));
    text += "\n";
    for row in services {
        let state = match (&row.lacks, &row.tried, row.key) {
            (Some(lacks), ..) => format!("not ready: {lacks}"),
            (_, Some(Trial { failure: Some(failure), .. }), _) => format!("failed: {failure}"),
            (_, Some(Trial { results, seconds, .. }), _) => {
                format!("works: {} in {seconds:.1} s", count(results.unwrap_or_default(), "result"))
            }
            (.., Some(key)) => format!("ready, with the key in {key}"),
            _ => "ready".into(),
        };
        text += &line(row.name, &state);
    }
    let named =
        |row: &Row| match Service::find(row.name).is_ok_and(|it| it.kinds == [Kind::Registry]) {
            true => format!("{} (for questions about interventions)", row.name),
            false => row.name.into(),
        };
    let defaults = Vec::from_iter(services.iter().filter(|row| row.default).map(named));
    text += "\n";
    if !defaults.is_empty() {
        text += &format!("A run that names nothing to search uses {}.\n", defaults.join(", "));
    }
    if !was_tried {
        text += "Nothing was contacted. --try sends one query to each service that is ready.\n";
    }
    text
}

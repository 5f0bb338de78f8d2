//! `inquest index`

use super::exit::Exit;
use super::screen::Screen;
use super::terminal::{json, print};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::count;
use inquest_core::record::{Import, Unread};
use inquest_formats::{FIELDS, Options};
use inquest_search::corpus::{Corpus, Merged, SINGLE_FILES, Stream};
use inquest_search::services::{Link, Loader, Service};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest index papers/ notes.md\n  inquest index papers/ --to http://localhost:9200/papers"
)]
pub struct Args {
    /// Files and folders, as a run would give them with --corpus
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
    /// Load them into this OpenSearch index, and build no local one
    #[arg(long, value_name = "URL/INDEX")]
    to: Option<String>,
    /// Also embed every passage, so that all can be found by meaning. Slow; may be interrupted
    #[arg(long, conflicts_with = "to")]
    embed: bool,
    /// With --to, override one setting, as in net.timeout_seconds=120; may be repeated
    #[arg(long, value_name = "KEY=VALUE", requires = "to")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What files cannot say of themselves.
#[derive(clap::Args)]
pub struct Files {
    /// Name the column that holds a field, as in title="Paper name"; may be repeated
    #[arg(long = "column", value_name = "FIELD=NAME", value_parser = column)]
    pub columns: Vec<(String, String)>,
    /// The publisher of local documents that name none
    #[arg(long, value_name = "NAME")]
    pub publisher: Option<String>,
}

fn column(pair: &str) -> Result<(String, String), String> {
    let (field, name) = pair.split_once('=').ok_or("write it like title=\"Paper name\"")?;
    let field = field.trim().to_lowercase();
    if !FIELDS.contains(&field.as_str()) {
        return Err(format!("there is no field `{field}`; the fields are {}", FIELDS.join(", ")));
    }
    Ok((field, name.trim().into()))
}

pub fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let Files { columns, publisher } = args.files;
    let options = Options { columns, publisher };
    if let Some(to) = &args.to {
        let link = destination(to, &args.set, ledger)?;
        return inquest_engine::threads::block_on(load(
            Stream::open(&args.paths)?,
            &options,
            link,
            args.json,
        ));
    }
    let screen = Screen::new();
    let corpus = Corpus::open(&args.paths, &options, &*screen)?;
    if args.embed {
        let policy = inquest_search::load_policy("default", &[])?;
        let passages = inquest_engine::embed(&corpus, &policy, screen.clone())?;
        screen.say(&format!("Embedded: {}.", count(passages, "passage")));
    }
    screen.clear();
    let (documents, duplicates, skipped) =
        (corpus.documents(), corpus.duplicates(), corpus.unread());
    if args.json {
        let keys =
            |group: Merged| Vec::from_iter(group.records.into_iter().map(|it| it.0.meta.key));
        let merged = corpus.merged().map(|group| group.map(keys)).collect::<Result<Vec<_>>>()?;
        let possible = corpus.possible().map(|pair| Ok(pair?.0.map(|work| work.meta.key)));
        let possible = possible.collect::<Result<Vec<_>>>()?;
        print(&json(&serde_json::json!({
            "documents": documents,
            "duplicates": duplicates,
            "imports": corpus.imports(),
            "merged": merged,
            "possible": possible,
            "skipped": skipped,
        })))?;
    } else {
        let not_read = lines("Not read", &skipped);
        let possible = match corpus.possible().count() {
            0 => String::new(),
            pairs => {
                format!("Kept apart in doubt: {}, which --json lists.\n", count(pairs, "pair"))
            }
        };
        let works = count(documents.saturating_sub(duplicates), "work");
        print(&format!(
            "{}: {works} and {}.\n{}{possible}{not_read}",
            count(documents, "record"),
            count(duplicates, "duplicate"),
            exports(&corpus.imports()),
        ))?;
    }
    Ok(Exit::Done)
}

/// A line for each export, and a total for each database that is in several.
fn exports(imports: &[Import]) -> String {
    let mut text = String::new();
    if imports.iter().all(|it| it.file == SINGLE_FILES) {
        return text;
    }
    let mut totals: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for Import { file, database, records } in imports {
        let from = if database.is_empty() { String::new() } else { format!(" from {database}") };
        text += &format!("  {file}: {}{from}\n", count(*records, "record"));
        totals.entry(database).or_default().push(*records);
    }
    for (database, parts) in totals.iter().filter(|it| !it.0.is_empty() && it.1.len() > 1) {
        text += &format!("  {database} in all: {}\n", count(parts.iter().sum(), "record"));
    }
    text
}

fn lines(label: &str, all: &[Unread]) -> String {
    all.iter().map(|it| format!("{label}: {}: {}\n", it.path, it.reason)).collect()
}

/// The `opensearch` source, set to the server and the index that `--to` names.
fn destination(to: &str, set: &[String], ledger: &Path) -> Result<Link> {
    let parts = to.trim_end_matches('/').rsplit_once('/').filter(|(base, _)| base.contains("://"));
    let (base, index) = parts.ok_or_else(|| {
        Error::new(
            "--to needs a server and an index",
            "Write it like http://localhost:9200/papers.",
        )
    })?;
    let place = [("base_url", base), ("index", index)]
        .map(|(key, value)| format!("sources.opensearch.{key}={value}"));
    let policy = inquest_search::load_policy("default", &[set, &place].concat())?;
    let client = inquest_http::connect(&policy.net)?;
    let today = jiff::ZonedDateTime::now().date();
    Ok(Service::find("opensearch")?.link(&client, &policy, today, ledger))
}

async fn load(stream: Stream, options: &Options, link: Link, as_json: bool) -> Result<Exit> {
    let (mut loader, screen) = (Loader::open(link).await?, Screen::new());
    let runtime = tokio::runtime::Handle::current();
    // The readers block, and wait while each batch is sent: no file need fit in memory.
    let skipped = tokio::task::block_in_place(|| {
        stream.each(options, &mut |document| {
            screen.working(&format!("Loading: {} records", loader.stored));
            runtime.block_on(loader.add(document))
        })
    })?;
    loader.finish().await?;
    screen.clear();
    let (stored, failed) = (loader.stored, &loader.failed);
    print(&if as_json {
        json(&serde_json::json!({ "documents": stored, "failed": failed, "skipped": skipped }))
    } else {
        let (refused, not_read) = (lines("Not stored", failed), lines("Not read", &skipped));
        format!("Stored {}.\n{refused}{not_read}", count(stored, "record"))
    })?;
    Ok(if stored > 0 && failed.is_empty() { Exit::Done } else { Exit::Negative })
}

//! `inquest cache`

use super::exit::Exit;
use super::terminal::{json, print};
use indicatif::DecimalBytes;
use inquest_common::error::{Error, Result};
use inquest_common::folders;
use inquest_common::text::count;
use inquest_common::text::one_line;
use inquest_search::corpus::cache;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest cache\n  \
    inquest cache --clear\n  \
    inquest cache --clear --models")]
pub struct Args {
    /// Remove the indexes and the remembered scores
    #[arg(long)]
    clear: bool,
    /// With --clear, remove the downloaded models too
    #[arg(long, requires = "clear")]
    models: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Item {
    kind: &'static str,
    /// An index's files and folders, or a model's name.
    of: Vec<String>,
    bytes: u64,
    #[serde(skip)]
    paths: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut items = items();
    if args.clear {
        items.retain(|item| args.models || item.kind != "model");
        // One that cannot be removed must not keep the others.
        Vec::from_iter(items.iter().map(remove)).into_iter().collect::<Result<()>>()?;
    }
    if args.json {
        print(&json(&items))?;
        return Ok(Exit::Done);
    }
    let mut text = String::new();
    for Item { kind, of, bytes, .. } in &items {
        let size = DecimalBytes(*bytes).to_string();
        text += format!("{kind:<8}{size:>10}  {}", one_line(&of.join(", "))).trim_end();
        text.push('\n');
    }
    let total = DecimalBytes(items.iter().map(|item| item.bytes).sum());
    let (folder, items) = (folders::cache(), count(items.len(), "item"));
    let verb = if args.clear { "Removed from" } else { "In" };
    print(&format!("{text}{verb} {}: {items}, {total}.\n", folder.display()))?;
    Ok(Exit::Done)
}

/// Only what Inquest made: the folder may hold other things of the user's.
fn items() -> Vec<Item> {
    let item = |kind, of, mut paths: Vec<PathBuf>| {
        paths.retain(|path| path.exists());
        Item { kind, of, bytes: paths.iter().map(|path| size(path)).sum(), paths }
    };
    let indexes = cache::all().into_iter().map(|folder| {
        let roots = cache::roots(&folder).into_iter().map(|root| root.display().to_string());
        item("index", roots.collect(), vec![folder])
    });
    let scores = item("scores", Vec::new(), folders::scores().into());
    let models = inquest_analysis::model_folders()
        .map(|(name, folder)| item("model", vec![name.into()], vec![folder]));
    indexes.chain([scores]).chain(models).filter(|item| !item.paths.is_empty()).collect()
}

fn size(path: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(path).into_iter().flatten();
    entries.filter_map(|it| it.metadata().ok()).filter(|it| it.is_file()).map(|it| it.len()).sum()
}

fn remove(item: &Item) -> Result<()> {
    item.paths.iter().try_for_each(|path| {
        let removed = match item.kind {
            "index" => cache::remove(path),
            "model" => std::fs::remove_dir_all(path),
            _ => std::fs::remove_file(path),
        };
        removed.map_err(|error| match error.kind() {
            std::io::ErrorKind::WouldBlock => Error::new(
                format!("the index {} is being built, and was not removed", path.display()),
                "Give the command again when that is done.",
            ),
            _ => Error::file("remove", path, &error),
        })
    })
}

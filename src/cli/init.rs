//! `inquest init`

use super::exit::Exit;
use super::terminal::print;
use inquest_common::error::{Error, Result};
use inquest_common::text::count;
use inquest_core::policy::PROMPTS;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest init\n  inquest run \"Does it work?\" --policy policies/mine.toml --model ollama/qwen3"
)]
pub struct Args {
    /// Where to put them. A file that is there already is left alone
    #[arg(default_value = "policies")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> Result<Exit> {
    let defaults = inquest_search::default_policy();
    let policy = defaults
        .replacen("# The default policy. It spells out every key; the others extend it.", "# Every setting at its default, with the prompts of this folder. Delete what you do not change.", 1)
        .replacen("name = \"default\"", "extends = \"default\"", 1)
        .replacen("prompts = \"\"", "prompts = \".\"", 1);
    let (mut written, mut kept) = (0, 0);
    for (name, text) in PROMPTS.iter().copied().chain([("mine.toml", &*policy)]) {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            kept += 1;
            continue;
        }
        let made = std::fs::create_dir_all(path.parent().unwrap_or(&folder));
        made.map_err(|error| Error::file("write", &path, &error))?;
        super::output::write(&path, &inquest_report::Content::Text(text.to_string()))?;
        written += 1;
    }
    let kept = if kept > 0 { format!(", and left {kept} as they were") } else { String::new() };
    print(&format!(
        "Wrote {} in {}{kept}.\nEdit them, then run with --policy {}\n",
        count(written, "file"),
        folder.display(),
        folder.join("mine.toml").display()
    ))?;
    Ok(Exit::Done)
}

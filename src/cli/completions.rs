//! `inquest completions`

use super::exit::Exit;
use super::terminal::print;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;
use inquest_common::error::Result;
use inquest_core::policy::BUILT_IN;
use inquest_search::services::SERVICES;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest completions bash > ~/.local/share/bash-completion/completions/inquest\n  \
    inquest completions zsh > ~/.zfunc/_inquest\n  \
    inquest completions fish > ~/.config/fish/completions/inquest.fish\n  \
    inquest completions powershell >> $PROFILE\n  \
    inquest completions elvish >> ~/.config/elvish/rc.elv")]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: Args, whole: &Command) -> Result<Exit> {
    // The generators would offer hidden commands too.
    let shown = whole.get_subcommands().filter(|it| !it.is_hide_set());
    let mut command = Command::new("inquest")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments().cloned().map(hinted))
        .subcommands(shown.map(|it| it.clone().mut_args(hinted)));
    // They also panic if a write fails, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "inquest", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}

/// These names are only offered: the real parser also takes others, such as a policy's file.
fn hinted(arg: Arg) -> Arg {
    let value = arg.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
    match (arg.get_long(), value.as_deref()) {
        (Some("policy"), _) => arg.value_parser(BUILT_IN.map(|(name, _)| name)),
        (Some("source"), _) => {
            let names = SERVICES.iter().map(|service| service.name).chain(["web", "news"]);
            arg.value_parser(PossibleValuesParser::new(names))
        }
        (_, Some("FILE")) => arg.value_hint(ValueHint::FilePath),
        (_, Some("FOLDER")) => arg.value_hint(ValueHint::DirPath),
        _ => arg,
    }
}

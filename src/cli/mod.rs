//! The command line. One file a command.

mod ask;
mod browser;
mod cache;
mod card;
mod cells;
mod check;
mod completions;
mod delete;
mod doctor;
mod draft;
mod eval;
mod exit;
mod export;
mod finish;
mod index;
mod init;
mod judge;
mod log;
mod mcp;
mod output;
mod overwrite;
mod pdf;
mod plan;
mod replay;
mod report;
mod resume;
mod review;
mod run;
mod run_arg;
mod runs;
mod screen;
mod screening;
mod serve;
mod show;
mod steer;
mod stop;
mod suffix;
mod table;
mod terminal;
mod update;
mod verify;
mod why;

use clap::error::{ContextKind, ContextValue};
use clap::{ArgAction, CommandFactory, Parser, Subcommand};
use inquest_engine::threads::block_on;
use inquest_search::corpus::cache::{Gone, tidy};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(
    name = "inquest",
    version,
    about = "Investigates a question, and keeps every query, source, judgment and claim in a ledger"
)]
#[command(after_help = "Examples:\n  \
    inquest run \"Does exercise prevent falls?\" --corpus papers/\n  \
    inquest show c1\n  \
    inquest why\n\n\
    Each command's --help has more. The manual is the folder docs/ of Inquest's source.\n\n\
    Exit status: 0 done; 1 no answer, or a failed verify or replay; 2 bad usage, bad input or another error; 3 blocked or paused.")]
struct Cli {
    /// The SQLite file that holds the runs
    #[arg(
        long,
        global = true,
        env = "INQUEST_LEDGER",
        default_value = "inquest.db",
        value_name = "FILE",
        help_heading = "Global options"
    )]
    ledger: PathBuf,
    /// Trace the work on standard error; repeat for more
    #[arg(short, long, global = true, action = ArgAction::Count, help_heading = "Global options")]
    verbose: u8,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Investigate a question and print the report
    Run(run::Args),
    /// Ask the same questions of several companies or papers, and print a table
    Table(table::Args),
    /// List a table's cells, and confirm or correct them
    Cells(cells::Args),
    /// Ask a follow-up, with the files and the subject of an earlier run
    Ask(ask::Args),
    /// Go on after a crash, a pause or a spent budget
    Resume(resume::Args),
    /// Screen a review, settle its conflicts, and merge copies of it
    Review(review::Args),
    /// Investigate again as of today, and report what changed
    Update(update::Args),
    /// End a run, and record why
    Stop(stop::Args),
    /// Change the course of a running, paused or finished run
    Steer(steer::Args),
    /// List the ledger's runs
    Runs(runs::Args),
    /// Remove a run, and the texts that only it uses, from the ledger
    Delete(delete::Args),
    /// Print every search, judgment and message of a run
    Log(log::Args),
    /// Show a claim in its source, or a source, subquestion, search or event
    Show(show::Args),
    /// Explain why a run stopped
    Why(why::Args),
    /// Check a run's decisions, or see where other settings would have stopped it
    Replay(replay::Args),
    /// Print a run's report again
    Report(report::Args),
    /// Export a run's sources, evidence, search appendix or graph, or the run itself
    Export(export::Args),
    /// Check a run's hashes and quotes
    Verify(verify::Args),
    /// Check a draft against sources, or sentences against what they cite
    Check(draft::Args),
    /// Index files ahead of a run, and list what could not be read
    Index(index::Args),
    /// List or clear the cached indexes, scores and models
    Cache(cache::Args),
    /// Review runs, and start them, in the browser
    Serve(serve::Args),
    /// Copy out the prompts, settings and prices for editing
    Init(init::Args),
    /// Show what is set up, and try each service if asked
    Doctor(doctor::Args),
    /// Score answers and search on a set of labelled questions
    Eval(eval::Args),
    /// Let an assistant investigate, over the Model Context Protocol
    Mcp(mcp::Args),
    /// Print a script that completes commands in a shell
    Completions(completions::Args),
    #[command(hide = true)]
    ParsePdf(pdf::Args),
}

/// A question given with no command is the likeliest first mistake.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|mut error| {
        let given = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
        if given.is_some_and(|words| words.contains(' ')) {
            let tip = "to investigate a question: inquest run \"QUESTION\" --corpus PATH";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error.exit()
    })
}

/// Runs the `inquest` command with this process's arguments.
pub fn main() -> ExitCode {
    let Cli { ledger, verbose, command } = parse();
    terminal::trace(verbose);
    match command {
        Command::ParsePdf(_) | Command::Completions(_) => {}
        Command::Cache(_) | Command::Delete(_) => tidy(Gone::AnyFile),
        _ => tidy(Gone::Corpus),
    }
    let exit = match command {
        Command::Run(args) => block_on(run::run(&ledger, args)),
        Command::Table(args) => block_on(table::run(&ledger, args)),
        Command::Cells(args) => cells::run(&ledger, args),
        Command::Ask(args) => block_on(ask::run(&ledger, args)),
        Command::Resume(args) => block_on(resume::run(&ledger, args)),
        Command::Review(args) => review::run(&ledger, args),
        Command::Update(args) => block_on(update::run(&ledger, args)),
        Command::Stop(args) => block_on(stop::run(&ledger, args)),
        Command::Steer(args) => steer::run(&ledger, args),
        Command::Runs(args) => runs::run(&ledger, args),
        Command::Delete(args) => delete::run(&ledger, args),
        Command::Cache(args) => cache::run(args),
        Command::Log(args) => log::run(&ledger, args),
        Command::Show(args) => show::run(&ledger, args),
        Command::Why(args) => why::run(&ledger, args),
        Command::Replay(args) => replay::run(&ledger, args),
        Command::Report(args) => report::run(&ledger, args),
        Command::Export(args) => export::run(&ledger, args),
        Command::Verify(args) => verify::run(&ledger, args),
        Command::Check(args) => draft::run(&ledger, args),
        Command::ParsePdf(args) => pdf::run(args),
        Command::Index(args) => index::run(&ledger, args),
        Command::Serve(args) => block_on(serve::run(&ledger, args)),
        Command::Init(args) => init::run(args),
        Command::Doctor(args) => block_on(doctor::run(&ledger, args)),
        Command::Eval(args) => block_on(eval::run(args)),
        Command::Mcp(args) => block_on(mcp::run(&ledger, args)),
        Command::Completions(args) => completions::run(args, &Cli::command()),
    };
    ExitCode::from(exit.map_or_else(
        |error| {
            let next = inquest_engine::hints::on_ledger(&error.next, &ledger);
            terminal::tell(&format!("error: {}\n{next}", error.cause));
            2
        },
        |exit| exit as u8,
    ))
}

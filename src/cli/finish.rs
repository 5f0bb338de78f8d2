//! How `run`, `resume` and `update` end: with a report and a status, or with a pause.

use super::exit::Exit;
use super::output::{check_output, deliver};
use super::screen::Screen;
use super::suffix::{check_workflow, report_format};
use super::{screening, terminal};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::Workflow;
use inquest_core::policy::Policy;
use inquest_core::record::{Inputs, Rule, SubId};
use inquest_core::state::{SentenceVerdict, State};
use inquest_engine::hints::resume_command;
use inquest_engine::{ResumeOptions, Run};
use inquest_ledger::Ledger;
use inquest_report::ReportFormat;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Output {
    /// Print JSON, which includes the report
    #[arg(long)]
    pub json: bool,
    /// Write to this file, in the format of its suffix, such as .md, .docx, .html or .json
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    fn format(&self) -> Result<&'static ReportFormat> {
        report_format(self.json.then_some("json"), self.output.as_deref())
    }

    pub fn check(&self, ledger: &Path) -> Result<()> {
        check_output(self.output.as_deref(), ledger)
    }

    /// Also settles the format, so that no run is made for a file that cannot be written.
    pub fn check_inputs(&self, inputs: &Inputs, policy: &Policy) -> Result<()> {
        super::overwrite::check_inputs(self.output.as_deref(), inputs, policy)?;
        check_workflow(self.format()?, policy.workflow_for(inputs))
    }

    /// A stored run's inputs, both where they were and where the options put them.
    pub fn check_stored(&self, ledger: &Ledger, id: &str, options: &ResumeOptions) -> Result<()> {
        let fits_any_run = self.format()?.render.only_for.is_none();
        if fits_any_run && !self.output.as_deref().is_some_and(Path::is_file) {
            return Ok(());
        }
        let state = inquest_engine::latest(ledger, id)?;
        self.check_inputs(&state.start.inputs, &state.policy)?;
        let mut moved = state.start.inputs.clone();
        moved
            .move_corpus(&Vec::from_iter(options.corpus.iter().map(|it| it.display().to_string())));
        self.check_inputs(&moved, &state.policy.with(&options.set)?)
    }
}

/// Drives a run to its report, or to a pause at Ctrl-C.
pub async fn finish(run: Run, ledger: &Path, screen: &Screen, output: &Output) -> Result<Exit> {
    finish_as(run, None, ledger, screen, output).await
}

/// If people screen the run, `screener` does so meanwhile.
pub async fn finish_as(
    mut run: Run,
    screener: Option<&str>,
    ledger: &Path,
    screen: &Screen,
    output: &Output,
) -> Result<Exit> {
    let resume = resume_command(&run.state().short_id(), ledger);
    let greeting = format!("Run {}", run.state().short_id());
    let driven = tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => None,
        driven = async {
            screen.say(&greeting);
            screening::drive(&mut run, ledger, screener, screen).await
        } => Some(driven),
    };
    screen.clear();
    let driven = driven.unwrap_or_else(|| run.pause("interrupted with Ctrl-C"));
    driven.map_err(|error| Error { next: format!("{} Then: {resume}", error.next), ..error })?;
    let state = run.state();
    let Some(written) = state.report.as_ref().filter(|_| !state.paused) else {
        // A team's review shows cards only to someone who says who they are.
        let resume = match state.is_screened_by_people() && state.screeners().len() > 1 {
            true => {
                let name =
                    screener.and_then(|it| shlex::try_quote(it).ok()).unwrap_or("NAME".into());
                format!("{} --as {name}", resume.replacen("resume", "review screen --run", 1))
            }
            false => resume,
        };
        terminal::tell(&format!("Paused. Nothing is lost. To go on: {resume}"));
        return Ok(Exit::Resumable);
    };
    let content = output.format()?.write(state, &run.markdown()?, &written.seal);
    deliver(&content, output.output.as_deref())?;
    if let Some(path) = &output.output {
        terminal::tell(&format!("Wrote {}", path.display()));
    }
    Ok(match state.stopped_by() {
        Some(Rule::BLOCKED) => {
            let cause = state.calls.failure.clone().or(state.overlong_pauses().next());
            let cause = cause.as_deref().unwrap_or("searches kept failing");
            let cause = cause.trim_end_matches('.');
            terminal::tell(&format!("Blocked: {cause}. Once that is mended: {resume}"));
            Exit::Resumable
        }
        _ if has_result(state) => Exit::Done,
        _ => Exit::Negative,
    })
}

/// A question of several parts, and so a brief, has an answer if any part has. A draft must be
/// supported throughout.
fn has_result(state: &State) -> bool {
    if state.draft().is_some() {
        return state
            .draft_sentences()
            .all(|it| state.sentence_verdict(it.0) == SentenceVerdict::Supported);
    }
    if state.seeks_answers() {
        return state.answer(SubId::ROOT).is_some();
    }
    state.workflow() == Workflow::Review && !state.discoveries().is_empty()
        || state.has_direct_evidence()
}

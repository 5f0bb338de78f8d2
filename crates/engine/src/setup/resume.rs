//! Goes on with a stored run, and records what has changed since it was last driven.

use super::config::{RunConfig, absolute};
use super::custom::JUDGE_PREFIX;
use super::open::open_resources;
use super::pool_copy;
use super::start::VERSION;
use super::stored::{already_driven, lock_stored};
use crate::run::Run;
use crate::trust;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use inquest_search::services::Service;
use inquest_search::{corpus, pages};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

/// What may change when a stored run is resumed or updated.
pub struct ResumeOptions {
    /// Settings to change, as `KEY=VALUE`.
    pub set: Vec<String>,
    /// Where the run's files are now, if they have moved.
    pub corpus: Vec<PathBuf>,
    /// Whether to open what someone else's ledger names.
    pub trust: bool,
    pub by: Requester,
}

pub async fn resume(
    ledger: Ledger,
    id: &str,
    options: &ResumeOptions,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    let (mut journal, lock) = lock_stored(ledger, id, &[])?.ok_or_else(|| already_driven(id))?;
    let state = &journal.state;
    // Checked first, since the other checks depend on the workflow.
    let changed = state.policy.with(&options.set)?;
    let (was, now) = (&state.policy.review, &changed.review);
    if (was.screen, &was.known) != (now.screen, &now.known) {
        return Err(Error::new(
            "review.screen and review.known cannot change once a run has begun",
            "Start a new run with them.",
        ));
    }
    let (today, pages) = (state.start.today.parse().ok(), trust::named_pages(state));
    let (has_copy, is_named) = (state.pool.is_some(), !options.corpus.is_empty());
    let may_open = |path: &String| options.trust || trust::is_confirmed(&trust::read(path));
    let opens_files = !has_copy || is_named || state.start.inputs.corpus.iter().all(may_open);
    let config = options.checked(state, today, &pages, opens_files)?;
    let open = async || {
        open_resources(&config, journal.ledger.path(), Some(&state.setup), &progress).await
    };
    let (resources, uses_copy) = if has_copy {
        let opened = if opens_files { Some(open().await?) } else { None };
        pool_copy::restore(&journal, opened, is_named, &config.policy, &progress)?
    } else {
        (open().await?, false)
    };
    let resources = resources.with_labels(&config.inputs, &config.question)?;
    let resources = resources.with_first_look(&config.inputs, &config.question, &config.policy)?;
    let mut setup = resources.setup();
    if let Some((pool, provider)) = resources.pool.as_ref().zip(setup.providers.first_mut()) {
        // A record that was drawn and has since left the collection stays in the review.
        let works: HashSet<_> = pool.ids().iter().chain(state.searched_sources()).collect();
        provider.works = Some(works.len());
        if resources.corpus.is_some() {
            // The index still counts as duplicates the records that a person has brought back.
            let restored = state.duplicates.restored.iter().filter(|it| !pool.ids().contains(it));
            provider.duplicates = provider.duplicates.saturating_sub(restored.count());
        }
    }
    let settings = state.policy.differences(&config.policy).into_iter();
    let settings = settings.map(|(key, old, new)| format!("{key} is now {new} (was {old})"));
    let differences = differences(&state.setup, &setup);
    let corpus = Some(config.inputs.corpus).filter(|now| *now != state.start.inputs.corpus);
    let moved = corpus.as_ref().map(|paths| format!("the corpus is now at {}", paths.join(", ")));
    journal.record(Event::Resume(Resumption {
        version: VERSION.into(),
        policy: config.policy.to_value(),
        setup,
        changes: settings.chain(moved).chain(differences.clone()).collect(),
        corpus: corpus.unwrap_or_default(),
    }))?;
    pool_copy::keep(&mut journal, &resources)?;
    if uses_copy {
        progress.say("Not all of the review's files are at hand, so it goes on with the ledger's copy of the records.");
    }
    let mut run = Run::new(journal, resources, lock, progress)?;
    for change in differences {
        run.cx.notice(format!("When the run was resumed, {change}."))?;
    }
    run.cx.journal.commit()?;
    Ok(run)
}

impl ResumeOptions {
    /// The run's configuration, if all that it would open, `pages` included, is available and trusted.
    pub(crate) fn config(
        &self,
        state: &State,
        today: Option<jiff::civil::Date>,
        pages: &[&str],
    ) -> Result<RunConfig> {
        self.checked(state, today, pages, true)
    }

    fn checked(
        &self,
        state: &State,
        today: Option<jiff::civil::Date>,
        pages: &[&str],
        opens_files: bool,
    ) -> Result<RunConfig> {
        if has_custom_parts(state) {
            return Err(Error::new(
                format!(
                    "run {} used a program's own provider or judge, which is not at hand",
                    state.short_id()
                ),
                format!(
                    "Run that program again. An unfinished run can be ended with `inquest stop {:.8} --reason …`.",
                    state.run
                ),
            ));
        }
        let mut policy = state.policy.with(&self.set)?;
        // The run has its own copy of the measures, which holds unless they are named again.
        if self.set.iter().any(|it| it.trim_start().starts_with("figures.measures")) {
            policy.read_measures(&inquest_common::files::Disk)?;
        }
        let mut config = RunConfig::stored(&state.start, policy, today, self.by)?;
        self.move_corpus(&mut config.inputs)?;
        let opened = if opens_files { &config.inputs } else { &Inputs::default() };
        confirm(trust::reach(opened, &config.policy, pages), self)?;
        Ok(config)
    }

    /// The user has just named these paths, so what lies in them needs no confirming.
    fn move_corpus(&self, inputs: &mut Inputs) -> Result<()> {
        if inputs.corpus.is_empty() && !self.corpus.is_empty() {
            let next =
                "--corpus says where a run's files have moved to. To add files, start a new run.";
            return Err(Error::new("the run has no corpus", next));
        }
        let paths = self.corpus.iter().map(|path| absolute(path)).collect::<Result<Vec<_>>>()?;
        let judge = inputs.judge.clone();
        inputs.move_corpus(&paths);
        let labels = inputs.labels().filter(|_| inputs.judge != judge);
        trust::remember(
            &Vec::from_iter(paths.iter().map(String::as_str).chain(labels).map(trust::read)),
            self.by,
        );
        Ok(())
    }
}

fn has_custom_parts(state: &State) -> bool {
    let is_built_in =
        |name: &str| [corpus::NAME, pages::NAMED].contains(&name) || Service::find(name).is_ok();
    state.start.inputs.judge.as_ref().is_some_and(|judge| judge.starts_with(JUDGE_PREFIX))
        || state.setup.providers.iter().any(|provider| !is_built_in(&provider.name))
}

fn differences(old: &Setup, new: &Setup) -> Vec<String> {
    let is_changed = |now: &&ProviderInfo| {
        old.providers.iter().any(|was| was.name == now.name && was.fingerprint != now.fingerprint)
    };
    let mut changes: Vec<_> = new
        .providers
        .iter()
        .filter(is_changed)
        .map(|it| format!("{} had changed", it.label))
        .collect();
    if old.mind != new.mind {
        changes.push(format!("the mind changed from {} to {}", old.mind, new.mind));
    }
    changes
}

/// Checks what a stored run would reach for, unless the user trusts it, and remembers it.
fn confirm(mut reach: Vec<String>, options: &ResumeOptions) -> Result<()> {
    reach.retain(|item| !trust::is_confirmed(item));
    // What the user sets now needs no confirming.
    let is_set_now = |item: &str| {
        let mut keys = options.set.iter().filter_map(|pair| pair.split('=').next());
        keys.any(|key| item.starts_with(&format!("use {} ", key.trim())))
    };
    let unknown = reach.iter().filter(|item| !options.trust && !is_set_now(item));
    let list: String = unknown.map(|item| format!("\n  {item}")).collect();
    if !list.is_empty() {
        let cause =
            format!("this run was set up by someone else, or on another machine, and would:{list}");
        return Err(Error::new(
            cause,
            "If that is what you want, give the command again with --trust. If its files are elsewhere now, name them with --corpus.",
        ));
    }
    trust::remember(&reach, options.by);
    Ok(())
}

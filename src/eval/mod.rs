//! Runs the real loop over a labelled set, beside two baselines.

mod expected;
mod grade;
mod score;
mod set;

pub use grade::{Band, Grade, Graded, calibration};
pub use score::{Score, summarise};
pub use set::Half;

use inquest_common::error::{Error, Result};
use inquest_common::progress::{Progress, Quiet};
use inquest_core::Workflow;
use inquest_core::record::{Proposal, Purpose, Requester};
use inquest_engine::{RunRequest, RunResources};
use inquest_search::Found;
use inquest_search::corpus::Corpus;
use set::{Item, Set};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// The baselines look at this many results.
const BASELINE_RESULTS: usize = 10;

pub struct Trial {
    /// The policy, the settings and the mind.
    pub method: RunRequest,
    /// Whether the set's own labels judge relevance.
    pub by_labels: bool,
    pub queries: Option<PathBuf>,
    /// A corpus to ask in place of the set's own.
    pub corpus: Option<PathBuf>,
    pub half: Option<Half>,
    pub sample: Option<usize>,
    pub ledger: PathBuf,
}

pub async fn run(path: &Path, trial: &Trial, progress: Arc<dyn Progress>) -> Result<Vec<Score>> {
    let Set { qrels, mut items } = set::load(path, trial.queries.as_deref())?;
    items.retain(|item| trial.half.is_none_or(|half| item.half == half));
    items.truncate(trial.sample.unwrap_or(usize::MAX));
    let (name, all) = (path.display(), items.len());
    if items.is_empty() {
        let cause = format!("{name} has no questions to ask");
        return Err(Error::new(cause, "Check its questions, --half and --sample."));
    }
    let labels = || match &qrels {
        Some(qrels) => Ok(format!("labels:{}", qrels.display())),
        None => Err(Error::new(format!("{name} has no qrels"), "Add qrels/dev.tsv.")),
    };
    let judge = trial.by_labels.then(labels).transpose()?;
    let (mut scores, mut told) = (Vec::new(), HashSet::new());
    for (corpus, items) in by_corpus(items, trial)? {
        let request = RunRequest {
            question: items[0].question.clone(),
            corpus: vec![corpus],
            judge: judge.clone(),
            ..trial.method.clone()
        };
        let config = request.check(Requester::Person)?;
        let resources =
            inquest_engine::open_resources(&config, &trial.ledger, None, &progress).await?;
        let mut set = Set { qrels: qrels.clone(), items };
        // Another corpus is asked on purpose, to see what a run says when the evidence is absent.
        if trial.corpus.is_none() && set.qrels.is_some() {
            let paths = Vec::from_iter(config.inputs.corpus.iter().map(PathBuf::from));
            set.match_labels(Corpus::open(&paths, &Default::default(), &*progress)?.works())?;
        }
        for item in &set.items {
            progress.working(&format!("{name}: question {} of {all}", scores.len() + 1));
            let began = Instant::now();
            let (own, quiet) = (config.asking(&item.question)?, Arc::new(Quiet));
            let mut run = inquest_engine::start_with(&trial.ledger, own, resources.clone(), quiet)?;
            run.drive().await?;
            let mut score = score::score(item, run.state(), began.elapsed().as_secs_f64());
            for notice in run.state().notices.iter().filter(|it| told.insert(it.to_string())) {
                progress.say(notice);
            }
            if config.policy.workflow() != Workflow::Review {
                score.measures.extend(baselines(item, &resources).await?);
            }
            scores.push(score);
        }
    }
    Ok(scores)
}

/// So that each corpus is opened once, and a missing one is found before any question is asked.
fn by_corpus(items: Vec<Item>, trial: &Trial) -> Result<BTreeMap<PathBuf, Vec<Item>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for item in items {
        let next =
            "Give each question a `corpus`, relative to its file, or name one with --corpus.";
        let Some(corpus) = trial.corpus.clone().or(item.corpus.clone()) else {
            return Err(Error::new(format!("the question `{}` names no corpus", item.id), next));
        };
        if !corpus.exists() {
            return Err(Error::new(format!("there is no corpus at {}", corpus.display()), next));
        }
        groups.entry(corpus).or_default().push(item);
    }
    Ok(groups)
}

/// One query on the same index, and the same results reranked.
async fn baselines(item: &Item, resources: &RunResources) -> Result<Vec<(&'static str, f64)>> {
    let failed = |failure| Error::new(format!("a baseline failed: {failure}"), "Try again.");
    let query = Proposal::new(
        Purpose::Opening,
        item.question.replace('"', " "),
        "baseline",
        BASELINE_RESULTS,
    );
    let Some(provider) = resources.providers.values().next().filter(|_| !item.wanted.is_empty())
    else {
        return Ok(Vec::new());
    };
    let found = provider.search(&query).await.found.map_err(failed)?;
    let recall = |found: Vec<&Found>| {
        let keys = |found: &&Found| {
            let meta = &found.document.meta;
            [&meta.key]
                .into_iter()
                .chain(meta.duplicates.iter().map(|it| &it.key))
                .cloned()
                .collect::<Vec<_>>()
        };
        let mut ranked: Vec<Vec<String>> = found.iter().map(keys).collect();
        let mut seen = std::collections::HashSet::new();
        ranked.retain(|keys| seen.insert(keys.clone()));
        score::recall_at_top(
            item,
            &ranked
                .iter()
                .map(|keys| keys.iter().map(String::as_str).collect())
                .collect::<Vec<_>>(),
        )
    };
    let mut measures =
        Vec::from_iter(recall(found.iter().collect()).map(|recall| ("recall_at_5_bm25", recall)));
    if let Some(models) = &resources.mind.models {
        let pair = |it: &Found| {
            (
                item.question.clone(),
                format!("{}. {}", it.document.meta.title, it.passage.of(&it.document.text)),
            )
        };
        let scores = models
            .reranker()
            .rerank(&found.iter().map(pair).collect::<Vec<_>>())
            .map_err(failed)?;
        let mut scored: Vec<_> = scores.into_iter().zip(&found).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        measures.extend(
            recall(scored.into_iter().map(|it| it.1).collect())
                .map(|recall| ("recall_at_5_reranked", recall)),
        );
    }
    Ok(measures)
}

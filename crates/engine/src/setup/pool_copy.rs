//! People screen for weeks, and on several machines, so the ledger keeps every record of their
//! review. It stands in for files that have moved, or that are on someone else's machine.

use crate::context::journal::Journal;
use crate::context::resources::RunResources;
use crate::workflows;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_search::{Provider, Unavailable, corpus};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Records in one stored text.
const PART: usize = 500;

/// Stores the records that people are to screen, unless the ledger has just these.
pub fn keep(journal: &mut Journal, resources: &RunResources) -> Result<()> {
    let pool = resources.pool.as_ref().filter(|_| resources.asks_person);
    let Some(pool) = pool.filter(|it| !is_kept(journal, it.ids())) else { return Ok(()) };
    let mut parts = Vec::new();
    for works in pool.works().chunks(PART) {
        let records = works.iter().map(|it| (Source::new(corpus::NAME, it), &it.text));
        let json = serde_json::to_string(&Vec::from_iter(records)).map_err(unusable)?;
        parts.push(journal.store(json));
    }
    journal.record(Event::Pool(PoolCopy { digest: digest(pool.ids()), parts }))
}

pub fn read(journal: &Journal) -> Result<Vec<Document>> {
    let mut works = Vec::new();
    for part in journal.state.pool.iter().flat_map(|it| &it.parts) {
        let records: Vec<(Source, String)> =
            serde_json::from_str(&journal.ledger.text(part)?).map_err(unusable)?;
        works.extend(records.into_iter().map(|(source, text)| source.document(text)));
    }
    Ok(works)
}

/// What a resumed review screens. `opened` has its files, if they could be opened, and
/// `is_named` says that the user has just given them. Also says whether the copy is used.
pub fn restore(
    journal: &Journal,
    opened: Option<RunResources>,
    is_named: bool,
    policy: &Policy,
    progress: &Arc<dyn Progress>,
) -> Result<(RunResources, bool)> {
    let state = &journal.state;
    let Some((mut opened, pool)) = opened.and_then(|it| it.pool.clone().map(|pool| (it, pool)))
    else {
        return from_copy(journal, read(journal)?, policy, progress).map(|it| (it, true));
    };
    let exports = |setup: &Setup| -> HashSet<String> {
        setup.providers.iter().flat_map(|it| &it.imports).map(|it| it.file.clone()).collect()
    };
    let (before, mut now) = (exports(&state.setup), exports(&opened.setup()));
    if is_kept(journal, pool.ids()) && (before.is_subset(&now) || is_named) {
        return Ok((opened, false));
    }
    now.extend(pool.works().iter().filter_map(|it| it.meta.file.clone()));
    let kept = read(journal)?;
    let has_moved = |it: &&Document| it.meta.file.as_ref().is_some_and(|file| !now.contains(file));
    let content = |it: &Document| hash_parts(&[&it.meta.title, &it.text].map(|it| it.as_bytes()));
    let mut moved = HashMap::<_, Vec<_>>::new();
    kept.iter()
        .rev()
        .filter(has_moved)
        .for_each(|it| moved.entry(content(it)).or_default().push(it));
    let lacks_a_file = !moved.is_empty() || !before.is_subset(&now);
    // A record's id comes from its file's name, so a renamed file's records keep the old one.
    let mut as_before = |it: &Document| moved.get_mut(&content(it))?.pop().cloned();
    let works = Vec::from_iter(
        pool.works().iter().map(|it| as_before(it).unwrap_or_else(|| (**it).clone())),
    );
    let ids = Vec::from_iter(works.iter().map(|it| Source::new(corpus::NAME, it).id));
    // A file that has gone takes no records out of the review, unless the user says so.
    let is_lost = moved.values().any(|it| !it.is_empty()) && !is_named;
    if is_lost || is_kept(journal, &ids) {
        return from_copy(journal, kept, policy, progress).map(|it| (it, !is_named));
    }
    if lacks_a_file {
        opened.pool = Some(workflows::review::pool(works, policy)?);
    }
    Ok((opened, false))
}

fn from_copy(
    journal: &Journal,
    works: Vec<Document>,
    policy: &Policy,
    progress: &Arc<dyn Progress>,
) -> Result<RunResources> {
    let state = &journal.state;
    progress.working("Preparing the records for screening");
    let absent = |info: &ProviderInfo| {
        let cause = "the review's files are not at hand. Name them with --corpus".into();
        (
            info.name.clone(),
            Arc::new(Unavailable { info: info.clone(), cause }) as Arc<dyn Provider>,
        )
    };
    let mind = workflows::of_run(state).open_mind(&state.start.inputs, policy, progress.clone());
    Ok(RunResources {
        providers: state.setup.providers.iter().map(absent).collect(),
        pool: Some(workflows::review::pool(works, policy)?),
        asks_person: true,
        ..RunResources::new(mind)
    })
}

fn is_kept(journal: &Journal, ids: &[SourceId]) -> bool {
    journal.state.pool.as_ref().is_some_and(|it| it.digest == digest(ids))
}

fn digest(ids: &[SourceId]) -> String {
    let mut ids = Vec::from_iter(ids.iter().map(|it| it.0.as_bytes()));
    ids.sort_unstable();
    hash_parts(&ids)
}

fn unusable(error: serde_json::Error) -> Error {
    let cause = format!("the ledger's copy of the records cannot be used: {error}");
    Error::new(cause, "A newer Inquest may have written this run. Upgrade.")
}

//! What earlier runs read and found. Their claims and reports only lead to sources: a result
//! is always the original document, with its own description and date.

use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_core::record::{Document, Event, Kind, Proposal, ProviderInfo, Span, Unread};
use inquest_core::state::{Phase, State};
use inquest_document::words;
use inquest_ledger::Ledger;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "ledger",
    label: "earlier runs",
    kinds: &[Kind::Own],
    key: None,
    follows: false,
    defaults: r#"
        # The ledger whose finished runs are searched; empty is the run's own.
        path = ""
    "#,
    open,
};

#[derive(serde::Deserialize)]
struct Settings {
    path: String,
}

struct Earlier {
    info: ProviderInfo,
    /// By key and hash of the text, so that a source of several runs is here once.
    works: BTreeMap<(String, String), Work>,
}

struct Work {
    document: Arc<Document>,
    terms: BTreeSet<String>,
    /// The terms of each standing claim, and of the questions that its report puts it under.
    claims: Vec<BTreeSet<String>>,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let Settings { path } = link.settings()?;
    let mut earlier = Earlier { info: link.info, works: BTreeMap::new() };
    // The first run of a ledger has nothing earlier, which is no fault.
    if path.is_empty() && !Ledger::exists(&link.ledger)? {
        return Ok(Arc::new(earlier));
    }
    let ledger = Ledger::open(if path.is_empty() { &link.ledger } else { Path::new(&path) })?;
    for run in ledger.runs()? {
        // One damaged run must not hide the others.
        if let Err(error) = earlier.add(&ledger, &run) {
            earlier.info.unread.push(Unread { path: format!("run {run}"), reason: error.cause });
        }
    }
    Ok(Arc::new(earlier))
}

fn finished(ledger: &Ledger, run: &str) -> Result<Option<State>> {
    let mut state: Option<State> = None;
    ledger.scan(run, 0, |entry| {
        if let (None, Event::Start(start)) = (&state, &entry.event) {
            state = Some(State::new(run, start.clone())?);
        }
        state.as_mut().map_or(Ok(()), |state| state.apply(&entry.event))
    })?;
    // A finished run that someone holds is being resumed, perhaps by this very process.
    Ok(state.filter(|state| state.phase == Phase::Done && !ledger.is_driven(run)))
}

impl Earlier {
    fn add(&mut self, ledger: &Ledger, run: &str) -> Result<()> {
        let Some(state) = finished(ledger, run)? else { return Ok(()) };
        let standing = state.standing_claims();
        for (id, source) in &state.sources {
            let claims: Vec<_> = standing.iter().filter(|claim| claim.source == *id).collect();
            let was_quoted = state.claims.iter().any(|claim| claim.source == *id);
            // A withdrawn claim would come back with its source.
            let is_left_out = was_quoted || state.canonical(id) != id;
            if claims.is_empty() && is_left_out || state.excluded.contains_key(id) {
                continue;
            }
            let text = ledger.text(&source.text)?;
            let work = self.works.entry((source.meta.key.clone(), source.text.clone()));
            let work = work.or_insert_with(|| Work {
                terms: words::term_set(&format!("{} {text}", source.meta.title)),
                document: source.document(text).into(),
                claims: Vec::new(),
            });
            Arc::make_mut(&mut work.document).meta.retracted |= source.meta.retracted;
            for claim in claims {
                let heading = state.graph.get(claim.subquestion).map_or("", |it| &it.topic.text);
                let said = format!("{} {heading} {}", state.start.asked(), claim.quote);
                work.claims.push(words::term_set(&said));
            }
        }
        Ok(())
    }
}

#[async_trait::async_trait]
impl Provider for Earlier {
    fn info(&self) -> ProviderInfo {
        self.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let wanted: BTreeSet<_> = words::content_terms(&query.text).into_iter().collect();
        // A rarer word counts for more.
        let rarity = |term: &String| {
            let holders = self.works.values().filter(|work| work.terms.contains(term)).count();
            (1.0 + self.works.len() as f64 / (1 + holders) as f64).ln()
        };
        let weights: Vec<_> = wanted.iter().map(|term| (term, rarity(term))).collect();
        let score = |terms: &BTreeSet<String>| -> f64 {
            weights.iter().filter(|(term, _)| terms.contains(*term)).map(|it| it.1).sum()
        };
        let result = |work: &Work| Found {
            document: work.document.clone(),
            passage: Span::new(0, work.document.text.len()),
            score: score(&work.terms) + work.claims.iter().map(score).fold(0.0, f64::max),
        };
        let mut ranked: Vec<_> =
            self.works.values().map(result).filter(|it| it.score > 0.0).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        let page =
            ranked.into_iter().skip(query.page.saturating_mul(query.limit)).take(query.limit);
        Reply { sent: Vec::from_iter(wanted.clone()).join(" "), found: Ok(page.collect()) }
    }
}

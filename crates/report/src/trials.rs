//! The registered trials that match the question, and those for which no publication was found.

use super::blocks::{Inline, Line};
use super::composer::Composer;
use super::phrases::verb;
use super::sources::title;
use inquest_common::text::count;
use inquest_core::record::{Source, SourceId};
use inquest_core::state::{Search, State};
use inquest_document::trial::Trial;
use serde_json::{Value, json};

const MAX_LISTED: usize = 10;

struct Registered<'a> {
    source: &'a Source,
    trial: &'a Trial,
    papers: &'a [SourceId],
}

impl Registered<'_> {
    fn lacks_publication(&self) -> bool {
        self.trial.is_completed() && self.trial.publications.is_empty() && self.papers.is_empty()
    }

    fn line(&self) -> Line {
        let Self { source, trial, .. } = self;
        let facts = [
            trial.participants.map(|it| count(it as usize, "participant")),
            trial.ended.as_ref().map(|date| format!("completed {date}")),
            trial.has_results.then(|| "results are posted on the registry".into()),
        ];
        let line = title(source, &Vec::from_iter(facts.into_iter().flatten()).join("; "));
        source.meta.url.iter().fold(line, |line, url| line.with(Inline::Link(url.clone())))
    }
}

/// `None` if no registry answered.
fn registered(state: &State) -> Option<Vec<Registered<'_>>> {
    let all = state.trials.as_ref()?.iter().filter_map(|link| {
        let source = state.sources.get(&link.registration)?;
        Some(Registered { source, trial: source.meta.trial.as_deref()?, papers: &link.papers })
    });
    Some(all.collect())
}

impl Composer<'_> {
    pub fn trials(&mut self) {
        let state = self.state;
        let Some(all) = registered(state) else { return };
        let Some(first) = state.registry_searches().next() else { return };
        let name = &first.query.provider;
        if all.is_empty() && !state.start.inputs.sources.contains(name) {
            return;
        }
        let provider = state.setup.providers.iter().find(|it| it.name == *name);
        let registry = provider.map_or(name, |it| &it.label);
        let is_full =
            |it: &&Search| it.outcome.iter().any(|o| o.hits.len() >= it.query.proposal.limit);
        let limit = state.registry_searches().find(is_full).map(|it| it.query.proposal.limit);
        let cut =
            limit.map(|it| format!(" Only its first {} were looked at.", count(it, "result")));
        let cut = cut.unwrap_or_default();
        self.heading(2, "Registered trials");
        if all.is_empty() {
            let none = format!("No ended trial that matches the question was found on {registry}.");
            return self.paragraph(Line::new().text(none + &cut));
        }
        self.paragraph(Line::new().text(format!(
            "{} on {registry} {} to match the question.{cut} A registration is not evidence, and counts for nothing here.",
            count(all.len(), "ended trial"),
            verb(all.len(), "seems", "seem"),
        )));
        self.without_publication(Vec::from_iter(all.iter().filter(|it| it.lacks_publication())));
        let mut linked = Line::new();
        for Registered { source, papers, .. } in &all {
            let relevant = Vec::from_iter(papers.iter().filter(|it| state.is_relevant(it)));
            if !relevant.is_empty() {
                let lead = if linked.is_empty() { "Linked to papers: " } else { "; " };
                linked = linked.text(format!("{lead}{} ", source.meta.key));
                linked = relevant.into_iter().fold(linked, |line, it| line.with(self.cite(it)));
            }
        }
        if !linked.is_empty() {
            self.paragraph(linked.text("."));
        }
    }

    fn without_publication(&mut self, mut trials: Vec<&Registered>) {
        if trials.is_empty() {
            return;
        }
        trials.sort_by_key(|it| std::cmp::Reverse(it.trial.participants));
        let found =
            format!("No publication was found for {}.", count(trials.len(), "completed trial"));
        self.paragraph(Line::new().strong(found).text(format!(
            " {} none, and no paper that this run found gives {} as its own. One may still exist.",
            verb(trials.len(), "Its registration lists", "Their registrations list"),
            verb(trials.len(), "its number", "one of their numbers"),
        )));
        let mut lines = Vec::from_iter(trials.iter().take(MAX_LISTED).map(|it| it.line()));
        if trials.len() > MAX_LISTED {
            let rest = trials.len() - MAX_LISTED;
            lines.push(
                Line::new().text(format!("{rest} more, in the JSON's ")).code("trials").text("."),
            );
        }
        self.bullets(lines);
    }
}

pub fn json(state: &State) -> Value {
    let entry = |it: &Registered| {
        let Registered { source, trial, papers } = it;
        json!({
            "id": source.meta.key,
            "title": source.meta.title,
            "url": source.meta.url,
            "status": trial.status.to_lowercase(),
            "ended": trial.ended,
            "participants": trial.participants,
            "results_posted": trial.has_results,
            "references": trial.publications,
            "papers": papers,
            "no_publication_found": it.lacks_publication(),
        })
    };
    registered(state).map_or(Value::Null, |all| all.iter().map(entry).collect())
}

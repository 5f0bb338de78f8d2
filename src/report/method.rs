//! How the search went, and why it stopped.

use super::compose::Composer;
use super::page::Line;
use super::phrases::{because, count, reviewed, unseen, verb};
use crate::record::{Form, Rule};
use std::collections::{BTreeMap, BTreeSet};

const MAX_LISTED: usize = 20;

impl Composer<'_> {
    pub fn method(&mut self) {
        let state = self.state;
        let Some(decision) = state.decisions.last() else { return };
        self.heading(2, "How the search went");
        let works: Option<usize> =
            state.setup.providers.iter().map(|provider| provider.works).sum();
        let over =
            works.map(|works| format!(" over {}", count(works, "record"))).unwrap_or_default();
        let failed =
            if state.usage.failed == 0 { "none".into() } else { state.usage.failed.to_string() };
        let opposed = state.searched().filter(|(_, branch)| branch.opposed).count();
        let opposing = match opposed {
            0 => "was not searched for".into(),
            _ if state
                .searched()
                .all(|(sub, branch)| branch.opposed || sub.topic.form == Form::Fact) =>
            {
                "was searched for".to_string()
            }
            some => {
                format!("was searched for in {some} of {} subquestions", state.searched().count())
            }
        };
        let text = format!(
            "{} in {}{over}; {failed} failed. Of {} read, {} {} relevant. Opposing evidence {opposing}. \
             The search stopped because {}. Relevant sources still unseen: {}. For details: ",
            count(state.usage.queries, "search"),
            count(decision.round as usize, "round"),
            count(decision.read, "source"),
            decision.relevant,
            verb(decision.relevant, "was", "were"),
            because(state, decision),
            unseen(state, decision),
        );
        let mut line =
            Line::new().text(text).code(format!("inquest why {}", state.short_id())).text(".");
        if let Some(usage) = super::prose::usage(state) {
            line = line.text(format!(" {usage}"));
        }
        if decision.stop == Some(Rule::BLOCKED) {
            line = line
                .text(" To go on once that is mended: ")
                .code(format!("inquest resume {}", state.short_id()))
                .text(".");
        }
        self.paragraph(line);
        self.troubles();
    }

    /// What came back empty, failed, was set aside or could not be read.
    pub fn troubles(&mut self) {
        let state = self.state;
        let mut items = Vec::new();
        let is_empty = |search: &&crate::state::Search| {
            search.succeeded()
                && search.query.proposal.page == 0
                && search.outcome.iter().all(|it| it.hits.is_empty())
        };
        let empty: Vec<_> = state
            .searches
            .values()
            .filter(is_empty)
            .map(|search| search.query.proposal.label())
            .collect();
        if !empty.is_empty() {
            items.push(
                Line::new()
                    .text("Searches for which a provider returned nothing: ")
                    .codes(BTreeSet::from_iter(empty))
                    .text("."),
            );
        }
        let mut failures: BTreeMap<_, usize> = BTreeMap::new();
        for (search, failure) in
            state.searches.values().filter_map(|search| Some((search, search.failure()?)))
        {
            *failures.entry((&search.query.provider, &failure.message)).or_default() += 1;
        }
        for ((provider, message), times) in failures {
            items.push(
                Line::new()
                    .text(format!("{} of ", count(times, "search")))
                    .code(provider)
                    .text(format!(" failed: {message}.")),
            );
        }
        for provider in
            state.setup.providers.iter().filter(|it| state.is_given_up(&it.name, &state.policy))
        {
            let is_unmade = |search: &&crate::state::Search| {
                search.query.provider == provider.name
                    && search.outcome.is_none()
                    && search.query.repeats.is_none()
            };
            let unmade = state
                .searches
                .values()
                .filter(is_unmade)
                .take(MAX_LISTED)
                .map(|it| it.query.proposal.label());
            let line = Line::new()
                .code(&provider.name)
                .text(" was set aside, and got no later searches. Not searched there: ");
            items.push(line.codes(unmade).text("."));
        }
        let misses: Vec<_> = state
            .fetches
            .values()
            .filter_map(|fetch| Some((&fetch.url, fetch.miss.as_ref()?)))
            .collect();
        for (url, miss) in misses.iter().take(MAX_LISTED) {
            items.push(
                Line::new()
                    .text(format!("Page not read ({}): ", crate::record::name_of(miss.kind)))
                    .code(*url)
                    .text(format!(" ({}).", miss.reason)),
            );
        }
        if misses.len() > MAX_LISTED {
            items.push(
                Line::new()
                    .text(format!("{} more pages were not read: ", misses.len() - MAX_LISTED))
                    .code("inquest log")
                    .text(" lists them."),
            );
        }
        items.extend(state.reviews.iter().map(|review| Line::new().text(reviewed(review))));
        items
            .extend(super::steering::corrections(state).into_iter().map(|it| Line::new().text(it)));
        let unread: Vec<_> =
            state.setup.providers.iter().flat_map(|provider| &provider.unread).collect();
        items.extend(unread.iter().take(MAX_LISTED).map(|it| {
            Line::new().text("Not read: ").code(&it.path).text(format!(" ({}).", it.reason))
        }));
        if unread.len() > MAX_LISTED {
            items.push(
                Line::new()
                    .text(format!("{} more were not read: ", unread.len() - MAX_LISTED))
                    .code("inquest show e1")
                    .text(" lists them."),
            );
        }
        self.bullets(items);
    }
}

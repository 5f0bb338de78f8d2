//! The numbered list of the sources that a report cites.

use super::blocks::{Block, Inline, Line};
use super::composer::Composer;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;

impl Composer<'_> {
    pub fn sources(&mut self) {
        let state = self.state;
        if self.cited.is_empty() {
            return;
        }
        self.heading(2, "Sources");
        // If no source has a date, say so once and not in every entry.
        let lacks_dates = self.cited.len() > 1
            && state
                .sources
                .values()
                .all(|it| it.meta.published.is_none() && it.meta.filing.is_none());
        if lacks_dates {
            self.paragraph(Line::new().text("None gives a date."));
        }
        let mut entries = Vec::new();
        // An entry may cite the source that it copies, which lengthens the list.
        while let Some(&id) = self.cited.get(entries.len()) {
            let entry = state.cited_record(id).map(|source| reference(source, !lacks_dates));
            let mut entry =
                entry.unwrap_or(Line::new().code(id.to_string())).text(remarks(state, id));
            if let Some(tie) = state.origins.get(id) {
                entry = entry
                    .text(" Not independent of ")
                    .with(self.cite(&tie.to))
                    .text(format!(": {}.", tie.reason));
            }
            entries.push(entry);
        }
        self.blocks.push(Block::References(entries));
    }
}

/// How much of a work was read, and what services say of it.
fn remarks(state: &State, id: &SourceId) -> String {
    let extent = match state.sources.get(id).map(|source| source.meta.extent) {
        Some(Extent::Abstract) => " Only the abstract was read.",
        Some(Extent::Snippet) => " Only a snippet was read.",
        Some(Extent::Title) => " Only the title was read.",
        _ => "",
    };
    let version = match state.is_preprint(id) {
        true => " Preprint.",
        false if state.quotes_preprint(id) => " Its preprint was read.",
        false => "",
    };
    let citations = state.records(id).filter_map(|record| record.meta.citations).max();
    let citations = citations.map(|times| format!(" Cited {}.", count(times as usize, "time")));
    let retracted =
        if state.is_retracted(id) { " RETRACTED: it counts for nothing here." } else { "" };
    let stale = state.stale.get(id).map(|reason| format!(" STALE: {reason}."));
    format!(
        "{version}{extent}{}{retracted}{}",
        citations.unwrap_or_default(),
        stale.unwrap_or_default()
    )
}

/// A name for a source in a table or a plot, where no note can follow it.
pub fn marked_name(state: &State, source: &SourceId, name: &str) -> String {
    match () {
        () if state.is_retracted(source) => format!("{name} (retracted)"),
        () if state.quotes_preprint(source) => format!("{name} (preprint)"),
        () => name.into(),
    }
}

/// A source's title and then `note`, as a sentence.
pub fn title(source: &Source, note: &str) -> Line {
    let title = source.label().trim_end_matches('.');
    let end = match note {
        "" if title.ends_with(['?', '!']) => " ".into(),
        "" => ". ".into(),
        note => format!(" ({note}). "),
    };
    Line::new().with(Inline::Emphasis(title.into())).text(end)
}

fn reference(source: &Source, marks_undated: bool) -> Line {
    let meta = &source.meta;
    let mut line = title(source, "");
    let authors = match meta.authors.as_slice() {
        [first, _, _, ..] => Some(format!("{first} and others")),
        authors => Some(authors.join(" and ")).filter(|names| !names.is_empty()),
    };
    // A filing's title says what period it is for.
    let is_dated =
        meta.filing.as_ref().is_some_and(|it| it.period.is_some() || it.period_end.is_some());
    let date = meta.published.clone().or((marks_undated && !is_dated).then(|| "Undated".into()));
    let in_journal = meta.venue.as_ref().zip(meta.paper.locator());
    let outlet = in_journal.map(|(venue, locator)| format!("{venue} {locator}"));
    for fact in [authors, outlet.or(meta.publisher.clone()), date].into_iter().flatten() {
        line = line.text(format!("{}. ", fact.trim_end_matches('.')));
    }
    if let Some(doi) =
        meta.doi.as_ref().filter(|doi| meta.url.as_ref().is_some_and(|url| !url.contains(*doi)))
    {
        line = line.text(format!("DOI {doi}. "));
    }
    let link = meta.url.clone().or(meta.doi.as_ref().map(|doi| format!("https://doi.org/{doi}")));
    match (link, &meta.file) {
        (Some(link), _) => line.with(Inline::Link(link)),
        (None, Some(file)) if *file == meta.key => line.text("File ").code(file).text("."),
        (None, _) => line.text("Record ").code(&meta.key).text("."),
    }
}

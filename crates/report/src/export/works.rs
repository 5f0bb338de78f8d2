//! Each judged work once, described from all of its records.

use super::text::{day, plain};
use crate::prisma::{Disposition, screened};
use crate::workflows::{Wording, wording};
use inquest_core::Workflow;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::{Extent, Kind, Meta, Source, SourceId};
use inquest_core::state::State;
use inquest_document::authors::Name;
use inquest_document::paper::MESH_LABEL;
use inquest_document::{PaperDetails, preprints};
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, PartialEq)]
pub enum Genre {
    Article,
    Book,
    Chapter,
    ConferencePaper,
    Thesis,
    Preprint,
    WebPage,
    Report,
    Other,
}

/// Which of the judged works a list holds.
#[derive(Clone, Copy)]
pub enum Selection {
    Included,
    Excluded,
    All,
}

/// Every text in it is `plain`.
pub struct Work {
    pub source: SourceId,
    /// Such as `moss2021`.
    pub key: String,
    pub genre: Genre,
    pub title: String,
    pub authors: Vec<Name>,
    /// Year, month and day, as far as they are known.
    pub date: Vec<u16>,
    pub accessed: Vec<u16>,
    pub venue: Option<String>,
    pub paper: PaperDetails,
    pub publisher: Option<String>,
    pub doi: Option<String>,
    pub pmid: Option<String>,
    pub arxiv: Option<String>,
    pub url: Option<String>,
    pub summary: Option<String>,
    /// How it was judged, and its id in the ledger.
    pub note: String,
    /// In a review, its decision and each screener's answer.
    pub screening: Vec<String>,
}

impl Work {
    /// With the MeSH terms, which reference managers list among them.
    pub fn all_keywords(&self) -> Vec<String> {
        [&self.paper.keywords[..], &self.paper.mesh].concat()
    }

    /// Lines for what RIS and CSL have no field for.
    pub fn labelled_notes(&self) -> impl Iterator<Item = String> {
        let lists =
            [(MESH_LABEL, &self.paper.mesh), ("Trial registration: ", &self.paper.registrations)];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        let lists = lists.map(|(label, list)| format!("{label}{}", list.join("; ")));
        lists.chain(self.screening.iter().cloned())
    }
}

/// Divided by commas, as is usual, unless a keyword holds one.
pub fn keyword_list(keywords: &[String]) -> String {
    match keywords.iter().any(|it| it.contains(',')) {
        true => keywords.join("; ") + ";",
        false => keywords.join(", "),
    }
}

/// For each judged work, whether it is relevant.
pub fn verdicts(state: &State) -> HashMap<&SourceId, bool> {
    let mut verdicts = HashMap::new();
    for source in &state.read {
        *verdicts.entry(state.canonical(source)).or_default() |= state.is_relevant(source);
    }
    verdicts
}

/// Each judged work in reading order, with where it stands and the notes on its screening.
fn judged(state: &State) -> Vec<(&SourceId, Disposition, Vec<String>)> {
    if state.workflow() == Workflow::Review {
        let records = screened(state).into_iter();
        return records.map(|it| (it.source, it.disposition, it.notes(state))).collect();
    }
    let mut verdicts = verdicts(state);
    let works = state.read.iter().map(|id| state.canonical(id)).filter_map(|id| {
        let is_relevant = verdicts.remove(id)?;
        Some((id, if is_relevant { Disposition::Included } else { Disposition::Excluded }, vec![]))
    });
    works.collect()
}

/// In reading order, with keys given out over all judged works, so that a key stays the same
/// in every selection, after an overruling and after more searching.
pub fn list(state: &State, export_metadata: &ExportMetadata, selection: Selection) -> Vec<Work> {
    let Wording { accepted_note, rejected_note, .. } = wording(state);
    let (mut works, mut uses) = (Vec::new(), HashMap::new());
    // A review's records are matched back by their keys.
    let is_numbered = state.workflow() != Workflow::Review;
    let numbers = if is_numbered { crate::compose::numbers(state) } else { HashMap::new() };
    for (id, disposition, notes) in judged(state) {
        let Some(mut work) = describe(state, export_metadata, id) else { continue };
        let times: &mut usize = uses.entry(work.key.clone()).or_default();
        *times += 1;
        if *times > 1 {
            work.key = format!("{}-{times}", work.key);
        }
        let verdict = match (disposition, selection) {
            (Disposition::Included, Selection::Included | Selection::All) => *accepted_note,
            (Disposition::Excluded, Selection::Excluded | Selection::All) => *rejected_note,
            (_, Selection::All) => "Not decided",
            _ => continue,
        };
        work.note = format!("{verdict}. {}", work.note);
        work.note.extend(numbers.get(id).map(|it| format!(" Number {it} in the report.")));
        work.screening = notes.iter().map(|it| plain(it)).collect();
        works.push(work);
    }
    works
}

pub fn describe(state: &State, export_metadata: &ExportMetadata, id: &SourceId) -> Option<Work> {
    let records = best_first(state, id);
    let records = Vec::from_iter(&records);
    let first = *records.first()?;
    let field = |of: fn(&Meta) -> Option<&str>| {
        records.iter().filter_map(|it| of(&it.meta)).map(plain).find(|it| !it.is_empty())
    };
    let names = records.iter().map(|it| &it.meta.authors).find(|names| !names.is_empty());
    let names = names.into_iter().flatten().map(|it| plain(it)).filter(|it| !it.is_empty());
    let title = field(|it| Some(&it.title)).unwrap_or_else(|| plain(first.label()));
    let is_record = |it: &&&Source| match &it.meta.file {
        Some(file) => *file != it.meta.key,
        None => it.meta.extent == Extent::Abstract,
    };
    let texts =
        records.iter().filter(is_record).filter_map(|it| export_metadata.short_texts.get(&it.id));
    let file = field(|it| it.file.as_deref()).map(|file| format!(", from the file {file}"));
    let retracted = if state.is_retracted(id) { "RETRACTED. " } else { "" };
    let (run, file) = (state.short_id(), file.unwrap_or_default());
    // Those of a record, by which a screener matches it back. A file or a page is named already.
    let mut keys = state.keys(id);
    keys.retain(|key| {
        !is_web(key) && !records.iter().any(|it| it.meta.file.as_deref() == Some(key))
    });
    let keys =
        if keys.is_empty() { String::new() } else { format!(" Record {}.", keys.join(", ")) };
    let mut paper = PaperDetails::default();
    records.iter().for_each(|record| paper.merge(*record.meta.paper.clone()));
    let is_preprint = state.is_preprint(id);
    if is_preprint {
        let publication_types = vec![preprints::TYPE.into()];
        paper.merge(PaperDetails { publication_types, ..PaperDetails::default() });
    }
    let author = |name: String| match paper.organisations.contains(&name) {
        true => Name::Organisation(name),
        false => Name::parse(&name),
    };
    let mut work = Work {
        source: id.clone(),
        screening: Vec::new(),
        key: String::new(),
        genre: Genre::Other,
        authors: names.map(author).collect(),
        date: date_parts(&field(|it| it.published.as_deref()).unwrap_or_default()),
        accessed: export_metadata.retrieved.get(id).map_or(Vec::new(), |at| date_parts(day(at))),
        venue: field(|it| it.venue.as_deref()),
        publisher: field(|it| it.publisher.as_deref()),
        doi: field(|it| it.doi.as_deref()),
        pmid: field(|it| it.pmid.as_deref()),
        arxiv: field(|it| it.arxiv.as_deref()),
        url: field(|it| it.url.as_deref().filter(|url| is_web(url))),
        summary: texts.map(|it| plain(it)).find(|text| *text != title),
        note: plain(&format!("{retracted}Source {id} of Inquest run {run}{file}.{keys}")),
        title,
        paper,
    };
    work.genre = if is_preprint { Genre::Preprint } else { genre(&work, first, export_metadata) };
    work.key = key(&work);
    Some(work)
}

/// A catalogue's record describes a work better than the page fetched for it, and a published
/// paper's better than its preprint's.
fn best_first(state: &State, id: &SourceId) -> Vec<Source> {
    let mut records = Vec::from_iter(state.records(id).cloned());
    if let Some(paper) = state.published_version(id) {
        let earlier = records.iter_mut().filter(|it| preprints::is_preprint(&it.meta));
        earlier.for_each(|it| preprints::give_way(&mut it.meta, &paper.meta));
    }
    records.sort_by_key(|record| record.meta.venue.is_none());
    records
}

fn is_web(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

fn date_parts(date: &str) -> Vec<u16> {
    date.split('-').take(3).map_while(|part| part.parse().ok()).collect()
}

/// `2021-03-09`, or as much of it as is known.
pub fn date_text(parts: &[u16], between: &str) -> String {
    parts.iter().map(|part| format!("{part:02}")).collect::<Vec<_>>().join(between)
}

fn genre(
    work: &Work,
    Source { provider, meta, .. }: &Source,
    export_metadata: &ExportMetadata,
) -> Genre {
    let provider = export_metadata.providers.iter().find(|it| it.name == *provider);
    let kinds = provider.map_or(&[][..], |it| &it.kinds);
    let is_pdf = work.url.as_ref().is_some_and(|url| url.to_lowercase().ends_with(".pdf"));
    let is = |kind: &str| {
        let mut types = work.paper.publication_types.iter();
        types.any(|it| it.replace('-', " ").eq_ignore_ascii_case(kind))
    };
    match () {
        () if is("book chapter") => Genre::Chapter,
        () if is("book") => Genre::Book,
        () if is("conference paper") => Genre::ConferencePaper,
        () if is("thesis") || is("dissertation") => Genre::Thesis,
        () if work.venue.is_some() || work.pmid.is_some() => Genre::Article,
        () if work.doi.is_some() || kinds == [Kind::Literature] => Genre::Article,
        () if is_pdf || kinds == [Kind::Filings] => Genre::Report,
        () if work.url.is_some() => Genre::WebPage,
        () if meta.file.as_ref() == Some(&meta.key) => Genre::Report,
        () => Genre::Other,
    }
}

/// The first author, or else the first word of the title that says something, and the year.
fn key(work: &Work) -> String {
    let ascii = |text: &str| -> String {
        // Letters that do not come apart into a plain one and an accent.
        let spellings = [('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('æ', "ae"), ('ß', "ss")];
        let text = spellings.iter().fold(text.to_lowercase(), |text, it| text.replace(it.0, it.1));
        text.nfkd().filter(char::is_ascii_lowercase).take(20).collect()
    };
    let author = work.authors.first().map(|it| ascii(it.family())).filter(|it| !it.is_empty());
    let word = || work.title.split(' ').map(ascii).find(|word| word.len() > 3);
    let stem = author.or_else(word).unwrap_or("source".into());
    stem + &work.date.first().map(u16::to_string).unwrap_or_default()
}

//! A text with its metadata. These types are stored in the ledger.

use crate::trial::Trial;
use crate::{Filing, PaperDetails, Period, Span, Structure, periods, sentences};
use inquest_common::{is_default, regex};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a catalogue would say about a document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Meta {
    /// The record's own id, else its DOI, URL or path.
    pub key: String,
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub authors: Vec<String>,
    /// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
    #[serde(skip_serializing_if = "is_default")]
    pub published: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub publisher: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub doi: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub pmid: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub arxiv: Option<String>,
    /// The journal, proceedings or book that it appeared in.
    #[serde(skip_serializing_if = "is_default")]
    pub venue: Option<String>,
    #[serde(flatten)]
    pub paper: Box<PaperDetails>,
    /// The local file that held it, as named from the corpus path.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// Other records of the same work that the provider folded into this one.
    #[serde(skip_serializing_if = "is_default")]
    pub duplicates: Vec<Duplicate>,
    #[serde(skip_serializing_if = "is_default")]
    pub extent: Extent,
    /// Where the whole text may be fetched. A catalogue gives `paper.locations` instead.
    #[serde(skip_serializing_if = "is_default")]
    pub link: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub retracted: bool,
    /// The text is a preprint's, whatever the other fields cite.
    #[serde(skip_serializing_if = "is_default")]
    pub from_preprint: bool,
    /// Shown to readers, and never part of a score.
    #[serde(skip_serializing_if = "is_default")]
    pub citations: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub filing: Option<Filing>,
    /// Set on a registration from a trial registry, which is never evidence.
    #[serde(skip_serializing_if = "is_default")]
    pub trial: Option<Box<Trial>>,
}

impl Meta {
    /// Every place where the whole text may be fetched, best first.
    pub fn links(&self) -> impl Iterator<Item = &String> {
        self.link.iter().chain(&self.paper.locations)
    }
}

/// How much of a work a text is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Title,
    Snippet,
    Abstract,
    /// The whole of what the provider holds.
    #[default]
    Full,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Duplicate {
    pub key: String,
    pub reason: String,
}

/// From byte `at` on, the text is under this heading, on this page or by this speaker.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub at: usize,
    #[serde(flatten)]
    pub kind: MarkKind,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    Heading(String),
    Page(u32),
    Speaker(String),
    /// A speaker whose turn puts a question.
    Questioner(String),
}

/// Where in its document a quote stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    #[serde(skip_serializing_if = "is_default")]
    pub page: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub heading: Option<String>,
    /// The headings that it stands under, from the outermost.
    #[serde(skip_serializing_if = "is_default")]
    pub section: Vec<String>,
    /// Its page was recognised from an image.
    #[serde(skip_serializing_if = "is_default")]
    pub ocr: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: Option<String>,
    #[serde(skip)]
    pub in_question: bool,
}

/// A normalised text with its description, as a reader or provider hands it over.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub meta: Meta,
    pub text: String,
    /// In order of `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub structure: Arc<Structure>,
}

impl Period {
    /// The period that a document reports on, from its cover, its title or its file's name.
    pub fn of(meta: &Meta) -> Option<Self> {
        match &meta.filing {
            // A form's cover is the last word: a file's name may count years another way.
            Some(filing) if filing.period.is_some() || filing.is_form() => return filing.period,
            _ => {}
        }
        let file = meta.file.as_deref().filter(|&file| file == meta.key).unwrap_or_default();
        let named = periods::find(&meta.title)
            .into_iter()
            .chain(periods::find(file))
            .map(|(period, _)| period);
        named
            .filter(|period| period.fiscal || period.quarter.is_some())
            .min_by_key(|it| it.quarter.is_none())
    }
}

impl Place {
    /// The whole path of its section.
    pub fn section_path(&self) -> Option<String> {
        (!self.section.is_empty()).then(|| self.section.join(" > "))
    }

    /// Its section in few words: the outermost heading that says something, and the innermost.
    pub fn section_name(&self) -> Option<String> {
        let (last, above) = self.section.split_last()?;
        let numbered = regex!(r"(?i-u)^(?:item|note) ?[0-9]+(?:\.[0-9]+)?[a-k]?\b");
        let label = above.iter().rev().find_map(|it| numbered.find(it)).map(|it| it.as_str());
        let outer = || above.iter().find(|it| !regex!(r"^(?i-u:part) [IVX]+").is_match(it));
        Some(match label.or_else(|| outer().map(String::as_str)) {
            Some(outer) if !numbered.is_match(last) => format!("{outer} > {last}"),
            _ => last.clone(),
        })
    }

    /// "page 4", or "page 4, OCR".
    pub fn page_name(&self) -> Option<String> {
        self.page.map(|page| format!("page {page}{}", if self.ocr { ", OCR" } else { "" }))
    }
}

impl Document {
    pub fn place(&self, at: usize) -> Place {
        let before = || self.marks[..self.marks.partition_point(|it| it.at <= at)].iter().rev();
        let page = before().find_map(|mark| match mark.kind {
            MarkKind::Page(page) => Some(page),
            _ => None,
        });
        let speaker = before().find_map(|mark| match &mark.kind {
            MarkKind::Speaker(name) => Some((name, false)),
            MarkKind::Questioner(name) => Some((name, true)),
            _ => None,
        });
        Place {
            page,
            heading: self.heading(at).map(String::from),
            section: self.structure.section_at(at).map(|it| it.path.clone()).unwrap_or_default(),
            ocr: page.is_some_and(|page| self.structure.ocr_pages.contains(&page)),
            speaker: speaker.map(|it| it.0.clone()),
            in_question: speaker.is_some_and(|it| it.1),
        }
    }

    /// The nearest heading above, which a label in the running text is not.
    pub fn heading(&self, at: usize) -> Option<&str> {
        if let Some(section) = self.structure.section_at(at) {
            return section
                .path
                .last()
                .filter(|_| !section.is_labelled(&self.text))
                .map(|it| &**it);
        }
        let before = &self.marks[..self.marks.partition_point(|it| it.at <= at)];
        before.iter().rev().find_map(|mark| match &mark.kind {
            MarkKind::Heading(heading) => Some(heading.as_str()),
            _ => None,
        })
    }

    /// The cells of the row at this byte whose period is known, by the company's own name for it.
    pub fn dated_cells(&self, at: usize) -> impl Iterator<Item = (Period, Span)> {
        let filing = self.meta.filing.as_ref();
        let is_annual = filing.and_then(|it| it.period).is_some_and(|it| it.quarter.is_none());
        let cells = self.structure.row_at(at).into_iter().flat_map(|it| &it.1.cells);
        cells.filter_map(move |cell| {
            let mut period = cell.value.as_ref()?.period.clone()?;
            // In an annual report, the balance at a year's end is that year's.
            period.months = period.months.or(is_annual.then_some(12));
            let year = period.end.parse().ok().filter(|_| period.months.is_none_or(|it| it == 12));
            let year = year.map(|year| Period::year(year, is_annual));
            Some((year.or_else(|| filing?.fiscal_period(&period))?, cell.span))
        })
    }

    /// Contents and references are not.
    pub fn is_evidence(&self, at: usize) -> bool {
        self.structure.section_at(at).is_none_or(|section| section.role.is_evidence())
    }

    /// The sentences that may be quoted. A table's row is one, whatever full stops it holds.
    pub fn sentences(&self, within: Span) -> Vec<Span> {
        let mut spans = sentences::split(&self.text, within);
        spans.retain(|span| self.is_evidence(span.start));
        for span in &mut spans {
            let row = self.structure.row_at(span.start).map(|it| it.1.span);
            *span = row.filter(|row| !row.of(&self.text).is_empty()).unwrap_or(*span);
        }
        spans.dedup();
        spans
    }
}

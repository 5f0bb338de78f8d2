//! The fields of a record, and the names that exports give them.

use super::Options;
use crate::details::Details;
use crate::field_text::{bare, is_missing};
use inquest_common::regex;
use std::sync::LazyLock;

/// The fields that a user may name a column for.
pub const FIELDS: &[&str] = &[
    "id",
    "title",
    "text",
    "authors",
    "date",
    "year",
    "month",
    "doi",
    "pmid",
    "arxiv",
    "url",
    "venue",
    "publisher",
];

/// In the order of `FIELDS`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Id,
    Title,
    Text,
    Authors,
    Date,
    Year,
    Month,
    Doi,
    Pmid,
    Arxiv,
    Url,
    Venue,
    Publisher,
}

/// What a name stands for. Of several names for one field, the lowest rank with a value wins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slot {
    pub field: Field,
    pub rank: usize,
}

/// For each field, its names, best first.
pub type Names = &'static [(Field, &'static str)];

/// Without case, accents, spaces or punctuation. In the order of `FIELDS`.
const COLUMNS: Names = &[
    (
        Field::Id,
        "id recordid docid documentid paperid articleid key citationkey citekey bibtexkey \
        eid ut utuniquewosid uniqueid pui accessionnumber uid uuid",
    ),
    (
        Field::Title,
        "title articletitle documenttitle papertitle primarytitle itemtitle studytitle \
        headline ti titel titre titulo titolo タイトル 題名 标题 题名 название",
    ),
    (
        Field::Text,
        "text abstract fulltext abstractnote abstracttext articletext bodytext body \
        content contents passage ab summary description snippet zusammenfassung resume resumen \
        resumo riassunto samenvatting 本文 要旨 抄録 摘要 аннотация",
    ),
    (
        Field::Authors,
        "authors author authornames authorname authorfullnames creators creator byline \
        au firstauthor autor autoren autores auteur auteurs autori 著者 作者 авторы",
    ),
    (
        Field::Date,
        "date published publicationdate dateofpublication datepublished publisheddate \
        publishdate pubdate publishedat publishedon issued datum fecha 日付 日期 дата",
    ),
    (
        Field::Year,
        "year publicationyear yearofpublication pubyear yearpublished py jahr annee ano anno 年 год",
    ),
    (Field::Month, "month publicationmonth"),
    (Field::Doi, "doi doilink doiurl itemdoi digitalobjectidentifier"),
    (Field::Pmid, "pmid pubmedid medlinepmid pubmed"),
    (Field::Arxiv, "arxiv arxivid"),
    (Field::Url, "url link articleurl sourceurl weblink uri permalink fulltextlink pdflink"),
    (
        Field::Venue,
        "venue journal journaltitle journalname sourcetitle publicationtitle containertitle \
        journalbook booktitle publication zeitschrift revue revista",
    ),
    (Field::Publisher, "publisher publishername bookpublisher outlet verlag editeur"),
];

impl Field {
    pub fn name(self) -> &'static str {
        FIELDS[self as usize]
    }
}

/// Looks up names: first those that the user gave, then a format's own.
pub struct Vocabulary(foldhash::HashMap<String, Slot>);

impl Vocabulary {
    pub fn new(names: Names, options: &Options) -> Self {
        let own = names.iter().flat_map(|&(field, names)| {
            (1..)
                .zip(names.split_whitespace())
                .map(move |(rank, name)| (bare(name), Slot { field, rank }))
        });
        let given = options.columns.iter().filter_map(|(field, name)| {
            let &(field, _) = COLUMNS.iter().find(|it| it.0.name().eq_ignore_ascii_case(field))?;
            Some((bare(name), Slot { field, rank: 0 }))
        });
        Self(own.chain(given).collect())
    }

    pub fn of_columns(options: &Options) -> Self {
        Self::new(COLUMNS, options)
    }

    /// For telling a format, before any options are known.
    pub fn usual() -> &'static Self {
        static USUAL: LazyLock<Vocabulary> =
            LazyLock::new(|| Vocabulary::of_columns(&Options::default()));
        &USUAL
    }

    pub fn get(&self, name: &str) -> Option<Slot> {
        // A header may carry a remark, as in "Date (UTC)".
        let without_remark = || self.0.get(&bare(name.split_once('(')?.0));
        self.0.get(name).or_else(|| self.0.get(&bare(name))).or_else(without_remark).copied()
    }
}

/// Whether a value reads as sentences, rather than as a name, a figure or a citation.
pub fn is_prose(value: &str) -> bool {
    let plain_words = value.split_whitespace().filter(|word| word.starts_with(char::is_lowercase));
    let unspaced = value.chars().filter(|&c| c >= '\u{2e80}' && c.is_alphabetic());
    plain_words.take(5).count() == 5 || unspaced.take(20).count() == 20
}

/// The values of one record, as its file spells them.
#[derive(Default)]
pub struct Record {
    values: [Option<(usize, String)>; FIELDS.len()],
    /// By its publication type, a note or a flag.
    pub retracted: bool,
    pub details: Details,
}

impl Record {
    /// Authors add up, and so do the paragraphs of a text; of anything else the first counts.
    pub fn set(&mut self, Slot { field, rank }: Slot, value: String) {
        if value.trim().is_empty() || field != Field::Id && is_missing(value.trim()) {
            return;
        }
        match &mut self.values[field as usize] {
            Some((held, text))
                if *held == rank && matches!(field, Field::Authors | Field::Text) =>
            {
                text.push(if field == Field::Authors { ';' } else { '\n' });
                text.push_str(&value);
            }
            Some((held, _)) if *held <= rank => {}
            place => *place = Some((rank, value)),
        }
    }

    /// An author whose name is never divided.
    pub fn add_organisation(&mut self, rank: usize, name: &str) {
        let name = name.replace([';', '|'], ",");
        self.set(Slot { field: Field::Authors, rank }, format!("{name};"));
        self.details.paper.organisations.push(name);
    }

    /// One name, whatever commas it holds. EndNote and RIS mark an organisation with a comma at
    /// the end, or by doubling one inside its name.
    pub fn add_listed_author(&mut self, rank: usize, name: &str) {
        if name.ends_with(',') || name.contains(",,") {
            self.add_organisation(rank, name.replace(",,", ",").trim_end_matches([',', ' ']));
        } else if !name.is_empty() {
            self.set(Slot { field: Field::Authors, rank }, format!("{name};"));
        }
    }

    /// An accession number is a PMID if the record names PubMed as its database.
    pub fn set_accession(&mut self, number: &str, databases: impl IntoIterator<Item: AsRef<str>>) {
        if databases.into_iter().any(|it| regex!("(?i)^(?:pubmed|nlm)$").is_match(it.as_ref())) {
            self.set(Slot { field: Field::Pmid, rank: usize::MAX }, number.into());
            self.details.set_database("PubMed");
        } else if number.starts_with("WOS:") {
            self.details.set_database("Web of Science");
        }
    }

    pub fn has(&self, field: Field) -> bool {
        self.values[field as usize].is_some()
    }

    pub fn take(&mut self, field: Field) -> Option<String> {
        self.values[field as usize].take().map(|it| it.1)
    }
}

//! A record's volume, pages, types and subject terms, and the names that exports give them.

use crate::field_text::{bare, is_missing, plain_line};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::paper::{self, MESH_LABEL, PaperDetails};
use std::collections::HashMap;
use std::sync::LazyLock;

/// Kept apart from `Field`, since a column such as "Volume" is no sign that a table holds records.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Detail {
    Volume,
    Issue,
    Pages,
    LastPage,
    ArticleNumber,
    Types,
    /// The kind of reference, such as `CHAP` or `inproceedings`.
    Kind,
    Mesh,
    Keywords,
    Registrations,
    /// Organisations that are listed apart from the other authors.
    GroupAuthors,
    Notes,
    /// In PubMed's CSV: "Stroke. 2019 Mar;50(3):697-704. doi: …".
    Citation,
    /// Where the record was exported from.
    Database,
}

pub type Names = &'static [(Detail, &'static str)];

/// Without case, accents, spaces or punctuation.
const COLUMNS: Names = &[
    (Detail::Volume, "volume vol journalvolume"),
    (Detail::Issue, "issue journalissue issuenumber"),
    (Detail::Pages, "pages page pagination pagerange startpage firstpage pagestart"),
    (Detail::LastPage, "endpage lastpage pageend"),
    (Detail::ArticleNumber, "articlenumber artno artnumber"),
    (Detail::Types, "publicationtype publicationtypes documenttype pubtype articletype genre"),
    (Detail::Kind, "type itemtype referencetype"),
    (Detail::Mesh, "mesh meshterms meshheadings"),
    (
        Detail::Keywords,
        "keywords keyword authorkeywords indexkeywords keywordsplus manualtags automatictags",
    ),
    (
        Detail::Registrations,
        "registrations registration registrationnumber trialregistration trialregistrationnumber \
        clinicaltrialnumbers nctnumber nctid",
    ),
    (Detail::GroupAuthors, "groupauthors corporateauthor corporateauthors"),
    (Detail::Citation, "citation"),
    (Detail::Database, "database databasename nameofdatabase sourcedatabase"),
    (Detail::Notes, "note notes extra annote"),
];

pub const WEB_OF_SCIENCE: Names = &[
    (Detail::Volume, "VL"),
    (Detail::Issue, "IS"),
    (Detail::Pages, "BP"),
    (Detail::LastPage, "EP"),
    (Detail::ArticleNumber, "AR"),
    (Detail::Types, "DT"),
    (Detail::Keywords, "DE ID"),
    (Detail::GroupAuthors, "CA GP"),
];

/// The kinds of reference that are not articles, as RIS, BibTeX, CSL, Zotero and EndNote name them.
const KINDS: &[(&str, &str)] = &[
    ("Book", "book"),
    ("Book Chapter", "chap inbook incollection chapter booksection"),
    (
        "Conference Paper",
        "conf cpaper inproceedings conference paperconference conferencepaper conferenceproceedings",
    ),
    ("Preprint", "preprint postedcontent"),
    ("Thesis", "thes thesis phdthesis mastersthesis"),
];

fn look_up<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|(_, names)| names.split_whitespace().any(|it| it == name)).map(|it| it.0)
}

impl Detail {
    pub fn of_tag(names: Names, tag: &str) -> Option<Self> {
        look_up(names, tag)
    }

    pub fn of_column(name: &str) -> Option<Self> {
        // Asked of every field of every JSON record.
        static BY_NAME: LazyLock<HashMap<&str, Detail>> = LazyLock::new(|| {
            let names = |&(detail, names): &(Detail, &'static str)| {
                names.split_whitespace().map(move |name| (name, detail))
            };
            COLUMNS.iter().flat_map(names).collect()
        });
        BY_NAME.get(&*bare(name)).copied()
    }

    /// For each column of a table. Web of Science heads its columns with its tags.
    pub fn of_header(header: &[String]) -> Vec<Option<Self>> {
        let has_tags = ["PT", "TI"].iter().all(|tag| header.iter().any(|cell| cell == tag));
        let has_volume = header.iter().any(|name| Self::of_column(name) == Some(Self::Volume));
        let has_issue = header.iter().any(|name| Self::of_column(name) == Some(Self::Issue));
        let detail = |name: &String| match has_tags {
            true => Self::of_tag(WEB_OF_SCIENCE, name),
            // BibTeX's name for the issue. With no volume beside it, it may number the rows.
            false if has_volume && !has_issue && bare(name) == "number" => Some(Self::Issue),
            false => Self::of_column(name),
        };
        header.iter().map(detail).collect()
    }
}

#[derive(Default)]
pub struct Details {
    pub paper: PaperDetails,
    pub database: Option<String>,
    last_page: Option<String>,
    article_number: Option<String>,
    kind: Option<&'static str>,
}

impl Details {
    /// Lists add up; of anything else the first value counts. Semicolons divide a list, and
    /// keywords that have none are divided at commas.
    pub fn set(&mut self, detail: Detail, value: &str) {
        let line = || plain_line(one_line(value));
        if value.trim().is_empty() || is_missing(value.trim()) {
            return;
        }
        let first = |field: &mut Option<String>| *field = field.take().or_else(|| Some(line()));
        let paper = &mut self.paper;
        match detail {
            Detail::Volume => first(&mut paper.volume),
            Detail::Issue => first(&mut paper.issue),
            Detail::Pages => first(&mut paper.pages),
            Detail::LastPage => first(&mut self.last_page),
            Detail::ArticleNumber => first(&mut self.article_number),
            // Ovid puts PsycInfo's subject classes where other databases put the type.
            Detail::Types if regex!(r"\[[0-9]{4}\]$").is_match(value) => {
                paper.keywords.push(line())
            }
            Detail::Types => paper.publication_types.extend(items(&line(), ';')),
            Detail::Kind => self.kind = self.kind.or(look_up(KINDS, &bare(value))),
            Detail::Mesh => paper.mesh.extend(items(&line(), ';')),
            Detail::Keywords => {
                let list = line();
                paper.keywords.extend(items(&list, if list.contains(';') { ';' } else { ',' }));
            }
            Detail::Registrations => paper.registrations.extend(paper::registrations(value)),
            Detail::GroupAuthors => paper.organisations.extend(items(&line(), ';')),
            Detail::Database => self.set_database(value),
            Detail::Citation => self.set_citation(value),
            Detail::Notes => {
                paper.registrations.extend(paper::registrations(value));
                let lists = value.lines().filter_map(|it| it.trim().strip_prefix(MESH_LABEL));
                paper.mesh.extend(lists.flat_map(|list| items(list, ';')));
            }
        }
    }

    /// Adds one item to a list, whatever commas it holds.
    pub fn set_item(&mut self, detail: Detail, value: &str) {
        match detail {
            Detail::Keywords => self.set(detail, &format!("{value};")),
            _ => self.set(detail, value),
        }
    }

    /// A record may list every database that holds it. The first is the one that was searched.
    pub fn set_database(&mut self, names: &str) {
        let first = names.lines().map(one_line).find(|name| !name.is_empty());
        self.database = self.database.take().or(first);
    }

    fn set_citation(&mut self, citation: &str) {
        let form = regex!(r"\. [0-9]{4}[^;.]*;([^(:.]*)(?:\(([^)]*)\))?(?::([^. ]+))?\.");
        let Some(found) = form.captures(citation) else { return };
        for (at, detail) in (1..).zip([Detail::Volume, Detail::Issue, Detail::Pages]) {
            self.set(detail, found.get(at).map_or("", |it| it.as_str()));
        }
    }

    pub fn finish(self, abstract_text: &str) -> PaperDetails {
        let Self { mut paper, last_page, article_number, kind, .. } = self;
        paper.pages = paper::page_range(paper.pages, last_page).or(article_number);
        if paper.publication_types.is_empty() {
            paper.publication_types.extend(kind.map(String::from));
        }
        paper.finish(abstract_text)
    }
}

fn items(list: &str, separator: char) -> impl Iterator<Item = String> {
    list.split(separator).map(|item| item.trim().to_string())
}

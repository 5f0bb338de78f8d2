//! PubMed XML, from an export or from the service.

use crate::records::gather;
use crate::xml::{Node, NodeExt};
use crate::xml_inline::{text, text_at, texts_at};
use crate::{Format, Outcome, Reading, xml_records};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::paper::{self, PaperDetails};
use inquest_document::{Document, Meta, dates, identifiers, retractions};
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[Format::Text { fits, read }];

const RECORDS: &[&str] = &["PubmedArticle", "PubmedBookArticle"];

fn fits(head: &str) -> bool {
    xml_records::root(head).is_some_and(|root| RECORDS.contains(&root.trim_end_matches("Set")))
}

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    gather(reading, |records| {
        records.database = Some("PubMed");
        xml_records::split(input, RECORDS, |record| {
            match record
                .parse(|entry| document(entry).ok_or("it has no PMID, or no title and no text"))
            {
                Ok(Ok(document)) => records.document(document),
                Ok(Err(reason)) => records.skip(&record.place, reason),
                Err(reason) => records.skip(&record.place, &reason),
            }
        })
    })
}

fn document(entry: Node) -> Option<Document> {
    let Article { meta, summary, .. } = article(entry)?;
    let text = if summary.is_empty() { meta.title.clone() } else { summary };
    (!text.is_empty()).then(|| Document { meta, text, ..Document::default() })
}

pub struct Article {
    /// Dated by its issue, as it is cited.
    pub meta: Meta,
    /// The abstract, which may be empty.
    pub summary: String,
    /// When it first appeared online.
    pub online: Option<String>,
    pub pmcid: Option<String>,
}

/// Paths are whole, because the lists of references and comments hold ids too.
pub fn article(entry: Node) -> Option<Article> {
    let citation = entry.first("MedlineCitation").or_else(|| entry.first("BookDocument"))?;
    let article = citation.first("Article").unwrap_or(citation);
    let data = entry.first("PubmedData").or_else(|| entry.first("PubmedBookData"));
    let id = |kind| Some(data?.having("ArticleIdList/ArticleId", "IdType", kind)?.full_text());
    let location = article.having("ELocationID", "EIdType", "doi").map(Node::full_text);
    let key = citation.text_at("PMID")?;
    let book = text_at(article, "Book/BookTitle");
    let date = |path| published(article.first(path)?);
    let summary = summary(article, "Abstract").or_else(|| summary(citation, "OtherAbstract"));
    let summary = summary.unwrap_or_default();
    let lists = article.all("AuthorList").into_iter();
    let lists = lists.filter(|list| list.attribute("Type") != Some("editors"));
    let authors = Vec::from_iter(lists.flat_map(|list| list.all("Author")));
    let paper = details(citation, article, &authors).finish(&summary);
    let notes = "CommentsCorrectionsList/CommentsCorrections";
    let meta = Meta {
        title: text_at(article, "ArticleTitle")
            .or_else(|| text_at(article, "VernacularTitle"))
            .or_else(|| book.clone())
            .unwrap_or_default(),
        authors: authors.into_iter().filter_map(author).collect(),
        published: ["Journal/JournalIssue/PubDate", "Book/PubDate", "ArticleDate"]
            .into_iter()
            .find_map(date),
        publisher: article.text_at("Book/Publisher/PublisherName"),
        doi: id("doi").or(location).as_deref().and_then(identifiers::doi),
        pmid: Some(key.clone()),
        venue: article.text_at("Journal/Title").or(book),
        retracted: paper.publication_types.iter().any(|kind| retractions::in_types(kind))
            || ["RetractionIn", "RetractionOf", "RetractedandRepublishedIn"]
                .into_iter()
                .any(|kind| citation.having(notes, "RefType", kind).is_some()),
        paper: paper.into(),
        key,
        ..Meta::default()
    };
    Some(Article { meta, summary, online: date("ArticleDate"), pmcid: id("pmc") })
}

fn summary(parent: Node, name: &str) -> Option<String> {
    let section = |section: Node| match section.attribute("Label") {
        Some(label) if !matches!(label, "" | "UNLABELLED") => {
            one_line(&format!("{label}: {}", text(section)))
        }
        _ => text(section),
    };
    let sections = parent.first(name)?.all("AbstractText").into_iter().map(section);
    Some(Vec::from_iter(sections.filter(|it| !it.is_empty())).join("\n"))
}

fn details(citation: Node, article: Node, authors: &[Node]) -> PaperDetails {
    let page = |name| article.first("Pagination")?.text_at(name);
    let heading = |heading: Node| {
        let is_major = |part: Node| part.attribute("MajorTopicYN") == Some("Y");
        paper::mesh_heading(heading.elements().map(|part| (part.full_text(), is_major(part))))
    };
    let types = ["PublicationTypeList/PublicationType", "PublicationType"];
    let numbers = texts_at(article, "DataBankList/DataBank/AccessionNumberList/AccessionNumber");
    // The European registry's numbers are known only by its name.
    let banks = texts_at(article, "DataBankList/DataBank/DataBankName");
    let label = if banks.iter().any(|it| it == "EudraCT") { "EudraCT " } else { "" };
    let numbers = numbers.iter().flat_map(|it| paper::registrations(&format!("{label}{it}")));
    PaperDetails {
        volume: article.text_at("Journal/JournalIssue/Volume"),
        issue: article.text_at("Journal/JournalIssue/Issue"),
        pages: page("MedlinePgn").or_else(|| paper::page_range(page("StartPage"), page("EndPage"))),
        publication_types: types.into_iter().flat_map(|path| texts_at(article, path)).collect(),
        mesh: citation.all("MeshHeadingList/MeshHeading").into_iter().map(heading).collect(),
        keywords: texts_at(citation, "KeywordList/Keyword"),
        registrations: numbers.collect(),
        organisations: authors.iter().filter_map(|it| it.text_at("CollectiveName")).collect(),
        ..PaperDetails::default()
    }
}

fn author(author: Node) -> Option<String> {
    let Some(last) = author.text_at("LastName") else { return author.text_at("CollectiveName") };
    let first = author.text_at("ForeName").or_else(|| author.text_at("Initials"));
    Some(first.map(|first| format!("{last}, {first}")).unwrap_or(last))
}

fn published(when: Node) -> Option<String> {
    let Some(year) = when.text_at("Year") else {
        return dates::parse(regex!("[0-9]{4}").find(&when.text_at("MedlineDate")?)?.as_str());
    };
    let [month, day] = ["Month", "Day"].map(|part| when.text_at(part).unwrap_or_default());
    dates::parse(&format!("{year}-{month}-{day}"))
}

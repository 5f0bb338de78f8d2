//! What a page says of itself, in scholarly tags, JSON-LD, Open Graph and Dublin Core.

use dom_query::Document;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::Meta;
use inquest_document::paper::{PaperDetails, page_range};
use inquest_document::{dates, identifiers, retractions};
use serde_json::Value;

pub fn read(page: &Document, key: &str) -> Meta {
    let data = linked_data(page);
    let tags = page.select("meta[content]");
    // A name that starts with `/` points into the JSON-LD. The first that has a value wins.
    let all = |names: &str| {
        let values = |name: &str| match data.pointer(name) {
            Some(value) => strings(value),
            None => {
                let has_name = |tag: &&dom_query::NodeRef| {
                    let keys = ["name", "property", "itemprop"].into_iter();
                    keys.filter_map(|key| tag.attr(key)).any(|it| it.eq_ignore_ascii_case(name))
                };
                let found = tags.nodes().iter().filter(has_name);
                found.filter_map(|tag| tidy(&tag.attr("content")?)).collect()
            }
        };
        names.split(' ').map(values).find(|found| !found.is_empty()).unwrap_or_default()
    };
    let first = |names: &str| all(names).into_iter().next();
    let attribute = |selector, name| tidy(&page.select(selector).attr(name)?);
    let urls = [attribute("link[rel=canonical]", "href"), first("og:url /url")];
    let is_address =
        |url: &String| url::Url::parse(url).is_ok_and(|it| it.scheme().starts_with("http"));
    let published = first(
        "citation_publication_date citation_date /datePublished article:published_time datePublished dc.date dcterms.issued dcterms.created pubdate date",
    );
    let published = published.or_else(|| attribute("article time[datetime]", "datetime"));
    let mut authors = all("citation_author /author dc.creator author article:author");
    authors.retain(|author| !is_address(author));
    authors.dedup();
    // Publishers often label the heading, and leave the tags as they were.
    let headings = ["head > title", "h1"].map(|it| one_line(&page.select_single(it).text()));
    let mut titles = headings.into_iter().chain(all("og:title")).chain(all("dc.title"));
    let list =
        |names| Vec::from_iter(all(names).iter().flat_map(|it| it.split(';')).map(String::from));
    let paper = PaperDetails {
        volume: first("citation_volume prism.volume"),
        issue: first("citation_issue prism.number"),
        pages: page_range(first("citation_firstpage"), first("citation_lastpage")),
        publication_types: all("citation_article_type"),
        keywords: list("citation_keywords"),
        ..PaperDetails::default()
    };
    Meta {
        paper: paper.finish("").into(),
        venue: first("citation_journal_title citation_conference_title"),
        retracted: titles.any(|title| retractions::in_title(&title))
            || all("citation_article_type").iter().any(|it| retractions::in_types(it)),
        key: key.into(),
        title: first("citation_title /headline og:title dc.title").unwrap_or_default(),
        authors,
        published: published.and_then(|date| dates::parse(&date)),
        publisher: first(
            "citation_journal_title og:site_name /publisher citation_publisher dc.publisher",
        ),
        url: urls.into_iter().flatten().find(is_address),
        doi: all("citation_doi prism.doi dc.identifier /identifier")
            .iter()
            .find_map(|id| identifiers::doi(id)),
        ..Meta::default()
    }
}

/// The address, perhaps relative, at which a paper's landing page offers its PDF.
pub fn pdf_link(html: &str) -> Option<String> {
    let page = super::limits::parse(html).ok()?;
    let is_link = |tag: &&dom_query::NodeRef| {
        let mut names = ["name", "property"].into_iter().filter_map(|key| tag.attr(key));
        names.any(|it| it.eq_ignore_ascii_case("citation_pdf_url"))
    };
    let tags = page.select("meta[content]");
    tags.nodes().iter().filter(is_link).find_map(|tag| tidy(&tag.attr("content")?))
}

/// The first JSON-LD item that describes an article.
fn linked_data(page: &Document) -> Value {
    let scripts = page.select(r#"script[type="application/ld+json"]"#);
    let parsed = scripts.nodes().iter().filter_map(|it| serde_json::from_str(&it.text()).ok());
    let items = |value: Value| match value.get("@graph").unwrap_or(&value) {
        Value::Array(items) => items.clone(),
        item => vec![item.clone()],
    };
    let is_article =
        |item: &Value| regex!("Article|Posting|Report").is_match(&item["@type"].to_string());
    parsed.flat_map(items).find(is_article).unwrap_or_default()
}

fn strings(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => tidy(&html_escape::decode_html_entities(text)).into_iter().collect(),
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.get("name").map(strings).unwrap_or_default(),
        _ => Vec::new(),
    }
}

fn tidy(text: &str) -> Option<String> {
    Some(one_line(text)).filter(|text| !text.is_empty())
}

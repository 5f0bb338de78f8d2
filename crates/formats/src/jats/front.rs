//! An article's citation, from its front matter.

use crate::xml::{Node, NodeExt};
use crate::xml_inline::{text, text_at, texts_at};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::paper::{self, PaperDetails};
use inquest_document::{Meta, dates, identifiers, retractions};

/// The element that describes the article itself.
pub fn description<'a, 'i>(article: Node<'a, 'i>) -> Option<Node<'a, 'i>> {
    article.first("front/article-meta").or_else(|| article.first("front-stub"))
}

/// Without a key.
pub fn meta(article: Node) -> Meta {
    let Some(own) = description(article) else { return Meta::default() };
    // A meeting abstract takes its journal and issue from the article that holds it.
    let outer = article.ancestors().find(|it| it.name() == "article").unwrap_or(article);
    let issue = description(outer).unwrap_or(own);
    let journal = |path: &str| outer.text_at(&format!("front/journal-meta/{path}"));
    let id = |kind| own.having("article-id", "pub-id-type", kind).map(Node::full_text);
    let titles = ["title-group/article-title", "title-group/subtitle"];
    let authors = Vec::from_iter(own.all("contrib-group/contrib").into_iter().filter_map(author));
    let kind = article.attribute("article-type").unwrap_or_default();
    let (mesh, keywords): (Vec<_>, _) = own.all("kwd-group").into_iter().partition(|group| {
        group.attribute("kwd-group-type").is_some_and(|it| it.eq_ignore_ascii_case("mesh"))
    });
    let terms = |groups: Vec<Node>| groups.into_iter().flat_map(|it| texts_at(it, "kwd")).collect();
    let paper = PaperDetails {
        volume: issue.text_at("volume"),
        issue: issue.text_at("issue"),
        pages: paper::page_range(own.text_at("fpage"), own.text_at("lpage"))
            .or_else(|| own.text_at("elocation-id")),
        publication_types: vec![publication_type(kind)],
        mesh: terms(mesh),
        keywords: terms(keywords),
        registrations: registrations(article, own),
        organisations: authors.iter().filter(|it| it.1).map(|it| it.0.clone()).collect(),
        ..PaperDetails::default()
    };
    Meta {
        title: Vec::from_iter(titles.into_iter().filter_map(|path| text_at(own, path))).join(": "),
        authors: authors.into_iter().map(|it| it.0).collect(),
        published: published(own).or_else(|| published(issue)),
        publisher: journal("publisher/publisher-name"),
        doi: id("doi").as_deref().and_then(identifiers::doi),
        pmid: id("pmid").as_deref().and_then(identifiers::pmid),
        venue: ["journal-title-group/journal-title", "journal-title"].into_iter().find_map(journal),
        retracted: is_retracted(own, kind),
        paper: paper.finish("").into(),
        ..Meta::default()
    }
}

/// `research-article` becomes "Research Article".
fn publication_type(kind: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters))
    };
    Vec::from_iter(kind.split('-').filter(|word| *word != "other").map(capital)).join(" ")
}

/// A name, and whether it is an organisation's.
fn author(contributor: Node) -> Option<(String, bool)> {
    if contributor.attribute("contrib-type").is_some_and(|kind| !kind.starts_with("author")) {
        return None;
    }
    let at = |paths: &str| paths.split(' ').find_map(|path| contributor.first(path));
    if let Some(group) = at("collab collab-alternatives/collab collab-wrap/collab-name") {
        // Its members and its footnote marks may stand inside it.
        let is_name = |it: &Node| {
            it.is_text()
                || matches!(it.name(), "italic" | "bold" | "sc" | "institution" | "named-content")
        };
        let mut name = String::new();
        group.children().filter(is_name).for_each(|part| crate::xml_inline::write(part, &mut name));
        return Some((one_line(&name), true)).filter(|it| !it.0.is_empty());
    }
    let name = at("name name-alternatives/name string-name")?;
    let parts = Vec::from_iter(["surname", "given-names"].iter().filter_map(|it| name.text_at(it)));
    let name = if parts.is_empty() { text(name) } else { parts.join(", ") };
    Some((name, false)).filter(|it| !it.0.is_empty())
}

/// The issue's date, as it is cited, or the day it went online if that is in the same year.
fn published(description: Node) -> Option<String> {
    let date = |kinds: &[&str]| {
        let is_kind = |date: &Node| {
            let kind = ["pub-type", "publication-format"].iter().find_map(|it| date.attribute(*it));
            let kind = date.attribute("date-type").filter(|it| *it != "pub").or(kind);
            kinds.contains(&kind.unwrap_or_default())
        };
        description.all("pub-date").into_iter().filter(is_kind).find_map(|date| {
            let [year, month, day] = ["year", "month", "day"].map(|part| date.text_at(part));
            let parts = [Some(year?), month, day].into_iter().map_while(|part| part);
            dates::parse(&Vec::from_iter(parts).join("-"))
        })
    };
    let issue = date(&["ppub", "print", "collection", "epub-ppub"]);
    let online = date(&["epub", "electronic", "epreprint", "preprint", ""]);
    let is_same_year = |online: &String| issue.as_ref().is_none_or(|it| it[..4] == online[..4]);
    online.filter(is_same_year).or(issue).or_else(|| date(&["nihms-submitted", "pmc-release"]))
}

/// From the front matter and from statements of registration. An introduction or a discussion
/// also names other trials.
fn registrations(article: Node, description: Node) -> Vec<String> {
    let mut texts = Vec::from_iter(description.elements().map(text));
    let links = description.descendants().filter(|it| it.name() == "related-object");
    texts.extend(links.filter_map(|link| link.attribute("document-id")).map(String::from));
    let registry = regex!(r"(?i-u)regist|reg\. no|identifier|clinicaltrials?\.gov");
    let own = regex!(
        r"(?i-u)\b(?:this|the present|our) [\w, -]{0,60}(?:study|trial) (?:\([ -(*-~]*|(?:was|is) (?:\w+ ){0,2}registered[ -~]{0,150})"
    );
    for part in ["front", "body", "back"]
        .into_iter()
        .flat_map(|it| article.all(it))
        .flat_map(Node::elements)
    {
        let title = part.text_at("title").unwrap_or_default();
        let is_about_itself = part.parent().is_some_and(|it| it.name() != "body")
            || regex!("(?i-u)method|design|regist").is_match(&title);
        for words in part.descendants().filter(|it| it.name() == "p").map(Node::full_text) {
            if paper::registrations(&words).is_empty() {
                continue;
            }
            if is_about_itself && (registry.is_match(&words) || registry.is_match(&title)) {
                texts.push(words);
            } else {
                texts.extend(own.find_iter(&words).map(|found| found.as_str().into()));
            }
        }
    }
    texts.iter().flat_map(|text| paper::registrations(text)).collect()
}

fn is_retracted(description: Node, kind: &str) -> bool {
    let links = description.all("related-article");
    let mut relations = links.iter().filter_map(|it| it.attribute("related-article-type"));
    let subjects = texts_at(description, "article-categories/subj-group/subject");
    let is_flag = |it: Node| {
        it.text_at("meta-name").is_some_and(|name| name.ends_with("is-retracted"))
            && it.text_at("meta-value").is_some_and(|value| value == "yes")
    };
    retractions::in_types(&publication_type(kind))
        || relations
            .any(|it| matches!(it, "retraction-forward" | "retracted-article" | "retraction"))
        || subjects.iter().any(|subject| retractions::in_types(subject))
        || description.having("pub-date", "date-type", "retracted").is_some()
        || description.having("history/date", "date-type", "retracted").is_some()
        || description.all("custom-meta-group/custom-meta").into_iter().any(is_flag)
}

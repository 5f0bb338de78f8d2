//! CSL-JSON, for Zotero, pandoc and other citation processors.

use super::works::{Genre, Work, keyword_list};
use super::{Export, Render};
use inquest_document::authors::Name;
use serde_json::{Value, json};

pub const FORMAT: Export = Export {
    names: &["csl-json"],
    help: "The sources, for Zotero and pandoc",
    extension: "json",
    media_type: "application/vnd.citationstyles.csl+json",
    render: Render::Works(render),
};

fn render(works: &[Work]) -> String {
    // The same JSON, but safe inside a web page.
    format!("{:#}\n", Value::from_iter(works.iter().map(item))).replace('<', "\\u003c")
}

fn item(work: &Work) -> Value {
    let date = |parts: &[u16]| (!parts.is_empty()).then(|| json!({ "date-parts": [parts] }));
    let author = |name: &Name| match name {
        Name::Person { family, given } => json!({ "family": family, "given": given }),
        Name::Organisation(name) | Name::Whole(name) => json!({ "literal": name }),
    };
    let kind = match work.genre {
        Genre::Article => "article-journal",
        Genre::Book => "book",
        Genre::Chapter => "chapter",
        Genre::ConferencePaper => "paper-conference",
        Genre::Thesis => "thesis",
        Genre::Preprint => "article",
        Genre::WebPage => "webpage",
        Genre::Report => "report",
        Genre::Other => "document",
    };
    let mut item = json!({
        "id": work.key,
        "type": kind,
        "title": work.title,
        "author": (!work.authors.is_empty()).then(|| Value::from_iter(work.authors.iter().map(author))),
        "issued": date(&work.date),
        "container-title": work.venue,
        "volume": work.paper.volume,
        "issue": work.paper.issue,
        "page": work.paper.pages,
        "genre": work.paper.publication_types.join("; "),
        "keyword": keyword_list(&work.all_keywords()),
        "publisher": work.publisher,
        "DOI": work.doi,
        "PMID": work.pmid,
        "number": work.arxiv.as_ref().map(|id| format!("arXiv:{id}")),
        "URL": work.url,
        "accessed": work.url.as_ref().and(date(&work.accessed)),
        "abstract": work.summary,
        "note": work.labelled_notes().fold(work.note.clone(), |all, line| all + "\n" + &line),
    });
    if let Value::Object(fields) = &mut item {
        fields.retain(|_, value| !value.is_null() && value != "");
    }
    item
}

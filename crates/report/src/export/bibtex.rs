//! BibTeX in UTF-8, with BibLaTeX's fields beside the classic ones.

use super::works::{Genre, Work, date_text, keyword_list};
use super::{Export, Render};
use inquest_document::authors::Name;
use inquest_document::{months, preprints};

pub const FORMAT: Export = Export {
    names: &["bibtex"],
    help: "The sources, for LaTeX",
    extension: "bib",
    media_type: "application/x-bibtex; charset=utf-8",
    render: Render::Works(render),
};

fn render(works: &[Work]) -> String {
    works.iter().map(entry).collect()
}

fn entry(work: &Work) -> String {
    let (kind, venue, publisher) = match work.genre {
        Genre::Article => ("article", "journal", "publisher"),
        Genre::Book => ("book", "booktitle", "publisher"),
        Genre::Chapter => ("incollection", "booktitle", "publisher"),
        Genre::ConferencePaper => ("inproceedings", "booktitle", "publisher"),
        Genre::Thesis => ("phdthesis", "booktitle", "publisher"),
        Genre::Report => ("techreport", "series", "institution"),
        Genre::Preprint | Genre::WebPage | Genre::Other => ("misc", "howpublished", "publisher"),
    };
    let authors: Vec<_> = work.authors.iter().map(author).collect();
    let (paper, list) = (&work.paper, |items: &[String]| Some(escape(&items.join("; "))));
    let fields = [
        // The inner braces keep a style from changing the case.
        ("title", Some(format!("{{{}}}", escape(&work.title)))),
        ("author", Some(authors.join(" and "))),
        ("year", work.date.first().map(u16::to_string)),
        ("date", (work.date.len() > 1).then(|| date_text(&work.date, "-"))),
        (venue, work.venue.as_deref().map(escape)),
        ("volume", paper.volume.as_deref().map(escape)),
        ("number", paper.issue.as_deref().map(escape)),
        ("pages", paper.pages.as_deref().map(|it| escape(it).replace('-', "--"))),
        (publisher, work.publisher.as_deref().map(escape)),
        ("doi", work.doi.as_deref().map(verbatim)),
        ("pmid", work.pmid.as_deref().map(escape)),
        ("eprint", work.arxiv.as_deref().map(verbatim)),
        ("archiveprefix", work.arxiv.as_ref().map(|_| "arXiv".into())),
        ("url", work.url.as_deref().map(verbatim)),
        ("urldate", work.url.as_ref().map(|_| date_text(&work.accessed, "-"))),
        ("abstract", work.summary.as_deref().map(escape)),
        ("keywords", Some(escape(&keyword_list(&work.all_keywords())))),
        ("note", (work.genre == Genre::Preprint).then(|| preprints::TYPE.into())),
        // Scopus's name. Styles would print `type`.
        ("document_type", list(&paper.publication_types)),
        ("mesh", list(&paper.mesh)),
        ("trial_registration", list(&paper.registrations)),
        // Unlike `note`, styles do not print it.
        (
            "annote",
            Some(escape(&[std::slice::from_ref(&work.note), &work.screening].concat().join(" "))),
        ),
    ];
    let mut text = format!("@{kind}{{{},\n", work.key);
    for (name, value) in fields {
        text.extend(value.filter(|it| !it.is_empty()).map(|it| format!("  {name} = {{{it}}},\n")));
    }
    let month = work.date.get(1).and_then(|&it| months::abbreviation(it.into()));
    text.extend(month.map(|month| format!("  month = {},\n", month.to_lowercase())));
    text + "}\n\n"
}

fn author(name: &Name) -> String {
    match name {
        Name::Person { family, given } => format!("{}, {}", escape(family), escape(given)),
        Name::Organisation(name) | Name::Whole(name) => format!("{{{}}}", escape(name)),
    }
}

/// Braces are spelled out, since BibTeX counts even escaped ones.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' => escaped.push_str("\\textbackslash{}"),
            '{' => escaped.push_str("\\textbraceleft{}"),
            '}' => escaped.push_str("\\textbraceright{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            '<' => escaped.push_str("\\textless{}"),
            '>' => escaped.push_str("\\textgreater{}"),
            '#' | '$' | '%' | '&' | '_' => escaped.extend(['\\', c]),
            '-' if escaped.ends_with('-') => escaped.push_str("{}-"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// For fields that are read as they stand: percent-encodes what could end one or run a macro.
fn verbatim(text: &str) -> String {
    let encode = |c: char| match c {
        '\\' | '{' | '}' | '^' | ' ' | '"' => format!("%{:02X}", u32::from(c)),
        _ => c.into(),
    };
    text.chars().map(encode).collect()
}

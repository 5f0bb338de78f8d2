//! The files that a run can be handed on as, and the menu that offers them.

use super::reply::{Reply, not_found};
use super::view::View;
use inquest_common::error::{Error, Result};
use inquest_core::Workflow;
use inquest_engine::last_report;
use inquest_report::export::{EXPORTS, Export, Selection};
use inquest_report::{Format, REPORTS, docx};
use maud::{Markup, html};

const NAME_CHARS: usize = 50;

/// Its label, what it holds, and its query.
type File = (&'static str, &'static str, &'static str);

const WORD: File = ("Word", "the report", "docx");
const PAGE: File = ("Web page", "the report in one file, to send or print", "html");
const RIS: File = ("References", "for Zotero, EndNote or Mendeley", "ris");
const APPENDIX: File = ("Search appendix", "how it searched, in Word", "appendix&as=docx");
const DECISIONS: File = ("Excel", "every record with its decision", "xlsx");

const ANSWER: &[File] =
    &[WORD, ("Excel", "every quote with its source", "xlsx"), RIS, PAGE, APPENDIX];
const TABLE: &[File] = &[("Excel", "the table and its quotes", "xlsx"), WORD, RIS, PAGE, APPENDIX];
const FIRST_LOOK: &[File] = &[WORD, DECISIONS, RIS, PAGE, APPENDIX];
const REVIEW: &[File] = &[
    WORD,
    DECISIONS,
    ("References", "those included, for Zotero or EndNote", "ris"),
    ("Excluded references", "with their reasons", "ris&which=excluded"),
    ("Flow diagram", "PRISMA 2020, as a picture", "flow"),
    ("Methods", "the paragraph and the diagram, in Word", "methods&as=docx"),
    APPENDIX,
    PAGE,
];
/// Each with whether only a review has it.
const OTHERS: [(&str, &str, bool); 7] = [
    ("Markdown", "md", false),
    ("CSV", "csv", false),
    ("Decisions as CSV", "records", true),
    ("BibTeX", "bibtex", false),
    ("CSL", "csl-json", false),
    ("JSON", "json", false),
    ("Graphviz", "dot", false),
];

/// Nothing until there is a report to hand on. A review has one from its start.
pub fn menu(view: &View) -> Markup {
    let files = match view.state.workflow() {
        Workflow::Review if view.state.is_first_look() => FIRST_LOOK,
        Workflow::Review => REVIEW,
        _ if !view.has_report() => return html! {},
        Workflow::Grid => TABLE,
        _ => ANSWER,
    };
    let url = |query| format!("{}?format={query}", view.url("download"));
    html! {
        details.menu id="downloads" {
            summary { "Download" }
            nav aria-label="Download" {
                @for &(label, holds, query) in files {
                    a href=(url(query)) { strong { (label) } " " span.muted { (holds) } }
                }
                p.muted {
                    "For other programs:"
                    @for (label, query, is_of_reviews) in OTHERS {
                        @if view.is_review() || !is_of_reviews { " " a href=(url(query)) { (label) } }
                    }
                }
            }
        }
    }
}

pub fn download(view: &View) -> Result<Reply> {
    let (state, asked) = (view.state, view.request.get("format").unwrap_or("html"));
    let report = Format::find(REPORTS, asked).filter(|it| it.fits(state.workflow()));
    let (part, extension, kind, bytes) = if let Some(format) = report {
        let unwritten = || Error::new("the run has no report yet", "Let it finish, or stop it.");
        let last = last_report(view.ledger, &state.run)?.ok_or_else(unwritten)?;
        let bytes = format.render_stored(&last.state, &last.markdown, &last.seal).into_file();
        let part = if format.render.only_for.is_some() { "table" } else { "report" };
        (part, format.extension, format.media_type, bytes)
    } else if let Some(format) = Format::find(EXPORTS, asked) {
        export(view, format)?
    } else {
        return Ok(not_found());
    };
    // The id tells apart two runs of one question.
    let id = state.short_id().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let name = format!("{}-{part}-{id}.{extension}", slug(&state.start.question));
    Ok(Reply::Download(name, kind, bytes))
}

/// What the file's name calls it, its extension, its media type and its bytes.
fn export(
    view: &View,
    format: &Export,
) -> Result<(&'static str, &'static str, &'static str, Vec<u8>)> {
    let state = view.state;
    format.check(state)?;
    let is_excluded = view.request.get("which") == Some("excluded");
    let part = match format.name() {
        _ if format.lists_sources() && is_excluded => "excluded-references",
        _ if format.lists_sources() => "references",
        "xlsx" | "records" if view.is_review() => "decisions",
        "xlsx" | "csv" => "quotes",
        "appendix" => "search-appendix",
        "flow" => "flow-diagram",
        "dot" => "subquestions",
        name => name,
    };
    let metadata = view.ledger.export_metadata(&state.run)?;
    let for_word = view.request.get("as") == Some(docx::FORMAT.extension);
    if let Some(bytes) = for_word.then(|| format.word(state, &metadata)).flatten() {
        return Ok((part, docx::FORMAT.extension, docx::FORMAT.media_type, bytes));
    }
    let selection = if is_excluded { Selection::Excluded } else { Selection::Included };
    let bytes = format.write(state, &metadata, selection).into_bytes();
    Ok((part, format.extension, format.media_type, bytes))
}

/// The question's first words, in letters and digits alone.
fn slug(question: &str) -> String {
    let question = question.to_lowercase().replace(['\'', '’'], "");
    let mut slug = String::new();
    for word in question.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()) {
        if slug.is_empty() {
            slug.extend(word.chars().take(NAME_CHARS));
        } else if slug.chars().count() + word.chars().count() < NAME_CHARS {
            slug = slug + "-" + word;
        } else {
            break;
        }
    }
    if slug.is_empty() { "inquest".into() } else { slug }
}

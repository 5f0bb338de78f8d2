//! Picks out the sentences of a draft that state a fact, and makes each stand alone.

use super::vocabulary::{WORDS, after};
use super::{marks, subject, terms};
use crate::read::polarity::calls_for_research;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Document, DraftRequest, DraftSentence, Span};
use inquest_document::structure::{Cell, Row, SectionRole, Table};
use inquest_document::{periods, words};

/// How many of a section's earlier subjects a sentence may lean on.
const REMEMBERED: usize = 3;
const SCALES: [(f64, &str); 3] = [(1e3, " thousand"), (1e6, " million"), (1e9, " billion")];

/// Adds a document's sentences to the draft.
pub fn read(document: &Document, draft: &mut DraftRequest) {
    let blank = Document { text: marks::blanked(&document.text), ..document.clone() };
    let spans = blank.sentences(Span::new(0, blank.text.len()));
    let (mut section, mut follows) = (Vec::new(), Vec::<String>::new());
    let mut period = None;
    for (at, &span) in spans.iter().enumerate() {
        let headings = headings(document, span.start);
        if headings != section {
            (section, follows) = (headings.clone(), Vec::new());
            let dated = headings.iter().map(|it| periods::find(it)).rfind(|it| !it.is_empty());
            period = dated.filter(|it| it.len() == 1).map(|it| it[0].0.to_string());
        }
        let next = spans.get(at + 1).map_or(document.text.len(), |it| it.start);
        let (text, plain) = (as_written(document, span, next), marks::tidied(span.of(&blank.text)));
        if is_apparatus(document, span, &headings)
            || headings.contains(&one_line(span.of(&document.text)))
        {
            continue;
        }
        let said = marks::reported(&plain);
        period = main_period(&said).or(period);
        let statements = match document.structure.row_at(span.start) {
            Some((table, row)) => of_row(&blank, table, row),
            None if !is_statement(&plain) => continue,
            None if terms::figures(&plain).is_empty() && plain.ends_with(':') => {
                follows
                    .insert(0, subject::of(&plain).unwrap_or(plain.trim_end_matches(':')).into());
                continue;
            }
            None if terms::figures(&plain).is_empty() && is_own_view(&plain) => {
                draft.skipped.push(text);
                continue;
            }
            None => {
                let heading = headings.last().filter(|it| !terms::of_heading(it).is_empty());
                let heading = heading.filter(|it| it.split(' ').count() <= 3);
                let given = follows.iter().chain(heading).find_map(|it| subject::given(&said, it));
                vec![given.unwrap_or(said)]
            }
        };
        let Some(first) = statements.first() else { continue };
        let subject = subject::of(first).map(String::from);
        let period =
            period.clone().filter(|_| statements.iter().all(|it| periods::find(it).is_empty()));
        draft.sentences.push(DraftSentence {
            text,
            statements,
            headings,
            follows: follows.clone(),
            period,
        });
        // A pronoun after a sentence whose subject is unknown must not reach past it.
        match subject {
            Some(subject) if follows.first() == Some(&subject) => {}
            Some(subject) => {
                follows.retain(|it| subject::owner(it).is_some());
                follows.insert(0, subject);
            }
            None => follows.clear(),
        }
        follows.truncate(REMEMBERED);
    }
}

/// The period that a sentence speaks of, which one that it compares with is not.
fn main_period(text: &str) -> Option<String> {
    let is_main = |at: usize| {
        !regex!(r"(?i)\b(from|than|since|compared|versus|vs|founded)\b").is_match(&text[..at])
    };
    periods::find(text).into_iter().find(|it| is_main(it.1.start)).map(|it| it.0.to_string())
}

fn headings(document: &Document, at: usize) -> Vec<String> {
    let place = document.place(at);
    let title = Some(document.meta.title.clone()).filter(|it| *it != document.meta.key);
    let mut all = Vec::from_iter(title.into_iter().chain(place.section).chain(place.heading));
    all.dedup();
    all
}

/// With the marks that follow its full stop, and without a bullet.
fn as_written(document: &Document, span: Span, next: usize) -> String {
    let after = Span::new(span.end, next).of(&document.text).lines().next().unwrap_or_default();
    let text = one_line(&format!("{}{after}", span.of(&document.text)));
    regex!(r"^(?:[-*•+>]|[0-9]{1,2}[.)]) | ?\([ ,;]*\)").replace_all(&text, "").into()
}

/// A list of sources, a footnote or a declaration.
fn is_apparatus(document: &Document, span: Span, headings: &[String]) -> bool {
    let before = document.text.get(..span.start).unwrap_or_default();
    let paragraph = &document.text[before.rfind('\n').map_or(0, |at| at + 1)..];
    let section = document.structure.section_at(span.start);
    regex!(r"\A(?:[⁰¹²³⁴⁵⁶⁷⁸⁹]+ |\^[\w-]+ |\[[0-9]+\]:? |Sources?: )").is_match(paragraph)
        || section.is_some_and(|it| it.role == SectionRole::Declarations)
        || headings.last().is_some_and(|it| names_apparatus(it))
}

fn names_apparatus(heading: &str) -> bool {
    after(&WORDS.apparatus, heading.trim_matches(|c: char| !c.is_alphabetic())) == Some("")
}

/// Not a question, a line of code, or a few words such as a byline.
fn is_statement(text: &str) -> bool {
    let count = words::spans(text).count();
    let is_code = regex!(r"[{};]$|^(?:\$ |//|#include|def |import )|\w\(\)|\w = \w+[.(\[]\w")
        .is_match(text)
        && !text.contains(", ")
        && subject::of(text).is_none();
    let is_label = !text.ends_with(['.', '!', ':', '。', '"', '”'])
        && count < 6
        && subject::of(text).is_none()
        && terms::figures(text).iter().all(|it| it.currency.or(it.unit).is_none());
    let asks = text.trim_end_matches(['"', '”', ')']).ends_with(['?', '？']);
    count >= 2 && !is_code && !is_label && !asks
}

fn is_own_view(text: &str) -> bool {
    let guides = WORDS.parts.find(text).is_some_and(|it| {
        let is_opening = text[..it.start()].split_whitespace().count() <= 2;
        is_opening && WORDS.guides.is_in(text) && !text.contains(" that ")
    });
    guides || WORDS.opinions.is_in(text) || calls_for_research(text)
}

/// One for each cell, such as "Norvik Revenue was $4 million."
fn of_row(document: &Document, table: &Table, row: &Row) -> Vec<String> {
    let label = marks::tidied(&marks::blanked(&row.path.join(" ")));
    let statement = |cell: &Cell| {
        let header = table.columns.get(cell.column).map(|it| it.path.join(" ")).unwrap_or_default();
        let mut text = marks::tidied(cell.span.of(&document.text));
        if names_apparatus(&header) || !text.contains(char::is_alphanumeric) || text == "n/a" {
            return None;
        }
        if let Some(value) = cell.value.as_ref().filter(|_| !text.contains(char::is_alphabetic)) {
            text.extend(SCALES.iter().find(|it| Some(it.0) == value.scale).map(|it| it.1));
            let unit =
                value.unit.as_ref().filter(|_| text.starts_with(|c: char| c.is_ascii_digit()));
            text.extend(unit.filter(|it| !text.contains(*it)).map(|it| format!(" {it}")));
        }
        // A note on the scale or the unit has been moved to the figure.
        let name = format!("{label} {header}");
        let name = if cell.value.is_some() {
            regex!(r"\([^()]*(?:[$€£%]|illions?|housands?)[^()]*\)").replace_all(&name, "")
        } else {
            name.into()
        };
        Some(match subject::of(&text) {
            Some(_) => format!("{label}: {text}"),
            None => format!("{} was {text}.", one_line(&name)),
        })
    };
    let statements = Vec::from_iter(row.cells.iter().filter_map(statement));
    let is_label_alone = statements.is_empty() && subject::of(&label).is_some();
    if is_label_alone { vec![label] } else { statements }
}

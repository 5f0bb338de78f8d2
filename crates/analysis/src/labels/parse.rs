//! Reads a qrels file.

use super::faults::{Faults, quoted};
use super::qrels::{Label, Qrels};
use inquest_common::bounded::{MB, read_file};
use inquest_common::error::{Error, Result};
use std::collections::BTreeMap;
use std::path::Path;

const MAX_BYTES: u64 = 32 * MB;
/// The header is looked for, and the delimiter told, in this many lines.
const HEAD_LINES: usize = 20;

/// Column names, without case or punctuation. Of several id columns, the first here is used.
const QUERY: &str = "queryid qid topicid questionid query topic question";
const RECORD: &str =
    "corpusid docid documentid recordid docno paperid record doc document key id doi";
const SCORE: &str =
    "score relevance relevant rel label labelincluded included include judgment judgement grade";

const LAYOUT: &str = "Each line needs a query id, a record id and a numeric score: 1 for relevant, \
    0 for not. Correct or remove those lines. For other columns or another order, start with a \
    header that names `query-id`, `corpus-id` and `score`.";

/// Reads BEIR's three columns, TREC's four, or the columns that a header names.
pub fn read_qrels(path: &Path) -> Result<Qrels> {
    let bytes = read_file(path, MAX_BYTES, "a labels file")?;
    let text = inquest_common::decode::text(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    let (delimiter, header) = layout(&text);
    let mut rows = rows(&text, delimiter).peekable();
    let mut faults = Faults::default();
    let mut columns = None;
    if let Some((at, names)) = &header {
        // A title may stand above the header, but a label there would be lost.
        while let Some((line, cells)) = rows.next_if(|(line, _)| line <= at) {
            if delimiter != b' ' && label(&cells, None, delimiter).is_ok() {
                faults.add(line, || "a label stands above the header".into());
            }
        }
        columns = Some(Columns::named(names).map_err(|cause| {
            let next = "Keep one such column, and rename or remove the others.";
            Error::new(format!("{}, line {at}: {cause}", path.display()), next)
        })?);
    }
    let mut queries: BTreeMap<String, BTreeMap<String, Label>> = BTreeMap::new();
    for (line, cells) in rows {
        let is_header = header.as_ref().is_some_and(|(_, names)| *names == cells);
        match label(&cells, columns.as_ref(), delimiter) {
            Ok((query, record, relevant)) => {
                let labels = queries.entry(query.into()).or_default();
                let first = labels.entry(record.into()).or_insert(Label { relevant, line });
                if first.relevant != relevant {
                    faults.add(line, || {
                        format!("{} has the opposite label on line {}", quoted(record), first.line)
                    });
                }
            }
            Err(_) if is_header || cells[0].starts_with("# ") => {}
            Err(cause) => faults.add(line, || cause),
        }
    }
    faults.refuse(path, "cannot be read as labels", LAYOUT)?;
    if queries.is_empty() {
        let next = "Each line needs a query id, a record id and a score, with tabs between.";
        return Err(Error::new(format!("{}: it holds no labels", path.display()), next));
    }
    Ok(Qrels { path: path.into(), queries })
}

/// The delimiter, and the header with its line if there is one.
fn layout(text: &str) -> (u8, Option<(usize, Vec<String>)>) {
    for delimiter in *b"\t;,| " {
        let mut head = rows(text, delimiter).take(HEAD_LINES);
        let is_header =
            |cells: &[String]| [RECORD, SCORE].iter().all(|names| !places(cells, names).is_empty());
        if let Some(header) = head.find(|(_, cells)| is_header(cells)) {
            return (delimiter, Some(header));
        }
    }
    let head = || text.lines().filter(|line| !line.trim().is_empty()).take(HEAD_LINES);
    let is_usual =
        |it: &u8| 2 * head().filter(|l| l.contains(*it as char)).count() >= head().count();
    (b"\t;,|".iter().copied().find(is_usual).unwrap_or(b' '), None)
}

/// Each row that is not blank, with the line on which it starts.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(move |row| {
        let start = row.position()?;
        let blank = text.bytes().skip(start.byte() as usize).take_while(|&it| it == b'\n').count();
        let mut cells = Vec::from_iter(row.iter().map(|cell| cell.trim().to_string()));
        cells.retain(|cell| delimiter != b' ' || !cell.is_empty());
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some((start.line() as usize + blank, cells))
    })
}

/// The cells that hold one of these names, in the order of the names.
fn places(cells: &[String], names: &str) -> Vec<usize> {
    let plain = Vec::from_iter(cells.iter().map(|cell| plain(cell)));
    let of = |name| Vec::from_iter((0..cells.len()).filter(|&at| plain[at] == name));
    names.split(' ').flat_map(of).collect()
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

struct Columns {
    query: Option<usize>,
    record: usize,
    score: usize,
    count: usize,
}

impl Columns {
    fn named(header: &[String]) -> Result<Self, String> {
        let [queries, records, mut scores] = [QUERY, RECORD, SCORE].map(|it| places(header, it));
        // Outside BEIR's own header, a `score` beside an `included` may be a ranker's.
        let beir = places(header, "score");
        if !beir.is_empty() && !places(header, "corpusid").is_empty() {
            scores = beir;
        }
        for (found, what) in [(&queries, "query"), (&records, "record"), (&scores, "score")] {
            if let [first, second, ..] = found[..]
                && (what == "score" || plain(&header[first]) == plain(&header[second]))
            {
                let (first, second) = (quoted(&header[first]), quoted(&header[second]));
                return Err(format!("both {first} and {second} could be the {what} column"));
            }
        }
        let query = queries.first().copied();
        Ok(Self { query, record: records[0], score: scores[0], count: header.len() })
    }
}

/// A row's query, record and relevance, or what is wrong with it.
fn label<'a>(
    cells: &'a [String],
    columns: Option<&Columns>,
    delimiter: u8,
) -> Result<(&'a str, &'a str, bool), String> {
    let cell = |at: usize| cells.get(at).map_or("", String::as_str);
    let (query, record, score) = match columns {
        Some(it) if cells.len() > it.count => {
            return Err(format!("it has {} columns, and the header {}", cells.len(), it.count));
        }
        Some(it) => (it.query.map(cell), cell(it.record), cell(it.score)),
        None => {
            let filled = cells.iter().map(String::as_str).filter(|it| !it.is_empty());
            match Vec::from_iter(filled)[..] {
                [query, record, score] | [query, _, record, score] => (Some(query), record, score),
                ref other => return Err(format!("3 or 4 columns are needed, not {}", other.len())),
            }
        }
    };
    // A quotation mark that is never closed takes in the labels below it.
    let is_label = |line: &str| {
        let cells = Vec::from_iter(line.split(delimiter as char).map(String::from));
        columns.is_none_or(|it| cells.get(it.score).is_some_and(|it| number(it).is_some()))
    };
    if cells.iter().any(|cell| cell.lines().skip(1).any(is_label)) {
        return Err("a quotation mark is not closed".into());
    }
    match number(score) {
        _ if query == Some("") => Err("it has no query id".into()),
        _ if record.is_empty() => Err("it has no record id".into()),
        None if score.is_empty() => Err("it has no score".into()),
        None => Err(format!("the score {} is not a number", quoted(score))),
        Some(score) => Ok((query.unwrap_or_default(), record, score > 0.0)),
    }
}

/// Only a score's sign counts, so a comma in it is harmless however it was meant.
fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
}

//! Finds a document's primary statements by their titles and their rows.

use super::labels::TableLabels;
use crate::companies::measures::{CUES, Measure, Measures, Statement, Words};
use inquest_document::structure::{Row, SectionRole, Table};

/// A title has no more words than this, and a sentence that mentions a statement has more.
const MAX_TITLE_WORDS: usize = 9;
/// A statement without a title has at least this many of its usual rows.
const UNTITLED_ROWS: usize = 6;
/// No more text than this stands between two pages of one statement.
const MAX_GAP_BYTES: usize = 600;

/// A table is the statement only if it has one of the measures in each group.
const MARKS: [(Statement, &[&[&str]]); 3] = [
    (Statement::Income, &[&["revenue", "operating_income"], &["net_income", "pretax_income"]]),
    (Statement::BalanceSheet, &[&["total_assets", "current_assets"]]),
    (Statement::CashFlow, &[&["operating_cash_flow"]]),
];

pub fn mark(measures: &Measures, tables: &[Table], sheets: &mut [TableLabels]) {
    for (statement, marks) in MARKS {
        let scored = sheets.iter().enumerate().filter(|it| it.1.statement.is_none());
        let scored =
            scored.filter_map(|(at, it)| Some((score(measures, it, statement, marks)?, at)));
        let Some((_, first)) = scored.min_by_key(|&(score, at)| (-score, at)) else { continue };
        sheets[first].statement = Some(statement);
        if statement == Statement::BalanceSheet {
            name_total_assets(&tables[first], &mut sheets[first]);
        }
        for at in first + 1..sheets.len() {
            let gap = tables[at].span.start.saturating_sub(tables[at - 1].span.end);
            let sheet = &sheets[at];
            let is_same = |part: usize| sheet.context[part].has(&sheets[first].context[part]);
            let goes_on = match sheet.context[1].is_empty() {
                true => is_same(2) || gap < MAX_GAP_BYTES / 10,
                false => is_same(1),
            };
            if gap > MAX_GAP_BYTES || !goes_on || is_another(measures, sheet, statement) {
                break;
            }
            sheets[at].statement = Some(statement);
        }
    }
    sheets.iter_mut().filter(|it| it.statement.is_some()).for_each(drop_shared_headers);
}

fn has(sheet: &TableLabels, measure: &Measure) -> bool {
    sheet.lines.iter().flat_map(|it| &it.names).any(|it| measure.rank_of_row(it).is_some())
}

fn has_marks(measures: &Measures, sheet: &TableLabels, marks: &[&[&str]]) -> bool {
    let has_one =
        |ids: &&[&str]| ids.iter().filter_map(|id| measures.get(id)).any(|it| has(sheet, it));
    marks.iter().all(has_one)
}

fn is_another(measures: &Measures, sheet: &TableLabels, own: Statement) -> bool {
    let mut others = MARKS.iter().filter(|it| it.0 != own);
    sheet.statement.is_some() || others.any(|it| has_marks(measures, sheet, it.1))
}

fn score(
    measures: &Measures,
    sheet: &TableLabels,
    statement: Statement,
    marks: &[&[&str]],
) -> Option<i32> {
    if sheet.lines.len() < 3 || !has_marks(measures, sheet, marks) {
        return None;
    }
    let titles = CUES.titles.get(&statement)?;
    let is_title = |it: &&Words| {
        it.has_any(titles) && it.without_any(&CUES.plain).terms().len() <= MAX_TITLE_WORDS
    };
    let title = sheet.context.iter().find(is_title);
    let own = measures.all().iter().filter(|it| it.statement == Some(statement));
    let rows = own.filter(|it| has(sheet, it)).count();
    let is_aside = match title {
        Some(title) => title.has_any(&CUES.aside),
        None => sheet.context.iter().any(|it| it.has_any(&CUES.aside)),
    };
    // "Results of operations" also heads a segment's few rows, so only a statement's name will do.
    let is_named =
        title.is_some_and(|it| !it.has_any(&CUES.digest) && !it.has(&Words::of("results")));
    if is_aside || rows < if is_named { 2 } else { UNTITLED_ROWS } {
        return None;
    }
    let place = match sheet.role {
        SectionRole::FinancialStatements => 2,
        SectionRole::Notes => -1,
        _ => 0,
    };
    // Among equals the first wins, since a subsidiary's statements follow the company's.
    Some(8 * i32::from(is_named) + 6 * i32::from(rows >= UNTITLED_ROWS) + place)
}

/// Words over every column are part of the title. "As adjusted" there means restated.
fn drop_shared_headers(sheet: &mut TableLabels) {
    let all = sheet.columns.clone();
    let is_shared = |term: &str| {
        all.len() > 1 && all.iter().all(|column| column.terms().iter().any(|it| it == term))
    };
    let restated = Words::of("adjusted");
    for column in &mut sheet.columns {
        *column = column.keeping(|term| !is_shared(term)).without(&restated);
    }
}

/// Some balance sheets leave their two totals without labels. They are equal.
fn name_total_assets(table: &Table, sheet: &mut TableLabels) {
    let Some((last, above)) = table.rows.split_last() else { return };
    let values = |row: &Row| Vec::from_iter(row.cells.iter().map(|it| it.value.clone()));
    let total = above.iter().position(|it| it.path.is_empty() && values(it) == values(last));
    if let Some(at) = total {
        sheet.lines[at].names = vec![Words::of("total assets")];
    }
}

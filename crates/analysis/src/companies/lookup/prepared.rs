//! What is worked out once for each document, however many figures are looked up in it.

use super::calendar::{Calendar, Time};
use super::labels::{Coverage, TableLabels};
use super::statements;
use crate::companies::measures::{Measure, Measures};
use inquest_document::Document;
use inquest_document::structure::Table;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The totals that show whether a table is of the whole company.
const TOTALS: [&str; 4] = ["revenue", "operating_income", "net_income", "total_assets"];

pub struct Prepared {
    pub calendar: Calendar,
    /// One for each of the document's tables.
    pub sheets: Vec<TableLabels>,
    /// The currency of most of its cells.
    pub currency: Option<String>,
    /// Its statements are in thousands or more, so a sum of money with no scale has lost it.
    pub is_scaled: bool,
}

type Kept = Vec<(Weak<Document>, String, Arc<Prepared>)>;

/// Those of the documents that are still in use, each with the measures that it was made with.
fn kept() -> MutexGuard<'static, Kept> {
    static KEPT: Mutex<Kept> = Mutex::new(Vec::new());
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Prepared {
    pub fn of(measures: &Measures, document: &Arc<Document>) -> Arc<Self> {
        let (key, own) = (Arc::downgrade(document), measures.own_text());
        let known =
            kept().iter().find(|it| it.0.ptr_eq(&key) && it.1 == own).map(|it| it.2.clone());
        known.unwrap_or_else(|| {
            let prepared = Arc::new(Self::new(measures, document));
            let mut kept = kept();
            kept.retain(|it| it.0.strong_count() > 0);
            kept.push((key, own.into(), prepared.clone()));
            prepared
        })
    }

    pub fn has_statements(&self) -> bool {
        self.sheets.iter().any(|it| it.statement.is_some())
    }

    fn new(measures: &Measures, document: &Document) -> Self {
        let (tables, calendar) = (&document.structure.tables, Calendar::of(document));
        let mut sheets = Vec::from_iter(tables.iter().map(|it| TableLabels::new(document, it)));
        statements::mark(measures, tables, &mut sheets);
        for measure in TOTALS.iter().filter_map(|id| measures.get(id)) {
            let values = |table, sheet: &TableLabels| values(measure, table, sheet, &calendar);
            let own = tables.iter().zip(&sheets).filter(|it| it.1.statement == measure.statement);
            let known = Vec::from_iter(own.flat_map(|(table, sheet)| values(table, sheet)));
            for (table, sheet) in tables.iter().zip(&mut sheets) {
                for (time, value) in values(table, sheet) {
                    let same = Vec::from_iter(known.iter().filter(|it| it.0.is(&time)));
                    if same.iter().any(|it| (it.1 - value).abs() <= value.abs() / 500.0) {
                        sheet.coverage = Coverage::Whole;
                    } else if !same.is_empty() && sheet.coverage == Coverage::Unknown {
                        sheet.coverage = Coverage::Part;
                    }
                }
            }
        }
        let mut currencies = BTreeMap::new();
        let cells = tables.iter().flat_map(|it| &it.rows).flat_map(|it| &it.cells);
        for unit in cells.filter_map(|it| it.value.as_ref()?.unit.as_deref()) {
            *currencies.entry(unit).or_insert(0) += usize::from(is_currency(unit));
        }
        let currency = currencies.into_iter().filter(|it| it.1 > 0).max_by_key(|it| it.1);
        let mut pairs = tables.iter().zip(&sheets);
        let is_scaled = pairs.any(|it| it.1.statement.is_some() && it.0.scale.is_some());
        Self { calendar, sheets, currency: currency.map(|it| it.0.into()), is_scaled }
    }
}

fn values(
    measure: &Measure,
    table: &Table,
    sheet: &TableLabels,
    calendar: &Calendar,
) -> Vec<(Time, f64)> {
    let rows = table.rows.iter().zip(&sheet.lines);
    let rows = rows.filter(|it| measure.rank_of_row(it.1.label()).is_some());
    let cells = rows.flat_map(|it| &it.0.cells);
    let cells = cells.filter(|cell| sheet.columns.get(cell.column).is_some_and(|it| it.is_empty()));
    let values = cells.filter_map(|it| it.value.as_ref());
    let money = values.filter(|it| it.unit.as_deref().is_none_or(is_currency) && it.number != 0.0);
    let dated = money
        .map(|it| Some((calendar.time(it.period.as_ref()?, Some(measure.kind))?, it.amount())));
    dated.flatten().collect()
}

pub fn is_currency(unit: &str) -> bool {
    unit.len() == 3 && unit.bytes().all(|it| it.is_ascii_uppercase())
}

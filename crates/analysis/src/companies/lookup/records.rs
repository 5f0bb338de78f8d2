//! Figures from a user's table with a column for the company. Its measures and its years may each
//! go across or down.

use super::calendar::Time;
use super::candidate::{Candidate, Place, Reading, Source};
use super::prepared::is_currency;
use super::target::{Fit, Target};
use crate::companies::measures::{CUES, Measures, Unit, Words};
use crate::companies::names;
use inquest_common::{pattern, regex};
use inquest_document::structure::{Cell, Row, Table};
use inquest_document::{Document, Period, amounts, periods};

/// Where a field stands in a row.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Label,
    Column(usize),
}

struct Layout {
    company: Slot,
    year: Option<Slot>,
    quarter: Option<Slot>,
    measure: Option<Slot>,
    scope: Option<Slot>,
    units: Vec<Slot>,
}

impl Layout {
    fn of(document: &Document, table: &Table) -> Option<Self> {
        // A filing's own tables of names list its peers or its subsidiaries.
        if document.meta.filing.is_some() {
            return None;
        }
        let columns = table.columns.iter().enumerate().map(|(at, it)| (Slot::Column(at), &it.path));
        let headers = [(Slot::Label, &table.stub)].into_iter().chain(columns);
        let headers =
            Vec::from_iter(headers.map(|(slot, path)| (slot, Words::of(&path.join(" ")))));
        let all = |names: &[Words]| {
            let slots =
                names.iter().flat_map(|name| headers.iter().filter(move |it| it.1 == *name));
            Vec::from_iter(slots.map(|it| it.0))
        };
        let (first, names) = (|names: &[Words]| all(names).first().copied(), &CUES.columns);
        Some(Self {
            company: first(&names.company)?,
            year: first(&names.year),
            quarter: first(&names.quarter),
            measure: first(&names.measure),
            scope: first(&names.scope),
            units: all(&names.unit),
        })
    }
}

fn field<'a>(document: &'a Document, row: &'a Row, slot: Slot) -> &'a str {
    match slot {
        Slot::Label => row.path.last().map_or("", |it| it),
        Slot::Column(at) => {
            row.cells.iter().find(|it| it.column == at).map_or("", |it| it.span.of(&document.text))
        }
    }
}

/// The companies that a document's tables list, as often as they do.
pub fn companies(document: &Document) -> Vec<&str> {
    let mut all = Vec::new();
    for table in &document.structure.tables {
        let Some(layout) = Layout::of(document, table) else { continue };
        let is_dated = |row: &&Row| {
            row.cells.iter().any(|it| period(document, &layout, table, row, it).is_some())
        };
        all.extend(
            table.rows.iter().filter(is_dated).map(|row| field(document, row, layout.company)),
        );
    }
    all.retain(|it| !Words::of(it).is_empty());
    all.dedup();
    all
}

pub fn read(measures: &Measures, source: &Source, target: &Target) -> Vec<Candidate> {
    let (document, mut found) = (source.document, Vec::new());
    for table in &document.structure.tables {
        let Some(layout) = Layout::of(document, table) else { continue };
        let mut last = ("", false);
        for row in &table.rows {
            let company = field(document, row, layout.company);
            if company != last.0 {
                last = (company, names::is_same(company, &source.company));
            }
            let scope = layout.scope.map(|it| field(document, row, it));
            let scope = scope
                .filter(|it| !Words::of(it).without_any(&CUES.plain).is_empty() && *it != "All");
            let fits = match (&target.scope, scope) {
                (Some(wanted), Some(scope)) => wanted.fit(scope, &Words::default()) == Some(1.0),
                (wanted, scope) => wanted.is_none() && scope.is_none(),
            };
            if !last.1 || !fits {
                continue;
            }
            for cell in &row.cells {
                let read = candidate(measures, source, target, &layout, (table, row, cell));
                let Some(mut read) = read else { continue };
                (read.figure.company, read.figure.scope) =
                    (company.into(), scope.map(String::from));
                found.push(read);
            }
        }
    }
    found
}

fn period(
    document: &Document,
    layout: &Layout,
    table: &Table,
    row: &Row,
    cell: &Cell,
) -> Option<Period> {
    let value = cell.value.as_ref()?;
    let own = [layout.year, layout.quarter].map(|it| it.map_or("", |it| field(document, row, it)));
    let quarter =
        if regex!("^[1-4]$").is_match(own[1]) { format!("Q{}", own[1]) } else { own[1].into() };
    let header = table.columns.get(cell.column)?.path.join(" ");
    let named = [format!("{} {quarter}", own[0]), format!("{header} {quarter}")];
    // "2026E" and "2026 forecast" are not results.
    let forecast = pattern!(r"(?i)[0-9] ?[efb]\b|\b(?:est|forecast|budget|plan|target|project)");
    let named =
        named.iter().find_map(|it| Some((periods::find(it).first()?.0, forecast.is_match(it))));
    match named {
        Some((period, is_forecast)) => (!is_forecast).then_some(period),
        None => Some(Period::year(value.period.as_ref()?.end.parse().ok()?, false)),
    }
}

fn candidate(
    measures: &Measures,
    source: &Source,
    target: &Target,
    layout: &Layout,
    (table, row, cell): (&Table, &Row, &Cell),
) -> Option<Candidate> {
    let (document, value) = (source.document, cell.value.as_ref()?);
    if [layout.year, layout.quarter].contains(&Some(Slot::Column(cell.column))) {
        return None;
    }
    let header = table.columns.get(cell.column)?.path.join(" ");
    let own = bare(&header);
    let is_unnamed = Words::of(&own).is_empty() || CUES.columns.value.contains(&Words::of(&own));
    let label = match (is_unnamed, layout.measure) {
        (false, None) => &header,
        (false, Some(_)) => return None,
        (true, Some(slot)) => field(document, row, slot),
        (true, None) => table.caption.as_deref().or(document.heading(table.span.start))?,
    };
    let name = bare(label);
    let is_named = target.basis == super::Basis::Reported
        && measures.named(&name).zip(target.measure).is_some_and(|(a, b)| a.id == b.id);
    let fit = target.fit(&Words::of(&name)).or(is_named.then_some(Fit::EXACT))?;
    let notes = layout.units.iter().map(|&it| field(document, row, it)).chain([label, &header]);
    let notes = Vec::from_iter(notes).join(" ").replace('_', " ");
    let unit = value
        .unit
        .clone()
        .or_else(|| currency(&notes))
        .or_else(|| notes.contains('%').then(|| "%".into()));
    let unit = match (target.unit(), unit) {
        (Some(Unit::Count), None) => target.name.clone(),
        (Some(Unit::Shares), None) => "shares".into(),
        // Without its sign, 0.25 may be a quarter or a quarter of one percent.
        (Some(Unit::Percent), unit) => unit.filter(|it| it == "%")?,
        (Some(Unit::Money | Unit::PerShare), Some(unit)) if !is_currency(&unit) => return None,
        (_, unit) => unit.unwrap_or_default(),
    };
    let is_scalable = unit != "%" && target.unit() != Some(Unit::PerShare);
    let scale = value.scale.or_else(|| scale(&notes)).filter(|_| is_scalable).unwrap_or(1.0);
    let period = period(document, layout, table, row, cell)?;
    let time = Time::named(period, target.kind());
    let is_outflow = target.measure.is_some_and(|it| it.outflow && !it.reverses);
    let number = if is_outflow { value.number.abs() } else { value.number };
    let reading =
        Reading { value: number * scale, unit, scale, time, quote: row.span, cell: cell.span };
    Some(source.candidate(target, &name, reading, Place::Records, fit))
}

/// A header without its period and its units.
fn bare(header: &str) -> String {
    let header =
        regex!(r"(?i)\([^)]*\)|\b(?:fy ?)?(?:19|20)[0-9]{2}\b|\bfy ?[0-9]{2}\b|\bq[1-4]\b")
            .replace_all(&header.replace('_', " "), " ")
            .into_owned();
    let is_unit = |word: &&str| {
        scale(word).is_some() || currency(word).is_some() || ["in", "%"].contains(word)
    };
    let mut words = Vec::from_iter(header.split([' ', ',']).filter(|it| !it.is_empty()));
    while words.pop_if(|it| is_unit(it)).is_some() {}
    words.join(" ")
}

fn scale(note: &str) -> Option<f64> {
    let word = regex!(
        r"(?i)(?:^|[ ($€£¥]|usd|eur|gbp)(?:(k|thousands?|'?000s?)|(m|mn|mm|millions?)|(b|bn|billions?))(?:$|[ )])"
    );
    let found = word.captures(note)?;
    (1..=3).find(|&it| found.get(it).is_some()).map(|it| 1000f64.powi(it as i32))
}

fn currency(note: &str) -> Option<String> {
    let mut words = regex!(r"[A-Z]{0,2}\$|[€£¥₹₩]|\b[A-Za-z]{3}\b").find_iter(note);
    let code =
        words.find_map(|it| amounts::parse(&format!("{} 1", it.as_str().to_uppercase()))?.currency);
    code.map(String::from)
}

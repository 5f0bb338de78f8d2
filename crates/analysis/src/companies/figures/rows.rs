//! Reads the figures in a table's row from its cells and headers.

use super::amounts::Amount;
use super::basis::says_adjusted;
use super::context::{Context, Scope};
use super::measures::{self, Mention};
use super::phrases::{self, bare};
use super::sentence::Sentence;
use super::subject::Subject;
use inquest_common::pattern;
use inquest_core::record::{Change, Document, Metric, Quantity};
use inquest_document::firms::firm;
use inquest_document::periods::{self, Period};
use inquest_document::structure::{Cell, Fact, Row, Table};

/// A quantity for each cell that has a unit or a scale.
pub fn read(table: &Table, row: &Row, context: &Context) -> Vec<Quantity> {
    let Document { meta, text, structure, .. } = context.document;
    let headers = |cell: &Cell| Some(table.columns.get(cell.column)?.path.join(" "));
    let is_adjusted = says_adjusted(&table.stub.join(" ").to_lowercase());
    let figure = |cell: &Cell, amount: &Amount| {
        let column =
            headers(cell).filter(|it| !is_adjusted && !says_adjusted(&it.to_lowercase()))?;
        if !measures::find(&column.to_ascii_lowercase()).is_empty() {
            return by_company(text, row.path.last()?, &column, amount, context);
        }
        let next = structure.facts.partition_point(|it| it.span.end <= cell.span.start);
        let fact = structure.facts.get(next).filter(|it| it.span.start < cell.span.end);
        let mut figure = by_period(&row.path, fact, amount, context)?;
        let tagged = fact.and_then(|it| meta.filing.as_ref()?.fiscal_period(&it.period));
        figure.period = Some(tagged.or_else(|| period(row, cell, &column, context))?);
        figure.forecast = pattern!(r"(?i-u)outlook|guidance|forecast").is_match(&column);
        Some(figure)
    };
    let quantity = |cell: &Cell| {
        let amount = Amount::of_cell(cell, text)?;
        Some(figure(cell, &amount).unwrap_or_else(|| amount.quantity(text)))
    };
    row.cells.iter().filter_map(quantity).collect()
}

/// The row names a measure, and each column a period.
fn by_period(
    path: &[String],
    fact: Option<&Fact>,
    amount: &Amount,
    context: &Context,
) -> Option<Quantity> {
    let (name, sections) = path.split_last()?;
    let section = sections.last().map_or("", String::as_str);
    let mut figure = measured(&context.document.text, name, amount)?;
    let is_whole = match (fact, section) {
        (Some(fact), _) => fact.dimensions.is_empty(),
        (_, "") => matches!(context.scope(""), Scope::Company),
        _ => pattern!(r"(?i-u)consolidated|activities|operating expenses").is_match(section),
    };
    figure.company = Some(context.issuer.clone().filter(|_| is_whole)?);
    Some(figure)
}

/// The row names a company, and each column a measure.
fn by_company(
    text: &str,
    label: &str,
    column: &str,
    amount: &Amount,
    context: &Context,
) -> Option<Quantity> {
    let is_name = matches!(phrases::names(label, "")[..], [only] if only.len() == label.len());
    (is_name && context.issuer.is_none() && !label.starts_with("Other")).then_some(())?;
    let sentence = Sentence::new(column, &[], context);
    let mut figure =
        measured(text, &format!("{} {}", sentence.plain.trim(), brackets(column)), amount)?;
    let mut of = Quantity::default();
    Subject::implied(*sentence.mentions.first()?).describe(&sentence, 0, &mut of)?;
    (figure.market, figure.place, figure.company) = (of.market, of.place, Some(firm(label)));
    figure.period = periods::find(column).first().map(|it| it.0).or(context.document_date.reported);
    (figure.metric != Metric::MarketSize && phrases::places(label).is_empty()).then_some(figure)
}

fn brackets(label: &str) -> &str {
    label.find('(').map_or("", |at| &label[at..])
}

/// The figure in a cell, if its label is a measure and nothing else.
fn measured(text: &str, label: &str, amount: &Amount) -> Option<Quantity> {
    let label = label.to_ascii_lowercase();
    let Mention { mut metric, mut measure, span } = *measures::find(&label).first()?;
    let rest = pattern!(r"\([^()]*\)").replace_all(&label[span.end..], "");
    let is_of_revenue =
        pattern!(r"as a (?:%|percentage) of (?:net sales|revenue)").is_match(&label);
    let is_change = matches!(rest.trim(), "% change" | "growth") || measure == "comparable sales";
    let front = bare(&label[..span.start]);
    if !matches!(&*front, "" | "diluted") || !(rest.trim().is_empty() || is_change || is_of_revenue)
    {
        return None;
    }
    if is_of_revenue {
        (metric, measure) = match measure {
            "gross profit" => (Metric::Margin, "gross margin"),
            "operating profit" => (Metric::Margin, "operating margin"),
            _ => return None,
        };
    }
    let is_ratio = is_change || matches!(metric, Metric::Margin | Metric::Share);
    if is_ratio != (amount.unit == "%") || !is_ratio && !amount.is_money() {
        return None;
    }
    let is_whole = is_ratio
        || amount.is_scaled()
        || measure == "earnings per share"
        || metric == Metric::Price;
    // A revenue of "$4,298" has a scale that was not found.
    let mut figure = is_whole.then(|| amount.quantity(text))?;
    // A statement of cash flows shows what was paid out in brackets.
    if metric == Metric::Spending && !is_change {
        (figure.low, figure.high) = (figure.low.abs(), figure.high.abs());
    }
    Some(Quantity {
        metric,
        measure: measure.into(),
        change: is_change.then_some(Change::Growth),
        ..figure
    })
}

fn period(row: &Row, cell: &Cell, column: &str, context: &Context) -> Option<Period> {
    let now = context.document_date.reported;
    let ended = |cell: &Cell| cell.value.as_ref()?.period.clone();
    let own = ended(cell)?;
    let filing = context.document.meta.filing.as_ref();
    if let Some(period) = filing.and_then(|it| it.fiscal_period(&own)) {
        return Some(period);
    }
    if let Ok(year) = own.end.parse() {
        let fiscal =
            now.is_some_and(|it| it.fiscal) || periods::years(column).any(|it| it.0.fiscal);
        let is_whole = own.quarter.is_some() || own.months.is_none_or(|it| it == 12);
        return is_whole.then_some(Period { year, quarter: own.quarter, fiscal });
    }
    // A date's year need not be the fiscal year's name, so count back from the latest in the row.
    let year = |end: &str| end.get(..4)?.parse::<u16>().ok();
    let latest = row.cells.iter().filter_map(|it| year(&ended(it)?.end)).max()?;
    let now = now?;
    let year = now.year.checked_sub(latest.checked_sub(year(&own.end)?)?)?;
    match own.months? {
        12 => Some(Period::year(year, now.fiscal)),
        3 => Some(Period { year, quarter: Some(now.quarter?), ..now }),
        _ => None,
    }
}

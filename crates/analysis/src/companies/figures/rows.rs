//! Reads a table's row, which is stored as `Label — Column: cell; Column: cell`.

use super::amounts::Amount;
use super::context::{Context, Scope};
use super::measures::{self, Mention};
use super::phrases::{self, bare};
use super::sentence::Sentence;
use super::subject::Subject;
use inquest_common::pattern;
use inquest_core::record::{Change, Metric, Quantity, Span};
use inquest_document::amounts::scale_note;
use inquest_document::firms::firm;
use inquest_document::periods::{self, Period};

/// `None` if the text is no row.
pub fn read(text: &str, amounts: &[Amount], context: &Context) -> Option<Vec<Quantity>> {
    let (label, cells) = text.split_once(" — ").filter(|it| it.1.contains(": "))?;
    let first = text.len() - cells.len();
    let figure = |amount: &Amount| {
        let cell = Span::new(first, amount.span.start).of(text).rsplit("; ").next()?;
        let (column, rest) = cell.rsplit_once(": ")?;
        (rest.len() <= 1).then_some(())?;
        match measures::find(&column.to_ascii_lowercase()).is_empty() {
            true => by_period(text, label, column, amount, context),
            false => by_company(text, label, column, amount, context),
        }
    };
    Some(amounts.iter().map(|it| figure(it).unwrap_or_else(|| it.quantity(text))).collect())
}

/// The row names a measure, and each column a period.
fn by_period(
    text: &str,
    label: &str,
    column: &str,
    amount: &Amount,
    context: &Context,
) -> Option<Quantity> {
    let (section, name) = label.rsplit_once(": ").unwrap_or(("", label));
    let mut figure = measured(text, name, amount)?;
    let segment = pattern!(r"^(.+) Segment\b").captures(section).map(|it| it[1].to_lowercase());
    let is_whole = match section {
        "" => matches!(context.scope(""), Scope::Company),
        _ => pattern!(r"(?i-u)consolidated|activities|operating expenses").is_match(section),
    };
    match segment {
        Some(segment) => figure.measure = format!("{segment} {}", figure.measure),
        None => is_whole.then_some(())?,
    }
    figure.company = Some(context.issuer.clone()?);
    figure.period = Some(period(text, column, context)?);
    figure.forecast = pattern!(r"(?i-u)outlook|guidance|forecast").is_match(column);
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
    let mut figure = if is_whole {
        amount.quantity(text)
    } else {
        amount.scaled(scale_note(&label)?.scale).quantity(text)
    };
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

fn period(row: &str, column: &str, context: &Context) -> Option<Period> {
    let (named, words) = *periods::find(column).first()?;
    let now = context.document_date.reported;
    let rest = format!("{}{}", &column[..words.start], &column[words.end..]).to_lowercase();
    let rest = rest.replace("(unaudited)", "");
    if matches!(rest.trim(), "" | "outlook" | "guidance") {
        return Some(Period { fiscal: named.fiscal || now.is_some_and(|it| it.fiscal), ..named });
    }
    // A date's year need not be the fiscal year's name, so count back from the latest in the row.
    let ended = pattern!(
        r"^(?:(1[34] weeks|three months|quarter)|5[23] weeks|twelve months|(?:fiscal )?years?) ended [a-z]+ [0-9]+, *$"
    );
    let is_quarter = ended.captures(&rest)?.get(1).is_some();
    let latest = periods::find(row).into_iter().map(|it| it.0.year).max()?;
    let now = now?;
    let year = Period::year(now.year.checked_sub(latest.checked_sub(named.year)?)?, now.fiscal);
    Some(if is_quarter { Period { quarter: Some(now.quarter?), ..year } } else { year })
}

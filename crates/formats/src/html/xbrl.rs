//! Inline XBRL: the facts that a filer tags, and what the cover's tags say of the filing.
//!
//! The HTML parser keeps a tag's prefix in its name, and writes names in lower case.

use crate::table::{Stated, short};
use dom_query::{Document, NodeRef};
use foldhash::HashMap;
use inquest_common::text::one_line;
use inquest_document::structure::{Fact, ReportingPeriod};
use inquest_document::{Filing, Period, amounts, dates};

const MAX_DIMENSIONS: usize = 16;

/// What facts refer to by id.
#[derive(Default)]
pub struct Contexts {
    contexts: HashMap<String, Context>,
    units: HashMap<String, String>,
    /// The first value of each `dei:` tag, with its context's id.
    cover: HashMap<String, (String, String)>,
}

struct Context {
    period: ReportingPeriod,
    dimensions: Vec<(String, String)>,
}

fn is_named(node: &NodeRef, name: &str) -> bool {
    node.qual_name_ref().is_some_and(|it| it.local.rsplit(':').next() == Some(name))
}

fn named<'a>(parent: &NodeRef<'a>, name: &'a str) -> impl Iterator<Item = NodeRef<'a>> {
    parent.descendants_it().filter(move |node| is_named(node, name))
}

fn text(node: NodeRef) -> String {
    short(&one_line(&node.text())).into()
}

fn attribute(node: &NodeRef, name: &str) -> String {
    short(&one_line(&node.attr(name).unwrap_or_default())).into()
}

impl Contexts {
    pub fn of(page: &Document) -> Self {
        let mut found = Self::default();
        for node in page.root().descendants_it() {
            if is_named(&node, "context") {
                found.contexts.extend(Context::read(&node).map(|it| (attribute(&node, "id"), it)));
            } else if is_named(&node, "unit") {
                let measure = |node| text(node).rsplit(':').next().unwrap_or_default().to_string();
                let measures = Vec::from_iter(named(&node, "measure").take(2).map(measure));
                found.units.insert(attribute(&node, "id"), measures.join("/"));
            } else if is_named(&node, "nonnumeric")
                && let Some(name) = attribute(&node, "name").strip_prefix("dei:")
            {
                let value = || (text(node), attribute(&node, "contextref"));
                found.cover.entry(name.into()).or_insert_with(value);
            }
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.contexts.is_empty()
    }

    /// The fact of an `ix:nonFraction`, without its span. `None` if it is nil or cannot be read.
    pub fn fact(&self, tag: &NodeRef, printed: &str) -> Option<Fact> {
        let context = self.contexts.get(&attribute(tag, "contextref"))?;
        let scale = tag.attr("scale").map_or(Ok(0), |scale| scale.trim().parse::<i32>()).ok()?;
        let number = number(printed, &attribute(tag, "format"))?;
        // Parsed from decimal, so that 4.1 billion is exact.
        let size = format!("{number}e{scale}").parse::<f64>().ok().filter(|it| it.is_finite())?;
        Some(Fact {
            concept: attribute(tag, "name"),
            value: if attribute(tag, "sign") == "-" && size != 0.0 { -size } else { size },
            scale,
            unit: self.units.get(&attribute(tag, "unitref"))?.clone(),
            period: context.period.clone(),
            dimensions: context.dimensions.clone(),
            ..Fact::default()
        })
    }

    pub fn filing(&self) -> Option<Filing> {
        let value =
            |name: &str| self.cover.get(name).map(|it| it.0.clone()).filter(|it| !it.is_empty());
        let year = value("DocumentFiscalYearFocus").and_then(|year| year.parse().ok());
        let quarter =
            value("DocumentFiscalPeriodFocus").and_then(|it| it.strip_prefix('Q')?.parse().ok());
        let end = self.cover.get("DocumentPeriodEndDate").and_then(|(printed, context)| {
            dates::full_date(printed)
                .or_else(|| Some(self.contexts.get(context)?.period.end.clone()))
        });
        Some(Filing {
            company: value("EntityRegistrantName")?,
            ticker: value("TradingSymbol")
                .filter(|it| !matches!(&*it.to_lowercase(), "none" | "n/a")),
            form: value("DocumentType")?,
            period: year.map(|year| Period {
                quarter: quarter.filter(|it| (1..=4).contains(it)),
                ..Period::year(year, true)
            }),
            period_end: end,
        })
    }
}

impl Context {
    fn read(node: &NodeRef) -> Option<Self> {
        let date = |name| dates::full_date(&text(named(node, name).next()?));
        let end = date("instant").or_else(|| date("enddate"))?;
        let months = date("startdate")
            .map(|start| Stated::of_date(&start).months_until(Stated::of_date(&end)).unwrap_or(0));
        let members = named(node, "explicitmember").chain(named(node, "typedmember"));
        let dimensions =
            members.take(MAX_DIMENSIONS).map(|it| (attribute(&it, "dimension"), text(it)));
        Some(Self {
            period: ReportingPeriod { end, months, quarter: None },
            dimensions: dimensions.collect(),
        })
    }
}

/// The number that a text stands for, in one of XBRL's formats.
fn number(printed: &str, format: &str) -> Option<f64> {
    let format = format.rsplit(':').next()?.replace('-', "");
    if ["fixedzero", "zerodash", "numdash"].contains(&&*format) {
        return Some(0.0);
    }
    if format == "numwordsen" {
        let is_none = ["no", "none", "nil"].contains(&&*printed.to_lowercase());
        return if is_none { Some(0.0) } else { amounts::parse(printed).map(|it| it.value()) };
    }
    let has_decimal_comma = ["numcommadecimal", "numdotcomma", "numspacecomma", "numcomma"]
        .iter()
        .any(|it| format.starts_with(it) && format != "numcommadot");
    let mark = if has_decimal_comma { ',' } else { '.' };
    let digits = printed.chars().filter(|c| c.is_ascii_digit() || *c == mark);
    String::from_iter(digits).replace(',', ".").parse().ok()
}

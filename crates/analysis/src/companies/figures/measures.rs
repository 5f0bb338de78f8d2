//! The business measures, and their wordings.

use super::basis;
use super::phrases::span;
use inquest_common::pattern;
use inquest_core::record::Metric::{self, *};
use inquest_core::record::Span;
use regex::RegexSet;
use std::sync::LazyLock;

pub const MARKET_SIZE: &str = "market size";
pub const MARKET_SHARE: &str = "market share";

/// Of wordings that start alike, the longer comes first.
#[rustfmt::skip]
const MEASURES: &[(Metric, &str, &str)] = &[
    (Other, "", "sales (?:and|&) marketing|sales tax|share (?:price|repurchases?|buybacks?|count)|(?:stock|equity|equities|labou?r|job) market|(?:aggregate|fair) market value|per (?:diluted )?share"),
    (MarketSize, "total addressable market", r"total (?:addressable|available) market|tam"),
    (MarketSize, "serviceable addressable market", "serviceable (?:addressable |available )?market|sam"),
    (MarketSize, "serviceable obtainable market", "(?:serviceable )?obtainable market|som"),
    (MarketSize, "total addressable market", "addressable market"),
    (Valuation, "market capitalisation", "market cap(?:itali[sz]ation)?"),
    (Share, MARKET_SHARE, "market shares?|share"),
    (MarketSize, MARKET_SIZE, "(?:market|industry|sector)(?: size| value| revenues?| sales)?"),
    (Spending, "cash paid for property and equipment", "(?:cash paid(?: for)?|purchases of|additions to) (?:pp&e|p, ?p,? (?:and|&) e|property(?:, plant,?)? and equipment)"),
    (Spending, "capital expenditure", "capital (?:expenditures?|spending|spend|outlays?|investments?)|capex"),
    (Spending, "research spending", "(?:research and development|r&d|research) (?:spending|spend|expenses?|expenditures?|costs?|budget)|(?:spending on )?(?:r&d|research and development)|spending on research"),
    (Spending, "operating expenses", "operating (?:expenses?|costs)|opex"),
    (Spending, "selling, general and administrative expenses", r"selling, general,? and administrative(?: \(.?sg&a.?\))? expenses|sg&a(?: expenses?)?"),
    (Spending, "cost of revenue", "costs? of (?:revenues?|sales|goods sold)|cogs"),
    (CashFlow, "free cash flow", "free cash flows?"),
    (CashFlow, "operating cash flow", "operating cash flows?|cash flows? from operations|(?:net )?cash (?:provided by|from|generated from) operat(?:ing activities|ions)"),
    (Profit, "gross profit", "gross margin dollars?"),
    (Margin, "gross margin", "gross (?:profit )?margins?(?: percentage| rate)?|gross profit rate"),
    (Margin, "operating margin", "operating (?:profit )?margins?|operating income rate"),
    (Margin, "net margin", "(?:net profit|net|profit) margins?"),
    (Margin, "ebitda margin", "ebitda margins?"),
    (Profit, "gross profit", "gross profits?"),
    (Profit, "operating profit", "operating (?:income|profits?|loss(?:es)?)|(?:income|loss) from operations|ebit"),
    (Profit, "earnings per share", "(?:earnings|loss) per (?:diluted |common )?share|eps"),
    (Profit, "ebitda", "ebitda"),
    (Profit, "net profit", "net (?:income|profits?|earnings|loss(?:es)?)|profits?|loss"),
    (Revenue, "annual recurring revenue", "annual(?:i[sz]ed)? recurring revenues?|arr"),
    (Revenue, "revenue run rate", "(?:annual(?:i[sz]ed)? )?(?:revenue run[ -]rate|run[ -]rate(?: revenue)?)"),
    (Revenue, "comparable sales", "(?:comparable|same-store|like-for-like)(?: store)? sales"),
    (Revenue, "bookings", "bookings"),
    (Revenue, "revenue", "(?:net |sales )?revenues?|(?:net )?sales|turnover|top line"),
    (Spending, "spending", "spending"),
    (Valuation, "valuation", "(?:post-money )?valuation"),
    (Funding, "funding", "(?:venture(?: capital)? |vc )?(?:funding|financing)(?: round)?|venture (?:capital|investment)|(?:series [a-h]|seed)(?: funding| financing)?(?: round)?"),
    (Price, "price", "(?:list |selling )?prices?|pricing"),
    (Headcount, "job postings", "job (?:postings|openings|ads|adverts|listings|vacancies)|postings|vacancies|open (?:roles|positions)"),
    (Headcount, "headcount", "headcount|workforce|employees|staff"),
    (Headcount, "hiring", "hiring"),
    (Adoption, "adoption", "(?:adoption|market penetration)(?: rate)?"),
    (Adoption, "users", "users"),
    (Adoption, "subscribers", "subscribers"),
    (Adoption, "customers", "customers"),
    (Adoption, "members", "members"),
    (Adoption, "seats", "seats"),
    (Adoption, "installed base", "install(?:ed)? base"),
    (Adoption, "shipments", "shipments"),
    (Adoption, "installations", "installations"),
];

/// Words that name a measure.
#[derive(Debug, Clone, Copy)]
pub struct Mention {
    pub metric: Metric,
    pub measure: &'static str,
    pub span: Span,
}

/// The measures in a text, which is in lower case.
pub fn find(lower: &str) -> Vec<Mention> {
    static EACH: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(MEASURES.iter().map(|it| format!("^(?:{})$", it.2)))
            .expect("fixed patterns are valid")
    });
    let any =
        pattern!(format!(r"\b(?:{})\b", Vec::from_iter(MEASURES.iter().map(|it| it.2)).join("|")));
    let mention = |found: regex::Match| {
        let (metric, measure, _) = MEASURES[EACH.matches(found.as_str()).iter().next()?];
        let is_part =
            lower[found.end()..].starts_with('-') || lower[..found.start()].ends_with('-');
        (metric != Other && !is_part).then_some(Mention { metric, measure, span: span(found) })
    };
    any.find_iter(lower).filter_map(mention).collect()
}

/// The measure that the verb before a sum of money implies.
pub fn of_verb(before: &str) -> Option<Mention> {
    let verbs = pattern!(
        r"(?x)\b(?:(raised?|raises|raising)|(valu(?:ed|es|ing)\b[a-z\ ]*\bat|worth))
          (?:\ +(?:a|an|about|around|roughly|nearly|almost|over|more|than|some|just|total|of|further|another|approximately))*\ *$"
    );
    let found = verbs.captures(before)?;
    Some(match found.get(1) {
        Some(verb) => Mention { metric: Funding, measure: "funding", span: span(verb) },
        None => Mention { metric: Valuation, measure: "valuation", span: span(found.get(2)?) },
    })
}

/// Notes that narrow a measure, at the start of the text that follows it: their words and length.
pub fn note(after: &str) -> Option<(String, usize)> {
    if let Some((words, length)) = basis::opening(after) {
        return Some((words.into(), length));
    }
    let notes = pattern!(
        r"^,? *\(?(including|inclusive of|excluding|ex)[ -](?:assets acquired under )?((?:finance|capital) leases|tac|traffic acquisition costs)\)?"
    );
    let found = notes.captures(after)?;
    let word = if found[1].starts_with("in") { "including" } else { "excluding" };
    Some((
        format!("{word} {}", found[2].replace("tac", "traffic acquisition costs")),
        found[0].len(),
    ))
}

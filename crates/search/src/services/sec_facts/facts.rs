//! Reads a company's facts: one value for each measure and each year or quarter.

use inquest_common::regex;
use inquest_core::record::Period;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Years of 52 or 53 weeks, and quarters of 12 to 17. What lies between is a year to date.
const YEAR_DAYS: RangeInclusive<i64> = 350..=380;
const QUARTER_DAYS: RangeInclusive<i64> = 80..=120;

pub struct Measure {
    pub name: &'static str,
    /// What it is called when it is below zero.
    pub negative: &'static str,
    pub asked: fn() -> &'static regex::Regex,
    /// Its names in `us-gaap` and in `ifrs-full`, the widest first.
    concepts: [&'static str; 2],
}

pub static MEASURES: [Measure; 7] = [
    Measure {
        name: "revenue",
        negative: "negative revenue",
        asked: || regex!(r"(?i)\b(revenues?|sales|turnover|top line)\b"),
        concepts: [
            "Revenues RevenuesNetOfInterestExpense RevenueFromContractWithCustomerExcludingAssessedTax \
             RevenueFromContractWithCustomerIncludingAssessedTax SalesRevenueNet",
            "Revenue RevenueFromContractsWithCustomers",
        ],
    },
    Measure {
        name: "net income",
        negative: "a net loss",
        asked: || regex!(r"(?i)\b(net (income|profit|loss|earnings)|bottom line|profitab\w+)\b"),
        concepts: ["NetIncomeLoss", "ProfitLoss"],
    },
    Measure {
        name: "operating income",
        negative: "an operating loss",
        asked: || {
            regex!(r"(?i)\b(operating (income|profit|loss|margin)|income from operations|ebit\b)")
        },
        concepts: ["OperatingIncomeLoss", "ProfitLossFromOperatingActivities"],
    },
    Measure {
        name: "gross profit",
        negative: "a gross loss",
        asked: || regex!(r"(?i)\bgross (profit|margin|loss)"),
        concepts: ["GrossProfit", "GrossProfit"],
    },
    // What was paid, which leaves out what was leased.
    Measure {
        name: "cash capital expenditure",
        negative: "negative cash capital expenditure",
        asked: || {
            regex!(r"(?i)\b(capex|capital (expenditure|spending)|property,? (plant|and equipment))")
        },
        concepts: [
            "PaymentsToAcquirePropertyPlantAndEquipment PaymentsToAcquireProductiveAssets",
            "PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities",
        ],
    },
    Measure {
        name: "research and development expense",
        negative: "negative research and development expense",
        asked: || {
            regex!(
                r"(?i)\b(r ?& ?d\b|(?-i:R D)\b|research (and |& )?development|on research|research (spend|expen))"
            )
        },
        concepts: [
            "ResearchAndDevelopmentExpense ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost",
            "ResearchAndDevelopmentExpense",
        ],
    },
    Measure {
        name: "operating cash flow",
        negative: "negative operating cash flow",
        asked: || regex!(r"(?i)\b(cash ?flows?|cash from operations)\b"),
        concepts: [
            "NetCashProvidedByUsedInOperatingActivities",
            "CashFlowsFromUsedInOperatingActivities",
        ],
    },
];

pub struct Filer {
    pub cik: u64,
    pub name: String,
    pub facts: Vec<Fact>,
}

pub struct Fact {
    pub measure: &'static Measure,
    pub concept: &'static str,
    pub period: Period,
    pub end: Date,
    pub value: f64,
    pub currency: String,
    pub form: String,
    pub filed: Date,
    pub accession: String,
}

/// A value as one filing gives it.
struct Entry {
    measure: &'static Measure,
    concept: &'static str,
    currency: String,
    start: Date,
    end: Date,
    filed: Date,
    row: Row,
}

#[derive(Deserialize)]
struct Row {
    val: f64,
    accn: String,
    form: String,
    /// The year of the filing, and not of the value.
    fy: Option<i16>,
}

impl Filer {
    /// What had been filed by `today`.
    pub fn read(cik: u64, file: &Value, today: Date) -> Option<Self> {
        let name = file["entityName"].as_str().filter(|_| file["facts"].is_object())?.into();
        let mut entries =
            Vec::from_iter(MEASURES.iter().flat_map(|it| entries(it, &file["facts"])));
        entries.retain(|entry| entry.filed <= today);
        let calendar = Calendar::new(&entries);
        let mut latest: BTreeMap<(usize, Period), Entry> = BTreeMap::new();
        for entry in entries {
            let Some(period) = calendar.period(&entry) else { continue };
            let place = MEASURES.iter().position(|it| it.name == entry.measure.name)?;
            if latest.get(&(place, period)).is_none_or(|known| known.filed < entry.filed) {
                latest.insert((place, period), entry);
            }
        }
        let fact = |((_, period), entry): ((usize, Period), Entry)| {
            let Entry { measure, concept, currency, end, filed, row, .. } = entry;
            let Row { val: value, accn: accession, form, .. } = row;
            Fact { measure, concept, period, end, value, currency, form, filed, accession }
        };
        Some(Self { cik, name, facts: latest.into_iter().map(fact).collect() })
    }
}

fn entries(measure: &'static Measure, facts: &Value) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (taxonomy, concepts) in ["us-gaap", "ifrs-full"].into_iter().zip(measure.concepts) {
        for concept in concepts.split_whitespace() {
            let units = facts[taxonomy][concept]["units"].as_object().into_iter().flatten();
            let money = units.filter(|(unit, _)| regex!("^[A-Z]{3}$").is_match(unit));
            // A foreign filer may add its last year in dollars, for convenience.
            let lists = money.filter_map(|(unit, rows)| Some((unit, rows.as_array()?)));
            let Some((currency, rows)) = lists.max_by_key(|it| it.1.len()) else { continue };
            entries.extend(rows.iter().filter_map(|row| {
                let date = |name: &str| row[name].as_str()?.parse().ok();
                let (start, end, filed) = (date("start")?, date("end")?, date("filed")?);
                let row = Row::deserialize(row).ok()?;
                Some(Entry { measure, concept, currency: currency.clone(), start, end, filed, row })
            }));
        }
    }
    entries
}

fn days(from: Date, to: Date) -> i64 {
    to.duration_since(from).as_hours() / 24
}

/// A company's fiscal years.
struct Calendar {
    ends: Vec<Date>,
    /// Some name a year that ends in winter for the year in which it began.
    is_named_for_start: bool,
}

impl Calendar {
    fn new(entries: &[Entry]) -> Self {
        // A quarterly report may give the last twelve months, which are no fiscal year.
        let years = entries.iter().filter(|it| {
            YEAR_DAYS.contains(&days(it.start, it.end))
                && regex!("^(10-K|20-F|40-F)").is_match(&it.row.form)
        });
        // Only the last year of a filing is the one that its `fy` names.
        let last = years.clone().max_by_key(|it| (it.end, std::cmp::Reverse(it.filed)));
        let is_named_for_start =
            last.is_some_and(|it| it.end.month() <= 3 && it.row.fy == Some(Self::year(it.end) - 1));
        let mut ends = Vec::from_iter(years.map(|it| it.end));
        ends.sort();
        ends.dedup();
        Self { ends, is_named_for_start }
    }

    /// A year of whole weeks may run a few days into January.
    fn year(end: Date) -> i16 {
        end.year() - i16::from(end.day_of_year() <= 7)
    }

    /// None for a year to date, and for a quarter of a company with no annual report yet.
    fn period(&self, entry: &Entry) -> Option<Period> {
        let nearest = *self.ends.iter().min_by_key(|&&end| days(end, entry.end).abs())?;
        let year = i64::from(Self::year(nearest)) - i64::from(self.is_named_for_start);
        let (length, after) = (days(entry.start, entry.end), days(nearest, entry.end));
        let (year, quarter) = if YEAR_DAYS.contains(&length) && after == 0 {
            (year, None)
        } else if QUARTER_DAYS.contains(&length) {
            let before = (after as f64 / (365.25 / 4.0)).round() as i64 - 1;
            (year + 1 + before.div_euclid(4), Some(before.rem_euclid(4) as u8 + 1))
        } else {
            return None;
        };
        Some(Period { year: year.try_into().ok()?, quarter, fiscal: true })
    }
}

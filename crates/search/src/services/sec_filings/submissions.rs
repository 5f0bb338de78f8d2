//! A company's list of filings, and the reports in it that a question needs.

use inquest_common::regex;
use inquest_document::freshness::Times;
use inquest_document::periods;
use jiff::civil::Date;
use serde_json::Value;
use std::cmp::Reverse;

const DAYS_A_QUARTER: f64 = 365.25 / 4.0;
/// No more reports of one kind than this are read of a company for a question.
const MOST: usize = 12;
const FIRST_YEAR: i16 = 1993;

#[derive(Debug, Clone)]
pub struct Report {
    /// Without its dashes.
    pub accession: String,
    pub document: String,
    pub form: String,
    pub filed: Date,
    pub end: Date,
    bytes: u64,
}

/// A further file of older filings.
pub struct Page {
    pub name: String,
    from: Date,
    to: Date,
}

#[derive(Default)]
pub struct Submissions {
    /// Newest first.
    reports: Vec<Report>,
    /// Those that are still to be read, newest first.
    pages: Vec<Page>,
}

/// The periods that a question asks about.
pub struct Wanted {
    /// Empty for the latest.
    years: Vec<i16>,
    quarters: Vec<u8>,
    is_quarterly: bool,
}

/// A name from a list goes into an address, and may not lead elsewhere.
fn file_name(value: &Value) -> Option<String> {
    value
        .as_str()
        .filter(|it| regex!(r"^[0-9A-Za-z][0-9A-Za-z_.-]*$").is_match(it))
        .map(String::from)
}

fn date(value: &Value) -> Option<Date> {
    value.as_str()?.parse().ok()
}

impl Report {
    fn is_annual(&self) -> bool {
        !self.form.starts_with("10-Q")
    }

    pub fn is_amendment(&self) -> bool {
        self.form.ends_with("/A")
    }

    /// The reports in parallel lists, of those filed by `today`.
    pub fn all(lists: &Value, today: Date) -> Option<Vec<Self>> {
        let report = |(at, form): (usize, &Value)| {
            let forms = regex!("^(10-K(405)?|10-Q|20-F|40-F)(/A)?$");
            let form = form.as_str().filter(|it| forms.is_match(it))?.into();
            Some(Self {
                form,
                accession: file_name(&lists["accessionNumber"][at])?.replace('-', ""),
                document: file_name(&lists["primaryDocument"][at])?,
                filed: date(&lists["filingDate"][at]).filter(|it| *it <= today)?,
                end: date(&lists["reportDate"][at])?,
                bytes: lists["size"][at].as_u64().unwrap_or_default(),
            })
        };
        Some(lists["form"].as_array()?.iter().enumerate().filter_map(report).collect())
    }
}

impl Wanted {
    pub fn new(question: &str, today: Date) -> Self {
        let times = Times::new(question, today);
        let years =
            (FIRST_YEAR..=today.year().saturating_add(1)).filter(|it| times.include((*it).into()));
        let quarters = Vec::from_iter(periods::quarters(question).into_iter().map(|it| it.0));
        let is_quarterly =
            !quarters.is_empty() || regex!(r"(?i)\b(quarter|months\b|10-?Q\b)").is_match(question);
        Self { years: years.collect(), quarters, is_quarterly }
    }

    /// A fiscal year may be named for the year in which it began, and the next report restates it.
    fn covers(&self, year_of_end: i16) -> bool {
        self.years.iter().any(|&it| it == year_of_end || it + 1 == year_of_end)
    }
}

impl Submissions {
    pub fn read(file: &Value, today: Date) -> Option<Self> {
        let page = |it: &Value| {
            let from = date(&it["filingFrom"]).filter(|it| *it <= today)?;
            Some(Page { name: file_name(&it["name"])?, from, to: date(&it["filingTo"])? })
        };
        let files = file["filings"]["files"].as_array().into_iter().flatten();
        let mut list = Self { reports: Vec::new(), pages: files.filter_map(page).collect() };
        list.pages.sort_by_key(|it| Reverse(it.to));
        list.add("", Report::all(&file["filings"]["recent"], today)?);
        Some(list)
    }

    /// Takes in the reports of a page.
    pub fn add(&mut self, page: &str, reports: Vec<Report>) {
        self.pages.retain(|it| it.name != page);
        self.reports.extend(reports);
        self.reports.sort_by_key(|it| Reverse((it.end, it.filed)));
    }

    /// The next page that may list a report that is wanted.
    pub fn next_page(&self, wanted: &Wanted) -> Option<&Page> {
        let latest = self.originals(true).next().map(|it| it.filed);
        self.pages.iter().find(|page| match wanted.years.first().zip(wanted.years.last()) {
            Some((first, last)) if latest.is_some() => {
                page.to.year() >= first - 1 && page.from.year() <= last + 2
            }
            _ => latest.is_none_or(|it| it < page.to),
        })
    }

    fn originals(&self, annual: bool) -> impl Iterator<Item = &Report> {
        self.reports.iter().filter(move |it| it.is_annual() == annual && !it.is_amendment())
    }

    /// The year in which a quarter's fiscal year ends, and its number.
    fn quarter(&self, report: &Report) -> Option<(i16, u8)> {
        let days = |it: &Report| report.end.duration_since(it.end).as_hours() / 24;
        let nearest = self.originals(true).min_by_key(|it| days(it).abs())?;
        let before = (days(nearest) as f64 / DAYS_A_QUARTER).round() as i16 - 1;
        Some((nearest.end.year() + 1 + before.div_euclid(4), before.rem_euclid(4) as u8 + 1))
    }

    /// Each with whether the question needs it. The others are searched too.
    pub fn choose(&self, wanted: &Wanted) -> Vec<(&Report, bool)> {
        let Wanted { years, quarters, is_quarterly } = wanted;
        let mut annual = Vec::from_iter(
            self.originals(true).filter(|it| wanted.covers(it.end.year())).take(MOST),
        );
        let latest = self.originals(true).next();
        let is_current =
            years.last().is_none_or(|&last| latest.is_none_or(|it| it.end.year() < last));
        if is_current && annual.is_empty() {
            annual.extend(latest);
        }
        let is_asked = |report: &&Report| {
            let own = self.quarter(report);
            // A fourth quarter is the year less its first nine months.
            let is_its = |&it: &u8| own.is_none_or(|own| own.1 == it.min(3));
            (quarters.is_empty() || quarters.iter().any(is_its))
                && (years.is_empty() || wanted.covers(own.map_or(report.end.year(), |it| it.0)))
        };
        let quarterly = match is_quarterly {
            true => {
                let is_one = years.is_empty();
                let most = if is_one { quarters.len().max(1) } else { MOST };
                Vec::from_iter(self.originals(false).filter(is_asked).take(most))
            }
            false => {
                let is_later =
                    |it: &&Report| is_current && latest.is_none_or(|year| year.end < it.end);
                Vec::from_iter(self.originals(false).next().filter(is_later))
            }
        };
        let needs_quarters = *is_quarterly || annual.is_empty() || !years.is_empty();
        let mut chosen = Vec::from_iter(annual.into_iter().map(|it| (it, true)));
        chosen.extend(quarterly.into_iter().map(|it| (it, needs_quarters)));
        // Most amendments add a signature or an exhibit. One that restates is of a report's size.
        let amendment = |&(original, is_needed): &(&Report, bool)| {
            let restates = |it: &&Report| {
                it.is_amendment()
                    && (it.end, it.is_annual()) == (original.end, original.is_annual())
                    && it.bytes > original.bytes / 3
            };
            self.reports.iter().find(restates).map(|it| (it, is_needed))
        };
        chosen.extend(Vec::from_iter(chosen.iter().filter_map(amendment)));
        chosen
    }
}

#[test]
fn fuzz_lists() {
    let today = Date::new(2030, 3, 10).unwrap();
    let questions = ["revenue", "revenue in Q3 2029", "revenue from 2019 to 2028", "last quarter"];
    let (all, chosen) = (questions.map(|it| Wanted::new(it, today)), std::cell::Cell::new(0));
    inquest_fuzz::run("sec-filings", &[], |input| {
        let file = serde_json::from_slice(input).unwrap_or_default();
        let Some(list) = Submissions::read(&file, today) else { return };
        for wanted in &all {
            let reports = list.choose(wanted);
            assert!(reports.len() <= 4 * MOST && reports.iter().all(|it| it.0.filed <= today));
            let mut names = reports.iter().flat_map(|it| [&it.0.accession, &it.0.document]);
            let is_plain =
                |name: &String| !name.contains(['/', '\\', '?', '#', '%']) && name != "..";
            assert!(
                names.all(is_plain) && list.next_page(wanted).is_none_or(|it| is_plain(&it.name))
            );
            chosen.set(chosen.get() + reports.len());
        }
    });
    assert!(chosen.get() > 0, "no seed gives a report");
}

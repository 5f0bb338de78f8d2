//! Reads numbers, dates and periods, so that two spellings of one amount agree. It keeps
//! every number, where `evidence::figures` keeps only those that measure something.

use super::vocabulary::listed;
use inquest_common::regex;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// The factor of "million" and the like, which `value` includes.
    pub scale: f64,
    /// The first spelling in its row of `UNITS`, a part of a date, or empty.
    pub unit: &'static str,
}

pub const QUARTER: &str = "quarter of a year";
pub const MONTH: &str = "month of a year";
pub const DAY: &str = "day of a month";
const MONTHS: &str =
    "January February March April May June July August September October November December";
const SMALL: &str =
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const UNITS: &str = "point|points|percentage point|percentage points|pp; bps|basis point|basis points;
    %|percent|per cent|pct; fold|times|x|×; $|us$|usd|dollar|dollars; €|eur|euro|euros; £|gbp; ¥|yen|jpy; cent|cents;
    second|seconds|sec; minute|minutes|min; hour|hours|h|hr|hrs; day|days|d; week|weeks|wk; month|months|mo;
    year|years|y|yr|yrs; decade|decades; ng; µg|μg|ug|mcg|microg|micrograms; mg|milligram|milligrams; g|gram|grams;
    kg|kilogram|kilograms; tonne|tonnes|ton|tons; lb|lbs; ml; dl; l|litre|litres|liter|liters; iu; mmol; nmol;
    µmol|μmol|micromol; nm; mmhg|mm hg; mm; cm; m|metre|metres|meter|meters; km|kilometre|kilometres|kilometer|kilometers;
    mile|miles; ft|foot|feet; kw|kilowatt|kilowatts; mw|megawatt|megawatts; gw|gigawatt|gigawatts; kwh; mwh; gwh; twh;
    kv; mb; gb; tb; °c; °f";
/// Words that are amounts: a pattern with no group of its own, its value and its unit.
const PROPORTIONS: [(&str, f64, &str); 13] = [
    ("twice|doubl(?:e[sd]|ing)", 2.0, "fold"),
    ("tripl(?:e[sd]|ing)", 3.0, "fold"),
    ("quadrupl(?:e[sd]|ing)", 4.0, "fold"),
    ("(?:one[ -])?half|halv(?:e[sd]?|ing)", 50.0, "%"),
    ("one[ -]third|a third of", 33.0, "%"),
    ("two[ -]thirds", 67.0, "%"),
    ("one[ -]quarter|a quarter of", 25.0, "%"),
    ("three[ -]quarters", 75.0, "%"),
    ("dozens", 12.0, "several"),
    ("hundreds", 1e2, "several"),
    ("thousands", 1e3, "several"),
    ("millions", 1e6, "several"),
    ("billions", 1e9, "several"),
];

impl Amount {
    pub fn new(value: f64, unit: &'static str) -> Self {
        Self { value, scale: 1.0, unit }
    }

    /// Alike for equal values, whatever rounding their scales brought.
    pub fn term(&self) -> String {
        format!("{}", (self.value * 1e9).round() / 1e9)
    }

    pub fn equals(&self, other: &Self) -> bool {
        (self.value - other.value).abs() <= self.value.abs() * 1e-12
    }

    /// Whether it means something else with its unit left off.
    pub fn needs_unit(&self) -> bool {
        self.is_measure() || self.is_date()
    }

    /// Whether it is a sum, a share or a multiple.
    pub fn is_measure(&self) -> bool {
        listed("% $ € £ ¥ fold point bps several", self.unit)
    }

    /// Whether its value could be a year's, whatever its unit.
    pub fn is_like_year(&self) -> bool {
        (1900.0..2100.0).contains(&self.value)
    }

    pub fn is_year(&self) -> bool {
        self.unit.is_empty() && self.is_like_year()
    }

    /// Whether it is a part of a date, other than the year.
    pub fn is_date(&self) -> bool {
        [QUARTER, MONTH, DAY].contains(&self.unit)
    }
}

/// The amount that `text` starts with, and its length in bytes.
pub fn read(text: &str) -> Option<(Amount, usize)> {
    period(text).or_else(|| month(text)).or_else(|| proportion(text)).or_else(|| number(text))
}

fn period(text: &str) -> Option<(Amount, usize)> {
    if let Some(found) =
        regex!(r"^(?i:fy ?|fiscal (?:year )?)['’]?((?:19|20)[0-9]{2}|[0-9]{2})").captures(text)
    {
        let year: f64 = found[1].parse().ok()?;
        return Some((
            Amount::new(if year < 100.0 { year + 2000.0 } else { year }, ""),
            found[0].len(),
        ));
    }
    let quarter = regex!(
        r"^(?:Q([1-4])(?:\b|FY)|(?i:(first|second|third|fourth|[1-4](?:st|nd|rd|th))[ -](?:fiscal )?quarter))"
    );
    let found = quarter.captures(text)?;
    let name = found.get(1).or(found.get(2))?.as_str().to_lowercase();
    let is_named =
        |(number, word): &(u8, &str)| name == *word || name.starts_with(&number.to_string());
    let (number, _) = (1..).zip(["first", "second", "third", "fourth"]).find(is_named)?;
    Some((Amount::new(number.into(), QUARTER), found[0].trim_end_matches("FY").len()))
}

fn month(text: &str) -> Option<(Amount, usize)> {
    let word = text.split(|c: char| !c.is_alphanumeric()).next()?;
    let has_number = regex!(r"^\.? [0-9]").is_match(&text[word.len()..]);
    let is_named =
        |name: &str| name == word || has_number && word.len() >= 3 && name.starts_with(word);
    let (number, _) = (1u8..).zip(MONTHS.split(' ')).find(|(_, name)| is_named(name))?;
    Some((Amount::new(number.into(), MONTH), word.len()))
}

fn proportion(text: &str) -> Option<(Amount, usize)> {
    let words = regex!(&format!(r"^(?i:({}))\b", PROPORTIONS.map(|it| it.0).join(")|(")));
    let found = words.captures(text)?;
    let (_, (_, value, unit)) = found.iter().skip(1).zip(PROPORTIONS).find(|it| it.0.is_some())?;
    Some((Amount::new(value, unit), found[0].len()))
}

fn number(text: &str) -> Option<(Amount, usize)> {
    let sign = regex!(r"^(?:US\$|[$€£¥]|USD|EUR|GBP) ?").find(text).map_or("", |it| it.as_str());
    let (value, length) = digits(&text[sign.len()..]).or_else(|| spelled(&text[sign.len()..]))?;
    let mut at = sign.len() + length;
    let mut scale = 1.0;
    let scales = regex!(
        r"^(?:[ -]?(?i:(hundred|thousand|million|billion|trillion|bn|mn|tn))|([kKmMbBT]))\b"
    );
    while let Some(found) = scales.captures(&text[at..]) {
        let name = found[0].trim_start_matches([' ', '-']);
        scale *= match name.to_lowercase().as_str() {
            // Without a currency, these are metres or part of a name.
            "m" | "b" | "t" if sign.is_empty() && name != "M" => break,
            "hundred" => 1e2,
            "thousand" | "k" => 1e3,
            "million" | "mn" | "m" => 1e6,
            "billion" | "bn" | "b" => 1e9,
            _ => 1e12,
        };
        at += found[0].len();
    }
    let (unit, length) = match unit(sign) {
        Some((currency, _)) => (currency, 0),
        None => unit(&text[at..]).unwrap_or_default(),
    };
    // Alone, "one" is more often a pronoun or an article.
    let is_word = text[..at].eq_ignore_ascii_case("one") && unit.is_empty();
    (!is_word).then_some((Amount { value: value * scale, scale, unit }, at + length))
}

fn digits(text: &str) -> Option<(f64, usize)> {
    let found = regex!(r"^((?:[1-9][0-9]{0,2}(?:,[0-9]{3})+\b|[1-9][0-9]{0,2}(?: 000)+\b|[0-9]+)(?:[.·][0-9]+)?|\.[0-9]+)(?:(?:st|nd|rd|th)\b)?").captures(text)?;
    Some((found[1].replace([',', ' '], "").replace('·', ".").parse().ok()?, found[0].len()))
}

fn spelled(text: &str) -> Option<(f64, usize)> {
    let word = |text: &str| {
        let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        word.to_lowercase().trim_end_matches("fold").to_string()
    };
    let place = |list: &str, word: &str| {
        (0u8..).zip(list.split_whitespace()).find(|it| it.1 == word).map(|it| it.0)
    };
    let first = word(text);
    if let Some(small) = place(SMALL, &first) {
        return Some((small.into(), first.len()));
    }
    let tens = (place(TENS, &first)? + 2) * 10;
    let second = word(text.get(first.len()..)?.strip_prefix(['-', ' ']).unwrap_or_default());
    Some(match place(SMALL, &second).filter(|ones| (1..10).contains(ones)) {
        Some(ones) => ((tens + ones).into(), first.len() + 1 + second.len()),
        None => (tens.into(), first.len()),
    })
}

fn unit(text: &str) -> Option<(&'static str, usize)> {
    let rest = text.strip_prefix([' ', '-']).unwrap_or(text);
    let fits = |name: &&str| {
        rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
            && (*name == "%" || !rest[name.len()..].starts_with(char::is_alphanumeric))
    };
    let rows = UNITS.split(';').map(|row| row.trim().split('|'));
    let found = rows.filter_map(|mut row| Some((row.clone().next()?, row.rfind(fits)?.len())));
    found.max_by_key(|it| it.1).map(|(unit, length)| (unit, text.len() - rest.len() + length))
}

pub fn month_name(number: usize) -> &'static str {
    MONTHS.split(' ').nth(number.saturating_sub(1)).unwrap_or_default()
}

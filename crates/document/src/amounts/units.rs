//! The spellings of currencies, scales and units.

use std::sync::LazyLock;

/// Rows are separated by `;` and spellings by `|`. A row's first spelling is its standard name.
struct Table(Vec<(&'static str, &'static str)>);

/// Before a number, where case matters.
static CURRENCY_PREFIXES: LazyLock<Table> = LazyLock::new(|| {
    Table::new(
        "USD|$|US$|U.S.$|U.S. $|USD$|USD $; EUR|€; GBP|£; JPY|¥; CNY|CN¥|RMB; INR|₹|Rs|Rs.;
        CAD|C$|CA$; AUD|A$|AU$; NZD|NZ$; HKD|HK$; SGD|S$; BRL|R$; KRW|₩; CHF; SEK; NOK; DKK",
    )
});
static CURRENCY_SUFFIXES: LazyLock<Table> = LazyLock::new(|| {
    Table::new(
        "USD|$|US$|dollar|dollars|US dollar|US dollars|U.S. dollar|U.S. dollars; EUR|€|euro|euros;
        GBP|£|pounds sterling; JPY|¥|yen; CNY|RMB|yuan|renminbi; INR|rupees;
        CAD|Canadian dollar|Canadian dollars; AUD|Australian dollar|Australian dollars;
        NZD; HKD; SGD; BRL; KRW; CHF; SEK; NOK; DKK",
    )
});
static UNITS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(
        "%|percent|per cent|pct; bps|basis point|basis points; fold|times|x|×; cent|cents;
        point|points|percentage point|percentage points|percent point|percent points|per cent points|pp|ppt|ppts|pts;
        second|seconds|sec; minute|minutes|min; hour|hours|h|hr|hrs; day|days|d; week|weeks|wk;
        month|months|mo; year|years|y|yr|yrs; decade|decades;
        ng; µg|μg|ug|mcg|microg|micrograms; mg|milligram|milligrams; g|gram|grams;
        kg|kilogram|kilograms; tonne|tonnes|ton|tons; lb|lbs;
        ml; dl; l|litre|litres|liter|liters; iu; mmol; nmol; µmol|μmol|micromol; mmhg|mm hg;
        nm; mm; cm; m|metre|metres|meter|meters; km|kilometre|kilometres|kilometer|kilometers;
        mile|miles; ft|foot|feet; kw|kilowatt|kilowatts; mw|megawatt|megawatts;
        gw|gigawatt|gigawatts; kwh; mwh; gwh; twh; kv; mb; gb; tb; °c; °f",
    )
});
/// Units that can be compared, each as a multiple of the first in its row.
const MULTIPLES: [&[(&str, f64)]; 10] = [
    &[
        ("day", 1.0),
        ("second", 1.0 / 86_400.0),
        ("minute", 1.0 / 1440.0),
        ("hour", 1.0 / 24.0),
        ("week", 7.0),
        ("month", 30.4375),
        ("year", 365.25),
        ("decade", 3652.5),
    ],
    &[
        ("g", 1.0),
        ("ng", 1e-9),
        ("µg", 1e-6),
        ("mg", 1e-3),
        ("lb", 453.592),
        ("kg", 1e3),
        ("tonne", 1e6),
    ],
    &[
        ("m", 1.0),
        ("nm", 1e-9),
        ("mm", 1e-3),
        ("cm", 0.01),
        ("ft", 0.3048),
        ("km", 1e3),
        ("mile", 1609.344),
    ],
    &[("l", 1.0), ("ml", 1e-3), ("dl", 0.1)],
    &[("mmol", 1.0), ("nmol", 1e-6), ("µmol", 1e-3)],
    &[("kw", 1.0), ("mw", 1e3), ("gw", 1e6)],
    &[("kwh", 1.0), ("mwh", 1e3), ("gwh", 1e6), ("twh", 1e9)],
    &[("mb", 1.0), ("gb", 1e3), ("tb", 1e6)],
    &[("point", 1.0), ("bps", 0.01)],
    &[("USD", 1.0), ("cent", 0.01)],
];
/// A factor, its words, and the letters that stand for it only in some contexts.
const SCALES: [(f64, &str, &str); 7] = [
    (1e2, "hundred", ""),
    (1e3, "thousand thousands", "k"),
    (1e5, "lakh lakhs", ""),
    (1e6, "million millions mn mln", "m mm"),
    (1e7, "crore crores cr", ""),
    (1e9, "billion billions bn bln", "b"),
    (1e12, "trillion trillions tn trn", "t"),
];

impl Table {
    fn new(rows: &'static str) -> Self {
        let mut spellings = Vec::new();
        for row in rows.split(';').map(str::trim) {
            let name = row.split('|').next().unwrap_or(row);
            spellings.extend(row.split('|').map(|spelling| (spelling, name)));
        }
        spellings.sort_by_key(|it| std::cmp::Reverse(it.0.len()));
        Self(spellings)
    }

    /// The name and length of the longest spelling that follows a number as a whole word.
    fn suffix(&self, text: &str) -> Option<(&'static str, usize)> {
        let rest = skip_separator(text);
        let same = |(a, b): (u8, u8)| a.eq_ignore_ascii_case(&b) || a == b' ' && b == b'-';
        let fits = |spelling: &str| {
            spelling.bytes().zip(rest.bytes()).all(same)
                && rest.get(spelling.len()..).is_some_and(|after| {
                    // "m²" is no length.
                    let is_power = spelling.len() <= 2 && after.starts_with(['²', '³']);
                    spelling == "%" || !after.starts_with(is_in_word) && !is_power
                })
        };
        let (spelling, name) = self.0.iter().find(|it| fits(it.0))?;
        Some((name, text.len() - rest.len() + spelling.len()))
    }
}

/// A raised digit after a word marks a footnote, or a power.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !crate::words::RAISED_DIGITS.contains(&c)
}

/// Enough for any word of a number, so that a long run of letters is not read to its end.
pub fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(24)]
}

fn skip_separator(text: &str) -> &str {
    text.strip_prefix(|c: char| c.is_whitespace() || c == '-').unwrap_or(text)
}

/// The code of the currency that `text` starts with, and the length of its sign.
pub fn currency_prefix(text: &str) -> Option<(&'static str, usize)> {
    let (spelling, code) = CURRENCY_PREFIXES.0.iter().find(|it| text.starts_with(it.0))?;
    Some((code, spelling.len()))
}

pub fn currency_suffix(text: &str, is_scaled: bool) -> Option<(&'static str, usize)> {
    // "5 million pounds" is taken for money, and "5 pounds" may be a weight.
    let pounds = || Some(("GBP", text.strip_prefix(" pounds").map(|_| " pounds".len())?));
    let (code, length) =
        CURRENCY_SUFFIXES.suffix(text).or_else(|| pounds().filter(|_| is_scaled))?;
    // In "2023 $ 45" the sign belongs to the next number.
    let next = text[length..].trim_start_matches(' ');
    let opens_number = next.starts_with(|c: char| c.is_ascii_digit())
        || next.starts_with('(') && text[..length].ends_with('$');
    let is_prefix = opens_number && currency_prefix(skip_separator(text)).is_some();
    (!is_prefix).then_some((code, length))
}

pub fn unit(text: &str) -> Option<(&'static str, usize)> {
    UNITS.suffix(text)
}

/// The unit in which amounts of this one are compared, and how many of those it is. What is
/// counted, such as "women", has the empty one.
pub fn base_unit(name: &str) -> (&'static str, f64) {
    let name = unit(name).or_else(|| CURRENCY_SUFFIXES.suffix(name)).map_or("", |it| it.0);
    let in_row =
        |row: &&[(&'static str, f64)]| Some((row[0].0, row.iter().find(|it| it.0 == name)?.1));
    MULTIPLES.iter().find_map(in_row).unwrap_or((name, 1.0))
}

/// The factor of a word such as "million" or "bn" that follows a number, and its length.
pub fn scale_word(text: &str) -> Option<(f64, usize)> {
    scale(text, |row| row.1)
}

/// As `scale_word`, for a letter such as the "m" of "$5m".
pub fn scale_letter(text: &str) -> Option<(f64, usize)> {
    let (factor, length) = scale(text, |row| row.2)?;
    // "$100 T-bills"
    let opens_word = text.starts_with(' ') && text[length..].starts_with('-');
    (!opens_word).then_some((factor, length))
}

type ScaleRow = (f64, &'static str, &'static str);

fn scale(text: &str, column: fn(&ScaleRow) -> &'static str) -> Option<(f64, usize)> {
    let rest = skip_separator(text);
    let word = head(rest).split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let row = SCALES.iter().find(|row| crate::words::listed(column(row), word))?;
    Some((row.0, text.len() - rest.len() + word.len()))
}

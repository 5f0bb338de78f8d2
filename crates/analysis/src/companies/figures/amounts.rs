//! Finds numbers with their scale and unit, and joins them into ranges.

use super::phrases::tail;
use inquest_common::pattern;
use inquest_core::record::{Quantity, Span};
use inquest_document::words::{is_stop_word, listed};

pub const POINTS: &str = "percentage points";
const SPELLED: &str = "one two three four five six seven eight nine ten";

#[derive(Debug, Clone)]
pub struct Amount {
    pub span: Span,
    pub unit: String,
    /// As written, before scaling.
    ends: [f64; 2],
    scales: [Option<f64>; 2],
    decimals: i32,
    is_rough: bool,
}

impl Amount {
    pub fn is_money(&self) -> bool {
        self.unit.starts_with(|c: char| c.is_ascii_uppercase())
    }

    pub fn is_rate(&self) -> bool {
        self.unit == "%" || self.unit == POINTS
    }

    pub fn is_scaled(&self) -> bool {
        self.scales[1].is_some()
    }

    pub fn scaled(&self, scale: f64) -> Self {
        Self { scales: [Some(scale); 2], ..self.clone() }
    }

    fn is_bare(&self) -> bool {
        self.unit.is_empty() && !self.is_scaled()
    }

    pub fn quantity(&self, sentence: &str) -> Quantity {
        let scales = self.scales.map(|it| it.unwrap_or(1.0));
        // 4.1 times a billion is not quite 4,100,000,000.
        let [a, b] = [0, 1].map(|at| (self.ends[at] * scales[at] * 1e4).round() / 1e4);
        let (size, digit) = (b.abs(), 0.5 * 10f64.powi(-self.decimals) * scales[1]);
        let mut slack = digit;
        if !self.is_rate() && self.decimals == 0 && (self.is_scaled() || size >= 1000.0) {
            // Zeros at the end are probably rounding, but "$1 billion" is not $1.4 billion.
            let zeros = (1..12).take_while(|&n| self.ends[1] % 10f64.powi(n) == 0.0).count();
            let rounded = (digit * 10f64.powi(zeros as i32)).min(size * 0.025);
            slack = digit.min(size * 0.1).max(rounded);
        }
        if self.is_rough {
            slack = (slack * 1.5).max(size * 0.04);
        }
        let (text, unit) = (self.span.of(sentence).into(), self.unit.clone());
        Quantity { text, low: a.min(b), high: a.max(b), slack, unit, ..Quantity::default() }
    }
}

pub fn find(text: &str) -> Vec<Amount> {
    let number = pattern!(
        r"(?x)(?P<sign>(?:US|U\.S\.\ ?|CA|C|AU|A|NZ|HK|S|R|USD\ ?)?\$|CN¥|[€£¥₹₩]
          |\b(?:USD|EUR|GBP|JPY|CNY|RMB|INR|CAD|AUD|CHF|SEK|NOK|DKK|KRW|BRL|SGD|HKD|Rs\.?))?\s?(?P<open>[(−-])?
        (?P<digits>[0-9]{1,3}(?:[\u{a0}\u{202f}][0-9]{3})+|[0-9]+(?:[.,][0-9]+)*
          |\b(?i-u:one|two|three|four|five|six|seven|eight|nine|ten)\b)(?P<close>\))?
        (?:[\s-]?(?P<scale>(?i-u:thousand|million|billion|trillion|lakh\ crore|crore|lakh)s?|(?i-u:bn|bln|mn|mln|tn|trn|cr|mm|[kmbt]))\b)?
        (?:[\s-]?(?P<unit>%|€|(?i-u:per\ ?cent(?:age)?[\ -]points?|per\ ?cent|pct|basis[\ -]points?|bps|points?|ppts?|pts|pp|cents?
          |(?:(?:us|u\.s\.|canadian|australian)\ )?dollars?|euros?|pounds\ sterling|pounds|yen|yuan|renminbi|rupees
          |usd|eur|gbp|jpy|cny|rmb|inr|cad|aud|chf)\b))?"
    );
    let mut amounts: Vec<Amount> = Vec::new();
    for mut next in number.captures_iter(text).filter_map(|found| one(text, &found)) {
        if !amounts.last_mut().is_some_and(|last| join(text, last, &mut next)) {
            amounts.push(next);
        }
    }
    amounts.retain_mut(|amount| {
        add_noun(text, amount);
        !amount.is_bare()
    });
    amounts
}

fn one(text: &str, found: &regex::Captures) -> Option<Amount> {
    let part = |name: &str| found.name(name).map(|it| it.as_str().to_lowercase());
    let digits = found.name("digits")?;
    let (sign, suffix) = (part("sign"), part("unit"));
    let in_brackets = part("open").as_deref() == Some("(") && part("close").is_some();
    let start = found.name("sign").or(found.name("open").filter(|_| in_brackets));
    let start = start.unwrap_or(digits).start();
    let last = ["unit", "scale"].into_iter().find_map(|name| found.name(name));
    let end = last.or(found.name("close").filter(|_| in_brackets)).unwrap_or(digits).end();
    let (before, after) = (tail(&text[..start], 40), &text[end..]);
    let (mut value, mut decimals) = value(digits.as_str())?;
    let mut unit = suffix.iter().chain(&sign).next().map_or("", |it| unit(it)).to_string();
    if let Some(sign) = sign.as_ref().filter(|it| *it != "$") {
        unit = self::unit(sign).into();
    }
    let word = suffix.unwrap_or_default();
    if word.starts_with("basis") || word == "bps" || word.starts_with("cent") && sign.is_none() {
        (value, decimals) = (value / 100.0, decimals + 2);
    }
    let scale = part("scale");
    // Without a currency, "5 m" is a length and "4K" a screen.
    let is_letter = scale.as_ref().is_some_and(|it| it.len() == 1 || it == "mm");
    let is_doubtful = unit.is_empty() && is_letter && counted(after).is_none()
        || word == "pounds" && scale.is_none();
    let is_glued = sign.is_none() && pattern!(r"(?:[A-Za-z#/_]|[A-Z]-)$").is_match(before)
        || before.ends_with(|c: char| c.is_ascii_digit())
        || after.starts_with(|c: char| c.is_ascii_alphanumeric());
    if is_glued || is_doubtful {
        return None;
    }
    if unit.is_empty() && scale.is_none() && is_label(digits.as_str(), before, after) {
        return None;
    }
    if in_brackets
        || pattern!(r"(?:(?:^|[ (:])[−-]|\b(?:negative|minus) )$").is_match(before)
            && !pattern!(r"[0-9%] -$").is_match(before)
        || sign.is_some() && matches!(part("open").as_deref(), Some("-" | "−"))
    {
        value = -value;
    }
    let hedge = pattern!(
        r"(?i-u:\b(?:about|around|approximately|approx\.|roughly|nearly|almost|some|circa|close to|over|more than|under|less than|at least|(?:surpass|exceed)(?:ed|ing)) |~ ?)$"
    );
    Some(Amount {
        span: Span::new(start, end),
        unit,
        ends: [value; 2],
        scales: [scale.as_deref().map(self::scale); 2],
        decimals,
        is_rough: hedge.is_match(before),
    })
}

/// A year, a day, a page, or a number in a product's name.
fn is_label(digits: &str, before: &str, after: &str) -> bool {
    let word = before.strip_suffix(' ').and_then(|it| it.rsplit(' ').next()).unwrap_or_default();
    let follows_name = word.starts_with(char::is_uppercase)
        && word.ends_with(char::is_alphabetic)
        && !is_stop_word(word)
        && !listed("around approximately roughly nearly almost only just", word);
    follows_name
        || listed("page pages p. pp. no. fiscal version figure table note item top", word)
        || pattern!(r"^(?:19|20)[0-9]{2}$").is_match(digits)
        || pattern!(r"^ (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)").is_match(after)
        || digits.starts_with(char::is_alphabetic) && !pattern!("^ (?:to|and) ").is_match(after)
}

/// A number and its count of decimals, whichever mark parts them.
fn value(digits: &str) -> Option<(f64, i32)> {
    if let Some(at) = SPELLED.split(' ').position(|it| it.eq_ignore_ascii_case(digits)) {
        return Some((at as f64 + 1.0, 0));
    }
    let (whole, fraction) = match digits.rfind(['.', ',']).map(|at| digits.split_at(at)) {
        Some((whole, end)) => {
            let (mark, last) = end.split_at(1);
            let groups =
                whole.contains(mark) || mark == "," && !whole.contains('.') && whole != "0";
            match groups && last.len() == 3 {
                true => (digits, ""),
                false if whole.contains(mark) => return None,
                false => (whole, last),
            }
        }
        None => (digits, ""),
    };
    let whole: String = whole.chars().filter(char::is_ascii_digit).collect();
    let value = format!("{whole}.{fraction}0").parse().ok()?;
    (whole.len() + fraction.len() <= 18).then_some((value, fraction.len() as i32))
}

pub fn scale(word: &str) -> f64 {
    match word.trim_end_matches('s') {
        "thousand" | "k" => 1e3,
        "lakh" => 1e5,
        "crore" | "cr" => 1e7,
        "billion" | "bn" | "bln" | "b" => 1e9,
        "trillion" | "tn" | "trn" | "t" | "lakh crore" => 1e12,
        _ => 1e6,
    }
}

fn unit(word: &str) -> &'static str {
    const UNITS: [(&str, &str); 18] = [
        ("%", "% percent per pct"),
        (POINTS, "bps pp ppt ppts pts"),
        ("EUR", "€ euro euros"),
        ("GBP", "£ pounds"),
        ("JPY", "¥ yen"),
        ("CNY", "cn¥ rmb yuan renminbi"),
        ("INR", "₹ rs rs. rupees"),
        ("CAD", "c$ ca$ canadian"),
        ("AUD", "a$ au$ australian"),
        ("NZD", "nz$"),
        ("HKD", "hk$"),
        ("SGD", "s$"),
        ("BRL", "r$"),
        ("KRW", "₩"),
        ("CHF", ""),
        ("SEK", ""),
        ("NOK", ""),
        ("DKK", ""),
    ];
    let first = word.split(' ').next().unwrap_or_default();
    let known = UNITS.iter().find(|(code, names)| listed(code, first) || listed(names, first));
    if word.contains("point") { POINTS } else { known.map_or("USD", |it| it.0) }
}

/// Makes one range of two amounts, if they are one. Two levels still share a scale and unit.
fn join(text: &str, a: &mut Amount, b: &mut Amount) -> bool {
    let gap = Span::new(a.span.end, b.span.start).of(text).trim();
    let before = tail(&text[..a.span.start], 60).to_ascii_lowercase();
    let is_pair =
        matches!(gap, "-" | "–" | "—" | "to") || gap == "and" && before.ends_with("between ");
    let fits = a.unit == b.unit || a.unit.is_empty() || b.unit.is_empty() && a.is_money();
    if !is_pair || !fits || a.is_scaled() && !b.is_scaled() {
        return false;
    }
    let is_move = gap == "to"
        && !pattern!(r"\b(?:rang[a-z]+|anywhere|var[a-z]+) (?:[a-z]+ ){0,3}$").is_match(&before)
        && (pattern!(r"\bfrom (?:[a-z]+ )?$").is_match(&before)
            || !a.is_bare()
                && a.is_scaled() == b.is_scaled()
                && pattern!(
                    r"\b(?:[a-z]+creased|rose|fell|grew|declined|dropped|climbed) (?:by )?$"
                )
                .is_match(&before));
    if !a.is_scaled() && (is_move || a.ends[0] <= b.ends[0]) {
        a.scales = b.scales;
    }
    if a.unit.is_empty() {
        a.unit = b.unit.clone();
    }
    b.unit = a.unit.clone();
    if !is_move {
        (a.span.end, a.ends[1], a.scales[1]) = (b.span.end, b.ends[1], b.scales[1]);
        a.decimals = a.decimals.max(b.decimals);
    }
    !is_move
}

/// What a number counts, and where its words end.
fn counted(after: &str) -> Option<(String, usize)> {
    let found = pattern!(
        r"^\+?(?:-plus)? ((?:[A-Za-z][A-Za-z0-9-]* ){0,3}?)(people|staff|[a-z]{2,}[a-rt-z]s)\b"
    )
    .captures(after)?;
    let is_phrase = !found[0].split(' ').any(is_stop_word);
    let noun = match &found[2] {
        "staff" | "workers" | "staffers" | "associates" => "employees",
        noun => noun,
    };
    is_phrase.then(|| (noun.into(), found[0].len()))
}

fn add_noun(text: &str, amount: &mut Amount) {
    let after = &text[amount.span.end..];
    if amount.is_money() && !amount.is_scaled() {
        let per = pattern!(
            r"^(?: per | an? |/| each )(user|seat|month|mo|year|yr|annum|week|day|hour|unit|device|kWh|tonne|ton|kg)\b( ago| earlier| before)?"
        );
        while let Some(found) =
            per.captures(&text[amount.span.end..]).filter(|it| it.get(2).is_none())
        {
            amount.unit += " per ";
            amount.unit += match &found[1] {
                "mo" => "month",
                "yr" | "annum" => "year",
                word => word,
            };
            amount.span.end += found[0].len();
        }
    } else if amount.unit.is_empty() {
        // "A workforce of 4,200" names what it counts first.
        let is_staff = pattern!(
            r"(?i-u:\b(?:headcount|workforce|staff|employs|employed)\b)[a-z ]{1,24}(?:[0-9,.% ]+ [a-z0-9 ]{0,12}to )?$"
        )
        .is_match(tail(&text[..amount.span.start], 60));
        match counted(after) {
            Some((noun, length)) => {
                amount.unit = if is_staff && noun == "people" { "employees".into() } else { noun };
                amount.span.end += length;
            }
            None if is_staff => amount.unit = "employees".into(),
            None => {}
        }
    }
}

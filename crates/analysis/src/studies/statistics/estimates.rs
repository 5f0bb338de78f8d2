//! Estimates, with the measure that is named before them and the interval that follows.

use super::number;
use inquest_common::{pattern, regex};
use inquest_core::record::{EffectMeasure, EffectSize, Interval, Span};

const NUMBER: &str =
    r"[−–‐‑+-]?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]*[.·][0-9]+|[0-9]+)";
const WITH_COMMA: &str = r"[−–‐‑+-]?[0-9]+,[0-9]{1,2}";
const UNIT: &str = r"%|percent(?:age points?)?|[A-Za-zµμ°][A-Za-z/µμ]{0,11}(?: Hg)?";
const LABEL: &str = r"(?:(?<level>[89][0-9](?:\.[0-9])?)\s*(?:%|per ?cent)[\s-]*)?(?:\bC\.?I\b\.?|CIs?|CrI|(?i-u:(?:confidence|credible) (?:intervals?|limits?)))(?:[\s\[\](),:=]|CI|95\s*%|of|from|was)*";
/// How many bytes may lie between a measure's name and its value. "Difference" is also an
/// everyday word, so it must be nearer.
const REACH: usize = 110;
const DIFFERENCE_REACH: usize = 45;

#[derive(Debug, Clone, PartialEq)]
pub struct Estimate {
    /// From its value to the end of its interval.
    pub span: Span,
    /// Unset if none is named, as for the rate in one arm.
    pub measure: Option<EffectMeasure>,
    pub value: f64,
    pub interval: Option<Interval>,
    pub unit: Option<String>,
}

impl Estimate {
    pub fn size(&self) -> Option<EffectSize> {
        let measure = self.measure?;
        let unit = self.unit.clone().filter(|_| !measure.is_ratio());
        Some(EffectSize { measure, value: self.value, interval: self.interval, unit })
    }

    /// Whether its interval leaves out "no effect".
    pub fn is_significant(&self) -> Option<bool> {
        let Interval { low, high, .. } = self.interval?;
        match self.measure {
            Some(measure) => Some(low > measure.null() || high < measure.null()),
            // The rate in one arm cannot be negative, so this is a difference.
            None => (low < 0.0).then_some(high < 0.0),
        }
    }
}

struct Name {
    span: Span,
    measure: EffectMeasure,
    reach: usize,
}

pub(super) fn find(text: &str) -> Vec<Estimate> {
    let names = names(text);
    let mut found: Vec<Estimate> = Vec::new();
    for (mut estimate, is_labelled) in with_intervals(text) {
        let (start, last) = (estimate.span.start, found.last());
        let name = names[..names.partition_point(|it| it.span.end <= start)].last();
        let is_fresh = |it: &&Name| last.is_none_or(|last| it.span.start >= last.span.end);
        let named = name.filter(is_fresh).filter(|it| start - it.span.end <= it.reach);
        // A list names its measure once.
        let carried = last.filter(|last| last.unit == estimate.unit).and_then(|it| it.measure);
        let is_percent = estimate.unit.as_deref() == Some("%");
        let may_be_ratio = !is_percent && estimate.interval.is_some_and(|it| it.low >= 0.0);
        estimate.measure =
            named.map(|it| it.measure).or(carried).filter(|it| may_be_ratio || !it.is_ratio());
        if is_labelled || estimate.measure.is_some() {
            found.push(estimate);
        }
    }
    let alone = names.iter().filter_map(|name| without_interval(text, name));
    let is_new = |it: &Estimate| {
        let next = found.partition_point(|other| other.span.end <= it.span.start);
        found.get(next).is_none_or(|other| other.span.start >= it.span.end)
    };
    let alone = Vec::from_iter(alone.filter(is_new));
    found.extend(alone);
    found.sort_by_key(|it| it.span);
    found
}

fn names(text: &str) -> Vec<Name> {
    use EffectMeasure::*;
    let named = pattern!(
        r"(?x)\b(?:
          ((?i-u:standardi[sz]ed\ mean\ differences?|effect\ sizes?|cohen'?s\ d|hedges'?\ g)|SMD)
        | ((?i-u:(?:risk|rate|absolute)\ differences?)|A?RD)
        | ((?i-u:mean\ (?:[a-z-]+\ )?differences?|differences?\ in\ means?)|W?MD)
        | ((?i-u:(?:rate|incidence|density)\ ratios?|relative\ rates?)|a?IRR)
        | ((?i-u:hazards?\ ratios?|relative\ hazards?)|[aA]?HRs?|RH)
        | ((?i-u:odds\ ratios?|relative\ odds)|[aA]?ORs?)
        | ((?i-u:risk\ ratios?|relative\ risks?|prevalence\ ratios?)|a?RRs?)
        | ((?i-u:(?:no\ |significant\ )?differences?|differed\ by))
        )\b"
    );
    let measures = [
        StandardisedMeanDifference,
        RiskDifference,
        MeanDifference,
        RateRatio,
        HazardRatio,
        OddsRatio,
        RiskRatio,
        MeanDifference,
    ];
    let mut names: Vec<Name> = Vec::new();
    for found in named.captures_iter(text) {
        let all = found.get_match();
        let Some(kind) = (0..measures.len()).find(|at| found.get(at + 1).is_some()) else {
            continue;
        };
        let is_plain = kind + 1 == measures.len();
        if is_plain && !all.as_str().starts_with(['d', 'D']) {
            continue;
        }
        match names.last_mut() {
            // In "rate ratio (RR)", the words say which ratio it is.
            Some(last) if all.start() - last.span.end <= 2 => last.span.end = all.end(),
            _ => names.push(Name {
                span: Span::new(all.start(), all.end()),
                measure: measures[kind],
                reach: if is_plain { DIFFERENCE_REACH } else { REACH },
            }),
        }
    }
    names
}

/// Each value that lies inside the range after it, and whether that is called an interval.
fn with_intervals(text: &str) -> impl Iterator<Item = (Estimate, bool)> {
    let printed = pattern!(format!(
        r"(?<value>{WITH_COMMA}\b|{NUMBER})\s?(?<unit>{UNIT})?(?: (?:higher|lower|more|less|fewer))?(?:[\s(\[,;:]*(?:with an? |and )?(?<label>{LABEL})|\s*[(\[,;]\s*)(?:(?<low>{WITH_COMMA})\s*(?:to|[−–—‐‑-])\s*(?<high>{WITH_COMMA})\b|(?<from>{NUMBER})\s?%?\s*(?:to|and|[−–—‐‑,;~-])\s*(?<to>{NUMBER}))"
    ));
    printed.captures_iter(text).filter_map(|found| {
        let read = |name: &str| number(found.name(name)?.as_str());
        let (low, high) = (read("low").or(read("from"))?, read("high").or(read("to"))?);
        let (value, level) = (read("value")?, read("level").unwrap_or(95.0));
        let unit = found.name("unit").map(|it| it.as_str());
        let unit = unit.map(|it| if it.starts_with("percent") { "%" } else { it });
        let estimate = Estimate {
            span: Span::new(found.get_match().start(), found.get_match().end()),
            measure: None,
            value,
            interval: Some(Interval { low: low.min(high), high: high.max(low), level }),
            unit: unit.map(String::from),
        };
        let is_inside = (low.min(high)..=high.max(low)).contains(&value);
        is_inside.then_some((estimate, found.name("label").is_some()))
    })
}

fn without_interval(text: &str, name: &Name) -> Option<Estimate> {
    let next =
        regex!(format!(r"^(?:[\s\])=:,]|of|was){{1,8}}({NUMBER})(\s*(?:%|±|\+/-))?").as_str());
    let found = next.captures(&text[name.span.end..])?;
    let (digits, after) = (found.get(1)?, found.get(2).map(|it| it.as_str().trim()));
    let value = number(digits.as_str())?;
    // "HR" and "RR" are also the rates of the heart and of breathing.
    let is_ratio =
        after.is_none() && digits.as_str().contains(['.', '·']) && (0.0..10.0).contains(&value);
    (if name.measure.is_ratio() { is_ratio } else { name.reach == REACH }).then(|| Estimate {
        span: Span::new(name.span.end + digits.start(), name.span.end + digits.end()),
        measure: Some(name.measure),
        value,
        interval: None,
        unit: after.filter(|it| *it == "%").map(String::from),
    })
}

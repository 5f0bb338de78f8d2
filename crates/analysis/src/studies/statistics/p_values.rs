//! P values, and "NS".

use super::number;
use inquest_common::pattern;
use inquest_core::record::Span;

const ALPHA: f64 = 0.05;

#[derive(Debug, Clone, PartialEq)]
pub struct PValue {
    pub span: Span,
    /// Such as `p = 0.03`.
    pub text: String,
    /// Unset for a bound that settles nothing, such as `p < 0.1`.
    pub is_significant: Option<bool>,
}

pub(super) fn find(text: &str) -> Vec<PValue> {
    let printed = pattern!(
        r"\b[pP]s?(?:[ ‐-]*[vV]alues?)?\s*(?:(?:of|was|were|is)\s*)?(?<sign>[<>]\s*(?:or\s*|/)?=|=\s*[<>]|[=<>≤≥⩽⩾:]|less than|greater than)?\s*(?<value>0[.·,] ?[0-9]+|[0-9]?[.·][0-9]+|[0-9]\b)(?:\s*(?:[eE]|[x×]\s*10\^?)\s*[−–-]\s*(?<power>[0-9]{1,3}))?"
    );
    let mut found = Vec::from_iter(printed.captures_iter(text).filter_map(|found| {
        let (all, power) = (found.get_match(), found.name("power").map(|it| it.as_str()));
        let digits = found["value"].replace(['·', ','], ".").replace(' ', "");
        let sign = found.name("sign").map_or("", |it| it.as_str());
        if sign.is_empty() && !digits.contains('.') {
            return None;
        }
        let zero = if digits.starts_with('.') { "0" } else { "" };
        let power = power.map(|it| format!("e-{it}")).unwrap_or_default();
        let digits = format!("{zero}{digits}{power}");
        let value = number(&digits).filter(|it| *it <= 1.0)?;
        let (sign, is_significant) = match sign {
            "≤" | "⩽" => ("≤", (value <= ALPHA).then_some(true)),
            "≥" | "⩾" => ("≥", (value >= ALPHA).then_some(false)),
            _ if sign.contains(['<', 'l']) => ("<", (value <= ALPHA).then_some(true)),
            _ if sign.contains(['>', 'g']) => (">", (value >= ALPHA).then_some(false)),
            _ => ("=", Some(value <= ALPHA)),
        };
        let span = Span::new(all.start(), all.end());
        Some(PValue { span, text: format!("p {sign} {digits}"), is_significant })
    }));
    let unstated = pattern!(
        r"\b[pP]\s*[=:,]?\s*(?i-u:n\.?s)\b|[(,;]\s*(?:NS|ns|N\.S\.?|n\.s\.?)\s*(?:[)\];]|\.?$)"
    );
    found.extend(unstated.find_iter(text).map(|it| PValue {
        span: Span::new(it.start(), it.end()),
        text: "not significant".into(),
        is_significant: Some(false),
    }));
    found.sort_by_key(|it| it.span);
    found
}

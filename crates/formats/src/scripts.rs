//! Raised and lowered text, written so that it cannot run into the number before it.

/// `12` becomes `¹²`. Text with no raised form follows a caret, as in `^a`.
pub fn superscript(text: &str) -> String {
    let text = text.trim();
    if ["", "st", "nd", "rd", "th", "®", "™", "*", "**", "†", "‡"].contains(&text) {
        return text.into();
    }
    translate(text, "0123456789+-−–(), ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾, ")
        .unwrap_or_else(|| format!("^{text}"))
}

/// Joined to a word as it is, since `CO2` is how people search for it. After a digit it is lowered.
pub fn subscript(before: &str, text: &str) -> String {
    let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let lowered = follows_digit.then(|| translate(text, "0123456789", "₀₁₂₃₄₅₆₇₈₉"));
    lowered.flatten().unwrap_or_else(|| text.into())
}

fn translate(text: &str, from: &str, to: &str) -> Option<String> {
    text.chars().map(|c| to.chars().nth(from.chars().position(|known| known == c)?)).collect()
}

//! The text in a scrap of HTML.

use inquest_common::regex;
use inquest_common::text::one_line;
use regex::Captures;

/// Unescapes, then strips tags, since services send both raw and escaped markup. A heading
/// becomes a label, as in "Results: …", and each block gets a line.
pub fn plain(html: &str) -> String {
    let text = one_line(&html_escape::decode_html_entities(html));
    let text = regex!(r"(?i)[ :.]*</h[1-6]> ?(?:<p>)?").replace_all(&text, ": ");
    // Run together, ten to the fifth would read as 105.
    let text = regex!(r"(?i)(\d)<sup>([-−]?\d)").replace_all(&text, "$1^$2");
    // Attributes must have values, so that "a<b and c>d" is not taken for a tag.
    let tag = regex!(r#"</?([A-Za-z][\w:-]*)(?: [\w:-]+ ?= ?(?:"[^"]*"|'[^']*'|[^ <>"']+))* ?/?>"#);
    let text = tag.replace_all(&text, |tag: &Captures| {
        let is_block = regex!("(?i)^(h[1-6]|p|br|div|li|tr|td|th)$").is_match(&tag[1]);
        if is_block { "\n" } else { "" }
    });
    let lines: Vec<_> = text.lines().map(one_line).filter(|line| !line.is_empty()).collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn headings_become_labels_and_tags_go() {
        let html = r#"<h4>Aim</h4>To <b class="x">see</b>.<h4>Results:</h4> <p>CO&lt;sub&gt;2&lt;/sub&gt; fell 10<sup>5</sup> times.</p>"#;
        assert_eq!(plain(html), "Aim: To see.\nResults: CO2 fell 10^5 times.");
    }

    #[test]
    fn comparisons_are_not_tags() {
        assert_eq!(plain("p&lt;0.05, a<b and c>d &amp; e"), "p<0.05, a<b and c>d & e");
    }
}

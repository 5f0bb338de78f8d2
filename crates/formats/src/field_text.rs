//! Cleans the names and values of a record's fields.

use crate::scripts;
use inquest_common::regex;
use inquest_common::text::{normalise, one_line};

pub fn bare(name: &str) -> String {
    // EndNote's tags differ by a sign alone.
    if name.len() == 2 && name.starts_with('%') {
        return name.into();
    }
    let mut bare = inquest_document::words::fold(name);
    bare.retain(char::is_alphanumeric);
    if bare.is_empty() { name.trim().into() } else { bare }
}

/// What people and programs write where there is no value.
pub fn is_missing(value: &str) -> bool {
    const MARKS: &[&str] = &[
        "-",
        "–",
        "—",
        "NA",
        "N/A",
        "n/a",
        "#N/A",
        "NaN",
        "nan",
        "NULL",
        "null",
        "None",
        "\\N",
        "n.d.",
        "[No abstract available]",
        "[No author name available]",
    ];
    MARKS.contains(&value)
}

/// Without the markup that publishers leave in titles and abstracts. "p<0.05" is no markup.
pub fn plain(mut text: String) -> String {
    if text.contains("</") || text.contains("<br") {
        let blocks =
            regex!(r"(?i)(?:</?(?:jats:)?(?:p|br|sec|title|div|h[1-6])(?: [^<>]*)?/?>\s*)+");
        let inline = regex!(
            r#"(?i)</?(?:jats:[\w-]+|i|b|u|a|em|strong|su[bp]|inf|span|italic|bold|scp?)(?: [\w:-]+="[^"<>]*")*>"#
        );
        let script = regex!(
            r"(?i)([0-9]?)<(?:jats:)?(sup|sub|inf)>([^<>]{1,40})</(?:jats:)?(?:su[bp]|inf)>"
        );
        let set_apart = |found: &regex::Captures| {
            let inner = html_escape::decode_html_entities(&found[3]);
            let script = match found[2].eq_ignore_ascii_case("sup") {
                true => scripts::superscript(&inner),
                false => scripts::subscript(&found[1], &inner),
            };
            format!("{}{script}{}", &found[1], if inner.ends_with(' ') { " " } else { "" })
        };
        text = script.replace_all(&text, set_apart).into();
        text = inline.replace_all(&blocks.replace_all(&text, "\n"), "").into();
    }
    if text.contains('&') {
        text = normalise(&html_escape::decode_html_entities(&text));
    }
    text
}

/// Markup may stand for a line's end.
pub fn plain_line(line: String) -> String {
    if line.contains(['<', '&']) { one_line(&plain(line)) } else { line }
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn markup_goes_and_comparisons_stay() {
        assert_eq!(plain("<i>Vicia</i> &amp; R&D, p<0.05, a>b".into()), "Vicia & R&D, p<0.05, a>b");
    }
}

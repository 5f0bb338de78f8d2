//! All the text in some HTML, with no search for an article.

use super::limits;
use dom_query::NodeRef;
use inquest_common::regex;
use inquest_common::text::one_line;
use regex::Captures;

/// The text of a title or an abstract, as a service sends it: with raw or escaped markup, and
/// with `<` as a plain sign too. A heading becomes a label, as in "Results: …".
pub fn plain_text(fragment: &str) -> String {
    let text = one_line(&html_escape::decode_html_entities(fragment));
    // A parser would take "a<b and c>d" for a tag, so `<` is escaped unless attributes have values.
    let signs =
        regex!(r#"(</?[A-Za-z][\w:-]*(?: [\w:-]+ ?= ?(?:"[^"]*"|'[^']*'|[^ <>"']+))* ?/?>)|[<&]"#);
    let html = signs.replace_all(&text, |found: &Captures| match found.get(1) {
        Some(tag) => tag.as_str().to_string(),
        None => html_escape::encode_text(&found[0]).into(),
    });
    visible_text(&html).unwrap_or(text)
}

/// A page's text without its scripts, one line a block. `None` if it is past the parser's limits.
pub fn visible_text(html: &str) -> Option<String> {
    let mut text = String::new();
    write(limits::parse(html).ok()?.root(), &mut text);
    let lines = Vec::from_iter(text.lines().map(one_line).filter(|line| !line.is_empty()));
    Some(lines.join("\n"))
}

fn write(parent: NodeRef, out: &mut String) {
    for node in parent.children() {
        match node.node_name().as_deref() {
            None if node.is_text() => out.push_str(&node.text().replace('\n', " ")),
            None | Some("script" | "style") => {}
            Some("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                let label = one_line(&node.text());
                out.extend(["\n", label.trim_end_matches([' ', ':', '.']), ": "]);
            }
            Some("p" | "br" | "div" | "li" | "tr" | "td" | "th") => {
                // A paragraph stays on the line of its label.
                if !(out.ends_with(": ") || out.ends_with(":  ")) || !follows_heading(&node) {
                    out.push('\n');
                }
                write(node, out);
                out.push('\n');
            }
            Some(name) => {
                // Run together, ten to the fifth would read as 105.
                if name == "sup"
                    && out.ends_with(|c: char| c.is_ascii_digit())
                    && regex!(r"^[-−]?\d").is_match(&node.text())
                {
                    out.push('^');
                }
                write(node, out);
            }
        }
    }
}

fn follows_heading(node: &NodeRef) -> bool {
    let name = node.prev_element_sibling().and_then(|it| it.node_name());
    name.is_some_and(|name| regex!("^h[1-6]$").is_match(&name))
}

#[cfg(test)]
mod tests {
    use super::plain_text;

    #[test]
    fn headings_become_labels_and_tags_go() {
        let html = r#"<h4>Aim</h4>To <b class="x">see</b>.<h4>Results:</h4> <p>CO&lt;sub&gt;2&lt;/sub&gt; fell 10<sup>5</sup> times.</p>"#;
        assert_eq!(plain_text(html), "Aim: To see.\nResults: CO2 fell 10^5 times.");
    }

    #[test]
    fn comparisons_are_not_tags() {
        assert_eq!(plain_text("p&lt;0.05, a<b and c>d &amp; e"), "p<0.05, a<b and c>d & e");
    }
}

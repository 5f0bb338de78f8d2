//! The running text inside an element of JATS, PubMed or EndNote XML.

use crate::scripts::{subscript, superscript};
use crate::xml::{Node, NodeExt};
use inquest_common::regex;
use inquest_common::text::one_line;

/// On one line, with raised text and citation marks kept apart from the numbers before them.
pub fn text(node: Node) -> String {
    let mut out = String::new();
    write_children(node, &mut out);
    one_line(&out)
}

pub fn text_at(node: Node, path: &str) -> Option<String> {
    node.first(path).map(text).filter(|text| !text.is_empty())
}

pub fn texts_at(node: Node, path: &str) -> Vec<String> {
    node.all(path).into_iter().map(text).filter(|text| !text.is_empty()).collect()
}

fn write_children(node: Node, out: &mut String) {
    node.children().for_each(|child| write(child, out));
}

pub fn write(node: Node, out: &mut String) {
    if !node.is_element() {
        return out.extend(node.text().filter(|_| node.is_text()));
    }
    let has_face = |face| node.attribute("face").is_some_and(|it| it.contains(face));
    match node.name() {
        "strike" | "annotation" | "annotation-xml" | "alt-text" | "long-desc" | "object-id"
        | "institution-id" | "index-term" | "contrib-group" => {}
        name if name == "sup" || has_face("superscript") || is_mark(node, out) => {
            write_script(node, out, |_, text| superscript(text));
        }
        name if name == "sub" || has_face("subscript") => write_script(node, out, subscript),
        "alternatives" => {
            let forms = ["textual-form", "math", "tex-math"];
            let best = forms.into_iter().find_map(|name| node.first(name));
            best.into_iter().for_each(|form| write(form, out));
        }
        // Publishers wrap each formula in a whole LaTeX document.
        "tex-math" => {
            let wrapper = regex!(r"(?s)\A.*\\begin\{document\}|\\end\{document\}|\$");
            out.push_str(&wrapper.replace_all(&unformatted(node), ""));
        }
        name @ ("msup" | "msub" | "msubsup") => {
            for (at, part) in node.elements().enumerate() {
                match (at, name) {
                    (0, _) => write(part, out),
                    (1, "msub" | "msubsup") => write_script(part, out, subscript),
                    _ => write_script(part, out, |_, text| superscript(text)),
                }
            }
        }
        "mfrac" => {
            let parts = Vec::from_iter(node.elements().map(|part| format!("({})", text(part))));
            out.push_str(&parts.join("/"));
        }
        name @ ("msqrt" | "mfenced") => {
            out.extend([if name == "msqrt" { "√(" } else { "(" }, &text(node), ")"]);
        }
        "fn" => out.extend([" (", &text(node), ") "]),
        "break" | "hr" | "p" | "list-item" | "title" | "label" | "term" | "def" | "td" | "th"
        | "disp-formula" | "mspace" | "mtd" => {
            out.push(' ');
            write_children(node, out);
            out.push(' ');
        }
        _ => write_children(node, out),
    }
}

/// Publishers often put the space that follows a word inside its superscript.
fn write_script(node: Node, out: &mut String, form: fn(&str, &str) -> String) {
    let text = unformatted(node);
    let script = form(out, &one_line(&text));
    out.push_str(&script);
    out.extend(text.ends_with(' ').then_some(' '));
}

fn unformatted(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect()
}

/// A link to a reference or a footnote that only the publisher's style sheet would raise.
fn is_mark(node: Node, before: &str) -> bool {
    if node.name() != "xref" || node.first("sup").is_some() {
        return false;
    }
    let form = match node.attribute("ref-type") {
        Some("bibr" | "ref" | "bib") => regex!(r"^[0-9]{1,3}(?:[,–-] ?[0-9]{1,3})*$"),
        Some("fn" | "table-fn" | "aff" | "author-notes") => regex!(r"^\w{1,2}$"),
        _ => return false,
    };
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(120))..];
    let in_brackets = regex!(r"[\[(](?:[0-9]+[\s,;–−-]+)*\s*$").is_match(near);
    !in_brackets && form.is_match(unformatted(node).trim())
}

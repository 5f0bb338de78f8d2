//! The little of CSS that changes what a text means or marks a heading.

use crate::symbol::Font;
use dom_query::{Document, NodeRef};
use foldhash::{HashMap, HashSet};
use inquest_common::regex;

/// Readability drops `style` and `class`, but keeps this.
const KEPT_STYLE: &str = "data-inquest-style";
const MAX_RULE_BYTES: usize = 1000;
const MAX_CLASSES: usize = 16;
const POINTS_IN_EM: f32 = 12.0;

/// How text looks. An element passes this on to its children.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_link: bool,
    /// In points, or 0 if no size is set.
    pub size: f32,
    pub indent: f32,
    pub font: Font,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Raised,
    Lowered,
}

#[derive(Default)]
pub struct Style {
    pub look: Look,
    /// Not shown, or struck out.
    pub is_dropped: bool,
    pub takes_no_place: bool,
    pub script: Option<Script>,
    pub breaks_before: bool,
    pub breaks_after: bool,
}

/// The declarations of a page's rules for single classes.
#[derive(Default)]
pub struct Stylesheet(HashMap<String, String>);

impl Stylesheet {
    pub fn of(page: &Document) -> Self {
        let css = page.select("style:not([media*=print])").text();
        let css = regex!(r"(?s)/\*.*?\*/|<!--|-->").replace_all(&css, "");
        let (mut rules, mut shown) = (HashMap::<String, String>::default(), HashSet::default());
        let mut depth = 0usize;
        for rule in regex!(r"([^{};]*)\{([^{}]*)\}|[{}]").captures_iter(&css) {
            let (Some(selectors), Some(body)) = (rule.get(1), rule.get(2)) else {
                depth = if &rule[0] == "{" { depth + 1 } else { depth.saturating_sub(1) };
                continue;
            };
            let (selectors, body) = (selectors.as_str(), body.as_str());
            if regex!(r"display\s*:\s*[a-mo-z]").is_match(body) {
                shown.extend(
                    regex!(r"\.([\w-]+)").captures_iter(selectors).map(|it| it[1].to_string()),
                );
            }
            let class = |selector| regex!(r"^\s*\w*\.([\w-]+)\s*$").captures(selector);
            for class in selectors.split(',').filter_map(class).filter(|_| depth == 0) {
                let known = rules.entry(class[1].into()).or_default();
                if known.len() + body.len() <= MAX_RULE_BYTES {
                    known.extend([body, ";"]);
                }
            }
        }
        // A tab or a fold is hidden by one rule and shown by another.
        for (_, body) in rules.iter_mut().filter(|rule| shown.contains(rule.0)) {
            body.push_str("display:revert;");
        }
        Self(rules)
    }

    fn declarations(&self, node: &NodeRef) -> String {
        let mut all = String::new();
        if let Some(classes) = node.class() {
            let rules =
                classes.split_ascii_whitespace().take(MAX_CLASSES).filter_map(|it| self.0.get(it));
            all.extend(rules.map(|rule| &**rule));
        }
        all.push_str(&node.attr("style").or_else(|| node.attr(KEPT_STYLE)).unwrap_or_default());
        all.make_ascii_lowercase();
        all
    }

    /// Writes each element's style where it will outlast Readability.
    pub fn keep_in(&self, page: &Document) {
        for node in page.root().descendants().iter().filter(|node| node.is_element()) {
            let declarations = self.declarations(node);
            if !declarations.is_empty() {
                node.set_attr(KEPT_STYLE, &declarations);
            }
        }
    }

    pub fn style(&self, node: &NodeRef, name: &str, parent: Look) -> Style {
        let mut style = Style { look: parent, ..Style::default() };
        match name {
            "b" | "strong" | "th" => style.look.is_bold = true,
            "i" | "em" => style.look.is_italic = true,
            "u" => style.look.is_underlined = true,
            "a" => style.look.is_link |= node.has_attr("href"),
            "font" => style.look.font = node.attr("face").map_or(parent.font, |it| font(&it)),
            "sup" => style.script = Some(Script::Raised),
            "sub" => style.script = Some(Script::Lowered),
            _ => {}
        }
        let is_inline = matches!(name, "span" | "font" | "a" | "small" | "i" | "b" | "em");
        let (mut is_hidden, mut is_struck) = (false, matches!(name, "s" | "strike" | "del"));
        let declarations = self.declarations(node);
        for (property, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
            let value = value.trim_end_matches("!important").trim_ascii();
            let look = &mut style.look;
            let words = || value.split_ascii_whitespace();
            match property.trim_ascii() {
                "display" => style.takes_no_place = value == "none",
                "visibility" => is_hidden = value == "hidden",
                "font-weight" => {
                    look.is_bold =
                        value.starts_with("bold") || value.parse().is_ok_and(|it: u16| it >= 600)
                }
                "font-style" => look.is_italic = value != "normal",
                "font-size" => look.size = points(value).unwrap_or(look.size),
                "font-family" => look.font = font(value),
                "font" => {
                    let first = value.split(',').next().unwrap_or_default();
                    look.font = font(first.rsplit(' ').next().unwrap_or_default());
                    look.is_bold = words().any(|word| word == "bold" || word == "700");
                    look.is_italic = words().any(|word| word == "italic");
                    look.size = words().find_map(points).unwrap_or(look.size);
                }
                "text-decoration" | "text-decoration-line" => {
                    look.is_underlined |= value.contains("underline");
                    is_struck = value.contains("line-through");
                }
                "padding-left" | "margin-left" | "text-indent" => {
                    look.indent += points(value).unwrap_or(0.0)
                }
                "padding" | "margin" => {
                    let left = words().nth(3).or(words().nth(1)).or(words().next());
                    look.indent += left.and_then(points).unwrap_or(0.0);
                }
                "vertical-align" if is_inline && value == "super" => {
                    style.script = Some(Script::Raised)
                }
                "vertical-align" if is_inline && value == "sub" => {
                    style.script = Some(Script::Lowered)
                }
                side @ ("top" | "bottom" | "vertical-align")
                    if is_inline && (side.len() > 6 || declarations.contains("relative")) =>
                {
                    let rise =
                        points(value).unwrap_or(0.0) * if side == "top" { -1.0 } else { 1.0 };
                    if rise.abs() > 1.0 {
                        style.script =
                            Some(if rise > 0.0 { Script::Raised } else { Script::Lowered });
                    }
                }
                "page-break-before" | "break-before" => {
                    style.breaks_before = matches!(value, "always" | "page")
                }
                "page-break-after" | "break-after" => {
                    style.breaks_after = matches!(value, "always" | "page")
                }
                _ => {}
            }
        }
        // Some pages hide their body until a script has run.
        style.is_dropped =
            is_struck || (is_hidden || style.takes_no_place) && !matches!(name, "html" | "body");
        style
    }
}

/// The first of a list of families.
fn font(families: &str) -> Font {
    Font::named(families.split(',').next().unwrap_or_default())
}

fn points(length: &str) -> Option<f32> {
    let (number, unit) = length.split_at(length.find(|c: char| c.is_ascii_alphabetic())?);
    let factor = match unit.get(..2)? {
        "pt" => 1.0,
        "px" => 0.75,
        "em" | "re" | "pc" => POINTS_IN_EM,
        "in" => 72.0,
        "cm" => 28.35,
        "mm" => 2.835,
        _ => return None,
    };
    number.parse::<f32>().ok().map(|number| number * factor).filter(|it| it.is_finite())
}

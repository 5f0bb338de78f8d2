//! OpenDocument's paragraph and text styles, with what each inherits.

use crate::office::blocks::Kind;
use crate::office::limits::MAX_STYLE_DEPTH;
use crate::office::line::{Script, TextStyle};
use crate::symbol::Font;
use crate::xml::{Node, NodeExt};
use std::collections::HashMap;

/// As a percentage of the type's size.
const MIN_SCRIPT_SHIFT: f32 = 10.0;

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub text: TextStyle,
    pub kind: Option<Kind>,
    pub indent: Option<f32>,
}

#[derive(Default)]
pub struct Styles {
    /// By family and name, each with the name of its parent.
    own: HashMap<(String, String), (Style, Option<String>)>,
}

impl Styles {
    /// A later style replaces an earlier one of its name.
    pub fn add(&mut self, root: Node) {
        let faces = root.all("font-face-decls/font-face");
        let families = HashMap::from_iter(
            faces.iter().filter_map(|it| it.attribute("name").zip(it.attribute("font-family"))),
        );
        for element in
            root.all("styles/style").into_iter().chain(root.all("automatic-styles/style"))
        {
            let attribute = |name| element.attribute(name).unwrap_or_default();
            let text = element.first("text-properties").map(|it| text_style(it, &families));
            let mut style = Style {
                text: text.unwrap_or_default(),
                kind: Kind::of_style(attribute("name")),
                indent: (element.first("paragraph-properties"))
                    .and_then(|it| leading_number(it.attribute("margin-left")?)),
            };
            if let Some(page) = element.first("drawing-page-properties") {
                style.text.hidden = Some(page.attribute("visibility") == Some("hidden"));
            }
            let parent = element.attribute("parent-style-name").map(String::from);
            self.own
                .insert((attribute("family").into(), attribute("name").into()), (style, parent));
        }
    }

    pub fn of(&self, element: Node, family: &str) -> Style {
        let find = |name: Option<&str>| self.own.get(&(family.into(), name?.into()));
        let first = find(element.attribute("style-name"));
        let chain = std::iter::successors(first, |(_, parent)| find(parent.as_deref()));
        chain.take(MAX_STYLE_DEPTH).fold(Style::default(), |style, (inherited, _)| Style {
            text: style.text.or(inherited.text),
            kind: style.kind.or(inherited.kind),
            indent: style.indent.or(inherited.indent),
        })
    }
}

fn text_style(properties: Node, families: &HashMap<&str, &str>) -> TextStyle {
    let attribute = |name| properties.attribute(name);
    let face = attribute("font-name").map(|name| families.get(name).copied().unwrap_or(name));
    let script = attribute("text-position").map(|position| match position {
        _ if position.starts_with("super") => Script::Super,
        _ if position.starts_with("sub") => Script::Sub,
        _ => Script::from_shift(leading_number(position).unwrap_or(0.0), MIN_SCRIPT_SHIFT),
    });
    let points = attribute("font-size").filter(|it| it.ends_with("pt")).and_then(leading_number);
    TextStyle {
        bold: attribute("font-weight")
            .map(|it| matches!(it, "bold" | "600" | "700" | "800" | "900")),
        struck: (attribute("text-line-through-style").or(attribute("text-line-through-type")))
            .map(|it| it != "none"),
        hidden: attribute("display").map(|it| it == "none"),
        font: face.or(attribute("font-family")).map(Font::named),
        size: points.map(|points| (points * 2.0) as u16),
        script,
        ..TextStyle::default()
    }
}

fn leading_number(value: &str) -> Option<f32> {
    value.split(|c: char| !matches!(c, '0'..='9' | '.' | '-')).next()?.parse().ok()
}

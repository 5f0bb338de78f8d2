//! Word's paragraph and character styles, with what each inherits.

use crate::office::blocks::Kind;
use crate::office::limits::MAX_STYLE_DEPTH;
use crate::office::line::{Script, TextStyle};
use crate::symbol::Font;
use crate::xml::{Node, NodeExt};
use std::collections::HashMap;

/// In half points.
const MIN_SCRIPT_SHIFT: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub text: TextStyle,
    kind: Option<Kind>,
    is_list: Option<bool>,
    pub indent: Option<f32>,
}

impl Style {
    /// What a style or a paragraph sets itself.
    fn of(element: Node) -> Self {
        let number = |path| setting(element, path)?.parse::<i32>().ok();
        let indent = element.first("pPr/ind").map(|it| {
            let twips = ["left", "start", "firstLine"].into_iter();
            twips.filter_map(|name| it.attribute(name)?.parse::<i16>().ok()).map(f32::from).sum()
        });
        let named = setting(element, "name").and_then(Kind::of_style);
        Self {
            text: text_style(element),
            kind: named.or(number("pPr/outlineLvl").map(Kind::of_outline_level)),
            is_list: element.first("pPr/numPr").map(|_| number("pPr/numPr/numId") != Some(0)),
            indent,
        }
    }

    fn or(self, inherited: Self) -> Self {
        Self {
            text: self.text.or(inherited.text),
            kind: self.kind.or(inherited.kind),
            is_list: self.is_list.or(inherited.is_list),
            indent: self.indent.or(inherited.indent),
        }
    }

    pub fn kind(self) -> Kind {
        match self.kind.unwrap_or_default() {
            Kind::Body if self.is_list == Some(true) => Kind::ListItem,
            kind => kind,
        }
    }
}

#[derive(Default)]
pub struct Styles {
    by_id: HashMap<String, Style>,
    /// For a paragraph that names no style.
    normal: Option<String>,
    defaults: TextStyle,
}

impl Styles {
    pub fn read(root: Node) -> Self {
        let elements = root.all("style");
        let own: HashMap<_, _> = elements
            .iter()
            .filter_map(|&it| {
                Some((it.attribute("styleId")?, (Style::of(it), setting(it, "basedOn"))))
            })
            .collect();
        let resolve = |id: &str| {
            let chain = std::iter::successors(own.get(id), |(_, parent)| own.get((*parent)?));
            let mut style =
                chain.take(MAX_STYLE_DEPTH).map(|it| it.0).fold(Style::default(), Style::or);
            // Subtitles are based on Title, and notes under tables on Caption.
            if !matches!(style.kind, Some(Kind::Heading(_))) {
                style.kind = own[id].0.kind;
            }
            style
        };
        let normal = elements.iter().find(|it| {
            it.attribute("type") == Some("paragraph")
                && matches!(it.attribute("default"), Some("1" | "true"))
        });
        Self {
            by_id: own.keys().map(|&id| (id.into(), resolve(id))).collect(),
            normal: normal.and_then(|it| it.attribute("styleId")).map(Into::into),
            defaults: root.first("docDefaults/rPrDefault").map(text_style).unwrap_or_default(),
        }
    }

    pub fn of_paragraph(&self, paragraph: Node) -> Style {
        let id = setting(paragraph, "pPr/pStyle").or(self.normal.as_deref()).unwrap_or_default();
        let named = self.by_id.get(id).copied();
        let named = named.unwrap_or_else(|| Style { kind: Kind::of_style(id), ..Style::default() });
        let style = Style::of(paragraph).or(named);
        Style { text: style.text.or(self.defaults), ..style }
    }

    pub fn of_run(&self, run: Node, paragraph: TextStyle) -> TextStyle {
        let named = setting(run, "rPr/rStyle").and_then(|id| self.by_id.get(id));
        text_style(run).or(named.map(|it| it.text).unwrap_or_default()).or(paragraph)
    }
}

/// The value in an element such as `<w:name w:val="…"/>`.
pub fn setting<'a>(parent: Node<'a, '_>, path: &str) -> Option<&'a str> {
    parent.first(path)?.attribute("val")
}

/// A switch such as `<w:b/>` is on unless its value says otherwise.
pub fn is_on(switch: Node) -> bool {
    !matches!(switch.attribute("val"), Some("0" | "false" | "off"))
}

fn text_style(parent: Node) -> TextStyle {
    let mut style = TextStyle::default();
    for property in parent.elements().filter(|it| it.name() == "rPr").flat_map(Node::elements) {
        let value = property.attribute("val").unwrap_or_default();
        let script = match (property.name(), value) {
            ("vertAlign", "superscript") => Some(Script::Super),
            ("vertAlign", "subscript") => Some(Script::Sub),
            ("vertAlign", _) => Some(Script::Baseline),
            ("position", _) => (value.parse().ok())
                .map(|shift| Script::from_shift(shift, MIN_SCRIPT_SHIFT))
                .filter(|&it| it != Script::Baseline),
            _ => None,
        };
        if style.script.unwrap_or_default() == Script::Baseline {
            style.script = script.or(style.script);
        }
        match property.name() {
            "b" => style.bold = Some(is_on(property)),
            "strike" | "dstrike" => style.struck = style.struck.max(Some(is_on(property))),
            "vanish" => style.hidden = Some(is_on(property)),
            "sz" => style.size = value.parse().ok(),
            "rFonts" => {
                let name = property.attribute("asciiTheme").or(property.attribute("ascii"));
                style.font = name.map(Font::named);
            }
            _ => {}
        }
    }
    style
}

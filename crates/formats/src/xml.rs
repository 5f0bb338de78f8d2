//! XML, parsed by `roxmltree`. A DOCTYPE is allowed, but nothing is fetched.

use inquest_common::text::one_line;
pub use roxmltree::{Document, Node};

/// Readers walk the tree by recursion.
pub const MAX_DEPTH: usize = 256;
/// Each costs far more memory than its markup, and a thousand pages hold about a million.
const MAX_NODES: u32 = 6_000_000;

pub fn parse(xml: &str) -> Result<Document<'_>, String> {
    // The parser limits entities within entities, but not many uses of one long entity.
    if xml.contains("<!ENTITY") {
        return Err("it declares entities of its own, which are not expanded".into());
    }
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    let document = Document::parse_with_options(xml.trim(), options).map_err(|it| match it {
        roxmltree::Error::NodesLimitReached => format!("past the limit of {MAX_NODES} nodes"),
        error => error.to_string(),
    })?;
    let mut level = vec![document.root_element()];
    for _ in 0..MAX_DEPTH {
        level = level.into_iter().flat_map(Node::elements).collect();
    }
    if level.is_empty() {
        Ok(document)
    } else {
        Err(format!("past the limit of {MAX_DEPTH} levels"))
    }
}

/// Finds elements by their local names, in any namespace.
pub trait NodeExt: Copy {
    fn name(&self) -> &str;

    /// The children that are elements.
    fn elements(self) -> impl Iterator<Item = Self>;

    /// The first element at a path whose attribute has this value.
    fn having(self, path: &str, attribute: &str, value: &str) -> Option<Self>;

    /// Appends the text inside it, with its spaces as they are.
    fn write_text(self, out: &mut String);

    /// The elements at exactly this path, as in `AuthorList/Author`.
    fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |level, name| {
            level.into_iter().flat_map(Self::elements).filter(|it| it.name() == name).collect()
        })
    }

    fn first(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    /// All the text inside it, inline markup's too, on one line.
    fn full_text(self) -> String {
        let mut text = String::new();
        self.write_text(&mut text);
        one_line(&text)
    }

    fn text_at(self, path: &str) -> Option<String> {
        self.first(path).map(Self::full_text).filter(|text| !text.is_empty())
    }
}

impl NodeExt for Node<'_, '_> {
    fn name(&self) -> &str {
        self.tag_name().name()
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        self.children().filter(Node::is_element)
    }

    fn having(self, path: &str, attribute: &str, value: &str) -> Option<Self> {
        self.all(path).into_iter().find(|it| it.attribute(attribute) == Some(value))
    }

    fn write_text(self, out: &mut String) {
        for node in self.descendants() {
            if node.is_text() {
                out.extend(node.text());
            } else if node.name() == "sup" && out.ends_with(|c: char| c.is_ascii_digit()) {
                // Run together, ten to the fifth would read as 105.
                out.push('^');
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{NodeExt, parse};

    #[test]
    fn text_is_gathered_by_path_through_markup_and_entities() {
        let xml = "<!DOCTYPE a SYSTEM 'absent.dtd'><a xmlns:x='x'><c><b>no</b></c>\
            <x:b>p &lt; 10<sup>-3</sup>\n &#x3b1;</x:b></a>";
        assert_eq!(parse(xml).unwrap().root_element().text_at("b").unwrap(), "p < 10^-3 α");
    }

    #[test]
    fn what_is_cut_short_too_deep_or_an_entity_bomb_is_refused() {
        let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        let (long, uses) = ("x".repeat(100_000), "&e;".repeat(100_000));
        let bomb = format!("<!DOCTYPE a [<!ENTITY e '{long}'>]><a>{uses}</a>");
        for xml in ["", "words", "<a><b></b>", "<a></b>", "</a>", &deep, &bomb] {
            assert!(parse(xml).is_err());
        }
    }
}

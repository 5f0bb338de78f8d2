//! A reply in XML, as a tree. A DOCTYPE is passed over: nothing is fetched or expanded.

use crate::evidence::one_line;
use crate::net::Fault;
use quick_xml::events::{BytesStart, Event};

/// The tree is walked and dropped by recursion.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct Element {
    /// Without its prefix.
    pub name: String,
    attributes: Vec<(String, String)>,
    content: Vec<Node>,
}

enum Node {
    Element(Element),
    Text(String),
}

impl Element {
    /// The root element.
    pub fn parse(xml: &str) -> Result<Self, Fault> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        while open.len() <= MAX_DEPTH {
            let node = match reader.read_event().map_err(Fault::unreadable)? {
                Event::Start(tag) => {
                    open.push(Self::new(&tag));
                    continue;
                }
                Event::End(_) => match open.pop() {
                    Some(root) if open.is_empty() => return Ok(root),
                    Some(element) => Node::Element(element),
                    None => continue,
                },
                Event::Text(text) => Node::Text(text.into_inner().into()),
                Event::CData(text) => Node::Text(text.into_inner().into()),
                Event::GeneralRef(name) => Node::Text(unescape(&format!("&{};", &*name))),
                Event::Eof => return Err(Fault::unreadable("it is not whole XML")),
                _ => continue,
            };
            if let Some(parent) = open.last_mut() {
                parent.content.push(node);
            }
        }
        Err(Fault::unreadable("it nests too deeply"))
    }

    fn new(tag: &BytesStart) -> Self {
        let attributes =
            tag.attributes().flatten().map(|it| (it.key.as_ref().into(), unescape(&it.value)));
        let name = tag.local_name().as_ref().into();
        Self { name, attributes: attributes.collect(), content: Vec::new() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.content.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The elements at exactly this path, as in `AuthorList/Author`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |level, name| {
            level.into_iter().flat_map(Self::children).filter(|it| it.name == name).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Self> {
        self.all(path).into_iter().next()
    }

    /// The first element at a path whose attribute has this value.
    pub fn having(&self, path: &str, attribute: &str, value: &str) -> Option<&Self> {
        self.all(path).into_iter().find(|it| it.attribute(attribute) == Some(value))
    }

    pub fn text_at(&self, path: &str) -> Option<String> {
        self.first(path).map(Self::text).filter(|text| !text.is_empty())
    }

    /// All the text inside it, inline markup's too, on one line.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.gather(&mut text);
        one_line(&text)
    }

    fn gather(&self, text: &mut String) {
        // Run together, ten to the fifth would read as 105.
        if self.name == "sup" && text.ends_with(|c: char| c.is_ascii_digit()) {
            text.push('^');
        }
        for node in &self.content {
            match node {
                Node::Element(element) => element.gather(text),
                Node::Text(piece) => text.push_str(piece),
            }
        }
    }
}

fn unescape(text: &str) -> String {
    html_escape::decode_html_entities(text).into()
}

#[cfg(test)]
mod tests {
    use super::Element;

    #[test]
    fn text_is_gathered_by_path_through_markup_and_entities() {
        let xml = "<!DOCTYPE a><a><c><b>no</b></c><x:b>p &lt; 10<sup>-3</sup>\n &#x3b1;</x:b></a>";
        assert_eq!(Element::parse(xml).unwrap().text_at("b").unwrap(), "p < 10^-3 α");
    }

    #[test]
    fn what_is_cut_short_or_too_deep_is_refused() {
        let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        for xml in ["", "words", "<a><b></b>", "<a></b>", "</a>", &deep] {
            assert!(Element::parse(xml).is_err());
        }
    }
}

//! XML as a tree, named without prefixes. A DOCTYPE is passed over: nothing is fetched or expanded.

use inquest_common::text::one_line;
use quick_xml::events::{BytesStart, Event};

/// The tree is walked and dropped by recursion.
pub const MAX_DEPTH: usize = 256;
/// Each costs far more memory than its markup, and a thousand pages hold about a million.
const MAX_ELEMENTS: usize = 4_000_000;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    content: Vec<Node>,
}

enum Node {
    Element(Element),
    Text(String),
}

impl Element {
    /// The root element. Those named in `left_out` are dropped.
    pub fn parse(xml: &str, left_out: &[&str]) -> Result<Self, String> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut count) = (Vec::<Self>::new(), 0);
        while open.len() <= MAX_DEPTH && count <= MAX_ELEMENTS {
            let node = match reader.read_event().map_err(|error| error.to_string())? {
                Event::Start(tag) => {
                    count += 1;
                    open.push(Self::new(&tag));
                    continue;
                }
                Event::End(_) => match open.pop() {
                    Some(root) if open.is_empty() => return Ok(root),
                    Some(element) if !left_out.contains(&&*element.name) => Node::Element(element),
                    _ => continue,
                },
                Event::Text(text) => Node::Text(text.into_inner().into()),
                Event::CData(text) => Node::Text(text.into_inner().into()),
                Event::GeneralRef(name) => Node::Text(unescape(&format!("&{};", &*name))),
                Event::Eof => return Err("it is not whole XML".into()),
                _ => continue,
            };
            if let Some(parent) = open.last_mut() {
                parent.content.push(node);
            }
        }
        Err(format!("past the limit of {MAX_DEPTH} levels or {MAX_ELEMENTS} elements"))
    }

    fn new(tag: &BytesStart) -> Self {
        let attributes = tag.attributes().flatten();
        let attributes =
            attributes.map(|it| (it.key.local_name().as_ref().into(), unescape(&it.value)));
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

    /// The first of that name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children().find_map(|it| if it.name == name { Some(it) } else { it.find(name) })
    }

    /// Those of that name, at any depth, that are not inside another.
    pub fn outermost(&self, name: &str) -> Vec<&Self> {
        self.children()
            .flat_map(|it| if it.name == name { vec![it] } else { it.outermost(name) })
            .collect()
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

    /// Adds the text inside it, with its spaces as they are.
    pub fn gather(&self, text: &mut String) {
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
        assert_eq!(Element::parse(xml, &[]).unwrap().text_at("b").unwrap(), "p < 10^-3 α");
    }

    #[test]
    fn what_is_cut_short_or_too_deep_is_refused() {
        let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        for xml in ["", "words", "<a><b></b>", "<a></b>", "</a>", &deep] {
            assert!(Element::parse(xml, &[]).is_err());
        }
    }
}

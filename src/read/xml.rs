//! A small tree of XML elements, named without their prefixes.

use super::archive::MAX_XML_DEPTH;
use quick_xml::events::{BytesStart, Event};

/// Each costs far more memory than its markup, and a thousand pages hold about a million.
const MAX_ELEMENTS: usize = 4_000_000;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// A nameless element that holds the root. Elements named in `left_out` are dropped.
    pub fn parse(xml: &str, left_out: &[&str]) -> Result<Self, String> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let (mut current, mut parents, mut count) = (Self::default(), Vec::new(), 0);
        loop {
            match reader.read_event().map_err(|error| error.to_string())? {
                Event::Start(_) if parents.len() > MAX_XML_DEPTH || count == MAX_ELEMENTS => {
                    return Err(format!(
                        "past the limit of {MAX_XML_DEPTH} levels or {MAX_ELEMENTS} elements"
                    ));
                }
                Event::Start(tag) => {
                    count += 1;
                    parents.push(std::mem::replace(&mut current, Self::new(&tag)));
                }
                Event::End(_) => {
                    let parent = parents.pop().ok_or("an end tag with no start")?;
                    let child = std::mem::replace(&mut current, parent);
                    if !left_out.contains(&&*child.name) {
                        current.children.push(child);
                    }
                }
                Event::Text(text) => current.text.push_str(&text),
                Event::CData(text) => current.text.push_str(&text),
                Event::GeneralRef(name) => {
                    current.text += &html_escape::decode_html_entities(&format!("&{};", &*name));
                }
                Event::Eof if parents.is_empty() => return Ok(current),
                Event::Eof => return Err("it ends early".into()),
                _ => {}
            }
        }
    }

    fn new(tag: &BytesStart) -> Self {
        let attributes = tag.attributes().flatten();
        let attributes =
            attributes.map(|it| (it.key.local_name().as_ref().into(), it.value.into()));
        let name = tag.local_name().as_ref().into();
        Self { name, attributes: attributes.collect(), ..Self::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The first of that name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children.iter().find_map(|it| if it.name == name { Some(it) } else { it.find(name) })
    }

    /// The outermost of that name.
    pub fn all(&self, name: &str) -> Vec<&Self> {
        let children = self.children.iter();
        children.flat_map(|it| if it.name == name { vec![it] } else { it.all(name) }).collect()
    }

    /// The setting in an element such as `<w:name w:val="…"/>`.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.find(name)?.attribute("val")
    }
}

//! Cuts XML into its records as it is read, so that an export of any size needs the memory of one
//! record, and a damaged record costs only itself.

use crate::lines::{MAX_RECORD_BYTES, too_long};
use crate::xml::{self, Node};
use inquest_common::regex;
use regex::Captures;
use std::io::{BufRead, Read};

/// The prefixes that a file may declare once, outside its records.
const OPENING: &str = r#"<records xmlns:mml="mml" xmlns:xlink="xlink" xmlns:ali="ali" xmlns:xsi="xsi" xmlns:oasis="oasis">"#;

/// The name of the root element, if the text is XML.
pub fn root(head: &str) -> Option<&str> {
    let start = regex!(
        r"(?s)\A\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)\s*)*<([A-Za-z][\w:.-]*)[\s>/]"
    );
    Some(start.captures(head)?.get(1)?.as_str())
}

pub struct XmlRecord {
    /// Such as "record 3, line 80". Some programs write a whole file on one line.
    pub place: String,
    is_closed: bool,
    bytes: Vec<u8>,
}

impl XmlRecord {
    /// XML that needs no DTD, with the record as the only child of its root.
    pub fn xml(&self) -> Result<String, String> {
        if self.bytes.len() > MAX_RECORD_BYTES {
            return Err(too_long());
        }
        let text = String::from_utf8_lossy(&self.bytes);
        // Half a sentence may say the opposite of the whole.
        let last = text.rfind("</p>").filter(|_| !self.is_closed);
        let text = &text[..last.map_or(text.len(), |at| at + "</p>".len())];
        Ok(format!("{OPENING}{}</records>", without_named_entities(text)))
    }

    pub fn parse<T>(&self, read: impl FnOnce(Node) -> T) -> Result<T, String> {
        let text = self.xml()?;
        if !self.is_closed {
            return Err("it has no end tag, so it may be cut short; get a new copy".into());
        }
        let tree = xml::parse(&text).map_err(|error| {
            // The parser's position is within the record, and would mislead.
            let cause = regex!(r" at [0-9]+:[0-9]+").replace(&error, "");
            format!("it is not valid XML ({cause}); fix it or get a new copy")
        })?;
        let root = tree.root_element();
        Ok(read(root.first_element_child().unwrap_or(root)))
    }
}

/// Calls `each` for every element with one of these names. Such elements do not nest.
pub fn split(
    input: &mut dyn BufRead,
    names: &[&str],
    mut each: impl FnMut(XmlRecord),
) -> Result<(), String> {
    let (mut open, mut piece) = (None::<XmlRecord>, Vec::new());
    let (mut line, mut count, mut in_comment) = (1, 0, false);
    loop {
        piece.clear();
        let read = input.take(MAX_RECORD_BYTES as u64).read_until(b'>', &mut piece);
        if read.map_err(|error| error.to_string())? == 0 {
            open.into_iter().for_each(each);
            return Ok(());
        }
        line += piece.iter().filter(|&&byte| byte == b'\n').count();
        in_comment |= piece.windows(4).any(|it| it == b"<!--");
        let tag = &piece[piece.iter().rposition(|&byte| byte == b'<').unwrap_or(piece.len())..];
        let is_tag = |opening: &[u8]| {
            let rest = tag.strip_prefix(opening).filter(|_| !in_comment).unwrap_or_default();
            let name = rest.split(|byte| *byte == b'>' || byte.is_ascii_whitespace()).next();
            names.iter().any(|it| Some(it.as_bytes()) == name)
        };
        if is_tag(b"<") {
            count += 1;
            let place = format!("record {count}, line {line}");
            let record = XmlRecord { place, is_closed: false, bytes: tag.to_vec() };
            open.replace(record).into_iter().for_each(&mut each);
        } else if let Some(record) = &mut open {
            if record.bytes.len() <= MAX_RECORD_BYTES {
                record.bytes.extend(&piece);
            }
            if is_tag(b"</") {
                record.is_closed = true;
                open.take().into_iter().for_each(&mut each);
            }
        }
        in_comment &= !piece.ends_with(b"-->");
    }
}

/// Spells out the entities that a DTD would define, and drops the control characters that XML
/// forbids. An ampersand that starts no known entity is text.
fn without_named_entities(xml: &str) -> std::borrow::Cow<'_, str> {
    let pattern = regex!(
        r"(?s)(<!\[CDATA\[.*?\]\]>|&#(?:[0-9]+|x[0-9A-Fa-f]+);)|&(?:([A-Za-z][A-Za-z0-9]*);)?|[\x00-\x08\x0b\x0c\x0e-\x1f]"
    );
    pattern.replace_all(xml, |found: &Captures| match (&found[0], found.get(1)) {
        (_, Some(kept)) => kept.as_str().into(),
        (text, _) if text.starts_with('&') => {
            let greek = found.get(2).and_then(|name| greek(name.as_str())).map(String::from);
            let text = greek.unwrap_or_else(|| html_escape::decode_html_entities(text).into());
            html_escape::encode_quoted_attribute(&text).into()
        }
        _ => " ".to_string(),
    })
}

/// ISO's names for Greek letters, such as `mgr` for μ, which HTML lacks.
fn greek(entity: &str) -> Option<char> {
    let names = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh";
    let name = entity.strip_suffix("gr")?;
    let (_, letter) = names.split(' ').zip('α'..='ω').find(|it| it.0.eq_ignore_ascii_case(name))?;
    if name.starts_with(char::is_uppercase) { letter.to_uppercase().next() } else { Some(letter) }
}

/// Closes the elements that are left open, and drops end tags that close nothing.
pub fn balanced(xml: &str) -> String {
    let markup = regex!(
        r#"(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(/?)([A-Za-z][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*(/?)>"#
    );
    let (mut out, mut open, mut at) = (String::new(), Vec::new(), 0);
    for found in markup.captures_iter(xml) {
        let whole = found.get_match();
        out.push_str(&xml[at..whole.start()].replace('<', "&lt;"));
        at = whole.end();
        match found.get(2).map(|name| name.as_str()) {
            Some(name) if &found[1] == "/" => {
                let near = open.iter().rev().take(xml::MAX_DEPTH).position(|it| *it == name);
                let closed = open.split_off(open.len() - near.map_or(0, |depth| depth + 1));
                out.extend(closed.into_iter().rev().flat_map(|name| ["</", name, ">"]));
            }
            name => {
                open.extend(name.filter(|_| found[3].is_empty()));
                out.push_str(whole.as_str());
            }
        }
    }
    out
}

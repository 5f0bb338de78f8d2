//! Reads JSON as models write it: amid prose, with stray commas and quotes, or cut off.
//! serde_json gives nothing of a text with one flaw, and here the rest is worth keeping.

use serde_json::{Map, Value};

const MAX_DEPTH: usize = 32;

/// An object or a list in a text.
pub struct Found {
    /// Of one that breaks off, only the part that is complete.
    pub value: Value,
    pub is_whole: bool,
    pub bytes: usize,
}

/// Reads the text once, from start to end.
pub fn values(text: &str) -> impl Iterator<Item = Found> {
    let mut reader = Reader(text);
    std::iter::from_fn(move || {
        reader.0 = &reader.0[reader.0.find(['{', '['])?..];
        let before = reader.0.len();
        let (value, is_whole) = match reader.value(0) {
            Ok(value) => (value, true),
            Err(part) => (part.unwrap_or_default(), false),
        };
        Some(Found { value, is_whole, bytes: before - reader.0.len() })
    })
}

/// A value, or else what is complete of one that breaks off.
type Read = Result<Value, Option<Value>>;

/// The text that is still to be read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Read {
        match () {
            () if depth > MAX_DEPTH => Err(None),
            () if self.eat('{') => self.object(depth),
            () if self.eat('[') => self.list(depth),
            () => self.scalar().ok_or(None),
        }
    }

    fn object(&mut self, depth: usize) -> Read {
        let mut fields = Map::new();
        while !self.closes('}') {
            let name = self.string().or_else(|| self.word().map(String::from));
            let Some(name) = name.filter(|_| self.eat(':')) else {
                return Err((!fields.is_empty()).then(|| fields.into()));
            };
            match self.value(depth + 1) {
                Ok(value) => fields.insert(name, value),
                Err(part) => {
                    fields.extend(part.map(|part| (name, part)));
                    return Err((!fields.is_empty()).then(|| fields.into()));
                }
            };
        }
        Ok(fields.into())
    }

    fn list(&mut self, depth: usize) -> Read {
        let mut items = Vec::new();
        while !self.closes(']') {
            match self.value(depth + 1) {
                Ok(item) => items.push(item),
                Err(_) => return Err((!items.is_empty()).then(|| items.into())),
            }
        }
        Ok(items.into())
    }

    fn scalar(&mut self) -> Option<Value> {
        if self.0.starts_with(['"', '\'']) {
            return self.string().map(Value::from);
        }
        match self.word()? {
            "None" => Some(Value::Null),
            word => serde_json::from_str(&word.to_lowercase()).ok(),
        }
    }

    /// A value at the very end of the text may be truncated, so it is dropped.
    fn word(&mut self) -> Option<&str> {
        let end = self.0.find(|c: char| !c.is_alphanumeric() && !"_-+.".contains(c))?;
        let word;
        (word, self.0) = self.0.split_at(end);
        Some(word).filter(|word| !word.is_empty())
    }

    fn string(&mut self) -> Option<String> {
        let quote = self.0.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        self.next();
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' => self.escape(&mut text)?,
                c if c == quote && self.is_after_string() => return Some(text),
                c => text.push(c),
            }
        }
    }

    /// A quotation mark before anything else is one that the model forgot to escape.
    fn is_after_string(&self) -> bool {
        let next = self.0.trim_start_matches([' ', '\t']).chars().next();
        next.is_none_or(|c| ",:}]\r\n".contains(c))
    }

    fn escape(&mut self, text: &mut String) -> Option<()> {
        match self.next()? {
            'n' => text.push('\n'),
            't' => text.push('\t'),
            'r' => text.push('\r'),
            'b' => text.push('\u{8}'),
            'f' => text.push('\u{c}'),
            'u' => {
                // A character beyond the first plane takes two escapes in a row.
                let mut units = Vec::from_iter(self.unit(""));
                units.extend(std::iter::from_fn(|| self.unit("\\u")));
                text.push_str(&String::from_utf16_lossy(&units));
            }
            c @ ('"' | '\'' | '\\' | '/') => text.push(c),
            c => text.extend(['\\', c]),
        }
        Some(())
    }

    fn unit(&mut self, prefix: &str) -> Option<u16> {
        let (digits, rest) = self.0.strip_prefix(prefix)?.split_at_checked(4)?;
        let unit = u16::from_str_radix(digits, 16).ok()?;
        self.0 = rest;
        Some(unit)
    }

    fn closes(&mut self, bracket: char) -> bool {
        while self.eat(',') {}
        self.eat(bracket)
    }

    fn eat(&mut self, mark: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.0.chars();
        let next = chars.next();
        self.0 = chars.as_str();
        next
    }
}

//! BibTeX and BibLaTeX. Each entry is parsed alone, so that a bad one costs only itself.

use super::fields::{Field, Record, Slot, Vocabulary};
use super::lines::{MAX_RECORD_BYTES, near_top, too_long};
use super::records::{Records, gather};
use super::{Format, Outcome, Reading, whole};
use biblatex::{Bibliography, ChunksExt, Pair, RawBibliography, RawChunk};
use inquest_common::regex;
use inquest_common::text::{normalise, one_line};
use inquest_document::retractions;
use std::collections::HashMap;
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[Format::Text { fits, read }];

/// The longest value of a `@string`. Strings made of strings could otherwise double endlessly.
const MAX_STRING_BYTES: usize = 4 << 10;
/// The LaTeX parser calls itself for each command inside another.
const MAX_DEPTH: usize = 32;

fn fits(head: &str) -> bool {
    near_top(head, |line| regex!(r"^@[A-Za-z]+\s*[{(]").is_match(line))
        && regex!(r"(?m)^\s*@[A-Za-z]+\s*[{(][^,=\n]*,\s*[\w-]+\s*=|(?i:@string)").is_match(head)
}

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    let text = normalise(&whole(input)?);
    let mut parser =
        Parser { names: Vocabulary::of_columns(reading.options), strings: HashMap::new() };
    gather(reading, |records| {
        let (mut rest, mut line) = (&*text, 1);
        while !rest.is_empty() {
            let opening = regex!(r"\A@([A-Za-z]+)\s*([{(])").captures(rest);
            let length = match &opening {
                Some(opening) => entry_length(rest, &opening[2] == "{"),
                None if rest.starts_with(char::is_whitespace) => {
                    rest.len() - rest.trim_start().len()
                }
                None => rest.find('\n').unwrap_or(rest.len()),
            };
            let (part, place) = (&rest[..length], format!("line {line}"));
            match opening {
                Some(opening) => {
                    if let Err(reason) = parser.entry(&opening[1], part, &place, records) {
                        records.skip(&place, &reason);
                    }
                }
                None if part.starts_with('%') => {}
                None => records.stray(&place, part),
            }
            line += part.matches('\n').count();
            rest = &rest[length..];
        }
    });
    Ok(())
}

/// An entry ends where its braces balance, or else where the next starts a line.
fn entry_length(text: &str, in_braces: bool) -> usize {
    let (mut depth, mut escaped) = (0, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if regex!(r"\A[ \t]*@[A-Za-z]+\s*[{(]").is_match(&text[at + 1..]) => return at,
            _ if escaped => {}
            b'{' => depth += 1,
            b'}' if depth == 1 && in_braces => return at + 1,
            b'}' => depth -= 1,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}

struct Parser {
    names: Vocabulary,
    strings: HashMap<String, String>,
}

impl Parser {
    fn entry(&mut self, kind: &str, source: &str, place: &str, records: &mut Records) -> Outcome {
        if ["comment", "preamble"].iter().any(|it| kind.eq_ignore_ascii_case(it)) {
            return Ok(());
        }
        if source.len() > MAX_RECORD_BYTES {
            return Err(too_long());
        }
        let (key, source) = standard_form(source.trim_end());
        let raw = RawBibliography::parse(&source).map_err(|error| {
            format!(
                "the entry is not valid BibTeX ({}); check its braces, quotes and commas",
                error.kind
            )
        })?;
        for pair in &raw.abbreviations {
            let value = self.expand(pair);
            if value.len() > MAX_STRING_BYTES {
                return Err(format!(
                    "a @string is longer than the limit of {MAX_STRING_BYTES} bytes"
                ));
            }
            self.strings.insert(pair.key.v.to_lowercase(), value);
        }
        for entry in &raw.entries {
            records.add(place, self.record(key, &entry.v.fields));
        }
        Ok(())
    }

    fn record(&self, key: &str, fields: &[Pair]) -> Record {
        let mut record = Record::default();
        record.set(Slot { field: Field::Id, rank: 1 }, key.into());
        let named = |name: &str| fields.iter().find(|pair| pair.key.v.eq_ignore_ascii_case(name));
        let archive = named("eprinttype").or(named("archiveprefix")).map(|pair| self.expand(pair));
        let eprint = self.names.get(archive.as_deref().unwrap_or("arxiv"));
        for pair in fields {
            record.retracted |= retractions::field_test(pair.key.v)
                .is_some_and(|test| test(&one_line(&self.expand(pair))));
            let is_eprint = pair.key.v.eq_ignore_ascii_case("eprint");
            let Some(slot) = (if is_eprint { eprint } else { self.names.get(pair.key.v) }) else {
                continue;
            };
            let value = one_line(&self.expand(pair));
            match slot.field {
                Field::Authors => {
                    people(&value).for_each(|name| record.set(slot, from_latex(name) + ";"))
                }
                Field::Url | Field::Doi => {
                    record.set(slot, value.replace("\\url", "").replace(['\\', '{', '}'], ""))
                }
                _ => record.set(slot, from_latex(&value)),
            }
        }
        record
    }

    /// An abbreviation that is not defined, such as a month, stands for itself.
    fn expand(&self, pair: &Pair) -> String {
        let chunks = pair.value.v.iter().map(|chunk| match chunk.v {
            RawChunk::Normal(text) => text,
            RawChunk::Abbreviation(name) => {
                self.strings.get(&name.to_lowercase()).map_or(name, |it| it)
            }
        });
        let mut length = 0;
        chunks
            .take_while(|chunk| {
                length += chunk.len();
                length <= MAX_RECORD_BYTES
            })
            .collect()
    }
}

/// The key, and the entry without what databases write against the rules: keys that are empty
/// or hold spaces, and field names of several words. Brackets become braces.
fn standard_form(source: &str) -> (&str, String) {
    let start = regex!(r"\A@[A-Za-z]+\s*[{(]([^,={}]*),").captures(source);
    let key = start.as_ref().and_then(|start| start.get(1));
    let mut text = match key {
        Some(key) => format!("@misc{{key{}", &source[key.end()..]),
        None => source.into(),
    };
    if source.find(['{', '(']).is_some_and(|at| source[at..].starts_with('(')) {
        text = regex!(r"(?s)\A(@[A-Za-z]+\s*)[{(](.*)\)[^)]*\z").replace(&text, "$1{$2}").into();
    }
    let text =
        regex!(r#"(?m)([}"],\s*\n\s*)\w+(?: \w+)+(\s*=\s*\{)"#).replace_all(&text, "${1}other$2");
    (key.map_or("", |key| key.as_str().trim()), text.into())
}

/// An "and" inside braces is part of a name.
fn people(list: &str) -> impl Iterator<Item = &str> {
    let (mut names, mut start, mut depth) = (Vec::new(), 0, 0);
    for found in regex!(r"[{}]| (?:and|AND) ").find_iter(list) {
        match found.as_str() {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ if depth == 0 => {
                names.push(&list[std::mem::replace(&mut start, found.end())..found.start()])
            }
            _ => {}
        }
    }
    names.into_iter().chain([&list[start..]]).filter(|&name| name != "others")
}

fn from_latex(value: &str) -> String {
    if !value.contains(['\\', '{', '$', '~']) && !value.contains("--") {
        return value.into();
    }
    let styles = regex!(
        r"\\(?:text(?:it|bf|sc|rm|tt|sf|superscript|subscript)|emph|math(?:rm|it|bf)|mbox|url|it|bf|em|sc)\b *"
    );
    let value = styles.replace_all(value, "");
    // A dollar before a figure is money, unless the text goes on as a formula does.
    let is_money = regex!(r"(?:^|[^\\])\$[0-9][0-9.,]*(?:[ ;)]|$)").is_match(&value);
    let value = if is_money { value.replace("\\$", "$").replace('$', "\\$") } else { value.into() };
    let parse = || Bibliography::parse(&format!("@misc{{key,note={{{value}}}}}")).ok();
    let parsed = if nests_too_deep(&value) { None } else { parse() };
    let text = parsed.and_then(|it| Some(it.get("key")?.get("note")?.format_verbatim()));
    text.unwrap_or(value).replace(['{', '}'], "")
}

/// Escaped braces count too, as they do when the parser looks for a command's argument.
fn nests_too_deep(value: &str) -> bool {
    let mut depth = 0usize;
    value.matches(['{', '}']).any(|brace| {
        depth = if brace == "{" { depth + 1 } else { depth.saturating_sub(1) };
        depth > MAX_DEPTH
    })
}

//! BibTeX and BibLaTeX. Each entry is parsed alone, so that a bad one costs only itself.

use super::details::Detail;
use super::fields::{Field, Record, Slot, Vocabulary};
use super::lines::{MAX_RECORD_BYTES, near_top, too_long};
use super::records::{Records, Remark, excerpt, gather};
use super::scripts::superscript;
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
        && regex!(r"(?m)^\s*@[A-Za-z]+\s*[{(][^=\n]*\s*\w[\w\s-]*=|(?i:@string)").is_match(head)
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
                // Scopus heads its exports with its name and the date.
                None if regex!(r"\A(?:%|Scopus\s*\z|EXPORT DATE:)").is_match(part) => {}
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
            b'}' if depth == 1 && in_braces && !goes_on(&text[at + 1..]) => return at + 1,
            b'}' if depth == 1 && in_braces => {}
            b'}' => depth -= 1,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}

/// Whether more fields follow, so that the brace before them was one too many.
fn goes_on(rest: &str) -> bool {
    regex!(r"\A,[ \t]*\n[ \t]*(?:\w[^=,{}\n]{0,80}=|\})").is_match(rest)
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
        if !kind.eq_ignore_ascii_case("string") {
            return self.reference(kind, source, place, records);
        }
        let source = regex!(r"(?s)\A(@[A-Za-z]+\s*)\((.*)\)[^)]*\z").replace(source, "$1{$2}");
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
        Ok(())
    }

    /// Each field is parsed alone, so that a bad one costs only itself.
    fn reference(&self, kind: &str, source: &str, place: &str, records: &mut Records) -> Outcome {
        let (key, body) = key_and_fields(source);
        let (mut fields, mut bad) = (Vec::new(), None);
        for (name, value) in split_fields(body) {
            match self.value(value) {
                Some(value) => fields.push((name.to_lowercase(), value)),
                None => bad = bad.or(Some(name)),
            }
        }
        let record = self.record(kind, key, &fields);
        if (bad.is_some() || fields.is_empty())
            && !record.has(Field::Title)
            && !record.has(Field::Text)
        {
            return Err("the entry is not valid BibTeX; check its braces, quotes and commas".into());
        }
        if let Some(name) = bad {
            records.remark(Remark::BadField, place, || {
                format!("the field `{}` is not valid BibTeX, so the record was read without it; check its braces, quotes and commas", excerpt(name))
            });
        }
        records.add(place, record);
        Ok(())
    }

    /// What follows a field's `=`, as LaTeX.
    fn value(&self, source: &str) -> Option<String> {
        let entry = format!("@misc{{key,note={source}\n}}");
        let parsed = RawBibliography::parse(&entry).ok();
        let parsed = parsed.and_then(|it| Some(self.expand(it.entries.first()?.v.fields.first()?)));
        // Scopus leaves a lone brace in a value as it is. The outer pair still shows its ends.
        let enclosed = || regex!(r"\A\{([^\n]*)\}\z").captures(source).map(|it| it[1].to_string());
        if is_balanced(source) { parsed.or_else(enclosed) } else { enclosed() }
    }

    fn record(&self, kind: &str, key: &str, fields: &[(String, String)]) -> Record {
        let mut record = Record::default();
        record.set(Slot { field: Field::Id, rank: 1 }, key.into());
        record.details.set(Detail::Kind, kind);
        let named = |name: &str| fields.iter().find(|it| it.0 == name).map(|it| it.1.as_str());
        let eprint =
            self.names.get(named("eprinttype").or(named("archiveprefix")).unwrap_or("arxiv"));
        for (name, value) in fields {
            let detail = match name.as_str() {
                "number" => Some(Detail::Issue),
                "type" => Some(Detail::Types),
                name => Detail::of_column(name),
            };
            let test = retractions::field_test(name);
            let slot = if name == "eprint" { eprint } else { self.names.get(name) };
            if detail.is_none() && test.is_none() && slot.is_none() {
                continue;
            }
            let value = one_line(value);
            record.retracted |= test.is_some_and(|test| test(&value));
            detail.into_iter().for_each(|it| record.details.set(it, &from_latex(&value)));
            let Some(slot) = slot else { continue };
            match slot.field {
                Field::Authors => people(&value).for_each(|name| match is_one_group(name) {
                    true => record.add_organisation(slot.rank, &from_latex(name)),
                    false => record.set(slot, from_latex(name) + ";"),
                }),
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

/// Databases write keys that are empty or missing, or hold spaces, commas or accents.
fn key_and_fields(entry: &str) -> (&str, &str) {
    let (_, rest) = entry.trim_end().split_once(['{', '(']).unwrap_or_default();
    let inside = rest.strip_suffix(['}', ')']).filter(|inside| {
        // In an entry that is cut short, the last brace is its last field's.
        !is_balanced(rest) || rest.ends_with(')') || inside.trim_end().ends_with([',', '}'])
    });
    let rest = inside.unwrap_or(rest);
    let before_field = &rest[..rest.find('=').unwrap_or(rest.len())];
    match before_field.rfind(',') {
        Some(comma) => (rest[..comma].trim(), &rest[comma + 1..]),
        None => ("", rest),
    }
}

/// Each field's name and value. A name may hold spaces, as in Scopus's `funding_text 1`, and the
/// comma before it may be missing.
fn split_fields(body: &str) -> Vec<(&str, &str)> {
    let start = regex!(r"\A(\w[^=,{}\n]{0,80}?)\s*=\s*");
    let (mut fields, mut rest) = (Vec::new(), body);
    while !rest.is_empty() {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let Some(found) = start.captures(rest) else {
            let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
            // Text that is no field counts as a bad one.
            let is_text = !line.starts_with('%') && line.contains(char::is_alphanumeric);
            fields.extend(is_text.then_some((line, "")));
            rest = after;
            continue;
        };
        let name = found.get(1).map_or("", |it| it.as_str());
        let value = &rest[found[0].len()..];
        let length = value_length(value);
        fields.push((name, value[..length].trim_end().trim_end_matches(',')));
        rest = &value[length..];
    }
    fields
}

/// A value ends at a comma outside braces and quotes, or else where a line starts another field.
fn value_length(text: &str) -> usize {
    let next_field = regex!(r#"\A\n[ \t]*\w[^=,{}\n]{0,80}=\s*[{"\w]"#);
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    for (at, byte) in text.bytes().enumerate() {
        let is_outside = depth == 0 && !quoted;
        match byte {
            b'\n' if next_field.is_match(&text[at..]) => {
                let opens_value = regex!(r#"\A[^=]*=\s*[{"]"#).is_match(&text[at..]);
                if is_outside || opens_value && text[..at].trim_end().ends_with(',') {
                    return at;
                }
            }
            _ if escaped => {}
            b',' if is_outside => return at,
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'"' if depth == 0 => quoted = !quoted,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}

fn is_balanced(text: &str) -> bool {
    let count =
        |brace: &str| text.matches(brace).count() - text.matches(&format!("\\{brace}")).count();
    count("{") == count("}")
}

/// Braces around a whole name mark an organisation. Around an accent they do not.
fn is_one_group(name: &str) -> bool {
    let mut depth = 0;
    let closing = name.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    name.starts_with('{') && closing == Some(name.len() - 1)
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
    let raised = regex!(r"\\textsuperscript *\{([^{}\\]{1,40})\}|\$\^\{?([0-9+-]{1,6})\}?\$");
    let value = raised.replace_all(value, |found: &regex::Captures| {
        superscript(found.get(1).or(found.get(2)).map_or("", |it| it.as_str()))
            .replace('^', "\\textasciicircum{}")
    });
    let value = styles.replace_all(&value, "");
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

//! Exports with a tag at the start of each line: RIS, MEDLINE, Web of Science and EndNote.

use super::details::{self, Detail};
use super::fields::{Field, Names, Record, Slot, Vocabulary};
use super::lines::{Lines, MAX_RECORD_BYTES, near_top, too_long};
use super::records::{Records, Remark, gather};
use super::{Format, Outcome, Reading};
use inquest_common::regex;
use inquest_document::retractions;
use regex::Regex;
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[
    Format::Text {
        fits: |head| ris().fits(head),
        read: |input, reading| ris().read(input, reading),
    },
    Format::Text {
        fits: |head| medline().fits(head),
        read: |input, reading| medline().read(input, reading),
    },
    Format::Text {
        fits: |head| web_of_science().fits(head),
        read: |input, reading| web_of_science().read(input, reading),
    },
    Format::Text {
        fits: |head| endnote().fits(head),
        read: |input, reading| endnote().read(input, reading),
    },
];

/// The tab-separated export of Web of Science has the same tags for a header.
pub const WEB_OF_SCIENCE_TAGS: Names = &[
    (Field::Id, "UT"),
    (Field::Title, "TI"),
    (Field::Text, "AB"),
    (Field::Authors, "AF AU"),
    (Field::Year, "PY"),
    (Field::Date, "PD"),
    (Field::Doi, "DI"),
    (Field::Pmid, "PM"),
    (Field::Venue, "SO"),
    (Field::Publisher, "PU"),
];

/// The first line of a record holds only an id or a kind, such as "Conference Proceedings".
const MAX_KIND_BYTES: usize = 30;

struct Dialect {
    /// Captures a line's tag, and matches up to its value.
    tag: &'static Regex,
    first: &'static str,
    /// Tags about the file, which stand outside records.
    frame: &'static [&'static str],
    /// Whether `ER` closes each record.
    has_end: bool,
    names: Names,
    details: details::Names,
    /// Whether a keyword's line that has no tag is another keyword, or the rest of that one.
    has_keyword_lines: bool,
}

fn ris() -> Dialect {
    Dialect {
        tag: regex!(r"^\s*([A-Z][A-Z0-9]|[a-z][a-z0-9]\s\s)(?:\s{2,}[-–—]|\s*[-–—](?:\s|$))"),
        first: "TY",
        frame: &[],
        has_end: true,
        names: &[
            (Field::Id, "ID"),
            (Field::Title, "TI T1 CT BT ST"),
            (Field::Text, "AB N2"),
            (Field::Authors, "AU A1"),
            (Field::Year, "PY Y1"),
            (Field::Date, "DA"),
            (Field::Doi, "DO DI"),
            (Field::Pmid, "PM"),
            (Field::Url, "UR"),
            (Field::Venue, "JF T2 JO JA J2"),
            (Field::Publisher, "PB"),
        ],
        details: &[
            (Detail::Volume, "VL"),
            (Detail::Issue, "IS"),
            (Detail::Pages, "SP"),
            (Detail::LastPage, "EP"),
            (Detail::ArticleNumber, "C7"),
            (Detail::Types, "M3"),
            (Detail::Kind, "TY"),
            (Detail::Keywords, "KW"),
            (Detail::Notes, "N1"),
        ],
        has_keyword_lines: true,
    }
}

fn medline() -> Dialect {
    Dialect {
        tag: regex!(r"^([A-Z]{2,4})\s*[-–—](?:\s|$)"),
        first: "PMID",
        frame: &[],
        has_end: false,
        names: &[
            (Field::Title, "TI BTI TT"),
            (Field::Text, "AB OAB"),
            (Field::Authors, "FAU AU"),
            (Field::Date, "DP"),
            (Field::Doi, "AID LID"),
            (Field::Id, "PMID"),
            (Field::Venue, "JT TA"),
            (Field::Publisher, "PB"),
        ],
        details: &[
            (Detail::Volume, "VI"),
            (Detail::Issue, "IP"),
            (Detail::Pages, "PG"),
            (Detail::Types, "PT"),
            (Detail::Mesh, "MH"),
            (Detail::Keywords, "OT"),
            (Detail::Registrations, "SI"),
        ],
        has_keyword_lines: false,
    }
}

fn web_of_science() -> Dialect {
    Dialect {
        tag: regex!(r"^([A-Z][A-Z0-9])(?:\s|$)"),
        first: "PT",
        frame: &["FN", "VR", "EF"],
        has_end: true,
        names: WEB_OF_SCIENCE_TAGS,
        details: details::WEB_OF_SCIENCE,
        has_keyword_lines: false,
    }
}

/// Also called `.enw` or Refer. Google Scholar and many publishers offer it.
fn endnote() -> Dialect {
    Dialect {
        tag: regex!(r"^\s*(%[A-Z0-9!#$&(-+<-@\[\]^~])(?:\s|$)"),
        first: "%0",
        frame: &[],
        has_end: false,
        names: &[
            (Field::Title, "%T %Q"),
            (Field::Text, "%X"),
            (Field::Authors, "%A"),
            (Field::Year, "%D"),
            (Field::Date, "%8"),
            (Field::Doi, "%R"),
            (Field::Url, "%U"),
            (Field::Venue, "%J %B"),
            (Field::Publisher, "%I"),
        ],
        details: &[
            (Detail::Volume, "%V"),
            (Detail::Issue, "%N"),
            (Detail::Pages, "%P"),
            (Detail::Types, "%9"),
            (Detail::Kind, "%0"),
            (Detail::Keywords, "%K"),
            (Detail::Notes, "%Z %< %O"),
        ],
        has_keyword_lines: true,
    }
}

/// A record's tags and values so far.
struct Open {
    line: usize,
    bytes: usize,
    values: Vec<(String, String)>,
}

impl Dialect {
    fn split<'a>(&self, line: &'a str) -> Option<(String, &'a str)> {
        let found = self.tag.captures(line)?;
        Some((found[1].trim().to_ascii_uppercase(), line[found[0].len()..].trim()))
    }

    fn fits(&self, head: &str) -> bool {
        let names = || self.names.iter().flat_map(|it| it.1.split(' '));
        let tags = head.lines().take(200).filter_map(|line| self.split(line));
        let starts_record = |line: &str| {
            self.split(line).is_some_and(|it| it.0 == self.first && it.1.len() < MAX_KIND_BYTES)
        };
        // `near_top` passes over lines that start with `%`, as BibTeX's comments do.
        let is_near_top = match self.first.starts_with('%') {
            true => {
                near_top(&head.replace('%', "#%"), |line| starts_record(&line.replacen('#', "", 1)))
            }
            false => near_top(head, starts_record),
        };
        is_near_top
            && tags.filter(|it| it.0 != self.first).any(|it| names().any(|name| name == it.0))
    }

    fn read(&self, input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
        let names = Vocabulary::new(self.names, reading.options);
        gather(reading, |records| {
            let (mut open, mut after_blank) = (None::<Open>, false);
            for (number, line) in Lines::new(input) {
                let line = match line {
                    Ok(line) => line,
                    Err(reason) => {
                        records.skip(format_args!("line {number}"), &reason);
                        continue;
                    }
                };
                let follows_blank = std::mem::replace(&mut after_blank, line.trim().is_empty());
                match self.split(&line) {
                    _ if after_blank => {}
                    Some((tag, _)) if self.frame.contains(&&*tag) => {}
                    Some((tag, _)) if self.has_end && tag == "ER" => {
                        self.close(open.take(), &names, records)
                    }
                    Some((tag, value)) => {
                        // A record that lost its first line must not blend into the one before.
                        let is_second_title = matches!(&*tag, "TI" | "%T")
                            && !self.has_end
                            && open
                                .as_ref()
                                .is_some_and(|it| it.values.iter().any(|it| it.0 == tag));
                        if tag == self.first || is_second_title {
                            self.close(open.take(), &names, records);
                        }
                        let open =
                            open.get_or_insert(Open { line: number, bytes: 0, values: Vec::new() });
                        open.add(Some(tag), value);
                    }
                    None => match open.as_mut() {
                        Some(open)
                            if self.has_end || !follows_blank || line.starts_with([' ', '\t']) =>
                        {
                            open.add(None, line.trim());
                        }
                        // Databases put their name and their links between records.
                        _ if regex!(
                            r#"^(?:Provider|Database|Content|Link to [^:]*):|^https?://\S+\s*$"#
                        )
                        .is_match(&line) => {}
                        _ => records.stray(format_args!("line {number}"), &line),
                    },
                }
            }
            if let Some(open) = open.as_ref().filter(|_| self.has_end) {
                let reason = || {
                    "the last record has no `ER` line; it was read, but the file may be cut short"
                        .into()
                };
                records.remark(Remark::CutShort, format_args!("line {}", open.line), reason);
            }
            self.close(open, &names, records);
        });
        Ok(())
    }

    fn close(&self, open: Option<Open>, names: &Vocabulary, records: &mut Records) {
        let Some(Open { line, bytes, values }) = open else { return };
        if bytes > MAX_RECORD_BYTES {
            return records.skip(format_args!("line {line}"), &too_long());
        }
        let mut record = Record::default();
        let values_of = |tags: &'static str| {
            let tagged = values.iter().filter(move |it| tags.split(' ').any(|tag| tag == it.0));
            tagged.map(|it| it.1.as_str())
        };
        match self.first {
            "PMID" => record.details.set_database("PubMed"),
            "PT" => record.details.set_database("Web of Science"),
            _ => values_of("DB %~").for_each(|name| record.details.set_database(name)),
        }
        if let Some(number) = values_of("AN %M").next() {
            record.set_accession(number, values_of("DB DP %~ %W"));
        }
        // MEDLINE's collective authors stand among the people, in whichever list is read.
        let people = names.get(if values_of("FAU").next().is_some() { "FAU" } else { "AU" });
        for (tag, value) in values {
            let detail = Detail::of_tag(self.details, &tag);
            let name = match detail {
                Some(Detail::Types) => "type",
                Some(Detail::Keywords) => "keywords",
                Some(Detail::Notes) => "notes",
                _ => &tag,
            };
            // MEDLINE's "retraction in", "retraction of" and "retracted and republished in".
            record.retracted |= matches!(&*tag, "RIN" | "ROF" | "RRI")
                || retractions::field_test(name)
                    .is_some_and(|test| test(&value) || test(&value.replace('\n', " ")));
            match detail {
                Some(Detail::Keywords) if self.has_keyword_lines => {
                    value.lines().for_each(|it| record.details.set_item(Detail::Keywords, it));
                }
                Some(Detail::GroupAuthors) => {
                    value.lines().for_each(|it| record.details.set(Detail::GroupAuthors, it));
                }
                Some(detail) => record.details.set_item(detail, &value),
                None if tag == "CN" && self.first == "PMID" => {
                    record.add_organisation(
                        people.map_or(1, |it| it.rank),
                        &value.replace('\n', " "),
                    );
                }
                None => {}
            }
            let Some(slot) = names.get(&tag) else { continue };
            if tag == "PMID" {
                record.set(Slot { field: Field::Pmid, ..slot }, value.clone());
            }
            match slot.field {
                Field::Authors => {
                    value.lines().for_each(|name| record.add_listed_author(slot.rank, name));
                }
                // PubMed lists a publisher's own ids under the same tags.
                Field::Doi if !value.contains("10.") || value.ends_with("[pii]") => {}
                _ => record.set(slot, value.replace('\n', " ")),
            }
        }
        records.add(format_args!("line {line}"), record);
    }
}

impl Open {
    /// A line with no tag continues the last value.
    fn add(&mut self, tag: Option<String>, text: &str) {
        self.bytes += text.len() + size_of::<(String, String)>();
        match (tag, self.values.last_mut()) {
            _ if self.bytes > MAX_RECORD_BYTES => {}
            (Some(tag), _) => self.values.push((tag, text.into())),
            (None, Some((_, value))) => value.extend(["\n", text]),
            (None, None) => {}
        }
    }
}

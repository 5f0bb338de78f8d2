//! EndNote XML, which Zotero, Mendeley and Rayyan write too. Its tagged text is in `tagged`.

use crate::details::Detail;
use crate::fields::{Field, Record, Slot};
use crate::records::gather;
use crate::xml::{Node, NodeExt};
use crate::xml_inline::{self, text_at, texts_at};
use crate::{Format, Outcome, Reading, xml_records};
use inquest_common::regex;
use inquest_common::text::normalise;
use inquest_document::retractions;
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[Format::Text { fits, read }];

/// For each field, its paths, best first.
const FIELDS: &[(Field, &str)] = &[
    (Field::Id, "rec-number"),
    (Field::Title, "titles/title titles/translated-title titles/short-title"),
    (Field::Year, "dates/year"),
    (Field::Date, "dates/pub-dates/date"),
    (Field::Doi, "electronic-resource-num"),
    (Field::Url, "urls/related-urls/url urls/web-urls/url"),
    (Field::Venue, "titles/secondary-title periodical/full-title titles/alt-title"),
    (Field::Publisher, "publisher"),
];

const DETAILS: &[(Detail, &str)] = &[
    (Detail::Volume, "volume"),
    (Detail::Issue, "number"),
    (Detail::Issue, "issue"),
    (Detail::Pages, "pages"),
    (Detail::Types, "work-type"),
    (Detail::Keywords, "keywords/keyword"),
];

fn fits(head: &str) -> bool {
    matches!(xml_records::root(head), Some("xml" | "records"))
        && regex!(r"(?s)<records>\s*<record>.*<(?:ref-type|titles|contributors)[\s>]")
            .is_match(head)
}

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    gather(reading, |records| {
        xml_records::split(input, &["record"], |found| match found.parse(record) {
            Ok(record) => records.add(&found.place, record),
            Err(reason) => records.skip(&found.place, &reason),
        })
    })
}

fn record(entry: Node) -> Record {
    let mut record = Record::default();
    for &(field, paths) in FIELDS {
        let value = paths.split(' ').find_map(|path| text_at(entry, path));
        record.set(Slot { field, rank: 1 }, value.unwrap_or_default());
    }
    record.set(Slot { field: Field::Text, rank: 1 }, lines(entry, "abstract"));
    for name in texts_at(entry, "contributors/authors/author") {
        record.add_listed_author(1, &name);
    }
    for &(detail, path) in DETAILS {
        for value in texts_at(entry, path) {
            record.retracted |= retractions::field_test(
                path.trim_end_matches("/keyword").trim_start_matches("work-"),
            )
            .is_some_and(|test| test(&value));
            record.details.set_item(detail, &value);
        }
    }
    let kind = entry.first("ref-type").and_then(|it| it.attribute("name"));
    record.details.set(Detail::Kind, kind.unwrap_or_default());
    for notes in ["notes", "research-notes"].map(|path| lines(entry, path)) {
        record.retracted |= retractions::field_test("notes").is_some_and(|test| test(&notes));
        record.details.set(Detail::Notes, &notes);
    }
    let origin = ["remote-database-name", "remote-database-provider"].map(|it| entry.text_at(it));
    origin[0].iter().for_each(|name| record.details.set_database(name));
    if let Some(number) = entry.text_at("accession-num") {
        record.set_accession(&number, origin.iter().flatten());
    }
    record
}

/// An element's text with its line ends, which EndNote writes as carriage returns.
fn lines(entry: Node, path: &str) -> String {
    let mut text = String::new();
    entry.first(path).into_iter().for_each(|node| xml_inline::write(node, &mut text));
    normalise(&text)
}

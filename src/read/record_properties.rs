//! Property tests of the record readers, on invented text.

use super::{Options, Reading, Sink, stream};
use crate::evidence::{dates, seeded};
use crate::record::Document;
use proptest::prelude::*;
use serde_json::json;

const FIXTURES: [&[u8]; 9] = [
    include_bytes!("../../fixtures/records/beans.ris"),
    include_bytes!("../../fixtures/records/beans.nbib"),
    include_bytes!("../../fixtures/records/beans-wos.txt"),
    include_bytes!("../../fixtures/records/beans.bib"),
    include_bytes!("../../fixtures/records/beans.json"),
    include_bytes!("../../fixtures/records/beans.jsonl"),
    include_bytes!("../../fixtures/records/beans.csv"),
    include_bytes!("../../fixtures/records/beans.tsv"),
    include_bytes!("../../fixtures/records/beans.xlsx"),
];

#[derive(Debug, Default)]
struct Found {
    documents: Vec<Document>,
    faults: Vec<String>,
}

impl Sink for Found {
    fn document(&mut self, document: Document) {
        self.documents.push(document);
    }

    fn skip(&mut self, place: &str, reason: &str) {
        self.faults.push(format!("{place}: {reason}"));
    }
}

fn read(bytes: &[u8]) -> Found {
    let mut found = Found::default();
    let mut reading = Reading { name: "file", options: &Options::default(), sink: &mut found };
    let outcome = stream(std::io::Cursor::new(bytes), &mut reading);
    found.faults.extend(outcome.err());
    found
}

/// Titles and abstracts, with the characters that each format gives a meaning.
fn records() -> impl Strategy<Value = Vec<(String, String)>> {
    let text = r#"[A-Z][a-z]{4,8}( [a-zé"',;|:=@%()\[\]漢]{1,7}){1,9} end"#;
    prop::collection::vec((text, text), 1..6)
}

fn every_format(records: &[(String, String)]) -> Vec<String> {
    let each = |write: fn(&str, &str) -> String| {
        records.iter().map(|it| write(&it.0, &it.1)).collect::<String>()
    };
    let table = |delimiter| {
        let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        table.write_record(["Title", "Abstract"]).unwrap();
        records.iter().for_each(|(title, text)| table.write_record([title, text]).unwrap());
        String::from_utf8(table.into_inner().unwrap()).unwrap()
    };
    let objects: Vec<_> =
        records.iter().map(|it| json!({ "title": it.0, "abstract": it.1 })).collect();
    vec![
        each(|title, text| format!("TY  - JOUR\nTI  - {title}\nAB  - {text}\nER  -\n\n")),
        each(|title, text| {
            format!("PMID- 1\nTI  - {title}\nAB  - {}\n\n", text.replace(' ', "\n      "))
        }),
        each(|title, text| format!("PT J\nTI {title}\nAB {}\nER\n", text.replace(' ', "\n   "))),
        each(|title, text| {
            format!("@misc{{k,\n title = {{{title}}},\n abstract = {{{text}}}\n}}\n")
        }),
        objects.iter().map(|object| format!("{object}\n")).collect(),
        serde_json::to_string_pretty(&objects).unwrap(),
        serde_json::to_string(&objects).unwrap(),
        serde_json::to_string_pretty(&json!({ "items": objects })).unwrap(),
        table(b','),
        table(b';'),
        table(b'\t'),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_is_read_back(records in records(), end in "\n|\r\n|\r", encoding in 0..5) {
        for file in every_format(&records) {
            let file = file.replace('\n', &end);
            let found = read(&match encoding {
                0 => file.clone().into_bytes(),
                1 => format!("\u{feff}{file}").into_bytes(),
                2 => format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
                3 => file.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            });
            let back: Vec<_> = found.documents.into_iter().map(|it| (it.meta.title, it.text)).collect();
            prop_assert_eq!((&back, found.faults), (&records, vec![]), "{}", file);
        }
    }

    #[test]
    fn damage_gives_records_or_a_message_and_never_a_panic(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..9usize, r#"["{}@,\n\\$\[\]é -]{0,3}"#), 1..6),
    ) {
        for fixture in FIXTURES {
            let mut bytes = fixture.to_vec();
            for (at, cut, text) in &edits {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + cut), text.bytes());
            }
            let found = read(&bytes);
            prop_assert!(found.documents.len() + found.faults.len() > 0);
            prop_assert!(!found.faults.iter().any(|it| it.contains("parser failed")), "{found:?}");
        }
    }

    #[test]
    fn a_quote_left_open_costs_its_own_row(rows in 2..30usize, bad in any::<prop::sample::Index>(), quoted: bool) {
        let bad = bad.index(rows);
        let row = |at| match (at == bad, quoted) {
            (true, _) => format!("\"Title {at},Text {at}\n"),
            (false, true) => format!("\"Title {at}\",\"Text {at}\"\n"),
            (false, false) => format!("Title {at},Text {at}\n"),
        };
        let found = read(format!("title,text\n{}", String::from_iter((0..rows).map(row))).as_bytes());
        prop_assert_eq!((found.documents.len(), found.faults.len()), (rows - 1, 1));
        let place = format!("line {}: a quote", bad + 2);
        prop_assert!(found.faults[0].starts_with(&place));
    }

    #[test]
    fn a_day_is_the_same_in_every_spelling(serial in 20_000..54_000i64) {
        let day = jiff::civil::Date::new(1899, 12, 30).unwrap().checked_add(jiff::SignedDuration::from_hours(serial * 24)).unwrap();
        let (year, month, date) = (day.year(), day.month(), day.day());
        for text in [serial.to_string(), format!("{year}/{month}/{date}"), format!("{date}.{month}.{year}"), format!("{year}年{month}月{date}日")] {
            prop_assert_eq!(dates::parse_cell(&text), Some(day.to_string()), "{}", text);
        }
    }
}

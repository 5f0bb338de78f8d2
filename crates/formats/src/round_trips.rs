//! What is written in any record format is read back. The text is invented.

use inquest_document::dates;
use inquest_fuzz::Random;
use serde_json::json;

/// With the characters that each format gives a meaning.
fn sentence(random: &mut Random) -> String {
    let words = (0..=random.below(9)).map(|_| random.string("abcdefghijké\"',;|:=@%()[]漢", 7));
    format!("Beans {} end", Vec::from_iter(words).join(" "))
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

#[test]
fn what_is_written_is_read_back() {
    let random = &mut Random(1);
    for _ in 0..100 {
        let records =
            Vec::from_iter((0..=random.below(5)).map(|_| (sentence(random), sentence(random))));
        for file in every_format(&records) {
            let file = file.replace('\n', random.pick::<&str>(&["\n", "\r\n", "\r"]));
            let bytes: Vec<u8> = match random.below(4) {
                0 => file.clone().into_bytes(),
                1 => format!("\u{feff}{file}").into_bytes(),
                2 => format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            };
            let read = super::bytes(&bytes, "file").unwrap();
            let back =
                Vec::from_iter(read.documents.into_iter().map(|it| (it.meta.title, it.text)));
            assert_eq!((&back, read.skipped), (&records, vec![]), "{file}");
        }
    }
}

#[test]
fn a_quote_left_open_costs_its_own_row() {
    let places = (2..12).flat_map(|rows| (0..rows).map(move |bad| (rows, bad)));
    for ((rows, bad), quoted) in places.flat_map(|place| [(place, false), (place, true)]) {
        let row = |at| match (at == bad, quoted) {
            (true, _) => format!("\"Title {at},Text {at}\n"),
            (false, true) => format!("\"Title {at}\",\"Text {at}\"\n"),
            (false, false) => format!("Title {at},Text {at}\n"),
        };
        let file = format!("title,text\n{}", String::from_iter((0..rows).map(row)));
        let read = super::bytes(file.as_bytes(), "file").unwrap();
        assert_eq!((read.documents.len(), read.skipped.len()), (rows - 1, 1), "{file}");
        assert!(read.skipped[0].starts_with(&format!("line {}: a quote", bad + 2)), "{file}");
    }
}

#[test]
fn a_day_is_the_same_in_every_spelling() {
    for serial in (20_000..54_000).step_by(97) {
        let epoch = jiff::civil::Date::new(1899, 12, 30).unwrap();
        let day = epoch.checked_add(jiff::SignedDuration::from_hours(serial * 24)).unwrap();
        let (year, month, date) = (day.year(), day.month(), day.day());
        for text in [
            serial.to_string(),
            format!("{year}/{month}/{date}"),
            format!("{date}.{month}.{year}"),
            format!("{year}年{month}月{date}日"),
        ] {
            assert_eq!(dates::parse_cell(&text), Some(day.to_string()), "{text}");
        }
    }
}

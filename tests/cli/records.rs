//! Reference exports and tables, as people save them.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::{Value, json};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/records");
const FINDING: &str = "Mulch increased bean yield on the invented farm.";

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap()
}

/// The file's name gives no hint of its format.
fn holding(content: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus/export", content);
    scratch
}

/// The number of records, and what was reported.
fn index(scratch: &Scratch) -> (u64, String) {
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    let reasons: Vec<_> = list(&index["skipped"]).iter().map(|it| text(&it["reason"])).collect();
    (index["documents"].as_u64().unwrap(), reasons.join("\n"))
}

/// Each source that a search finds, with its text, in the order of their titles.
fn sources(scratch: &Scratch) -> Vec<Value> {
    scratch.ask(MULCH, &[]);
    let rows = scratch.column::<String>(
        "SELECT json_set(body -> 'meta', '$.text', texts.text) FROM events \
         JOIN texts ON texts.sha256 = body ->> 'text' WHERE kind = 'source' ORDER BY body ->> '$.meta.title'",
    );
    rows.iter().map(|row| serde_json::from_str(row).unwrap()).collect()
}

fn field(sources: &[Value], name: &str) -> Value {
    sources.iter().map(|source| source[name].clone()).collect()
}

#[test]
fn every_format_gives_the_same_records() {
    let expected = sources(&holding(fixture("beans.jsonl")));
    assert_eq!(expected[1]["authors"], json!(["Müller, Inga", "Reed, Tom"]));
    assert_eq!(field(&expected, "published"), json!(["2022-11-14", "2024-03-25", "2023-04-03"]));
    for ending in [".ris", ".nbib", "-wos.txt", ".bib", ".json", ".csv", ".tsv", ".xlsx"] {
        let scratch = holding(std::fs::read(format!("{FIXTURES}/beans{ending}")).unwrap());
        assert_eq!(index(&scratch), (3, String::new()), "{ending}");
        let found = sources(&scratch);
        for name in ["title", "text", "authors", "published", "doi", "venue"] {
            assert_eq!(field(&found, name), field(&expected, name), "{ending}");
        }
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let (csv, tsv) = (fixture("beans.csv"), fixture("beans.tsv"));
    let expected = sources(&holding(&csv));
    for file in [
        encoding_rs::WINDOWS_1252.encode(&csv).0.to_vec(),
        csv.replace('\n', "\r").into(),
        encoding_rs::MACINTOSH.encode(&csv.replace('\n', "\r")).0.to_vec(),
        format!("\u{feff}{tsv}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("sep=|\n{}", tsv.replace('\t', "|")).into(),
        format!("Title,An invented search\n\n{}", csv.replace('\n', "\n,,,,,\n")).into(),
        csv.replace("Title,Abstract", "ARTICLE_TITLE,Summary ").into(),
        csv.replace("2024-03-25", "45376").replace("2022-11-14", "14 Nov 22").into(),
        csv.replace("2023-04-03", "03/04/2023").replace("2022-11-14", "14/11/2022").into(),
    ] {
        let scratch = holding(&file);
        assert_eq!(sources(&scratch), expected, "{}", String::from_utf8_lossy(&file));
        assert_eq!(index(&scratch).1, "");
    }
}

#[test]
fn an_encoding_that_cannot_be_detected_is_reported() {
    let csv = fixture("beans.csv");
    for (file, cause) in [
        ([csv.as_bytes(), b"Caf\xe9,Goats.\n"].concat(), "mixes UTF-8"),
        (csv.encode_utf16().flat_map(u16::to_le_bytes).collect(), "no byte order mark"),
    ] {
        let scratch = holding(file);
        scratch.write("corpus/note", FINDING);
        assert_has(&index(&scratch).1, cause);
    }
}

#[test]
fn a_stray_byte_spoils_no_other_letter() {
    let scratch =
        holding([format!("{FINDING} It took 5 µg at 9 °C. ").as_bytes(), b"Caf\xe9."].concat());
    scratch.ask(MULCH, &[]).json();
    assert!(scratch.count("texts WHERE text LIKE '%5 µg at 9 °C. Caf\u{fffd}.%'") > 0);
}

#[test]
fn quotes_inside_a_value_are_kept() {
    for (row, title) in [
        (r#""The "best" mulch",TEXT"#, r#"The "best" mulch"#),
        (r#""The \"best\" mulch", "TEXT""#, r#"The "best" mulch"#),
        ("\"Best\" mulch\tTEXT", r#""Best" mulch"#),
    ] {
        let header = if row.contains('\t') { "title\ttext" } else { "title,text" };
        let found = sources(&holding(format!("{header}\n{}\n", row.replace("TEXT", FINDING))));
        assert_eq!((text(&found[0]["title"]), &found[0]["text"]), (title, &json!(FINDING)));
    }
}

#[test]
fn json_may_be_as_scripts_and_people_leave_it() {
    for name in ["beans.json", "beans.jsonl"] {
        let file = fixture(name).replace("\"title\"", "\"score\": NaN, \"tags\": [1,], \"title\"");
        assert_eq!(index(&holding(format!("```json\n{file}```\n"))), (3, String::new()), "{name}");
    }
}

#[test]
fn an_encoding_is_found_when_its_first_letter_comes_late() {
    let filler: String =
        (0..900).map(|at| format!("Goats {at},{}\n", "Hay. ".repeat(20))).collect();
    let title = "架空の農場における敷きわらと豆の収量について";
    let file = format!("title,text\n{filler}{title},{FINDING}\n");
    assert_eq!(sources(&holding(encoding_rs::SHIFT_JIS.encode(&file).0))[0]["title"], title);
}

#[test]
fn a_doubtful_date_keeps_its_year_and_is_reported() {
    let scratch = holding(format!("title,text,date\nA,{FINDING},01/02/2024\nB,Goats.,soon\n"));
    assert_has(&index(&scratch).1, "line 2: the date `01/02/2024`");
    assert_has(&index(&scratch).1, "line 3: `soon` is not a date");
    assert_eq!(sources(&scratch)[0]["published"], "2024");
}

#[test]
fn a_bad_record_costs_only_itself_and_is_reported_with_its_place() {
    for (name, from, to, records, message) in [
        ("beans.bib", "= icl", "= two words", 3, "line 4: the field `journal`"),
        ("beans.json", "\"invented1\",", "\"invented1\"", 2, "in line 4"),
        ("beans.jsonl", "\"Straw", "Straw", 2, "line 2: not a JSON object"),
        ("beans.csv", "Bark mulch and", "\"Bark mulch and", 2, "line 4: a quote"),
        ("beans.csv", "Bark mulch and", "Bark, mulch and", 2, "line 4: it has 7 values"),
        ("beans.ris", "TY", "TY  - JOUR\nER  -\nTY", 3, "line 1: a blank record"),
        ("beans.ris", "ER  -\n", "ER  -\nAsk Tom\n", 3, "line 11: `Ask Tom`"),
    ] {
        let (count, reported) = index(&holding(fixture(name).replacen(from, to, 1)));
        assert_eq!(count, records, "{name}: {reported}");
        assert_has(&reported, message);
    }
}

#[test]
fn a_record_past_the_size_limit_costs_only_itself() {
    let huge = format!("{{\"text\": \"{}\"}}\n", "a".repeat(33 << 20));
    let (count, reported) =
        index(&holding(fixture("beans.jsonl") + &huge + "{\"text\": \"Goats.\"}"));
    assert_eq!(count, 4);
    assert_has(&reported, "line 4: the record is larger than the limit of 32 MB");
}

#[test]
fn unknown_columns_are_named_and_can_be_mapped() {
    let scratch =
        holding(format!("Paper,Gist\nOne,{FINDING}\nTwo,The goats were fed on hay at dawn.\n"));
    let refused = scratch.inquest(&["index", "corpus"]).exits(2);
    assert_has(&refused.err, "`Paper`, `Gist`; name them with --column");
    let mut args = run_args(MULCH, "corpus", &[]);
    args.extend(["--column", "title=paper", "--column", "text=Gist"]);
    let result = scratch.inquest(&args).exits(0).json();
    assert_eq!(result["sources"][0]["title"], "One");
    assert_eq!(result["claims"][0]["quote"], FINDING);

    assert_has(&index(&holding(format!("Title,Gist\nOne,{FINDING}\n"))).1, "\"text=Gist\"");
}

#[test]
fn a_table_of_figures_is_one_document_with_its_labels() {
    let found = sources(&holding(format!("Bean yield with mulch\n{}", fixture("yields.csv"))));
    assert_eq!(field(&found, "title"), json!(["Bean yield with mulch"]));
    assert_has(text(&found[0]["text"]), "Invented farm: Valley — 2023: 3.9; 2024: 3.8.");

    let table = fixture("yields.csv").replace("farm", "bean yield");
    for (file, value) in
        [(table.replace(',', ";").replace('.', ","), "3,8"), (table.replace(',', ", "), "3.8")]
    {
        assert_has(text(&sources(&holding(file))[0]["text"]), &format!("2024: {value}"));
    }
}

#[test]
fn prose_is_not_taken_for_records() {
    for prose in [
        format!("At dawn, we fed the goats\nAt noon, we rested\nAt dusk, we weighed\n{FINDING}"),
        format!("Summary, in short\nFirst, goats\n{FINDING}"),
        format!("{FINDING}\n\n| Title | Year |\n|---|---|\n| Goats | 2024 |\n| Hay | 2023 |"),
        format!("{FINDING} Cite it so:\n```\n@misc{{a,\n title = {{Goats}}\n}}\n```"),
        format!("[1] {FINDING}"),
    ] {
        let scratch = holding(&prose);
        assert_eq!(index(&scratch), (1, String::new()), "{prose}");
        assert_eq!(sources(&scratch)[0]["key"], "export", "{prose}");
    }
}

//! Real exports of reference managers and databases.

use crate::common::*;
use crate::data;

/// Records, works, and how many parts were not read.
fn index(paths: &[String]) -> (u64, u64, usize) {
    let mut args = vec!["index", "--json"];
    args.extend(paths.iter().map(String::as_str));
    let index = Scratch::new().inquest(&args).exits(0).json();
    let count = |name: &str| index[name].as_u64().unwrap();
    (count("documents"), count("documents") - count("duplicates"), list(&index["skipped"]).len())
}

/// The listed files with one of these endings, each with its number of records.
fn listed(endings: &[&str]) -> Vec<(String, u64)> {
    let table = std::fs::read_to_string(data("files.tsv")).unwrap();
    let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let rows = rows.filter(|row| endings.iter().any(|ending| row[0].ends_with(ending)));
    rows.map(|row| (data(&format!("files/{}", row[0])), row[1].parse().unwrap())).collect()
}

#[test]
#[ignore = "needs the collections"]
fn every_export_gives_its_listed_count_with_nothing_left_out() {
    let files = listed(&[".ris", ".csv", ".txt", ".bib", ".nbib", ".json"]);
    assert!(files.len() >= 15);
    for (path, records) in files {
        assert_eq!(index(std::slice::from_ref(&path)), (records, records, 0), "{path}");
    }
}

#[test]
#[ignore = "needs the collections"]
fn nine_exports_hold_fifty_works_and_errata_stay_apart() {
    let paths: Vec<_> = listed(&[".ris", ".csv"]).into_iter().map(|it| it.0).collect();
    assert_eq!(index(&paths), (90, 50, 0));
    for subject in ["assemblage of petroglyphs", "juvenile bird"] {
        let (scratch, question) = (Scratch::new(), format!("What is known of the {subject}?"));
        let mut args = vec!["run", &question, "--mind", "lexical"];
        args.extend(paths.iter().flat_map(|path| ["--corpus", path]));
        scratch.inquest(&args);
        let copies: Vec<i64> = scratch.column(&format!(
            "SELECT 1 + json_array_length(body, '$.meta.duplicates') FROM events \
             WHERE kind = 'source' AND body ->> '$.meta.title' LIKE '%{subject}%'"
        ));
        assert_eq!(copies, [4, 4], "the original and its erratum are each in four exports");
    }
}

#[test]
#[ignore = "needs the collections"]
fn one_library_in_two_formats_is_one_set_of_works() {
    for (first, second, works) in [
        ("wos_plaintext.txt", "wos_tab_delimited_win_utf16.txt", 50),
        ("zotero_biblatex_library.bib", "zotero_library.json", 5),
    ] {
        let paths = [first, second].map(|name| data(&format!("files/{name}")));
        assert_eq!(index(&paths), (2 * works, works, 0), "{first}");
    }
}

#[test]
#[ignore = "needs the collections"]
fn earnings_calls_that_share_their_boilerplate_stay_apart() {
    assert_eq!(index(&[data("earnings-calls")]), (41, 41, 0));
}

//! A damaged ledger is reported, and left byte for byte as it is.

use super::*;
use crate::common::app::App;

const PAGE: usize = 4096;
const FRAME: usize = 24 + PAGE;

fn alter(scratch: &Scratch, file: &str, harm: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = std::fs::read(scratch.path(file)).unwrap();
    harm(&mut bytes);
    scratch.write(file, bytes);
}

/// The ledger and its log. The `-shm` file holds nothing of its own.
fn kept(scratch: &Scratch) -> Vec<Option<Vec<u8>>> {
    scratch.ledger_files()[..2].into()
}

fn says_so(ran: &Ran) -> bool {
    let told = format!("{}{}", ran.out, ran.err);
    ["damaged", "FAILS", "does not replay"].iter().any(|word| told.contains(word))
}

#[track_caller]
fn assert_refused_by_all(scratch: &Scratch, phrase: &str) {
    let before = kept(scratch);
    for args in READERS.iter().chain(&WRITERS) {
        let ran = scratch.inquest(args).exits(2);
        assert_has(&ran.err, phrase);
        assert_has(&ran.err, "left as it is");
        assert_has(&ran.err, "from a copy");
    }
    assert_has(&scratch.inquest(&["doctor"]).exits(1).out, phrase);
    assert!(kept(scratch) == before, "the file was changed");
}

#[test]
fn it_is_cut_short() {
    for missing in [100, 3 * PAGE] {
        let scratch = finished();
        alter(&scratch, "inquest.db", |bytes| bytes.truncate(bytes.len() - missing));
        assert_refused_by_all(&scratch, "is damaged");
        assert_has(&App::serve(&scratch).get("/").body, "is damaged");
    }
}

#[test]
fn its_header_is_bad() {
    // The magic words, the size of a page and the format.
    for field in [0..16, 16..18, 60..64] {
        let scratch = finished();
        alter(&scratch, "inquest.db", |bytes| bytes[field].fill(0));
        assert_refused_by_all(&scratch, "damaged");
    }
}

#[test]
fn it_is_empty_beside_its_log() {
    let scratch = finished_in_the_log();
    scratch.write("inquest.db", "");
    assert_refused_by_all(&scratch, "is damaged");
}

#[test]
fn its_log_is_garbled() {
    let scratch = finished_in_the_log();
    let sound = scratch.ledger_files();
    // The log's header, a frame's header, and a page.
    for at in [12, 32 + 9 * FRAME + 8, 32 + 20 * FRAME + 2000] {
        scratch.put_ledger_files("inquest.db", &sound);
        alter(&scratch, "inquest.db-wal", |bytes| bytes[at] ^= 1);
        assert_refused_by_all(&scratch, "log is garbled");
    }
    std::fs::remove_file(scratch.path("inquest.db-wal")).unwrap();
    scratch.inquest(&["verify", "--all"]).exits(0);
}

#[test]
fn a_torn_last_commit_is_a_crash_and_no_damage() {
    let scratch = finished_in_the_log();
    let expected = findings(&scratch.inquest(&["report", "--format=json"]).exits(0).json());
    alter(&scratch, "inquest.db-wal", |bytes| *bytes.iter_mut().nth_back(FRAME + 9).unwrap() ^= 1);
    assert_has(&scratch.inquest(&["report"]).exits(2).err, "no report yet");
    assert_eq!(findings(&scratch.inquest(&["resume", "--json"]).exits(0).json()), expected);
}

/// A reader need not come upon the page, and then prints what it would have.
#[test]
fn any_page_is_garbled() {
    let scratch = finished();
    let (sound, expected) = (scratch.ledger_files(), read_all(&scratch));
    let pages = sound[0].as_ref().unwrap().len() / PAGE;
    for page in 1..pages {
        scratch.put_ledger_files("inquest.db", &sound);
        alter(&scratch, "inquest.db", |bytes| bytes[page * PAGE..][..PAGE].fill(b'U'));
        let before = kept(&scratch);
        // Each page meets `verify`, and one reader and one writer in turn.
        let (reader, writer) = (page % READERS.len(), WRITERS[page % (WRITERS.len() - 1)]);
        let read = scratch.inquest(READERS[reader]);
        assert!(says_so(&read) || read.out == expected[reader], "{page}: {}{}", read.out, read.err);
        for ran in [scratch.inquest(&["verify"]), scratch.inquest(writer)] {
            assert!(says_so(&ran) && matches!(ran.code, Some(1 | 2)), "{page}: {}", ran.err);
        }
        assert!(kept(&scratch) == before, "page {page}: the file was changed");
    }
}

#[test]
fn a_log_is_not_moved_into_a_damaged_file() {
    let scratch = finished_in_the_log();
    let unused = "SELECT rootpage FROM sqlite_schema WHERE name = 'overruling_sources'";
    let page = finished().one::<u32>(unused) as usize - 1;
    alter(&scratch, "inquest.db", |bytes| bytes[page * PAGE..][..PAGE].fill(0));
    let before = kept(&scratch);
    assert_has(&scratch.inquest(&["verify"]).exits(1).out, "The file FAILS");
    assert_has(&scratch.inquest(SMALL_RUN).exits(2).err, "is damaged");
    scratch.inquest(&["export", "--format=ledger", "-o", "saved.db"]).exits(0);
    scratch.inquest(&["verify", "--ledger", "saved.db"]).exits(0);
    assert!(kept(&scratch) == before, "the file was changed");
}

#[test]
fn one_changed_letter_is_never_shown_or_built_on() {
    let scratch = finished();
    alter(&scratch, "inquest.db", |bytes| {
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(b"increased") {
                bytes[at..][..2].copy_from_slice(b"de");
            }
        }
    });
    let before = kept(&scratch);
    // A new run builds on nothing.
    for args in READERS.iter().chain(&WRITERS).filter(|args| **args != SMALL_RUN) {
        let ran = scratch.inquest(args);
        assert!(says_so(&ran) && !ran.out.contains("decreased"), "{args:?}: {}", ran.out);
    }
    assert!(kept(&scratch) == before, "the file was changed");
}

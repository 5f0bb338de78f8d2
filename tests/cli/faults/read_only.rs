//! A ledger that cannot be written is read as any other, and nothing is left beside it.

use super::*;
use crate::common::app::App;
use std::os::unix::fs::PermissionsExt;

#[track_caller]
fn assert_only_read(mut scratch: Scratch, read_only: &[&str]) {
    let expected = read_all(&scratch);
    let run: String = text(&scratch.inquest(&["runs", "--json"]).json()[0]["run"]).into();
    let allow = |scratch: &Scratch, mode| {
        for path in read_only.iter().map(|name| scratch.path(name)).filter(|it| it.exists()) {
            std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
        }
    };
    if !read_only.contains(&"inquest.db-shm") {
        let _ = std::fs::remove_file(scratch.path("inquest.db-shm"));
    }
    allow(&scratch, 0o555);
    scratch.give_up_privileges();
    let before = files_under(&scratch.path(""));

    assert_eq!(read_all(&scratch), expected);
    assert_has(&scratch.inquest(&["doctor"]).exits(0).out, "it cannot be written");
    let app = App::serve(&scratch);
    for path in ["/".into(), format!("/runs/{run}"), format!("/runs/{run}/quotes/c1")] {
        let page = app.get(&path);
        assert_eq!(page.status, 200, "{}", page.body);
        assert_has(&page.body, MULCH);
    }
    // A finished run cannot be stopped.
    for args in WRITERS.iter().filter(|args| args[0] != "stop") {
        let error = scratch.inquest(args).exits(2).err;
        assert_has(&error, "cannot write the ledger inquest.db");
        assert_has(&error, "be writable");
    }
    let after = files_under(&scratch.path(""));
    assert!(after == before, "{:?}", after.keys());

    allow(&scratch, 0o755);
    scratch.inquest(&["resume"]).exits(0);
}

#[test]
fn a_read_only_file() {
    assert_only_read(finished(), &["inquest.db"]);
}

#[test]
fn a_read_only_folder() {
    assert_only_read(finished(), &[""]);
}

#[test]
fn with_commits_in_its_log() {
    assert_only_read(
        finished_in_the_log(),
        &["", "inquest.db", "inquest.db-wal", "inquest.db-shm"],
    );
}

#[test]
fn with_commits_in_a_log_that_was_copied_without_its_index() {
    assert_only_read(finished_in_the_log(), &["", "inquest.db", "inquest.db-wal"]);
}

#[test]
fn reading_changes_no_byte_of_an_exported_ledger() {
    let mut scratch = finished();
    scratch.inquest(&["export", "--format=ledger", "-o", "given.db"]).exits(0);
    scratch.set("INQUEST_LEDGER", "given.db");
    let before = files_under(&scratch.path(""));
    read_all(&scratch);
    assert!(files_under(&scratch.path("")) == before);
}

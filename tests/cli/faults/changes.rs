//! A fault at each commit of the commands that change a stored run. `tests/real/faults.rs` has
//! one at each write of a deletion.

use crate::common::changes::{self, Change, reports};
use crate::common::faults::{ENOSPC, Fault, Grain};
use crate::common::*;
use rusqlite::Connection;

fn sweep(change: &Change) -> usize {
    change.sweep(&[Fault::Kill, Fault::Lasting(ENOSPC)], Grain::Commit)
}

#[test]
fn a_screener_loses_no_answer_that_was_followed_by_another_card() {
    let check = |ran: &Ran, db: &Connection| {
        let sql = "SELECT count(*) FROM votes WHERE screener = 'ben'";
        let saved: i64 = db.query_row(sql, [], |row| row.get(0)).unwrap();
        let shown = ran.err.matches("Answer y or n").count() as i64;
        assert!((shown - 1..=shown).contains(&saved), "{saved} answers to {shown} cards");
    };
    let change = Change::new(changes::review(), "review screen --as=ben", reports);
    assert!(sweep(&Change { typed: "y\ny\ny\n", check, ..change }) > 10);
}

#[test]
fn a_merge_takes_all_of_a_run_or_none_and_nothing_twice() {
    assert!(sweep(&changes::merge()) > 10);
}

#[test]
fn cells_are_checked_all_or_none() {
    let change = Change::new(crate::cells::prices(&[]).0, "cells q2 q3 --clear --as=Ana", reports);
    let parts = &["SELECT group_concat(kind) FROM events WHERE kind = 'cell_check'"];
    assert!(sweep(&Change { parts, ..change }) > 4);
}

#[test]
fn columns_are_added_all_or_none_and_once() {
    let filled =
        |scratch: &Scratch| scratch.give("resume --json", "").exits(0).json()["grid"].take();
    let change = Change::new(crate::cells::prices(&[]).0, "steer --ask=size --ask=cost", filled);
    let parts = &[
        "SELECT group_concat(kind) FROM events WHERE kind = 'request'",
        "SELECT group_concat(id) FROM subquestions",
    ];
    assert!(Change { parts, ..change }.sweep(&[Fault::Kill], Grain::Commit) > 4);
}

#[test]
fn a_run_is_left_whole_or_gone_and_deleting_again_erases_its_text() {
    assert!(sweep(&changes::deletion()) > 10);
}

#[test]
fn the_next_writer_erases_the_text_of_a_run_whose_deletion_was_cut_short() {
    let Change { scratch, command, .. } = changes::deletion();
    let (args, start) = (Vec::from_iter(command.split(' ')), scratch.ledger_files());
    let is_half_done = |at| {
        scratch.put_ledger_files("inquest.db", &start);
        scratch.strike(&args, "inquest.db", (Fault::Kill, Grain::Commit, at)).unwrap();
        list(&scratch.give("runs --json", "").json()).len() == 1
    };
    assert!((0..).any(is_half_done) && changes::has_secret(&scratch));
    scratch.give("steer --query=straw", "").exits(0);
    assert!(!changes::has_secret(&scratch));
}

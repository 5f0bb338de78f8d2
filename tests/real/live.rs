//! Real abstracts behind the loopback catalogues of `benches/live.py`, which require every word.

use crate::common::{Ran, assert_has};
use crate::setup::{cache, data, with_entailment};
use std::process::Command;

#[test]
#[ignore = "needs the models and the collections"]
fn services_answer_as_the_same_records_do_as_files() {
    with_entailment();
    let mut command = Command::new("python3");
    command.args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/benches/live.py"), &data("")]);
    // The second question's paper lacks one of its words, so only a relaxed search finds it.
    command.args(["pubmedqa", "--half", "fit", "--sample", "2"]);
    command.env("INQUEST_BINARY", env!("CARGO_BIN_EXE_inquest")).env("INQUEST_CACHE", cache());
    let ran: Ran = command.output().unwrap().into();
    assert_has(&ran.exits(0).out, "openalex+europe-pmc: 2 questions, right 1.00");
}

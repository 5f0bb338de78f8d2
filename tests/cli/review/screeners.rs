//! Answers that take effect at once, several screeners, and copies of a ledger.

use super::*;

const TEAM: [&str; 6] =
    ["--judge", "human", "--set", "review.screeners=ana", "--set", "review.screeners=ben"];

/// Answers each card by its record's number, and leaves at the first `None`.
pub fn screen(
    scratch: &Scratch,
    args: &[&str],
    mut answer: impl FnMut(usize) -> Option<&'static str>,
) -> Ran {
    let mut child = scratch.command(args).stdin(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut shown, mut number) = (child.stdin.take().unwrap(), String::new(), 0);
    for line in BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap) {
        if let Some(key) = line.strip_prefix("Record r") {
            number = key.split(',').next().unwrap().parse().unwrap();
        } else if line.starts_with("Answer y or n") {
            writeln!(keyboard, "{}", answer(number).unwrap_or("q")).unwrap();
        }
        shown += &(line + "\n");
    }
    Ran { err: shown, ..child.wait_with_output().unwrap().into() }
}

fn truly(number: usize) -> Option<&'static str> {
    Some(if belongs(number) { "y" } else { "n" })
}

fn review(scratch: &Scratch, words: &str) -> Ran {
    scratch.inquest(&Vec::from_iter(["review"].into_iter().chain(words.split(' '))))
}

fn status(scratch: &Scratch) -> Value {
    review(scratch, "status --json").exits(0).json()["abstract"].take()
}

fn assert_sound(scratch: &Scratch, ledger: &str) {
    for command in ["verify", "replay"] {
        scratch.inquest(&[command, "--ledger", ledger]).exits(0);
    }
}

#[test]
fn a_card_shows_the_citation_and_the_study_and_takes_listed_reasons() {
    let scratch = Scratch::new();
    scratch.write(
        "corpus/a.ris",
        "TY  - JOUR\nID  - r1\nTI  - Reed beds: a randomised controlled trial (invented)\nAU  - Arden, P\n\
         JO  - Harbour Letters\nDO  - 10.5555/x1\nPY  - 2021\nAB  - We randomly assigned 120 patients to reeds or placebo.\nER  - \n",
    );
    let twice = ["--set", "review.include=randomized", "--set", "review.include=harbours"];
    let mut command = scratch.command(&args(&[&twice[..], &["--judge", "human"]].concat()));
    let coloured = Ran::from(command.env("CLICOLOR_FORCE", "1").output().unwrap()).exits(3).err;
    assert_has(&coloured, "\u{1b}[32m\u{1b}[1mrandomised");
    let shown = typing(&scratch, &["resume"], "2\n").exits(1).err;
    for phrase in ["Arden", "Harbour Letters", "doi:10.5555/x1", "randomised trial, 120 patients"] {
        assert_has(&shown, phrase);
    }
    assert_has(&shown, "Include: randomized\nInclude: harbours");
    assert_eq!(scratch.column::<String>("SELECT reason FROM votes"), ["wrong intervention"]);
}

#[test]
fn the_last_answer_is_undone_after_the_stop_and_a_later_answer_beats_an_overruling() {
    let scratch = collection(8);
    screen(&scratch, &args(&["--judge", "human"]), truly).exits(0);
    assert_has(&review(&scratch, "undo").exits(0).out, "Waiting for you: 1 record");
    assert_has(&scratch.inquest(&["why"]).exits(0).out, "Not stopped");
    assert_eq!(status(&scratch)["exclude"], 6);
    let done = typing(&scratch, &["review", "screen", "--json"], "m unclear\n").exits(0).json();
    assert_eq!(done["flow"]["included"], 2);
    scratch.inquest(&["steer", "--overrule", "r5", "--reason", "a lake"]).exits(0);
    let report = || scratch.inquest(&["report", "--format", "json"]).exits(0).json();
    assert_eq!(source(&report(), "r5")["relevant"], false);
    assert_eq!(scratch.count("claims WHERE withdrawn"), 1);
    assert_has(&review(&scratch, "vote r5 include").exits(0).out, "has stopped");
    assert_quoted(&report(), "support", "r5");
    assert_eq!(scratch.count("claims WHERE withdrawn"), 0);
    assert_sound(&scratch, "inquest.db");
}

#[test]
fn an_overruling_reaches_a_waiting_card_at_once_and_makes_its_answer_stale() {
    let scratch = collection(8);
    let mut answers = ["y", "u", "y"].into_iter();
    let ran = screen(&scratch, &args(&["--judge", "human"]), |number| {
        if answers.len() == 1 {
            scratch
                .inquest(&["steer", "--overrule", &format!("r{number}"), "--reason", "a lake"])
                .exits(0);
            assert_eq!(status(&scratch)["exclude"], 1);
        }
        answers.next()
    });
    assert_has(&ran.exits(2).err, "this answer was not saved");
    assert_eq!((status(&scratch)["exclude"].clone(), scratch.count("votes")), (json!(1), 1));
}

#[test]
fn two_screeners_are_blind_and_the_review_stops_when_their_conflicts_are_settled() {
    let scratch = collection(40);
    assert_has(&scratch.inquest(&args(&TEAM)).exits(3).err, "review screen --as ben");
    assert_has(&review(&scratch, "screen").exits(2).err, "ana, ben");
    assert_has(&review(&scratch, "screen --as cy").exits(2).err, "not a screener");
    let mut order = Vec::new();
    let ana = screen(&scratch, &["review", "screen", "--as", "Ana"], |number| {
        order.push(number);
        Some(if belongs(number) { "y" } else { "n for her eyes" })
    });
    assert_has(&ana.exits(3).err, "Waiting for ben: 40 records");
    // It shares no word with the question, so the ranker has learnt from one screener's answers.
    assert!(order[..6].contains(&21), "{order:?}");
    let report = scratch.inquest(&["report", "--format", "json"]).exits(0);
    assert!(!report.out.contains(FINDING) && !report.out.contains("her eyes"));
    assert_eq!(
        (&status(&scratch)["awaiting"], &status(&scratch)["include"]),
        (&json!(40), &json!(0))
    );
    let ben = screen(&scratch, &["review", "screen", "--as", "ben"], |number| match number {
        5 => Some("m"),
        21 => Some("1"),
        3 | 4 => Some("y"),
        _ => truly(number),
    });
    let shown = ben.exits(3).err;
    assert_has(&shown, "Judged 0 of 40, included 0\n");
    assert!(!shown.contains("her eyes") && !shown.contains("recall"));
    assert_has(&review(&scratch, "conflicts").exits(0).out, "ben: exclude (wrong population)");
    // Both let 2 pass, Ana alone 1, Ben alone 2, and neither 35.
    let (agreement, chance) =
        (&status(&scratch)["agreement"][0], (3.0 * 4.0 + 37.0 * 36.0) / 1600.0);
    let kappa = (37.0 / 40.0 - chance) / (1.0 - chance);
    assert!((agreement["kappa"].as_f64().unwrap() - kappa).abs() < 1e-9, "{agreement}");
    assert_has(&review(&scratch, "adjudicate r3 exclude").exits(0).out, "2 conflicts");
    review(&scratch, "adjudicate r4 exclude --as cy").exits(0);
    assert_has(&review(&scratch, "adjudicate r21 include").exits(0).out, "has stopped");
    let counts = status(&scratch);
    assert_eq!(["include", "maybe", "exclude"].map(|it| counts[it].as_u64().unwrap()), [2, 1, 37]);
    assert_eq!(&counts["agreement"][0], agreement);
    assert_has(&review(&scratch, "vote r4 include --as ben").exits(0).out, "1 conflict");
    assert_sound(&scratch, "inquest.db");
}

#[test]
fn a_full_text_is_excluded_only_with_one_reason() {
    let scratch = collection(6);
    scratch.inquest(&args(&TEAM)).exits(3);
    screen(&scratch, &["review", "screen", "--as", "ana"], truly).exits(3);
    screen(&scratch, &["review", "screen", "--as", "ben"], truly).exits(0);
    let as_ana = ["review", "screen", "--stage", "full-text", "--as", "ana"];
    assert_has(&typing(&scratch, &as_ana, "n\n").exits(3).err, "without a reason");
    assert_has(
        &review(&scratch, "vote r5 exclude --stage full-text --as ben").exits(2).err,
        "without a reason",
    );
    assert_has(
        &review(&scratch, "vote r1 include --stage full-text --as ben").exits(2).err,
        "has not passed",
    );
    typing(&scratch, &as_ana, "4\n").exits(3);
    let differing = review(&scratch, "vote r5 exclude --stage full-text --as ben --reason lake");
    assert_has(&differing.exits(0).out, "1 conflict");
    review(&scratch, "adjudicate r5 exclude --stage full-text --reason lake").exits(0);
    typing(&scratch, &as_ana, "").exits(0);
    assert_eq!(review(&scratch, "status --json").exits(0).json()["full_text"]["exclude"], 1);
}

#[test]
fn copies_that_drew_different_records_are_merged_in_both_directions() {
    let scratch = collection(60);
    scratch.inquest(&args(&TEAM)).exits(3);
    scratch.inquest(&["export", "--format", "ledger", "-o", "ben.db"]).exits(0);
    let mut left = 0..10;
    screen(&scratch, &["review", "screen", "--as", "ana"], |it| left.next().and(truly(it)))
        .exits(3);
    // Ben has no files, and his taste leads his ranker elsewhere.
    std::fs::remove_dir_all(scratch.path("corpus")).unwrap();
    let mut left = 0..20;
    let as_ben = ["review", "screen", "--as", "ben", "--ledger", "ben.db"];
    screen(&scratch, &as_ben, |it| left.next().map(|_| if belongs(it) { "n" } else { "y" }))
        .exits(3);
    let theirs = std::fs::read(scratch.path("ben.db")).unwrap();
    let merged = review(&scratch, "merge ben.db --json").exits(0).json();
    assert!(merged["answers"]["ben"] == 20 && merged["records"].as_u64() >= Some(8), "{merged}");
    assert_eq!(std::fs::read(scratch.path("ben.db")).unwrap(), theirs);
    let events = scratch.count("events");
    assert_has(&review(&scratch, "merge ben.db").exits(0).out, "no answer that this ledger lacks");
    assert_eq!(scratch.count("events"), events);
    let back = review(&scratch, "merge inquest.db --ledger ben.db").exits(0).out;
    assert_has(&back, "Merged 10 answers by ana");
    assert_eq!(
        review(&scratch, "status --json --ledger ben.db").json()["abstract"],
        status(&scratch)
    );
    for name in ["ana", "ben"] {
        screen(&scratch, &["review", "screen", "--as", name], truly).exits(3);
    }
    let counts = status(&scratch);
    assert_eq!((&counts["records"], &counts["conflicts"]), (&json!(60), &json!(20)));
    ["inquest.db", "ben.db"].iter().for_each(|it| assert_sound(&scratch, it));

    let stranger = collection(60);
    stranger.inquest(&args(&TEAM)).exits(3);
    let (path, events) = (stranger.path("inquest.db"), scratch.count("events"));
    let refused = scratch.inquest(&["review", "merge", path.to_str().unwrap()]);
    assert_has(&refused.exits(2).err, "not a copy of this review");
    assert_eq!(scratch.count("events"), events);
}

#[test]
fn a_review_outlives_a_renamed_export_and_a_deleted_one() {
    let scratch = collection(10);
    scratch.write("corpus/more.jsonl", format!("{}\n", record(21)));
    typing(&scratch, &args(&["--judge", "human"]), "y\nn\nn\n").exits(3);
    std::fs::rename(scratch.path("corpus/records.jsonl"), scratch.path("corpus/a.jsonl")).unwrap();
    assert_has(
        &typing(&scratch, &["resume", "--corpus", "corpus"], "n\n").exits(3).err,
        "Judged 4 of 11",
    );
    std::fs::remove_file(scratch.path("corpus/a.jsonl")).unwrap();
    let done = screen(&scratch, &["resume", "--json"], truly).exits(0);
    assert_has(&done.err, "ledger's copy");
    assert_eq!((done.json()["flow"]["screened"].clone(), scratch.count("votes")), (json!(11), 11));
    assert_sound(&scratch, "inquest.db");
}

#[test]
fn a_large_review_draws_ahead_of_its_cards_and_still_in_one_order() {
    let order = || {
        let (scratch, mut order) = (collection(1000), Vec::new());
        let ran = screen(&scratch, &args(&["--judge", "human"]), |number| {
            order.push(number);
            truly(number).filter(|_| order.len() < 12)
        });
        ran.exits(3);
        assert!(scratch.count("sources") > scratch.count("votes") + 3);
        assert_sound(&scratch, "inquest.db");
        order
    };
    assert_eq!(order(), order());
}

#[test]
fn a_person_who_judges_a_search_sees_an_overruling_at_once() {
    let scratch = collection(100);
    let start = [&run_args(QUESTION, "corpus", &[])[..], &["--judge", "human"]].concat();
    let mut seen = Vec::new();
    let ran = screen(&scratch, &start, |number| {
        seen.push(format!("r{number}"));
        if seen.len() == 2 {
            scratch.inquest(&["steer", "--overrule", &seen[0], "--reason", "a lake"]).exits(0);
            assert_eq!(scratch.column::<bool>("SELECT overruled FROM judgments"), [false]);
        }
        ["y", "n"].get(seen.len() - 1).copied()
    });
    assert_has(&ran.exits(3).err, "Judged 2, included 0");
}

#[test]
fn a_hint_acts_on_the_ledger_and_the_review_that_it_is_about() {
    let scratch = collection(10);
    scratch.inquest(&args(&TEAM)).exits(3);
    let run: String = scratch.one("SELECT substr(run, 1, 8) FROM events");
    scratch.inquest(&["export", "--format=ledger", "-o", "ben.db"]).exits(0);
    scratch.inquest(&[&args(&TEAM)[..], &["--ledger=ben.db"]].concat()).exits(3);
    let told = review(&scratch, &format!("status --ledger ben.db --run {run}")).exits(0).out;
    let hint = told.lines().find_map(|it| it.split_once("Next: inquest ")).unwrap().1;
    let mut once = 0..1;
    screen(&scratch, &Vec::from_iter(hint.split(' ')), |it| once.next().and(truly(it)));
    let answered = |ledger: &str| {
        let status = review(&scratch, &format!("status --json --run {run} --ledger {ledger}"));
        status.json()["abstract"]["answered"]["ana"].take()
    };
    assert_eq!([answered("ben.db"), answered("inquest.db")], [1, 0]);

    let on_copy = |command| scratch.inquest(&[command, &run, "--ledger=ben.db"]);
    assert_has(&on_copy("update").err, &format!("`inquest resume {run} --ledger ben.db`"));
    assert_has(&on_copy("why").out, &format!("inquest resume {run} --ledger ben.db\n"));
}

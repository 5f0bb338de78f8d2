//! Many processes at one ledger.

use super::*;
use crate::common::app::App;
use std::io::Read;
use std::process::Child;

fn ended(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

#[test]
fn eight_runs_share_a_new_ledger_and_index_while_the_app_reads() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    let runs = [(); 8].map(|()| scratch.command(&run_args(DEMO, HARBOUR, &[])).spawn().unwrap());
    let link = regex::Regex::new(r#"href="(/runs/\w+/)""#).unwrap();
    let read = |path: &str| {
        let page = app.get(path);
        assert!(page.status == 200 && !page.body.contains("damaged"), "{path}: {}", page.body);
        page.body
    };
    let mut pages_of_runs = 0;
    let results = std::thread::scope(|scope| {
        let waits = runs.map(|run| scope.spawn(|| ended(run)));
        while !waits.iter().all(|wait| wait.is_finished()) {
            for found in link.captures_iter(&read("/")) {
                read(&found[1]);
                pages_of_runs += 1;
            }
        }
        waits.map(|wait| findings(&wait.join().unwrap().exits(0).json()))
    });
    assert!(pages_of_runs > 0);
    assert_eq!(results[..], vec![findings(&demo().1); 8]);
    let audit = scratch.inquest(&["verify", "--all", "--json"]).exits(0).json();
    assert_eq!(list(&audit["runs"]).len(), 8);
}

#[test]
fn a_run_resumed_by_several_at_once_is_driven_by_one_at_a_time() {
    let scratch = small();
    let unbroken = findings(&scratch.inquest(SMALL_RUN).exits(0).json());
    let work = "events WHERE kind IN ('outcome', 'judgment', 'claim')";
    let once = scratch.count(work);
    scratch.put_ledger_files("inquest.db", &Default::default());
    scratch.kill(SMALL_RUN);
    let rivals = [(); 4].map(|()| scratch.command(&["resume", "--json"]).spawn().unwrap());
    let (drove, refused): (Vec<_>, _) =
        rivals.into_iter().map(ended).partition(|it| it.code == Some(0));
    assert!(!drove.is_empty() && drove.iter().all(|ran| findings(&ran.json()) == unbroken));
    for ran in refused {
        assert_has(&ran.exits(2).err, "another process is driving");
    }
    assert_eq!(scratch.count(work), once);
    scratch.assert_sound();
}

#[test]
fn a_pager_that_waits_does_not_keep_a_run_out_of_the_one_file() {
    let scratch = Scratch::with(&trials(200));
    scratch.ask(MULCH, &["budget.rounds=14"]).exits(0);
    let mut log = scratch.command(&["log", "--json"]).spawn().unwrap();
    log.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let second = scratch.ask(MULCH, &["budget.rounds=1"]).exits(0).json();
    assert!(log.try_wait().unwrap().is_none(), "the log fitted in the pipe");
    std::fs::copy(scratch.path("inquest.db"), scratch.path("copy.db")).unwrap();
    assert_eq!(scratch.inquest(&["report", "--ledger=copy.db"]).exits(0).out, second["report"]);
    ended(log).exits(0);
}

//! The app's list of runs, and its downloads.

use crate::common::app::App;
use crate::common::*;
use crate::corpora::*;
use crate::grid::part;
use std::collections::HashSet;

#[test]
fn runs_are_listed_in_plain_words_and_searched_and_deleted() {
    let scratch = Scratch::with(&trials(3));
    let [answered, unanswered] = [MULCH, "Who built the lighthouse at Ostmere?"]
        .map(|question| format!("/runs/{}/", text(&scratch.ask(question, &[]).json()["run"])));
    let app = App::serve(&scratch);
    let list = app.settled("/");
    for phrase in [">finished<", ">no answer<"] {
        assert_has(&list, phrase);
    }
    let found = app.settled("/?find=LIGHTHOUSE+who");
    assert!(found.contains(&unanswered) && !found.contains(&answered));
    assert_has(&app.get(&unanswered).body, ">no answer<");

    let delete = format!("{unanswered}delete");
    assert_has(&app.get(&delete).body, "Who built the lighthouse");
    assert_eq!(scratch.count("runs"), 2);
    assert_eq!(app.post(&format!("{}/delete", &unanswered[..10]), &[]).status, 404);
    let list = app.settled(app.post(&delete, &[]).leads_to().split('#').next().unwrap());
    assert!(list.contains(&answered) && !list.contains("lighthouse"));
    assert_eq!(scratch.count("runs"), 1);
    for page in [app.post(&delete, &[]), app.get(&unanswered)] {
        assert_eq!(page.status, 404);
        assert_has(&page.body, "may have been deleted");
    }
    scratch.assert_sound();
}

#[test]
fn each_download_has_its_own_name_made_from_the_question() {
    let scratch = Scratch::with(&trials(3));
    let result = scratch.ask("Does mulch increase bean yield in Tromsø?", &[]).json();
    let app = App::serve(&scratch);
    let page = app.get(&format!("/runs/{}/sources", text(&result["run"]))).body;
    let links = Vec::from_iter(page.split('"').filter(|it| it.contains("/download?")));
    let names = HashSet::<String>::from_iter(links.iter().map(|link| {
        let file = app.get(&link.replace("&amp;", "&"));
        assert_has(&file.head, "''does-mulch-increase-bean-yield-in-troms%c3%b8-");
        file.head.split('"').nth(1).unwrap().into()
    }));
    assert!(names.len() > 5 && names.len() == links.len(), "{names:?}");
}

#[test]
fn any_run_exports_its_quotes_to_excel_which_is_never_evidence() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &[]).exits(0);
    scratch.inquest(&["export", "-o", "quotes.xlsx"]).exits(0);
    let quote: String = scratch.one("SELECT quote FROM claims");
    assert_has(&part(&scratch, "quotes.xlsx", "xl/sharedStrings.xml"), &quote);
    let index = scratch.inquest(&["index", "quotes.xlsx"]);
    assert_has(&format!("{}{}", index.out, index.err), "own output");
}

#[test]
fn a_finished_page_can_tell_that_its_run_has_changed() {
    let scratch = Scratch::with(&trials(3));
    let report = format!("/runs/{}/", text(&scratch.ask(MULCH, &[]).json()["run"]));
    let app = App::serve(&scratch);
    let address = || {
        let page = app.get(&report).body;
        page.split_once("data-check=\"").unwrap().1.split('"').next().unwrap().to_string()
    };
    let before = address();
    assert_eq!(app.get(&before).body, "no");
    scratch.inquest(&["steer", "--exclude", "c1"]).exits(0);
    assert_eq!([app.get(&before).body, app.get(&address()).body], ["yes", "no"]);
}

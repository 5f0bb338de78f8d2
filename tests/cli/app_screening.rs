//! Screening in the app, over plain HTTP.

use crate::common::app::{App, Page};
use crate::common::*;
use crate::corpora::*;

fn start(app: &App, fields: &[(&str, &str)]) -> String {
    let fields =
        [fields, &[("question", MULCH), ("corpus", "corpus"), ("want", "review")]].concat();
    let run = app.post("/runs", &fields).leads_to();
    app.settled(&run);
    run
}

/// The first value of a field of a page's forms.
fn field(page: &str, name: &str) -> String {
    let (_, rest) = page.split_once(&format!("name=\"{name}\" value=\"")).expect(page);
    rest.split('"').next().unwrap().into()
}

fn due(app: &App, run: &str, name: &str) -> String {
    field(&app.settled(&format!("{run}screen?as={name}")), "record")
}

fn answer(app: &App, run: &str, record: &str, fields: &[(&str, &str)]) -> Page {
    app.post(&format!("{run}screen"), &[fields, &[("record", record)]].concat())
}

#[test]
fn an_answer_goes_to_its_own_record_once_whatever_has_happened_since() {
    let scratch = Scratch::with(&trials(30));
    let app = App::serve(&scratch);
    let run =
        start(&app, &[("include", "mulch\nbean yield"), ("reasons", "no \"control\", or none")]);
    let card = app.settled(&format!("{run}screen"));
    for phrase in
        ["<li>mulch</li><li>bean yield</li>", "<mark>Mulch</mark>", "no &quot;control&quot;, or"]
    {
        assert_has(&card, phrase);
    }
    let first = field(&card, "record");
    answer(&app, &run, &first, &[("verdict", "include")]).leads_to();
    let stale = answer(&app, &run, &first, &[("verdict", "exclude"), ("reason", "too small")]);
    assert_eq!(stale.status, 409);
    assert_has(&stale.body, "reason=too+small");
    let second = due(&app, &run, "");
    for verdict in ["exclude-as-typed", "perhaps", "undo"] {
        assert!(answer(&app, &run, &second, &[("verdict", verdict)]).status >= 400, "{verdict}");
    }
    assert!(
        scratch.path("inquest.db-wal").exists(),
        "a reader that left took the live log with it"
    );
    drop(app);

    let app = App::serve(&scratch);
    answer(&app, &run, &second, &[("verdict", "exclude-as-typed"), ("reason", "peas")]).leads_to();
    assert_has(&app.settled(&format!("{run}screen")), "Judged 2 of 30, included 1");
    assert_has(&app.get(&run).body, "2 of 30 screened: 1 included, 1 excluded");
    let key: String = scratch.one(&format!("SELECT key FROM sources WHERE id = '{second}'"));
    let found = app.get(&format!("{run}sources?show=exclude&find={key}")).body;
    assert_eq!(found.matches("data-row").count(), 1);
    assert_has(&found, "peas");
}

#[test]
fn no_page_shows_an_answer_to_a_screener_who_has_yet_to_give_theirs() {
    let scratch = Scratch::with(&trials(30));
    let app = App::serve(&scratch);
    let run = start(&app, &[("screeners", "Ana\nBen")]);
    assert_has(&app.get(&format!("{run}screen")).body, "Who is screening?");
    let record = due(&app, &run, "Ana");
    assert_eq!(answer(&app, &run, &record, &[("verdict", "include")]).status, 409);
    let own = [("as", "Ana"), ("verdict", "include"), ("reason", "a secret")];
    answer(&app, &run, &record, &own).leads_to();
    let source = format!("sources/{record}");
    let page = |rest: &str, name: &str| app.get(&format!("{run}{rest}?as={name}")).body;
    assert_has(&page(&source, "Ana"), "a secret");
    for rest in
        ["", "screen", "sources", &source, "conflicts", "searches", "report", "stop", "graph"]
    {
        for shown in [page(rest, "Ben"), page(rest, "")] {
            for sign in ["a secret", "badge include", "badge relevant", "1 included", "1 relevant"]
            {
                assert!(!shown.contains(sign), "{sign} is in {rest}: {shown}");
            }
        }
    }

    let rule = |verdict| {
        app.post(
            &format!("{run}conflicts"),
            &[("record", &record), ("as", "Cy"), ("verdict", verdict)],
        )
    };
    assert_has(&rule("exclude").body, "no longer in conflict");
    answer(&app, &run, &record, &[("as", "Ben"), ("exclude-for", "wrong outcome")]).leads_to();
    assert_has(&page("conflicts", ""), "a secret");
    rule("exclude").leads_to();
    assert_has(&rule("include").body, "is now “exclude”");
    assert_has(&page("sources", ""), "Ruling by Cy");
}

#[test]
fn a_start_form_that_is_refused_comes_back_filled_in() {
    let scratch = Scratch::with(&trials(3));
    let app = App::serve(&scratch);
    for (field, cause) in [
        (("corpus", " "), "has no records"),
        (("known", "no such paper"), "no such paper"),
        (("screeners", "Ana\nana"), "one name of their own"),
        (("target", "0.95"), "Give a percentage"),
    ] {
        let form = [field, ("question", MULCH), ("corpus", "corpus"), ("exclude", "peas")];
        let refused = app.post("/", &[&form[..], &[("want", "review")]].concat());
        assert_eq!(refused.status, 400, "{cause}");
        assert_has(&refused.body, cause);
        assert_has(&refused.body, ">peas</textarea>");
    }
}

#[test]
fn a_copy_is_saved_and_its_answers_are_merged() {
    let scratch = Scratch::with(&trials(30));
    let app = App::serve(&scratch);
    let run = start(&app, &[("screeners", "Ana\nBen")]);
    let record = due(&app, &run, "Ana");
    let copies =
        |action, path| app.post(&format!("{run}copies"), &[("do", action), ("path", path)]);
    assert_has(&copies("save", "ben.db").body, "The copy is saved");
    assert_has(&copies("save", "ben.db").body, "Choose another name");
    answer(&app, &run, &record, &[("as", "Ana"), ("verdict", "include")]).leads_to();
    scratch.inquest(&["review", "vote", &record, "exclude", "--as", "Ben", "--ledger", "ben.db"]);
    assert_eq!(copies("merge", "nowhere.db").status, 400);
    assert_has(&copies("merge", "ben.db").body, "1 answer by Ben");
    assert_has(&app.get(&run).body, "1 conflict to settle");
}

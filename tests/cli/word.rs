//! Word files, charts, and the format that `-o` takes from a suffix.

use crate::common::app::App;
use crate::common::*;
use serde_json::{Value, json};
use std::io::Read;

const MULCH: &str = "Does mulch increase bean yield?";
const KILNS: &str = "How has the electric kiln market changed since 2023?";
const SIZES: [&str; 5] = [
    "The electric kiln market was worth $1.0 billion in 2023.",
    "The electric kiln market was worth $1.5 billion in 2024.",
    "The electric kiln market was worth $2.0 billion in 2025.",
    "The electric kiln market is forecast to reach $4.0 billion by 2030.",
    "We expect the electric kiln market to reach $9.0 billion in 2030.",
];

/// Each text is an invented page of its own site.
fn pages(texts: &[&str]) -> Scratch {
    let page = |(at, text): (usize, &&str)| json!({ "id": format!("p{at}"), "title": format!("Invented page {at}"), "text": text, "url": format!("https://site{at}.example/page"), "date": "2026-03-01" });
    Scratch::with(&Vec::from_iter(texts.iter().enumerate().map(page)))
}

fn run(scratch: &Scratch, question: &str, more: &[&str]) -> Ran {
    let args = ["run", question, "--corpus=corpus", "--mind=lexical", "--today=2026-06-01"];
    scratch.inquest(&[&args, more].concat())
}

fn read(scratch: &Scratch, file: &str) -> String {
    std::fs::read_to_string(scratch.path(file)).unwrap()
}

fn part(scratch: &Scratch, file: &str, name: &str) -> String {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(scratch.path(file)).unwrap()).unwrap();
    let mut xml = String::new();
    zip.by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

/// The first group of each match.
fn all(pattern: &str, text: &str) -> Vec<String> {
    regex::Regex::new(pattern).unwrap().captures_iter(text).map(|it| it[1].into()).collect()
}

#[test]
fn the_suffix_chooses_the_format_unless_a_flag_does() {
    let scratch = pages(&["Mulch increased bean yield by 12%."]);
    run(&scratch, MULCH, &["-o", "a.DOCX"]).exits(0);
    assert_has(&part(&scratch, "a.DOCX", "word/document.xml"), "bean yield");
    for (command, file, opening) in [
        ("report", "a.html", "<!DOCTYPE html>"),
        ("resume", "b.htm", "<!DOCTYPE html>"),
        ("update", "a.json", "{"),
        ("report", "a.txt", "# "),
        ("report", "plain", "# "),
        ("report --format=json", "b.txt", "{"),
        ("resume --json", "b.md", "{"),
        ("export", "a.bib", "@"),
        ("export", "search.md", "# Search appendix"),
    ] {
        scratch.inquest(&Vec::from_iter(command.split(' ').chain(["-o", file]))).exits(0);
        assert!(read(&scratch, file).starts_with(opening), "{command} -o {file}");
    }
    scratch.inquest(&["export", "--format=appendix", "-o", "search.docx"]).exits(0);
    assert_has(&part(&scratch, "search.docx", "word/document.xml"), "Search appendix");
}

#[test]
fn a_name_that_would_not_open_is_refused_before_any_work() {
    let scratch = pages(&["Mulch increased bean yield by 12%."]);
    for (args, phrase) in [
        (&["-o", "a.pdf"][..], ".docx"),
        (&["-o", "a.xlsx"], ".docx"),
        (&["-o", "a.ris"], "inquest export"),
        (&["--json", "-o", "a.docx"], "End the name with .json"),
    ] {
        assert_has(&run(&scratch, MULCH, args).exits(2).err, phrase);
        assert!(!scratch.path("inquest.db").exists());
    }
    run(&scratch, MULCH, &[]).exits(0);
    for (args, phrase) in [
        (&["report", "--format=docx", "-o", "a.md"][..], "End the name with .docx"),
        (&["export", "--format=csv", "-o", "a.xlsx"], "End the name with .csv"),
        (&["export", "-o", "a.docx"], "inquest report"),
    ] {
        assert_has(&scratch.inquest(args).exits(2).err, phrase);
        assert!(!scratch.path(args[args.len() - 1]).exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn word_goes_to_a_pipe_or_a_download_but_not_to_a_terminal() {
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};
    let scratch = pages(&["Mulch increased bean yield by 12%."]);
    run(&scratch, MULCH, &["-o", "a.docx"]).exits(0);
    let piped = scratch.command(&["report", "--format=docx"]).output().unwrap().stdout;
    assert_eq!(piped, std::fs::read(scratch.path("a.docx")).unwrap());
    for more in [&[][..], &["-o", "/dev/stdout"]] {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: `openpty` returns two new descriptors, each of which gets one owner.
        let [_screen, terminal] = unsafe {
            assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null(), null()), 0);
            [ours, theirs].map(|it| std::fs::File::from_raw_fd(it))
        };
        let mut command = scratch.command(&["report", "--format=docx"]);
        let ran = Ran::from(command.args(more).stdout(terminal).output().unwrap());
        assert_has(&ran.exits(2).err, "Name a file with -o");
    }
    let (app, id) = (App::serve(&scratch), scratch.one::<String>("SELECT run FROM runs"));
    assert_has(&app.get(&format!("/runs/{id}/")).body, "download?format=docx");
    let download = app.get(&format!("/runs/{id}/download?format=docx"));
    assert_has(&download.head, ".docx\"");
    assert_eq!(download.body, String::from_utf8_lossy(&piped));
}

#[test]
fn text_stays_text_and_each_citation_leads_to_its_reference() {
    let odd = json!({ "id": "odd", "title": "Invented \u{ffff}</w:t> & \u{202e}\u{1b}", "url": "https://invented.example/a|b%", "text": "On loam, wool mulch increased bean yield by 9%." });
    let script = json!({ "id": "script", "title": "Invented <script>", "url": "javascript:alert(1)", "text": "Under glass, leaf mulch increased bean yield in nine beds." });
    let scratch = Scratch::with(&[odd, script]);
    run(&scratch, MULCH, &["-o", "a.docx"]).exits(0);
    let document = part(&scratch, "a.docx", "word/document.xml");
    for phrase in ["&lt;script&gt;", "Invented &lt;/w:t&gt; &amp;", "Heading1"] {
        assert_has(&document, phrase);
    }
    assert!(!document.contains(['\u{1b}', '\u{202e}', '\u{ffff}']));
    let cited = all(r#"w:anchor="(\w+)""#, &document);
    let listed = all(r#"w:name="(\w+)""#, &document);
    assert!(cited.len() > 2 && cited.iter().all(|it| listed.contains(it)), "{cited:?} {listed:?}");
    let links = part(&scratch, "a.docx", "word/_rels/document.xml.rels");
    assert_has(&links, "\"https://invented.example/a%7Cb%25\"");
    assert!(!links.contains("javascript"));
    assert_has(&part(&scratch, "a.docx", "docProps/core.xml"), MULCH);
}

#[test]
fn our_own_word_file_is_replaced_and_never_read_but_an_edited_one_is_kept() {
    let short = "How big was the electric kiln market in 2024?";
    for (question, policy) in [(short, "default"), (KILNS, "market"), (KILNS, "review")] {
        let scratch = pages(&SIZES);
        let write = || run(&scratch, question, &["--policy", policy, "-o", "corpus/a.docx"]);
        for _ in 0..2 {
            assert_has(&write().err, "Wrote");
        }
        scratch.inquest(&["export", "--format=appendix", "-o", "corpus/b.docx"]).exits(0);
        let index: Value = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
        assert_eq!(index["documents"], SIZES.len(), "{index}");
        assert_eq!(index["skipped"].to_string().matches("Inquest's own output").count(), 2);

        // As Word does when it saves a file, write the parts into a new zip.
        let ours = std::fs::read(scratch.path("corpus/a.docx")).unwrap();
        let mut saved = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        saved.merge_archive(zip::ZipArchive::new(std::io::Cursor::new(ours)).unwrap()).unwrap();
        scratch.write("corpus/a.docx", saved.finish().unwrap().into_inner());
        assert_has(&write().exits(2).err, "it is a file of the corpus");
    }
}

#[test]
fn a_chart_shows_every_forecast_and_marks_the_disputed() {
    let scratch = pages(&SIZES);
    let report = run(&scratch, KILNS, &["--policy=market"]).out;
    for value in ["$4.0 billion", "$9.0 billion"] {
        assert_has(&report, &format!("░ {value} (forecast, disputed)"));
        assert_has(&report, &format!("{value} (disputed forecast, not a result) ["));
    }
    let page = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    let marked = "bar forecast disputed";
    assert_eq!(all(r#"<rect class="(bar[^"]*)""#, &page), ["bar", "bar", "bar", marked, marked]);

    scratch.inquest(&["report", "-o", "a.docx"]).exits(0);
    assert_has(&part(&scratch, "a.docx", "word/document.xml"), "<w:tblHeader/>");
    let chart = part(&scratch, "a.docx", "word/charts/chart1.xml");
    assert_eq!(chart.matches("2030 (forecast, disputed)").count(), 2);
    for phrase in ["<c:v>4000000000</c:v>", "<c:v>9000000000</c:v>", "#,##0.0,,,&quot; billion"] {
        assert_has(&chart, phrase);
    }
}

#[test]
fn a_negative_bar_points_the_other_way_from_zero() {
    let scratch = pages(&[
        "Emberline's revenue rose 30% in 2023.",
        "Emberline's revenue fell 10% in 2024.",
        "Emberline's revenue rose 20% in 2025.",
    ]);
    let question = "How has Emberline's revenue growth changed since 2023?";
    let report = run(&scratch, question, &["--policy=market"]).out;
    assert_has(&report, &format!("2024 {}│ -10%", "█".repeat(10)));
    assert_has(&report, &format!("│{} 30%", "█".repeat(30)));

    let page = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    let first = |pattern: &str| all(pattern, &page)[0].parse::<f64>().unwrap();
    let zero = first(r#"<line x1="([0-9.]+)%"#);
    let width = first(r#"class="bar negative"[^>]* width="([0-9.]+)%"#);
    assert_eq!(first(r#"class="bar" x="([0-9.]+)%"#), zero);
    assert_eq!((first(r#"negative" x="([0-9.]+)%"#), width, zero), (0.0, 25.0, 25.0));

    scratch.inquest(&["report", "-o", "a.docx"]).exits(0);
    let chart = part(&scratch, "a.docx", "word/charts/chart1.xml");
    assert_has(&chart, "<c:v>-10</c:v>");
    assert!(!chart.contains("<c:min "));
}

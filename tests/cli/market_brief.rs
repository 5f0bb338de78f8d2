//! A five-part request over an invented market, with a scripted model and with none.

use crate::common::model::{Model, Prompt, sentence};
use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use serde_json::{Value, json};

const MARKET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/frost-sensors");
const REQUEST: &str = "Investigate the frost sensor market: 1) market size and growth; \
    2) top competitors with their latest financials; 3) buyers and their criteria; \
    4) five quantified trends; 5) implications for Verdana Labs.";
const USUAL: [&str; 3] = ["--policy=market", "--mind=lexical", "--today=2026-11-20"];
const ADVICE: [(&str, &str); 4] = [
    ("six patents", "Verdana Labs should aim its mesh radio at vineyards in steep valleys."),
    ("lacks a dealer", "Verdana Labs should sign dealers outside its home region."),
    ("single contract", "Verdana Labs should qualify another contract factory before spring."),
    ("price war", "Verdana Labs should stay out of the price war in basic sensors."),
];

/// Tavily over the fixture: pages for a general search, and news for a search of news.
fn engine() -> Server {
    Server::start(|request| {
        let body: Value = serde_json::from_str(&request.body).unwrap();
        let file = if body["topic"] == "news" { "news" } else { "web" };
        let lines = std::fs::read_to_string(format!("{MARKET}/{file}.jsonl")).unwrap();
        let query = text(&body["query"]).to_lowercase();
        let fit = |page: &Value| {
            let page = format!("{} {}", page["title"], page["text"]).to_lowercase();
            query.split(' ').filter(|word| page.contains(word.trim_end_matches('s'))).count()
        };
        let mut pages: Vec<Value> =
            lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        pages.retain(|it| fit(it) > 0 && Some(text(&it["date"])) >= body["start_date"].as_str());
        pages.sort_by_key(|page| std::cmp::Reverse(fit(page)));
        pages.truncate(body["max_results"].as_u64().unwrap() as usize);
        let result = |it: &Value| json!({ "url": it["url"], "title": it["title"], "content": it["text"], "raw_content": it["text"], "published_date": it["date"] });
        let results = Vec::from_iter(pages.iter().map(result));
        Answer::json(200, &json!({ "query": query, "results": results }))
    })
}

/// The run's folder, its JSON and its report.
fn investigate(more: &[&str]) -> (Scratch, Value, String) {
    let (scratch, engine) = (Scratch::new(), engine());
    // With more follow-ups, the run would wait out Tavily's limit of 100 searches a minute.
    let settings = [
        "sources.tavily.keyless=true",
        "read.full_text=true",
        "read.pages=0",
        "figures.follow_ups=1",
    ];
    let mut command = scratch.command(&[&["run", REQUEST, "--json"], &USUAL[..], more].concat());
    let ran =
        Ran::from(command.args(source_args(&[("tavily", &engine)], &settings)).output().unwrap());
    let result = ran.exits(0).json();
    assert!(engine.requests().iter().any(|it| it.body.contains(r#""topic":"news""#)));
    let report = scratch.inquest(&["report"]).exits(0).out;
    scratch.assert_sound();
    (scratch, result, report)
}

/// What stands under a heading, up to the next of its level or above.
#[track_caller]
fn under<'a>(report: &'a str, heading: &str) -> &'a str {
    let (_, rest) = report
        .split_once(&format!("\n{heading}\n"))
        .unwrap_or_else(|| panic!("no {heading} in {report}"));
    let end = if heading.starts_with("###") { "\n##" } else { "\n## " };
    rest.split(end).next().unwrap()
}

#[track_caller]
fn row<'a>(report: &'a str, table: &str, name: &str) -> Vec<&'a str> {
    let table = under(report, &format!("### {table}"));
    let line = table.lines().find(|line| line.starts_with(&format!("| {name}")));
    line.unwrap_or_else(|| panic!("no {name} in {table}"))
        .split('|')
        .skip(2)
        .map(str::trim)
        .collect()
}

fn assert_structure_and_tables(report: &str) {
    let headings = Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("## ")));
    assert_eq!(
        headings[..8],
        [
            "Summary",
            "1. Market size and growth",
            "2. Top competitors with their latest financials",
            "3. Buyers and their criteria",
            "4. Five quantified trends",
            "5. Implications for Verdana Labs",
            "Strategic implications",
            "Verification of figures",
        ]
    );
    for (table, name, column, words) in [
        ("Competitors", "Halden", 0, "31% (2025; triangulated)"),
        ("Competitors", "Halden", 1, "$152 million (2026 Q3; company-reported)"),
        ("Competitors", "Halden", 2, "$4.1 billion"),
        ("Competitors", "Halden", 3, "Sentinel 4"),
        ("Competitors", "Corvane", 0, "22% (2025; conflicting)"),
        ("Competitors", "Corvane", 3, "canopy probe"),
        ("Competitors", "Corvane", 4, "$29 per month"),
        ("Competitors", "Tessaro", 1, "$38 million"),
        ("Competitors", "Tessaro", 2, "–"),
        ("Buyers", "Vineyards", 0, "33%"),
        ("Buyers", "Vineyards", 1, "accuracy in hilly ground"),
        ("Trends", "Funding", 0, "$310 million"),
        ("Trends", "Hiring", 0, "27%"),
        ("Trends", "Adoption", 0, "34%"),
        ("Trends", "Prices", 0, "18%"),
        ("Trends", "Consolidation", 0, "11 acquisitions"),
        ("TAM, SAM and SOM", "TAM", 0, "$9.5 billion"),
        ("TAM, SAM and SOM", "SOM", 0, "$45 million"),
        ("Jobs to be done", "Emotional", 0, "peace of mind"),
        ("Porter's five forces", "Supplier power", 0, "thermistors"),
        ("SWOT: Verdana Labs", "Strengths", 0, "six patents"),
        ("SWOT: Verdana Labs", "Weaknesses", 0, "single contract factory"),
    ] {
        assert_has(row(report, table, name)[column], words);
    }
    // A rival's strength, an older quarter and another market belong in no cell.
    assert!(!under(report, "### SWOT: Verdana Labs").contains("Halden"));
    let competitors = under(report, "### Competitors");
    assert!(["$171", "35%", "Norvik", "Marlow"].iter().all(|it| !competitors.contains(it)));
    let summary = under(report, "## Summary");
    for words in ["$1.8", "triangulated; 3 origins", "$2.6 billion", "Does not add up", "stale"] {
        assert_has(summary, words);
    }
    assert!(!summary.contains("$6.4") && !summary.contains("$5.5"));
}

#[test]
fn without_a_model_the_brief_is_quotes_and_tables() {
    let (scratch, result, report) = investigate(&[]);
    assert_structure_and_tables(&report);
    assert_has(under(&report, "## Strategic implications"), "gives no advice");
    assert!(!report.contains("Advice:"));
    assert_eq!(list(&result["tables"]).len(), 7);
    let searches: Vec<i64> = scratch.column(
        "SELECT count(DISTINCT json_extract(q.body, '$.text')) FROM events q
        JOIN events s ON s.kind = 'subquestion' AND json_extract(s.body, '$.id') = json_extract(q.body, '$.subquestion')
        JOIN events o ON o.kind = 'outcome' AND json_extract(o.body, '$.query') = json_extract(q.body, '$.id')
        WHERE q.kind = 'query' GROUP BY json_extract(s.body, '$.member.name')",
    );
    assert!(searches.len() == 4 && searches.iter().all(|made| *made >= 3), "{searches:?}");
}

/// Copies its quotes, and advises at the end; also once where it was told not to.
fn writer(prompt: &Prompt, recommendations: usize) -> Option<Answer> {
    (prompt.task == "write").then_some(())?;
    let advice = || {
        let advise =
            |(quote, text): &(&str, &str)| Some(sentence("advice", text, &[&prompt.claim(quote)?]));
        ADVICE.iter().filter_map(advise)
    };
    Some(prompt.reply(&prompt.sections(|section| match section["heading"].as_str() {
        None => prompt.copied(2),
        Some("Strategic implications") => advice().take(recommendations).collect(),
        _ => {
            prompt.copied_for(section, usize::MAX).into_iter().chain(advice().next_back()).collect()
        }
    })))
}

#[test]
fn with_a_model_the_text_follows_the_parts_and_ends_in_three_recommendations() {
    let model = Model::start(|prompt| writer(prompt, ADVICE.len()));
    let (_, _, report) = investigate(&model.args());
    assert_structure_and_tables(&report);
    let closing = under(&report, "### Recommendations");
    ADVICE[..3].iter().for_each(|(_, text)| assert_has(closing, text));
    assert_eq!(report.matches("Advice:").count(), 3);
    let prompts = model.asked("write");
    assert_eq!(prompts.len(), 1);
    let allowed: u64 =
        prompts[0].part("Sections").iter().filter_map(|it| it["words"].as_u64()).sum();
    assert!((1800..=2500).contains(&allowed), "{allowed}");
    let told = String::from_iter(prompts.iter().map(|it| it.user.as_str()));
    for verdict in ["triangulated", "conflicting", "company-reported", "unconfirmed, stale"] {
        assert_has(&told, &format!(r#""verdict":"{verdict}""#));
    }
    assert_has(&prompts[0].system, "Porter's five forces");
}

#[test]
fn a_long_text_is_cut_and_missing_recommendations_are_owned_up_to() {
    let model = Model::start(|prompt| writer(prompt, 2));
    let (scratch, _, report) =
        investigate(&[&model.args()[..], &["--set=team.words=600"]].concat());
    assert_has(&report, "3 recommendations were asked for, and 2 were given");
    let texts: Vec<String> = scratch.column(
        "SELECT it.value FROM events, json_tree(body) it WHERE kind = 'prose' AND it.key = 'text'",
    );
    let words = texts.join(" ").split_whitespace().count();
    assert!((600..=680).contains(&words), "{words}");
}

#[test]
fn a_model_words_the_cells_that_hold_quotes_and_never_replaces_a_figure() {
    let model = Model::start(|prompt| {
        (prompt.task == "write").then_some(())?;
        let cell = |row, column, text, quote| json!({ "row": row, "column": column, "text": text, "claims": [prompt.claim(quote).unwrap()] });
        let quote =
            |words| prompt.part("Quotes").into_iter().find(|it| text(&it["quote"]).contains(words));
        let (patents, share) = (quote("six patents")?, quote("31%")?);
        let mut reply = prompt.honest();
        reply["tables"] = json!([
            { "section": "s5", "title": "SWOT: Verdana Labs", "cells": [
                cell("Strengths", "Evidence", text(&patents["quote"]), "six patents"),
                cell("Weaknesses", "Evidence", "Verdana Labs has lost 90 of its patents.", "six patents"),
            ] },
            { "section": "s2", "title": "Competitors", "cells": [
                cell("Halden", "Share", "31%", text(&share["quote"])),
            ] },
        ]);
        Some(prompt.reply(&reply))
    });
    let (_, result, report) = investigate(&model.args());
    assert_structure_and_tables(&report);
    let strengths = row(&report, "SWOT: Verdana Labs", "Strengths")[0];
    assert!(!strengths.contains('“') && !report.contains("lost 90"), "{strengths}");
    assert_has(under(&report, "### SWOT: Verdana Labs"), "The model worded");
    let part = list(&result["subquestions"])
        .iter()
        .find(|it| text(&it["text"]).starts_with("Implications"));
    assert_has(text(&part.unwrap()["answer"]["text"]), "Strengths, Evidence: ");
}

#[test]
fn a_folder_gives_the_same_brief() {
    let ran = Scratch::new().inquest(&[&["run", REQUEST, "--corpus", MARKET], &USUAL[..]].concat());
    assert_structure_and_tables(&ran.exits(0).out);
}

#[test]
fn a_narrow_question_keeps_a_short_report() {
    let question = "How large was the frost sensor market in 2025?";
    let scratch = Scratch::new();
    let report = scratch
        .inquest(&[&["run", question, "--corpus", MARKET], &USUAL[..]].concat())
        .exits(0)
        .out;
    assert_has(report.split("\n## ").next().unwrap(), "triangulated");
    assert!(!report.split("**Nearby").next().unwrap().contains("17% share"));
    for stray in ["What is missing", "Open gaps", "Strategic implications"] {
        assert!(!report.contains(stray), "{stray} in {report}");
    }
    assert!(scratch.count("events WHERE kind = 'outcome'") >= 8);
}

#[test]
fn a_share_of_another_market_and_a_stale_quote_stay_off_the_first_screen() {
    // Invented.
    let record = |id, date, text| json!({"_id": id, "title": "Norvik's cloud results", "publisher": "Norvik", "date": date, "text": text});
    let scratch = Scratch::with(&[
        record(
            "new",
            "2026-10-01",
            "Norvik cloud revenue was $90 million in Q3 2026. Norvik had a 20% share of the search market.",
        ),
        record(
            "us",
            "2026-09-01",
            "Norvik's U.S. search share topped 21 percent, beside its cloud.",
        ),
        record("old", "2019-10-01", "Cloud adoption reached 60% of growers."),
    ]);
    let args = ["run", "Write a brief on the cloud market", "--corpus", "corpus"];
    let report = scratch.inquest(&[&args, &USUAL[..]].concat()).exits(0).out;
    assert!(!report.contains("| Share"), "{report}");
    assert_has(row(&report, "Trends", "Adoption")[0], "60% of growers.” (stale)");
    let summary = under(&report, "## Summary");
    assert!(!summary.contains("Market shares") && !summary.contains("growers"), "{summary}");
}

//! Targets: what a user asks. The splitting of a question has its target beside its code.

use inquest_analysis::{Conversation, grid, resolve};
use inquest_common::text::normalise;
use inquest_fuzz::run_on_text;
use inquest_search::issuers::Issuers;

/// A longer question is refused.
pub fn question(text: &str) -> String {
    normalise(&text[..text.floor_char_boundary(20_000)])
}

/// Each line follows the one before it.
#[test]
fn follow_ups() {
    run_on_text("follow_ups", &[], |text| {
        let lines = Vec::from_iter(text.lines().take(8).map(question));
        for (earlier, typed) in lines.iter().zip(lines.iter().skip(1)) {
            let frequency = &|phrase: &str| phrase.len() as u64 % 3;
            let conversation =
                Conversation { question: earlier, answer: Some("Ada Holt"), frequency };
            assert!(resolve(typed, &conversation).is_none_or(|it| it.ends_with('?') && it != "?"));
        }
    });
}

/// Each line is a request for a table, a topic and a column.
#[test]
fn grids() {
    run_on_text("grids", &[], |text| {
        for line in text.lines().take(8).map(question) {
            if let Some(request) = grid::requested(&line) {
                assert!(
                    !request.columns.is_empty() && request.columns.iter().all(|it| !it.is_empty())
                );
            }
            grid::Criteria::parse(&line);
            grid::question(&line, None);
            assert!(grid::question(&line, Some("$1 Norvik")).contains("$1 Norvik"), "{line}");
        }
    });
}

#[test]
fn issuers() {
    let file = serde_json::from_str(include_str!("../../seeds/sec-facts/tickers.json")).unwrap();
    let issuers = Issuers::read(&file, &[]).unwrap();
    run_on_text("issuers", &[], |text| {
        let question = question(text);
        assert!(issuers.subjects(&question).iter().all(|it| question.contains(&it.written)));
        issuers.is_about_a_company(&question);
    });
}

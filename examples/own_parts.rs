//! Your own provider, judge and delegate: `cargo run --release --example own_parts`.
//!
//! It needs no network and no model. Every record in it is invented.

use inquest::{
    Delegate, Document, Failure, Investigation, Judge, Passage, Provider, Query, Verdict,
};

/// Key, title and text.
const RECORDS: [(&str, &str, &str); 5] = [
    (
        "survey-1",
        "Summer temperatures in twelve schools",
        "Green roofs reduced indoor temperatures by 2.4 degrees in the twelve schools surveyed.",
    ),
    (
        "survey-2",
        "A trial on the tram depot",
        "Over two summers at the tram depot, green roofs reduced indoor temperatures every afternoon.",
    ),
    (
        "survey-3",
        "Well-insulated offices",
        "In offices with thick insulation, green roofs did not reduce indoor temperatures.",
    ),
    (
        "repairs-1",
        "Repairs after five years",
        "The main risks of green roofs are leaks and blocked drains, which affected four of the buildings.",
    ),
    (
        "advert-1",
        "Sedum Direct spring offer",
        "Sponsored: our green roofs reduce indoor temperatures like nothing else on the market!",
    ),
];

/// Stands in for a database: ranks records by how many of the search's terms they hold.
struct Archive;

impl Provider for Archive {
    fn name(&self) -> &str {
        "archive"
    }

    fn search(&self, query: &Query) -> Result<Vec<Document>, Failure> {
        let shared = |document: &Document| {
            let text = document.text.to_lowercase();
            query.terms.iter().filter(|term| text.contains(&term.to_lowercase())).count()
        };
        let mut found = RECORDS.map(|(key, title, text)| Document::new(key, title, text));
        found.sort_by_key(|document| std::cmp::Reverse(shared(document)));
        let matching = found.into_iter().filter(|document| shared(document) > 0);
        Ok(matching.skip(query.page * query.limit).take(query.limit).collect())
    }
}

/// Decides only what is relevant. Inquest picks the quotes and checks them.
struct NoAdverts;

impl Judge for NoAdverts {
    fn name(&self) -> &str {
        "no-adverts"
    }

    fn judge(&self, passage: &Passage) -> Result<Verdict, Failure> {
        Ok(match passage.text.starts_with("Sponsored") {
            true => Verdict::reject("it is an advertisement"),
            false => Verdict::accept("it is the archive's own work"),
        })
    }
}

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let risks = Delegate::new("Risk analyst", "What are the risks of green roofs?");
    let report = Investigation::new("Do green roofs reduce indoor temperatures?")
        .provider(Archive)
        .judge(NoAdverts)
        .delegate(risks.source("archive"))
        .mind("lexical")
        .set("budget.rounds", 4)
        .ledger(folder.path().join("inquest.db"))
        .on_progress(|line| eprintln!("{line}"))
        .run()?;

    println!("{}", report.markdown());
    println!("Run {} stopped by {:?}.", report.run_id(), report.stop_rule());
    for claim in report.claims() {
        println!("{} {:?} [{}] {}", claim.id, claim.stance, claim.source_key, claim.quote);
    }
    Ok(())
}

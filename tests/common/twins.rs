//! Faithful sentences with wrong twins that are built afresh, about quotes and about a calculation.

use super::model::{Model, action, paragraph, sentence};
use super::{Scratch, list, text};
use serde_json::{Value, json};

/// Each faithful line that was refused, and each twin, which follows it, that was kept.
fn misjudged(scratch: &Scratch, mind: &str, lines: &[Value]) -> Vec<String> {
    let result = scratch.check(mind, lines).json();
    assert_eq!(result["entailed"], mind == "local");
    assert_eq!(list(&result["sentences"]).len(), lines.len());
    let judged = list(&result["sentences"]).iter().zip(lines).enumerate();
    let wrong = judged.filter(|(at, (it, _))| it["kept"] == (at % 2 == 1));
    wrong.map(|(_, (it, line))| format!("{}: {}", line["text"], it["reason"])).collect()
}

pub fn misjudged_about_quotes(scratch: &Scratch, mind: &str) -> Vec<String> {
    let (mut quote, mut lines) = ("", Vec::new());
    for row in include_str!("twins.txt").lines() {
        quote = row.strip_prefix("> ").unwrap_or(quote);
        if row.contains(" | ") && (mind == "local" || !row.starts_with('~')) {
            let twins = row.trim_start_matches("~ ").split(" | ");
            lines.extend(twins.map(|it| json!({ "text": it, "quotes": [quote] })));
        }
    }
    misjudged(scratch, mind, &lines)
}

const DEBT: &str = "Norvik has $480 million of debt. Of this debt, $50 million is due in 2031 and $70 million is due in 2032.";
const SHARES: [&str; 6] = [
    "Of Norvik's $480 million of debt, 25% is due in 2031 and 2032.",
    "Of Norvik's $70 million of debt, 25% is due in 2031 and 2032.",
    "25% of Norvik's $480 million of debt is due in 2031 and 2032.",
    "25% of Norvik's debt is due in 2031.",
    "The share of Norvik's debt due in 2031 and 2032 is 25.0%.",
    "The share of Norvik's debt due in 2031 and 2032 is 35.0%.",
];

/// A scripted model has code work out a share, and then writes both twins.
pub fn misjudged_about_a_calculation(scratch: &Scratch, mind: &str) -> Vec<String> {
    let model = Model::start(|prompt| match prompt.task.as_str() {
        "investigate" => {
            let id = prompt.passage("$480")?;
            let formula = format!(
                "Share of Norvik's debt due in 2031 and 2032 = ([$50 million {id}] + [$70 million {id}]) / [$480 million {id}] * 100"
            );
            let answer =
                json!({ "subquestion": "q1", "kind": "amount", "text": "", "from": ["k1"] });
            Some(prompt.acts(&[action("calculate", "k1", &formula)], &[answer]))
        }
        "answer" | "write" => {
            let quotes = prompt.part("Quotes");
            let ids = Vec::from_iter(quotes.iter().map(|it| &it["id"]));
            let all = SHARES.map(|it| sentence("fact", it, &ids));
            let reply = match prompt.task == "write" {
                true => prompt.sections(|_| all.to_vec()),
                false => paragraph(&all),
            };
            Some(prompt.reply(&reply))
        }
        _ => None,
    });
    let record = json!({ "id": "a", "title": "Norvik's debt (invented)", "text": DEBT });
    std::fs::write(scratch.path("debt.jsonl"), format!("{record}\n")).unwrap();
    let asked = "What share of Norvik's debt is due in 2031 and 2032?";
    let run = ["run", asked, "--corpus", "debt.jsonl", "--mind", "lexical", "--json"];
    let result = scratch.inquest(&[&run[..], &model.args()].concat()).exits(0).json();
    let report = text(&result["report"]);
    assert!(report.contains(SHARES[0]) && !report.contains(SHARES[1]), "{report}");
    let claims = &list(&result["sentences"])[0]["claims"];
    misjudged(scratch, mind, &SHARES.map(|it| json!({ "text": it, "claims": claims })))
}

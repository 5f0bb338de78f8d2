//! Puts SciFact's rationales, true and altered, through `inquest check`.

use crate::common::{Scratch, list, text};
use crate::setup::data;
use regex::Regex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::{BTreeSet, HashMap};

const OPPOSITES: &str = "increased decreased, increases decreases, increase decrease, increased reduced,
    increases reduces, higher lower, more less, greater smaller, improved worsened, promotes inhibits,
    enhanced impaired, positive negative, longer shorter";

fn records(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The rules that alter a sentence. Each changes the first place that it fits.
struct Rules {
    figure: Regex,
    denial: Regex,
    auxiliary: Regex,
    name: Regex,
    hedge: Regex,
    word: Regex,
    brackets: Regex,
}

impl Rules {
    fn new() -> Self {
        let new = |pattern| Regex::new(pattern).unwrap();
        Self {
            figure: new(r"[ (]([0-9]+(?:\.[0-9]+)?)(%?)[ ),;]"),
            denial: new(r" (?:not|no|never) "),
            auxiliary: new(r" (is|are|was|were|can) "),
            name: new(r" ([A-Z][A-Za-z]*[A-Z0-9][A-Za-z0-9]*)[ ,.]"),
            hedge: new(r" (?:may|might|could) "),
            brackets: new(r" \([^()]*\)"),
            word: new(r"[a-z]+"),
        }
    }

    fn alter(&self, sentence: &str, other_name: &str) -> Vec<(&'static str, String)> {
        let put = |at: regex::Match, new: &str| {
            format!("{}{new}{}", &sentence[..at.start()], &sentence[at.end()..])
        };
        let figures: Vec<_> = self
            .figure
            .captures_iter(sentence)
            .map(|it| (it.get(1).unwrap(), it[2].len()))
            .collect();
        let changed = figures.first().map(|(it, _)| {
            put(*it, &format!("{}", it.as_str().parse::<f64>().unwrap().floor() + 75.0))
        });
        let swapped = figures.first().and_then(|(a, unit)| {
            let (b, _) =
                figures.iter().find(|(b, other)| other == unit && b.as_str() != a.as_str())?;
            let (before, between, after) =
                (&sentence[..a.start()], &sentence[a.end()..b.start()], &sentence[b.end()..]);
            Some([before, b.as_str(), between, a.as_str(), after].concat())
        });
        let denial = self.denial.find(sentence).filter(|_| !sentence.contains("not only"));
        let added = self.auxiliary.find(sentence).filter(|_| !self.denial.is_match(sentence));
        let opposite = |word: &str| {
            let mut pairs = OPPOSITES.split(',').filter_map(|pair| pair.trim().split_once(' '));
            pairs.find_map(|(a, b)| (word == a).then_some(b).or((word == b).then_some(a)))
        };
        let flipped =
            self.word.find_iter(sentence).find_map(|it| Some(put(it, opposite(it.as_str())?)));
        let name = self
            .name
            .captures(sentence)
            .and_then(|it| it.get(1))
            .filter(|it| it.as_str().trim_end_matches('s') != other_name.trim_end_matches('s'));
        let altered = [
            ("altered: figure changed", changed),
            ("altered: figures swapped", swapped),
            ("altered: negation dropped", denial.map(|it| put(it, " "))),
            ("altered: negation added", added.map(|it| put(it, &format!("{}not ", it.as_str())))),
            ("altered: direction flipped", flipped),
            ("altered: name swapped", name.map(|it| put(it, other_name))),
            ("altered: hedge dropped", self.hedge.find(sentence).map(|it| put(it, " "))),
        ];
        altered.into_iter().filter_map(|(kind, text)| Some((kind, text?))).collect()
    }
}

pub struct Outcome {
    pub kind: &'static str,
    /// If the check was wrong: the sentence, the check's reason and the quotes.
    pub mistake: Option<String>,
}

/// Checks the sentences made from the first `most` rationales of the `fit` or `test` half.
pub fn check(scratch: &Scratch, mind: &str, half: &str, most: usize) -> Vec<Outcome> {
    let by_id = |name: &str, field: &str| -> HashMap<String, Value> {
        records(name).iter().map(|it| (text(&it["_id"]).into(), it[field].clone())).collect()
    };
    let (titles, statements) =
        (by_id("scifact/corpus.jsonl", "title"), by_id("scifact/queries.jsonl", "text"));
    // Halved by abstract, since several claims can share a rationale.
    let hash = |it: &Value| hex::encode(Sha256::digest(text(&it["document"])));
    let mut rationales = records("scifact/rationales.jsonl");
    rationales.retain(|it| hash(it).ends_with(|digit| digit < '8') == (half == "fit"));
    rationales.sort_by_cached_key(hash);
    rationales.truncate(most);

    let quotes = rationales.iter().flat_map(|it| {
        list(&it["sentences"]).iter().map(move |quote| (text(&it["document"]), text(quote).trim()))
    });
    let quotes = Vec::from_iter(quotes.collect::<BTreeSet<_>>());
    let claim = |(key, quote): &(&str, &str)| json!({ "quote": quote, "meta": { "key": key, "title": titles[*key] } });
    let ids =
        scratch.run_with_claims("What is known?", &quotes.iter().map(claim).collect::<Vec<_>>());

    let mut cases = Vec::new();
    let rules = Rules::new();
    let mut other_name = "BRCA1".to_string();
    for ((_, quote), id) in quotes.iter().zip(&ids) {
        cases.push(("faithful: verbatim", json!({ "text": quote, "claims": [id] })));
        // Without its brackets it is no longer verbatim, so every rule has to read it.
        let short = rules.brackets.replace_all(quote, "");
        if short != *quote {
            cases.push(("faithful: brackets left out", json!({ "text": short, "claims": [id] })));
        }
        let altered = rules.alter(quote, &other_name).into_iter();
        cases.extend(altered.map(|(kind, text)| (kind, json!({ "text": text, "claims": [id] }))));
        other_name = rules
            .name
            .captures(quote)
            .filter(|it| &it[1] != "AND")
            .map_or(other_name, |it| it[1].into());
    }
    for it in &rationales {
        let id = |quote| {
            &ids[quotes.binary_search(&(text(&it["document"]), text(quote).trim())).unwrap()]
        };
        let cited: Vec<_> = list(&it["sentences"]).iter().map(id).collect();
        let kind = if it["label"] == "SUPPORT" {
            "faithful: supported claim"
        } else {
            "altered: contradicted claim"
        };
        cases.push((kind, json!({ "text": statements[text(&it["query"])], "claims": cited })));
    }

    let result =
        scratch.check(mind, &cases.iter().map(|it| it.1.clone()).collect::<Vec<_>>()).json();
    assert_eq!(result["entailed"], mind == "local");
    let outcome = |((kind, line), judged): (&(&'static str, Value), &Value)| {
        let mistake = (judged["kept"] != kind.starts_with("faithful")).then(|| {
            let is_cited = |id| list(&line["claims"]).contains(&json!(id));
            let cited = quotes.iter().zip(&ids).filter(|(_, id)| is_cited(*id));
            let cited = Vec::from_iter(cited.map(|(it, _)| it.1)).join(" ");
            format!("{} | {} | {cited}", line["text"], judged["reason"])
        });
        Outcome { kind, mistake }
    };
    cases.iter().zip(list(&result["sentences"])).map(outcome).collect()
}

//! The gate on SciFact's rationales, true and altered. `INQUEST_GATE=test` or `fit` measures a
//! whole half, and `--nocapture` prints the table.

use crate::common::analyst::misjudged_twins;
use crate::common::prose::{FAITHFUL, UNFAITHFUL, misjudged};
use crate::common::*;
use crate::{data, online};
use regex::Regex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// How many pairs of claim and abstract the model reads by default.
const SAMPLE: usize = 40;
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

/// For each kind of sentence, how many the gate judged rightly, and of how many.
fn measure(mind: &str, half: &str, most: usize) -> BTreeMap<&'static str, (usize, usize)> {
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
    let scratch = online();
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
    let mut table = BTreeMap::<_, (usize, usize)>::new();
    for ((kind, line), judged) in cases.iter().zip(list(&result["sentences"])) {
        let is_right = judged["kept"] == kind.starts_with("faithful");
        let (right, all) = table.entry(*kind).or_default();
        (*right, *all) = (*right + usize::from(is_right), *all + 1);
        // Only the half for tuning shows its mistakes.
        if !is_right && half == "fit" {
            let cited = quotes
                .iter()
                .zip(&ids)
                .filter(|(_, id)| list(&line["claims"]).contains(&json!(id)));
            let cited: Vec<_> = cited.map(|(it, _)| it.1).collect();
            println!(
                "{mind} | {kind} | {} | {} | {}",
                line["text"],
                judged["reason"],
                cited.join(" ")
            );
        }
    }
    for (kind, (right, all)) in &table {
        println!(
            "{mind:8}{kind:30}{right:4} of {all:4}  {:5.1}%",
            100.0 * *right as f64 / *all as f64
        );
    }
    table
}

/// Each floor lies a little under what was measured.
fn assert_floors(mind: &str, sample: usize, floors: &[(&str, f64)]) {
    let table = match std::env::var("INQUEST_GATE") {
        Ok(half) => measure(mind, &half, usize::MAX),
        Err(_) => measure(mind, "test", sample),
    };
    for (start, floor) in floors {
        let rows = table.iter().filter(|(kind, _)| kind.starts_with(start));
        let (right, all) = rows.fold((0, 0), |sum, (_, row)| (sum.0 + row.0, sum.1 + row.1));
        assert!(right as f64 / all as f64 >= *floor, "{start} fell: {table:?}");
    }
}

#[test]
#[ignore = "needs the collections"]
fn word_rules_keep_true_rationales_and_catch_altered_ones() {
    let floors = [
        ("faithful: verbatim", 0.99),
        ("faithful: brackets", 0.9),
        ("altered", 0.95),
        ("altered: contradicted", 0.95),
    ];
    assert_floors("lexical", usize::MAX, &floors);
}

#[test]
#[ignore = "needs the collections and the models"]
fn the_model_keeps_paraphrases_too() {
    let floors = [("faithful: verbatim", 0.99), ("faithful: supported", 0.2), ("altered", 0.95)];
    assert_floors("local", SAMPLE, &floors);
}

#[test]
#[ignore = "needs the models"]
fn the_model_tells_invented_prose_apart() {
    let wrong = [FAITHFUL, UNFAITHFUL].map(|table| misjudged(&online(), "local", table)).concat();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the models"]
fn an_analysts_sentences_are_kept_and_their_wrong_twins_refused() {
    let (pairs, refused, admitted) = misjudged_twins(&online(), "local");
    assert!(admitted.is_empty() && (pairs - refused.len()) * 100 >= pairs * 85);
}

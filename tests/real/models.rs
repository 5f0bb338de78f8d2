//! The local models give what PyTorch 2.13 and transformers 4.57 give, but for their rounding.

use crate::setup::cache;
use inquest_analysis::Mind;
use inquest_common::progress::Quiet;
use inquest_core::policy::Policy;
use serde_json::{from_value, json};
use std::process::Command;
use std::sync::Arc;

/// Invented.
const TEXT: &str = "Café Lumière opened in Tarnwick in 1987. Its founder, Zoë Marchetti, sold it \
    to Alder Foods for $2.4 million.";
const FILLER: &str = " The harbour was calm that day.";

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], within: f64) {
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < within);
    assert!(is_close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
#[ignore = "needs the models"]
fn each_agrees_with_pytorch() {
    // The models find their cache through the environment, which only a new process can be given.
    if std::env::var_os("INQUEST_CACHE").is_none() {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["--ignored", "--exact", "models::each_agrees_with_pytorch"]);
        assert!(again.env("INQUEST_CACHE", cache()).status().unwrap().success());
        return;
    }
    let mut policy = Policy::built_in("default").unwrap();
    policy.judge.cache_scores = false;
    let mind = Mind::open("local", &policy, Arc::new(Quiet));
    let models = mind.models.unwrap_or_else(|| panic!("{:?}", mind.notices));

    let pairs = [
        ("Who founded the café?", TEXT.to_string()),
        ("Who founded the café?", TEXT.to_string() + &FILLER.repeat(90)),
        ("How tall is the lighthouse?", TEXT.to_string()),
        ("Who founded the café?", String::new()),
    ];
    let pairs = pairs.map(|(question, text)| (question.to_string(), text));
    let found = models.span_reader().unwrap().extract(&pairs).unwrap();
    let expected = [[19.772, 3.229], [11.764, 9.743], [-3.967, 12.705]];
    for (found, expected) in found.iter().zip(expected) {
        assert_close(&[found.spans[0].score, found.no_answer], &expected, 0.3);
    }
    assert!(found[..2].iter().all(|found| found.spans[0].span.of(TEXT) == "Zoë Marchetti"));
    assert_eq!([found[0].spans.len(), found[3].spans.len()], [4, 0]);

    let pair = ("Zoë sold the café in 1987.".into(), "The café was bought by Zoë.".into());
    let found = models.entailer().unwrap().entail(&[pair]).unwrap()[0];
    assert_close(&[found.entails, found.contradicts], &[0.0012, 0.9969], 0.002);

    let embedder = models.embedder().unwrap();
    let query = embedder.embed_queries(&["Who bought the coffee shop?".into()]).unwrap().remove(0);
    let passage = embedder.embed_passages(&[TEXT.into()]).unwrap().remove(0);
    let cosine = query.iter().zip(passage).map(|(a, b)| a * b).sum();
    let found = [query[0], query[1], query[2], cosine].map(f64::from);
    assert_close(&found, &[-0.0379, 0.0625, 0.0476, 0.4639], 0.005);

    // PyTorch was given these without their accents.
    let prompts = json!([
        { "text": format!("{TEXT}\nWas the café sold?"), "options": ["yes", "no"], "max_tokens": 12 },
        {
            "text": format!("{TEXT}{} Who founded the café?", FILLER.repeat(16)),
            "options": ["Zoë Marchetti", "Zoë", "Alder Foods"],
            "max_tokens": 12,
        },
    ]);
    let prompts: Vec<_> = from_value(prompts).unwrap();
    let replies = models.text_to_text().unwrap().reply(&prompts).unwrap();
    assert_eq!([&replies[0].text, &replies[1].text], ["yes", "Zoe Marchetti"]);
    assert_close(&[replies[0].score, replies[1].score], &[-0.547, -0.013], 0.15);
    assert_close(&replies[0].options, &[-0.546, -2.542], 0.15);
    assert_close(&replies[1].options, &[-0.013, -11.188, -12.711], 0.3);
}

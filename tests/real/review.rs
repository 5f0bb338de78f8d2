//! Two small systematic reviews, with their reviewers' own labels as the judge.

use crate::common::*;
use crate::data;

fn measure(target: &str, name: &str) -> f64 {
    let (first, second) = (data("reviews/triptans"), data("reviews/estrogens"));
    let target = format!("stop.recall.target={target}");
    let args = ["eval", &first, &second, "--policy", "review", "--judge", "labels", "--json"];
    let result = Scratch::new().inquest(&[&args[..], &["--set", &target]].concat()).exits(0).json();
    result["summary"][name].as_f64().unwrap_or_else(|| panic!("no {name} in {result}"))
}

#[test]
#[ignore = "needs the collections"]
fn a_review_saves_work_and_reaches_its_target() {
    let saved = measure("1", "wss_at_95");
    assert!(saved >= 0.40, "WSS@95 fell to {saved}");
    assert_eq!(measure("0.9", "target_met"), 1.0);
    let read = measure("0.9", "share_read");
    assert!(read <= 0.75, "the share read rose to {read}");
}

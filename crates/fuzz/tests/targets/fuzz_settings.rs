//! Targets: policies, `--set`, labels, and the ledger's events.

use inquest_core::policy::Policy;
use inquest_core::record::Event;
use inquest_fuzz::{run, run_on_text};
use inquest_search::load_policy;

fn assert_can_be_stored(policy: &Policy) {
    assert!(Policy::stored(&policy.to_value()).unwrap() == *policy, "it changes when stored");
}

#[test]
fn policy_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    run("policy_files", &["policies/market.toml", "policies/review.toml"], |file| {
        // Only a name without a path may be extended here, so nothing outside the folder is read.
        if !inquest_common::regex!(r"extends.*[/\\]").is_match(&String::from_utf8_lossy(file)) {
            std::fs::write(&path, file).unwrap();
            load_policy(path.to_str().unwrap(), &[]).iter().for_each(assert_can_be_stored);
        }
    });
}

#[test]
fn set() {
    let default = load_policy("default", &[]).unwrap();
    run_on_text("set", &[], |text| {
        let pairs = Vec::from_iter(text.lines().take(8).map(String::from));
        default.with(&pairs).iter().for_each(assert_can_be_stored);
    });
}

#[test]
fn labels() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run("labels", &[], |labels| {
        std::fs::write(&file, labels).unwrap();
        let qrels = inquest_analysis::read_qrels(file.path()).map(|it| it.queries);
        assert!(qrels.iter().all(|it| !it.is_empty() && it.values().all(|it| !it.is_empty())));
    });
}

/// An input is `{"KIND": BODY}`.
#[test]
fn events() {
    run_on_text("events", &[], |text| {
        let Some((kind, body)) = text.trim().split_once(':') else { return };
        let kind = kind.trim_matches(['{', '"', ' ', '\n']);
        if let Ok(event) = Event::parse(kind, body.strip_suffix('}').unwrap_or(body)) {
            let again = Event::parse(event.kind(), &event.body().unwrap()).unwrap();
            assert!(again == event, "it changes when stored");
        }
    });
}

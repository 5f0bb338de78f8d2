//! Compiles the commonest word rules early, on the core that checking a model's files leaves idle.
//!
//! Each rule is compiled at its first use, which adds up to a tenth of a short run.

use super::{Batch, Judge, Passage, Planner};
use crate::{citation_check, plan, read};
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_document::origins::Provenance;
use std::sync::{Arc, Once};

/// Invented, and their verdict is thrown away.
const QUESTION: &str = "Where was the founder of Tarnvik Terminal born?";
const TEXT: &str = "Tarnvik Terminal opened in 2019. Its founder, Ida Holm, was born in Ostmere.";

pub fn start(policy: &Policy) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let policy = policy.clone();
        // Without the thread a run is only slower.
        std::thread::Builder::new().spawn(|| rehearse(policy)).ok();
    });
}

fn rehearse(policy: Policy) -> Option<()> {
    let topic = plan::Rules.plan(QUESTION, &policy).pop()?.topic;
    let document = Arc::new(Document { text: TEXT.into(), ..Document::default() });
    let span = Span::new(0, TEXT.len());
    let reading =
        Reading { source: SourceId(String::new()), passage: span, query: QueryId(1), rank: 1 };
    let passage =
        Passage { reading, document: document.clone(), purpose: Purpose::Opening, lead: None };
    let batch = Batch { topic, passages: vec![passage], earlier: Vec::new(), policy };
    read::Reader::new(None).judge(&batch).ok()?;
    citation_check::is_planted(TEXT, span);
    Provenance::new(&document, false);
    Some(())
}

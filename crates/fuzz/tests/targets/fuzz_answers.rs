//! Targets: a question or a draft together with a file, through the word rules to an answer.

use crate::fuzz_questions::question;
use inquest_analysis::answer::{self, Cite, Evidence, Judged, Outcome};
use inquest_analysis::{Mind, Passage, draft, plan_figure, wordings};
use inquest_common::progress::Quiet;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_fuzz::{assert_inside, assert_sound, run_on_text};
use std::sync::Arc;

const FILING: &str = include_str!("../../../../fixtures/documents/ferry-10-k.html");

fn document(file: &str) -> Option<Arc<Document>> {
    inquest_formats::bytes(file.as_bytes(), "file").ok()?.documents.into_iter().next().map(Arc::new)
}

/// The document's first passages, all judged relevant.
fn evidence(
    topic: Topic,
    question: Question,
    document: &Arc<Document>,
    policy: &Policy,
) -> Evidence {
    let source = SourceId("d1".into());
    let judged = |(rank, passage)| Judged {
        passage: Passage {
            reading: Reading { source: source.clone(), passage, query: QueryId(1), rank },
            document: document.clone(),
            purpose: Purpose::Opening,
            lead: None,
        },
        verdict: Verdict { relevant: true, score: 0.9, ..Verdict::default() },
        origin: source.clone(),
        is_stale: false,
        appraisal: None,
    };
    let passages = inquest_document::passages::split(document).into_iter().take(8);
    Evidence {
        topic: Topic { question: Some(question.clone()), ..topic },
        question,
        policy: policy.clone(),
        passages: passages.enumerate().map(judged).collect(),
        claims: Vec::new(),
        parts: Vec::new(),
        raised_in: None,
        works: Some(1),
    }
}

/// Says whether there is an answer.
fn check(outcome: Outcome, document: &Document) -> bool {
    let mut cites = outcome.closest;
    if let Some(best) = &outcome.best {
        let Answer { text, value, confidence, .. } = &best.answer;
        assert!(value.is_none_or(f64::is_finite), "{text} is {value:?}");
        assert!((0.0..=1.0).contains(confidence), "{text} is sure to {confidence}");
        cites.extend(best.items.iter().flat_map(|it| &it.cites).chain(&best.cites).cloned());
    }
    for cite in cites {
        if let Cite::Finding(finding) = cite {
            assert_inside(finding.quote.span, &document.text);
        }
    }
    outcome.best.is_some()
}

/// An input is a question on a line, and then a file. With no file, it is asked of a filing.
fn answers(name: &str) {
    let policy = Policy::built_in("default").unwrap();
    let planner = Mind::open("lexical", &policy, Arc::new(Quiet)).planner;
    let (filing, answered) = (document(FILING).unwrap(), std::cell::Cell::new(0));
    run_on_text(name, &[], |text| {
        let (asked, file) = text.split_once('\n').unwrap_or((text, ""));
        let (asked, document) = (question(asked), document(file).unwrap_or(filing.clone()));
        if !asked.contains(char::is_alphanumeric) {
            return;
        }
        let figure = plan_figure(&asked, &Vec::from_iter(&document.meta.filing), true, &policy);
        let drafts = figure.map_or_else(|| planner.plan(&asked, &policy), |it| vec![it]);
        for topic in drafts.into_iter().take(3).map(|it| it.topic) {
            let opening = &planner.opening(&topic, &policy)[0];
            assert!(!wordings(&topic, opening, Syntax::Boolean).is_empty());
            let question = topic.question.clone().or_else(|| planner.understand(&topic)).unwrap();
            let outcome = answer::answer(None, &evidence(topic, question, &document, &policy));
            answered.set(answered.get() + usize::from(check(outcome.unwrap(), &document)));
        }
    });
    assert!(answered.get() > 0, "no seed gives an answer");
}

#[test]
fn answers_from_filings() {
    answers("answers_from_filings");
}

#[test]
fn answers_from_papers() {
    answers("answers_from_papers");
}

/// A draft's first sentence is checked against a filing.
#[test]
fn drafts() {
    let (policy, filing) = (Policy::built_in("default").unwrap(), document(FILING).unwrap());
    run_on_text("drafts", &[], |text| {
        let mut request = DraftRequest::default();
        for document in inquest_formats::draft::read(text.as_bytes(), "draft.md")
            .iter()
            .flat_map(|it| &it.documents)
        {
            assert_sound(document);
            draft::read(document, &mut request);
        }
        assert!(
            request.sentences.iter().all(|it| !it.text.is_empty() && !it.statements.is_empty())
        );
        if let Some(sentence) = request.sentences.first() {
            assert!(!draft::searches(sentence, "", 10).is_empty());
            let topic = Topic::new(&sentence.statements[0], Role::Question, Form::Statement);
            let evidence = evidence(topic, Question::default(), &filing, &policy);
            check(draft::check(None, &evidence, sentence).unwrap(), &filing);
        }
    });
}

/// A paper's record, the passages that bear on criteria, and the record that it is a copy of.
#[test]
fn papers() {
    let policy = Policy::built_in("review").unwrap();
    run_on_text("papers", &[], |text| {
        let (criteria, file) = text.split_once('\n').unwrap_or_default();
        let Some(paper) = document(file) else { return };
        let record = inquest_analysis::studies::record::read(&paper);
        for field in [record.population, record.intervention, record.comparator, record.outcomes] {
            field.and_then(|it| it.sentence).inspect(|it| assert_inside(*it, &paper.text));
        }
        let mut review = policy.review.clone();
        review.include = criteria.split(';').take(4).map(question).collect();
        for bearing in inquest_analysis::screening::criterion_passages(&paper, &review) {
            bearing.passage.inspect(|it| assert_inside(*it, &paper.text));
        }
        let records = inquest_search::identity::Catalogue::new([&paper.meta].into_iter());
        assert!(records.find(&paper).is_none_or(|it| it.1 == [0]));
    });
}

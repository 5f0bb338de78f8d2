//! Chooses the papers to read: those that match the question best, and the strongest designs.

use crate::answer::{Evidence, Judged};
use crate::question::{ParsedQuestion, TextTerms};
use crate::read::roles::{self, Role};
use crate::studies::effects::Synonyms;
use crate::studies::record::Profile;
use inquest_core::record::{Design, Document, Form, Span};

/// What a point of the reranker's score, and all of the question's words, add to a match.
const A_POINT: f64 = 0.3;
const ALL_WORDS: f64 = 4.0;
/// What it adds to have an outcome such as "blood clots" by any name. The reranker prefers a paper
/// on blood flow to one on thrombosis.
const THE_OUTCOME: f64 = 2.5;
/// A paper that matches this much better than any other is the one that was asked about.
const STANDS_OUT: f64 = 2.0;
const CLOSE: f64 = 1.0;
/// One that matches this much worse than the best is of something else.
const FAR_BEHIND: f64 = 4.0;
/// A strong design is read before a weak one that matches this much better.
const FOR_A_SYNTHESIS: f64 = 1.5;
const FOR_A_TRIAL: f64 = 0.75;
/// A long document shows what it is in this many bytes.
const OPENING: usize = 6000;

pub struct Paper<'a> {
    /// Its best passage.
    pub judged: &'a Judged,
    pub profile: Profile,
    /// How much worse it matches the question than the best paper does.
    pub behind: f64,
}

impl<'a> Paper<'a> {
    pub fn document(&self) -> &'a Document {
        &self.judged.passage.document
    }

    pub fn design(&self) -> Option<Design> {
        self.profile.design.as_ref().map(|it| it.value)
    }

    pub fn opening(&self) -> Span {
        Span::new(0, self.document().text.floor_char_boundary(OPENING))
    }

    /// Whether it matches the question about as well as the best paper does.
    pub fn is_close(&self) -> bool {
        self.behind < CLOSE
    }

    pub fn is_study(&self) -> bool {
        let has_parts = || {
            let sentences = roles::sentences(self.document(), self.opening());
            let has = |roles: [Role; 2]| sentences.iter().any(|it| roles.contains(&it.role));
            has([Role::Method, Role::Aim]) && has([Role::Result, Role::Conclusion])
        };
        self.judged.result().is_some() || self.design().is_some() || has_parts()
    }
}

/// Whether the question is of one paper, which no other comes near.
pub fn is_alone(papers: &[Paper]) -> bool {
    papers.iter().filter(|it| it.behind < STANDS_OUT).count() == 1
}

/// Best first.
pub fn choose(evidence: &Evidence) -> Vec<Paper<'_>> {
    let asked = evidence.question.pico.iter().flat_map(|it| {
        [&it.intervention, &it.comparator, &it.outcome, &it.population].map(String::as_str)
    });
    let ask = ParsedQuestion::with_form(&Vec::from_iter(asked).join(" "), Form::Statement);
    let synonyms = Synonyms::of(&ask.text);
    let outcome = evidence.question.pico.as_ref().filter(|it| it.hypothesis.is_some());
    let outcome = Synonyms::of(outcome.map_or("", |it| &it.outcome)).of_several_words();
    let mut matches: Vec<(f64, &Judged)> = Vec::new();
    for judged in &evidence.passages {
        let (source, document) = (&judged.passage.reading.source, &judged.passage.document);
        if document.meta.filing.is_none()
            && matches.iter().all(|it| it.1.passage.reading.source != *source)
        {
            let text = format!("{} {}", document.meta.title, judged.passage.text());
            let seen = TextTerms::new(&synonyms.gloss(&text));
            let rerank = judged.verdict.signals.get("rerank").map_or(0.0, |it| it * 10.0);
            let named = if outcome.is_in(&text) { THE_OUTCOME } else { 0.0 };
            matches.push((A_POINT * rerank + ALL_WORDS * ask.coverage(&seen) + named, judged));
        }
    }
    matches.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = matches.first().map_or(0.0, |it| it.0);
    let reach = match matches.get(1) {
        Some(second) if best - second.0 >= STANDS_OUT && !second.1.verdict.relevant => 0.0,
        _ => FAR_BEHIND,
    };
    let near = matches.into_iter().filter(|it| best - it.0 <= reach || it.1.result().is_some());
    let mut papers = Vec::from_iter(near.map(|(strength, judged)| Paper {
        judged,
        profile: judged.profile(),
        // A paper that a model counted is of the question, whatever words it uses.
        behind: if judged.result().is_some() { 0.0 } else { best - strength },
    }));
    let place = |paper: &Paper| match paper.design() {
        Some(design) if design.is_synthesis() => paper.behind - FOR_A_SYNTHESIS,
        Some(Design::RandomisedTrial) => paper.behind - FOR_A_TRIAL,
        _ => paper.behind,
    };
    papers.sort_by(|a, b| place(a).total_cmp(&place(b)));
    let mut places = 0..evidence.policy.studies.papers;
    papers.retain(|it| places.next().is_some() || it.judged.result().is_some());
    papers
}

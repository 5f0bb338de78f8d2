//! Which papers a survey is of, and which of them it has room for.

use super::quotes;
use super::vocabulary::WORDS;
use crate::answer::open::{Wanted, cite};
use crate::answer::{Cite, Evidence, Judged};
use crate::read::roles::{self, Sentence};
use crate::studies::effects::Synonyms;
use crate::studies::record::Profile;
use crate::studies::reports::StudyIdentity;
use inquest_core::record::*;
use inquest_document::structure::SectionRole;
use inquest_document::words;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A longer text is read by its abstract and conclusions, or else by this much of its opening.
const ABSTRACT_BYTES: usize = 7000;
/// A paper on the topic dwells on this share of its words, and on nearly as many as any other does.
const LEAST_SHARE: f64 = 0.7;
const SHARE_BEHIND: f64 = 0.15;
/// Words that begin with so many of the same letters are forms of one.
const ROOT_BYTES: usize = 8;

pub struct Paper<'a> {
    pub judged: &'a Judged,
    pub profile: Profile,
    pub sentences: Vec<Sentence>,
    /// What it concludes on the topic.
    pub finding: Option<Span>,
    /// Whether its title has all the topic's words.
    is_titled: bool,
    marks: StudyIdentity,
}

impl<'a> Paper<'a> {
    pub fn new(judged: &'a Judged) -> Self {
        let document = &*judged.passage.document;
        let sentences = summary(document).into_iter().flat_map(|it| roles::sentences(document, it));
        let sentences = sentences.filter(|it| document.structure.row_at(it.span.start).is_none());
        let (profile, sentences) = (judged.profile(), sentences.collect());
        let marks = StudyIdentity::new(document, &profile);
        Self { judged, profile, sentences, finding: None, is_titled: false, marks }
    }

    pub fn document(&self) -> &'a Document {
        &self.judged.passage.document
    }

    pub fn source(&self) -> &'a SourceId {
        &self.judged.passage.reading.source
    }

    pub fn design(&self) -> Option<Design> {
        let document = self.document();
        let is_registration = WORDS.registry.iter().any(|label| document.text.contains(label))
            && document.structure.sections.iter().all(|it| it.role != SectionRole::Results);
        let own = self.profile.design.as_ref().map(|it| it.value);
        is_registration.then_some(Design::Protocol).or(own)
    }

    pub fn size(&self) -> Option<u64> {
        self.profile.participants.as_ref().map(|it| it.value)
    }

    pub fn cite(&self, span: Span) -> Cite {
        cite(self.judged, span, self.judged.verdict.score)
    }

    /// Syntheses, then trials, other studies and opinion.
    fn tier(&self) -> usize {
        match self.design() {
            Some(design) if design.is_synthesis() => 0,
            Some(Design::RandomisedTrial | Design::Experiment) => 1,
            Some(Design::Opinion) => 3,
            _ => 2,
        }
    }
}

fn summary(document: &Document) -> Vec<Span> {
    let is_summary = |role| matches!(role, SectionRole::Abstract | SectionRole::Conclusion);
    let sections = document.structure.sections.iter().filter(|it| is_summary(it.role));
    let sections = Vec::from_iter(sections.map(|it| it.span));
    match document.text.len() > ABSTRACT_BYTES && !sections.is_empty() {
        true => sections,
        false => vec![Span::new(0, document.text.floor_char_boundary(ABSTRACT_BYTES))],
    }
}

/// The question's own passages, and then those that its angles found.
pub fn passages(evidence: &Evidence) -> impl Iterator<Item = &Judged> {
    let angles = evidence.parts.iter().filter(|it| it.topic.role == Role::Perspective);
    evidence.passages.iter().chain(angles.flat_map(|it| &it.passages))
}

/// The papers on the topic, strongest first, and the share of its words that even they lack.
pub fn on_topic<'a>(evidence: &'a Evidence, wanted: &Wanted) -> (Vec<Paper<'a>>, f64) {
    let mut seen = BTreeSet::new();
    let judged = passages(evidence).filter(|it| seen.insert(&it.passage.reading.source));
    let judged = judged.filter(|it| it.passage.document.meta.filing.is_none() && !it.is_stale);
    let synonyms = Synonyms::of(&wanted.question);
    let terms = |text: &str| words::term_set(&synonyms.gloss(text));
    let shares = Vec::from_iter(judged.map(|it| (it, share(&it.passage.document, wanted, terms))));
    // A trial of two drugs may never name their class, which a language model sees past.
    let llm = &evidence.policy.llm;
    let is_quoted = |it: &&Judged| {
        let Verdict { relevant, judge, quotes, .. } = &it.verdict;
        *relevant
            && !judge.is_empty()
            && [&llm.model, &llm.delegate_model].contains(&judge)
            && quotes.iter().any(|it| it.stance.is_direct())
    };
    let quoted = passages(evidence).filter(is_quoted).map(|it| &it.passage.reading.source);
    let quoted = BTreeSet::from_iter(quoted);
    let best = shares.iter().map(|it| it.1).fold(0.0, f64::max);
    let paper = |(judged, _): (&'a Judged, f64)| {
        let paper = Paper::new(judged);
        let title = terms(&paper.document().meta.title);
        let finding = quotes::finding(&paper, wanted);
        Paper { finding, is_titled: wanted.share(&title) >= best, ..paper }
    };
    let kept = shares.into_iter().filter(|it| {
        it.1 >= LEAST_SHARE.max(best - SHARE_BEHIND)
            || it.0.result().is_some()
            || quoted.contains(&it.0.passage.reading.source)
    });
    let mut papers = Vec::from_iter(kept.map(paper));
    // Only its title can recommend a paper of no known design.
    papers.retain(|it| it.is_titled || it.design().is_some());
    // A protocol is still on the topic, and counts among the gaps.
    papers.retain(|it| {
        it.is_titled || it.judged.left_out().is_none_or(|it| *it == Exclusion::NoResult)
    });
    papers.sort_by_cached_key(|it| {
        let held = it.profile.studies.as_ref().map(|it| it.value);
        let design = it.design().unwrap_or(Design::CaseReport);
        // Of two reports of one study, the first stands for it.
        let date = it.document().meta.published.clone();
        let is_central = it.is_titled || quoted.contains(it.source());
        (it.tier(), !is_central, design, Reverse((held, it.size())), date)
    });
    (papers, 1.0 - best)
}

/// The share of the topic's words that a paper dwells on: those in its title, in its first or last
/// sentence, or in two others. One mention in passing does not make it a paper on the topic.
fn share(document: &Document, wanted: &Wanted, terms: impl Fn(&str) -> BTreeSet<String>) -> f64 {
    let title = terms(&document.meta.title);
    let spans = summary(document).into_iter().flat_map(|it| document.sentences(it));
    let texts = spans.map(|it| it.of(&document.text)).filter(|it| *it != document.meta.title);
    let sentences = Vec::from_iter(texts.map(terms));
    let dwelt_on = wanted.keys.iter().filter(|key| {
        // "Menstruation" and "menstrual" have different stems.
        let word = words::fold(&key.word);
        let root = word.get(..ROOT_BYTES);
        key.is_in(&title)
            || root.is_some_and(|root| title.iter().any(|it| it.starts_with(root)))
            || sentences.first().into_iter().chain(sentences.last()).any(|it| key.is_in(it))
            || sentences.iter().filter(|it| key.is_in(it)).count() > 1
    });
    dwelt_on.count() as f64 / wanted.keys.len().max(1) as f64
}

/// Takes out the papers that have no finding, and second reports.
pub fn sift(papers: &mut Vec<Paper>) -> Vec<LeftOut> {
    let (mut kept, mut left_out) = (Vec::<Paper>::new(), Vec::new());
    for paper in papers.drain(..) {
        let first = || kept.iter().find(|it| is_one_study(it, &paper));
        let reason = match paper.finding.is_none() || paper.design() == Some(Design::Protocol) {
            true => Some(Exclusion::NoResult),
            false => first().map(|it| Exclusion::SecondReportOf(it.source().clone())),
        };
        match reason {
            Some(reason) => left_out.push(LeftOut { source: paper.source().clone(), reason }),
            None => kept.push(paper),
        }
    }
    *papers = kept;
    left_out
}

fn is_one_study(a: &Paper, b: &Paper) -> bool {
    a.judged.origin == b.judged.origin || a.marks.is_same_study(&b.marks)
}

/// Those to show and the rest. `room` is for each kind; trials get twice that, and opinion half.
pub fn strongest<'a, 'b>(
    papers: &'b [Paper<'a>],
    room: usize,
) -> (Vec<&'b Paper<'a>>, Vec<&'b Paper<'a>>) {
    let mut places = [room, 2 * room, room, room / 2];
    papers.iter().partition(|paper| {
        let left = &mut places[paper.tier()];
        std::mem::replace(left, left.saturating_sub(1)) > 0
    })
}

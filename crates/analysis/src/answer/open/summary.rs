//! Answers with a few of the sources' findings. The conclusions of syntheses come first.

use super::enumeration;
use super::subject::{Subjects, cite};
use super::wanted::Wanted;
use crate::answer::{Candidate, CandidateItem, Cite, Evidence, Judged, Outcome};
use crate::question::{Theme, asks_for_ranking};
use crate::read::rerank;
use crate::read::roles::{self, Role};
use crate::read::weights::{probability, signals};
use inquest_common::pattern;
use inquest_common::text::one_line;
use inquest_core::record::{AnswerKind, Claim, Document, Failure, Signals, Span};
use inquest_document::periods::{self, Period};
use inquest_document::words;
use inquest_inference::Models;
use std::collections::BTreeSet;

const ITEMS: usize = 5;
/// The reranker sees this many sentences of a passage, and this many in all.
const PER_PASSAGE: usize = 3;
const RERANKED: usize = 18;

struct Sentence<'a> {
    judged: &'a Judged,
    span: Span,
    /// The share of the question's words in its passage and title.
    words: f64,
    /// The same in itself and the title.
    own_words: f64,
    is_conclusion: bool,
    worth: f64,
    rerank: f64,
}

impl<'a> Sentence<'a> {
    fn text(&self) -> &'a str {
        self.span.of(&self.judged.passage.document.text)
    }

    fn has(&self, theme: &Theme) -> bool {
        theme.mentions(self.text()).next().is_some()
    }
}

pub fn answer(
    models: Option<&Models>,
    evidence: &Evidence,
    subjects: &Subjects,
) -> Result<Outcome, Failure> {
    let wanted = &subjects.wanted;
    let Some(models) = models.filter(|_| !wanted.is_foreign) else {
        return Ok(of_claims(evidence, Some(subjects)).into());
    };
    let sections = subjects.headed_sections();
    let passages = evidence.passages.iter().filter(|it| subjects.admits(it) && !it.is_stale);
    let passages = sections.iter().chain(passages);
    let mut found = Vec::from_iter(passages.flat_map(|it| sentences(it, evidence, wanted)));
    // A source that lacks a word of the question, where another has it, is about something else.
    let most = found.iter().map(|it| it.words).fold(0.0, f64::max);
    found.retain(|it| it.words >= most - 0.15);
    found.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    found.truncate(RERANKED);
    let titled =
        |it: &Sentence| format!("{}. {}", it.judged.passage.document.meta.title, it.text());
    rerank::sort(models.reranker(), &wanted.question, &mut found, titled, |it, score| {
        (it.rerank, it.worth) = (score, it.worth + probability(score / 3.0));
        it.worth
    })?;
    let chosen = choose(&found, wanted);
    let Some(first) = chosen.first() else { return Ok(Outcome::default()) };
    let origins = BTreeSet::from_iter(found.iter().map(|it| &it.judged.origin)).len();
    let signals = signals([
        ("lacks", 1.0 - first.words),
        ("own_words", chosen.iter().map(|it| it.own_words).fold(0.0, f64::max)),
        ("rerank", chosen.iter().map(|it| it.rerank).fold(f64::MIN, f64::max) / 10.0),
        ("origins", origins.min(ITEMS) as f64 / ITEMS as f64),
        ("conclusion", f64::from(first.is_conclusion)),
        (
            "unranked",
            f64::from(
                asks_for_ranking(&wanted.question) && !chosen.iter().any(|it| ranks(it.text())),
            ),
        ),
    ]);
    let item = |it: &&Sentence| {
        let is_same = |claim: &&Claim| {
            claim.source == it.judged.passage.reading.source && claim.span == it.span
        };
        let claim = evidence.direct_claims().map(|it| &it.0).find(is_same);
        let cite = claim.map_or_else(
            || cite(it.judged, it.span, probability(it.worth)),
            |it| Cite::Claim(it.id),
        );
        CandidateItem { label: None, text: one_line(it.text()), cites: vec![cite] }
    };
    Ok(candidate(chosen.iter().map(item).collect(), "summary", signals).into())
}

/// The best findings of a passage.
fn sentences<'a>(judged: &'a Judged, evidence: &Evidence, wanted: &Wanted) -> Vec<Sentence<'a>> {
    let (document, reading) = (&*judged.passage.document, &judged.passage.reading);
    let title = words::term_set(&document.meta.title);
    let heading = document.heading(reading.passage.start).unwrap_or_default();
    let seen = &title | &words::term_set(&format!("{heading} {}", judged.passage.text()));
    if !wanted.has_names(&seen) {
        return Vec::new();
    }
    let (words, is_synthesis) = (wanted.share(&seen), is_synthesis(document));
    let is_headed = !wanted.keys.is_empty() && wanted.share(&words::term_set(heading)) == 1.0;
    let is_ranking = asks_for_ranking(&wanted.question);
    let all = roles::sentences(document, reading.passage);
    let sentence = |it: &roles::Sentence| {
        let said = it.span.of(&document.text);
        let is_claim = evidence
            .direct_claims()
            .any(|(claim, _)| claim.source == reading.source && claim.span == it.span);
        let is_conclusion = it.role == Role::Conclusion;
        let own = words::term_set(said);
        let themes =
            wanted.themes.iter().filter(|theme| theme.mentions(said).next().is_some()).count();
        let own_words = wanted.share(&(&own | &title));
        let is_on_point = (themes > 0 || wanted.themes.is_empty())
            && (wanted.count(&own) > 0
                || wanted.keys.is_empty()
                || is_conclusion && own_words == 1.0);
        // A filing's own words are about its company, unless they name another.
        let is_of_other = document.meta.filing.is_some() && !wanted.has_names(&(&own | &title));
        let lists = |theme: &Theme| {
            let mentions = Vec::from_iter(
                theme.asked.find_all(said).map(|it| Span::new(it.start(), it.end())),
            );
            enumeration::in_sentence(&document.text, it.span, &mentions)
                .is_some_and(|it| it.items.len() > 2)
        };
        let is_finding = it.role.asserts()
            && !said.ends_with(':')
            && document.structure.row_at(it.span.start).is_none();
        let worth = judged.verdict.score / 2.0
            + own_words / 2.0
            + wanted.share(&own) / 2.0
            + themes as f64 / wanted.themes.len().max(1) as f64 / 5.0
            + 0.4 * f64::from(is_conclusion)
            + 0.4 * f64::from(is_headed)
            + 0.9 * f64::from(!is_ranking && wanted.themes.iter().any(|it| lists(it)))
            + 0.2 * f64::from(is_ranking && ranks(said))
            + f64::from(is_synthesis && wanted.count(&title) > 0)
                * if is_conclusion { 0.7 } else { 0.3 };
        ((is_claim || is_finding && is_timely(said, document, wanted))
            && is_on_point
            && !is_of_other)
            .then_some(Sentence {
                judged,
                span: it.span,
                words,
                own_words,
                is_conclusion,
                worth,
                rerank: 0.0,
            })
    };
    let mut found = Vec::from_iter(all.iter().filter_map(sentence));
    found.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    found.truncate(PER_PASSAGE);
    found
}

fn ranks(sentence: &str) -> bool {
    pattern!(r"\b(?:highest|best|greatest|(?:most|more|equally) effective|superior|better|safest|equivalent)\b").is_match(sentence)
}

fn is_timely(sentence: &str, document: &Document, wanted: &Wanted) -> bool {
    let named = periods::find(sentence).into_iter().map(|it| it.0);
    wanted
        .period
        .is_none_or(|asked| named.chain(Period::of(&document.meta)).any(|it| asked.holds(it)))
}

/// One sentence of each origin. The best has two, and every theme that was asked has one.
fn choose<'a, 'b>(ranked: &'b [Sentence<'a>], wanted: &Wanted) -> Vec<&'b Sentence<'a>> {
    let is_alone = ranked.iter().all(|it| it.judged.origin == ranked[0].judged.origin);
    let mut chosen: Vec<&Sentence> = Vec::new();
    for next in ranked.iter().take_while(|it| it.worth >= ranked[0].worth - 1.0) {
        let earlier = chosen.iter().filter(|it| it.judged.origin == next.judged.origin).count();
        let room = match next.judged.origin == ranked[0].judged.origin {
            true if is_alone => ITEMS - 1,
            true if next.is_conclusion => 2,
            _ => 1,
        };
        let terms = words::term_set(next.text());
        let repeats = |it: &&Sentence| {
            words::term_set(it.text()).intersection(&terms).count() * 5 >= terms.len() * 4
        };
        if earlier < room
            && next.rerank >= ranked[0].rerank - 6.0
            && chosen.len() < ITEMS
            && !chosen.iter().any(repeats)
        {
            chosen.push(next);
        }
    }
    for theme in &wanted.themes {
        if !chosen.iter().any(|it| it.has(theme)) {
            chosen.extend(ranked.iter().find(|it| it.has(theme)));
        }
    }
    let place =
        |it: &Sentence| ranked.iter().position(|other| other.judged.origin == it.judged.origin);
    chosen.sort_by_key(|it| place(it));
    chosen
}

fn is_synthesis(document: &Document) -> bool {
    let kind =
        pattern!(r"(?i)\b(?:meta-? ?analys[ie]s|systematic (?:review|overview)|pooled analysis)\b");
    let meta = &document.meta;
    meta.paper.publication_types.iter().chain([&meta.title]).any(|it| kind.is_match(it))
}

/// A summary of the judge's direct claims. With `subjects`, they must be about those.
pub fn of_claims(evidence: &Evidence, subjects: Option<&Subjects>) -> Option<Candidate> {
    let passage = |claim: &Claim| {
        let of_source =
            || evidence.passages.iter().filter(|it| it.passage.reading.source == claim.source);
        of_source()
            .find(|it| it.passage.reading.passage.contains(claim.span.start))
            .or_else(|| of_source().next())
    };
    let words = |claim: &Claim| match subjects.zip(passage(claim)) {
        Some((subjects, it)) if !subjects.admits(it) => 0.0,
        Some((subjects, it)) if !subjects.wanted.is_foreign => {
            let text =
                format!("{} {} {}", it.passage.document.meta.title, it.passage.text(), claim.quote);
            subjects.wanted.share(&words::term_set(&text))
        }
        _ => f64::from(
            subjects.is_none_or(|it| it.wanted.is_foreign) || evidence.passages.is_empty(),
        ),
    };
    let mut claims = Vec::from_iter(
        evidence.direct_claims().map(|(claim, origin)| (claim, origin, words(claim))),
    );
    let theme = subjects.and_then(|it| it.wanted.theme());
    claims.retain(|it| {
        it.2 > 0.0 && theme.is_none_or(|theme| theme.mentions(&it.0.quote).next().is_some())
    });
    let is_first =
        |claim: &Claim| passage(claim).is_some_and(|it| is_synthesis(&it.passage.document));
    claims.sort_by(|a, b| b.2.total_cmp(&a.2).then(is_first(b.0).cmp(&is_first(a.0))));
    let lacks = 1.0 - claims.first()?.2;
    let mut origins = BTreeSet::new();
    let item = |claim: &Claim| CandidateItem {
        label: None,
        text: one_line(&claim.quote),
        cites: vec![Cite::Claim(claim.id)],
    };
    let items = claims
        .iter()
        .filter(|it| origins.insert((it.1, &it.0.period)))
        .take(ITEMS)
        .map(|it| item(it.0));
    candidate(items.collect(), "quoted_summary", signals([("lacks", lacks)]))
}

fn candidate(items: Vec<CandidateItem>, model: &str, signals: Signals) -> Option<Candidate> {
    let found = Candidate::new(AnswerKind::Summary, &items.first()?.text, model, signals);
    Some(Candidate { items, ..found })
}

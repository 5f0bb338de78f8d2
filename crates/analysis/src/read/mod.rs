//! The judge of the `lexical` and `local` minds. They read alike; `local` also has the
//! encoders' scores to go on.

pub mod amounts;
mod answers;
pub mod best_passage;
mod cues;
pub mod glossary;
mod leads;
mod period;
mod polarity;
mod quotes;
mod relevance;
pub mod roles;
mod stance;
mod values;
pub mod verdicts;
mod weights;

use super::{Batch, Judge, Judged, Passage};
use crate::question::{Ask, Seen};
use inquest_core::record::{Failure, Form, Verdict};
use inquest_document::periods::Period;
use inquest_document::{language, names, words};
use inquest_inference::{Models, Pair};
use std::sync::Arc;

pub struct Reader {
    models: Option<Arc<Models>>,
}

/// A passage, with what it is read for.
struct View<'a> {
    passage: &'a Passage,
    /// For a lead, what remains of the question.
    ask: &'a Ask,
    /// The terms of the title, the heading, and names that run through the document.
    context: Seen,
    /// Those and the passage's own.
    seen: Seen,
    period: Option<Period>,
    /// The language of the question or else the passage, if that is not English.
    foreign: Option<&'static str>,
    /// The cross-encoder's score, if there is one.
    rerank: Option<f64>,
}

/// A name that stands in a long document's opening, and this often in all, is what it is about.
const RUNNING_NAME: usize = 4;
const OPENING_BYTES: usize = 1500;

impl<'a> View<'a> {
    fn new(passage: &'a Passage, ask: &'a Ask) -> Self {
        let document = &passage.document;
        let heading = document.place(passage.reading.passage.start).heading.unwrap_or_default();
        let file = document
            .meta
            .file
            .as_deref()
            .filter(|&file| file == document.meta.key)
            .unwrap_or_default();
        let mut context = Seen {
            terms: words::term_set(&format!("{} {heading} {file}", document.meta.title)),
            ..Seen::default()
        };
        if passage.reading.passage.len() < document.text.len() {
            let opening = &document.text[..document.text.floor_char_boundary(OPENING_BYTES)];
            let runs_through = |name: &&str| {
                let pattern =
                    regex::RegexBuilder::new(&regex::escape(name)).case_insensitive(true).build();
                pattern.is_ok_and(|it| {
                    it.is_match(opening)
                        && it.find_iter(&document.text).nth(RUNNING_NAME - 1).is_some()
                })
            };
            let names = ask.names.iter().map(|name| name.of(&ask.text));
            context.terms.extend(names.filter(runs_through).flat_map(words::terms));
        }
        let seen = context.with(&Seen::new(passage.text()));
        let foreign = ask.foreign.or_else(|| language::foreign(passage.text()));
        Self {
            passage,
            ask,
            context,
            seen,
            foreign,
            period: Period::of(&document.meta),
            rerank: None,
        }
    }

    /// Whose weights apply to it.
    fn mind(&self) -> &'static str {
        if self.rerank.is_some() { "local" } else { "lexical" }
    }

    /// What the document is about: its title, or else the name that it opens with.
    fn subject(&self) -> &'a str {
        let document = &self.passage.document;
        let opening = &document.text[..document.text.floor_char_boundary(100)];
        let name = || {
            names::find(opening, false)
                .first()
                .filter(|name| name.start < 20)
                .map(|name| name.of(opening))
        };
        Some(&*document.meta.title)
            .filter(|title| !title.is_empty())
            .or_else(name)
            .unwrap_or_default()
    }

    /// A question and a text for the cross-encoder, which sees whose text it is.
    fn pair(&self, question: &str, text: &str) -> Pair {
        let title = &self.passage.document.meta.title;
        let period = self.period.map(|period| format!(" ({period})")).unwrap_or_default();
        (
            question.into(),
            if title.is_empty() { text.into() } else { format!("{title}{period}. {text}") },
        )
    }
}

impl Reader {
    pub fn new(models: Option<Arc<Models>>) -> Self {
        Self { models }
    }

    fn rerank(&self, pairs: Vec<Pair>) -> Result<Vec<Option<f64>>, Failure> {
        match &self.models {
            Some(models) => Ok(models.reranker().rerank(&pairs)?.into_iter().map(Some).collect()),
            None => Ok(vec![None; pairs.len()]),
        }
    }
}

impl Judge for Reader {
    fn name(&self) -> String {
        if self.models.is_some() { "local" } else { "lexical" }.into()
    }

    fn batch_size(&self) -> usize {
        64
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let ask = Ask::new(&batch.topic.ask, batch.topic.form);
        let passages = || batch.passages.iter().chain(&batch.earlier);
        let lead_asks: Vec<_> = passages()
            .map(|it| it.lead.as_ref().map(|lead| Ask::new(&lead.ask, Form::Fact)))
            .collect();
        let mut views: Vec<_> = passages()
            .zip(&lead_asks)
            .map(|(it, own)| View::new(it, own.as_ref().unwrap_or(&ask)))
            .collect();
        // A lead's result that never mentions the name is not worth the model's time.
        let mut worthy: Vec<_> = views
            .iter_mut()
            .filter(|view| view.foreign.is_none() && !relevance::misses_lead(view))
            .collect();
        let scores = self.rerank(
            worthy.iter().map(|view| view.pair(&view.ask.text, view.passage.text())).collect(),
        )?;
        worthy.iter_mut().zip(scores).for_each(|(view, score)| view.rerank = score);

        let mut verdicts = relevance::judge(batch, &ask, &views);
        let views = &views[..verdicts.len()];
        let mut notices = quotes::pick(self, batch, views, &mut verdicts)?;
        amounts::add_quotes(batch, &mut verdicts);
        crate::companies::market::harvest(batch, &mut verdicts);
        let foreign_text = views
            .iter()
            .find_map(|view| view.foreign)
            .map(|name| format!("Some sources are not in English ({name})"));
        let foreign = ask
            .foreign
            .map(|name| format!("The question is not in English ({name})"))
            .or(foreign_text);
        notices.extend(foreign.map(|what| format!("{what}. The models and word rules are, so such text was matched by its words alone: it was not translated, and its stance was not checked.")));
        // A question of two words and no name describes nothing that a source could name.
        let describes = !ask.names.is_empty() || ask.needs.len() > 2;
        if batch.topic.form == Form::Fact && describes && batch.policy.search.leads > 0 {
            leads::find(views, &mut verdicts);
        }
        Ok(Judged { verdicts, notices })
    }

    /// Picks quotes and leads from the accepted passages, as if it had accepted them itself.
    fn add_quotes(&self, batch: &Batch, mut verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        let judged = verdicts.iter_mut().zip(batch.passages.iter().cloned());
        let (accepted, passages): (Vec<_>, Vec<Passage>) =
            judged.filter(|it| it.0.relevant).unzip();
        if passages.is_empty() {
            return Ok(Judged { verdicts, notices: Vec::new() });
        }
        let mut policy = batch.policy.clone();
        (policy.judge.threshold, policy.judge.checks) = (0.0, false);
        let (topic, earlier) = (batch.topic.clone(), batch.earlier.clone());
        let read = self.judge(&Batch { topic, passages, earlier, policy })?;
        for (verdict, own) in accepted.into_iter().zip(read.verdicts) {
            // The reader's score still orders what was accepted.
            verdict.score = (1.0 + own.score) / 2.0;
            (verdict.quotes, verdict.leads) = (own.quotes, own.leads);
        }
        Ok(Judged { verdicts, notices: read.notices })
    }
}

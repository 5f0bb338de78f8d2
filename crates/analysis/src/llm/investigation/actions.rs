//! Carries out what a model asks for. Nothing is done twice.

use super::opening;
use super::reply::{Asked, Verb};
use super::shared_evidence::{SharedEvidence, Status};
use crate::Passage;
use crate::companies::formula::{self, Missing, period_name, written};
use crate::companies::lookup::{Item, Wanted, When};
use crate::companies::measures::Measures;
use crate::companies::names::Names;
use crate::llm::exhibits::{self, clipped, sanitized};
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_document::periods;

const MAX_SEARCHES: usize = 3;
const ASKED_BYTES: usize = 300;

/// What came of an action, and the passages to show for it; or why it was refused.
type Done = Result<(String, Vec<Passage>), String>;

impl SharedEvidence {
    pub(super) fn act(&mut self, asked: &Asked) {
        let kind = match asked.action {
            Verb::Search => return self.search(asked, Purpose::FollowUp),
            Verb::SearchAgainst => return self.search(asked, Purpose::Opposing),
            Verb::Blocker | Verb::AskLead => return self.raise(asked),
            Verb::Calculate => return self.calculate(asked),
            Verb::LookUp => {
                let done = self.look_up(asked);
                let about = format!("{}: {}", asked.target, asked.text);
                return self.note(ActionKind::LookUp, &about, done);
            }
            Verb::Outline => ActionKind::Outline,
            Verb::Section => ActionKind::Section,
            Verb::Table => ActionKind::Table,
            Verb::Before => ActionKind::Before,
            Verb::After => ActionKind::After,
            Verb::Find => ActionKind::Find,
        };
        let Some(at) = self.place(&asked.target) else {
            return self.note(kind, &asked.target, Err("no passage has that id".into()));
        };
        let from = self.entries[at].passage.clone();
        let title = exhibits::title(&from.document.meta);
        let about = format!("“{title}” {}", asked.text);
        if kind == ActionKind::Outline {
            let headings = opening::outline(&from.document);
            let before = self.actions.len();
            self.note(
                kind,
                &format!("“{title}”"),
                Ok((count(headings.len(), "heading"), Vec::new())),
            );
            if self.actions.len() > before {
                self.outline.extend(headings);
            }
            return;
        }
        let done = opening::open(&from, kind, &asked.text, self.window).map(|(spans, is_cut)| {
            let more = if is_cut { "; it goes on after the last" } else { "" };
            let result = format!("{}{more}", count(spans.len(), "passage"));
            (result, spans.into_iter().map(|span| within(&from, span)).collect())
        });
        self.note(kind, &about, done);
    }

    pub(super) fn action_of(&self, kind: ActionKind, asked: &str, result: String) -> Action {
        Action {
            round: self.round,
            subquestion: self.subs[0].id,
            kind,
            asked: clipped(asked, ASKED_BYTES),
            result,
            refused: false,
            opened: Vec::new(),
            calculation: None,
        }
    }

    /// Records an action and lays out its passages, unless an earlier one came to the same.
    pub(super) fn note(&mut self, kind: ActionKind, asked: &str, done: Done) {
        let refused = done.is_err();
        let (result, passages) = done.unwrap_or_else(|why| (why, Vec::new()));
        let page =
            |it: &Passage| Page { source: it.reading.source.clone(), passage: it.reading.passage };
        let opened = Vec::from_iter(passages.iter().map(page));
        let action = Action { refused, opened, ..self.action_of(kind, asked, result) };
        let is_same = |it: &Action| {
            (it.kind, &it.result, &it.opened) == (kind, &action.result, &action.opened)
                && (it.asked == action.asked || !it.opened.is_empty())
        };
        if self.actions.iter().any(is_same) {
            return;
        }
        self.actions.push(action);
        for passage in passages {
            let mut waiting = self.entries.iter().filter(|it| it.status == Status::Opened);
            if !waiting.any(|it| page(&it.passage) == page(&passage)) {
                self.add(passage, Status::Opened);
            }
        }
    }

    fn search(&mut self, asked: &Asked, purpose: Purpose) {
        let id = self.sub(&asked.target).map_or(self.subs[0].id, |sub| sub.id);
        let Some(text) = sanitized(&asked.text).filter(|_| self.may_search.contains(&id)) else {
            return;
        };
        let search = Proposal::new(purpose, text, "the model asked", self.policy.search.results);
        let searches = &mut self.inquiry(id).searches;
        if searches.len() < MAX_SEARCHES && !searches.contains(&search) {
            searches.push(search);
        }
    }

    fn raise(&mut self, asked: &Asked) {
        let id = self.sub(&asked.target).map_or(self.subs[0].id, |sub| sub.id);
        let text = sanitized(&asked.text).filter(|_| self.may_search.contains(&id));
        match asked.action {
            Verb::Blocker => self.inquiry(id).blocker = text,
            _ => self.inquiry(id).question = text,
        }
    }

    /// The text is "measure; period; segment", of which the last two may be left out.
    fn look_up(&self, asked: &Asked) -> Done {
        let mut sources: Vec<&Passage> = Vec::new();
        for passage in self.passages() {
            if sources.iter().all(|it| it.reading.source != passage.reading.source) {
                sources.push(passage);
            }
        }
        let documents = Vec::from_iter(sources.iter().map(|it| it.document.clone()));
        let filings = documents.iter().filter_map(|it| it.meta.filing.as_ref());
        let named = Names::new(&self.policy).find(&asked.target, filings).into_iter().next();
        let company = named.map_or(asked.target.trim().into(), |it| it.company);
        let mut parts = asked.text.split(';').map(str::trim);
        let (words, period) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let measures = Measures::of(&self.policy);
        let item = measures
            .named(words)
            .map_or(Item::Label(words.into()), |it| Item::Measure(it.id.clone()));
        let mut found = periods::find(period).into_iter().chain(periods::years(period));
        let when = match found.next() {
            Some((period, _)) => When::In(period),
            None if period.is_empty() => When::LatestYear,
            None => return Err("give the period as `fiscal 2031` or `Q2 fiscal 2031`".into()),
        };
        let scope = parts.next().filter(|it| !it.is_empty()).map(String::from);
        let wanted = Wanted { scope, when, ..Wanted::new(Some(&company), item) };
        let computed = match formula::evaluate(None, &measures, &documents, &wanted) {
            Ok(Ok(computed)) => computed,
            Ok(Err(Missing::Unsound(why))) => return Err(why),
            _ => return Err("no source at hand gives it; search, or open a table".into()),
        };
        let rows =
            computed.inputs.iter().map(|it| within(sources[it.figure.document], it.figure.quote));
        let inputs = computed.inputs.iter().map(|it| {
            let amount = written(it.figure.value, &it.figure.unit, it.figure.scale, None);
            format!("{}, {}: {amount}", it.name, period_name(When::In(it.figure.period)))
        });
        let result = Vec::from_iter(inputs.chain(computed.working.iter().cloned())).join("; ");
        Ok((result, rows.collect()))
    }
}

/// Another passage of the same source.
fn within(from: &Passage, passage: Span) -> Passage {
    Passage { reading: Reading { passage, ..from.reading.clone() }, ..from.clone() }
}

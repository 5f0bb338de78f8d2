//! Finds a model's answer in its quotes and calculations. What is not there is refused.

use super::combining::{DISPUTED, is_same_amount};
use super::reply::{Said, Shape};
use super::shared_evidence::{Entry, SharedEvidence, Status};
use super::{figures, stances};
use crate::companies::names::Names;
use crate::llm::exhibits;
use crate::question::figure::direction;
use inquest_core::arithmetic;
use inquest_core::record::*;
use inquest_document::{amounts, words};

const MAX_SPAN_BYTES: usize = 200;
const MAX_ITEMS: usize = 30;

type Grounded = Result<ProposedAnswer, String>;

fn proposed(kind: AnswerKind, text: &str, cites: Vec<CitedQuote>) -> ProposedAnswer {
    let answer = Answer { kind, text: text.into(), ..Answer::default() };
    ProposedAnswer { answer, cites, items: Vec::new() }
}

fn with_amount(mut proposed: ProposedAnswer, amount: &Operand) -> ProposedAnswer {
    let is_named = |it: &String| !it.is_empty() && !arithmetic::is_ratio(it);
    proposed.answer.value = Some((amount.value * 1e4).round() / 1e4);
    proposed.answer.unit = Some(amount.unit.clone()).filter(is_named);
    proposed
}

impl SharedEvidence {
    /// `None` where the subquestion takes no such answer from a model.
    pub(super) fn ground(
        &self,
        sub: &Subquestion,
        said: &Said,
    ) -> Result<Option<ProposedAnswer>, String> {
        let topic = &sub.topic;
        let Some(question) = &topic.question else { return Ok(None) };
        if question.operation == Operation::Weigh
            || topic.market.is_some()
            || (topic.form == Form::Statement) != (said.kind == Shape::Verdict)
        {
            return Ok(None);
        }
        let entries = said.from.iter().filter_map(|id| Some(&self.entries[self.place(id)?]));
        let entries = Vec::from_iter(entries.filter(|it| !it.passage.document.meta.retracted));
        // Code counts the sides that earlier rounds' quotes took.
        if said.kind == Shape::Verdict && entries.iter().any(|it| it.status == Status::Claim) {
            return Ok(None);
        }
        let name = |id: &String| id.trim_matches(['[', ']', ' ']).to_lowercase();
        let worked =
            Vec::from_iter(said.from.iter().filter_map(|id| self.calculations.get(&name(id))));
        let is_choice = matches!(question.operation, Operation::Least | Operation::Most)
            || topic.is_calculated() && direction(&topic.ask).is_some();
        let mut found = match (said.kind, &worked[..]) {
            (Shape::Verdict, _) => self.verdict(sub, &said.text, &entries),
            (Shape::Amount, [.., last]) => Ok(calculated(last, &worked)),
            (Shape::Span, [_, ..]) => pick(&topic.ask, said.text.trim(), &worked),
            (Shape::Amount, []) => amount(&topic.ask, &said.text, &entries),
            (Shape::Span, []) if is_choice => {
                Err("a comparison needs a calculation for each side".into())
            }
            (Shape::Span, []) => span(&said.text, &entries),
            (Shape::List, _) => list(&said.text, &entries),
        }?;
        self.check_subject(topic, &found.cites)?;
        if said.kind == Shape::Amount && worked.is_empty() && self.is_disputed(sub, &found) {
            found.answer.signals.insert(DISPUTED.into(), 1.0);
        }
        let asked = figures::years(&topic.ask);
        let is_misdated = |input: &CitedItem| {
            let own = figures::years(input.label.as_deref().unwrap_or_default());
            !own.is_empty() && !own.iter().any(|it| asked.contains(it))
        };
        if !worked.is_empty() && !asked.is_empty() && found.items.iter().all(is_misdated) {
            return Err("its figures are another year's".into());
        }
        // The other passages that it names are its earlier hops.
        for entry in entries.iter().filter(|_| worked.is_empty() && said.kind != Shape::Verdict) {
            let is_cited = found.cites.iter().any(|it| it.reading == entry.passage.reading);
            let first = figures::sentences(entry).into_iter().next();
            let is_quoted = !entry.quotes.is_empty() || entry.status == Status::Claim;
            found.cites.extend(
                first.filter(|_| is_quoted && !is_cited).map(|it| figures::cite(entry, it, None)),
            );
        }
        let seen = found.cites.iter().filter_map(|it| {
            let document = self.document(it)?;
            let context = exhibits::context(document, it.quote.span);
            Some(format!("{context} {}", it.reading.passage.of(&document.text)))
        });
        match stances::is_on_topic(&topic.ask, &Vec::from_iter(seen).join(" "))
            || !worked.is_empty()
        {
            true => Ok(Some(found)),
            false => Err("its passages are not about the question".into()),
        }
    }

    /// Whether the model quoted another source as answering too, and that one gives like figures
    /// but not this. A filing's rows are left out, since their periods tell them apart.
    fn is_disputed(&self, sub: &Subquestion, found: &ProposedAnswer) -> bool {
        let Some((value, cite)) = found.answer.value.zip(found.cites.first()) else { return false };
        let own = cite.quote.value.as_deref().map(amounts::find).unwrap_or_default();
        let Some(own) = own.first() else { return false };
        let differs = |text: &str| {
            let years = figures::years(text);
            let mut like = amounts::find(text);
            like.retain(|it| {
                (it.unit, it.currency) == (own.unit, own.currency)
                    && !years.iter().any(|year| f64::from(*year) == it.value())
            });
            !like.is_empty() && like.iter().all(|it| !is_same_amount(it.value(), value))
        };
        let is_other = |it: &&Entry| {
            it.passage.reading.source != cite.reading.source
                && it.passage.document.meta.filing.is_none()
                && !it.passage.document.meta.retracted
        };
        self.entries.iter().filter(is_other).any(|entry| {
            let offers = entry.quotes.get(&sub.id).into_iter().flatten();
            let offers = offers.filter(|it| it.stance.is_direct()).map(|it| it.text.as_str());
            differs(&Vec::from_iter(offers).join(" "))
        })
    }

    fn document(&self, cite: &CitedQuote) -> Option<&Document> {
        self.passages().find(|it| it.reading.source == cite.reading.source).map(|it| &*it.document)
    }

    /// One company's filing does not answer for another.
    fn check_subject(&self, topic: &Topic, cites: &[CitedQuote]) -> Result<(), String> {
        let filings = self.passages().filter_map(|it| it.document.meta.filing.as_ref());
        let mut named = Names::new(&self.policy).find(&topic.ask, filings);
        named.retain(|it| !it.is_object(&topic.ask));
        let is_foreign =
            |cite: &CitedQuote| {
                let Some(document) = self.document(cite) else { return false };
                let quote = words::term_set(cite.quote.span.of(&document.text));
                let is_quoted = |name: Span| words::term_set(name.of(&topic.ask)).is_subset(&quote);
                document.meta.filing.as_ref().is_some_and(|filing| {
                    !named.iter().any(|it| it.owns(filing) || is_quoted(it.span))
                })
            };
        match !named.is_empty() && cites.iter().any(is_foreign) {
            true => Err("it rests on another company's filing".into()),
            false => Ok(()),
        }
    }

    /// It needs a quote on each side that it names, whose stance passed the check.
    fn verdict(&self, sub: &Subquestion, text: &str, entries: &[&Entry]) -> Grounded {
        let text =
            words::spans(text).next().map(|it| it.of(text).to_lowercase()).unwrap_or_default();
        let sides: &[Stance] = match text.as_str() {
            "yes" => &[Stance::Support],
            "no" => &[Stance::Contradiction],
            "mixed" => &[Stance::Support, Stance::Contradiction],
            _ => return Err("a verdict is yes, no or mixed".into()),
        };
        let judged = entries.iter().flat_map(|it| &it.holders).map(|&at| &self.pending[at]);
        let cites =
            judged.filter(|it| it.subquestion == sub.id && it.verdict.relevant).flat_map(|it| {
                let quotes = it.verdict.quotes.iter();
                let quotes = quotes.filter(|it| sides.contains(&it.stance) && !it.passed_over);
                quotes.map(|quote| CitedQuote {
                    reading: it.passage.reading.clone(),
                    quote: quote.clone(),
                })
            });
        let cites = Vec::from_iter(cites);
        match sides.iter().all(|side| cites.iter().any(|it| it.quote.stance == *side)) {
            true => Ok(proposed(AnswerKind::Verdict, &text, cites)),
            false => Err("none of its quotes takes that side".into()),
        }
    }
}

/// The source's own words for a text, and the sentence that has them.
fn words_in(text: &str, entries: &[&Entry]) -> Option<(String, CitedQuote)> {
    let folded = |text: &str| Vec::from_iter(words::spans(text).map(|it| words::fold(it.of(text))));
    let sought = folded(text);
    if sought.is_empty() || text.len() > MAX_SPAN_BYTES {
        return None;
    }
    entries.iter().find_map(|entry| {
        figures::sentences(entry).into_iter().find_map(|span| {
            let sentence = span.of(&entry.passage.document.text);
            let at = folded(sentence).windows(sought.len()).position(|it| it == sought)?;
            let own = Vec::from_iter(words::spans(sentence).skip(at).take(sought.len()));
            let own = Span::new(own.first()?.start, own.last()?.end).of(sentence);
            // Marks at either end, as in "$5" or "Inc.", are kept if the source has them.
            let own = if sentence.contains(text.trim()) { text.trim() } else { own };
            Some((own.to_string(), figures::cite(entry, span, None)))
        })
    })
}

fn span(text: &str, entries: &[&Entry]) -> Grounded {
    let (text, cite) = words_in(text, entries).ok_or("its passages do not have those words")?;
    Ok(proposed(AnswerKind::Span, &text, vec![cite]))
}

/// An entry that no passage has is left out.
fn list(text: &str, entries: &[&Entry]) -> Grounded {
    let mut items: Vec<CitedItem> = Vec::new();
    for (text, cite) in text.split(';').take(MAX_ITEMS).filter_map(|it| words_in(it, entries)) {
        if items.iter().all(|it| it.text != text) {
            items.push(CitedItem { label: None, text, cites: vec![cite] });
        }
    }
    if items.is_empty() {
        return Err("its passages have none of the entries".into());
    }
    let text = Vec::from_iter(items.iter().map(|it| it.text.as_str())).join("; ");
    let cites = items.iter().flat_map(|it| it.cites.clone()).collect();
    Ok(ProposedAnswer { items, ..proposed(AnswerKind::List, &text, cites) })
}

fn amount(ask: &str, text: &str, entries: &[&Entry]) -> Grounded {
    let years = figures::years(ask);
    let found = entries.iter().find_map(|entry| figures::locate(entry, text, &years));
    let found = found.ok_or("its passages do not hold that figure, and no calculation gives it")?;
    if found.year.is_some_and(|year| !years.is_empty() && !years.contains(&year)) {
        return Err("that figure is another year's".into());
    }
    Ok(with_amount(
        proposed(AnswerKind::Amount, &found.operand.text, vec![found.cite]),
        &found.operand,
    ))
}

/// An answer with the inputs and the working of its calculations.
fn worked_out(kind: AnswerKind, text: &str, worked: &[&Computation]) -> ProposedAnswer {
    let mut found = proposed(kind, text, Vec::new());
    for input in worked.iter().flat_map(|it| &it.inputs) {
        if !found.items.contains(input) {
            found.cites.extend(input.cites.clone());
            found.items.push(input.clone());
        }
    }
    let steps = worked.iter().map(|it| format!("{}.", it.statement()));
    found.answer.working = Some(Vec::from_iter(steps).join(" "));
    found
}

fn calculated(last: &Computation, worked: &[&Computation]) -> ProposedAnswer {
    let mut found = worked_out(AnswerKind::Amount, &last.result.text, worked);
    found.answer.statement = last.label.as_ref().map(|it| format!("{it} is {}", last.result.text));
    with_amount(found, &last.result)
}

/// The winner of a comparison, if the calculations say so too.
fn pick(ask: &str, name: &str, worked: &[&Computation]) -> Grounded {
    let is_most = direction(ask).ok_or("the question does not ask which is higher or lower")?;
    let rests_on = |a: &Computation, b: &Computation| {
        a.inputs.len() > b.inputs.len() && b.inputs.iter().all(|it| a.inputs.contains(it))
    };
    let (gaps, mut sides): (Vec<&Computation>, Vec<_>) =
        worked.iter().partition(|it| worked.iter().filter(|other| rests_on(it, other)).count() > 1);
    sides.sort_by(|a, b| a.result.value.total_cmp(&b.result.value));
    if is_most {
        sides.reverse();
    }
    let terms = words::term_set(name);
    let is_named = |side: &Computation| {
        let labels = side.inputs.iter().flat_map(|it| &it.label).chain(&side.label);
        terms.is_subset(&labels.flat_map(|it| words::terms(it)).collect())
    };
    let [first, second, ..] = sides[..] else {
        return Err("it needs a calculation for each side".into());
    };
    let lead = (first.result.value - second.result.value).abs();
    if sides.iter().any(|it| it.result.unit != first.result.unit)
        || lead == 0.0
        || name.len() > MAX_SPAN_BYTES
        || !is_named(first)
        || sides[1..].iter().any(|it| is_named(it))
    {
        return Err("the calculations do not put that side first".into());
    }
    let mut found = worked_out(AnswerKind::Span, name, worked);
    let gap = gaps.iter().find(|it| (it.result.value.abs() - lead).abs() <= 1e-9 * lead);
    let by = gap.map(|it| format!(", by {}", it.result.text.trim_start_matches('-')));
    let (by, own, other) = (by.unwrap_or_default(), &first.result.text, &second.result.text);
    found.answer.statement = Some(format!("{name}{by}: {own} against {other}"));
    Ok(found)
}

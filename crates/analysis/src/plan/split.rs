//! Plans a question's subquestions: its parts, their sides, and perspectives.

use super::effect::{self, SYNTHESES};
use super::{parts, sides};
use crate::Draft;
use crate::question::comparison::{self, Comparison};
use crate::question::{
    ParsedQuestion, asks_for_ranking, operation, pico, subject_words, understand,
};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::policy::Plan;
use inquest_core::record::{AnswerKind, Form, Operation, Proposal, Purpose, Question, Role, Topic};
use inquest_document::names;
use inquest_document::words::capital;

/// A part with fewer key words than this borrows those of what came before it.
const SELF_CONTAINED: usize = 3;
const SYNTHESIS_RESULTS: usize = 10;

pub fn plan(question: &str, settings: &Plan) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let (preamble, parts) =
        if settings.as_statement { Default::default() } else { parts::find(question) };
    let whole = one_line(question);
    // The arms of a trial may be numbered, as the parts of a request are.
    let is_one = !question.contains('\n')
        && pico::parse(&whole)
            .is_some_and(|it| it.hypothesis.is_none() && !it.comparator.is_empty());
    if parts.len() < 2 || is_one {
        let form =
            if settings.as_statement { Form::Statement } else { ParsedQuestion::new(&whole).form };
        add(&mut drafts, topic(&whole, &whole, Role::Question, form), None);
        let is_whole = settings.as_statement || effect::adopt(&mut drafts[0].topic, settings);
        if !is_whole && !add_sides(&mut drafts, 0) && form == Form::Open {
            add_perspectives(&mut drafts, settings);
        }
        return drafts;
    }
    add(&mut drafts, topic(&whole, &whole, Role::Heading, Form::Open), None);
    let mut earlier: Vec<usize> = Vec::new();
    for part in &parts {
        let ParsedQuestion { form, needs, .. } = ParsedQuestion::new(part);
        let refers_back = regex!(r"\b(it|its|they|their|them|this|these|those)\b").is_match(part)
            && names::find(part, true).is_empty();
        let keys = needs.iter().filter(|need| need.is_key()).count();
        let context = match preamble.is_empty() {
            false if refers_back || keys < SELF_CONTAINED || !part.ends_with('?') => {
                subject(&preamble)
            }
            true if !earlier.is_empty()
                && (refers_back || keys == 0 || subject_words(part).is_empty()) =>
            {
                subject(&parts[0])
            }
            _ => String::new(),
        };
        let ask = if context.is_empty() { part.clone() } else { format!("{part} ({context})") };
        let at = add(&mut drafts, topic(part, &ask, Role::Part, form), Some(0));
        if regex!(r"(?i)\b(implications?|recommend\w*|the above|given (this|that|these)|overall|in light of)\b").is_match(part) {
            drafts[at].depends_on = earlier.clone();
        }
        earlier.push(at);
        if !effect::adopt(&mut drafts[at].topic, settings) {
            add_sides(&mut drafts, at);
        }
    }
    drafts
}

fn topic(text: &str, ask: &str, role: Role, form: Form) -> Topic {
    Topic { ask: ask.into(), ..Topic::new(text, role, form) }
}

fn add(drafts: &mut Vec<Draft>, topic: Topic, part_of: Option<usize>) -> usize {
    let searches = Vec::from_iter(syntheses(&topic));
    drafts.push(Draft { searches, ..Draft::new(topic, part_of) });
    drafts.len() - 1
}

/// Which of many is best is told by the works that pool the trials, so those are sought too.
fn syntheses(topic: &Topic) -> Option<Proposal> {
    let subject = subject_words(&topic.ask).join(" ");
    let is_own = matches!(topic.role, Role::Question | Role::Part) && topic.form == Form::Open;
    (is_own && asks_for_ranking(&topic.ask) && !subject.is_empty()).then(|| {
        let text = format!("{subject} {}", SYNTHESES.join(" "));
        let why = "a ranking is best told by a synthesis";
        let any_of = SYNTHESES.map(String::from).into();
        Proposal { any_of, ..Proposal::new(Purpose::Opening, text, why, SYNTHESIS_RESULTS) }
    })
}

/// What a text is about, to lend to a part that does not say.
pub fn subject(text: &str) -> String {
    let ask = ParsedQuestion::new(text);
    let is_instruction = regex!(
        r"(?i)^(investigat|research|analy|assess|answer|cover|following|questions?$|includ|provid|writ|brief)"
    );
    let since = if ask.since { " since" } else { "" };
    let period = ask.period.map(|period| format!("{since} {period}")).unwrap_or_default();
    // "Which drug works best?" lends "drug".
    let own = asks_for_ranking(text).then(|| subject_words(text));
    let is_subject =
        |word| !is_instruction.is_match(word) && own.as_ref().is_none_or(|it| it.contains(&word));
    ask.words(|need| need.is_key() && is_subject(ask.word(need))) + &period
}

/// Adds a subquestion for each of the things that a question compares or lists.
fn add_sides(drafts: &mut Vec<Draft>, parent: usize) -> bool {
    let text = drafts[parent].topic.ask.clone();
    let is_fact = matches!(drafts[parent].topic.form, Form::Statement | Form::Fact);
    if let Some(comparison) = comparison::find(&text).filter(|_| is_fact) {
        add_compared(drafts, parent, comparison);
        return true;
    }
    let sides = sides::find(&text);
    let (Some(first), Some(last)) = (sides.first(), sides.last()) else { return false };
    let is_named = first.of(&text).starts_with(|c: char| !c.is_lowercase());
    let rest = format!(
        "{} {}",
        text[..first.start].trim_end_matches([',', ':', ' ']),
        text[last.end..].trim_start_matches([',', ' '])
    );
    let rest = one_line(&rest).replace(" ?", "?");
    let parent_form = drafts[parent].topic.form;
    if is_named && is_fact || parent_form == Form::Statement {
        return false;
    }
    let form = if parent_form == Form::Trend { Form::Trend } else { Form::Open };
    let period = ParsedQuestion::with_form(&text, parent_form)
        .period
        .map(|period| format!(" {period}"))
        .unwrap_or_default();
    let about = ParsedQuestion::with_form(&rest, form).words(|need| need.is_key()) + &period;
    for side in &sides {
        let side = side.of(&text);
        let shown =
            if about.is_empty() { capital(side) } else { format!("{}: {about}", capital(side)) };
        let ask = if is_named {
            format!("{side}: {}", rest.to_lowercase())
        } else {
            format!("{side} {about}")
        };
        add(drafts, topic(&shown, &ask, Role::Side, form), Some(parent));
    }
    if is_named {
        drafts[parent].topic.form = form;
    }
    true
}

/// A question of fact about named things becomes a plain question about each.
fn add_compared(
    drafts: &mut Vec<Draft>,
    parent: usize,
    Comparison { operation, sides }: Comparison,
) {
    let whole = &mut drafts[parent].topic;
    whole.form = Form::Fact;
    let is_verdict = matches!(operation, Operation::Same | Operation::All);
    whole.question = Some(Question {
        kind: if is_verdict { AnswerKind::Verdict } else { AnswerKind::Span },
        operation,
        subjects: sides.iter().map(|side| side.name.clone()).collect(),
        ..understand(whole)
    });
    for side in sides {
        for ask in &side.asks {
            let mut topic = topic(ask, ask, Role::Side, Form::Fact);
            let own = Question { subjects: vec![side.name.clone()], ..understand(&topic) };
            topic.question = Some(match operation {
                Operation::All => Question { kind: AnswerKind::Verdict, operation, ..own },
                Operation::Choose | Operation::LookUp => {
                    Question { operation: Operation::Choose, ..own }
                }
                _ => own,
            });
            add(drafts, topic, Some(parent));
        }
    }
}

fn add_perspectives(drafts: &mut Vec<Draft>, settings: &Plan) {
    let question = drafts[0].topic.ask.clone();
    let ask = ParsedQuestion::with_form(&question, Form::Open);
    // A question about one period, or that asks for a list or a reason, has chosen its angle.
    // Cues are English.
    let is_broad = operation(&question, Form::Open) == Some(Operation::Summarise);
    if ask.foreign.is_some() || ask.period.is_some() || !is_broad {
        return;
    }
    for perspective in &settings.perspectives {
        let angle = Topic {
            cues: perspective.cues.clone(),
            ..topic(&perspective.ask, &question, Role::Perspective, Form::Open)
        };
        add(drafts, angle, Some(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(question: &str) -> Vec<String> {
        let policy = inquest_core::policy::Policy::built_in("default").unwrap();
        plan(question, &policy.plan).into_iter().skip(1).map(|draft| draft.topic.text).collect()
    }

    #[test]
    fn numbered_parts_and_several_questions() {
        assert_eq!(
            texts("The kettle market: 1) size; 2) top makers; and 3) buyers"),
            ["size", "top makers", "buyers"]
        );
        assert_eq!(
            texts("Who makes kettles? Are they safe?"),
            ["Who makes kettles?", "Are they safe?"]
        );
        assert!(texts("Does type 2. diabetes harm the eyes?").is_empty());
    }

    #[test]
    fn comparisons_and_lists() {
        assert_eq!(
            texts("Who was born first, Ada Holt or Jon de Marn?"),
            ["When was Ada Holt born?", "When was Jon de Marn born?"]
        );
        assert_eq!(
            texts("Compare green tea and coffee for sleep"),
            ["Green tea: sleep", "Coffee: sleep"]
        );
        assert_eq!(
            texts("How do Norvik, Alder and Birch compare on price?"),
            ["Norvik: price", "Alder: price", "Birch: price"]
        );
    }

    #[test]
    fn fuzz_questions() {
        use crate::Planner;
        use crate::plan::RulePlanner;
        let policies =
            ["default", "market"].map(|name| inquest_core::policy::Policy::built_in(name).unwrap());
        inquest_fuzz::run_on_text("questions", &[], |text| {
            // A longer question is refused.
            let question =
                inquest_common::text::normalise(&text[..text.floor_char_boundary(20_000)]);
            for policy in &policies {
                for (at, draft) in RulePlanner.plan(&question, policy).iter().enumerate() {
                    assert!(draft.part_of.iter().chain(&draft.depends_on).all(|&other| other < at));
                    assert!(!RulePlanner.opening(&draft.topic, policy)[0].text.is_empty());
                    assert!(crate::question::statement(&draft.topic.ask).ends_with('.'));
                }
            }
        });
    }

    #[test]
    fn only_a_broad_question_gets_perspectives() {
        let policy = inquest_core::policy::Policy::built_in("market").unwrap();
        let added = |question| plan(question, &policy.plan).len() - 1;
        assert_eq!(added("What is known about kettles?"), 2);
        assert_eq!(added("Who founded Norvik?"), 0);
        assert_eq!(added("What are Norvik's main risks?"), 0);
        assert!(texts("What is known about kettles?").is_empty());
    }
}

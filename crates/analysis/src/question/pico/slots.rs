//! The slots of a clause, and how they are tidied into a `Pico`.

use super::cut::{self, Cut, bare};
use super::setting::{BE, Setting};
use super::vocabulary::WORDS;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Hypothesis, Pico};
use inquest_document::words;

const PRONOUNS: &str = "it, they, this, that, these, them, he, she, we, you, i";
const ADVERBS: &str = "really, actually, significantly, also, still, ever, help, helps, help to, \
    effectively, generally, any, truly, statistically, safely";
/// How far after "in" the word for those studied may stand.
const HEAD_WITHIN: usize = 4;

/// The intervention or the outcome may still hold the comparator, the population and the time.
#[derive(Clone, Copy, Default)]
pub struct Slots<'a> {
    pub intervention: &'a str,
    pub comparator: &'a str,
    /// A verb that belongs to the outcome, as in "lose (more) weight".
    pub verb: &'a str,
    pub outcome: &'a str,
    pub population: &'a str,
    pub hypothesis: Option<Hypothesis>,
}

impl<'a> Slots<'a> {
    pub fn new(intervention: &'a str, outcome: &'a str, hypothesis: Option<Hypothesis>) -> Self {
        Self { intervention, outcome, hypothesis, ..Self::default() }
    }

    /// `arms` is like "with A than with B", "between A and B" or "when comparing A to B".
    pub fn of_arms(arms: &'a str, outcome: &'a str) -> Option<Self> {
        let lead = cut::first(arms, &WORDS.arm).filter(|it| bare(it.before).is_empty())?;
        let slots = Self::new(lead.after, outcome, None);
        let joints: &[&str] = match () {
            () if cut::has(lead.after, &WORDS.versus) => return Some(slots),
            () if cut::is(lead.at, "between") => &["and"],
            () if cut::has(lead.at, "comparing, compare") => &["to, against", "and", "with"],
            () => return Some(slots),
        };
        // "6 to 12 months" is a range.
        let is_joint = |it: &Cut| {
            let is_range =
                it.before.ends_with(|c: char| c.is_ascii_digit()) && opens_with_number(it.after);
            !is_range && cut::before(it.before, "up, prior, due, added").is_none()
        };
        let joint =
            joints.iter().find_map(|it| cut::all(lead.after, it).into_iter().find(is_joint))?;
        Some(Self { intervention: joint.before, comparator: joint.after, ..slots })
    }

    pub fn has_comparator(&self) -> bool {
        !self.parted().comparator.is_empty()
    }

    /// Whether both arms are proper names, as firms, people and places are.
    pub fn compares_names(&self) -> bool {
        let is_name = |arm: &str| {
            let is_plain =
                |word: &str| word.starts_with(char::is_lowercase) && !words::is_stop_word(word);
            arm.contains(char::is_lowercase)
                && !arm.split(' ').any(is_plain)
                && !cut::has(arm, "group, arm, placebo, control")
        };
        let Self { intervention, comparator, .. } = self.parted();
        is_name(intervention) && is_name(comparator)
    }

    /// With the comparator in its own slot.
    fn parted(mut self) -> Self {
        if !self.comparator.is_empty() {
            return self;
        }
        // "More than 5 mg" compares nothing.
        let is_marker = |it: &Cut| {
            !cut::is(it.at, "than")
                || cut::before(it.before, "more, less").is_none()
                || !opens_with_number(it.after)
        };
        let marker = |text| cut::all(text, &WORDS.versus).into_iter().find(is_marker);
        if let Some(it) = marker(self.outcome).filter(|_| marker(self.intervention).is_none()) {
            let outcome = cut::before(it.before, "more, better").unwrap_or(it.before);
            (self.outcome, self.comparator) = (outcome, it.after);
        } else if let Some(it) = marker(self.intervention) {
            (self.intervention, self.comparator) = (it.before, it.after);
        }
        self
    }

    pub fn tidy(self, setting: &Setting) -> Option<Pico> {
        let slots = self.parted();
        let or = |own: &str, other: &str| {
            bare(if bare(own).is_empty() { other } else { own }).to_string()
        };
        let mut pico = Pico {
            population: or(slots.population, &setting.population),
            intervention: bare(slots.intervention).into(),
            comparator: or(slots.comparator, &setting.comparator),
            outcome: or(&format!("{} {}", slots.verb, slots.outcome), &setting.outcome),
            time: setting.time.clone(),
            hypothesis: slots.hypothesis,
        };
        if !setting.title.is_empty() {
            let mut own = [&mut pico.intervention, &mut pico.outcome].into_iter();
            *own.find(|it| cut::is(it, PRONOUNS) || it.is_empty())? = setting.title.clone();
        }
        take_time(&mut pico);
        take_population(&mut pico);
        pico.intervention = arm(&pico.intervention);
        pico.comparator = arm(&pico.comparator);
        take_outcome(&mut pico);
        let is_named =
            |text: &str| text.contains(char::is_alphanumeric) && !cut::is(text, PRONOUNS);
        let may_lack_outcome = matches!(
            pico.hypothesis,
            Some(
                Hypothesis::Benefits | Hypothesis::Harms | Hypothesis::NoWorse | Hypothesis::Equals
            )
        );
        (is_named(&pico.intervention) && (is_named(&pico.outcome) || may_lack_outcome))
            .then_some(pico)
    }
}

pub fn opens_with_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        || cut::after(text, "one, two, three, four, five, six, eight, twelve").is_some()
}

fn time(text: &str) -> Option<regex::Match<'_>> {
    regex!(
        r"(?i)(?:^| )(?:(?:at|after|within|by|over) (?:(?:[0-9.]+|an?|one|two|three|four|five|six|eight|nine|ten|twelve)(?:[-‐ ]|, | to | and | or )*)+(?:minutes?|min|hours?|hrs?|h|days?|weeks?|wks?|months?|mo|years?|yrs?)(?: follow[-‐ ]up)?|at (?:day|week|month|year) [0-9]+|in the (?:long|short)[- ](?:term|run))$"
    )
    .find(text)
}

pub fn is_time(text: &str) -> bool {
    time(text).is_some_and(|it| it.start() == 0)
}

fn take_time(pico: &mut Pico) {
    // In a comparator, only "at" tells a time from the length of a treatment.
    let slots = [(&mut pico.outcome, false), (&mut pico.comparator, pico.hypothesis.is_some())];
    for (at, (slot, may_end_clause)) in slots.into_iter().enumerate() {
        let is_apt = |it: &regex::Match| at == 0 || may_end_clause && it.start() > 0;
        if let Some(found) = time(slot).filter(is_apt).map(|it| it.start()) {
            pico.time = slot.split_off(found).trim().into();
        }
    }
}

fn take_population(pico: &mut Pico) {
    let kinds = format!("{}, {}", WORDS.people, WORDS.animals);
    let (has_comparator, is_asked_whether) =
        (!pico.comparator.is_empty(), pico.hypothesis.is_some());
    let names_them = |it: &Cut| {
        let head = cut::first(it.after, &kinds);
        let is_near = |head: Cut| {
            head.before.split(' ').count() <= HEAD_WITHIN && !cut::has(head.before, "in, of, for")
        };
        !it.before.is_empty() && head.is_some_and(is_near)
    };
    // "Yield in orchards" has a setting, and "a change in lipids" has none.
    let is_setting = |it: &Cut| {
        let measures =
            format!("{}, changes, reduction, increase, decrease, improvement", WORDS.effect);
        cut::is(it.at, "in, among")
            && !it.before.is_empty()
            && cut::before(it.before, &measures).is_none()
            && cut::after(it.after, "the, a, an").is_none()
    };
    let mut found = Vec::new();
    for (at, slot) in
        [&mut pico.outcome, &mut pico.comparator, &mut pico.intervention].into_iter().enumerate()
    {
        let cuts = cut::all(slot, "in, among, for");
        let own = cuts.iter().find(|it| names_them(it));
        // The setting ends the question, so it follows the comparator if there is one.
        let is_last = |it: &Cut| match has_comparator {
            true => {
                at == 1 && (is_asked_whether || cut::before(it.before, &WORDS.of_a_study).is_some())
            }
            false => at == 0,
        };
        if let Some(it) = own.or_else(|| cuts.iter().rfind(|it| is_last(it) && is_setting(it))) {
            found.push(bare(it.after).to_string());
            *slot = bare(it.before).into();
        }
    }
    if !found.is_empty() {
        pico.population = one_line(&format!("{} {}", found.join(" "), pico.population));
        take_time(pico);
    }
}

/// "in the patients who were given aspirin" as "aspirin".
fn arm(text: &str) -> String {
    let mut text = bare(text);
    while let Some(rest) = cut::before(text, &format!("{ADVERBS}, {BE}, does, do, did")) {
        text = bare(rest);
    }
    let lead = "with, in, for, on, among, under, after, the, use of, using, taking, giving, you, we, \
        take, use, give";
    let rest = cut::skip(text, lead);
    let rest = rest.strip_prefix("a ").or(rest.strip_prefix("an ")).unwrap_or(rest);
    let given = cut::after(rest, &WORDS.people).map(|it| cut::skip(it, BE));
    let given = given
        .and_then(|it| cut::after(it, &format!("{}, get, got, take, took, receive", WORDS.given)));
    let rest = given.map_or(rest, |it| cut::skip(it, "the"));
    if rest.is_empty() { text } else { rest }.into()
}

fn take_outcome(pico: &mut Pico) {
    let mut outcome = cut::skip(bare(&pico.outcome), "the, my, your");
    while let Some(rest) = cut::before(outcome, &format!("{ADVERBS}, {BE}, or not, at all, go")) {
        outcome = bare(rest);
    }
    // "Good at preventing falls" says which way, and "good at treating gout" does not.
    if pico.hypothesis == Some(Hypothesis::Benefits) {
        let lowered =
            cut::after(outcome, "preventing, reducing, lowering, prevention of, prevent, reduce");
        let raised = cut::after(outcome, "increasing, raising, increase");
        pico.hypothesis = Some(match (lowered, raised) {
            (Some(_), _) => Hypothesis::Lowers,
            (_, Some(_)) => Hypothesis::Raises,
            _ => Hypothesis::Benefits,
        });
        let plain =
            "treating, improving, relieving, managing, treatment of, treat, a treatment for";
        outcome = lowered.or(raised).unwrap_or(cut::skip(outcome, plain));
    }
    let mut outcome = outcome.to_string();
    if cut::after(&outcome, &WORDS.people)
        .is_some_and(|it| it.is_empty() || cut::after(it, "with, who").is_some())
    {
        pico.population = std::mem::take(&mut outcome);
    } else if bare(cut::skip(&outcome, &WORDS.vague)).is_empty() {
        outcome.clear();
    }
    // In "injections for tennis elbow", the condition is what they are to help.
    let condition = cut::inner(&pico.intervention, "for").filter(|it| !opens_with_number(it.after));
    if let Some(it) = condition.filter(|_| pico.hypothesis.is_some() && pico.population.is_empty())
    {
        (pico.intervention, pico.population) = (it.before.into(), it.after.into());
    }
    pico.outcome = outcome;
}

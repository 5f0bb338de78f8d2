//! A study's intervention and comparator. Fitted models rank the phrases of its title and
//! abstract, by where each stands and how its words are used elsewhere.

use super::mentions::Mentions;
use super::paper::{Field, Paper, Sentence};
use super::phrases::{self, after, before};
use super::ranker::{self, Choice};
use super::tokens::{self, Token};
use super::vocabulary::{Class, VOCABULARY};
use inquest_document::words;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub const INTERVENTION: &str = "intervention";
pub const COMPARATOR: &str = "comparator";
const MAX_SENTENCES: usize = 30;
/// An abbreviation is spelled out if that takes at most this many words.
const LONG_FORM_WORDS: usize = 5;

pub fn read(paper: &Paper) -> [Option<Field<String>>; 2] {
    let arms = Arms::new(paper);
    let pick = |model, choices: Vec<Choice>| {
        let (at, confidence) = ranker::best(model, &choices)?;
        let sentence = arms.sentences[choices[at].sentence];
        Some(paper.phrase(sentence, choices[at].text.clone(), confidence))
    };
    let Some(intervention) = pick(INTERVENTION, arms.interventions()) else { return [None, None] };
    let comparator = pick(COMPARATOR, arms.comparators(&intervention.value));
    [Some(intervention), comparator.filter(|it| !is_a_lack(&it.value))]
}

/// "No treatment" is an arm, and "no data" is not.
fn is_a_lack(name: &str) -> bool {
    matches!(&tokens::split(name)[..], [first, .., last]
        if first.is(&["no", "without"]) && last.class == Class::Outcome)
}

struct Phrase {
    sentence: usize,
    range: Range<usize>,
    terms: BTreeSet<String>,
    choice: Choice,
}

pub struct Arms<'a> {
    sentences: Vec<&'a Sentence<'a>>,
    mentions: Mentions,
    phrases: Vec<Phrase>,
}

impl<'a> Arms<'a> {
    pub fn new(paper: &'a Paper) -> Self {
        let sentences = Vec::from_iter(paper.summary.iter().take(MAX_SENTENCES));
        let mentions = Mentions::new(&sentences);
        let mut arms = Self { sentences, mentions, phrases: Vec::new() };
        for (index, sentence) in arms.sentences.iter().enumerate() {
            let (tokens, is_result) = (sentence.tokens(), sentence.is_result());
            for range in phrases::find(tokens) {
                // A result names many things, of which only the groups may be arms.
                let near = &tokens[range.start.saturating_sub(2)..tokens.len().min(range.end + 1)];
                let is_group =
                    |it: &Token| matches!(it.class, Class::Arm | Class::Control | Class::Versus);
                if !is_result || near.iter().any(is_group) {
                    arms.phrases.push(arms.phrase(index, range));
                }
            }
        }
        arms.note_repeats();
        arms
    }

    /// A name recurs whole, where a chance run of words does not.
    fn note_repeats(&mut self) {
        let mut uses = BTreeMap::<_, BTreeSet<usize>>::new();
        for phrase in &self.phrases {
            uses.entry(phrase.terms.clone()).or_default().insert(phrase.sentence);
        }
        for phrase in &mut self.phrases {
            let uses = &uses[&phrase.terms];
            let is_assigned = |&at: &usize| at > 0 && self.sentences[at].has(Class::Assign);
            phrase.choice.add("repeats", (uses.len() as f64).ln());
            phrase.choice.add("repeats_title", uses.len() > 1 && uses.contains(&0));
            phrase.choice.add("repeats_assignment", uses.len() > 1 && uses.iter().any(is_assigned));
        }
    }

    pub fn interventions(&self) -> Vec<Choice> {
        let is_treatment = |phrase: &&Phrase| {
            let tokens = self.tokens(phrase);
            let is_suffered = |it: &Token| matches!(it.class, Class::Condition | Class::Outcome);
            !tokens[0].is(&["no", "without"])
                && !tokens.last().is_some_and(is_suffered)
                && !tokens.windows(2).any(|it| is_suffered(&it[0]) && it[1].class == Class::Link)
                && !tokens.iter().all(|it| is_empty(it) || it.class == Class::Control)
        };
        self.phrases.iter().filter(is_treatment).map(|it| it.choice.clone()).collect()
    }

    pub fn comparators(&self, intervention: &str) -> Vec<Choice> {
        let own = BTreeSet::from_iter(
            tokens::split(intervention).iter().flat_map(|it| self.mentions.terms_of(it)),
        );
        let is_own = |sentence: usize, at: usize| {
            self.sentences[sentence].tokens()[at].class != Class::Therapy
                && self.mentions.terms[sentence][at].iter().any(|it| own.contains(it))
        };
        // The word that sets a phrase against the intervention, as in "X or placebo".
        let contrast = |phrase: &Phrase| {
            let tokens = self.sentences[phrase.sentence].tokens();
            let sets_apart = |&at: &usize| {
                !tokens[at].is_aside
                    && (tokens[at].class == Class::Versus || tokens[at].is(&["or", "and", "with"]))
            };
            let Range { start, end } = phrase.range;
            let left = (start.saturating_sub(4)..start).rev().find(sets_apart);
            let left = left
                .filter(|&at| (at.saturating_sub(20)..at).any(|it| is_own(phrase.sentence, it)));
            let right =
                (end..tokens.len()).filter(|&at| !tokens[at].is_aside).take(3).find(sets_apart);
            let right = right
                .filter(|&at| (at..tokens.len().min(at + 6)).any(|it| is_own(phrase.sentence, it)));
            [left, right].map(|it| it.map(|at| tokens[at].tag()))
        };
        let contrasts = Vec::from_iter(self.phrases.iter().map(contrast));
        let mut opposed = BTreeMap::<_, BTreeSet<usize>>::new();
        for (phrase, _) in
            self.phrases.iter().zip(&contrasts).filter(|it| it.1.iter().any(Option::is_some))
        {
            opposed.entry(&phrase.terms).or_default().insert(phrase.sentence);
        }
        let choice = |(phrase, [left, right]): (&Phrase, &[Option<String>; 2])| {
            let mut choice = phrase.choice.clone();
            let shared = phrase.terms.intersection(&own).count();
            choice.add("shared", shared as f64 / phrase.terms.len().max(1) as f64);
            choice.add("holds_intervention", shared == own.len());
            choice.add("is_intervention", phrase.terms == own);
            choice.add(
                "opposed",
                (opposed.get(&phrase.terms).map_or(0, BTreeSet::len) as f64).ln_1p(),
            );
            left.iter().for_each(|it| choice.tag("follows_intervention", it));
            right.iter().for_each(|it| choice.tag("precedes_intervention", it));
            choice
        };
        let is_other = |phrase: &Phrase| {
            let tokens = self.tokens(phrase);
            let has_dose = tokens.iter().any(|it| it.class == Class::Measure);
            (phrase.terms != own || has_dose && phrase.choice.text != intervention)
                && !tokens.iter().all(|it| {
                    is_empty(it)
                        || it.is(&["standard", "usual", "routine", "conventional", "alone"])
                            && tokens.len() == 1
                })
        };
        self.phrases.iter().zip(&contrasts).filter(|it| is_other(it.0)).map(choice).collect()
    }

    fn tokens(&self, phrase: &Phrase) -> &[Token] {
        &self.sentences[phrase.sentence].tokens()[phrase.range.clone()]
    }

    fn phrase(&self, index: usize, range: Range<usize>) -> Phrase {
        let sentence = self.sentences[index];
        let tokens = sentence.tokens();
        let is_shown = |at: &usize| tokens[*at].is_aside == tokens[range.start].is_aside;
        let own = Vec::from_iter(range.clone().filter(is_shown).map(|at| &tokens[at]));
        let terms = range.clone().filter(is_shown).flat_map(|at| &self.mentions.terms[index][at]);
        let terms = BTreeSet::from_iter(terms.cloned());
        let mut text = sentence.words(range.start, range.end);
        let long = self.mentions.long_forms.get(&text.to_lowercase());
        if let Some(long) = long.filter(|it| it.split(' ').count() <= LONG_FORM_WORDS) {
            text = format!("{long} ({text})");
        }
        let mut choice = Choice::new(text, index);
        describe(&mut choice, &own);
        self.place(&mut choice, index, &range);
        self.weigh_usage(&mut choice, &terms);
        Phrase { sentence: index, range, terms, choice }
    }

    /// Where the phrase stands.
    fn place(&self, choice: &mut Choice, index: usize, range: &Range<usize>) {
        let sentence = self.sentences[index];
        let tokens = sentence.tokens();
        let two = |tokens: &mut dyn Iterator<Item = &Token>| {
            [(); 2].map(|()| tokens.next().map_or("none".into(), Token::tag))
        };
        let [left, left2] = two(&mut before(tokens, range.start));
        let [right, right2] = two(&mut after(tokens, range.end));
        let earlier = |class| tokens[..range.start].iter().any(|it| it.class == class);
        let kind = match () {
            () if sentence.is_title() => "title",
            () if earlier(Class::Assign) => "assignment",
            () if earlier(Class::Compare) || earlier(Class::Effect) => "aim",
            () if sentence.is_result() => "result",
            () => "other",
        };
        choice.tag("in", kind);
        choice.tag("left", &left);
        choice.tag("right", &right);
        choice.tag("left_two", &format!("{left2} {left}"));
        choice.tag("right_two", &format!("{right} {right2}"));
        choice.tag(&format!("{kind}_left"), &left);
        choice.tag(&format!("{kind}_right"), &right);
        let rank = self.phrases.iter().rev().take_while(|it| it.sentence == index);
        let rank = rank.filter(|it| it.range.end <= range.start).count();
        choice.add(&format!("{kind}_first"), rank == 0);
        choice.add(&format!("{kind}_after_people"), earlier(Class::People));
        choice.add(&format!("{kind}_after_versus"), earlier(Class::Versus));
        choice.add(
            &format!("{kind}_after_or"),
            tokens[..range.start].iter().any(|it| it.lower == "or"),
        );
        let is_circumstance = |it: &Token| it.is(&["in", "for", "on", "after", "among", "during"]);
        choice.add(
            &format!("{kind}_circumstance"),
            tokens[..range.start].iter().any(is_circumstance),
        );
        let joins = tokens[range.clone()].iter().any(|it| it.is(&["and", "with"]));
        choice.add("joins_compared", joins && earlier(Class::Compare));
        let control_group =
            |it: &[Token]| it[0].class == Class::Control && it[1].class == Class::Arm;
        let given = &tokens[range.start.saturating_sub(9)..range.start];
        choice.add(
            "given_to_controls",
            given.windows(2).any(control_group) || given.iter().any(|it| it.lower == "controls"),
        );
        let next = &tokens[range.end..tokens.len().min(range.end + 3)];
        choice.add(
            "glossed_control",
            next.iter().any(|it| it.is_aside && it.class == Class::Control),
        );
        choice.add("glossed_size", next.iter().any(|it| it.lower == "n"));
        choice.add(
            "glossed_short",
            next.iter().any(|it| it.is_aside && it.class == Class::Abbreviation),
        );
        choice.add("aside", tokens[range.start].is_aside);
        choice.add("elsewhere", !sentence.is_own);
        choice.add("late", index as f64 / self.sentences.len() as f64);
    }

    /// How the paper uses the phrase's words.
    fn weigh_usage(&self, choice: &mut Choice, terms: &BTreeSet<String>) {
        let usages = Vec::from_iter(terms.iter().filter_map(|it| self.mentions.usage.get(it)));
        let mut places = BTreeMap::<&str, usize>::new();
        for place in usages.iter().flat_map(|it| &it.places) {
            *places.entry(place).or_default() += 1;
        }
        for (place, count) in places {
            choice.tag("any", place);
            choice.add(&format!("share={place}"), count as f64 / usages.len() as f64);
            choice.add(&format!("all={place}"), count == usages.len());
        }
        choice.add(
            "most_places",
            (usages.iter().map(|it| it.places.len()).max().unwrap_or(0) as f64).ln_1p(),
        );
        let spreads = usages.iter().map(|it| it.sentences.len() as f64);
        choice.add("commonest", spreads.clone().fold(1.0, f64::max).ln());
        choice.add("rarest", spreads.reduce(f64::min).unwrap_or(1.0).ln());
    }
}

/// Whether a word says nothing of what an arm was given, as in "treatment group B".
fn is_empty(token: &Token) -> bool {
    matches!(token.class, Class::Arm | Class::Link | Class::Number)
        || token.lower.len() == 1
        || words::listed(&VOCABULARY.empty, &token.lower)
}

/// What the phrase is made of.
fn describe(choice: &mut Choice, tokens: &[&Token]) {
    let Some((first, last)) = tokens.first().zip(tokens.last()) else { return };
    choice.tag("first", &first.tag());
    choice.tag("last", &last.tag());
    choice.tag("length", &tokens.len().min(6).to_string());
    for tag in BTreeSet::from_iter(tokens.iter().map(|it| it.tag())) {
        choice.tag("has", &tag);
    }
    for token in tokens.iter().filter(|it| it.class == Class::Control) {
        choice.tag("control", &token.lower);
    }
}

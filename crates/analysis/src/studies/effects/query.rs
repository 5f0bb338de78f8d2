//! A question in one paper's terms.

use super::arms::{Arms, SIDES, Side};
use super::paper::{Paper, Part};
use super::phrase::{Hit, Phrase};
use super::timing::{self, Time};
use super::tokens::{self, Token};
use super::vocabulary::{WORDS, valence};
use super::word_weights::SLIGHT;
use super::{allocation, synonyms};
use inquest_core::record::{Exclusion, Pico};

/// A paper has an arm if it has this much of the arm's name.
const LEAST_COVER: f64 = 0.5;
/// A paper that names no other arm is taken to have compared with nothing.
const UNNAMED_CONTROL: f64 = 0.7;

pub struct Query<'a> {
    pub paper: &'a Paper<'a>,
    pub asked: &'a Pico,
    pub arms: Arms,
    /// Empty if the paper's main result is wanted.
    pub outcome: Phrase,
    /// What the main result is likely to be about: the paper's primary outcome, or its title.
    pub subject: Phrase,
    /// The words of the outcome that the title has, which a result need not repeat.
    pub in_title: Vec<Hit>,
    pub valence: f64,
    pub times: Vec<Time>,
    /// Whether the paper is about the treatment, by its title, its opening or its close.
    pub is_subject: bool,
    /// Whether a control is wanted, and the title sets the treatment against something else.
    pub is_head_to_head: bool,
    /// Whether the paper says that the treatment was assigned at random.
    pub is_assigned: bool,
}

impl<'a> Query<'a> {
    pub fn new(asked: &'a Pico, paper: &'a Paper<'a>) -> Self {
        let words = tokens::split(&asked.outcome);
        let mut times = timing::find(&tokens::split(&asked.time));
        times.extend(timing::find(&words));
        let says_nothing =
            |it: &Token| !it.is_content() || WORDS.generic.has(it) || timing::unit(it).is_some();
        let is_generic = words.iter().all(says_nothing);
        let outcome =
            if is_generic { Phrase::default() } else { Phrase::new(&asked.outcome, paper) };
        let primary = paper.lines.iter().filter(|it| it.part == Part::Setup).find(|it| {
            it.tokens
                .windows(2)
                .any(|it| it[0].is_any(&["primary", "main"]) && WORDS.filler.has(&it[1]))
        });
        let subject = primary.map_or(&paper.document.meta.title[..], |it| it.text);
        let subject = Phrase::new(if is_generic { subject } else { "" }, paper);
        let (arms, in_title) = (Arms::new(asked, paper), outcome.hits(&paper.title));
        // A title may give only the setting, and leave the treatment to the opening or the close.
        let mut ends = paper.lines.iter().take(2).chain(paper.lines.last());
        let is_framed = !is_generic
            && !arms.is_named(Side::Other, &paper.title)
            && ends.any(|it| arms.is_named(arms.treated, &it.tokens));
        let is_subject = paper.title.is_empty()
            || is_framed
            || asked.intervention.is_empty()
            || arms.is_named(arms.treated, &paper.title);
        let is_assigned = paper.setup().any(|it| is_random(it) && arms.is_named(arms.treated, it));
        let valence = valence(&outcome.tokens);
        let titled = arms.mentions(&paper.title, &|_| false);
        let has = |side: Side| titled.iter().any(|it| it.side == side);
        let is_versus = paper.title.iter().any(|it| it.is_any(&["versus", "vs"]))
            && !has(arms.treated.opposite())
            && !WORDS.ordinary.is_in(&paper.title);
        let is_head_to_head = arms.control.is_some()
            && (asked.hypothesis.is_some() || !asked.comparator.is_empty())
            && (is_versus || has(Side::Other) && WORDS.head_to_head.is_in(&paper.title));
        Self {
            paper,
            asked,
            arms,
            valence,
            outcome,
            subject,
            in_title,
            times,
            is_subject,
            is_head_to_head,
            is_assigned,
        }
    }

    pub fn has_third_arm(&self) -> bool {
        self.arms.is_named(Side::Other, &self.paper.title)
    }

    /// How much of each arm's name the paper has where it speaks of its own study.
    pub fn arm_covers(&self) -> [f64; 2] {
        let paper = self.paper;
        [0, 1].map(|at| {
            let (phrase, side) = (&self.arms.phrases[at], SIDES[at]);
            let is_measure = WORDS.measured.is_in(&phrase.tokens);
            let given = |tokens: &[Token]| {
                let mut hits = phrase.hits(tokens);
                hits.retain(|it| is_measure || !is_measured(tokens, it));
                hits
            };
            let cover = phrase.cover(&Vec::from_iter(paper.own_words().flat_map(given)));
            match () {
                () if self.arms.control == Some(side) => self.control_cover(phrase, cover),
                () if paper.is_whole || self.was_tried(phrase, side) => cover,
                () => 0.0,
            }
        })
    }

    /// An abstract may name a thing in passing, or only observe its level.
    fn was_tried(&self, phrase: &Phrase, side: Side) -> bool {
        let paper = self.paper;
        let title = || std::iter::once(&paper.title[..]);
        let names = |tokens: &[Token]| self.arms.has_own_name(side, tokens);
        let mentions = |tokens: &[Token]| {
            self.arms.mentions(tokens, &|_| false).iter().any(|it| it.side == side)
        };
        // "Patients in whom physiotherapy had failed" gives it to no arm.
        let is_of_arms = |tokens: &[Token]| {
            is_random(tokens)
                || [&WORDS.groups, &WORDS.pivots, &WORDS.head_to_head]
                    .iter()
                    .any(|it| it.is_in(tokens))
        };
        // "Twelve months of treatment" has no word that a paper need repeat.
        let needs_arm = side == Side::Comparator && phrase.has_name();
        let is_named = self.arms.lesser == Some(side)
            || phrase.cover(&phrase.hits(&paper.title)) >= LEAST_COVER
            || !needs_arm && (paper.findings().any(mentions) || paper.findings().next().is_none())
            || paper.own_words().any(|it| names(it) && is_of_arms(it));
        let is_given = title().chain(paper.setup()).any(|it| WORDS.giving.is_in(it))
            || paper.setup().next().is_none();
        let is_background = self.asked.hypothesis.is_some()
            && self.arms.control.is_some()
            && allocation::is_of_another(paper, phrase);
        is_named && !is_background && (is_given || !WORDS.giving.is_in(&phrase.tokens))
    }

    fn control_cover(&self, phrase: &Phrase, cover: f64) -> f64 {
        let paper = self.paper;
        let is_named = phrase.weights.iter().any(|it| *it > SLIGHT);
        let is_ordinary =
            WORDS.ordinary.is_in(&phrase.tokens) && WORDS.ordinary.is_in(&paper.title);
        let is_active = phrase.tokens.iter().any(|it| it.is("active"));
        match () {
            () if self.has_only_a_rival() || self.lacks_placebo(phrase) => 0.0,
            () if is_ordinary || paper.own_words().any(|it| WORDS.control.is_in(it)) => 1.0,
            () if is_named && cover >= LEAST_COVER => cover,
            () if WORDS.head_to_head.is_in(&paper.title) && !paper.is_whole && !is_active => 0.0,
            () => UNNAMED_CONTROL,
        }
    }

    /// Whether nothing but a placebo will do, and an abstract tells of none.
    fn lacks_placebo(&self, control: &Phrase) -> bool {
        !self.paper.is_whole
            && WORDS.placebos.is_in(&control.tokens)
            && !control.tokens.iter().any(|it| it.is_any(&["or", "/"]))
            && !self.paper.own_words().any(|it| WORDS.placebos.is_in(it))
    }

    /// In a trial of "enalapril and beta blockers", the "conventional treatment" is a drug.
    fn has_only_a_rival(&self) -> bool {
        let (paper, title) = (self.paper, &self.paper.title);
        let is_inert = |tokens: &[Token]| {
            WORDS
                .control
                .find_all(tokens)
                .any(|it| WORDS.active_controls.at(tokens, it.start).is_none())
        };
        let is_rival = |at: usize| {
            synonyms::is_treatment(&title[at..])
                && self.arms.phrases[0].hits(&title[at..]).iter().all(|it| it.at.start > 0)
                && self.outcome.hits(&title[at..]).iter().all(|it| it.at.start > 0)
        };
        let is_listed =
            |at: usize| title.get(at).is_some_and(|it| it.is_any(&["and", "or", "versus", "vs"]));
        let own = self.arms.mentions(title, &|_| false);
        let mut own = own.iter().filter(|it| it.side == self.arms.treated);
        self.asked.hypothesis.is_some()
            && self.asked.comparator.is_empty()
            && !paper.is_whole
            && own.any(|it| {
                let (before, after) = (it.at.start.saturating_sub(1), it.at.end);
                is_listed(after) && is_rival(after + 1)
                    || is_listed(before) && (before.saturating_sub(2)..before).any(is_rival)
            })
            && !paper.own_words().any(is_inert)
            && !paper.findings().any(|it| it.iter().any(|it| it.is_any(&["control", "controls"])))
    }

    /// Whether an abstract ends long before the time that was asked about.
    fn is_too_short(&self) -> bool {
        let times = Vec::from_iter(self.paper.own_words().flat_map(timing::find));
        let is_early = |it: &Time| self.times.iter().all(|asked| it.is_long_before(asked));
        !self.paper.is_whole
            && !self.times.is_empty()
            && !times.is_empty()
            && times.iter().all(is_early)
    }

    /// What the paper lacks.
    pub fn exclusion(&self, covers: [f64; 2]) -> Option<Exclusion> {
        let lacks = |side: Side| covers[usize::from(side == Side::Comparator)] < LEAST_COVER;
        match () {
            () if lacks(Side::Intervention) => Some(Exclusion::OtherIntervention),
            () if lacks(Side::Comparator) => Some(Exclusion::OtherComparator),
            () if self.is_too_short() => Some(Exclusion::OtherOutcome),
            () => None,
        }
    }
}

fn is_random(tokens: &[Token]) -> bool {
    tokens.iter().any(|it| it.word.starts_with("random"))
}

fn is_measured(tokens: &[Token], hit: &Hit) -> bool {
    let beside = &tokens[hit.at.start.saturating_sub(2)..(hit.at.end + 1).min(tokens.len())];
    WORDS.measured.is_in(beside)
}

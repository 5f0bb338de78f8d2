//! Whether a clause of an abstract is about the comparison that was asked for.
//!
//! A whole paper says a thing many times, so its clauses can outvote a stray one. An abstract may
//! have one clause on the outcome, and that of another treatment.

use super::arms::{Mention, SIDES, Side};
use super::clause::Clause;
use super::query::Query;
use super::vocabulary::WORDS;
use super::wording::Roles;

pub struct Attribution<'a> {
    pub clause: &'a Clause<'a>,
    /// The clause that names its outcome, which may be itself.
    pub source: &'a Clause<'a>,
    pub roles: Roles,
    pub query: &'a Query<'a>,
}

impl Attribution<'_> {
    pub fn is_of_another(&self) -> bool {
        let Roles { subject, reference, .. } = self.roles;
        [subject, reference].contains(&Some(Side::Other))
            || self.is_against_a_rival()
            || self.lacks_an_arm()
            || self.is_of_a_third_arm()
            || self.is_without_the_treatment()
            || self.is_of_no_treatment()
            || self.is_beside_another()
            || !self.query.is_subject && !self.names_the_treatment()
    }

    /// Whether the sentence, or the one that names its outcome, has this arm.
    fn has(&self, side: Side) -> bool {
        [self.clause, self.source]
            .iter()
            .any(|it| it.sentence.mentions.iter().any(|it| it.side == side))
    }

    /// It leaves an arm unnamed, and there is reason to think that it is not of both.
    fn lacks_an_arm(&self) -> bool {
        let (Query { arms, asked, paper, outcome, .. }, sentence) =
            (self.query, self.clause.sentence);
        let words = &sentence.tokens[self.clause.range.clone()];
        let is_against_unknown = self.roles.has_unknown_reference && !WORDS.between.is_in(words);
        // Among other arms, only their names show that a main result is of these two.
        let needs_names = arms.are_active()
            && outcome.is_empty()
            && !SIDES.iter().all(|it| arms.has_own_name(*it, &paper.title));
        !asked.intervention.is_empty()
            && (is_against_unknown && !SIDES.iter().all(|it| self.has(*it))
                || needs_names && !SIDES.iter().all(|it| arms.is_named(*it, sentence.tokens)))
    }

    /// Beside a third arm, a clause must name the two, and its likeness must not be to the third.
    fn is_of_a_third_arm(&self) -> bool {
        let Clause { sentence, range, .. } = self.clause;
        let is_likened = sentence.nulls.iter().filter(|it| range.contains(it)).any(|&null| {
            sentence
                .mentions_in(&(range.start..null))
                .last()
                .is_some_and(|it| it.side == Side::Other)
        });
        self.query.arms.are_active()
            && self.has(Side::Other)
            && (self.clause.arms_named() < 2 || is_likened)
    }

    /// It compares the treatment with something other than the comparator.
    fn is_against_a_rival(&self) -> bool {
        let (Clause { sentence, range, .. }, arms) = (self.clause, &self.query.arms);
        let between = range.clone().find(|&at| sentence.tokens[at].is("between"));
        let is_paired = between.is_some_and(|at| sentence.names(arms.treated, &(at..range.end)));
        let is_against_it =
            self.roles.reference == Some(arms.treated) && self.roles.subject.is_none();
        let has_rival = self.query.is_head_to_head
            || self.has(Side::Other)
            || is_paired && self.query.asked.comparator.is_empty();
        // "It did as well as the other drug, and better than placebo" is no null result.
        let is_likened = self.clause.is_null()
            && self.has(Side::Other)
            && !sentence.names(arms.treated.opposite(), range);
        between.is_some() && sentence.names(Side::Other, range) && self.clause.arms_named() < 2
            || arms.control.is_some()
                && (is_against_it || is_likened || has_rival && !self.has(arms.treated.opposite()))
    }

    /// With no control in sight, it likens something to the treatment, or tells of a mixture.
    fn is_beside_another(&self) -> bool {
        let (Clause { sentence, range, .. }, query) = (self.clause, self.query);
        let (tokens, treated) = (sentence.tokens, query.arms.treated);
        let is_likened = sentence.mentions_in(range).any(|it| {
            it.side == treated
                && matches!(&tokens[..it.at.start], [.., a, b] if WORDS.alike.has(a) && b.is("to"))
        });
        let is_one_thing = !query.arms.phrases[0]
            .tokens
            .iter()
            .any(|it| WORDS.combined.has(it) || it.is_any(&["and", "plus", "with", "+"]));
        let is_mixture = is_one_thing && WORDS.mixtures.is_in(&tokens[range.clone()]);
        query.asked.hypothesis.is_some()
            && query.arms.control.is_some()
            && !self.has(treated.opposite())
            && (is_likened || is_mixture && self.clause.is_null())
    }

    /// It tells of the body's own level of the substance, or of the time after it was stopped.
    fn is_of_no_treatment(&self) -> bool {
        let (sentence, query) = (self.clause.sentence, self.query);
        let (tokens, asked) = (sentence.tokens, &query.arms.phrases[0].tokens);
        let own =
            Vec::from_iter(sentence.mentions.iter().filter(|it| it.side == query.arms.treated));
        let is_stopped =
            |it: &&Mention| WORDS.stopping.find_all(tokens).any(|words| words.end == it.at.start);
        let is_level = |it: &&Mention| {
            WORDS
                .measured
                .is_in(&tokens[it.at.start.saturating_sub(1)..tokens.len().min(it.at.end + 1)])
                && sentence.hits_in(&(it.at.end..it.at.end + 1)).next().is_none()
        };
        query.asked.hypothesis.is_some()
            && query.asked.comparator.is_empty()
            && (own.iter().any(is_stopped) && !WORDS.stopping.is_in(asked)
                || !own.is_empty() && own.iter().all(is_level) && !WORDS.measured.is_in(asked))
    }

    /// It leaves the treatment out, and tells of a third arm or of what goes with the outcome.
    fn is_without_the_treatment(&self) -> bool {
        let (Clause { sentence, range, .. }, query) = (self.clause, self.query);
        let (words, treated) = (&sentence.tokens[range.clone()], query.arms.treated);
        let is_association = self.clause.arms_named() == 0
            && WORDS.associations.is_in(words)
            && !sentence.names(treated, &(0..range.end))
            && !query.paper.title.is_empty();
        let opens_with_rival = !sentence.tokens.is_empty()
            && sentence.is_topic(0)
            && query.paper.title.iter().any(|it| it.term == sentence.tokens[0].term)
            && sentence.hits_in(&(0..3)).next().is_none()
            && [&WORDS.burdens, &WORDS.boons].iter().all(|it| it.at(sentence.tokens, 0).is_none());
        let is_of_another = match self.has(treated.opposite()) {
            true => opens_with_rival && query.arms.control.is_some(),
            false => self.roles.has_unknown_reference && !WORDS.groups.is_in(words),
        };
        is_association || !self.has(treated) && (is_of_another || query.has_third_arm())
    }

    /// In a paper on something else, a result that does not name the treatment is of that.
    fn names_the_treatment(&self) -> bool {
        let (Clause { sentence, range, .. }, arms) = (self.clause, &self.query.arms);
        let is_of_control = self.clause.arms_named() == 1 && !sentence.names(arms.treated, range);
        let names = |it: &Clause| arms.is_named(arms.treated, it.sentence.tokens);
        !is_of_control
            && match self.query.is_assigned {
                true => self.has(arms.treated),
                false => {
                    !self.query.outcome.is_empty() && (names(self.clause) || names(self.source))
                }
            }
    }
}

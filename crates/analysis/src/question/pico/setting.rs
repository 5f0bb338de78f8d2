//! Parts the clause that asks from what surrounds it: a description of the patient, an opening
//! phrase, a title, or the answers to choose from.

use super::cut::{self, bare};
use super::vocabulary::{MOVES, WHICH_WAY, WORDS};
use inquest_common::regex;

pub const BE: &str = "is, are, was, were";
pub const DO: &str = "does, do, did, can, could, will, would, may, might";
pub const DESCRIBE: &str = "characterize, characterise, describe";
const COURTESIES: &str = "please, so, and, overall, tell me, can you tell me, could you tell me, \
    i want to know, i would like to know, i wonder, find out, check, determine, do we know";
const THAT: &str = "whether, if, is it true that, is there evidence that, any evidence that, \
    is there any evidence that, is there good evidence that, does the evidence show that";
const PAPERS: &str = "study, trial, paper, article, report, rct, studies, trials, evidence, \
    literature, results, authors";

#[derive(Default)]
pub struct Setting {
    pub clause: String,
    pub population: String,
    pub comparator: String,
    pub outcome: String,
    pub time: String,
    /// What a pronoun in the clause stands for.
    pub title: String,
    pub asks_which_way: bool,
}

pub fn find(text: &str) -> Option<Setting> {
    let mut setting = Setting::default();
    let text = regex!(
        r"(?i),? (?:in|according to) (?:this|the|these) (?:study|trial|paper|article|rct|studies|trials)\b"
    )
    .replace_all(text, "");
    let which_way = regex!(r"(?i),? and (?:if so,? )?(?:in which direction|which way|how)\W*$");
    setting.asks_which_way = which_way.is_match(&text);
    let text = setting.without_choices(&which_way.replace(&text, ""));
    // What follows the question mark may only ask for pooling or describe the patient.
    let (mut clause, rest) = text.split_once('?').unwrap_or((&text, ""));
    if rest.contains('?') || regex!(r", and (?:why|how|what|who|when)\b").is_match(clause) {
        return None;
    }
    if cut::has(rest, &WORDS.people) {
        setting.population = described(rest);
    }
    let opens = format!("{BE}, {DO}, how, what, why, which, who, when, where, {THAT}, {DESCRIBE}");
    let mut arms = "";
    loop {
        clause = cut::skip(bare(clause), COURTESIES);
        let is_break = |it: &cut::Cut| {
            it.before.ends_with([',', '.', ':', ';', '—', '–', '-']) || it.before.is_empty()
        };
        let Some(start) = cut::all(clause, &opens).into_iter().find(is_break) else { break };
        if start.before.is_empty() {
            break;
        }
        match names_arms(start.before) {
            true => arms = bare(start.before),
            false => setting.take_opening(start.before)?,
        }
        clause = &clause[start.before.len()..];
    }
    setting.clause = match cut::after(clause, THAT) {
        Some(statement) => format!("{} {statement}", super::frames::STATED),
        None => format!("{clause} {arms}").trim().into(),
    };
    Some(setting)
}

/// "Comparing A with B," and "With A rather than B," mean the same at the end of the clause.
fn names_arms(opening: &str) -> bool {
    let has_both = cut::inner(opening, &WORDS.versus).is_some_and(|it| !it.before.ends_with(','));
    cut::after(opening, "comparing, when comparing").is_some()
        || has_both && cut::after(opening, "with, in, after, among").is_some()
}

impl Setting {
    /// Puts one word in the place of "higher, lower or the same", or drops it if it stands apart.
    fn without_choices(&mut self, text: &str) -> String {
        let (words, verbs) = (&*WORDS, &WORDS.verbs);
        let moves = [&verbs.raises, &verbs.lowers, &verbs.benefits, &verbs.harms];
        let moves = moves.map(String::as_str).join(",");
        let ways = [&words.more, &words.less, &words.better, &words.worse, &words.same];
        let options = format!("{moves},{}", ways.map(String::as_str).join(","));
        for start in cut::all(text, &options) {
            let (mut rest, mut has_or, mut count) = (start.after, false, 1);
            let mut has_other = false;
            while rest.starts_with([',', '/']) || cut::after(rest, "or").is_some() {
                let joined = rest.trim_start_matches([',', '/', ' ']);
                let next =
                    cut::skip(joined, "or, significantly, was there, is there, was it, a, an");
                let Some(option) = cut::first(next, &options).filter(|it| it.before.is_empty())
                else {
                    break;
                };
                has_or |= rest.starts_with('/') || cut::after(joined, "or").is_some();
                has_other |= side(option.at) != side(start.at);
                (rest, count) = (option.after, count + 1);
            }
            // "Prevent or reduce" offers no choice.
            if !has_other || !has_or && count < 3 {
                continue;
            }
            self.asks_which_way = true;
            let stands_apart = start.before.ends_with([':', '?', '—', '–', '-', ',', ';']);
            if stands_apart && bare(rest).is_empty() {
                return bare(start.before.trim_end_matches('-')).into();
            }
            let is_verb = cut::is(start.at, &moves) && !cut::is(start.at, "lower")
                || cut::is(start.at, "lower")
                    && cut::has(&text[..text.len() - rest.len()], "raise, increase");
            return format!("{} {} {rest}", start.before, if is_verb { MOVES } else { WHICH_WAY });
        }
        text.into()
    }

    /// `None` if the words before the clause change its sense in a way that is not understood.
    fn take_opening(&mut self, opening: &str) -> Option<()> {
        let is_title = !opening.ends_with(',');
        let opening = bare(opening.trim_end_matches('-'));
        let marker = cut::first(opening, &format!("{}, against", WORDS.versus));
        if let Some(marker) = marker.filter(|it| it.before.is_empty()) {
            self.comparator = marker.after.into();
        } else if let Some(outcome) = cut::after(opening, &WORDS.regarding) {
            self.outcome = outcome.into();
        } else if super::slots::is_time(opening) {
            self.time = opening.into();
        } else if cut::has(opening, &WORDS.people) || cut::has(opening, &WORDS.animals) {
            // "In adults, compared with placebo, does…" has two openings.
            let own = marker.filter(|it| it.before.ends_with(','));
            self.comparator = own.map_or("", |it| it.after).into();
            self.population = described(own.map_or(opening, |it| it.before));
        } else if cut::has(opening, PAPERS) || super::asks_to_pool(opening) {
        } else if let Some(place) = cut::after(opening, "in, for, among") {
            self.population = place.into();
        } else {
            self.title = is_title.then_some(opening)?.into();
        }
        Some(())
    }
}

/// 1 for more, -1 for less, and 0 for the same.
fn side(option: &str) -> i8 {
    let (words, verbs) = (&*WORDS, &WORDS.verbs);
    let is_in = |lists: &[&String]| lists.iter().any(|list| cut::is(option, list));
    match () {
        () if is_in(&[&words.same]) => 0,
        () if is_in(&[&words.more, &words.worse, &verbs.raises, &verbs.harms]) => 1,
        () => -1,
    }
}

/// The patient and the condition, without the asker's own part in the story.
fn described(text: &str) -> String {
    let text = bare(text);
    let story =
        "in, for, among, i have, i am, i'm, we have, i see, seeing, treating, my, our, a, an";
    let text = regex!(r"(?i)\b[0-9]+[- ]?(?:(?:years?|yrs?|months?)[- ]old|y/?o)\b ?")
        .replace_all(text, "");
    let first = text.split(". ").find(|it| cut::has(it, &WORDS.people)).unwrap_or(&text);
    let first = cut::inner(first, "asks, asked, wants, wonders").map_or(first, |it| it.before);
    bare(cut::skip(first, story)).into()
}

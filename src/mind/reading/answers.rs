//! Tells a sentence that answers a question from one that is merely on its topic.

use super::quotes::Candidate;
use super::{View, cues, leads};
use crate::evidence::periods::{self, Period};
use crate::evidence::roles::Role;
use crate::evidence::{names, regex, words};
use crate::mind::ask::{Need, Wants};
use crate::record::{Form, Span};

/// With every key word there, the cross-encoder need only not object; with some missing,
/// it must be sure.
const RERANK_WITH_ALL: f64 = 0.0;
const RERANK_WITH_MOST: f64 = 6.5;
const MOST: f64 = 0.7;
/// How close an amount must stand to the words that it is an amount of.
const NEAR_AMOUNT: f64 = 0.4;
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

pub fn answers(view: &View, candidate: &Candidate) -> bool {
    let ask = view.ask;
    let looks_ahead =
        regex!(r"(?i)\b(expect\w*|will|guidance|outlook|forecast\w*|plans?)\b").is_match(&ask.text);
    if !(candidate.role.asserts() || candidate.role == Role::Outlook && looks_ahead)
        || !fits_period(view, candidate)
    {
        return false;
    }
    let known = candidate.seen.with(&view.context);
    let keys = || ask.needs.iter().filter(|need| need.is_key());
    let is_on_point = keys().any(|need| !need.in_name && need.is_met(&candidate.seen))
        || keys().all(|need| need.in_name);
    // "Norvik" in the title and "cloud" in the sentence do not make "Norvik Cloud".
    let is_whole = |name: Vec<String>| {
        [&view.context, &candidate.seen]
            .iter()
            .any(|seen| name.iter().all(|term| seen.terms.contains(term)))
    };
    let has_names = ask.name_terms().all(is_whole) || super::relevance::named(view) > 0.3;
    let has_all = keys().all(|need| need.is_met(&known)) && is_on_point && has_names;
    let reranks = |least: f64| candidate.rerank.is_none_or(|score| score >= least);
    let says_enough = match (ask.form, &ask.via) {
        _ if ask.foreign.is_some() => ask.coverage(&known) >= 0.85 && candidate.coverage >= 0.5,
        // A study's finding need not repeat the question that the study as a whole is about.
        (Form::Open, _) if matches!(candidate.role, Role::Conclusion | Role::Result) => {
            ask.coverage(&view.seen) >= 0.6
                && ask.coverage(&known) >= 0.35
                && is_on_point
                && reranks(-4.0)
        }
        (Form::Open, _) => has_all && reranks(RERANK_WITH_ALL),
        (Form::Trend, _) => has_all,
        // X's own dates and places are not those of X's father.
        (_, Some(via)) => {
            candidate.seen.terms.contains(via)
                && keys().all(|need| need.is_said(&known))
                && follows_via(view, candidate, via)
        }
        _ => {
            // An amount of nearly the right thing is a wrong amount.
            let is_sure = ask.wants != Wants::Amount
                && candidate.rerank.is_some_and(|score| score >= RERANK_WITH_MOST)
                && ask.coverage(&known) >= MOST;
            let is_about_name =
                ask.names.first().is_some_and(|_| super::relevance::named(view) > 0.3);
            has_all && (reranks(RERANK_WITH_ALL) || is_about_name) || is_sure && has_names
        }
    };
    says_enough && holds_what_is_wanted(view, candidate)
}

/// In "her father, Jon, was born in Marn" the rest comes after the describing word.
fn follows_via(view: &View, candidate: &Candidate, via: &str) -> bool {
    let terms = words::terms(candidate.text);
    let at = terms.iter().position(|term| term == via).unwrap_or(0);
    let others = view.ask.needs.iter().filter(|need| need.is_key() && !need.in_name);
    others.into_iter().all(|need| terms[at..].iter().any(|term| need.is(term)))
}

fn holds_what_is_wanted(view: &View, candidate: &Candidate) -> bool {
    let (ask, text) = (view.ask, candidate.text);
    let topical: Vec<&Need> =
        ask.needs.iter().filter(|need| need.is_key() && !need.in_name).collect();
    let places: Vec<Span> =
        topical.iter().flat_map(|need| cues::places(need, text, false)).collect();
    let subject = words::term_set(view.subject());
    let is_new = |name: &Span| {
        leads::is_new(name.of(text), ask)
            && name.start > 0
            && !words::term_set(name.of(text)).is_subset(&subject)
    };
    let new_names = || names::find(text, false).into_iter().filter(is_new);
    // With no word to stand near, anywhere in the sentence will do.
    let near =
        |span: Span, least: f64| places.is_empty() || cues::closeness(&places, span, text) >= least;
    match ask.wants {
        Wants::Amount => value(view, candidate).is_some() && is_unqualified(view, candidate),
        Wants::Date => regex!(r"\b[0-9]{3,4}\b|\b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b").is_match(text),
        Wants::Place => new_names().any(|name| {
            regex!(r"(\b(in|at|near|from|on)( the)?|[0-9],) $").is_match(&text[..name.start]) && near(name, 0.4)
        }),
        Wants::Name => {
            let opens = names::find(text, false).first().is_some_and(|name| name.start == 0 && leads::is_new(name.of(text), ask));
            topical.is_empty() || opens || new_names().any(|name| near(name, 0.5))
        }
        Wants::Reason => regex!(r"(?i)\b(because|due to|driven by|owing to|as a result|result(s|ed)? (of|from)|caus(e|es|ed)|reflect\w*|attribut\w+|explain\w*|in order to|to (support|meet)|reasons?|thanks to|led to|so that)\b").is_match(text),
        Wants::Anything => true,
    }
}

/// The amount that a sentence gives for what is asked: the nearest, with money first.
pub fn value(view: &View, candidate: &Candidate) -> Option<Span> {
    let text = candidate.text;
    let topical = view.ask.needs.iter().filter(|need| need.is_key() && !need.in_name);
    let places: Vec<Span> = topical.flat_map(|need| cues::places(need, text, false)).collect();
    let closeness = |amount: &Span| {
        if places.is_empty() { 1.0 } else { cues::closeness(&places, *amount, text) }
    };
    let worth =
        |amount: &Span| closeness(amount) + f64::from(amount.of(text).starts_with(CURRENCIES));
    // "How many" asks for a count and "revenue" for a sum, and a share is neither.
    let asks = |pattern: &regex::Regex| pattern.is_match(&view.ask.text);
    let counts = asks(regex!(r"(?i)\bhow many\b"));
    let sums = asks(regex!(
        r"(?i)\b(revenues?|sales|spending|expenditures?|capex|income|profits?|cash flow|price|cost)\b"
    )) && !asks(regex!(
        r"(?i)%|\b(percent\w*|share|margin|rate|grow\w*|grew|increase|decrease|rise|fall|fast|proportion)\b"
    ));
    let fits = |amount: &Span| {
        let is_share =
            regex!(r"%|cent").is_match(amount.of(text)) || text[amount.end..].starts_with(")%");
        !(is_share && (counts || sums) || counts && amount.of(text).starts_with(CURRENCIES))
    };
    let near = amounts(text).filter(|amount| closeness(amount) >= NEAR_AMOUNT && fits(amount));
    near.max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

/// Whether a sentence speaks of the very thing asked for, and not of a part of it, as
/// "online revenue" is of "revenue".
pub fn is_unqualified(view: &View, candidate: &Candidate) -> bool {
    let (needs, text) = (&view.ask.needs, candidate.text);
    let words = words::words(text);
    let is_asked = |word: &words::Word| needs.iter().any(|need| need.is(&word.term));
    let qualifies = |before: &words::Word, word: &words::Word| {
        // A verb, or a word for the whole or for the period, leaves the thing what it is.
        let is_whole = regex!(r"(?i)^(total|net|overall|record|annual|quarter(ly)?|year(ly)?|global|world(wide)?|company|\w+(ed|ly|s)|[0-9]+|q[1-4]|fy[0-9]+)$").is_match(before.span.of(text));
        before.span.end + 1 == word.span.start && !before.is_stop && !is_whole && !is_asked(before)
    };
    let is_topic = |word: &words::Word| {
        needs.iter().any(|need| need.is_key() && !need.in_name && need.is(&word.term))
    };
    let first = words.iter().position(is_topic);
    let is_measure =
        |word: &words::Word| regex!(r"^(revenu|sale|incom|profit|margin)$").is_match(&word.term);
    // In "14% of sales" the sales are only what something else is measured against.
    let is_base = |at: usize| {
        regex!(r"(%|percent(age)?) of (\w+ )?$").is_match(&text[..words[at].span.start])
    };
    let is_part =
        |at: usize| at > 0 && is_measure(&words[at]) && qualifies(&words[at - 1], &words[at]);
    first.is_none_or(|at| !is_part(at) && !is_base(at))
}

/// The quantities in a sentence: not years, times gone by, or digits in a name.
fn amounts(text: &str) -> impl Iterator<Item = Span> {
    let pattern = regex!(
        r"(?:[$€£¥] ?|\b)[0-9]+(?:[.,·][0-9]+)*(?: ?%|(?: (?:[mb]illion|trillion|thousand|per ?cent)|bn|m)?\b)|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b"
    );
    let is_amount = move |found: &regex::Match| {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let in_name =
            regex!(r"\w \p{Lu}\w*[ -]$").is_match(before) && found.as_str().parse::<u32>().is_ok();
        let is_year = regex!(r"^(1[5-9]|20)[0-9]{2}$").is_match(found.as_str());
        !in_name && !is_year && !regex!(r"^ \w+ ago\b").is_match(after)
    };
    pattern.find_iter(text).filter(is_amount).map(|found| Span::new(found.start(), found.end()))
}

/// A sentence is about the period that it names, or else about its document's.
fn fits_period(view: &View, candidate: &Candidate) -> bool {
    let (ask, text) = (view.ask, candidate.text);
    let annual = regex!(
        r"(?i)\b(annual\w*|full[ -](fiscal )?year|(this|the|our) fiscal year|for the year|this year|(past|last) (12|twelve) months)\b"
    );
    let names_quarter =
        regex!(r"(?i)\bquarter").is_match(text) || !periods::quarters(text).is_empty();
    // "Annual revenue was … And cloud revenue was …": the second is annual too.
    let document = &view.passage.document.text;
    let paragraph = document[..candidate.span.start].rsplit('\n').next().unwrap_or_default();
    let heading = view.passage.document.place(candidate.span.start).heading.unwrap_or_default();
    let is_of_year =
        |context: &str| annual.is_match(context) && !context.to_lowercase().contains("quarter");
    // A quarter is compared with a quarter, so "up from $8 billion in fiscal 2021" is of a year.
    let from_year =
        regex!(r"(?i)\b(compared (to|with)|from)\b[^;]{0,60}\bin fiscal (year )?[0-9]{4}")
            .is_match(text);
    let is_annual =
        !names_quarter && (from_year || [text, paragraph, &heading].into_iter().any(is_of_year));
    let own = view
        .period
        .map(|period| Period { quarter: period.quarter.filter(|_| !is_annual), ..period });
    let Some(asked) = ask.period.filter(|_| !ask.since) else {
        // A series of quarters has no place for a year's total.
        return ask.form != Form::Trend || own == view.period;
    };
    let named: Vec<Period> = periods::find(text).into_iter().map(|it| it.0).collect();
    let is_asked = |period: &Period| (period.year, period.quarter) == (asked.year, asked.quarter);
    let quarters = periods::quarters(text);
    let names_other_quarter =
        !quarters.is_empty() && quarters.iter().all(|it| Some(it.0) != asked.quarter);
    // "Up from $2 billion in 2022" names a period only to compare with it.
    let compares = regex!(r"(?i)\b(compared|from|than|versus|since)\b").is_match(text);
    match own {
        _ if named.iter().any(is_asked) => true,
        _ if !named.is_empty() && !compares || names_other_quarter => false,
        Some(own) => is_asked(&own),
        None => {
            named.is_empty()
                && asked.quarter.is_none()
                && view.passage.document.meta.title.contains(&asked.year.to_string())
        }
    }
}

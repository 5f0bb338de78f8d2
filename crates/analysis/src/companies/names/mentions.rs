//! Finds the forms of names in a text, and decides which of them mean a company there.

use super::Mention;
use super::forms::{Form, Forms, Kind};
use super::known::{FILE, Names, letters};
use inquest_common::regex;
use inquest_document::firms::LEGAL_FORMS;
use inquest_document::words::{self, is_stop_word, listed};
use inquest_document::{Filing, Span, english, periods};

const MAX_NAME_WORDS: usize = 7;

/// How plainly some words name a company.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    /// Only in a list of companies.
    Listed,
    /// Also where no other company is named.
    Alone,
    Sure,
}

struct Candidate {
    mention: Mention,
    kind: Kind,
    fit: Fit,
}

impl Names {
    /// The companies that a text names, in its order. One that is named twice has two mentions.
    pub fn find<'a>(
        &self,
        text: &str,
        filings: impl IntoIterator<Item = &'a Filing>,
    ) -> Vec<Mention> {
        let forms = Forms::new(self, filings);
        let spans = Vec::from_iter(words::spans(text));
        let (mut found, mut end) = (Vec::new(), 0);
        for at in 0..spans.len() {
            if spans[at].start < end {
                continue;
            }
            let Some((span, form)) = longest(&forms, text, &spans[at..]) else { continue };
            end = span.end;
            let Some(entity) = form.entity.map(|at| &forms.entities[at]) else { continue };
            let has_filings = !entity.filed_as.is_empty();
            let (company, filed_as) = (entity.name.clone(), entity.filed_as.clone());
            let fit = fit(text, span, form, has_filings);
            if fit > Fit::No {
                let mention = extend(text, Mention { span, company, has_filings, filed_as });
                end = mention.span.end;
                found.push(Candidate { mention, kind: form.kind, fit });
            }
        }
        choose(text, found)
    }
}

/// The longest form that starts with the first of these words.
fn longest(forms: &Forms, text: &str, spans: &[Span]) -> Option<(Span, Form)> {
    let (mut key, mut best) = (String::new(), None);
    for (at, span) in spans.iter().enumerate().take(MAX_NAME_WORDS) {
        let word = letters(span.of(text));
        let gap = if at == 0 { "" } else { Span::new(spans[at - 1].end, span.start).of(text) };
        if !regex!(r"^[ &.'’!‐‑–-]{0,3}$").is_match(gap) || at == 0 && listed("the and", &word)
        {
            break;
        }
        if listed("the and", &word) {
            continue;
        }
        key += &word;
        // A possessive may be typed without its mark.
        let sloppy = || {
            let stem = key.strip_suffix('s').filter(|it| it.len() > 3 && word != "s")?;
            forms.by_key.get(stem).filter(|it| it.kind == Kind::Name && !english::is_word(&word))
        };
        let form = forms.by_key.get(&key).or_else(sloppy);
        let form = form.filter(|it| at == 0 || it.kind != Kind::Ticker || gap == ".");
        best = form.map(|it| (Span::new(spans[0].start, span.end), *it)).or(best);
    }
    best
}

fn fit(text: &str, span: Span, form: Form, has_filings: bool) -> Fit {
    let (typed, before, after) = (span.of(text), &text[..span.start], &text[span.end..]);
    let own = Vec::from_iter(words::spans(typed).map(|it| it.of(typed)));
    let owns = regex!(r"^['’]s?(?:\W|$)").is_match(after);
    let has_capital = typed.contains(char::is_uppercase)
        && words::spans(text).any(|it| it.of(text).starts_with(char::is_lowercase));
    let is_first = words::spans(before).all(|it| is_stop_word(it.of(before)));
    let is_bound = regex!(r"(?i)(?:\b(?:an?|the|its|their|our|per|each|any) |\w-)$")
        .is_match(before)
        || after.starts_with('-');
    let next = words::spans(after).next().map_or("", |it| it.of(after));
    let has_cue = |text: &str| {
        words::spans(text).any(|it| listed(&FILE.cues, it.of(text)) || is_time(it.of(text)))
    };
    let is_subject = !is_bound && is_first && has_cue(next);
    if form.kind == Kind::Ticker {
        let is_upper = !typed.contains(char::is_lowercase);
        let is_term = typed.len() < 3 || listed(&FILE.terms, typed);
        let is_word = is_stop_word(typed) || !is_term && english::is_word(typed);
        let is_placed = is_first || regex!(r"(?i)\b(?:of|for|at|did|does) $").is_match(before);
        let is_topic = regex!(r"(?i)^ (?:markets?|software|industry|sector|systems?)\b");
        return match () {
            () if before.ends_with('$') && typed.len() > 1 => Fit::Sure,
            () if is_stop_word(typed) && !(has_capital && has_filings && typed.len() > 1) => {
                Fit::No
            }
            () if !is_term && !is_word && (has_filings || is_upper || typed.len() > 3) => Fit::Sure,
            () if owns && has_filings && (is_upper || !is_word) => Fit::Sure,
            () if is_bound || is_topic.is_match(after) => Fit::No,
            () if !has_filings => Fit::Listed,
            () if is_subject => Fit::Alone,
            () if is_word && !is_upper => Fit::Listed,
            () if is_placed && has_cue(text) => Fit::Alone,
            () => Fit::Listed,
        };
    }
    let is_partial = form.kind != Kind::Name && own.len() == 1;
    let is_plain = |word: &&str| {
        english::is_word(word)
            || word.starts_with(char::is_numeric)
            || word.len() < 3
            || is_partial && english::is_name(word)
    };
    let is_phrase = own.len() > 1 && own.len() >= form.words && form.words > 1;
    let is_common = own.iter().all(is_plain) && !is_phrase;
    let goes_on = regex!(r"^[ -]\p{Lu}\p{Ll}").is_match(after);
    let follows_name = regex!(r"[\w,] \p{Lu}\p{Ll}+ $").is_match(before);
    let opens = regex!(r"(?:^|[.?!:]\s)\W*$").is_match(before);
    let is_legal = listed("inc corp corporation plc ltd", next);
    match () {
        () if before.ends_with(['$', '€', '£']) && typed.starts_with(char::is_numeric) => {
            Fit::No
        }
        () if goes_on && !is_legal && (form.kind == Kind::FirstWord || is_partial && is_common) => {
            Fit::No
        }
        () if !is_common || is_legal => Fit::Sure,
        () if is_partial && (follows_name || is_bound) => Fit::No,
        () if owns && (has_capital || !is_bound) => Fit::Sure,
        () if is_partial && has_capital && !opens || is_subject => Fit::Alone,
        () if is_partial => Fit::Listed,
        () if has_capital && !opens && !follows_name && !after.starts_with('-') => Fit::Sure,
        () if is_bound => Fit::No,
        () if has_filings && own.len() == 1 => Fit::Alone,
        () => Fit::Listed,
    }
}

fn is_time(word: &str) -> bool {
    periods::years(word).next().is_some() || !periods::quarters(word).is_empty()
}

/// Takes in a legal form and a former name. "Norvik Bottling Ltd" is not Norvik.
fn extend(text: &str, mut mention: Mention) -> Mention {
    let (start, mut end) = (mention.span.start, mention.span.end);
    let run = regex!(r"^(?: \p{Lu}\p{L}+){1,3},? (\p{L}+)").captures(&text[end..]);
    let run = run.and_then(|it| it.get(0)).map_or("", |it| it.as_str());
    let is_ending = |word: &str| listed(LEGAL_FORMS, word) || listed(&FILE.endings, word);
    let ending = words::spans(run).position(|it| is_ending(it.of(run)));
    if let Some(last) = ending.filter(|&at| at > 0).and_then(|at| words::spans(run).nth(at)) {
        let span = Span::new(start, end + last.end);
        let company = span.of(text).to_string();
        if !super::is_same(&company, &mention.company) {
            return Mention { span, company, has_filings: false, filed_as: Vec::new() };
        }
        end = span.end;
    }
    let rest = regex!(
        r"^(?:\.com)?(?:,? (?:(?i:inc|incorporated|corp|corporation|ltd|plc|llc)|Co|Company)\b)*(?:\.?(?:['’]s)? \((?i:formerly|previously|now|f/?k/?a)\b[^)]*\))?"
    );
    mention.span.end = end + rest.find(&text[end..]).map_or(0, |it| it.end());
    mention
}

fn choose(text: &str, mut found: Vec<Candidate>) -> Vec<Mention> {
    let compares = regex!(r"(?i)\b(?:vs|versus|compar\w+|than)\b").is_match(text);
    for it in found.iter_mut().filter(|it| compares && it.fit == Fit::Alone) {
        it.fit = if it.kind == Kind::Name { Fit::Sure } else { it.fit };
    }
    if found.iter().all(|it| it.fit != Fit::Sure) {
        let alone = found.iter_mut().filter(|it| it.fit == Fit::Alone);
        alone.min_by_key(|it| it.kind).into_iter().for_each(|it| it.fit = Fit::Sure);
    }
    for at in (1..found.len()).chain((1..found.len()).rev()) {
        let (a, b) = (&found[at - 1], &found[at]);
        let gap = Span::new(a.mention.span.end, b.mention.span.start).of(text);
        let is_rival = regex!(r"(?i)^ (?:vs\.?|versus) $").is_match(gap);
        let is_joined = regex!(r"(?i)^(?:['’]s)?,? (?:and|or|&) $").is_match(gap)
            || gap == ", " && regex!(r"^(?:,| and | or )").is_match(&text[b.mention.span.end..]);
        // In "Norvik and cost of sales", a word is no ticker.
        let may_join = |it: &Candidate| {
            let typed = it.mention.span.of(text);
            it.fit > Fit::Listed
                || typed.contains(char::is_uppercase)
                || it.kind != Kind::Ticker
                || it.mention.has_filings && (typed.len() < 3 || !english::is_word(typed))
        };
        let is_anchored = a.fit == Fit::Sure
            || b.fit == Fit::Sure
            || a.mention.has_filings && b.mention.has_filings;
        if is_anchored && (is_rival || is_joined && may_join(a) && may_join(b)) {
            (found[at - 1].fit, found[at].fit) = (Fit::Sure, Fit::Sure);
        }
    }
    found.into_iter().filter(|it| it.fit == Fit::Sure).map(|it| it.mention).collect()
}

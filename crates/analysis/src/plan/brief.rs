//! Plans a market brief: the request's market and company, its parts, and who takes each.

use super::split;
use crate::Draft;
use crate::companies::market::CUES;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::policy::Policy;
use inquest_core::record::{Form, MarketScope, Member, Role, Theme, Topic};
use inquest_document::names;
use inquest_document::words::{self, capital};
use std::collections::BTreeSet;

const MARKET_WORDS: usize = 5;

/// `None` for a narrow question, which keeps the plan that it has in `drafts`.
pub fn plan(question: &str, drafts: &[Draft], policy: &Policy) -> Option<Vec<Draft>> {
    let whole = one_line(question);
    let (preamble, parts) = parts(question);
    let themes = BTreeSet::from_iter(parts.iter().filter_map(|part| CUES.theme_of(part)));
    let is_listed = themes.len() > 1 && (parts.len() > 2 || !preamble.is_empty());
    let division = division(&whole);
    let is_ordered = CUES.order.is_match(&whole);
    let named = division.map(|it| it.1.into()).or_else(|| market(&preamble));
    let titled = || subject_of_brief(&whole).filter(|_| is_ordered);
    let named =
        named.or_else(|| market(opening(&whole))).or_else(titled).or_else(|| market(&whole));
    // "The consumer loan market for Top Brands" asks about neither buyers nor competitors.
    let client = named.as_ref().and_then(|market| company(&whole, market));
    let rest = named.iter().chain(&client).fold(whole.clone(), |text, it| text.replace(it, ""));
    let asked = CUES.themes.iter().filter(|it| it.asks.is_match(&rest)).count();
    let is_bare = !whole.contains('?') && drafts.first()?.topic.form == Form::Open;
    let is_broad =
        is_ordered || asked > 2 || asked == 0 && (is_bare || CUES.overview.is_match(&whole));
    if policy.plan.as_statement || !is_listed && !is_broad {
        return None;
    }
    // "I need a brief on kettles for Norvik" is about kettles.
    let framing = regex!(r"(?i)^.*?\b(on|about|into|of) | for .*");
    let bare = framing.replace_all(&preamble, "");
    let subject = split::subject(&bare);
    // The words as they were written, hyphens and all, where none of them was dropped.
    let is_whole = words::terms(&subject) == words::terms(&bare);
    let unnamed = Some(if is_whole { bare.trim_matches([' ', ':', '.']).into() } else { subject })
        .filter(|it| is_listed && !it.is_empty());
    let market = named.or(unnamed)?;
    let strategy = parts.iter().filter(|part| CUES.theme_of(part) == Some(Theme::Strategy));
    let company = strategy.chain([&whole]).find_map(|text| company(text, &market));
    let company = company.or(division.map(|it| it.0.into()));
    let scope = MarketScope { market, company, theme: None };
    let heading = Topic::new(&whole, Role::Heading, Form::Open);
    let mut topics: Vec<Topic> = match is_listed {
        true => parts
            .iter()
            .map(|it| part(&capital(it.trim_end_matches('.')), CUES.theme_of(it), &scope))
            .collect(),
        false => standard_parts(&scope).collect(),
    };
    // The size of a firm's business is its revenue, which its results give period by period.
    let is_size =
        |it: &&mut Topic| it.market.as_ref().is_some_and(|it| it.theme == Some(Theme::Size));
    if let Some(((firm, business), size)) = division.zip(topics.iter_mut().find(is_size)) {
        (size.ask, size.form) =
            (format!("How has {firm}'s {business} revenue changed?"), Form::Trend);
    }
    let root = Draft::new(Topic { market: Some(scope), ..heading }, None);
    Some([root].into_iter().chain(topics.into_iter().map(|it| Draft::new(it, Some(0)))).collect())
}

/// The usual parts, or else a list with semicolons, or one of themes with commas.
fn parts(question: &str) -> (String, Vec<String>) {
    let (preamble, parts) = super::parts::find(question);
    if parts.len() > 1 {
        return (preamble, parts);
    }
    let (preamble, list) = question.split_once([':', '(']).unwrap_or(("", question));
    let item = |it: &str| one_line(&regex!(r"^\s*and |[\s.)]+$").replace_all(it, ""));
    let items = list.split(';').map(item).filter(|it| !words::keywords(it).is_empty());
    let items = Vec::from_iter(items);
    let themes = match &items[..] {
        [only] if !preamble.is_empty() => themes_in(only),
        _ => None,
    };
    (one_line(preamble), themes.unwrap_or(items))
}

/// "Its size and growth, rivals and risks" as three parts, if every item has a theme.
fn themes_in(list: &str) -> Option<Vec<String>> {
    let mut parts: Vec<(Theme, String)> = Vec::new();
    for item in regex!(r",? and |, ").split(list) {
        let item = regex!(r"(?i)^(its|their|the) ").replace(item, "");
        let theme = CUES.theme_of(&item)?;
        match parts.iter_mut().find(|it| it.0 == theme) {
            Some(part) => part.1 += &format!(" and {item}"),
            None => parts.push((theme, item.into())),
        }
    }
    Some(parts.into_iter().map(|it| it.1).collect())
}

/// A request up to its list of parts.
fn opening(request: &str) -> &str {
    request.split([':', ';', ',']).next().unwrap_or(request)
}

/// "Kettles", in "Write a brief on kettles for Norvik".
fn subject_of_brief(request: &str) -> Option<String> {
    let lead = regex!(
        r"(?i)\b(?:brief|briefing|overview|analysis|report|dive|study)(?: on| of| about| into|:) (?:the )?"
    );
    let end = regex!(
        r"(?i)[,;:?(]|\.(?: |$)| (?:for|from|over|in|since|during|using|with|covering|including|based|that|and (?:its|their)|market|industry|sector)\b"
    );
    let subject = end.split(&request[lead.find(request)?.end()..]).next()?.trim();
    (1..=MARKET_WORDS).contains(&words::keywords(subject).len()).then(|| subject.into())
}

fn part(text: &str, theme: Option<Theme>, scope: &MarketScope) -> Topic {
    let is_placed = text.to_lowercase().contains(&scope.market.to_lowercase());
    Topic {
        ask: if is_placed { text.into() } else { format!("{text} ({} market)", scope.market) },
        market: Some(MarketScope { theme, ..scope.clone() }),
        ..Topic::new(text, Role::Part, Form::Open)
    }
}

/// A part for each theme.
fn standard_parts(scope: &MarketScope) -> impl Iterator<Item = Topic> {
    let mut themes = Vec::from_iter(&CUES.themes);
    themes.sort_by_key(|it| it.theme);
    themes.into_iter().map(|it| {
        let company = scope.company.iter().filter(|_| it.theme == Theme::Strategy);
        let whose = String::from_iter(company.map(|name| format!(" for {name}")));
        part(&format!("{}{whose}", it.title), Some(it.theme), scope)
    })
}

/// The words after "market for", or those before "market".
fn market(text: &str) -> Option<String> {
    let is_edge = |word: &&str| {
        let order = regex!(
            r"(?i)^(global|worldwide|world|total|overall|current|addressable|investigate|research|analy[sz]e|assess|size|estimate|describe|cover|covering|give|including|write|brief|\d+)$|[,;:.?)]$|['’]s$"
        );
        words::is_stop_word(word) && *word != "US" || order.is_match(word)
    };
    let after = regex!(r"(?i)\bmarket for ([^,;:.?(]+)").captures_iter(text).map(|found| {
        let words = found[1].split_whitespace().take_while(|it| !is_edge(it));
        Vec::from_iter(words.take(MARKET_WORDS)).join(" ")
    });
    let before = regex!(r"(?i) (market|industry|sector)\b").find_iter(text).map(|found| {
        let words = text[..found.start()].split_whitespace().rev().take_while(|it| !is_edge(it));
        let mut words = Vec::from_iter(words.take(MARKET_WORDS));
        words.reverse();
        words.join(" ")
    });
    // In "the kettle market for Norvik", what follows is the client.
    before.chain(after).find(|it| !words::keywords(it).is_empty())
}

/// The firm and its trade, in "Norvik's kettle business".
fn division(text: &str) -> Option<(&str, &str)> {
    let owned = regex!(
        r"\b(?:(?:Investigate|Research|Analy[sz]e|Assess|Describe) )?((?:\p{Lu}[\w&-]* ){0,2}\p{Lu}[\w&-]*)['’]s ((?:[\w-]+ ){0,2}?[\w-]+) (?:business|division|segment|unit)\b"
    );
    let (_, [firm, business]) = owned.captures(text)?.extract();
    market(text).is_none().then_some((firm, business))
}

/// The name that a request asks on behalf of.
fn company(text: &str, market: &str) -> Option<String> {
    let leads_in = regex!(
        r"(?i)\b(for|should|we are|we're|i work at|advise|advising|behalf of|affects?|swot of|client,?|company,?) $"
    );
    // In capitals it would run on into the name.
    let text = &text.replace("SWOT", "swot");
    let names = names::find(text, false).into_iter();
    let mut named =
        names.filter(|name| leads_in.is_match(&text[..name.start])).map(|it| it.of(text));
    named.find(|name| !market.contains(name)).map(String::from)
}

/// The specialist whose name and brief have most of a theme's words.
fn specialist(theme: Theme, policy: &Policy) -> Option<Member> {
    let asks = &CUES.themes.iter().find(|it| it.theme == theme)?.asks;
    let members = policy.team.specialists.iter().rev().map(|it| {
        let fit = asks.find_iter(&format!("{} {}", it.name, it.brief)).count();
        (fit, Member { name: it.name.clone(), brief: it.brief.clone() })
    });
    members.filter(|it| it.0 > 0).max_by_key(|it| it.0).map(|it| it.1)
}

/// Gives each part to the specialist of its theme, and returns all who have a theme. In a brief,
/// one whose theme the request omits takes it up anyway; a narrow question does without them.
pub fn assign_themes(drafts: &mut Vec<Draft>, policy: &Policy) -> Vec<Member> {
    for Draft { topic, .. } in drafts.iter_mut().filter(|it| it.topic.role != Role::Heading) {
        let theme = topic.market.as_ref().map_or_else(|| CUES.theme_of(&topic.text), |it| it.theme);
        if topic.member.is_none() && topic.role != Role::Perspective {
            topic.member = theme.and_then(|theme| specialist(theme, policy));
        }
    }
    let scope = drafts.first().and_then(|root| root.topic.market.clone());
    for topic in scope.iter().flat_map(standard_parts) {
        let theme = topic.market.as_ref().and_then(|it| it.theme);
        let Some(member) = theme.and_then(|theme| specialist(theme, policy)) else { continue };
        let is_busy =
            |it: &Draft| it.topic.role == Role::Part && it.topic.member.as_ref() == Some(&member);
        // The closing section rests on the five forces and the SWOT, so those are always planned.
        let has_theme = |it: &Draft| it.topic.market.as_ref().is_some_and(|it| it.theme == theme);
        let is_owed = theme == Some(Theme::Strategy) && !drafts.iter().any(has_theme);
        if is_owed || !drafts.iter().any(is_busy) {
            let topic = Topic { role: Role::Perspective, member: Some(member), ..topic };
            drafts.push(Draft::new(topic, Some(0)));
        }
    }
    CUES.themes.iter().filter_map(|it| specialist(it.theme, policy)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planned(question: &str) -> Option<(String, Option<String>, Vec<Option<Theme>>)> {
        let policy = inquest_core::policy::Policy::built_in("market").unwrap();
        let drafts = plan(question, &split::plan(question, &policy.plan), &policy)?;
        let mut scopes = drafts.into_iter().filter_map(|it| it.topic.market);
        let MarketScope { market, company, .. } = scopes.next()?;
        Some((market, company, scopes.map(|it| it.theme).collect()))
    }

    #[test]
    fn a_request_gives_its_market_company_and_themes_however_it_is_listed() {
        use Theme::*;
        let themes = [Size, Competitors, Buyers, Trends, Strategy].map(Some).to_vec();
        for request in [
            "Research the global e-bike battery market.\n1. How big is it?\n2. Who are the main players?\n3. Who buys, and why?\n4. Key trends\n5. What should Norvik Cells do?",
            "The market for e-bike battery: size and growth; top competitors with their latest financials; buyers and their criteria; five quantified trends; and implications for Norvik Cells.",
            "I need a brief on e-bike battery: a) size; b) rivals; c) buyers; d) trends; e) SWOT for Norvik Cells",
        ] {
            let expected = ("e-bike battery".into(), Some("Norvik Cells".into()), themes.clone());
            assert_eq!(planned(request), Some(expected), "{request}");
        }
    }

    #[test]
    fn names_are_not_taken_for_themes_and_a_firm_s_business_is_its_market() {
        for (request, market, company, parts) in [
            (
                "Write a brief on the consumer loan market for Top Brands",
                "consumer loan",
                "Top Brands",
                6,
            ),
            (
                "Investigate Norvik Cells's kettle business: size, rivals, buyers",
                "kettle",
                "Norvik Cells",
                3,
            ),
        ] {
            let (found, client, themes) = planned(request).unwrap();
            assert_eq!((&*found, client.as_deref(), themes.len()), (market, Some(company), parts));
        }
    }

    #[test]
    fn a_narrow_question_is_no_brief() {
        for question in [
            "How large was the kettle market in 2025?",
            "Why did the kettle market shrink?",
            "How large is the kettle market, and who are the leading vendors?",
            "How has Norvik's capital expenditure changed since fiscal 2020, and why?",
        ] {
            assert_eq!(planned(question), None, "{question}");
        }
    }
}

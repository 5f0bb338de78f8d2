//! The searches of a market brief, and those that a policy's minimum still calls for.

use crate::Reflection;
use crate::companies::market::{self, CUES};
use crate::question::{Need, ParsedQuestion};
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};

const AGAINST: [&str; 4] = ["disputed", "revised", "overstated", "decline"];

/// What the specialist of a theme always looks for.
pub fn opening(topic: &Topic, policy: &Policy) -> Vec<Proposal> {
    let Some(scope) = &topic.market else { return Vec::new() };
    let themes = CUES.themes.iter().filter(|it| Some(it.theme) == scope.theme);
    let search = |template: &String| {
        let company = scope.company.as_ref().unwrap_or(&scope.market);
        let text = template.replace("{market}", &scope.market).replace("{company}", company);
        Proposal::new(Purpose::Opening, text, "the brief's tables need it", policy.search.results)
    };
    themes.flat_map(|it| &it.searches).map(search).collect()
}

pub fn reflect(state: &State, scope: &MarketScope, branch: &Branch) -> Reflection {
    let settings = &state.policy.search;
    let made = || state.searches_of(branch).map(|search| &search.query.proposal);
    let mut searches = Vec::new();
    if settings.opposing && made().all(|it| it.purpose != Purpose::Opposing) {
        let text = format!("{} market {}", scope.market, AGAINST.join(" "));
        let why = "looks for disputes and bad news";
        let search = Proposal::new(Purpose::Opposing, text, why, settings.results);
        searches.push(Proposal { any_of: AGAINST.map(String::from).into(), ..search });
    }
    let (rivals, filers) = match scope.theme {
        Some(Theme::Competitors) => (
            market::rivals(state, scope),
            market::filers_to_follow(state, &state.claims_of(branch)),
        ),
        _ => Default::default(),
    };
    let reports = std::slice::from_ref(&CUES.filings.search);
    let filers = filers.into_iter().take(settings.leads).map(|it| (it, reports, settings.results));
    let rivals = rivals.into_iter().take(settings.leads);
    let rivals = rivals.map(|it| (it, &CUES.firm_searches[..], settings.results.div_ceil(2)));
    for ((name, claim), wordings, limit) in filers.chain(rivals) {
        let is_followed = |lead: &Lead| market::same_firm(&lead.name, &name);
        if made().filter_map(|it| it.lead.as_ref()).any(is_followed) {
            continue;
        }
        let lead = Lead {
            ask: format!("{name}: {}?", wordings.join(", ")),
            name,
            source: claim.source.clone(),
            sentence: claim.span,
            cue: 1.0,
            resolves: false,
            trust: claim.score,
            hop: 2,
        };
        let why = format!("{} names {} as a competitor", lead.source, lead.name);
        searches.extend(wordings.iter().map(|words| {
            let text = format!("\"{}\" {words}", lead.name);
            let search = Proposal::new(Purpose::Lead, text, &why, limit);
            Proposal { lead: Some(lead.clone()), ..search }
        }));
    }
    Reflection { searches, ..Reflection::default() }
}

/// Further wordings, while a specialist or the run is short of searches. `next` is planned.
pub fn to_reach_minimum(
    state: &State,
    sub: &Subquestion,
    branch: &Branch,
    next: &[Proposal],
) -> Vec<Proposal> {
    let policy = &state.policy;
    if policy.stop.coverage.specialist_searches == 0 {
        return Vec::new();
    }
    let in_all = policy.stop.coverage.min_searches.saturating_sub(state.usage.queries);
    let short =
        state.searches_owed(sub, policy).max(in_all.div_ceil(state.searched().count().max(1)));
    let ask = ParsedQuestion::with_form(&sub.topic.ask, sub.topic.form);
    let period = String::from_iter(ask.period.iter().map(|period| format!(" {period}")));
    let own = super::queries::own_words(&sub.topic, &ask, Need::is_key);
    let texts = CUES.angles.iter().map(|it| format!("{own}{period} {it}"));
    let is_new =
        |text: &String| state.searches_of(branch).all(|it| it.query.proposal.text != *text);
    let why = "the policy asks for more searches";
    let search = |text| Proposal::new(Purpose::Rephrase, text, why, policy.search.results);
    let planned = next.len() + state.queued(branch).count();
    texts.filter(is_new).take(short.saturating_sub(planned)).map(search).collect()
}

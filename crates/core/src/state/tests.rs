//! The orders that the fold keeps up to date must equal those worked out from scratch.

use super::State;
use crate::policy::Policy;
use crate::record::*;
use proptest::prelude::*;
use std::collections::HashSet;

fn new_state() -> State {
    let start = Start {
        question: "Does mulch help?".into(),
        today: "2025-01-01".into(),
        version: String::new(),
        policy: Policy::built_in("default").unwrap().to_value(),
        inputs: Inputs::default(),
        setup: Setup::default(),
        updates: None,
        follows: None,
    };
    State::new("run", start).unwrap()
}

/// Few sources and scores, so that events collide.
fn events(state: &State, (kind, a, b, flag): (u8, usize, usize, bool)) -> Vec<Event> {
    let [source, other] = [a, b].map(|number| SourceId(number.to_string()));
    let (subquestion, query, reason) = (SubId::ROOT, QueryId(1), String::new());
    let (span, score) = (Span { start: 0, end: 1 + b % 2 }, (b % 3) as f64);
    match kind {
        0 => vec![Event::Stale(Stale { source, reason })],
        1 => vec![Event::Overruling(Overruling { subquestion, source, relevant: flag, reason })],
        2 => {
            let request = Request::Exclude { source, reason };
            vec![Event::Applied(Applied { request, by: Requester::default() })]
        }
        3 => vec![Event::Merge(SourceLink { source, to: other, reason })],
        4 | 5 if !state.sources.contains_key(&source) => {
            let meta = Meta { retracted: flag, ..Meta::default() };
            let document = Document { meta, ..Document::default() };
            vec![Event::Source(Source { id: source, ..Source::new("corpus", &document) })]
        }
        6..=9 => {
            let reading = Reading { source, passage: span, query, rank: 1 };
            let verdict = Verdict { relevant: flag, score, ..Verdict::default() };
            let judgment = Judgment { work: WorkId(1), round: 1, subquestion, reading, verdict };
            let step = Step { round: 1, step: StepKind::Reflect, seconds: 0.0 };
            vec![Event::Judgment(judgment), Event::Step(step)]
        }
        _ => vec![Event::Claim(Claim {
            id: ClaimId(state.claims.len() + 1),
            round: 1,
            subquestion,
            source,
            query,
            text: String::new(),
            span,
            quote: String::new(),
            stance: if flag { Stance::Support } else { Stance::Nearby },
            score,
            place: Place::default(),
            period: None,
            value: None,
            glossary: Default::default(),
            serves: state.claims.last().filter(|_| kind == 10).map(|it| Serves::LeadsTo(it.id)),
        })],
    }
}

proptest! {
    #[test]
    fn claims_and_judgments_stay_ranked(
        steps in prop::collection::vec((0..16u8, 0..6usize, 0..6usize, any::<bool>()), 0..60),
    ) {
        let mut state = new_state();
        for step in steps {
            events(&state, step).iter().for_each(|event| state.apply(event).unwrap());
            let Some(branch) = state.branches.get(&SubId::ROOT) else { continue };

            let mut claims = Vec::from_iter(state.claims.iter().filter(|it| state.stands(it)));
            claims.sort_by_key(|it| {
                let is_stale = state.stale.contains_key(&it.source);
                (!it.stance.is_direct(), it.serves.is_some(), is_stale, -it.score as i64)
            });
            let mut quotes = HashSet::new();
            claims.retain(|it| quotes.insert((&it.source, it.span)));
            prop_assert_eq!(state.claims_of(branch), claims);

            let accepted = branch.best.iter().filter(|(source, _)| state.accepts(branch, source));
            let mut judgments = Vec::from_iter(accepted.map(|(_, &at)| &state.judgments[at]));
            judgments.sort_by_key(|it| -it.verdict.score as i64);
            prop_assert_eq!(state.accepted(branch), judgments);
        }
    }
}

//! Who changed a run's course: a person, or an assistant.

use inquest_common::text::count;
use inquest_core::record::{Overruling, Request, Requester, SourceId};
use inquest_core::state::State;

/// Who made the latest such request. Going back to a record while screening takes none.
fn author(state: &State, is_it: impl Fn(&Request) -> bool) -> Requester {
    state.applied.iter().rfind(|it| is_it(&it.request)).map_or(Requester::Person, |it| it.by)
}

pub fn overruler(state: &State, overruling: &Overruling) -> Requester {
    author(state, |it| matches!(it, Request::Overrule(asked) if asked == overruling))
}

pub fn excluder(state: &State, id: &SourceId) -> Requester {
    author(state, |it| matches!(it, Request::Exclude { source, .. } if source == id))
}

/// How many overrulings by this requester stand.
pub fn overruled(state: &State, by: Requester) -> usize {
    let all = state.branches.values().flat_map(|branch| branch.overruled.values());
    all.filter(|it| overruler(state, it) == by).count()
}

/// What a reader must be told once a correction has taken something out of the report.
pub fn withdrawal(state: &State) -> Option<&'static str> {
    state.has_withdrawals().then_some(
        "An answer is left out, because a quote behind it was withdrawn after the report was \
         written. Resume the run to read for an answer again.",
    )
}

/// The run's notices, and then that one.
pub fn notices(state: &State) -> impl Iterator<Item = &str> {
    state.notices.iter().map(String::as_str).chain(withdrawal(state))
}

/// The requester as the subject of a sentence.
pub fn subject(by: Requester) -> String {
    by.label().replacen('a', "A", 1)
}

/// A sentence on what an assistant changed, if one did.
pub fn by_assistant(state: &State) -> Option<String> {
    let own = state.applied.iter().filter(|it| it.by == Requester::Assistant);
    let changes = own.filter(|it| !matches!(it.request, Request::Stop { .. })).count();
    (changes > 0)
        .then(|| format!("An assistant steered the run, with {}.", count(changes, "request")))
}

/// A sentence for each thing that was taken out of the evidence, or reversed.
pub fn corrections(state: &State) -> Vec<String> {
    let mut lines = Vec::from_iter(by_assistant(state));
    for (id, reason) in &state.excluded {
        let who = subject(excluder(state, id));
        let title = state.sources.get(id).map(|source| source.label());
        lines.extend(title.map(|title| format!("{who} excluded “{title}”: {reason}.")));
    }
    for (&id, _) in state.branches.iter().filter(|(_, branch)| branch.dropped) {
        let holds = |whole| state.graph.family(whole).iter().any(|sub| sub.id == id);
        let by =
            author(state, |it| matches!(it, Request::Drop { subquestion } if holds(*subquestion)));
        let text = state.graph.get(id).map(|sub| &sub.topic.text);
        lines.extend(text.map(|text| format!("{} dropped the subquestion “{text}”.", subject(by))));
    }
    for by in [Requester::Person, Requester::Assistant] {
        let number = Some(overruled(state, by)).filter(|it| *it > 0);
        lines.extend(
            number.map(|it| format!("{} overruled {}.", subject(by), count(it, "judgment"))),
        );
    }
    lines
}

//! A market brief's scope and chapters.

use super::State;
use crate::record::*;

pub struct Chapter<'a> {
    pub heading: String,
    pub subquestion: &'a Subquestion,
}

impl State {
    /// What the run is a brief about, if it is one.
    pub fn market_scope(&self) -> Option<&MarketScope> {
        self.graph.get(SubId::ROOT)?.topic.market.as_ref()
    }

    /// The first part of a brief that has this theme.
    pub fn part_on(&self, theme: Theme) -> Option<SubId> {
        let has_it = |sub: &&Subquestion| {
            sub.topic.market.as_ref().is_some_and(|it| it.theme == Some(theme))
        };
        self.searched().map(|it| it.0).find(has_it).map(|sub| sub.id)
    }

    /// The request's numbered parts, then what the team added.
    pub fn chapters(&self) -> Vec<Chapter<'_>> {
        let all = self.searched().map(|(sub, _)| sub);
        let top = all.filter(|sub| sub.part_of.is_none_or(|id| id == SubId::ROOT));
        let (parts, added): (Vec<_>, Vec<_>) = top.partition(|sub| sub.topic.role == Role::Part);
        let numbered = (1..).zip(parts).map(|(number, sub)| (format!("{number}."), sub));
        let added = added
            .into_iter()
            .filter(|it| it.topic.market.is_some() || !self.family_findings(it).is_empty());
        numbered
            .chain(added.map(|sub| ("Also examined:".into(), sub)))
            .map(|(prefix, sub)| Chapter {
                heading: format!("{prefix} {}", sub.topic.text),
                subquestion: sub,
            })
            .collect()
    }
}

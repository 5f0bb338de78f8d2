//! What a grid's topic asks of a study, as in "trials of exercise in breast cancer".

use super::columns::{COLUMNS, StudyColumn};
use crate::question::pico;
use inquest_common::regex;
use inquest_core::record::{Design, GridRequest, Span};
use inquest_document::words;

#[derive(Debug, Default, PartialEq)]
pub struct Criteria {
    /// Any will do if there is none.
    pub designs: Vec<Design>,
    /// What was tested, and what it was compared with. A topic's only part may be anything else.
    pub arms: Vec<String>,
    pub populations: Vec<String>,
    /// Outcomes or conditions: "for pain" may be either.
    pub purposes: Vec<String>,
}

impl Criteria {
    /// `None` unless the grid is of studies: it names them, or has a column of their record.
    pub fn of(grid: &GridRequest) -> Option<Self> {
        let topic = grid.topic.as_deref().filter(|_| grid.rows.is_empty())?;
        let has_column = grid.columns.iter().any(|it| StudyColumn::named(it).is_some());
        let names_studies = studies(topic).is_some_and(|it| !it.1.is_empty());
        // Only a question about an effect says which studies it wants.
        let is_clear = !topic.ends_with('?') || pico::parse(topic).is_some();
        ((has_column || names_studies) && is_clear).then(|| Self::parse(topic))
    }

    pub fn parse(topic: &str) -> Self {
        // A topic may be a question about an effect.
        if let Some(pico) =
            pico::parse(topic).filter(|_| studies(topic).is_none() || topic.ends_with('?'))
        {
            let given = |all: Vec<String>| all.into_iter().filter(|it| !it.is_empty()).collect();
            return Self {
                designs: Vec::new(),
                arms: given(vec![pico.intervention, pico.comparator]),
                populations: given(vec![pico.population]),
                purposes: given(vec![pico.outcome]),
            };
        }
        let (before, after, designs) = match studies(topic) {
            Some((span, designs)) => (&topic[..span.start], &topic[span.end..], designs.to_vec()),
            None => ("", topic, Vec::new()),
        };
        let opening = regex!(
            r"(?i)^\s*(?:(?:that|which) )?(?:of|on|about|into|(?:test|compar|evaluat|assess|examin|investigat|us)(?:ing|ed|es?|s)?|studying|studied) (?:the )?(?:(?:effects?|efficacy|use) of )?"
        );
        let after = format!(" {}", opening.replace(after, "").trim());
        let joint = regex!(
            r"(?i) (?:(in|among|during|after)|(for|on|to (?:prevent|treat|reduce|improve)|and (?:the )?risk of)|versus|vs\.?|against|compared (?:with|to)) "
        );
        let mut criteria = Self { designs, ..Self::default() };
        let mut parts = joint.split(&after);
        criteria.arms.extend(parts.next().map(String::from));
        for (joint, part) in joint.captures_iter(&after).zip(parts) {
            let list = match (joint.get(1), joint.get(2)) {
                (Some(_), _) => &mut criteria.populations,
                (_, Some(_)) => &mut criteria.purposes,
                _ => &mut criteria.arms,
            };
            list.push(part.into());
        }
        // "Exercise trials" names what was tested, and "cancer trials of exercise" does not.
        match criteria.arms.first().is_some_and(|it| has_subject(it)) {
            true => criteria.purposes.push(before.into()),
            false => criteria.arms.insert(0, before.into()),
        }
        for list in [&mut criteria.arms, &mut criteria.populations, &mut criteria.purposes] {
            list.retain(|it| has_subject(it));
            list.iter_mut().for_each(|it| *it = it.trim().into());
        }
        criteria
    }

    /// How many things it names, apart from a design.
    pub fn parts(&self) -> usize {
        self.arms.len() + self.populations.len() + self.purposes.len()
    }
}

/// Whether the words say more than "all the included" or "my files".
fn has_subject(text: &str) -> bool {
    let empty = "every included relevant published available these files folder collection corpus export library";
    words::keywords(text).iter().any(|it| !words::listed(empty, it))
}

/// Where a topic names studies before any preposition, and the designs that it allows.
pub fn studies(topic: &str) -> Option<(Span, &'static [Design])> {
    let head = regex!(r"(?i) (?:of|on|in|for|about|that|which) ").split(topic).next()?;
    let spans = Vec::from_iter(words::spans(head));
    let singular = |word: &str| {
        let word = word.to_lowercase();
        word.strip_suffix("ies").map_or(word.trim_end_matches('s').into(), |it| format!("{it}y"))
    };
    let own = Vec::from_iter(spans.iter().map(|it| singular(it.of(head))));
    let designs = COLUMNS.topic.designs.iter().map(|(names, designs)| (names, &designs[..]));
    designs.chain([(&COLUMNS.topic.studies, &[][..])]).find_map(|(names, designs)| {
        names.split(',').find_map(|name| {
            let name = Vec::from_iter(words::spans(name).map(|it| singular(it.of(name))));
            let at = words::find_phrase(&own, &name)?;
            Some((Span::new(spans[at].start, spans[at + name.len() - 1].end), designs))
        })
    })
}

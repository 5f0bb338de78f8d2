//! The companies of some filings and of the known list, by every form of their names.

use super::known::{self, FILE, Names};
use inquest_document::{Filing, Period};
use std::collections::{BTreeMap, HashMap};

pub struct Entity {
    pub name: String,
    /// Empty if it has no filings.
    pub filed_as: Vec<String>,
}

/// Of two that are spelled alike, the earlier wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Name,
    /// Without a word such as "Holdings".
    Short,
    Ticker,
    FirstWord,
    Brand,
}

#[derive(Clone, Copy)]
pub struct Form {
    pub kind: Kind,
    /// `None` for a brand, and for what two companies share.
    pub entity: Option<usize>,
    pub words: usize,
}

#[derive(Default)]
pub struct Forms {
    pub entities: Vec<Entity>,
    pub by_key: HashMap<String, Form>,
}

impl Forms {
    pub fn new<'a>(names: &Names, filings: impl IntoIterator<Item = &'a Filing>) -> Self {
        let mut forms = Self::default();
        let entity = |name: &str| Entity { name: name.into(), filed_as: Vec::new() };
        forms.entities.extend(names.known.iter().map(|it| entity(&it.name)));
        let mut filings = Vec::from_iter(filings.into_iter().filter(|it| !it.company.is_empty()));
        filings.sort_by_key(|it| std::cmp::Reverse(it.period.map(Period::when)));
        let (mut places, mut by_name) = (BTreeMap::<&str, usize>::new(), HashMap::new());
        for filing in &filings {
            let name = filing.company.as_str();
            if places.contains_key(name) {
                continue;
            }
            let short = known::key(&known::short_name(name));
            let alike: &mut Vec<usize> = by_name.entry(short).or_default();
            let is_same = |at: &usize| known::is_spelling(&forms.entities[*at].name, name);
            let at = names.place(name).or_else(|| alike.iter().copied().find(is_same));
            let at = at.unwrap_or_else(|| {
                forms.entities.push(entity(name));
                forms.entities.len() - 1
            });
            let own = &mut forms.entities[at];
            if own.filed_as.is_empty() {
                own.name = name.into();
            }
            own.filed_as.push(name.into());
            alike.push(at);
            places.insert(name, at);
        }
        for (at, company) in names.known.iter().enumerate() {
            let all = company.aliases.iter().chain([&company.name]);
            all.for_each(|it| forms.add(it, Kind::Name, Some(at)));
            company.tickers.iter().for_each(|it| forms.add(it, Kind::Ticker, Some(at)));
        }
        places.iter().for_each(|(name, at)| forms.add_filed(name, *at));
        for filing in filings {
            let at = places.get(filing.company.as_str()).copied();
            filing.ticker.iter().for_each(|it| forms.add(it, Kind::Ticker, at));
        }
        FILE.brands.iter().for_each(|it| forms.add(it, Kind::Brand, None));
        forms
    }

    fn add_filed(&mut self, name: &str, at: usize) {
        let (parts, at) = (known::parts(name), Some(at));
        self.add(name, Kind::Name, at);
        self.add(&known::short_name(name), Kind::Short, at);
        // "Norvik" is enough for "NorvikCo".
        if let Some(stem) = name.strip_suffix("Co").filter(|it| it.len() > 3) {
            self.add(stem, Kind::Short, at);
        }
        if let ([first, second], true) = (&parts[..], name.contains('&')) {
            let initials = [first, second].map(|it| it.chars().next().unwrap_or(' '));
            self.add(&format!("{}&{}", initials[0], initials[1]), Kind::Short, at);
        }
        if let Some(first) = parts.first().filter(|it| it.len() > 2) {
            self.add(first, Kind::FirstWord, at);
        }
    }

    fn add(&mut self, name: &str, kind: Kind, entity: Option<usize>) {
        let parts = known::parts(name);
        let new = Form { kind, entity, words: parts.len() };
        // What a collection's own filings say comes before the list.
        let rank = |it: &Form| {
            (it.entity.is_some_and(|at| self.entities[at].filed_as.is_empty()), it.kind)
        };
        let old = self.by_key.entry(parts.concat()).or_insert(new);
        let is_weaker = kind >= Kind::FirstWord && old.kind < kind;
        match rank(&new).cmp(&rank(old)) {
            std::cmp::Ordering::Less if !is_weaker && (old.entity != entity || kind < old.kind) => {
                *old = new;
            }
            std::cmp::Ordering::Equal if old.entity != entity => old.entity = None,
            _ => {}
        }
    }
}

//! What catalogues record of a paper beyond its title, authors and date.

use inquest_common::text::one_line;
use inquest_common::{is_default, regex};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// A longer text is no abstract, and the trials that it names may be other people's.
const MAX_ABSTRACT_BYTES: usize = 10_000;
/// RIS and CSL have no field for MeSH terms, so they travel in a note with this label.
pub const MESH_LABEL: &str = "MeSH: ";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PaperDetails {
    #[serde(skip_serializing_if = "is_default")]
    pub volume: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub issue: Option<String>,
    /// `697-704`, or an article number such as `e92`.
    #[serde(skip_serializing_if = "is_default")]
    pub pages: Option<String>,
    /// As the source words them, such as "Randomized Controlled Trial".
    #[serde(skip_serializing_if = "is_default")]
    pub publication_types: Vec<String>,
    /// As MEDLINE writes them: `Stroke/*surgery`, with a star on a major topic.
    #[serde(skip_serializing_if = "is_default")]
    pub mesh: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    /// Numbers in trial registries, such as `NCT01234567`.
    #[serde(skip_serializing_if = "is_default")]
    pub registrations: Vec<String>,
    /// Those of the authors that are organisations, whose names are never divided.
    #[serde(skip_serializing_if = "is_default")]
    pub organisations: Vec<String>,
    /// Where the service that gave the record says that the paper is open, best first.
    #[serde(skip_serializing_if = "is_default")]
    pub locations: Vec<String>,
}

impl PaperDetails {
    /// Adds the registration numbers in the abstract, and leaves each value once, on one line.
    pub fn finish(mut self, abstract_text: &str) -> Self {
        if abstract_text.len() <= MAX_ABSTRACT_BYTES {
            self.registrations.extend(registrations(abstract_text));
        }
        for field in [&mut self.volume, &mut self.issue, &mut self.pages] {
            *field = field.as_deref().map(one_line).filter(|it| !it.is_empty());
        }
        self.pages = self.pages.map(|it| regex!(r" ?[-‐‑–—]+ ?").replace_all(&it, "-").into());
        for list in self.lists() {
            let mut seen = HashSet::new();
            list.iter_mut().for_each(|item| *item = one_line(item));
            list.retain(|item| !item.is_empty() && seen.insert(item.to_lowercase()));
        }
        // Reference managers list MeSH terms among the keywords.
        let mesh = HashSet::<_>::from_iter(&self.mesh);
        self.keywords.retain(|keyword| !mesh.contains(keyword));
        self
    }

    /// Adds what another record of the same work says.
    pub fn merge(&mut self, mut other: Self) {
        self.volume = self.volume.take().or(other.volume.take());
        self.issue = self.issue.take().or(other.issue.take());
        self.pages = self.pages.take().or(other.pages.take());
        for (own, other) in self.lists().into_iter().zip(other.lists()) {
            own.append(other);
        }
        *self = std::mem::take(self).finish("");
    }

    /// Where it stands in its journal: `50(3):697-704`.
    pub fn locator(&self) -> Option<String> {
        let issue = self.issue.as_ref().map(|issue| format!("({issue})"));
        let number = String::from_iter(self.volume.clone().into_iter().chain(issue));
        let parts = Vec::from_iter([number].into_iter().chain(self.pages.clone()));
        Some(parts.join(":").trim_start_matches(':').to_string()).filter(|it| !it.is_empty())
    }

    fn lists(&mut self) -> [&mut Vec<String>; 5] {
        let Self { publication_types, mesh, keywords, registrations, organisations, .. } = self;
        [publication_types, mesh, keywords, registrations, organisations]
    }
}

pub fn page_range(first: Option<String>, last: Option<String>) -> Option<String> {
    let first = first?;
    Some(match last.filter(|last| *last != first && !first.contains(['-', '–'])) {
        Some(last) => format!("{first}-{last}"),
        None => first,
    })
}

/// A MeSH descriptor and its qualifiers, each with whether it is a major topic.
pub fn mesh_heading(parts: impl IntoIterator<Item = (String, bool)>) -> String {
    let starred = |(name, is_major)| if is_major { format!("*{name}") } else { name };
    Vec::from_iter(parts.into_iter().map(starred)).join("/")
}

/// The numbers of the main registries of trials and reviews in a text.
pub fn registrations(text: &str) -> Vec<String> {
    let number = regex!(
        r"(?x-u)\b(?:
            (?:NCT|ISRCTN|DRKS)[\ :\#-]{0,3}[0-9]{8} | ACTRN[\ :]{0,2}[0-9]{14} | UMIN\ ?[0-9]{9}
          | ChiCTR-?(?:[A-Z]{2,4}-)?[0-9]{8,10} | CTRI/[0-9]{4}/[0-9]{2,3}/[0-9]{6}
          | IRCT[0-9]{10,16}N[0-9]{1,3} | jRCT[a-z]?[0-9]{9,10} | KCT[0-9]{7} | NTR[0-9]{3,4}
          | PACTR[0-9]{15,16} | RBR-[0-9a-z]{6,8} | TCTR[0-9]{11} | CRD\ ?42[0-9]{9,10}
          | (?:(?i:EudraCT)[A-Za-z\ .,:\#()]{0,20}|EUCTR)(20[0-9]{2}-[0-9]{6}-[0-9]{2})
        )\b"
    );
    let spelled = |found: regex::Captures| match found.get(1) {
        Some(european) => format!("EUCTR{}", european.as_str()),
        None => regex!(r"^(NCT|ISRCTN|DRKS|ACTRN|UMIN|CRD)\W+").replace(&found[0], "$1").into(),
    };
    number.captures_iter(text).map(spelled).collect()
}

//! What is wanted, ready to compare with labels.

use super::{Basis, Item, Wanted};
use crate::companies::measures::{CUES, Kind, Label, Measure, Measures, Unit, Words};

/// How well a row fits that holds the measure together with something else.
const BROADER: f64 = 0.8;
/// How well a name fits that has more words than the scope.
const PARTIAL: f64 = 0.85;
/// How well a row fits that has some of a free label's words, under a section with the rest.
const COMPLETED: f64 = 0.93;

#[derive(Clone)]
pub struct Target<'a> {
    pub measure: Option<&'a Measure>,
    /// The measure's name, or the free label.
    pub name: String,
    pub scope: Option<Scope>,
    pub basis: Basis,
    /// The names that stand in for labels: a free one, or those of a measure with none.
    names: Vec<Words>,
    broader: Vec<Label>,
    /// The word that marks its basis.
    mark: Option<Words>,
}

/// How a label fits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fit {
    /// From 0 to 1.
    pub degree: f64,
    /// Lower is better.
    pub rank: usize,
}

impl Fit {
    pub const EXACT: Self = Self { degree: 1.0, rank: 0 };
}

impl<'a> Target<'a> {
    pub fn new(measures: &'a Measures, wanted: &Wanted) -> Option<Self> {
        let (measure, name) = match &wanted.item {
            Item::Measure(id) => measures.get(id).map(|it| (Some(it), &it.name))?,
            Item::Label(label) => (measures.named(label), label),
        };
        let names = match measure {
            Some(measure) if !measure.labels.is_empty() => Vec::new(),
            Some(measure) => measure.names().map(Words::of).collect(),
            None => vec![Words::of(name).without_any(&CUES.plain)],
        };
        let mark = match wanted.basis {
            Basis::Reported => None,
            Basis::Adjusted => Some(Words::of("adjusted")),
            Basis::ConstantCurrency => Some(Words::of("constant currency")),
        };
        Some(Self {
            measure,
            name: name.clone(),
            scope: wanted.scope.as_deref().map(Scope::new),
            basis: wanted.basis,
            names,
            broader: measure.iter().flat_map(|it| &it.broader).map(|it| Label::new(it)).collect(),
            mark,
        })
    }

    /// The same measure of the whole company.
    pub fn whole(&self) -> Self {
        Self { scope: None, ..self.clone() }
    }

    pub fn kind(&self) -> Option<Kind> {
        self.measure.map(|it| it.kind)
    }

    pub fn unit(&self) -> Option<Unit> {
        self.measure.map(|it| it.unit)
    }

    pub fn fit(&self, label: &Words) -> Option<Fit> {
        let unmarked;
        let label = match &self.mark {
            Some(mark) if !label.has(mark) => return None,
            Some(mark) => {
                unmarked = label.without(mark).without(&Words::of("measure"));
                &unmarked
            }
            None => label,
        };
        let is_named = |name: &Words| {
            label.has(name) && label.without(name).without_any(&CUES.plain).is_empty()
        };
        let listed = self.measure.and_then(|it| it.rank_of_row(label));
        let rank = listed.or_else(|| self.names.iter().any(is_named).then_some(0))?;
        let rank = 4 * rank + 2 * usize::from(!label.is_total) + usize::from(!label.is_net);
        Some(Fit { degree: 1.0, rank })
    }

    /// The best fit of a row's names. Only a primary statement's row may be a broader one.
    pub fn fit_row(&self, names: &[Words], is_primary: bool) -> Option<Fit> {
        let exact = names.iter().filter_map(|it| self.fit(it)).min_by_key(|it| it.rank);
        // "Fuel expense" is the row "Fuel" under "Operating expenses".
        let is_completed = |name: &Words| {
            self.measure.is_none()
                && self.mark.is_none()
                && name.has(&names[0])
                && names.get(1).is_some_and(|it| it.has(name))
        };
        let completed =
            || self.names.iter().any(is_completed).then_some(Fit { degree: COMPLETED, rank: 0 });
        exact.or_else(completed).or_else(|| {
            let rank = self.broader.iter().position(|label| label.fits(&names[0]));
            Some(Fit { degree: BROADER, rank: rank.filter(|_| is_primary && self.mark.is_none())? })
        })
    }

    /// Whether a column's header adds nothing to a row's label but the basis.
    pub fn is_plain_column(&self, column: &Words, label: &Words) -> bool {
        let rest = column.without(label);
        self.mark.as_ref().map_or(rest.is_empty(), |mark| rest.without(mark).is_empty())
    }

    /// The words of its names, which a scope's name may carry, as in "Casino revenue".
    pub fn own_words(&self) -> Words {
        let labels = self.measure.iter().flat_map(|it| it.labels.iter().take(2));
        let all = labels.chain([&self.name]).map(|it| Words::of(it)).chain(self.mark.clone());
        all.fold(Words::default(), |all, words| all.under(&words))
    }
}

/// A segment, product or region.
#[derive(Clone)]
pub struct Scope {
    pub text: String,
    pub words: Words,
}

impl Scope {
    fn new(text: &str) -> Self {
        Self { text: text.into(), words: Words::of(text).without_any(&CUES.scope) }
    }

    pub fn is(&self, name: &Words) -> bool {
        name.has(&self.words) && name.without(&self.words).without_any(&CUES.scope).is_empty()
    }

    /// How well a name that is known to be a part's fits. `carried` are the measure's own words.
    pub fn fit(&self, name: &str, carried: &Words) -> Option<f64> {
        let words = Words::of(name);
        let [own, other] = [&self.text, name].map(letters);
        let is_short_for = |short: &str, long| short.len() > 2 && initials(long) == short;
        if !own.is_empty() && own == other
            || is_short_for(&own, name)
            || is_short_for(&other, &self.text)
        {
            return Some(1.0);
        }
        let rest = words.without(&self.words).without(carried).without_any(&CUES.scope);
        match rest.terms().len() {
            _ if !words.has(&self.words) || rest.has_any(&CUES.outside) => None,
            0 => Some(1.0),
            1..=3 => Some(PARTIAL),
            _ => None,
        }
    }
}

/// A name without its footnote marks and the spaces around it.
pub fn tidy(name: &str) -> String {
    let marks = inquest_common::regex!(
        r"\^\([^)]*\)|\^\w+|\[\w{1,2}\]|[⁽⁾⁰¹²³⁴-⁹*†]|\((?:[0-9a-z]|(?:see )?Notes? [^)]*)\)"
    );
    inquest_common::text::one_line(marks.replace_all(name, "").trim_end_matches([':', ' ']))
}

/// So that "MedTech" is "Med Tech".
fn letters(name: &str) -> String {
    tidy(name).to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// So that "FLNA" is "Frito-Lay North America".
fn initials(name: &str) -> String {
    let name = tidy(name).to_lowercase();
    let words =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !matches!(*it, "and" | "of"));
    words.filter_map(|it| it.chars().next()).collect()
}

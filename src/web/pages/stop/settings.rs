//! The settings on the screen, which a trial and searching on both use.

use super::rules;
use crate::web::view::View;
use crate::web::workflows::stop_options;
use inquest_core::policy::Policy;
use inquest_core::record::{Amendment, Rule};
use inquest_core::state::State;
use inquest_report::setting_label;
use maud::{Markup, html};
use std::collections::BTreeMap;

const LARGEST: f64 = 1e9;

/// What is wrong with each field, by its name.
#[derive(Default)]
pub struct Refusals(BTreeMap<String, String>);

impl Refusals {
    pub fn add(&mut self, field: &str, reason: impl Into<String>) {
        self.0.entry(field.into()).or_insert_with(|| reason.into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn reasons(&self) -> impl Iterator<Item = &String> {
        self.0.values()
    }

    /// For `aria-invalid`.
    pub fn flag(&self, field: &str) -> Option<&'static str> {
        self.0.contains_key(field).then_some("true")
    }

    /// It goes beside the field, which names it in `aria-describedby`.
    pub fn note(&self, field: &str) -> Markup {
        html! { p.refused id=(note_id(field)) { @if let Some(it) = self.0.get(field) { (it) } } }
    }
}

pub fn note_id(field: &str) -> String {
    format!("refused-{field}")
}

struct Setting {
    key: String,
    was: f64,
    is_whole: bool,
    /// `None` if what was typed cannot be used.
    now: Option<f64>,
}

pub struct Settings(Vec<Setting>);

impl Settings {
    /// A setting that the request does not name keeps the run's value.
    pub fn read(view: &View, refusals: &mut Refusals) -> Self {
        let (policy, values) = (&view.state.policy, view.state.policy.to_value());
        let setting = |key: String| {
            let value = values.pointer(&format!("/{}", key.replace('.', "/")))?;
            let (was, is_whole) = (value.as_f64()?, value.is_u64());
            let typed = view.request.fields.iter().find(|it| it.0 == key).map(|it| it.1.trim());
            let typed = typed.filter(|it| it.parse() != Ok(was));
            let now = typed.map_or(Ok(was), |it| number(policy, &key, it, is_whole));
            let now = now.map_err(|reason| refusals.add(&key, reason)).ok();
            Some(Setting { key, was, is_whole, now })
        };
        Self(keys(view.state).into_iter().filter_map(setting).collect())
    }

    pub fn are_usable(&self) -> bool {
        self.0.iter().all(|it| it.now.is_some())
    }

    fn changed(&self) -> impl Iterator<Item = (&Setting, f64)> {
        self.0.iter().filter_map(|it| Some((it, it.now.filter(|now| *now != it.was)?)))
    }

    pub fn overrides(&self) -> Vec<String> {
        self.changed().map(|(it, now)| format!("{}={now}", it.key)).collect()
    }

    pub fn amendments(&self) -> impl Iterator<Item = Amendment> {
        self.changed().map(|(it, now)| Amendment::Setting { key: it.key.clone(), was: it.was, now })
    }

    pub fn fields(&self, view: &View, refusals: &Refusals) -> Markup {
        html! {
            div.settings {
                @for Setting { key, was, is_whole, .. } in &self.0 {
                    div {
                        label {
                            span { (setting_label(key)) }
                            input type="number" name=(key)
                                step=(if *is_whole || key == "budget.seconds" { "1" } else { "0.01" })
                                value=(view.request.get(key).map_or(was.to_string(), String::from))
                                aria-invalid=[refusals.flag(key)] aria-describedby=(note_id(key));
                        }
                        (refusals.note(key))
                    }
                }
            }
        }
    }

    /// For another form. The script sends what is on the screen in their place.
    pub fn hidden(&self) -> Markup {
        html! { @for (it, now) in self.changed() { input type="hidden" name=(it.key) value=(now); } }
    }
}

/// Those of the kind of run, and any other that stands in the way of searching on.
fn keys(state: &State) -> Vec<String> {
    let last = state.decisions.last();
    let own = stop_options(state).settings.iter().copied();
    let of_answer =
        last.and_then(|it| it.check(Rule::ANSWERED)).map(|_| "stop.answered.confidence");
    let of_model = ["budget.tokens", "budget.usd"].into_iter().filter(|_| state.policy.has_model());
    let mut keys = Vec::from_iter(own.chain(of_answer).chain(of_model).map(String::from));
    for key in last.into_iter().flat_map(rules::spent).map(|it| format!("budget.{}", it.name)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

fn number(policy: &Policy, key: &str, typed: &str, is_whole: bool) -> Result<f64, String> {
    let (least, most) = policy.range(key).unwrap_or((0.0, LARGEST));
    let kind = if is_whole { "a whole number" } else { "a number" };
    match typed.parse::<f64>() {
        Ok(it) if it > LARGEST && most >= LARGEST => Err("Enter a billion or less.".into()),
        // Adding zero turns -0 into 0.
        Ok(it) if (least..=most).contains(&it) && (!is_whole || it.fract() == 0.0) => Ok(it + 0.0),
        _ if most < LARGEST => Err(format!("Enter {kind} from {least} to {most}.")),
        _ => Err(format!("Enter {kind}, {least} or more.")),
    }
}

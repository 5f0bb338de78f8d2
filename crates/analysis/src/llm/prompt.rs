//! Assembles a prompt, and fits it to a model's context window.

use inquest_core::policy::built_in_layer;
use inquest_core::record::Member;
use inquest_core::state::State;
use inquest_inference::llm::{Call, schema_of};
use serde_json::Value;

/// What a chat template adds.
const OVERHEAD: usize = 64;
/// No text is cut below this many bytes.
const STUB: usize = 60;

/// A prompt that has not yet been fitted to a window.
#[derive(Clone)]
pub struct Job {
    pub task: &'static str,
    pub model: String,
    role: &'static str,
    member: Option<Member>,
    parts: Vec<Part>,
    schema: Value,
}

#[derive(Clone)]
struct Part {
    title: &'static str,
    /// One line each.
    items: Vec<String>,
    /// Whether items may be left off its end.
    optional: bool,
}

/// More tokens than the usual tokenizers make of a text. Digits and marks often take one each.
pub fn tokens(text: &str) -> usize {
    let thirds = |c: char| match c {
        _ if c.is_ascii_alphabetic() || c == ' ' => 1,
        _ if c.is_ascii_digit() => 3,
        _ => 2 * c.len_utf8(),
    };
    text.chars().map(thirds).sum::<usize>().div_ceil(3)
}

/// The most that a call's prompt may come to.
pub fn size(call: &Call) -> usize {
    tokens(&call.system) + tokens(&call.user) + tokens(&call.schema.to_string()) + OVERHEAD
}

/// A call as the ledger stores it.
pub fn transcript(model: &str, call: &Call) -> String {
    let Call { task, system, user, schema, max_tokens } = call;
    format!(
        "{task}, to {model}, for at most {max_tokens} tokens\n\n[system]\n{system}\n\n[user]\n{user}\n\n[schema]\n{schema}\n"
    )
}

fn reply_tokens(state: &State, window: usize) -> usize {
    state.policy.llm.reply_in(window)
}

impl Job {
    /// Every prompt opens with the request, and with what its author has added since.
    pub fn new<Reply: schemars::JsonSchema>(
        state: &State,
        task: &'static str,
        role: &'static str,
        model: &str,
    ) -> Self {
        let (model, schema) = (model.into(), schema_of::<Reply>());
        Self { task, model, role, member: None, parts: Vec::new(), schema }
            .with("Request", [state.start.asked()])
            .with("Its author adds", &state.guidance)
    }

    pub fn by(self, member: Option<&Member>) -> Self {
        Self { member: member.cloned(), ..self }
    }

    pub fn member(&self) -> &str {
        self.member.as_ref().map_or(self.role, |member| &member.name)
    }

    /// Adds items that must all be shown, if only in part.
    pub fn with(
        self,
        title: &'static str,
        items: impl IntoIterator<Item: serde::Serialize>,
    ) -> Self {
        self.part(title, items, false)
    }

    /// Adds items, best first, of which as many are shown as fit.
    pub fn with_some(
        self,
        title: &'static str,
        items: impl IntoIterator<Item: serde::Serialize>,
    ) -> Self {
        self.part(title, items, true)
    }

    fn part(
        mut self,
        title: &'static str,
        items: impl IntoIterator<Item: serde::Serialize>,
        optional: bool,
    ) -> Self {
        // As JSON, no text can pass for a heading of the prompt.
        let lines = items.into_iter().filter_map(|item| serde_json::to_string(&item).ok());
        self.parts.push(Part { title, items: lines.collect(), optional });
        self
    }

    /// The tokens that it needs, reply included, with nothing that is optional.
    pub fn need(&self, state: &State, window: usize) -> usize {
        let mut bare = self.clone();
        bare.parts.retain(|part| !part.optional);
        let layers: Vec<_> = self.layers(state).into_iter().filter(|it| !it.1).collect();
        size(&bare.call(&layers, 0)) + reply_tokens(state, window)
    }

    /// Splits items into runs that each fit the window beside what the job holds already.
    pub fn groups<T>(
        &self,
        state: &State,
        window: usize,
        most: usize,
        items: impl IntoIterator<Item = (T, Value)>,
    ) -> Vec<Vec<(T, Value)>> {
        let room = window.saturating_sub(self.need(state, window) + OVERHEAD);
        let (mut groups, mut used): (Vec<Vec<_>>, usize) = (Vec::new(), 0);
        for item in items {
            let size = tokens(&item.1.to_string()) + 1;
            used += size;
            match groups.last_mut().filter(|group| used <= room && group.len() < most) {
                Some(group) => group.push(item),
                None => {
                    groups.push(vec![item]);
                    used = size;
                }
            }
        }
        groups
    }

    /// Frameworks and examples go first, then optional items, and last the longest text
    /// is cut. `None` if the window is too small even so.
    pub fn fit(&self, state: &State, window: usize) -> Option<Call> {
        let reply = reply_tokens(state, window);
        let (mut job, mut layers) = (self.clone(), self.layers(state));
        loop {
            let call = job.call(&layers, reply);
            let Some(excess) = (size(&call) + reply).checked_sub(window).filter(|it| *it > 0)
            else {
                return Some(call);
            };
            if let Some(at) = layers.iter().position(|layer| layer.1) {
                layers.remove(at);
            } else if !job.drop_optional(excess) {
                let items = job.parts.iter_mut().flat_map(|part| &mut part.items);
                let texts = items.chain(layers.iter_mut().map(|layer| &mut layer.0));
                let longest = texts.max_by_key(|text| text.len()).filter(|it| it.len() > STUB)?;
                longest.truncate(longest.floor_char_boundary(longest.len() * 9 / 10));
            }
        }
    }

    /// Leaves items off the longest optional parts, and says whether there were any.
    fn drop_optional(&mut self, excess: usize) -> bool {
        let mut freed = 0;
        while freed < excess {
            let yielding = self.parts.iter_mut().filter(|it| it.optional && it.items.len() > 1);
            let longest = yielding.max_by_key(|it| it.items.iter().map(String::len).sum::<usize>());
            let Some(item) = longest.and_then(|part| part.items.pop()) else { break };
            freed += tokens(&item);
        }
        freed > 0
    }

    /// The texts of the system prompt in order, each with whether it may be left out.
    fn layers(&self, state: &State) -> Vec<(String, bool)> {
        let layer = |name: String| {
            let name = format!("{name}.md");
            let stored = state.layers.iter().find(|it| it.name == name).cloned();
            let found = stored.or_else(|| built_in_layer(&name));
            found.map_or(String::new(), |it| it.text.replace("{today}", &state.start.today))
        };
        let task = layer(format!("tasks/{}", self.task));
        let (orders, example) = task.split_at(task.find("## Example").unwrap_or(task.len()));
        let frameworks = state.policy.team.frameworks.iter();
        let member = self.member.iter().map(|Member { name, brief }| {
            (
                format!(
                    "You are the team's {}. Your brief: {}",
                    Value::from(&**name),
                    Value::from(&**brief)
                ),
                false,
            )
        });
        let mut layers = vec![(layer("guide".into()), false)];
        layers.extend(frameworks.map(|name| (layer(format!("knowledge/{name}")), true)));
        layers.extend([(layer("rules".into()), false), (example.into(), true)]);
        layers.push((layer(format!("roles/{}", self.role)), false));
        layers.extend(member.chain([(orders.trim().into(), false)]));
        layers.retain(|layer| !layer.0.is_empty());
        layers
    }

    fn call(&self, layers: &[(String, bool)], max_tokens: usize) -> Call {
        let parts = self.parts.iter().filter(|part| !part.items.is_empty());
        let parts = parts.map(|part| format!("## {}\n{}", part.title, part.items.join("\n")));
        Call {
            task: self.task,
            system: Vec::from_iter(layers.iter().map(|layer| layer.0.as_str())).join("\n\n"),
            user: Vec::from_iter(parts).join("\n\n"),
            schema: self.schema.clone(),
            max_tokens,
        }
    }
}

//! An assistant may have been steered by a page that it read. So what runs a program, says
//! where keys are sent or prices a model comes only from the person who starts the server.

use inquest_common::error::{Error, Result};
use inquest_core::policy::{BUILT_IN, Policy};
use inquest_engine::{Consent, is_sensitive, load_trusted};
use inquest_http::Guard;
use serde_json::Value;

/// What the person gave to `inquest mcp`. It holds for every run.
pub struct Limits {
    pub policy: Option<String>,
    pub set: Vec<String>,
    pub mind: Option<String>,
}

fn is_reserved(key: &str) -> bool {
    is_sensitive(key) || key == "team.prompts" || key.starts_with("figures.measures")
}

fn refused(what: String, flag: &str) -> Error {
    Error::new(what, format!("Go on without it, or ask the person to give `inquest mcp {flag}`."))
}

/// The person's choice, which a tool call may repeat and not change.
fn chosen(what: &str, fixed: Option<&str>, asked: Option<&str>) -> Result<Option<String>> {
    match (fixed, asked) {
        (Some(fixed), Some(asked)) if fixed != asked => Err(Error::new(
            format!("the person who started this server fixed the {what} as `{fixed}`"),
            format!("Leave `{what}` out."),
        )),
        _ => Ok(fixed.or(asked).map(String::from)),
    }
}

impl Limits {
    pub fn mind_for(&self, asked: Option<&str>) -> Result<Option<String>> {
        chosen("mind", self.mind.as_deref(), asked)
    }

    /// The name of a new run's policy, and the policy with the person's settings.
    pub fn policy_for(&self, asked: Option<&str>) -> Result<(String, Policy)> {
        let names = BUILT_IN.map(|(name, _)| name);
        if let Some(name) = asked.filter(|name| !names.contains(name)) {
            let names = names.join(", ");
            let cause =
                format!("a tool call may name only {names} as its policy, and not `{name}`");
            return Err(refused(cause, "--policy FILE"));
        }
        let name = chosen("policy", self.policy.as_deref(), asked)?.unwrap_or("default".into());
        let policy =
            load_trusted(&name, &self.set, Consent { trust: false, model_may_follow: true })?;
        Ok((name, policy))
    }

    /// The person's settings and then the assistant's, if it may apply them to `base`.
    pub fn settings(&self, base: &Policy, asked: Vec<String>) -> Result<Vec<String>> {
        let before = base.with(&self.set)?;
        let settings = before.to_value();
        for pair in &asked {
            // Keys are read as `Policy::with` reads them.
            let key = pair.split('=').next().unwrap_or_default().trim().replace('/', ".");
            if is_reserved(&key) {
                let cause = format!("a tool call may not set `{key}`");
                return Err(refused(cause, &format!("--set {key}=…")));
            }
            // A whole table could carry a reserved key.
            let slot = settings.pointer(&format!("/{}", key.replace('.', "/")));
            if slot.is_some_and(Value::is_object) {
                return Err(Error::new(
                    format!("a tool call may not set the whole table `{key}`"),
                    "Give one setting at a time, as in budget.rounds=4.",
                ));
            }
        }
        let after = before.with(&asked)?;
        if let Some((key, _, fixed)) = after.differences(&after.with(&self.set)?).first() {
            let cause = format!("the person who started this server fixed `{key}` at {fixed}");
            return Err(Error::new(cause, "Leave that setting out."));
        }
        // Another provider's key would go to the address that was given for this one.
        if !before.llm.base_url.is_empty() && before.llm.model != after.llm.model {
            let cause = "a tool call may not change the model while `llm.base_url` is set";
            return Err(refused(cause.into(), "--set llm.model=…"));
        }
        let (_, persons) = self.policy_for(None)?;
        super::paths::check_settings(&after, &persons)?;
        let most = before.budget.dollar_ceiling().min(persons.budget.dollar_ceiling());
        if after.budget.usd != before.budget.usd && after.budget.dollar_ceiling() > most {
            let cause = format!("a tool call may not raise `budget.usd` above {most}");
            return Err(refused(cause, "--set budget.usd=…"));
        }
        // A stored run may have a higher limit than this server's, or none.
        let cap = (after.budget.dollar_ceiling() > most).then(|| format!("budget.usd={most}"));
        Ok(self.set.iter().cloned().chain(asked).chain(cap).collect())
    }
}

/// A page that a person names may be on a private network; one that an assistant names may not.
/// The fetch would refuse it too, but this says so at once.
pub fn check_pages(links: &[String], policy: &Policy) -> Result<()> {
    let (guard, runtime) = (Guard::default(), tokio::runtime::Handle::current());
    for link in links {
        inquest_engine::check_url(link)?;
        let Ok(url) = url::Url::parse(link) else { continue };
        runtime.block_on(guard.check(&url, policy.net.allow_private)).map_err(|reason| {
            refused(format!("{link} is refused: {reason}"), "--set net.allow_private=true")
        })?;
    }
    Ok(())
}

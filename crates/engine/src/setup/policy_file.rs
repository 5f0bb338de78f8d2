//! A policy file may come from a stranger. A setting that can leak or spend is used only
//! once the user has trusted it in that file.

use crate::trust::{self, is_sensitive};
use inquest_common::error::{Error, Result};
use inquest_common::files::Disk;
use inquest_common::text::one_line;
use inquest_core::policy::Policy;
use inquest_core::record::Requester;
use inquest_inference::llm::hosted_provider;
use inquest_search::default_policy;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default)]
pub struct Consent {
    /// The user gave `--trust`.
    pub trust: bool,
    /// Someone else may name a model later, so the dollar limit matters already.
    pub model_may_follow: bool,
}

/// A built-in policy or a trusted file, with the user's own `KEY=VALUE` settings.
pub fn load_trusted(name: &str, set: &[String], consent: Consent) -> Result<Policy> {
    inquest_common::keys::check_env_file()?;
    let (policy, files) = Policy::load(&default_policy(), name, &Disk)?;
    let policy = policy.with(set)?;
    let Some(file) = files.first() else { return Ok(policy) };
    // What differs from this was asked for by the file, and not by the user.
    let own = inquest_search::load_policy("default", set)?;
    let mut asked = requests(&own, &policy, &files);
    let may_spend = policy.has_model() || consent.model_may_follow || consent.trust;
    if may_spend && policy.budget.dollar_ceiling() > own.budget.dollar_ceiling() {
        asked.push(format!("lift the dollar limit: budget.usd = {}", policy.budget.usd));
    }
    let mark = |item: &String| format!("policy {}: {item}", real(file).display());
    if consent.trust {
        trust::remember(&Vec::from_iter(asked.iter().map(mark)), Requester::Person);
        return Ok(policy);
    }
    if asked.iter().all(|item| trust::is_marked(&mark(item), Requester::Person)) {
        return Ok(policy);
    }
    let list = String::from_iter(asked.iter().map(|item| format!("\n  {}", one_line(item))));
    let quoted = shlex::try_quote(name).unwrap_or_default();
    Err(Error::new(
        format!("the policy {name} is not trusted as it stands, and would:{list}"),
        format!(
            "If that is what you want, trust it once: add --trust, or run `inquest doctor --policy {quoted} --trust`."
        ),
    ))
}

fn requests(own: &Policy, policy: &Policy, files: &[PathBuf]) -> Vec<String> {
    let mut asked = Vec::new();
    for (key, _, value) in own.differences(policy) {
        let setting = format!("{key} = {value}");
        match key.as_str() {
            "sources.command.run" => {
                asked.push(format!("run a program{}: {setting}", program_folder(&value)));
            }
            "sources.ledger.path" => asked.push(format!("read another ledger: {setting}")),
            key if is_sensitive(key) && value != false => asked.push(format!("use {setting}")),
            _ => {}
        }
    }
    // The model decides which key is sent, and who reads the passages.
    let specialists = policy.team.specialists.iter().map(|it| &it.model);
    let models = [&policy.llm.model, &policy.llm.delegate_model].into_iter().chain(specialists);
    let own_specialists = own.team.specialists.iter().map(|it| &it.model);
    let chosen = [&own.llm.model, &own.llm.delegate_model].into_iter().chain(own_specialists);
    let chosen = Vec::from_iter(chosen.filter_map(|model| hosted_provider(model)));
    let hosts = models.filter_map(|model| hosted_provider(model));
    let hosts = std::collections::BTreeSet::from_iter(hosts.filter(|it| !chosen.contains(it)));
    asked.extend(
        hosts.iter().map(|host| format!("send passages and your key to a model of {host}")),
    );

    let folders = Vec::from_iter(files.iter().map(|file| real(&file.with_file_name("."))));
    let is_own_choice = (&own.team.prompts, &own.team.frameworks)
        == (&policy.team.prompts, &policy.team.frameworks);
    let mut allowed = folders;
    allowed.extend((!own.team.prompts.is_empty()).then(|| real(Path::new(&own.team.prompts))));
    for path in policy.team.prompt_paths(&Disk).iter().filter(|_| !is_own_choice).map(|it| real(it))
    {
        if !allowed.iter().any(|folder| path.starts_with(folder)) {
            asked.push(format!("read prompts outside its own folder: {}", path.display()));
            allowed.push(path);
        }
    }
    asked
}

/// `python3 search.py` is another program in another working folder.
fn program_folder(run: &serde_json::Value) -> String {
    let words = run.as_array().into_iter().flatten().filter_map(|word| word.as_str());
    match words.map(Path::new).any(|word| word.is_relative() && word.is_file()) {
        true => format!(" from {}", real(Path::new(".")).display()),
        false => String::new(),
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

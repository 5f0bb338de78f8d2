//! Checks what is asked for, whichever front end it comes from.

use super::custom::{CustomJudge, CustomProvider, JUDGE_PREFIX};
use super::policy_file::{Consent, load_trusted};
use super::{draft, grid};
use crate::context::resources::{HUMAN, LLM};
use crate::workflows;
use inquest_analysis::NAMES;
use inquest_common::error::{Error, Result};
use inquest_common::text::{normalise, one_line};
use inquest_core::Workflow;
use inquest_core::policy::{Policy, Specialist};
use inquest_core::record::{DraftRequest, GridRequest, Inputs, Kind, Requester, Start};
use inquest_document::words;
use inquest_search::services::Service;
use jiff::civil::Date;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MAX_QUESTION_BYTES: usize = 20_000;

/// What to investigate, as it was given. Each field is the flag of `inquest run` of that name.
#[derive(Clone, Default)]
pub struct RunRequest {
    pub question: String,
    pub corpus: Vec<PathBuf>,
    pub sources: Vec<String>,
    pub urls: Vec<String>,
    pub columns: Vec<(String, String)>,
    pub publisher: Option<String>,
    pub policy: Option<String>,
    pub set: Vec<String>,
    pub trust: bool,
    pub mind: Option<String>,
    pub model: Option<String>,
    pub delegate_model: Option<String>,
    pub delegates: Vec<Specialist>,
    pub judge: Option<String>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub known: Vec<String>,
    pub today: Option<Date>,
    /// Makes it a grid, whose topic takes the place of the question.
    pub grid: Option<GridRequest>,
    /// Makes it the check of a draft, whose name takes the place of the question.
    pub draft: Option<DraftRequest>,
    /// Only the library has these two.
    pub custom_providers: Vec<Arc<dyn CustomProvider>>,
    pub custom_judge: Option<Arc<dyn CustomJudge>>,
}

/// A request that has passed every check that needs nothing opened.
#[derive(Clone)]
pub struct RunConfig {
    pub id: String,
    pub question: String,
    pub today: Date,
    pub policy: Policy,
    pub inputs: Inputs,
    pub by: Requester,
    /// The specialists that the request added to the policy's.
    pub(crate) delegates: Vec<Specialist>,
    pub(crate) custom_providers: Vec<Arc<dyn CustomProvider>>,
    pub(crate) custom_judge: Option<Arc<dyn CustomJudge>>,
}

impl RunRequest {
    /// Contacts nothing, and writes only the note that a policy is trusted.
    pub fn check(self, by: Requester) -> Result<RunConfig> {
        let grid = self.grid.as_ref().map(grid::checked).transpose()?;
        let question =
            self.draft.as_ref().map_or(self.question.clone(), |it| format!("Check of {}", it.name));
        let question = checked(&grid.as_ref().map_or(question, grid::question))?;
        let mut policy = self.load_policy()?;
        let grid = grid.or_else(|| self.requested_grid(&question, &policy));
        if let Some(grid) = &grid {
            if !self.delegates.is_empty() {
                return Err(Error::new("a grid has no delegates", "Add a column with --ask."));
            }
            // Its cells are questions of their own, and no parts of a brief.
            policy.report.brief = false;
            grid::grow_budget(grid, &mut policy, &self.set)?;
        }
        if let Some(draft) = &self.draft {
            if !self.delegates.is_empty() {
                return Err(Error::new(
                    "the check of a draft has no delegates",
                    "Leave out --delegate.",
                ));
            }
            // Each sentence is a statement of its own, whatever the policy makes of a question.
            (policy.report.brief, policy.plan.as_statement, policy.figures.check) =
                (false, false, false);
            let searches =
                draft.sentences.iter().map(|it| inquest_analysis::draft::searches(it, "", 1).len());
            let providers = 1 + self.sources.len() + self.urls.len();
            grid::grow(searches.sum::<usize>() * providers, false, &mut policy, &self.set)?;
        }
        let mind = self.mind.unwrap_or("local".into());
        if !NAMES.contains(&mind.as_str()) {
            let next = format!("The minds are: {}.", NAMES.join(", "));
            return Err(Error::new(format!("there is no mind `{mind}`"), next));
        }
        if mind == LLM && !policy.has_model() {
            return Err(no_lead_model());
        }
        let custom_judge =
            self.custom_judge.as_ref().map(|it| format!("{JUDGE_PREFIX}{}", it.name()));
        let inputs = Inputs {
            corpus: self.corpus.iter().map(|path| absolute(path)).collect::<Result<_>>()?,
            sources: self.sources,
            urls: self.urls,
            columns: self.columns,
            publisher: self.publisher,
            mind,
            judge: self.judge.as_deref().map(judge).transpose()?.or(custom_judge),
            grid,
            draft: self.draft,
        };
        RunConfig {
            delegates: self.delegates,
            custom_providers: self.custom_providers,
            custom_judge: self.custom_judge,
            ..RunConfig::new(question, self.today, policy, inputs, by)
        }
        .validated()
    }

    /// The table of studies that a question asks for, if the rest of the request allows a grid.
    fn requested_grid(&self, question: &str, policy: &Policy) -> Option<GridRequest> {
        let has_only_files = !self.corpus.is_empty()
            && self.sources.is_empty()
            && self.urls.is_empty()
            && self.custom_providers.is_empty();
        let is_search = policy.workflow() == Workflow::Search
            && self.delegates.is_empty()
            && self.draft.is_none();
        inquest_analysis::grid::requested(question)
            .filter(|it| is_search && (it.topic.is_some() || has_only_files))
    }

    /// The named policy, with the request's settings, models, criteria and delegates.
    pub fn load_policy(&self) -> Result<Policy> {
        // The models are the user's own choice, as the settings are.
        let models = [("llm.model", &self.model), ("llm.delegate_model", &self.delegate_model)];
        let models = models.iter().filter_map(|(key, it)| Some(format!("{key}={}", it.as_ref()?)));
        let set = Vec::from_iter(self.set.iter().cloned().chain(models));
        let consent = Consent { trust: self.trust, model_may_follow: false };
        let mut policy = load_trusted(self.policy.as_deref().unwrap_or("default"), &set, consent)?;
        policy.read_measures(&inquest_common::files::Disk)?;
        let is_review = policy.workflow() == Workflow::Review;
        let (llm, review) = (&mut policy.llm, &mut policy.review);
        for (given, setting) in
            [(&self.model, &mut llm.model), (&self.delegate_model, &mut llm.delegate_model)]
        {
            let Some(model) = given.as_deref().map(one_line) else { continue };
            if model.is_empty() {
                return Err(Error::new("a model's name is empty", "Give it as PROVIDER/NAME."));
            }
            *setting = model;
        }
        for (flag, given, all) in [
            ("--include", &self.include, &mut review.include),
            ("--exclude", &self.exclude, &mut review.exclude),
            ("--known", &self.known, &mut review.known),
        ] {
            for text in given.iter().map(|text| one_line(text)) {
                if !is_review {
                    let cause = format!("{flag} applies only to a review");
                    return Err(Error::new(cause, "Add --policy review."));
                } else if text.is_empty() {
                    let next = "Give it some text, or leave it out.";
                    return Err(Error::new(format!("{flag} is empty"), next));
                }
                all.push(text);
            }
        }
        policy.team.specialists.extend(self.delegates.clone());
        Ok(policy)
    }
}

impl RunConfig {
    fn new(
        question: String,
        today: Option<Date>,
        policy: Policy,
        inputs: Inputs,
        by: Requester,
    ) -> Self {
        let today = today.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
        Self {
            id: new_id(),
            question,
            today,
            policy,
            inputs,
            by,
            delegates: Vec::new(),
            custom_providers: Vec::new(),
            custom_judge: None,
        }
    }

    /// The checks that new and stored runs share.
    fn validated(self) -> Result<Self> {
        let Self { inputs, policy, .. } = &self;
        inputs.urls.iter().try_for_each(|url| check_url(url))?;
        if let Some(grid) = &inputs.grid {
            grid::checked(grid)?;
            if policy.workflow() == Workflow::Review {
                return Err(Error::new("a grid cannot be a review", "Choose another --policy."));
            }
        }
        if let Some(draft) = &inputs.draft {
            draft::check(draft)?;
            if policy.workflow() == Workflow::Review {
                return Err(Error::new(
                    "the check of a draft cannot be a review",
                    "Choose another --policy.",
                ));
            }
        }
        workflows::of(policy, inputs).check_sources(inputs, !self.custom_providers.is_empty())?;
        let is_registry =
            |name: &&String| Service::find(name).is_ok_and(|it| it.kinds == [Kind::Registry]);
        let registry = inputs.sources.iter().find(is_registry);
        if let Some(name) = registry.filter(|_| policy.workflow_for(inputs) != Workflow::Search) {
            return Err(Error::new(
                format!(
                    "`{name}` lists the trials of a question, and gives no evidence for a grid, a brief or a draft"
                ),
                format!("Leave it out, or ask with: inquest run \"QUESTION\" --source {name}"),
            ));
        }
        let names_model = !policy.llm.delegate_model.is_empty()
            || policy.team.specialists.iter().any(|it| !it.model.is_empty());
        if names_model && !policy.has_model() {
            return Err(no_lead_model());
        }
        Ok(self)
    }

    /// What a stored run was asked, under a new id. A ledger may come from a stranger, so it
    /// is checked again.
    pub(crate) fn stored(
        start: &Start,
        policy: Policy,
        today: Option<Date>,
        by: Requester,
    ) -> Result<Self> {
        Self::new(checked(&start.question)?, today, policy, start.inputs.clone(), by).validated()
    }

    /// Another run, which differs only in its question.
    pub fn asking(&self, question: &str) -> Result<Self> {
        Ok(Self { id: new_id(), question: checked(question)?, ..self.clone() })
    }
}

fn new_id() -> String {
    // The standard hasher is seeded by the operating system.
    format!("{:016x}", std::hash::RandomState::new().hash_one(()))
}

fn no_lead_model() -> Error {
    let next = "Name one, as in --model ollama/qwen3 or --model anthropic/claude-haiku-4-5.";
    Error::new("no language model is named to lead", next)
}

/// A `--judge` value as the ledger stores it.
fn judge(value: &str) -> Result<String> {
    match value.strip_prefix("labels:").filter(|path| !path.is_empty()) {
        Some(path) => Ok(format!("labels:{}", absolute(Path::new(path))?)),
        None if value == HUMAN => Ok(value.into()),
        None => Err(Error::new(
            format!("there is no judge `{value}`"),
            "Give --judge human or --judge labels:FILE.",
        )),
    }
}

fn checked(question: &str) -> Result<String> {
    let question = normalise(question).trim().to_string();
    if words::spans(&question).next().is_none() {
        return Err(Error::new(
            "the question is empty",
            "Put it in quotes, as in: inquest run \"Does it work?\"",
        ));
    }
    if question.len() > MAX_QUESTION_BYTES {
        let cause = format!("the question is longer than {MAX_QUESTION_BYTES} bytes");
        return Err(Error::new(cause, "Shorten it, and give documents with --corpus."));
    }
    Ok(question)
}

/// A page that is named is stored, so it may hold no password.
pub fn check_url(link: &str) -> Result<()> {
    match url::Url::parse(link) {
        Ok(url) if url.password().is_some() => Err(Error::new(
            "a --url may not hold a password",
            "Save the page, and give it with --corpus.",
        )),
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(()),
        _ => Err(Error::new(
            format!("`{link}` is not an http or https address"),
            "For a local file, use --corpus.",
        )),
    }
}

/// A path as the ledger stores it, so that a run can be resumed from any folder.
pub fn absolute(path: &Path) -> Result<String> {
    let real = path.canonicalize().map_err(|error| Error::file("read", path, &error))?;
    let not_unicode =
        |_| Error::new(format!("the path {} is not valid Unicode", path.display()), "Rename it.");
    real.into_os_string().into_string().map_err(not_unicode)
}

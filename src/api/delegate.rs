//! A caller's own member of the team.

use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::policy::Specialist;

/// A specialist who joins the team, and is given a subquestion of their own.
#[derive(Debug, Clone)]
pub struct Delegate {
    name: String,
    brief: String,
    sources: Vec<String>,
    model: String,
}

impl Delegate {
    /// `brief` says what to find out, as in "What could go wrong?".
    pub fn new(name: impl Into<String>, brief: impl Into<String>) -> Self {
        Self { name: name.into(), brief: brief.into(), sources: Vec::new(), model: String::new() }
    }

    /// Keeps it to one of the run's providers, by name, or to a kind of search such as
    /// `news`. May be repeated. With none, it searches them all.
    #[must_use]
    pub fn source(mut self, name: impl Into<String>) -> Self {
        self.sources.push(name.into());
        self
    }

    /// Its language model, as `PROVIDER/NAME`, in place of the one that delegates share.
    #[must_use]
    pub fn model(mut self, model: impl Into<String>) -> Self {
        self.model = model.into();
        self
    }

    pub(super) fn specialist(&self) -> Result<Specialist> {
        let (name, brief) = (one_line(&self.name), one_line(&self.brief));
        if name.is_empty() || brief.is_empty() {
            return Err(Error::new(
                "a delegate needs a name and a brief",
                r#"Write it like Delegate::new("Risk analyst", "What could go wrong?")."#,
            ));
        }
        Ok(Specialist { name, brief, sources: self.sources.clone(), model: one_line(&self.model) })
    }
}

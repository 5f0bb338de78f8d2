//! The kinds of run.

/// Decides how a run is planned, what each round does, and the shape of its report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Workflow {
    /// Answers a question with quotes.
    Search,
    /// Screens a finite pool of records against criteria.
    Review,
    /// Surveys a market, in a section for each theme.
    Brief,
    /// Asks the same questions of several names or sources.
    Grid,
    /// Looks for evidence for each sentence of a draft.
    Draft,
}

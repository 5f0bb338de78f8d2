//! The full texts of a review's records.

use super::State;
use crate::record::*;

impl State {
    pub fn full_text(&self, record: &SourceId) -> Option<&Source> {
        self.sources.get(self.attachments.get(record)?.full_text.as_ref()?)
    }

    /// Why a record's full text cannot be had, if someone has said so.
    pub fn why_not_retrieved(&self, record: &SourceId) -> Option<&str> {
        self.attachments.get(record)?.not_retrieved.as_deref()
    }

    /// Each failure in the latest fetch of a record's open copy.
    pub fn why_not_fetched(&self, record: &SourceId) -> Option<&str> {
        let name = FullTextFile::failed_fetch(record, String::new()).name;
        self.full_text_files.get(&name).map(|it| it.problem.as_str()).filter(|it| !it.is_empty())
    }

    /// Whether a record has left the review because its full text cannot be had.
    pub fn is_lost(&self, record: &SourceId) -> bool {
        self.why_not_retrieved(record).is_some() && !self.has_answer(Stage::FullText, record)
    }

    /// The records that passed the first stage, and whose full text is still to be looked for.
    pub fn missing_full_texts(&self) -> Vec<&SourceId> {
        let mut sought = self.sought();
        sought.retain(|it| {
            self.full_text(it).is_none()
                && self.why_not_retrieved(it).is_none()
                && !self.has_answer(Stage::FullText, it)
        });
        sought
    }

    /// What was not read of the file behind a full text.
    pub fn gaps_in(&self, full_text: &SourceId) -> Option<&str> {
        let file = self.full_text_files.values().find(|it| it.source.as_ref() == Some(full_text));
        file.map(|it| it.gaps.as_str()).filter(|it| !it.is_empty())
    }

    /// The files that were given and are no record's full text.
    pub fn unattached_files(&self) -> Vec<&FullTextFile> {
        let attached =
            self.attachments.values().filter_map(|it| self.sources.get(it.full_text.as_ref()?));
        let texts = std::collections::HashSet::<_>::from_iter(attached.map(|it| &it.text));
        let is_attached = |id| self.sources.get(id).is_some_and(|it| texts.contains(&it.text));
        let files = self.full_text_files.values().filter(|it| !it.is_failed_fetch());
        files.filter(|file| !file.source.as_ref().is_some_and(is_attached)).collect()
    }

    /// The sources that a search returned, which a full text that was attached is not.
    pub fn searched_sources(&self) -> impl Iterator<Item = &SourceId> {
        self.sources.values().filter(|it| it.provider != FULL_TEXT).map(|it| &it.id)
    }

    pub(super) fn attach(&mut self, attachment: &Attachment) {
        let earlier = self.attachments.insert(attachment.record.clone(), attachment.clone());
        if let Some(text) = earlier.and_then(|it| it.full_text) {
            self.detached.push((attachment.record.clone(), text));
        }
    }
}

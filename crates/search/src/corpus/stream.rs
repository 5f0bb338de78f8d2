//! Reads a corpus from end to end without indexing it.

use super::files::{self, Listing};
use inquest_common::error::Result;
use inquest_core::record::{Document, Unread};
use inquest_formats::{Options, Sink};
use std::path::PathBuf;

/// The files under a user's paths.
pub struct Stream(Listing);

impl Stream {
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        files::list(paths).map(Self)
    }

    /// Hands each document to `take`, until that fails. Returns what could not be read.
    pub fn each(
        self,
        options: &Options,
        take: &mut dyn FnMut(Document) -> Result<()>,
    ) -> Result<Vec<Unread>> {
        let Listing { files, mut unread, .. } = self.0;
        for file in &files {
            let name = &file.name;
            let mut sink = CallbackSink { name, take, taken: Ok(()), unread: &mut unread };
            let read = inquest_formats::file(&file.path, name, options, &mut sink);
            sink.taken?;
            unread.extend(read.err().map(|reason| Unread { path: name.clone(), reason }));
        }
        Ok(unread)
    }
}

struct CallbackSink<'a> {
    name: &'a str,
    take: &'a mut dyn FnMut(Document) -> Result<()>,
    taken: Result<()>,
    unread: &'a mut Vec<Unread>,
}

impl Sink for CallbackSink<'_> {
    fn document(&mut self, document: Document) {
        if self.taken.is_ok() {
            self.taken = (self.take)(document);
        }
    }

    fn skip(&mut self, place: &str, reason: &str) {
        self.unread.push(Unread { path: self.name.into(), reason: format!("{place}: {reason}") });
    }

    fn skip_member(&mut self, name: &str, reason: &str) {
        self.unread.push(Unread { path: name.into(), reason: reason.into() });
    }
}

//! Files inside other files: an archive's members and a mail's attachments.

use crate::format::{MAX_WHOLE_BYTES, ReadBytes, Reading};
use inquest_common::text::one_line;
use std::cell::Cell;
use std::io::Read;

const MAX_DEPTH: usize = 4;
const MAX_MEMBERS: usize = 100_000;
const MAX_EXPANDED_BYTES: u64 = 1 << 30;
/// Office XML shrinks about twentyfold; a sheet of one repeated value, a few hundredfold.
const MAX_RATIO: u64 = 500;
/// Any file may expand this far, whatever its own size.
const FREE_BYTES: u64 = 32 << 20;

/// How much one file may expand to, shared by all that is inside it at any depth.
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
    members: Cell<usize>,
}

impl Budget {
    pub fn for_file_of(bytes: u64) -> Self {
        let limit = bytes.saturating_mul(MAX_RATIO).clamp(FREE_BYTES, MAX_EXPANDED_BYTES);
        Self { limit, spent: Cell::new(0), members: Cell::new(0) }
    }

    pub fn bytes_left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.get())
    }

    /// Counts bytes that were expanded, and fails once any limit is passed.
    pub fn spend(&self, bytes: u64) -> Result<(), String> {
        self.spent.set(self.spent.get() + bytes);
        if self.spent.get() > self.limit {
            return Err(format!(
                "it expands past the limit of {} MB for an archive of its size; unpack or split it, or save it as text or CSV",
                self.limit >> 20
            ));
        }
        if self.members.get() > MAX_MEMBERS {
            return Err(format!(
                "the archive holds more than the limit of {MAX_MEMBERS} files; unpack it"
            ));
        }
        Ok(())
    }
}

/// Where a file stands among the files that hold it.
#[derive(Clone, Copy)]
pub struct Nesting<'a> {
    pub depth: usize,
    pub budget: &'a Budget,
    /// Chooses a format and reads. It is handed in, so that no reader imports the list of readers.
    read: ReadBytes,
}

impl<'a> Nesting<'a> {
    pub fn top(budget: &'a Budget, read: ReadBytes) -> Self {
        Self { depth: 0, budget, read }
    }
}

impl Reading<'_> {
    /// Reads a file inside this one, in whatever format it has, as `outer/name`. A member that
    /// cannot be read is listed, and costs only itself.
    pub(crate) fn member(&mut self, name: &str, content: impl Read) {
        let name = self.member_name(name);
        if let Err(reason) = self.inner(&name, content) {
            self.sink.skip_member(&name, &reason);
        }
    }

    pub(crate) fn skip_member(&mut self, name: &str, reason: &str) {
        self.sink.skip_member(&self.member_name(name), reason);
    }

    fn member_name(&self, name: &str) -> String {
        format!("{}/{}", self.name, one_line(name))
    }

    /// Reads an inner file under exactly this name.
    pub(crate) fn inner(&mut self, name: &str, content: impl Read) -> Result<(), String> {
        let Nesting { depth, budget, read } = self.nesting;
        budget.members.set(budget.members.get() + 1);
        budget.spend(0)?;
        if depth >= MAX_DEPTH {
            return Err(format!(
                "it lies deeper than the limit of {MAX_DEPTH} files inside each other; unpack the outer ones"
            ));
        }
        let mut bytes = Vec::new();
        let limit = budget.bytes_left().min(MAX_WHOLE_BYTES);
        let expanded = content.take(limit + 1).read_to_end(&mut bytes);
        budget.spend(bytes.len() as u64)?;
        expanded
            .map_err(|error| format!("it is damaged or cut short ({error}); get a new copy"))?;
        if bytes.len() as u64 > limit {
            return Err(format!(
                "larger than the limit of {} MB for a file in an archive; unpack it",
                limit >> 20
            ));
        }
        let nesting = Nesting { depth: depth + 1, ..self.nesting };
        read(&bytes, &mut Reading { name, options: self.options, sink: self.sink, nesting })
    }
}

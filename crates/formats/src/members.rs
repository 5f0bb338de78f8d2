//! Files inside other files: an archive's members and a mail's attachments.

use crate::format::{MAX_WHOLE_BYTES, Nesting, Reading};
use inquest_common::text::one_line;
use std::io::Read;

const MAX_DEPTH: usize = 4;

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
        budget.count_member();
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

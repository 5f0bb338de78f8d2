//! What a server sent with a success, and whether that is an answer.

use super::decode::{decode, without_thinking};
use crate::traits::{Call, Completion};
use inquest_common::failure::{ModelFault, ModelFaultKind};
use serde_json::Value;

/// Ordinary text has three to five characters a token, and Ollama keeps about half a window.
const CUT_CHARACTERS_A_TOKEN: usize = 7;
/// A count below this is no half of any window: the server left out what it had cached.
const LEAST_KEPT_TOKENS: usize = 200;

pub struct Reply {
    pub text: String,
    pub reasoning: String,
    pub end: End,
    pub usage: Option<(usize, usize)>,
}

/// Why the model stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Whole,
    Cap,
    Window,
    Refusal,
}

/// A count of tokens. One too large to be true is none, so that sums cannot overflow.
pub fn count(value: &Value) -> Option<usize> {
    usize::try_from(u32::try_from(value.as_u64()?).ok()?).ok()
}

impl Reply {
    /// `truncates` is whether the server may silently cut a long prompt.
    pub fn completion(mut self, call: &Call, truncates: bool) -> Completion {
        // With thinking and a schema together, some servers file the answer as thinking.
        let is_misfiled = self.end == End::Whole && self.text.trim().is_empty();
        if is_misfiled && decode(&self.reasoning, &call.schema).is_ok() {
            self.text = std::mem::take(&mut self.reasoning);
        }
        Completion { fault: self.fault(call, truncates), text: self.text, usage: self.usage }
    }

    fn fault(&self, call: &Call, truncates: bool) -> Option<ModelFault> {
        use ModelFaultKind::{CutOff, Empty, Refused, TooLong};
        if let Some((read, _)) = self.usage.filter(|it| truncates && was_cut(call, it.0)) {
            let message = format!(
                "the server read only {read} tokens of a longer prompt. Raise \
                 OLLAMA_CONTEXT_LENGTH on the server, and set llm.context_tokens to match."
            );
            return Some(ModelFault::new(TooLong, message));
        }
        let is_empty = without_thinking(&self.text).trim().is_empty();
        let (kind, message) = match (self.end, is_empty) {
            (End::Whole, false) => return None,
            (End::Whole, true) => (Empty, "the model gave no answer. Try another if this goes on."),
            (End::Cap, _) => return Some(ModelFault::new(CutOff, cut_off(call, is_empty))),
            (End::Window, _) => {
                (TooLong, "the prompt and reply overran the window. Lower llm.context_tokens.")
            }
            (End::Refusal, _) => {
                (Refused, "the model refused to answer. Reword the question, or try another model.")
            }
        };
        Some(ModelFault::new(kind, message))
    }
}

fn cut_off(call: &Call, is_empty: bool) -> String {
    let (when, or) = match is_empty {
        true => (", before the answer began", " Or have the model think less, with llm.effort."),
        false => ("", ""),
    };
    format!(
        "the reply was cut off at {} tokens{when}. Set llm.reply_tokens higher; more than half \
         of the model's window needs a larger window too.{or}",
        call.max_tokens
    )
}

fn was_cut(call: &Call, read: usize) -> bool {
    // A run of spaces or dashes can be one token, so a word counts for only so much.
    let words = call.system.split_whitespace().chain(call.user.split_whitespace());
    let characters: usize = words.map(|word| word.chars().take(20).count() + 1).sum();
    (LEAST_KEPT_TOKENS..characters / CUT_CHARACTERS_A_TOKEN).contains(&read)
}

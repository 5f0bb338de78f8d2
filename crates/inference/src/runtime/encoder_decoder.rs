//! T5: a prompt in, and a few words or the scores of given replies out.

use super::model::{Loaded, Model, rounded};
use crate::traits::{Prompt, Reply, TextToText};
use inquest_common::failure::Failure;
use inquest_common::hash::hash_parts;
use inquest_transformers::t5::{Config, Decoder, ROOT, T5};
use tokenizers::normalizers::StripAccents;
use tokenizers::{Error, NormalizedString, Normalizer, Tokenizer};

/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 8000;

pub struct EncoderDecoder {
    model: Model,
    loaded: Loaded<T5>,
    config: Config,
}

impl EncoderDecoder {
    pub fn new(model: Model) -> Result<Self, Failure> {
        Ok(Self { config: model.config()?, model, loaded: Loaded::new() })
    }

    fn compute(&self, prompts: &[&Prompt]) -> Result<Vec<Reply>, Failure> {
        self.model.with_session(
            &self.loaded,
            |weights, config| T5 { weights, config },
            |session| {
                let tokenizer = &session.tokenizer;
                let texts = prompts.iter().map(|prompt| plain(&prompt.text));
                let encodings =
                    tokenizer.encode_batch_fast(texts.collect::<Result<_, _>>()?, true)?;
                let replies = session.map(&encodings, |at, input| {
                    let mut decoder = session.network.read(input.get_ids());
                    let options = self.score(&mut decoder, tokenizer, &prompts[at].options)?;
                    let (tokens, score) = self.generate(&mut decoder, prompts[at].max_tokens);
                    let (_, best) = likeliest(decoder.after(ROOT));
                    session.trace(input, decoder.decoded(), best);
                    let text = tokenizer.decode(&tokens, true)?.trim().into();
                    Ok(Reply { text, score, options })
                });
                replies.into_iter().collect()
            },
        )
    }

    /// Scores all the options in one step.
    fn score(
        &self,
        decoder: &mut Decoder,
        tokenizer: &Tokenizer,
        options: &[String],
    ) -> Result<Vec<f64>, Error> {
        let ids =
            |option: &String| Ok(tokenizer.encode_fast(plain(option)?, false)?.get_ids().into());
        let mut options = options.iter().map(ids).collect::<Result<Vec<Vec<u32>>, Error>>()?;
        if options.iter().any(|tokens| tokens.len() != 1) {
            options.iter_mut().for_each(|tokens| tokens.push(self.config.eos_token_id));
        }
        let paths = Vec::from_iter(options.iter().map(|tokens| {
            let mut path = vec![ROOT];
            for (at, &token) in tokens[..tokens.len() - 1].iter().enumerate() {
                path.push(decoder.child(path[at], token));
            }
            path
        }));
        let total = |(path, tokens): (Vec<usize>, Vec<u32>)| {
            let each = path.into_iter().zip(tokens);
            rounded(each.map(|(node, token)| decoder.after(node)[token as usize]).sum())
        };
        Ok(paths.into_iter().zip(options).map(total).collect())
    }

    fn generate(&self, decoder: &mut Decoder, max_tokens: usize) -> (Vec<u32>, f64) {
        let (mut node, mut tokens, mut score) = (ROOT, Vec::new(), 0.0);
        while tokens.len() < max_tokens {
            let (token, log_prob) = likeliest(decoder.after(node));
            score += log_prob;
            if token == self.config.eos_token_id {
                break;
            }
            tokens.push(token);
            node = decoder.child(node, token);
        }
        (tokens, rounded(score))
    }
}

fn likeliest(log_probs: &[f32]) -> (u32, f32) {
    (0..).zip(log_probs.iter().copied()).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

impl TextToText for EncoderDecoder {
    fn reply(&self, prompts: &[Prompt]) -> Result<Vec<Reply>, Failure> {
        let keys = Vec::from_iter(prompts.iter().map(|prompt| {
            (
                prompt.text.clone(),
                serde_json::json!([prompt.options, prompt.max_tokens]).to_string(),
            )
        }));
        let stored = self.model.cached(&keys, |missing| {
            let missing = Vec::from_iter(missing.iter().map(|&at| &prompts[at]));
            let replies = self.compute(&missing)?.into_iter().zip(missing);
            let store = |(reply, prompt): (Reply, &Prompt)| {
                (hex::encode(masked(reply.text.into(), prompt)), reply.score, reply.options)
            };
            Ok(replies.map(store).collect())
        })?;
        let restore = |((text, score, options), prompt): ((String, f64, Vec<f64>), &Prompt)| {
            let text = masked(hex::decode(text).map_err(Failure::lasting)?, prompt);
            Ok(Reply { text: String::from_utf8(text).map_err(Failure::lasting)?, score, options })
        };
        stored.into_iter().zip(prompts).map(restore).collect()
    }
}

/// A reply repeats words of a source, and the cache must hold none. So it is stored under a mask
/// that only its prompt gives. Masking twice restores it.
fn masked(bytes: Vec<u8>, prompt: &Prompt) -> Vec<u8> {
    let block = |number: u64| hash_parts(&[b"mask", prompt.text.as_bytes(), &number.to_be_bytes()]);
    let mask = (0..).flat_map(|number| hex::decode(block(number)).unwrap_or_default());
    bytes.into_iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect()
}

/// The vocabulary lacks line breaks and most accented letters.
fn plain(text: &str) -> Result<String, Error> {
    let words = Vec::from_iter(text[..text.floor_char_boundary(MAX_BYTES)].split_whitespace());
    let mut text = NormalizedString::from(words.join(" "));
    StripAccents.normalize(text.nfd())?;
    // These have no accent that comes off.
    let bare = |letter| "łŁøØđĐı".chars().zip("lLoOdDi".chars()).find(|it| it.0 == letter);
    Ok(text.get().chars().map(|letter| bare(letter).map_or(letter, |it| it.1)).collect())
}

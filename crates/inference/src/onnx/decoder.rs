//! Runs the two halves of T5's graph, which `models/t5.py` describes, for one prompt.
//!
//! The replies that have been tried form a tree of tokens. A step reads all the decoder's weights
//! however few tokens it is given, so whole branches go in at once, and none goes in twice.

use super::session::Lane;
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};
use tokenizers::Error;

/// Tokens further apart than this are all alike to the model.
const REACH: i32 = 128;
/// The distance that hides one token from another.
const HIDDEN: i32 = 2 * REACH + 1;
/// The node with which every reply begins.
pub const ROOT: usize = 0;

#[derive(serde::Deserialize)]
pub struct Config {
    num_decoder_layers: usize,
    num_heads: usize,
    d_kv: usize,
    decoder_start_token_id: u32,
    pub eos_token_id: u32,
}

struct Node {
    token: u32,
    parent: Option<usize>,
}

pub struct Decoder<'a> {
    lane: &'a Lane<'a>,
    memory: Tensor<f32>,
    memory_columns: Tensor<f32>,
    nodes: Vec<Node>,
    /// For each node that has been run, the log-probability of each token that could follow.
    next: Vec<Vec<f32>>,
    /// Those nodes' keys and values.
    past: Tensor<f32>,
}

impl<'a> Decoder<'a> {
    /// Runs the encoder.
    pub fn new(lane: &'a Lane<'a>, config: &Config, prompt: &[u32]) -> Result<Self, Error> {
        let count = prompt.len();
        let distances =
            NdTensor::from_fn([count, count], |[query, key]| distance(key as i32 - query as i32));
        let inputs = vec![
            ("prompt", tokens(prompt.iter().copied()).into()),
            ("prompt_distances", distances.into()),
        ];
        let [memory] = lane.run(inputs, ["encoded"])?;
        Ok(Self {
            lane,
            memory_columns: memory.transposed().to_tensor(),
            memory,
            nodes: vec![Node { token: config.decoder_start_token_id, parent: None }],
            next: Vec::new(),
            past: Tensor::zeros(&[2 * config.num_decoder_layers, config.num_heads, 0, config.d_kv]),
        })
    }

    /// The node for `token` after `parent`. A new one is run with the next step.
    pub fn child(&mut self, parent: usize, token: u32) -> usize {
        let parent = Some(parent);
        let known = self.nodes.iter().position(|node| (node.parent, node.token) == (parent, token));
        known.unwrap_or_else(|| {
            self.nodes.push(Node { token, parent });
            self.nodes.len() - 1
        })
    }

    /// The log-probability of each token after this node.
    pub fn after(&mut self, node: usize) -> Result<&[f32], Error> {
        if node >= self.next.len() {
            self.step()?;
        }
        Ok(&self.next[node])
    }

    fn step(&mut self) -> Result<(), Error> {
        let (old, all) = (self.next.len(), self.nodes.len());
        let mut distances = NdTensor::full([all - old, all], HIDDEN);
        for node in old..all {
            let ancestors = std::iter::successors(Some(node), |&at| self.nodes[at].parent);
            for (ancestor, back) in ancestors.zip(0..) {
                distances[[node - old, ancestor]] = distance(-back);
            }
        }
        let inputs = vec![
            ("memory", self.memory.view().into()),
            ("memory_columns", self.memory_columns.view().into()),
            ("reply", tokens(self.nodes[old..].iter().map(|node| node.token)).into()),
            ("reply_distances", distances.into()),
            ("past", self.past.view().into()),
        ];
        let [log_probs, present] = self.lane.run(inputs, ["log_probs", "present"])?;
        let vocabulary = log_probs.size(1);
        self.next.extend(log_probs.into_data().chunks(vocabulary).map(Vec::from));
        self.past = present;
        Ok(())
    }
}

fn distance(key_less_query: i32) -> i32 {
    key_less_query.clamp(-REACH, REACH) + REACH
}

fn tokens(ids: impl Iterator<Item = u32>) -> NdTensor<i32, 1> {
    ids.map(|id| id as i32).collect()
}

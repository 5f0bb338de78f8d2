//! T5 v1.1, for one prompt.
//!
//! The replies that have been tried form a tree of tokens. A step reads all the decoder's weights
//! however few tokens it is given, so whole branches go in at once, and none goes in twice.

use crate::attention::{Attention, by_head, weighted};
use crate::elementwise::gelu;
use crate::matrix::{Matrix, add, product};
use crate::weights::Weights;
use rten_simd::SimdOp;
use rten_tensor::prelude::*;
use rten_vecmath::LogSoftmax;

/// The node with which every reply begins.
pub const ROOT: usize = 0;

/// From the model's `config.json`.
#[derive(serde::Deserialize)]
pub struct Config {
    num_layers: usize,
    num_decoder_layers: usize,
    num_heads: usize,
    relative_attention_num_buckets: usize,
    relative_attention_max_distance: usize,
    layer_norm_epsilon: f32,
    decoder_start_token_id: u32,
    pub eos_token_id: u32,
}

pub struct T5 {
    pub weights: Weights,
    pub config: Config,
}

struct Node {
    token: u32,
    parent: Option<usize>,
}

pub struct Decoder<'a> {
    model: &'a T5,
    prompt: Matrix,
    nodes: Vec<Node>,
    /// For each node that has been run, the log-probability of each token that could follow.
    next: Vec<Vec<f32>>,
    /// Those nodes' keys and values, for each layer.
    past: Vec<[Matrix; 2]>,
}

impl T5 {
    /// Runs the encoder.
    pub fn read(&self, prompt: &[u32]) -> Decoder<'_> {
        let (count, half) = (prompt.len(), self.config.relative_attention_num_buckets / 2);
        let before = (0..count).rev().map(|distance| self.bucket(distance, half));
        let after = (1..count).map(|distance| half + self.bucket(distance, half));
        let biases = self.biases("encoder", &Vec::from_iter(before.chain(after).map(Some)));
        let mut states = self.weights.linear("shared").look_up(prompt);
        let none = [(); 2].map(|()| Matrix::zeros(0, states.width));
        for block in 0..self.config.num_layers {
            let name = format!("encoder.block.{block}.layer");
            self.self_attend(&mut states, &name, &mut none.clone(), |head, query| {
                &biases[head][count - 1 - query..]
            });
            self.feed_forward(&mut states, &format!("{name}.1"));
        }
        Decoder {
            model: self,
            prompt: self.normalized(&states, "encoder.final_layer_norm"),
            nodes: vec![Node { token: self.config.decoder_start_token_id, parent: None }],
            next: Vec::new(),
            past: vec![none; self.config.num_decoder_layers],
        }
    }

    /// Near distances have a bucket each, and far ones share them on a logarithmic scale.
    fn bucket(&self, distance: usize, buckets: usize) -> usize {
        let (exact, reach) = ((buckets / 2) as f64, self.config.relative_attention_max_distance);
        let share = (distance as f64 / exact).log2() / (reach as f64 / exact).log2();
        let far = (exact + share * exact + 1e-9) as usize;
        if distance < buckets / 2 { distance } else { far.min(buckets - 1) }
    }

    /// Each head's bias for each bucket. With no bucket, one token is hidden from another.
    fn biases(&self, half: &str, buckets: &[Option<usize>]) -> Vec<Vec<f32>> {
        let name = format!("{half}.block.0.layer.0.SelfAttention.relative_attention_bias.weight");
        let (table, heads) = (self.weights.floats(&name), self.config.num_heads);
        let bias =
            |head, bucket: &Option<usize>| bucket.map_or(-1e9, |it| table[it * heads + head]);
        (0..heads).map(|head| buckets.iter().map(|it| bias(head, it)).collect()).collect()
    }

    /// Adds the tokens' keys and values to `past`. `bias` is of a head and a query, by key.
    fn self_attend<'a>(
        &self,
        states: &mut Matrix,
        layers: &str,
        past: &mut [Matrix; 2],
        bias: impl Fn(usize, usize) -> &'a [f32] + Sync,
    ) {
        let linear = |part| self.weights.linear(&format!("{layers}.0.SelfAttention.{part}"));
        let input = linear("q").round(&self.normalized(states, &format!("{layers}.0.layer_norm")));
        for (past, part) in past.iter_mut().zip(["k", "v"]) {
            past.values.extend(linear(part).apply_rounded(&input).values);
        }
        let (queries, [keys, values]) = (&linear("q").apply_rounded(&input), &*past);
        let attention =
            Attention { queries, keys, values, heads: self.config.num_heads, scale: 1.0 };
        let mixed = attention.mix(|head, scores| {
            scores.rows_mut().zip(0..).for_each(|(row, at)| add(row, bias(head, at)));
        });
        states.add(&linear("o").apply(&mixed));
    }

    /// Projects the reply's few tokens and not the prompt's many: q(PK)' = (qK')P'.
    fn cross_attend(&self, states: &mut Matrix, layer: &str, prompt: &Matrix) {
        let linear = |part: &str| self.weights.linear(&format!("{layer}.EncDecAttention.{part}"));
        let queries = linear("q").apply(&self.normalized(states, &format!("{layer}.layer_norm")));
        let (height, heads) = (states.height(), self.config.num_heads);
        let (size, width) = (queries.width / heads, prompt.width);
        let projected = by_head(height, heads, width, |head| {
            let values = queries.columns(head * size..(head + 1) * size).to_vec();
            linear(&format!("k.{head}")).apply(&Matrix { values, width: size })
        });
        // A row for each token and head.
        let projected = Matrix { width, ..projected };
        let scores = product(projected.view(), prompt.view().transposed(), 1.0);
        let read = Matrix { width: heads * width, ..weighted(scores, prompt.view()) };
        let mixed = by_head(height, heads, size, |head| {
            let values = read.columns(head * width..(head + 1) * width).to_vec();
            linear(&format!("v.{head}")).apply(&Matrix { values, width })
        });
        states.add(&linear("o").apply(&mixed));
    }

    fn feed_forward(&self, states: &mut Matrix, layer: &str) {
        let linear = |part| self.weights.linear(&format!("{layer}.DenseReluDense.{part}"));
        let input = linear("wi_0").round(&self.normalized(states, &format!("{layer}.layer_norm")));
        let mut gated = linear("wi_0").apply_then(&input, gelu);
        let other = linear("wi_1").apply_rounded(&input);
        gated.values.iter_mut().zip(other.values).for_each(|(gate, value)| *gate *= value);
        states.add(&linear("wo").apply(&gated));
    }

    fn normalized(&self, states: &Matrix, name: &str) -> Matrix {
        let (mut states, scale) = (states.clone(), self.weights.floats(&format!("{name}.weight")));
        states.normalize(scale, None, self.config.layer_norm_epsilon);
        states
    }
}

impl Decoder<'_> {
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
    pub fn after(&mut self, node: usize) -> &[f32] {
        if node >= self.next.len() {
            self.step();
        }
        &self.next[node]
    }

    /// How many nodes have been run.
    pub fn decoded(&self) -> usize {
        self.next.len()
    }

    fn step(&mut self) {
        let (model, old, all) = (self.model, self.next.len(), self.nodes.len());
        let mut buckets = vec![None; (all - old) * all];
        for (node, buckets) in (old..).zip(buckets.chunks_mut(all)) {
            let ancestors = std::iter::successors(Some(node), |&at| self.nodes[at].parent);
            for (back, ancestor) in ancestors.enumerate() {
                buckets[ancestor] =
                    Some(model.bucket(back, model.config.relative_attention_num_buckets));
            }
        }
        let biases = model.biases("decoder", &buckets);
        let tokens = Vec::from_iter(self.nodes[old..].iter().map(|node| node.token));
        let mut states = model.weights.linear("shared").look_up(&tokens);
        for (block, past) in self.past.iter_mut().enumerate() {
            let name = format!("decoder.block.{block}.layer");
            model.self_attend(&mut states, &name, past, |head, query| &biases[head][query * all..]);
            model.cross_attend(&mut states, &format!("{name}.1"), &self.prompt);
            model.feed_forward(&mut states, &format!("{name}.2"));
        }
        let states = model.normalized(&states, "decoder.final_layer_norm");
        for logits in model.weights.linear("lm_head").apply(&states).rows_mut() {
            self.next.push(LogSoftmax::new_mut(logits).dispatch().to_vec());
        }
    }
}

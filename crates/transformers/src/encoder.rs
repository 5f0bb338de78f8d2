//! BERT, RoBERTa and DeBERTa v3, which differ only in how they tell where a token is.

use crate::attention::Attention;
use crate::elementwise::gelu;
use crate::matrix::{Matrix, add};
use crate::relative_positions::RelativePositions;
use crate::weights::Weights;

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Family {
    Bert,
    Roberta,
    #[serde(rename = "deberta-v2")]
    Deberta,
}

/// From the model's `config.json`.
#[derive(serde::Deserialize)]
pub struct Config {
    model_type: Family,
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    max_position_embeddings: usize,
    layer_norm_eps: f32,
}

pub struct Encoder {
    weights: Weights,
    config: Config,
    /// DeBERTa's, for each layer.
    relative: Vec<RelativePositions>,
}

impl Encoder {
    pub fn new(weights: Weights, config: Config) -> Self {
        let mut encoder = Self { weights, config, relative: Vec::new() };
        if encoder.config.model_type == Family::Deberta {
            encoder.relative = encoder.relative_positions();
        }
        encoder
    }

    /// Each token's last state. `segments` says which of two texts it is from.
    pub fn states(&self, ids: &[u32], segments: &[u32]) -> Matrix {
        self.first_states(ids, segments, ids.len())
    }

    /// A logit for each label.
    pub fn classify(&self, ids: &[u32], segments: &[u32]) -> Vec<f32> {
        let first = self.first_states(ids, segments, 1);
        let mut pooled = self.weights.linear("pooler.dense").apply(&first);
        match self.config.model_type {
            Family::Deberta => gelu(&mut pooled.values),
            _ => pooled.values.iter_mut().for_each(|value| *value = value.tanh()),
        }
        self.weights.linear("classifier").apply(&pooled).values
    }

    /// For each token, the logits that an answer starts there, and that it ends there.
    pub fn span_logits(&self, ids: &[u32], segments: &[u32]) -> Matrix {
        self.weights.linear("qa_outputs").apply(&self.states(ids, segments))
    }

    /// The last layer works only on the `wanted` tokens.
    fn first_states(&self, ids: &[u32], segments: &[u32], wanted: usize) -> Matrix {
        let layers = self.config.num_hidden_layers;
        (0..layers).fold(self.embed(ids, segments), |states, layer| {
            self.layer(layer, states, if layer + 1 == layers { wanted } else { ids.len() })
        })
    }

    fn embed(&self, ids: &[u32], segments: &[u32]) -> Matrix {
        let mut states = self.weights.linear("embeddings.word_embeddings").look_up(ids);
        if self.config.model_type != Family::Deberta {
            let table = |name| self.weights.floats(name).chunks(self.config.hidden_size);
            // RoBERTa counts from two, and has one kind of segment.
            let first = if self.config.model_type == Family::Roberta { 2 } else { 0 };
            let positions = table("embeddings.position_embeddings.weight").skip(first);
            let kinds = Vec::from_iter(table("embeddings.token_type_embeddings.weight"));
            for ((row, position), &segment) in states.rows_mut().zip(positions).zip(segments) {
                add(row, position);
                add(row, kinds[segment as usize % kinds.len()]);
            }
        }
        self.normalized(states, "embeddings")
    }

    fn layer(&self, number: usize, mut states: Matrix, wanted: usize) -> Matrix {
        let name = |part: &str| format!("encoder.layer.{number}.{part}");
        let linear = |part: &str| self.weights.linear(&name(part));
        let relative = self.relative.get(number);
        let suffix = if relative.is_some() { "_proj" } else { "" };
        let [query, key, value] =
            ["query", "key", "value"].map(|it| linear(&format!("attention.self.{it}{suffix}")));
        let (is_whole, all) = (wanted == states.height(), key.round(&states));
        states.values.truncate(wanted * states.width);
        let heads = self.config.num_attention_heads;
        // DeBERTa's score is a sum of three products.
        let terms = states.width / heads * if relative.is_some() { 3 } else { 1 };
        let attention = Attention {
            queries: &if is_whole { query.apply_rounded(&all) } else { query.apply(&states) },
            keys: &key.apply_rounded(&all),
            values: &value.apply_rounded(&all),
            heads,
            scale: (terms as f32).sqrt().recip(),
        };
        let mixed = relative.map_or_else(|| attention.mix(|_, _| ()), |it| it.mix(&attention));
        states.add(&linear("attention.output.dense").apply(&mixed));
        let mut states = self.normalized(states, &name("attention.output"));
        let widen = linear("intermediate.dense");
        let inner = widen.apply_then(&widen.round(&states), gelu);
        states.add(&linear("output.dense").apply(&inner));
        self.normalized(states, &name("output"))
    }

    fn relative_positions(&self) -> Vec<RelativePositions> {
        let values = self.weights.floats("encoder.rel_embeddings.weight").to_vec();
        let table = self.normalized(Matrix { values, width: self.config.hidden_size }, "encoder");
        Vec::from_iter((0..self.config.num_hidden_layers).map(|layer| {
            let [queries, keys] = ["query", "key"].map(|part| {
                let name = format!("encoder.layer.{layer}.attention.self.{part}_proj");
                self.weights.linear(&name).apply(&table)
            });
            RelativePositions { queries, keys, max_distance: self.config.max_position_embeddings }
        }))
    }

    fn normalized(&self, mut states: Matrix, owner: &str) -> Matrix {
        let part = |part| self.weights.floats(&format!("{owner}.LayerNorm.{part}"));
        states.normalize(part("weight"), Some(part("bias")), self.config.layer_norm_eps);
        states
    }
}

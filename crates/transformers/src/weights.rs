//! Converts a publisher's weights once, and maps the result. Both are safetensors files.

use crate::Error;
use crate::linear::{Linear, pack};
use crate::matrix::Matrix;
use bytemuck::{cast_slice, pod_read_unaligned};
use memmap2::{Mmap, MmapOptions};
use rten_tensor::prelude::*;
use safetensors::tensor::{Metadata, TensorInfo, TensorView};
use safetensors::{Dtype, SafeTensors};
use std::fs::File;
use std::path::Path;

/// Small tables that are added, not multiplied. They keep their precision.
const UNROUNDED: [&str; 4] =
    ["position_embeddings", "token_type_embeddings", "rel_embeddings", "relative_attention_bias"];
/// The layers that read the state that passes from block to block, by the ends of their names.
const READ_STATE: [&str; 12] = [
    ".query",
    ".key",
    ".value",
    "_proj",
    "intermediate.dense",
    "qa_outputs",
    ".q",
    ".k",
    ".v",
    ".wi_0",
    ".wi_1",
    "lm_head",
];
/// The rows of one of T5's heads.
const HEAD: usize = 64;

pub struct Weights {
    file: Mmap,
    /// Where the tensors start.
    start: usize,
    table: Metadata,
}

impl Weights {
    /// Maps a file that `quantize` wrote.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // SAFETY: Inquest replaces or removes a model's files, and never writes into them.
        let file = unsafe { Mmap::map(&File::open(path)?)? };
        let (header, table) = SafeTensors::read_metadata(&file)?;
        Ok(Self { file, start: 8 + header, table })
    }

    fn info(&self, name: &str) -> &TensorInfo {
        self.table.info(name).unwrap_or_else(|| panic!("the pinned weights have {name}"))
    }

    fn bytes(&self, name: &str) -> &[u8] {
        let (from, to) = self.info(name).data_offsets;
        &self.file[self.start + from..self.start + to]
    }

    pub(crate) fn floats(&self, name: &str) -> &[f32] {
        cast_slice(self.bytes(name))
    }

    pub(crate) fn linear(&self, name: &str) -> Linear<'_> {
        let bias = format!("{name}.bias");
        let layout: &[u32] = cast_slice(self.bytes(&format!("{name}.layout")));
        Linear {
            blocks: cast_slice(self.bytes(&format!("{name}.blocks"))),
            exact: self.floats(&format!("{name}.exact")).as_chunks().0,
            outputs: layout[0] as usize,
            outliers: &layout[1..],
            bias: self.table.info(&bias).map(|_| self.floats(&bias)),
        }
    }
}

type Tensor = (String, Dtype, Vec<u8>);

/// Writes the weights of `source` to `target`, with each layer rounded to 8 bits and packed.
/// `outliers` are the dimensions of the state whose activations dwarf the others.
pub fn quantize(source: &Path, outliers: &[u32], target: &Path) -> Result<(), Error> {
    let (whole, file) = (Weights::open(source)?, File::open(source)?);
    let mut tensors = Vec::new();
    for (name, info) in whole.table.tensors() {
        let Some(values) = read(&file, whole.start, info)? else { continue };
        let families = ["bert.", "roberta.", "deberta."];
        let name = families.iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name);
        match (name.strip_suffix(".weight"), &info.shape[..]) {
            (Some(layer), &[_, width]) if !UNROUNDED.iter().any(|it| layer.ends_with(it)) => {
                for (layer, weights) in parts(layer, Matrix { values, width }) {
                    let reads_state = READ_STATE.iter().any(|it| layer.ends_with(it));
                    tensors.extend(packed(
                        &layer,
                        &weights,
                        if reads_state { outliers } else { &[] },
                    ));
                }
            }
            _ => tensors.push((name.into(), Dtype::F32, cast_slice(&values).into())),
        }
    }
    let views = tensors.iter().map(|(name, dtype, bytes)| {
        TensorView::new(*dtype, vec![bytes.len() / dtype.size()], bytes).map(|view| (name, view))
    });
    Ok(safetensors::serialize_to_file(views.collect::<Result<Vec<_>, _>>()?, &None, target)?)
}

/// Maps one tensor at a time, so that the whole file is never in memory.
fn read(file: &File, start: usize, info: &TensorInfo) -> Result<Option<Vec<f32>>, Error> {
    let (from, to) = info.data_offsets;
    // SAFETY: as in `Weights::open`.
    let bytes =
        unsafe { MmapOptions::new().offset((start + from) as u64).len(to - from).map(file)? };
    Ok(match info.dtype {
        Dtype::F32 => Some(bytes.chunks_exact(4).map(pod_read_unaligned).collect()),
        Dtype::F16 => {
            Some(bytes.chunks_exact(2).map(|it| widened(pod_read_unaligned(it))).collect())
        }
        _ => None,
    })
}

/// Exact for any finite half: the bits move into place, and 2^112 corrects the exponent's bias.
fn widened(half: u16) -> f32 {
    let (sign, rest) = (u32::from(half & 0x8000), u32::from(half & 0x7fff));
    f32::from_bits((sign << 16) | (rest << 13)) * f32::from_bits((127 + 112) << 23)
}

/// T5's decoder takes the prompt's keys and values by head, and the keys transposed.
fn parts(layer: &str, weights: Matrix) -> Vec<(String, Matrix)> {
    let Some((_, kind @ ("k" | "v"))) = layer.split_once("EncDecAttention.") else {
        return vec![(layer.into(), weights)];
    };
    Vec::from_iter((0..weights.height() / HEAD).map(|head| {
        let rows = weights.view().slice(head * HEAD..(head + 1) * HEAD);
        let part = if kind == "k" { rows.transposed() } else { rows };
        (format!("{layer}.{head}"), Matrix { values: part.to_vec(), width: part.size(1) })
    }))
}

fn packed(layer: &str, weights: &Matrix, outliers: &[u32]) -> [Tensor; 3] {
    let (blocks, exact) = pack(weights, outliers);
    let layout = [&[weights.height() as u32], outliers].concat();
    [
        (format!("{layer}.blocks"), Dtype::I8, cast_slice(&blocks).into()),
        (format!("{layer}.exact"), Dtype::F32, cast_slice(exact.as_flattened()).into()),
        (format!("{layer}.layout"), Dtype::U32, cast_slice(&layout).into()),
    ]
}

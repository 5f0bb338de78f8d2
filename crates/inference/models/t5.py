"""T5 v1.1 as one ONNX graph of two halves, which ../src/onnx/decoder.rs runs apart.

Encoder: prompt, prompt_distances -> encoded.
Decoder: memory (the encoded prompt), memory_columns (its transpose), reply, reply_distances,
past -> log_probs, present.

A distance is a key's position less the query's, clamped to 128 either way, plus 128.
257 hides the key, so one step can score several replies that branch from each other.
"""

from typing import Any

import numpy
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from transformers.models.t5.modeling_t5 import T5Attention


class Builder:
    def __init__(self, config: dict[str, Any], table: dict[str, Any]) -> None:
        self.config, self.table = config, table
        self.heads: int = config["num_heads"]
        self.size: int = config["d_kv"]
        self.nodes: list[onnx.NodeProto] = []
        self.weights: dict[str, onnx.TensorProto] = {}

    def op(self, kind: str, *inputs: str, out: str = "", **attributes: Any) -> str:
        out = out or f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [out], **attributes))
        return out

    def constant(self, value: Any) -> str:
        array = numpy.array(value)
        array = array.astype(numpy.float32) if array.dtype.kind == "f" else array
        return self.op("Constant", value=numpy_helper.from_array(array))

    def weight(self, name: str, by_head: bool = False) -> str:
        name += ".weight"
        shape = self.table[name]["shape"]
        dims = [self.heads, self.size, shape[1]] if by_head else shape
        self.weights[name] = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=dims)
        return name

    def linear(self, x: str, name: str) -> str:
        return self.op("Gemm", x, self.weight(name), transB=1)

    def norm(self, x: str, name: str, out: str = "") -> str:
        mean = self.op("ReduceMean", self.op("Pow", x, self.constant(2.0)), axes=[-1])
        root = self.op(
            "Sqrt", self.op("Add", self.constant(self.config["layer_norm_epsilon"]), mean)
        )
        scaled = self.op("Mul", x, self.op("Reciprocal", root))
        return self.op("Mul", scaled, self.weight(name), out=out)

    def split(self, x: str, name: str) -> str:
        """Projects [tokens, width] to [heads, tokens, size]."""
        shape = self.constant([-1, self.heads, self.size])
        return self.op("Transpose", self.op("Reshape", self.linear(x, name), shape), perm=[1, 0, 2])

    def join(self, x: str, name: str, order: list[int]) -> str:
        shape = self.constant([-1, self.heads * self.size])
        return self.linear(self.op("Reshape", self.op("Transpose", x, perm=order), shape), name)

    def position_bias(self, half: str, distances: str) -> str:
        reach = self.config["relative_attention_max_distance"]
        count = self.config["relative_attention_num_buckets"]
        buckets = T5Attention._relative_position_bucket(
            torch.arange(-reach, reach + 1), half == "encoder", count, reach
        )
        learnt = self.weight(f"{half}.block.0.layer.0.SelfAttention.relative_attention_bias")
        rows = self.op("Gather", learnt, self.constant(buckets.numpy()))
        rows = self.op("Concat", rows, self.constant([[-1e9] * self.heads]), axis=0)
        return self.op("Transpose", self.op("Gather", rows, distances), perm=[2, 0, 1])

    def self_attention(self, x: str, layer: str, bias: str, present: list[str] | None) -> str:
        """Adds the decoder's keys and values to `present`, after those in `past`."""
        normed, name = self.norm(x, f"{layer}.layer_norm"), f"{layer}.SelfAttention"
        query, *pair = (self.split(normed, f"{name}.{part}") for part in "qkv")
        if present is not None:
            for new in pair:
                past = self.op("Gather", "past", self.constant(len(present)))
                present.append(self.op("Concat", past, new, axis=1))
            pair = present[-2:]
        scores = self.op("MatMul", query, self.op("Transpose", pair[0], perm=[0, 2, 1]))
        shares = self.op("Softmax", self.op("Add", scores, bias), axis=-1)
        mixed = self.op("MatMul", shares, pair[1])
        return self.op("Add", x, self.join(mixed, f"{name}.o", [1, 0, 2]))

    def cross_attention(self, x: str, layer: str) -> str:
        """Projects the reply's few tokens and not the prompt's many: q(MK)' = (qK')M'."""
        name = f"{layer}.EncDecAttention"
        query = self.split(self.norm(x, f"{layer}.layer_norm"), f"{name}.q")
        query = self.op("MatMul", query, self.weight(f"{name}.k", by_head=True))
        shares = self.op("Softmax", self.op("MatMul", query, "memory_columns"), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, "memory"), perm=[0, 2, 1])
        values = self.op("MatMul", self.weight(f"{name}.v", by_head=True), mixed)
        return self.op("Add", x, self.join(values, f"{name}.o", [2, 0, 1]))

    def feed_forward(self, x: str, layer: str) -> str:
        normed, name = self.norm(x, f"{layer}.layer_norm"), f"{layer}.DenseReluDense"
        gate = self.op("Gelu", self.linear(normed, f"{name}.wi_0"), approximate="tanh")
        gated = self.op("Mul", gate, self.linear(normed, f"{name}.wi_1"))
        return self.op("Add", x, self.linear(gated, f"{name}.wo"))

    def encoder(self) -> None:
        x = self.op("Gather", self.weight("shared"), "prompt")
        bias = self.position_bias("encoder", "prompt_distances")
        for block in range(self.config["num_layers"]):
            x = self.self_attention(x, f"encoder.block.{block}.layer.0", bias, None)
            x = self.feed_forward(x, f"encoder.block.{block}.layer.1")
        self.norm(x, "encoder.final_layer_norm", out="encoded")

    def decoder(self) -> None:
        x = self.op("Gather", self.weight("shared"), "reply")
        bias = self.position_bias("decoder", "reply_distances")
        present: list[str] = []
        for block in range(self.config["num_decoder_layers"]):
            x = self.self_attention(x, f"decoder.block.{block}.layer.0", bias, present)
            x = self.cross_attention(x, f"decoder.block.{block}.layer.1")
            x = self.feed_forward(x, f"decoder.block.{block}.layer.2")
        logits = self.linear(self.norm(x, "decoder.final_layer_norm"), "lm_head")
        self.op("LogSoftmax", logits, axis=-1, out="log_probs")
        stacked = [self.op("Unsqueeze", it, self.constant([0])) for it in present]
        self.op("Concat", *stacked, axis=0, out="present")


def build(config: dict[str, Any], table: dict[str, Any]) -> onnx.ModelProto:
    builder = Builder(config, table)
    builder.encoder()
    builder.decoder()
    value, integer, real = helper.make_tensor_value_info, TensorProto.INT32, TensorProto.FLOAT
    width, stack = config["d_model"], [2 * config["num_decoder_layers"], builder.heads]
    inputs = [
        value("prompt", integer, ["tokens"]),
        value("prompt_distances", integer, ["tokens", "tokens"]),
        value("memory", real, ["read", width]),
        value("memory_columns", real, [width, "read"]),
        value("reply", integer, ["new"]),
        value("reply_distances", integer, ["new", "all"]),
        value("past", real, [*stack, "old", builder.size]),
    ]
    outputs = [
        value("encoded", real, ["tokens", width]),
        value("log_probs", real, ["new", config["vocab_size"]]),
        value("present", real, [*stack, "all", builder.size]),
    ]
    graph = helper.make_graph(builder.nodes, "t5", inputs, outputs, list(builder.weights.values()))
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)

"""Write the weight-free ONNX graphs that are built into the binary.

The hub offers these models as safetensors, and the runtime reads ONNX. Each graph
written here holds no weights: every initializer points at its byte range in the
safetensors payload, so the file that a user downloads is the publisher's own.

Needs torch, onnx, sentencepiece and transformers<5.
Run: python crates/inference/models/export.py [GRAPH...]
"""

import hashlib
import json
import struct
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy
import onnx
import t5
import torch
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from transformers import (
    AutoModel,
    AutoModelForQuestionAnswering,
    AutoModelForSequenceClassification,
)

REPOS = {
    "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2",
    "entailment": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "span_reader": "deepset/tinyroberta-squad2",
    "embedder": "sentence-transformers/all-MiniLM-L6-v2",
    "text_to_text": "google/flan-t5-base",
}
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
# Each encoder's class, inputs and outputs.
ENCODERS = {
    "reranker": (AutoModelForSequenceClassification, INPUTS, ["logits"]),
    "entailment": (AutoModelForSequenceClassification, INPUTS[:2], ["logits"]),
    "span_reader": (AutoModelForQuestionAnswering, INPUTS[:2], ["starts", "ends"]),
    "embedder": (AutoModel, INPUTS, ["states"]),
}
# Copying their weights into a faster layout would cost more than a run gets back.
IN_PLACE = ["entailment", "span_reader", "embedder"]
# The file in which ../src/onnx/checkpoint.rs keeps the payload.
PAYLOAD = "weights.data"


def trace(name: str) -> onnx.ModelProto:
    """Export without constant folding, so that initializers keep their names."""
    kind, inputs, outputs = ENCODERS[name]
    extra = {"add_pooling_layer": False} if kind is AutoModel else {}
    model = kind.from_pretrained(
        REPOS[name], attn_implementation="eager", dtype=torch.float32, **extra
    ).eval()
    sample = tuple(torch.ones(1 if name in IN_PLACE else 2, 16, dtype=torch.long) for _ in inputs)
    batch = {} if name in IN_PLACE else {0: "batch"}
    axes = {it: batch | ({} if it == "logits" else {1: "tokens"}) for it in inputs + outputs}
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        torch.onnx.export(
            model,
            sample,
            file.name,
            input_names=inputs,
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,
        )
        return onnx.load(file.name)


def tensor_table(weights: Path) -> dict[str, Any]:
    with weights.open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        table: dict[str, Any] = json.loads(file.read(length))
    return table


def constant(graph: onnx.GraphProto, name: str, value: Any) -> str:
    graph.initializer.append(numpy_helper.from_array(numpy.array(value), name))
    return name


def set_nodes(graph: onnx.GraphProto, nodes: list[onnx.NodeProto]) -> None:
    graph.ClearField("node")
    graph.node.extend(nodes)


def point_at_payload(graph: onnx.GraphProto, table: dict[str, Any]) -> None:
    casts = []
    for tensor in graph.initializer:
        entry = table[tensor.name]
        start, end = entry["data_offsets"]
        tensor.ClearField("raw_data")
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in (("location", PAYLOAD), ("offset", start), ("length", end - start)):
            tensor.external_data.add(key=key, value=str(value))
        if entry["dtype"] == "F16":
            name = tensor.name
            tensor.name, tensor.data_type = f"{name}.f16", TensorProto.FLOAT16
            casts.append(helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))
    set_nodes(graph, casts + list(graph.node))


def multiply_in_place(graph: onnx.GraphProto) -> None:
    """Turn MatMul(x, Transpose(W)) into Gemm, since rten would copy W to transpose it."""
    shapes = {it.name.removesuffix(".f16"): list(it.dims) for it in graph.initializer}
    transposes = (node for node in graph.node if node.op_type == "Transpose")
    weights = {it.output[0]: it.input[0] for it in transposes if it.input[0] in shapes}
    nodes = []
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            weight, out = weights[node.input[1]], node.output[0]
            rows, columns = shapes[weight]
            flat = constant(graph, f"{out}.flat", [-1, columns])
            batched = constant(graph, f"{out}.batched", [1, -1, rows])
            nodes += [
                helper.make_node("Reshape", [node.input[0], flat], [f"{out}.x"]),
                helper.make_node("Gemm", [f"{out}.x", weight], [f"{out}.y"], transB=1),
                helper.make_node("Reshape", [f"{out}.y", batched], [out]),
            ]
        elif node.output[0] not in weights:
            nodes.append(node)
    set_nodes(graph, nodes)


def leave_out_word_table(model: onnx.ModelProto, table: dict[str, Any]) -> None:
    """Take F16 word embeddings as an input, which ../src/onnx/word_table.rs looks up."""
    graph = model.graph
    for words in [it for it in graph.initializer if it.name.endswith("word_embeddings.weight.f16")]:
        name, width = words.name.removesuffix(".f16"), words.dims[1]
        place = json.dumps([table[name]["data_offsets"][0], width])
        model.metadata_props.add(key="word_table", value=place)
        graph.initializer.remove(words)
        graph.input.append(
            helper.make_tensor_value_info("word_vectors", TensorProto.FLOAT, [1, "tokens", width])
        )
        for node in graph.node:
            if node.op_type == "Gather" and node.input[0] == name:
                node.CopyFrom(helper.make_node("Identity", ["word_vectors"], list(node.output)))
        set_nodes(graph, [node for node in graph.node if node.output[0] != name])


def export(name: str, weights: Path, config: Path) -> None:
    table = tensor_table(weights)
    if name in ENCODERS:
        model = trace(name)
    else:
        model = t5.build(json.loads(config.read_text()), table)
    point_at_payload(model.graph, table)
    if name in IN_PLACE:
        multiply_in_place(model.graph)
    leave_out_word_table(model, table)
    for node in model.graph.node:
        node.doc_string = ""  # holds paths of the exporting machine
    Path(__file__).with_name(f"{name}.onnx").write_bytes(model.SerializeToString())


def main() -> None:
    for name in sys.argv[1:] or REPOS:
        weights = Path(hf_hub_download(REPOS[name], "model.safetensors"))
        export(name, weights, Path(hf_hub_download(REPOS[name], "config.json")))
        print(name, "fits weights with SHA-256", hashlib.sha256(weights.read_bytes()).hexdigest())


if __name__ == "__main__":
    main()

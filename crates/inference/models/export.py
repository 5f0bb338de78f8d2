"""Write the weight-free ONNX graphs that are built into the binary.

The hub offers these models as safetensors, and the runtime reads ONNX. Each graph
written here holds no weights: every initializer points at its byte range in the
safetensors payload, so the file that a user downloads is the publisher's own.

Needs torch, onnx, sentencepiece and transformers<5.
Run: python crates/inference/models/export.py
"""

import hashlib
import json
import struct
import tempfile
from pathlib import Path
from typing import Any

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper
from transformers import AutoModelForSequenceClassification

MODELS = {
    "reranker": (
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        ["input_ids", "attention_mask", "token_type_ids"],
    ),
    "entailment": (
        "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        ["input_ids", "attention_mask"],
    ),
}
# The name under which ../src/onnx/session.rs hands over the payload.
PAYLOAD = "weights.data"


def trace(repo: str, inputs: list[str]) -> onnx.ModelProto:
    """Export without constant folding, so that initializers keep their names."""
    model = AutoModelForSequenceClassification.from_pretrained(
        repo, attn_implementation="eager", dtype=torch.float32
    ).eval()
    sample = tuple(torch.ones(2, 16, dtype=torch.long) for _ in inputs)
    axes = {name: {0: "batch", 1: "tokens"} for name in inputs}
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        torch.onnx.export(
            model,
            sample,
            file.name,
            input_names=inputs,
            output_names=["logits"],
            dynamic_axes=axes | {"logits": {0: "batch"}},
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,
        )
        return onnx.load(file.name)


def tensor_table(weights: bytes) -> dict[str, Any]:
    (length,) = struct.unpack("<Q", weights[:8])
    table: dict[str, Any] = json.loads(weights[8 : 8 + length])
    return table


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
    nodes = casts + list(graph.node)
    graph.ClearField("node")
    graph.node.extend(nodes)


def main() -> None:
    for name, (repo, inputs) in MODELS.items():
        weights = Path(hf_hub_download(repo, "model.safetensors")).read_bytes()
        model = trace(repo, inputs)
        point_at_payload(model.graph, tensor_table(weights))
        for node in model.graph.node:
            node.doc_string = ""  # holds paths of the exporting machine
        Path(__file__).with_name(f"{name}.onnx").write_bytes(model.SerializeToString())
        print(name, "fits weights with SHA-256", hashlib.sha256(weights).hexdigest())


if __name__ == "__main__":
    main()

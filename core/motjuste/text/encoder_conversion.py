"""Fetches the encoder's published weights and turns them into an 8-bit ONNX graph, without torch."""

import hashlib
import shutil
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from huggingface_hub import hf_hub_download
from onnx import NodeProto, TensorProto, helper
from safetensors import safe_open

from motjuste.text.encoder import DIMENSIONS, MAX_TOKENS, MODEL, MODEL_FILES, Floats

LAYERS, HEADS, EPSILON = 12, 12, 1e-5
CONTEXTUAL_LAYERS = (7, 8, 9, 10)  # the last layers blur each word into its sentence
BLOCK = 128  # weights that share a scale; one scale for a whole matrix damages this model
WEIGHTS_FILE = "weights.bin"


def convert(target: Path, local_model: Path | None) -> None:
    """Fill `target` with what `Encoder` reads. Raises OSError if the model can't be had."""
    tokenizer, checkpoint = (_fetch(name, local_model) for name in MODEL_FILES)
    shutil.copyfile(tokenizer, target / "tokenizer.json")
    _tensor(checkpoint, "embeddings.word_embeddings.weight").astype(np.float16).tofile(target / "words.f16")
    # MPNet numbers its positions from two.
    np.save(target / "positions.npy", _tensor(checkpoint, "embeddings.position_embeddings.weight")[2 : 2 + MAX_TOKENS])
    np.save(target / "distance_bias.npy", _tensor(checkpoint, "encoder.relative_attention_bias.weight")[_buckets()].T)
    with (target / WEIGHTS_FILE).open("wb") as weights:
        (target / "graph.onnx").write_bytes(_Graph(checkpoint, weights).serialise())


def _fetch(name: str, local_model: Path | None) -> Path:
    path = local_model / name if local_model else Path(hf_hub_download(MODEL, name))
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != MODEL_FILES[name]:
            raise OSError(f"{path} is not the {name} of {MODEL}, or is damaged")
    return path


def _tensor(checkpoint: Path, name: str) -> Floats:
    # Opened for each tensor, so that the 440 MB file is never resident as a whole.
    with safe_open(checkpoint, "numpy") as tensors:
        return np.asarray(tensors.get_tensor(name), np.float32)


def _buckets() -> np.ndarray:
    """MPNet's bucket for each distance between two tokens; negative distances index from the end."""
    signed = np.r_[0:MAX_TOKENS, -MAX_TOKENS:0]
    distance = np.abs(signed)
    far = np.minimum(8 + (np.log2(np.maximum(distance, 8) / 8) * 2).astype(int), 15)
    return np.where(distance < 8, distance, far) + np.where(signed > 0, 16, 0)


class _Graph:
    """MPNet's layers in onnxruntime's fused operators. Weights go to disk as they are made."""

    def __init__(self, checkpoint: Path, weights: BinaryIO) -> None:
        self._checkpoint, self._weights = checkpoint, weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def serialise(self) -> bytes:
        scale_and_shift = self._parameters("embeddings.LayerNorm")
        states = [self._node("LayerNormalization", "embedded", *scale_and_shift, domain="", epsilon=EPSILON)]
        for layer in range(LAYERS):
            states.append(self._layer(states[-1], f"encoder.layer.{layer}"))
        self._nodes.append(helper.make_node("Identity", [states[-1]], ["last"]))
        self._nodes.append(helper.make_node("Mean", [states[layer] for layer in CONTEXTUAL_LAYERS], ["contextual"]))
        per_token = ["texts", "tokens", DIMENSIONS]
        shapes: dict[str, Any] = {"embedded": per_token, "bias": [1, HEADS, "tokens", "tokens"]}
        shapes |= {"last": per_token, "contextual": per_token}
        ends = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
        graph = helper.make_graph(self._nodes, "mpnet", ends[:2], ends[2:], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())

    def _layer(self, state: str, name: str) -> str:
        query, key, value = (self._linear(state, f"{name}.attention.attn.{part}") for part in "qkv")
        attended = self._node("MultiHeadAttention", query, key, value, "", "", "bias", num_heads=HEADS)
        state = self._add_and_norm(state, self._linear(attended, f"{name}.attention.attn.o"), f"{name}.attention")
        widened = self._node("Gelu", self._linear(state, f"{name}.intermediate.dense"))
        return self._add_and_norm(state, self._linear(widened, f"{name}.output.dense"), f"{name}.output")

    def _add_and_norm(self, state: str, change: str, name: str) -> str:
        scale_and_shift = self._parameters(f"{name}.LayerNorm")
        return self._node("SkipLayerNormalization", change, state, *scale_and_shift, epsilon=EPSILON)

    def _linear(self, state: str, name: str) -> str:
        matrix = _tensor(self._checkpoint, f"{name}.weight")
        outputs, inputs = matrix.shape
        blocks = matrix.reshape(outputs, -1, BLOCK)
        scales = np.abs(blocks).max(axis=2) / np.float32(127)
        codes = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        bias = _tensor(self._checkpoint, f"{name}.bias")
        operands = self._constant(codes), self._constant(scales), "", "", self._constant(bias)
        shape: dict[str, Any] = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK}
        return self._node("MatMulNBits", state, *operands, accuracy_level=4, **shape)

    def _parameters(self, name: str) -> list[str]:
        return [self._constant(_tensor(self._checkpoint, f"{name}.{part}")) for part in ("weight", "bias")]

    def _constant(self, array: np.ndarray) -> str:
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=f"c{len(self._constants)}", data_type=kind, dims=array.shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.tobytes())
        self._constants.append(tensor)
        return tensor.name

    def _node(self, operator: str, *inputs: str, domain: str = "com.microsoft", **attributes: Any) -> str:
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

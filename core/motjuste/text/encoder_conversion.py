"""Turns the encoder's published weights into an 8-bit ONNX graph, without torch."""

import shutil
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from onnx import NodeProto, TensorProto, helper
from safetensors import safe_open

from motjuste.text.encoder import DIMENSIONS, MAX_TOKENS, Floats

LAYERS, HEADS, EPSILON = 12, 12, 1e-5
CONTEXTUAL_LAYERS = (7, 8, 9, 10)  # the last layers blur each word into its sentence
LOWEST_GELU, GELU_ZERO = 0.17, 16  # GELU is hardly ever negative, so it needs few of a byte's levels below zero
WEIGHTS_FILE = "weights.bin"


def convert(target: Path, tokenizer: Path, checkpoint: Path) -> None:
    """Fill `target` with what `Encoder` reads."""
    shutil.copyfile(tokenizer, target / "tokenizer.json")
    _tensor(checkpoint, "embeddings.word_embeddings.weight").astype(np.float16).tofile(target / "words.f16")
    # MPNet numbers its positions from two.
    np.save(target / "positions.npy", _tensor(checkpoint, "embeddings.position_embeddings.weight")[2 : 2 + MAX_TOKENS])
    np.save(target / "distance_bias.npy", _tensor(checkpoint, "encoder.relative_attention_bias.weight")[_buckets()].T)
    with (target / WEIGHTS_FILE).open("wb") as weights:
        (target / "graph.onnx").write_bytes(_Graph(checkpoint, weights).serialise())


def _tensor(checkpoint: Path, name: str) -> Floats:
    # Opened for each tensor, so that the 440 MB file is never resident as a whole.
    with safe_open(checkpoint, "numpy") as tensors:
        return np.asarray(tensors.get_tensor(name), np.float32)


def _buckets() -> np.ndarray:
    """MPNet's bucket for each distance between two tokens; negative distances index from the end."""
    signed = np.r_[0:MAX_TOKENS, -MAX_TOKENS:0]
    distance = np.abs(signed)
    far = np.minimum(8 + (np.log2(np.maximum(distance, 8) / 8) * 2).astype(int), 15)
    return np.asarray(np.where(distance < 8, distance, far) + np.where(signed > 0, 16, 0))


class _Quantised(NamedTuple):
    """The names, in the graph, of a state as bytes and of what restores it."""

    codes: str
    step: str
    zero: str
    peaks: str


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
        inputs, parts = self._quantised(state), [f"{name}.attention.attn.{part}" for part in "qkv"]
        products = [self._product(inputs, part) for part in parts]
        attended = self._node("MultiHeadAttention", *products, self._bias(*parts), "", "bias", num_heads=HEADS)
        state = self._add_and_norm(state, self._quantised(attended), f"{name}.attention.attn.o", f"{name}.attention")
        widening = f"{name}.intermediate.dense"
        widened = self._node("BiasGelu", self._product(self._quantised(state), widening), self._bias(widening))
        return self._add_and_norm(state, self._quantised_gelu(widened), f"{name}.output.dense", f"{name}.output")

    def _add_and_norm(self, state: str, inputs: _Quantised, linear: str, norm: str) -> str:
        parameters = *self._parameters(f"{norm}.LayerNorm"), self._bias(linear)
        return self._node("SkipLayerNormalization", self._product(inputs, linear), state, *parameters, epsilon=EPSILON)

    def _quantised(self, state: str) -> _Quantised:
        peaks = self._node("ReduceMax", self._node("Abs", state, domain=""), domain="", axes=[-1])
        return self._to_bytes(state, peaks, 128)

    def _quantised_gelu(self, state: str) -> _Quantised:
        least = self._constant(np.array(LOWEST_GELU * (255 - GELU_ZERO) / GELU_ZERO, np.float32))
        peaks = self._node("Max", self._node("ReduceMax", state, domain="", axes=[-1]), least, domain="")
        return self._to_bytes(state, peaks, GELU_ZERO)

    def _to_bytes(self, state: str, peaks: str, zero: int) -> _Quantised:
        # Each token has its own scale: a few have huge activations, and one scale for all damages this model.
        step, middle = self._constant(np.array(1 / (255 - zero), np.float32)), self._constant(np.array(zero, np.uint8))
        codes = self._node("QuantizeLinear", self._node("Div", state, peaks, domain=""), step, middle, domain="")
        return _Quantised(codes, step, middle, peaks)

    def _product(self, inputs: _Quantised, name: str) -> str:
        matrix = _tensor(self._checkpoint, f"{name}.weight").T
        # AVX2 adds neighbouring products in 16 bits, so each pair of weights must fit a byte too.
        scales = np.maximum(np.abs(matrix).max(axis=0), np.abs(matrix[::2] + matrix[1::2]).max(axis=0)) / 127
        weights = self._constant(np.rint(matrix / scales).astype(np.int8))
        operands = inputs.codes, weights, inputs.step, self._constant(scales), inputs.zero
        return self._node("Mul", self._node("MatMulIntegerToFloat", *operands), inputs.peaks, domain="")

    def _bias(self, *names: str) -> str:
        return self._constant(np.concatenate([_tensor(self._checkpoint, f"{name}.bias") for name in names]))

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

"""Writing a trained branch as ONNX."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from attar.chemistry.features import Features
from attar.training.networks import Branch

_HALVED = "half:"


def _store_as_float16(model: onnx.ModelProto) -> None:
    """Store the matrices as float16. ONNX Runtime widens them once, on loading."""
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            name = weights.name
            halved = numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halved, _HALVED + name))
            widen = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)


def export(network: Branch, path: Path, example: Features | None = None) -> None:
    """Write a branch for `attar.models.runtime.Network`. It takes any number of molecules."""
    features = example or Features.of(["CCO", "c1ccccc1C=O", "CC(=O)OC"])
    feed = features.feed(network.inputs, np.arange(len(features)))
    names = ["logits", "hidden"]
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but takes a tenth of the time of its successor.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.cpu().eval(),
            tuple(torch.from_numpy(array) for array in feed.values()),
            buffer,
            input_names=list(feed),
            output_names=names,
            dynamic_axes={name: {0: f"{name}_rows"} for name in (*feed, *names)},
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    _store_as_float16(model)
    onnx.save(model, path)

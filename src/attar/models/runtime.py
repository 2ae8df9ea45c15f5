"""The one place that sets up ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from attar.chemistry.features import Features, Feed
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_BATCH = 16  # small enough that a batch's atoms stay in the processor's cache


class Network:
    """An exported branch, which gives logits and a hidden state for each molecule."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # The networks are small: more cores are better spent on more processes.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise AttarError(f"{path} is missing or damaged.") from error
        self.inputs = tuple(given.name for given in self._session.get_inputs())

    def run(self, feed: Feed) -> list[Floats]:
        """Run one batch of inputs, and give [logits, hidden states]."""
        return list(self._session.run(None, {name: feed[name] for name in self.inputs}))

    def __call__(self, features: Features) -> tuple[Floats, Floats]:
        batches = np.split(np.arange(len(features)), range(_BATCH, len(features), _BATCH))
        parts = [self.run(features.feed(self.inputs, rows)) for rows in batches]
        logits, hidden = (np.concatenate(part) for part in zip(*parts, strict=True))
        return logits, hidden

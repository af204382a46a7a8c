"""The three networks, as ONNX files that pip has installed.

RapidOCR's own code is never imported, so none of its settings can make it download a model.
"""

import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # type: ignore[import-untyped]

from ocr_fix.reader.strips import Array

OUR_READER = Path(__file__).with_name("line_reader.onnx")
FINDER, LARGE_READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_LOADING = threading.Lock()


class Network:
    """`signs` are what a reader's columns stand for. The first is CTC's blank."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Each page has a thread of its own, which wastes less than sharing one out.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0]
        about = self._session.get_modelmeta().custom_metadata_map
        self.signs: list[str] = ["", *about.get("character", "").splitlines()]

    def __call__(self, image: Array) -> Array:
        channels = self._input.shape[1]
        batch = np.repeat(image[None, None].astype(np.float32), channels, axis=1)
        found: list[Any] = self._session.run(None, {self._input.name: batch})
        return np.asarray(found[0][0])


def network(name: str | Path) -> Network:
    with _LOADING:
        return _loaded(name)


@cache
def _loaded(name: str | Path) -> Network:
    onnxruntime.disable_telemetry_events()
    package = find_spec("rapidocr")
    if not (package and package.origin):
        raise FileNotFoundError(2, "this package is not installed", "rapidocr")
    path = Path(package.origin).with_name("models") / name
    path.stat()  # an error that names the file
    return Network(path)

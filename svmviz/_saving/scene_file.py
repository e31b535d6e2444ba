"""A document as strict, versioned JSON. docs/scenes.md describes the format."""

import json
import math
from dataclasses import asdict
from typing import Any, NoReturn

import jsonschema
import numpy as np

from svmviz._kernels import RBF, Linear, Polynomial, Tanh
from svmviz._points import Points
from svmviz._scene.document import MOST_POINTS, Document, Scaling, plane_points
from svmviz._scene.viewport import Viewport
from svmviz._validation import checked_C

FORMAT, VERSION = "svmviz-scene", 1
MOST_BYTES = 2_000_000
KERNELS = {"linear": Linear, "poly": Polynomial, "rbf": RBF, "tanh": Tanh}


def _fields(**properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _pair(**item: Any) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": 2, "maxItems": 2}


_NUMBER = {"type": "number"}
_SCHEMA = _fields(
    format={"const": FORMAT},
    version={"const": VERSION},
    feature_names=_pair(type="string"),
    class_names=_pair(type="string"),
    C={"anyOf": [_NUMBER, {"const": "hard"}]},
    kernel={
        "type": "object",
        "properties": {"name": {"enum": list(KERNELS)}},
        "required": ["name"],
    },
    view=_fields(left=_NUMBER, right=_NUMBER, bottom=_NUMBER, top=_NUMBER),
    standardise=_fields(mean=_pair(**_NUMBER), deviation=_pair(**_NUMBER, exclusiveMinimum=0))
    | {"type": ["object", "null"]},
    X={"maxItems": MOST_POINTS, "type": "array", "items": _pair(**_NUMBER)},
    y={"maxItems": MOST_POINTS, "type": "array", "items": {"enum": [-1, 1]}},
)


def scene_json(document: Document) -> bytes:
    names = {kind: name for name, kind in KERNELS.items()}
    kernel: Any = document.kernel
    if type(kernel) not in names:
        raise ValueError(
            "A scene holds no code, so it cannot hold your own kernel. Choose a built-in kernel, "
            "or export the points as CSV."
        )
    points, scaling = document.points, document.scaling
    content = {
        "format": FORMAT,
        "version": VERSION,
        "feature_names": points.feature_names,
        "class_names": points.class_names,
        "C": "hard" if math.isinf(document.C) else document.C,
        "kernel": {"name": names[type(kernel)], **asdict(kernel)},
        "view": asdict(document.viewport),
        "standardise": scaling and {key: list(pair) for key, pair in scaling._asdict().items()},
        "X": points.X.tolist(),
        "y": points.y.astype(int).tolist(),
    }
    return json.dumps(content, allow_nan=False, indent=1).encode()


def is_scene(content: bytes, name: str) -> bool:
    return name.lower().endswith(".json") or FORMAT.encode() in content[:100]


def read_scene(content: bytes, name: str) -> Document:
    if len(content) > MOST_BYTES:
        raise ValueError(
            f"{name} is larger than any scene, which has at most {MOST_BYTES:,} bytes."
        )
    try:
        saved = json.loads(content, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        _damaged(name, f"it is not valid JSON ({error})")
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise ValueError(f"{name} is JSON, but not an svmviz scene. Open a file made by Save.")
    if isinstance(version := saved.get("version"), int) and version > VERSION:
        raise ValueError(
            f"{name} was saved by a newer svmviz (scene version {version}; this one reads up to "
            f"{VERSION}). Upgrade svmviz to open it."
        )
    for fault in jsonschema.Draft202012Validator(_SCHEMA).iter_errors(saved):
        too_many = fault.validator == "maxItems"
        reason = f"more than {fault.validator_value:,} entries" if too_many else fault.message[:120]
        _damaged(name, f"at {fault.json_path}, {reason}")
    try:
        return _document(saved)
    except (ValueError, TypeError, OverflowError) as error:
        _damaged(name, str(error).split(". ")[0].rstrip("."))


def _document(saved: dict[str, Any]) -> Document:
    names = tuple(saved["feature_names"]), tuple(saved["class_names"])
    kernel, scaling = saved["kernel"], saved["standardise"]
    return Document(
        plane_points(Points(saved["X"], saved["y"], *names), None),
        math.inf if saved["C"] == "hard" else checked_C(saved["C"]),
        KERNELS[kernel.pop("name")](**kernel),
        Viewport(**{edge: float(value) for edge, value in saved["view"].items()}),
        scaling and Scaling(**{key: np.array(pair, float) for key, pair in scaling.items()}),
    )


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return value


def _damaged(name: str, reason: str) -> NoReturn:
    raise ValueError(f"{name} is damaged: {reason}. Save the scene again.") from None

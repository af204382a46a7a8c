"""Fit the gate's trees to the marked proposals."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ocr_fix.corrector.alphabet import Array
from ocr_fix.training.examples import ROUGH_TRUTH, Examples

TREES = 350
UNCORRECTED, TIDIER, NO_WORSE = 0.3, 0.2, 0.4
"""What a wrong proposal weighs if the truth is suspect, if it only tidies debris, and if the word
was wrong already."""
_PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.07,
    "num_leaves": 48,
    "min_data_in_leaf": 40,
    "lambda_l2": 10,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
}
_RISING = ("chance", "margin", "confirmed", "document_sure_noise")
_FALLING = ("stands",)


def weights_of(examples: Examples) -> Array:
    """A wrong word for a wrong word does less harm than a wrong word for a right one."""
    source = examples.sample.source
    weights = np.select(
        [examples.is_right, examples.gain > 0, examples.gain == 0], [1, TIDIER, NO_WORSE], 1
    )
    weights *= {"clean": 2, "made": 0.5, "long-s": 2, "clean long-s": 2}.get(source, 1)
    facts = examples.columns
    if source in ROUGH_TRUTH:
        # Where such a truth agrees with the OCR against all the evidence, nobody corrected it.
        is_plain = (facts["new_standing"] == 3) & (facts["old_capitalized"] == 0)
        is_plain &= (facts["margin"] > 7) & (facts["chance"] > 2) & (facts["new_words"] > 0)
        weights *= np.where(is_plain & (examples.gain < 0), UNCORRECTED, 1)
        weights *= np.where(facts["same_words"] > 0, examples.gain > 0, 1)
    return weights


def fit_gate(examples: Sequence[Examples], trees: int = TREES) -> dict[str, Array]:
    import lightgbm  # only training needs it

    names = list(examples[0].columns)
    rows = np.stack([np.concatenate([e.columns[name] for e in examples]) for name in names], axis=1)
    is_right = np.concatenate([e.is_right for e in examples])
    data = lightgbm.Dataset(rows, is_right, weight=np.concatenate(list(map(weights_of, examples))))
    trend = [(name in _RISING) - (name in _FALLING) for name in names]
    booster = lightgbm.train(_PARAMETERS | {"monotone_constraints": trend}, data, trees)
    forest = _flattened([tree["tree_structure"] for tree in booster.dump_model()["tree_info"]])
    return {f"gate.{name}": array for name, array in (forest | {"names": np.array(names)}).items()}


def _flattened(trees: list[dict[str, Any]]) -> dict[str, Array]:
    facts: list[int] = []
    roots, values, first_children = [], [], []
    for tree in trees:
        roots.append(len(facts))
        nodes = [tree]
        for node in nodes:
            facts.append(node.get("split_feature", -1))
            values.append(node["threshold"] if facts[-1] >= 0 else node["leaf_value"])
            first_children.append(roots[-1] + len(nodes))
            if facts[-1] >= 0:
                nodes += [node["left_child"], node["right_child"]]
    return {
        "roots": np.array(roots, np.int64),
        "fact": np.array(facts, np.int16),
        "value": np.array(values, np.float32),
        "first_child": np.array(first_children, np.int32),
    }

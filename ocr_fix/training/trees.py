"""Fit the trees: the gate's to the marked proposals, and then the doubts' to the marked words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ocr_fix.corrector.model.alphabet import Array, Columns
from ocr_fix.corrector.model.trained import section
from ocr_fix.corrector.scoring.error_chances import gate_facts
from ocr_fix.corrector.scoring.gate import confidences
from ocr_fix.training.examples import Examples
from ocr_fix.training.samples import MADE, ROUGH_TRUTH

TREES, DOUBT_TREES = 450, 200
UNCORRECTED = 0.3
"""What a wrong proposal weighs if the truth is suspect."""
CHANGED = 0.7
"""A word that the gate is surer than this about changing is no longer the doubts' concern."""
_PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.08,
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
_RISING = ("chance", "margin", "fit_margin", "confirmed", "document_sure_noise", "taught_so")
_FALLING = ("stands", "taught_otherwise")


def _weight_of_source(source: str) -> float:
    """Right and wrong weigh alike, so that confidences are chances."""
    return 1 if source.startswith(MADE) or source == "damaged" else 2


def weights_of(examples: Examples) -> Array:
    source, facts = examples.sample.source, examples.columns
    weights = np.full(len(examples.gain), _weight_of_source(source), float)
    # Where the truth agrees with the OCR against all the evidence, nobody corrected it.
    is_plain = (facts["new_standing"] == 3) & (facts["old_capitalized"] == 0)
    is_plain &= (facts["margin"] > 7) & (facts["chance"] > 2) & (facts["new_words"] > 0)
    if source in ROUGH_TRUTH:
        weights *= np.where(facts["same_words"] > 0, examples.gain > 0, 1)
    else:
        is_plain &= (facts["old_unknown"] > 0) & (facts["document_age"] < 0.3)
    weights *= np.where(is_plain & (examples.gain < 0), UNCORRECTED, 1)
    return weights


def _fit(
    name: str,
    parts: Sequence[Columns],
    labels: Sequence[Array],
    weights: Sequence[Array],
    trees: int,
) -> dict[str, Array]:
    import lightgbm  # only training needs it

    names = list(parts[0])
    columns = [np.concatenate([part[fact] for part in parts]) for fact in names]
    rows, weight = np.stack(columns, axis=1, dtype=np.float32), np.concatenate(weights)
    counts = weight > 0
    data = lightgbm.Dataset(rows[counts], np.concatenate(labels)[counts], weight=weight[counts])
    trend = [(fact in _RISING) - (fact in _FALLING) for fact in names]
    booster = lightgbm.train(_PARAMETERS | {"monotone_constraints": trend}, data, trees)
    forest = _flattened([tree["tree_structure"] for tree in booster.dump_model()["tree_info"]])
    return {f"{name}.{key}": array for key, array in (forest | {"names": np.array(names)}).items()}


def fit_gate(examples: Sequence[Examples], trees: int = TREES) -> dict[str, Array]:
    columns, labels = [e.columns for e in examples], [e.is_right for e in examples]
    return _fit("gate", columns, labels, list(map(weights_of, examples)), trees)


def fit_doubts(examples: Sequence[Examples], gate: Mapping[str, Array]) -> dict[str, Array]:
    parts, weights = [], []
    for one in examples:
        sureness = confidences(section(gate, "gate"), one.columns)
        facts = gate_facts(one.places.count_in_all, one.proposals, sureness)
        facts = {name: column[one.places.numbers] for name, column in facts.items()}
        parts.append(one.places.columns | facts)
        is_left = facts["best_change"] - facts["removal"] < CHANGED
        weights.append(one.places.weights * is_left * _weight_of_source(one.sample.source))
    return _fit("doubt", parts, [e.places.is_wrong for e in examples], weights, DOUBT_TREES)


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

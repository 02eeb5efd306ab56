"""Checks the trees of a loaded model.

skops does not trust them, since scikit-learn follows their indexes in C without checking bounds.
"""

from typing import Any

import numpy as np

TYPES = ("sklearn.tree._tree.Tree", "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor")


def has_one_output(node: Any) -> bool:
    """Of a tree in a skops file. Its constructor reads that many counts of classes, so this is checked beforehand."""
    return bool(node["__reduce__"]["args"]["content"][2]["content"] == "1")


def are_sound(estimator: Any, width: int) -> bool:
    """Whether every path through them ends at a leaf, and reads only the ``width`` columns that there are."""
    name = type(estimator).__name__
    if name.startswith("RandomForest"):
        return all(
            type(each).__name__.startswith("DecisionTree") and _of_a_forest(each.tree_, width)
            for each in estimator.estimators_
        )
    if name.startswith("HistGradientBoosting"):
        is_plain = estimator._preprocessor is None and not np.any(estimator._bin_mapper.is_categorical_)
        return is_plain and all(_of_boosting(each.nodes, width) for step in estimator._predictors for each in step)
    return name in ("LogisticRegression", "Ridge")


def _of_a_forest(tree: Any, width: int) -> bool:
    if type(tree).__name__ != "Tree" or not 0 < tree.node_count == tree.capacity:
        return False
    return _lead_down(tree.children_left != -1, tree.children_left, tree.children_right, tree.feature, width)


def _of_boosting(nodes: Any, width: int) -> bool:
    if not len(nodes) or nodes["is_categorical"].any():
        return False
    return _lead_down(nodes["is_leaf"] == 0, nodes["left"], nodes["right"], nodes["feature_idx"], width)


def _lead_down(splits: Any, left: Any, right: Any, feature: Any, width: int) -> bool:
    size = len(splits)
    place = np.arange(size)
    inside = (place < left) & (left < size) & (place < right) & (right < size) & (feature >= 0) & (feature < width)
    return bool(inside[splits].all())

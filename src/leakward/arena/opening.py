"""Opens a saved model. The file is held against a fixed list of types before anything is made from it."""

import io
import json
import stat
import zipfile
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
import skops.io
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline

from leakward.arena import inputs, trees
from leakward.arena.saving import FORMAT, check
from leakward.model.errors import InputError

_LARGEST = 128 << 20
_AGAIN = "Make one with `leakward audit --arena`."
_LOADERS = frozenset(
    "DictNode DTypeNode JsonNode ListNode LossNode NdArrayNode ObjectNode RandomGeneratorNode SliceNode TreeNode "
    "TupleNode TypeNode".split()
)
_TYPES = frozenset(
    (
        *(f"builtins.{name}" for name in "dict list slice str tuple".split()),
        *(f"numpy.{name}" for name in "dtype float64 int64 ndarray uint64".split()),
        "numpy.random._generator.Generator",
        *(
            f"{module}.Cy{name}"
            for module in ("_loss", "sklearn._loss._loss")
            for name in ("HalfBinomialLoss", "HalfMultinomialLoss", "HalfSquaredError")
        ),
        *(f"sklearn._loss.link.{name}" for name in "IdentityLink Interval LogitLink MultinomialLogit".split()),
        *(f"sklearn._loss.loss.{name}" for name in "HalfBinomialLoss HalfMultinomialLoss HalfSquaredError".split()),
        "sklearn.compose._column_transformer.ColumnTransformer",
        "sklearn.compose._column_transformer._RemainderColsList",  # of older scikit-learn
        "sklearn.ensemble._forest.RandomForestClassifier",
        "sklearn.ensemble._forest.RandomForestRegressor",
        "sklearn.ensemble._hist_gradient_boosting.binning._BinMapper",
        "sklearn.ensemble._hist_gradient_boosting.gradient_boosting.HistGradientBoostingClassifier",
        "sklearn.ensemble._hist_gradient_boosting.gradient_boosting.HistGradientBoostingRegressor",
        "sklearn.feature_extraction.text.HashingVectorizer",
        "sklearn.impute._base.MissingIndicator",
        "sklearn.impute._base.SimpleImputer",
        "sklearn.linear_model._logistic.LogisticRegression",
        "sklearn.linear_model._ridge.Ridge",
        "sklearn.model_selection._split.KFold",
        "sklearn.pipeline.Pipeline",
        "sklearn.preprocessing._data.StandardScaler",
        "sklearn.preprocessing._encoders.OneHotEncoder",
        "sklearn.preprocessing._label.LabelEncoder",
        "sklearn.preprocessing._target_encoder.TargetEncoder",
        "sklearn.tree._classes.DecisionTreeClassifier",
        "sklearn.tree._classes.DecisionTreeRegressor",
        *trees.TYPES,
    )
)
"""Narrower than what skops trusts, which is every estimator and many functions. A type may be added, never removed."""


def open_model(path: Path) -> Mapping[str, Any]:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError(f"{path.name}: it is not a file.")
        if found.st_size > _LARGEST:
            raise InputError(f"{path.name}: it is larger than the limit of {_LARGEST >> 20} MiB.")
        return _opened(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"{path.name}: cannot be read: {error.strerror}.") from None


@lru_cache(maxsize=2)
def _opened(content: bytes, name: str) -> Mapping[str, Any]:
    """Remembered by content, since a server asks for the same model again and again."""
    if not content.startswith(b"PK"):
        raise InputError(f"{name}: it is not a skops file, and a pickle is never loaded. {_AGAIN}")
    advice = _AGAIN
    try:
        schema = _schema(content, name)
        version = json.loads(schema["content"]["leakward_format"]["content"])
        if version > FORMAT:
            raise InputError(f"{name}: its format is newer than this Leakward reads ({FORMAT}). Upgrade Leakward.")
        if json.loads(schema["content"]["scikit_learn"]["content"]) != sklearn.__version__:
            advice = (
                "Another version of scikit-learn saved it. Install that one, or run `leakward audit --arena` again."
            )
        if not all(map(_is_allowed, _nodes(schema))):
            raise InputError(f"{name}: it holds a type that no model of Leakward has, so it was not loaded. {advice}")
        saved: dict[str, Any] = skops.io.loads(content, trusted=sorted(_TYPES))
        if _is_sound(saved):
            return saved
    except InputError:
        raise
    except Exception:  # a damaged file can fail anywhere in zipfile, skops, numpy and scikit-learn
        pass
    raise InputError(f"{name}: it is damaged, or is not a model of Leakward. {advice}")


def _schema(content: bytes, name: str) -> Any:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > _LARGEST:
            raise InputError(f"{name}: it unpacks to more than the limit of {_LARGEST >> 20} MiB.")
        for member in members:
            # To read a member whole is to unpack it whole, whatever size it declares.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            declared = member.file_size
            member.file_size += 1
            with archive.open(member) as file:
                if len(file.read(declared + 1)) != declared:
                    raise zipfile.BadZipFile
        return json.loads(archive.read("schema.json"))


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            if isinstance(value.get("__loader__"), str):
                yield value
            waiting.extend(value.values())
        elif isinstance(value, list):
            waiting.extend(value)


def _is_allowed(node: Mapping[str, Any]) -> bool:
    if node["__loader__"] == "TreeNode" and not trees.has_one_output(node):
        return False
    return node["__loader__"] in _LOADERS and f"{node['__module__']}.{node['__class__']}" in _TYPES


def _is_ours(step: Any) -> bool:
    name = type(step).__name__
    if name == "Pipeline":
        return all(_is_ours(inner) for _, inner in step.steps)
    if name == "HashingVectorizer":  # it can be set to take its texts for the names of files, and read those
        return bool(step.input == "content")
    return name in ("OneHotEncoder", "SimpleImputer", "StandardScaler", "TargetEncoder")


def _is_sound(saved: Mapping[str, Any]) -> bool:
    (_, encoder), (_, estimator) = saved["model"].steps
    types = saved["columns"]
    if not types or not {saved["target_type"], *types.values()} <= {"number", "text", "time"}:
        return False
    if not all(isinstance(each, str | int | float) for each in (saved["target"], *saved["classes"])):
        return False
    if type(saved["model"]) is not Pipeline or type(encoder) is not ColumnTransformer:
        return False
    if not all(step == "drop" or _is_ours(step) for _, step, _ in encoder.transformers_):
        return False
    width = encoder.transform(inputs.frame(types, {name: [None] for name in types})).shape[1]
    if not trees.are_sound(estimator, width):
        return False
    answer = check(saved)
    return len(answer) == (len(saved["classes"]) or 1) and np.allclose(answer, saved["check"])

"""The catalogue beside the code that reads it, and beside the libraries themselves."""

import importlib
import pkgutil
import warnings

import numpy as np
import pandas as pd
import pytest
from imblearn.base import BaseSampler
from imblearn.utils.testing import all_estimators as all_samplers
from sklearn.base import clone
from sklearn.experimental import enable_halving_search_cv, enable_iterative_imputer  # noqa: F401
from sklearn.utils import all_estimators

from leakward.catalog.files import DATA, read
from leakward.catalog.learning import libraries
from leakward.static.pipeline import domain  # noqa: F401 - it registers the actions
from leakward.static.pipeline.calling import ACTIONS

ENTRY = read(DATA / "pipeline" / "libraries.yaml")
# Old notebooks still use these.
REMOVED = {
    "sklearn": {
        "Imputer",
        "jaccard_similarity_score",
        "plot_confusion_matrix",
        "plot_roc_curve",
        "plot_precision_recall_curve",
    },
    "numpy": {"in1d"},
}
# Methods of a class that are called on it.
OF_CLASSES = {"from_dict", "from_records", "from_predictions"}


def test_each_action_exists_and_is_used_and_no_role_has_the_name_of_one():
    groups = [
        *ENTRY["functions"].values(),
        *(ENTRY[key] for key in ("methods", "attributes", "tool_methods", "tool_attributes")),
    ]
    assert {name for group in groups for name in group} == set(ACTIONS)
    assert not {role for group in ENTRY["classes"].values() for role in group} & set(ACTIONS)


@pytest.mark.parametrize("package", ["sklearn", "imblearn", "numpy", "pandas", "polars", "scipy"])
def test_each_name_is_in_its_library(package):
    top = importlib.import_module(package)
    inner = [m.name for m in pkgutil.iter_modules(top.__path__) if m.name[0] != "_" and "test" not in m.name]
    inner += ["feature_extraction.text"] if package == "sklearn" else []
    names = set(dir(top))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in set(inner) - {"f2py", "distutils", "keras", "tensorflow", "ml", "datasets", "matlib"}:
            names.update(dir(importlib.import_module(f"{package}.{name}")))
    listed = {name.partition(".")[0] for library, name in libraries().functions if library == package}
    assert listed - names - OF_CLASSES - REMOVED.get(package, set()) == set()


def test_every_sampler_of_imbalanced_learn_is_listed():
    samplers = {name for name, cls in all_samplers() if issubclass(cls, BaseSampler)} - {"FunctionSampler"}
    assert {name for name in samplers if libraries().functions.get(("imblearn", name)) != "sampler"} == set()


STATELESS = [
    name for (library, name), role in libraries().functions.items() if (library, role) == ("sklearn", "stateless")
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", sorted(set(STATELESS) - {"HashingVectorizer", "FeatureHasher"}))
def test_a_stateless_transformer_gives_the_same_whatever_it_was_fitted_on(name):
    made = dict(all_estimators())[name]()
    options = {"random_state": 0, "n_components": 2}
    made.set_params(**{key: value for key, value in options.items() if key in made.get_params()})
    rng = np.random.default_rng(0)
    first, second, new = (pd.DataFrame(rng.random((20, 3)) * scale) for scale in (1, 50, 5))
    assert np.allclose(clone(made).fit(first).transform(new), clone(made).fit(second).transform(new))

"""Small programs, each with its findings written beside their lines. A low finding counts only where one is written."""

import re
from pathlib import Path

import pytest

import leakward

START = """\
import glob, joblib, keras, numpy as np, pandas as pd, matplotlib.pyplot as plt
from imblearn.over_sampling import SMOTE
from sklearn import preprocessing
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import GridSearchCV, GroupShuffleSplit, KFold, StratifiedKFold, StratifiedShuffleSplit
from sklearn.model_selection import TimeSeriesSplit, cross_val_predict, cross_val_score, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import LabelEncoder, MinMaxScaler, Normalizer, OneHotEncoder, PolynomialFeatures
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils import resample
df = pd.read_csv("data.csv")
X, y = df.drop(columns="label"), df["label"]
model = LogisticRegression()
"""
CASES = {
    f"{path.stem}: {name}": code
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt"))
    for name, code in re.findall(r"(?ms)^=== (.*?)\n(.*?)(?=^=== |\Z)", path.read_text())
}


@pytest.mark.parametrize("name", CASES)
def test_a_case_has_the_findings_written_in_it(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = CASES[name]
    written = [(line, re.search(r"# (\w+) (high|medium|low)$", text)) for line, text in enumerate(code.split("\n"), 1)]
    expected = {(line, *match.groups()) for line, match in written if match}
    report = leakward.scan_source(START + code, only="pipeline")
    found = {(f.line - START.count("\n"), f.kind, f.severity.value) for f in report.findings}
    assert {finding for finding in found if finding[2] != "low" or finding in expected} == expected
    assert not report.blind_spots

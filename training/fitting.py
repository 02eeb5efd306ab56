"""Fits the model. The problem is convex and nothing is drawn at random, so every run finds the same weights."""

from collections.abc import Iterable

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from leakward.advice.hypotheses.classifier import BIAS, CLASSES, Weights
from training.corpus import Program

_INVERSE_PENALTY = 10.0


def fit(programs: Iterable[Program]) -> Weights:
    examples = [example for program in programs for example in program.examples()]
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([dict.fromkeys((BIAS, *sorted(present)), 1) for present, _ in examples])
    model = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, solver="newton-cg", tol=1e-10, max_iter=1000)
    model.fit(table, [CLASSES.index(kind) for _, kind in examples])
    return {
        name: [round(float(weight), 3) + 0.0 for weight in weights]  # adding 0.0 turns -0.0 into 0.0
        for name, weights in zip(vectorizer.feature_names_, model.coef_.T, strict=True)
    }

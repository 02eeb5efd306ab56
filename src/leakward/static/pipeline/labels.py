"""Rules about a model's features giving its labels away."""

from __future__ import annotations

from collections.abc import Iterator

from leakward.model.terms import Severity
from leakward.static import ir
from leakward.static.pipeline.events import Fit, Log
from leakward.static.pipeline.findings import Found, outcome, told
from leakward.static.pipeline.rows import certain
from leakward.static.pipeline.tables import AHEAD, UNNAMED, Shape, Table


def find(log: Log) -> Iterator[Found]:
    scores = {use.fit.model: use for use in reversed(log.uses) if use.fit and (use.scored or use.compared)}
    for fit in log.fits:
        label = fit.target.whole().sources if fit.target and len(fit.target.columns) == 1 else frozenset()
        if not label or not fit.target or not fit.takes_every_column:
            continue
        use = scores.get(fit.model)
        severity = Severity.HIGH if use else Severity.MEDIUM
        end = (*told(fit.step, "trained"), *(outcome(use) if use and use.scored != fit.step else ()))
        if _gives_away(fit, fit.target, label):
            detail = f"The features given to {fit.step.text} include the label, or a column that was computed from it."
            made = [
                name for name, content in fit.features.columns.items() if content.sources >= label and ir.is_word(name)
            ]
            detail = (
                f"The features given to {fit.step.text} include '{made[0]}', which gives the label away."
                if made
                else detail
            )
            loaded = told(log.origins.get(fit.features.rows[0].origin), "loaded")
            yield Found("target_in_features", severity, detail, fit.step, (*loaded, *end))
        for item in fit.features.whole().learned if fit.features.exact else ():
            is_aligned = certain(fit.features.rows) == certain(fit.target.rows)
            if (item.role == "ahead" and not item.sources.isdisjoint(label)) or (
                item.role == "window" and item.sources == label and is_aligned
            ):
                which = "later rows" if item.role == "ahead" else "its own row too"
                detail = f"{item.step.text} makes a feature from the labels of {which}."
                trace = (*told(item.step, "learned"), *end)
                yield Found("future_target_feature_before_split", severity, detail, item.step, trace)


def _gives_away(fit: Fit, target: Table, label: frozenset[str]) -> bool:
    features = fit.features
    if not features.exact or features.shape is Shape.ROW or certain(features.rows) != certain(target.rows):
        return False
    if features.rest is None and len(features.columns) == 1:  # a model of one column on itself is made on purpose
        return False
    if any(content.sources >= label for content in features.columns.values()):
        return True
    if min(label).startswith(UNNAMED) and features.dropped:  # it may be one of those
        return False
    is_whole = features.rest is not None and features.rows == certain(features.rows) and not features.aggregate
    return (
        is_whole
        and len(label) == 1
        and label.isdisjoint({*features.columns, *features.dropped})
        and not min(label).endswith(AHEAD)
    )

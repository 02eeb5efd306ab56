"""Rules about what was learned from held-out rows before a model was evaluated on them."""

from __future__ import annotations

from collections.abc import Iterator

from leakward.model.terms import Severity
from leakward.static.pipeline import rows
from leakward.static.pipeline.events import Log
from leakward.static.pipeline.findings import Found, Trial, is_related, told, untouched
from leakward.static.pipeline.rows import Way
from leakward.static.pipeline.tables import Learned, Table, distinct

HIGH, MEDIUM, LOW = Severity.HIGH, Severity.MEDIUM, Severity.LOW
_BY_ROLE = {
    "preprocessor": ("preprocess_before_split", HIGH),
    "transformer": ("transformer_before_split", MEDIUM),
    "encoder": ("encoder_before_split", LOW),
    "dummies": ("get_dummies_before_split", LOW),
    "target_encoder": ("target_encode_before_split", HIGH),
    "selector": ("feature_selection_before_split", HIGH),
    "count": ("frequency_encode_before_split", LOW),
    "filter": ("transformer_before_split", MEDIUM),
    "sampler": ("resample_before_split", HIGH),
    "duplicator": ("augment_before_split", HIGH),
}
_BY_USE = {"fill": ("fillna_before_split", MEDIUM), "scale": ("manual_scale_before_split", HIGH)}
_FITTED = ("preprocessor", "transformer", "target_encoder", "selector")
_COPYING = {"sampler": "resamples", "duplicator": "repeats", "filter": "decides from all rows whether to keep"}
_READ_LABELS = ("target_encode_before_split", "feature_selection_before_split")


def _kind(item: Learned, target: Table | None) -> tuple[str, Severity] | None:
    """What it is, if it came before a plain split."""
    if item.role in _BY_ROLE:
        return _BY_ROLE[item.role]
    reads_labels = target is not None and not target.whole().sources.isdisjoint(item.sources | item.keys)
    if item.role == "correlation":
        return _BY_ROLE["selector"] if reads_labels else None
    if item.role != "statistic":
        return None
    if item.grouped and reads_labels:
        return _BY_ROLE["target_encoder"]
    if item.grouped and item.use != "fill":
        return "group_stat_before_split", MEDIUM
    return _BY_USE.get(item.use, _BY_ROLE["transformer"])


def _at_most(severity: Severity, most: Severity) -> Severity:
    return min(severity, most, key=lambda each: each.rank)


def find(log: Log, trials: list[Trial]) -> Iterator[Found]:
    done = set()
    fed_back = {use for fit in log.fits for use in fit.features.whole().predictions}
    for trial in trials:
        train, test = trial.fit.features, trial.use.features
        key = train.identity, train.rows, test.identity, trial.held, trial.is_evaluated, id(trial.fit.target)
        if key in done or not (trial.is_evaluated or (trial.use not in fed_back and _is_set_aside(trial))):
            continue
        done.add(key)
        for item in distinct(
            (*train.whole().learned, *test.whole().learned, *train.copies, *test.copies, *_stacked(trial))
        ):
            kind = _kind(item, trial.fit.target)
            if kind and rows.saw(item.rows, trial.held, trial.fit.seen) and not _keeps_to_one_side(log, item, trial):
                yield from _judged(log, trials, trial, item, *kind)
    if not any(trial.is_evaluated for trial in trials):
        yield from _without_a_model(log)


def _stacked(trial: Trial) -> Iterator[Learned]:
    """Another model's predictions of the same labels, as a feature."""
    label = trial.fit.target.whole().sources if trial.fit.target else None
    for use in trial.fit.features.whole().predictions if label else ():
        if use.fit and use.fit.target and use.fit.target.whole().sources == label:
            yield Learned("target_encoder", use.fit.step, use.fit.seen, use.fit.clock)


def _keeps_to_one_side(log: Log, item: Learned, trial: Trial) -> bool:
    """Whether its groups are those that the split keeps whole."""
    deciding = log.keys.get(trial.side.split) if trial.side else None
    return bool(deciding and deciding <= item.keys)


def _may_be_skipped(item: Learned, trial: Trial) -> bool:
    """Whether, on another path, the held-out rows get what the same line learned from the training rows."""
    return any(
        other.step == item.step and rows.share(other.rows, trial.fit.seen)
        for other in trial.use.features.whole().learned
    )


def _is_set_aside(trial: Trial) -> bool:
    """For rows that are only predicted. A mask counts where it takes apart files that were put together."""
    if trial.side is None or trial.side.way is not Way.MASK:
        return trial.side is None or trial.side.way is not Way.PART
    return len({part.origin for part in trial.fit.seen}) > 1


def _judged(
    log: Log, trials: list[Trial], trial: Trial, item: Learned, kind: str, severity: Severity
) -> Iterator[Found]:
    name, has_test = item.step.text, bool(untouched(trials, item.rows))
    detail = f"{name} learns from rows that are later held out"
    if rows.are_kept_apart(item.rows, trial.fit.seen):
        if item.role in ("dummies", "count", "duplicator", "filter") or _may_be_skipped(item, trial):
            return
        kind, detail = "fit_on_eval_data", f"{name} learns from the held-out rows themselves"
        detail = f"{name} resamples the held-out rows" if item.role == "sampler" else detail
        is_slight = not trial.is_evaluated and severity is not HIGH
        severity = _at_most(severity, LOW if is_slight else MEDIUM if has_test else HIGH)
    elif item.role in _COPYING:
        if trial.side is None or trial.side.way is Way.MASK or trial.split is None or trial.split.clock < item.clock:
            return
        kind = "resample_outside_cv" if trial.is_fold and item.role == "sampler" else kind
        detail = f"{name} {_COPYING[item.role]} rows before they are split"
    elif trial.is_fold:
        if kind not in _READ_LABELS and has_test:
            severity = LOW
        elif kind not in _READ_LABELS and any(other.side is None and is_related(other, item.rows) for other in trials):
            severity = _at_most(severity, MEDIUM)  # rows of another file are predicted, to be scored elsewhere
        kind, detail = "preprocess_outside_cv", f"{name} learns from every fold of the cross-validation"
    elif item.role in _FITTED and (trial.split is None or trial.split.clock < item.clock):
        kind, severity, detail = "fit_on_full_data", MEDIUM, f"{name} learns from the training and the held-out rows"
    elif has_test and kind not in _READ_LABELS:
        severity, detail = LOW, f"{name} learns from rows that are later held out for validation"
    if not trial.fit.is_supervised:
        severity = _at_most(severity, MEDIUM)
    if not trial.is_evaluated:
        severity, detail = _at_most(severity, MEDIUM), f"{detail}. They are only predicted here, not scored"
    trace = (*told(item.step, "learned"), *trial.trace(log))
    yield Found(kind, severity, f"{detail}.", item.step, trace, item.applied or item.step)


def _without_a_model(log: Log) -> Iterator[Found]:
    """A program that only prepares and splits its data leaks into whatever trains on that."""
    for number, splits in log.splits.items():
        for split in splits:
            table = split.table
            if table is None or number in log.inherited:
                continue
            for item in distinct((*table.whole().learned, *table.copies)):
                if (kind := _kind(item, None)) and rows.includes(item.rows, table.rows):
                    detail = f"{item.step.text} learns from rows that are later held out. No model is evaluated here."
                    trace = (*told(item.step, "learned"), *told(split.step, "split"))
                    yield Found(kind[0], LOW, detail, item.step, trace, item.applied or item.step)

"""Rules about how models are scored, tuned and compared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from leakward.model.terms import Severity
from leakward.static.pipeline import rows
from leakward.static.pipeline.events import Fit, Log, Remark, Use, Validation
from leakward.static.pipeline.findings import Found, Trial, is_related, outcome, splits_differ, told, untouched
from leakward.static.pipeline.rows import HELD, Part, Rows, Side, Way
from leakward.static.pipeline.tables import Shape

HIGH, MEDIUM, LOW = Severity.HIGH, Severity.MEDIUM, Severity.LOW


def find(log: Log, trials: list[Trial]) -> Iterator[Found]:
    scored = [trial for trial in trials if trial.is_evaluated]
    yield from _on_training_rows(log, scored)
    for validation in log.validations:
        yield from _tuning(log, scored, validation)
    yield from _reuse(log, [trial for trial in scored if trial.use.scored and not trial.is_fold])
    yield from _shuffled_time(log, scored)
    yield from map(_remarked, log.remarks)


def _remarked(remark: Remark) -> Found:
    kind, step, other = remark
    if kind == "no_random_state":
        return Found(kind, LOW, f"{step.text} draws other rows on each run.", step, ())
    if kind == "tuning_before_split":
        detail = f"{step.text} chooses its settings on the rows that they are then cross-validated on."
        return Found(kind, MEDIUM, detail, step, (*told(step, "tuned"), *told(other, "evaluated")))
    return Found(
        kind,
        MEDIUM,
        f"{step.text} gives its splitter no groups.",
        step,
        (*told(other, "splitter"), *told(step, "split")),
    )


def _test_side(log: Log, scored: list[Trial], used: Rows) -> Side | None:
    """The side that makes these the test rows of a split, unless the program takes that side for its training."""
    for side in used[0].path[-1:] if len(used) == 1 else ():
        if side.side == HELD and side.way is not Way.FOLDS and side.other() not in log.discarded:
            return None if any(side.other() in trial.held.path[-1:] for trial in scored) else side
    return None


def _bare(used: Rows) -> Rows:
    """Without the steps at its end that may have kept every row."""
    parts = []
    for part in used:
        path = part.path
        while path and path[-1].way is Way.PART:
            path = path[:-1]
        parts.append(Part(part.origin, path))
    return tuple(parts)


def _on_training_rows(log: Log, scored: list[Trial]) -> Iterator[Found]:
    checked = {trial.fit.model for trial in scored} | log.self_checked
    unknown = [use for use in log.uses if use.fit is None and use.scored]
    for use in log.uses:
        fit, used = use.fit, use.features.rows
        if fit is None or not use.scored or use.trains or not fit.is_supervised:
            continue
        is_mixed = any(splits_differ(log, fit.seen, part) for part in used)
        if not (is_mixed or rows.share(fit.seen, used)):
            continue
        if used[0].origin in log.looped and not used[0].path and used != fit.seen:  # one file of several
            continue
        side = _test_side(log, scored, _bare(used))
        split = log.split(side.split, fit.clock) if side else None
        trace = (*told(split.step if split else None, "split"), *told(fit.step, "trained"), *outcome(use))
        if side and fit.depth > (split.depth if split else 0) and rows.includes(used, fit.seen):
            detail = f"{fit.step.text} is fitted on the test rows again and again."
            yield Found("tuning_on_test_data", HIGH, detail, fit.step, trace)
        elif (
            side
            or is_mixed
            or not (fit.model in checked or _has_a_twin(fit, scored) or _may_be_reloaded(log, fit, unknown))
        ):
            what = (
                "held-out rows that the model was trained on"
                if side or is_mixed
                else "rows that the model was trained on"
            )
            detail = f"{use.scored.text} scores {what}" + (
                "." if side or is_mixed else ", and the model has no other score."
            )
            yield Found("evaluated_on_training_data", MEDIUM, detail, use.scored, trace, fit.step)


def _has_a_twin(fit: Fit, scored: list[Trial]) -> bool:
    """Whether a model of its class was cross-validated on its rows."""
    twins = [t for t in scored if t.is_fold and fit.tool and t.fit.tool and t.fit.tool.name == fit.tool.name]
    return any(rows.includes(fit.seen, trial.fit.seen) for trial in twins)


def _may_be_reloaded(log: Log, fit: Fit, unknown: list[Use]) -> bool:
    is_saved = fit.goes_on or fit.model in log.handed_over
    return is_saved and any(not rows.share(fit.seen, use.features.rows) for use in unknown)


def _tuning(log: Log, scored: list[Trial], validation: Validation) -> Iterator[Found]:
    step, used = validation.step, validation.features.rows
    plain = [trial for trial in scored if not trial.is_fold]
    side = _test_side(log, scored, _bare(used))
    on_them = [trial for trial in plain if trial.side is None and rows.includes((trial.held,), used)]
    ran = told(step, "tuned" if validation.searches else "validated")
    if (side or on_them) and not (validation.searches and untouched(scored, used)):
        split = log.split(side.split, validation.clock) if side else None
        trace = (*told(split.step if split else log.origins.get(used[0].origin), "split"), *ran)
        kind, severity = (
            ("tuning_on_test_data", HIGH if side else MEDIUM) if validation.searches else ("cv_on_test_data", MEDIUM)
        )
        yield Found(kind, severity, f"{step.text} is given the test rows.", step, trace)
        return
    if untouched(scored, used):
        return
    for use in log.uses:
        held = _bare(use.features.rows)
        side = _test_side(log, scored, held) if use.scored else None
        split = log.split(side.split, use.fit.clock if use.fit else 1 << 60) if side else None
        if split and use.scored != step and side not in used[0].path and rows.includes(used, held):
            is_later = validation.clock < split.clock
            if (is_later or validation.searches) and (use.fit is None or validation.clock in use.fit.after):
                kind = "tuning_before_split" if is_later else "tuning_on_full_data"
                trace = (*ran, *told(split.step, "split"), *outcome(use))
                yield Found(kind, MEDIUM, f"{step.text} is given the test rows along with the rest.", step, trace)
                return


def _attempts(trials: list[Trial]) -> int:
    """How many models were scored. A network that is scored after each epoch is one."""
    fits = {(trial.fit.model if trial.fit.goes_on else id(trial.fit)): trial for trial in trials}
    looped = any(t.fit.depth > (t.split.depth if t.split else 0) and not t.fit.goes_on for t in trials)
    return min(len(fits), len({id(trial.use.scored) for trial in trials})) + looped


def _reuse(log: Log, scored: list[Trial]) -> Iterator[Found]:
    by_rows: dict[Part, list[Trial]] = defaultdict(list)
    for trial in scored:
        if trial.use.fit and (trial.fit.goes_on or trial.use.features.shape is not Shape.ROW):
            by_rows[_bare((trial.held,))[0] if trial.side and trial.side.way is not Way.PART else trial.held].append(
                trial
            )
    for held, trials in by_rows.items():
        others = [
            found
            for part, found in by_rows.items()
            if rows.are_kept_apart((held,), (part,)) and is_related(found[0], trials[0].fit.seen)
        ]
        if _attempts(trials) < 2 or any(_attempts(found) < 2 for found in others):
            continue
        first_scores = {id(trial.fit): trial.use.scored for trial in reversed(trials)}
        places = [step for step in dict.fromkeys(trial.use.scored for trial in trials) if step in first_scores.values()]
        start = trials[0].trace(log)[:-1]
        trace = (*start, *(shown for step in places[:5] for shown in told(step, "evaluated")))
        last = places[-1] or trials[-1].use.step
        if len(places) >= 3 and not any(len(found) < len(trials) for found in others):
            yield Found(
                "test_set_reuse",
                LOW,
                f"The same held-out rows are scored in {len(places)} places.",
                places[2] or last,
                trace,
            )
        detail = "Several models are scored on the same held-out rows, and none on rows that were left untouched."
        yield Found("no_independent_test", LOW, detail, places[:2][-1] or last, trace)


def _shuffled_time(log: Log, scored: list[Trial]) -> Iterator[Found]:
    for number, splits in log.splits.items():
        for split in splits if number not in log.inherited else ():
            order = split.table.order if split.table and split.shuffles else None
            if order:
                trial = next((t for t in scored if t.side and t.side.split == number), None)
                trace = (
                    *told(order.step, "ordered"),
                    *told(split.step, "split"),
                    *(outcome(trial.use) if trial else ()),
                )
                severity = HIGH if trial and order.role == "sorted" else MEDIUM
                detail = f"{split.step.text} shuffles rows that are in the order of time."
                yield Found("temporal_split_shuffle", severity, detail, split.step, trace)

"""The arena's scores in words and as a plot."""

from leakward.model.arena import Arena, Contender, Score
from leakward.model.exhibits import Bar, Plot
from leakward.reports.wording import count, series


def intro(arena: Arena) -> str:
    sentences = [f"{arena.metric}, by {arena.validation}."]
    if arena.validation_as_given != arena.validation:
        sentences.append(f"As given, by {arena.validation_as_given}.")
    columns = series([f"'{name}'" for name in arena.dropped_columns]) if arena.dropped_columns else ""
    if dropped := ", and ".join(filter(None, [columns, count(arena.dropped_rows, "row") * bool(arena.dropped_rows)])):
        sentences.append(f"The honest models go without {dropped}.")
    return " ".join(sentences)


def headline(arena: Arena, model: Contender) -> str:
    measured = [
        (model.inflation if _drops(arena) else None, "in the folds"),
        (model.random_inflation, "with random folds"),
        (model.test_inflation if _drops(arena) else None, "on the test rows"),
    ]
    known = [(value, where) for value, where in measured if value is not None]
    if not known:
        return model.name
    if model.random_folds is None and model.as_given.test is None and model.honest.test is None:
        known = [(model.inflation, "")]
    if inflated := [f"by {value:.3f} {where}".strip() for value, where in known if round(value, 3) > 0]:
        return f"{model.name}: inflated {series(inflated)}"
    return f"{model.name}: not inflated {' or '.join(where for _, where in known)}".strip()


def lines(arena: Arena, model: Contender) -> list[tuple[str, str]]:
    return [
        (
            label.capitalize(),
            f"{score.mean:.3f}, give or take {score.deviation:.3f}"
            + ("" if score.test is None else f"; {score.test:.3f} on the test rows"),
        )
        for label, score in _scores(arena, model)
    ]


def plot(arena: Arena) -> Plot | None:
    """None if there is nothing to compare."""
    if len(_scores(arena, arena.models[0])) < 2:
        return None
    values = []
    for model in arena.models:
        scores = [(f"{model.name}, {label}", score) for label, score in _scores(arena, model)]
        values += [(label, score.mean) for label, score in scores]
        values += [(f"{label}, test rows", score.test) for label, score in scores if score.test is not None]
    is_tested = any(score.test is not None for model in arena.models for _, score in _scores(arena, model))
    title = f"{arena.metric} in the folds and on the test rows" if is_tested else f"Cross-validated {arena.metric}"
    return Plot(title, tuple(Bar(label, value, f"{value:.3f}") for label, value in values), 1.0)


def notices(arena: Arena) -> list[str]:
    return [
        *([f"The best honest model, {arena.best}, is saved as {arena.model_path}."] if arena.model_path else []),
        *([f"MLflow has the runs, in {arena.tracking}."] if arena.tracking else []),
        *arena.notices,
    ]


def _drops(arena: Arena) -> bool:
    return bool(arena.dropped_columns or arena.dropped_rows)


def _scores(arena: Arena, model: Contender) -> list[tuple[str, Score]]:
    others = [("random folds", model.random_folds)] if model.random_folds else []
    others += [("as given", model.as_given)] if _drops(arena) else []
    return [*others, ("honest" if others else "score", model.honest)]

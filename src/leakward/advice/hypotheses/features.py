"""What the model sees of a statement. Training and use share this, so a change here needs a new training."""

from collections.abc import Iterator, Sequence

from leakward.advice.hypotheses.names import words
from leakward.advice.hypotheses.roles import Role, cross_validates

PLACES = {
    "ahead": "Its result goes on to a split or a cross-validation.",
    "both": "By their names, it reads training rows and held-out rows.",
    "test": "By their names, it reads held-out rows.",
    "train": "By their names, it reads training rows.",
    "other": "No split was seen before it or after.",
    "seen_only": "It asks a model about rows that it was fitted on, and no other score was seen.",
    "seen_too": "It asks a model about rows that it was fitted on, beside a held-out score.",
    "unseen": "It asks a model about rows that it was not fitted on.",
}
_OPTIONS = ("axis", "replace")


def describe(program: Sequence[Role]) -> Iterator[tuple[Role, str, frozenset[str]]]:
    """Each statement that the model has a say on, with its place and its features."""
    has_held_out = any(role.scores == "unseen" or any(map(cross_validates, role.statement.calls)) for role in program)
    for role in program:
        if role.statement.calls and (role.scores or role.feeds):
            place = _place(role, has_held_out)
            tokens = set() if role.scores else set(_tokens(role))
            # The same step is a leak in one place and harmless in another, which a linear model sees only in pairs.
            yield role, place, frozenset({place, *(f"{place} {token}" for token in tokens)})


def _place(role: Role, has_held_out: bool) -> str:
    if role.scores:
        return "unseen" if role.scores == "unseen" else "seen_too" if has_held_out else "seen_only"
    if role.feeds & {"split", "folds"}:
        return "ahead"
    return "both" if len(role.sides) == 2 else next(iter(role.sides), "other")


def _tokens(role: Role) -> Iterator[str]:
    statement = role.statement
    for call in statement.calls:
        is_class = call.name[:1].isupper()
        yield from (f"{'class' if is_class else 'call'}:{word}" for word in words(call.name))
        yield from (f"option:{name}={call.keywords[name]}" for name in _OPTIONS if name in call.keywords)
    yield from (f"class:{word}" for maker in role.makers for word in words(maker))
    yield from (f"operator:{each}" for each in statement.operators)
    if len(statement.writes) == 2:
        yield "writes:two"

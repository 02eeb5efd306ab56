"""The library functions whose effect on data is known, by their dotted names."""

from collections.abc import Callable

from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import Value

Model = Callable[[Run, Given], Value]
MODELS: dict[str, Model] = {}


def models(module: str, names: str) -> Callable[[Model], Model]:
    def register(model: Model) -> Model:
        MODELS.update({f"{module}.{name}": model for name in names.split()})
        return model

    return register

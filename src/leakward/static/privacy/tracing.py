"""What a tracing decorator is told to send."""

from collections.abc import Callable
from typing import NamedTuple

from leakward.catalog.sinks import Sdk
from leakward.static import ir
from leakward.static.ir import Const


class Tracer(NamedTuple):
    vendor: str
    name: str
    inputs: tuple[str, ...] | None
    """The parameters that it sends. ``None`` means all."""
    output: bool
    input_sanitizers: tuple[str, ...]
    output_sanitizers: tuple[str, ...]


def tracer(sdk: Sdk, name: str, decorator: ir.Expr, sanitizers: Callable[[list[str]], tuple[str, ...]]) -> Tracer:
    """An option that is not a literal is taken to send the most."""
    given = {argument.name: argument.value for argument in decorator.arguments} if type(decorator) is ir.Call else {}

    def filters(*options: str) -> tuple[str, ...]:
        return sanitizers([ir.describe(given[option], 8) for option in options if option in given])

    silent = given.get("notrace_io") == Const(True)
    chosen = given.get("extract_args", given.get("capture_input"))
    items = [item.value for item in chosen.items] if type(chosen) is ir.Collection else None
    inputs: tuple[str, ...] | None = None
    if silent or chosen == Const(False):
        inputs = ()
    elif items is not None and all(type(item) is Const for item in items):
        inputs = tuple(str(item.value) for item in items if type(item) is Const)
    asked = given.get(sdk.result_option, Const(False)) if sdk.result_option else given.get("capture_output")
    return Tracer(
        sdk.vendor,
        name,
        inputs,
        not silent and asked != Const(False),
        filters("process_inputs", "postprocess_inputs"),
        filters("process_outputs", "postprocess_output"),
    )

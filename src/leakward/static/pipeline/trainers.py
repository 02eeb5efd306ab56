"""Libraries that run the training or the search themselves, and call back into the program."""

from __future__ import annotations

from leakward.static.engine import calls, classes
from leakward.static.engine.state import Given
from leakward.static.engine.values import NONE, NOTHING, Value, const
from leakward.static.pipeline import estimators
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.world import objects

_LOADERS = {"fit": "train_dataloader", "validate": "val_dataloader", "test": "test_dataloader"}


@action("run_trainer")
def _run_trainer(call: Call) -> Value:
    """Hugging Face's, which was given its rows when it was made."""
    world, tool = call.world, call.world.tool(call.subject)
    if tool is None or "train_dataset" not in tool.options:
        return NONE
    rows = world.new(world.data(tool.options["train_dataset"]).obscured())
    named = {"y": rows, **{name: value for name, value in tool.options.items() if name == "eval_dataset"}}
    return estimators.fit(call._replace(given=Given([rows], named, call.given.line)))


@action("run_lightning")
def _run_lightning(call: Call) -> Value:
    """It is given a model, and either loaders or a data module."""
    world, model = call.world, call.argument(0, "model")
    model = model if objects(model) else call.subject
    given = call.argument(1, "datamodule", "train_dataloaders", "dataloaders") or model
    _hook(call, given, "setup", const(call.name))
    rows = _hook(call, given, _LOADERS[call.name]) or (NOTHING if given is model else given)
    if rows and call.name == "fit":
        table = world.data(rows)
        world.set_fit(
            call.subject, estimators.record_fit(world, model, call.step, table, table.obscured(), goes_on=True)
        )
        rows = _hook(call, given, _LOADERS["validate"]) or call.argument(2, "val_dataloaders")
    for use in estimators.use(world, model, call.step, world.data(rows)) if rows else ():
        use.scored = call.step
    return NONE


def _hook(call: Call, owner: Value, name: str, *arguments: Value) -> Value:
    return classes.call_hook(call.world.run, owner, name, list(arguments), call.given.line)


@action("optimise")
def _optimise(call: Call) -> Value:
    """An optimiser calls its objective many times."""
    world, run = call.world, call.world.run
    objective = calls.callables(run, (call.subject if call.library else NOTHING) or call.argument(0, "func", "fn"))
    if objective:
        was, world.searching = world.searching, True
        run.loop_depth += 1
        try:
            calls.call_value(run, objective, Given([world.new(world.origin())], {}, call.given.line))
        finally:
            world.searching, run.loop_depth = was, run.loop_depth - 1
    return world.new(world.origin())

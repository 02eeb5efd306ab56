"""Objects that are fitted: transformers, samplers, models, pipelines and searches."""

from __future__ import annotations

from collections.abc import Iterator

from leakward.static.engine import access, calls
from leakward.static.engine.state import Given
from leakward.static.engine.values import NONE, NOTHING, PLAIN, Ref, Step, Value
from leakward.static.pipeline import splitting
from leakward.static.pipeline.calling import ACTIONS, Call, action
from leakward.static.pipeline.events import Fit, Remark, Tool, Use, Validation
from leakward.static.pipeline.rows import HELD, TRAIN, Side, Way, includes, united
from leakward.static.pipeline.tables import EMPTY, Content, Learned, Shape, Table
from leakward.static.pipeline.world import World, constant, objects

_FEATURES = ("X", "x", "data", "generator", "raw_documents", "texts", "dataset", "train_set", "dtrain", "pool")
_TARGETS = ("y", "Y", "label")
_MONITORED = ("validation_data", "eval_set", "evals", "valid_sets", "eval_dataset")
_TELLING_FIRST = ("target_encoder", "selector", "preprocessor", "transformer", "encoder")
_GO_ON = ("keras", "torch")
"""Their models go on from where the last fit left them."""
_DEEPEST = 6


def construct(call: Call, role: str) -> Value:
    world, given = call.world, call.given.after(*filter(None, [call.subject]))
    options = {**{str(index): value for index, value in enumerate(given.positional)}, **given.named}
    parts = tuple(part for name, value in options.items() if name != "cv" for part in _tools_in(world, value, 0))
    if call.name in world.libraries.stateless_with and _is_stateless(call.name, options, world):
        role = "stateless"
    tool = Tool(call.name, role, call.library, call.step, options, parts)
    if role in ("splitter", "group_splitter", "sampler") and splitting.is_random(world, tool):
        splitting.check_seed(world, call.step, given.named, given.extra)
    return world.new(world.origin(), tool)


def _is_stateless(name: str, options: dict[str, Value], world: World) -> bool:
    option, wanted = world.libraries.stateless_with[name]
    given = options.get(option)
    return bool(given) and (constant(given) == wanted if wanted else constant(given) not in (None, "auto"))


def _tools_in(world: World, value: Value, depth: int) -> Iterator[Value]:
    for atom in value:
        if type(atom) is Ref and (atom.of or world.tools({atom: ()})):
            yield {atom: ()}
        elif type(atom) is Ref and atom.kind in ("list", "tuple") and depth < 2:
            for item in world.items({atom: ()}) or [access.each(world.run, {atom: ()})]:
                yield from _tools_in(world, item, depth + 1)


def roles(world: World, tool: Tool | None, depth: int = 0) -> set[str]:
    """Of a tool, or of all the steps of a pipeline."""
    if tool is None:
        return {""}
    if tool.role not in ("pipeline", "union", "search") or depth > _DEEPEST:
        return {tool.role}
    steps = map(world.tool, tool.parts)
    return {tool.role, *(role for step in steps for role in roles(world, step, depth + 1))}


def _tool(call: Call) -> Tool | None:
    return call.world.tool(call.subject)


def _features(call: Call, position: int = 0) -> Table:
    return call.world.data(call.argument(position, *_FEATURES))


def record_fit(world: World, model: Value, step: Step, features: Table, target: Table | None, *, goes_on: bool) -> Fit:
    tool = world.tool(model)
    features = features.given(_adapted(world, tool))
    number = min([each.model for each in world.fits(model)] or [ref.id for ref in objects(model)] or [world.fresh()])
    fit = Fit(number, tool, step, features, target or features.target, world.fresh(), world.run.loop_depth)
    fit.goes_on, fit.takes_every_column = goes_on, _takes_every_column(world, tool)
    fit.after = world.happened()
    if goes_on:
        fit.seen = united(*(earlier.seen for earlier in world.fits(model)), features.rows)
    world.set_fit(model, fit)
    world.log.fits.append(fit)
    return fit


def _takes_every_column(world: World, tool: Tool | None, depth: int = 0) -> bool:
    """Whether it is a model, with no step before it that could leave a column out."""
    if tool is None or depth > _DEEPEST or tool.library not in world.libraries.learning:
        return False
    steps = [world.tool(part) for part in tool.parts]
    if tool.role not in ("pipeline", "search"):
        return not tool.role and not any(step is None or step.role for step in steps)
    is_plain = all(step and step.role in ("preprocessor", "sampler") and "Vec" not in step.name for step in steps[:-1])
    return bool(steps) and is_plain and _takes_every_column(world, steps[-1], depth + 1)


def _adapted(world: World, tool: Tool | None) -> Content:
    """A network's preprocessing layers were fitted before it, and are not fitted again with it."""
    layers = [fit for part in tool.parts for fit in world.fits(part)] if tool and tool.library in _GO_ON else []
    learned = tuple(item for fit in layers if fit.tool and fit.tool.role and (item := _learned(world, fit)))
    outputs = (
        world.table(tool.options.get("outputs", tool.options.get("1", NOTHING)))
        if tool and tool.library in _GO_ON
        else None
    )
    learned += tuple(item for item in outputs.whole().learned if item.role == "preprocessor") if outputs else ()
    return Content(learned=learned) if learned else EMPTY


@action("fit")
def fit(call: Call) -> Value:
    world, tool = call.world, _tool(call)
    if tool and tool.role == "regression":  # it was given its labels and its rows when it was made
        rows = next((tool.options[name] for name in ("exog", "data", "1") if name in tool.options), NOTHING)
        call = call._replace(given=Given([rows, tool.options.get("0", rows)], {}, call.given.line))
    if not call.argument(0, *_FEATURES):
        return call.subject
    features = _features(call)
    labels = call.argument(1, *_TARGETS)
    target = world.data(labels) if labels and constant(labels) is not None else None
    if tool and tool.role == "search":
        _validate(call, call.subject, features, target, tool.options.get("cv", NOTHING), searches=True)
    held = None
    if call.option(None, "validation_split", default=0) not in (0, None):
        number = world.same("validation_split", world.identity(call.argument(None, "validation_split")))
        world.split(number, call.step, features)
        held, features = (splitting.on_side(world, features, Side(number, side, Way.CUT)) for side in (HELD, TRAIN))
        target = target and splitting.on_side(world, target, Side(number, TRAIN, Way.CUT))
    goes_on = call.name == "partial_fit" or bool(tool and tool.library in _GO_ON and not tool.role)
    made = record_fit(world, call.subject, call.step, features, target, goes_on=goes_on)
    for table in [*filter(None, [held]), *_monitored(call)]:
        use(world, call.subject, call.step, table, [made])[0].scored = call.step
    return call.subject


def _monitored(call: Call) -> list[Table]:
    world, value = (
        call.world,
        call.argument(None, *_MONITORED) or call.argument(3 if call.library == "xgboost" else None),
    )
    if not value or constant(value) is not ...:
        return []
    items = world.items(value) or [value]
    is_one_pair = "validation_data" in call.given.named or any(type(a) is Ref and a.kind == "tuple" for a in value)
    return [world.data((world.items(item) or [item])[0]) for item in (items[:1] if is_one_pair else items)]


def use(world: World, model: Value, step: Step, features: Table, fits: list[Fit] | None = None) -> list[Use]:
    uses = [Use(model, made, step, features) for made in fits or world.fits(model)] or [
        Use(model, None, step, features)
    ]
    world.log.uses += uses
    return uses


def predictions(world: World, features: Table, uses: list[Use]) -> Table:
    shape = Shape.ROW if features.shape is Shape.ROW else Shape.ARRAY
    return Table(features.rows, shape, world.fresh(), rest=Content(predictions=tuple(uses)), exact=False)


@action("predict")
def predict(call: Call) -> Table:
    features = _features(call)
    return predictions(call.world, features, use(call.world, call.subject, call.step, features))


@action("score")
def _score(call: Call) -> Table:
    """A model, rows and their labels."""
    tool = _tool(call)
    given = call.argument(0, *_FEATURES, "eval_dataset") or (
        tool.options.get("eval_dataset", NOTHING) if tool else NOTHING
    )
    for each in use(call.world, call.subject, call.step, call.world.data(given)) if given else ():
        each.scored = call.step
    return call.world.number()


@action("metric")
def _metric(call: Call) -> Table:
    tables = [table for table in (call.world.table(call.subject), *call.others()) if table]
    uses = tuple(each for table in tables for each in table.whole().predictions)
    for each in uses:
        each.scored = each.scored or call.step
    return call.world.number(content=Content(predictions=uses, compared=True))


@action("backward")
def _backward(call: Call) -> Value:
    """The rows whose loss this is are the ones that its models are trained on."""
    for each in call.table.whole().predictions:
        if not each.trains:
            each.trains = True
            record_fit(call.world, each.model, call.step, each.features, each.features.obscured(), goes_on=True)
    return NONE


def _learned(world: World, made: Fit) -> Learned | None:
    found = roles(world, made.tool) - {"pipeline", "union", "search", "stateless"}
    role = next((role for role in _TELLING_FIRST if role in found), "transformer")
    if not found or not made.features.teaches:
        return None
    return Learned(role, made.step, made.seen, made.clock, use=role)


@action("transform")
def transform(call: Call) -> Table:
    world, tool = call.world, _tool(call)
    table = world.data(call.argument(0, *_FEATURES, "y"))
    learned = tuple(item for made in world.fits(call.subject) if (item := _learned(world, made)))
    if not (tool and tool.name in world.libraries.column_for_column):
        table = table.obscured()
    shape = table.shape if table.shape in (Shape.ROW, Shape.FRAME) else Shape.ARRAY
    if shape is Shape.FRAME and tool and tool.library == "sklearn":
        shape = Shape.ARRAY
    return table.given(Content(learned=learned))._replace(identity=world.fresh(), shape=shape)


@action("fit_transform")
def fit_transform(call: Call) -> Table:
    if "y" in call.given.named and not call.argument(0, *_FEATURES):
        call.given.positional.append(call.given.named.pop("y"))
    fit(call)
    return transform(call)


@action("fit_resample")
def _fit_resample(call: Call) -> Value:
    world = call.world
    features, target = _features(call), world.data(call.argument(1, *_TARGETS))
    copies = world.learn("sampler", call.step, features.rows)
    made = [table._replace(copies=(*table.copies, copies), identity=world.fresh()) for table in (features, target)]
    return access.sequence(world.run, "tuple", list(map(world.new, made)))


@action("inverse")
def _inverse(call: Call) -> Table:
    return call.world.data(call.argument(0, *_FEATURES, "y")).obscured()


@action("chosen")
def chosen(call: Call) -> Table:
    """What a fitted object says of the columns, by which a program may pick some."""
    fits = [
        made for made in call.world.fits(call.subject) if made.target or (made.tool and made.tool.role == "selector")
    ]
    learned = tuple(Learned("selector", made.step, made.seen, made.clock) for made in fits)
    return Table((), Shape.NAMES, call.world.fresh(), rest=Content(learned=learned))


def _validate(
    call: Call, model: Value, features: Table, target: Table | None, cv: Value, *, searches: bool
) -> list[Use]:
    world = call.world
    position = 2 if call.name in ("fit", "cross_val_score", "cross_validate") else None
    groups = call.argument(position, "groups", "params") or call.given.extra
    sides = splitting.folds(world, world.tool(cv), call.step, features, groups)
    train, held = (splitting.on_side(world, features, side) for side in sides)
    before = world.fits(model)
    made = record_fit(
        world, model, call.step, train, target and splitting.on_side(world, target, sides[0]), goes_on=False
    )
    world.restore_fits(model, before)
    world.log.validations.append(Validation(call.step, features, clock := world.fresh(), searches or world.searching))
    world.happened(clock)
    uses = use(world, model, call.step, held, [made])
    uses[0].scored = call.step
    return uses


@action("cross_validate")
def _cross_validate(call: Call) -> Table:
    world = call.world
    features, labels = _features(call), call.argument(1, *_TARGETS)
    model = call.subject if objects(call.subject) else world.new(world.origin())
    searches = any(tool.role == "search" for tool in world.tools(model)) or call.name == "validation_curve"
    for made in world.fits(model) if not searches else ():
        if made.tool and made.tool.role == "search" and includes(made.seen, features.rows):
            world.log.remarks.append(Remark("tuning_before_split", made.step, call.step))
    target = world.table(labels) if call.name != "cv" else None
    uses = _validate(call, model, features, target, call.argument(None, "cv", "folds"), searches=searches)
    return predictions(world, features, uses) if call.name == "cross_val_predict" else world.number()


@action("cross_validate_pool")
def _cross_validate_pool(call: Call) -> Table:
    """As ``catboost.cv``, whose first argument is the rows."""
    rows = call.argument(None, "pool", "dtrain") or call.subject
    return _cross_validate(call._replace(subject=NOTHING, given=Given([rows], call.given.named, call.given.line)))


@action("train")
def _train(call: Call) -> Value:
    """As ``xgboost.train``, whose first argument is its settings."""
    world = call.world
    model = world.new(world.origin(), Tool(call.name, "", call.library, call.step, {}, ()))
    given = Given(call.given.positional[:1], call.given.named, call.given.line)
    if len(call.given.positional) > 2:
        given.named = {"evals": call.given.positional[2], **given.named}
    return fit(call._replace(subject=model, given=given))


@action("dataset_of")
def _dataset_of(call: Call) -> Table | Value:
    """As ``ImageDataGenerator.flow``, whose rows are its first argument."""
    return ACTIONS["dataset"](call._replace(subject=call.argument(0, "x", "dataframe"), given=call.given.dropping(1)))


@action("out_of_bag")
def _out_of_bag(call: Call) -> Table:
    call.world.log.self_checked.update(made.model for made in call.world.fits(call.subject))
    return call.world.number()


@action("best")
def _best(call: Call) -> Value:
    """What a search found. It has seen what the search has, and searches no more."""
    world, search = call.world, _tool(call)
    inner = world.tool(search.parts[0]) if search and search.parts else None
    best = world.new(world.origin(), inner or Tool(call.name, "", "", call.step, {}, ()))
    world.restore_fits(best, world.fits(call.subject))
    return best


@action("clone")
def _clone(call: Call) -> Value:
    return call.world.new(call.world.origin(), _tool(call))


@action("itself")
def _itself(call: Call) -> Value:
    return call.subject or PLAIN


@action("add_layer")
def _add_layer(call: Call) -> Value:
    tool, layer = _tool(call), call.argument(0, "layer")
    if tool and call.world.fits(layer):
        call.world.set_tool(call.subject, tool._replace(parts=(*tool.parts, layer)))
    return NONE


def of_project(call: Call) -> Value:
    """``fit`` or ``predict`` of one of the project's classes. One that fits no library's model is a model itself."""
    world, log = call.world, call.world.log
    fits, uses = len(log.fits), len(log.uses)
    result = calls.resolve(world.run, call.subject, call.name, call.given)
    if call.name == "fit" and len(log.fits) == fits and len(call.given.all()) > 1:
        fit(call)
    elif call.name != "fit" and len(log.uses) == uses and world.fits(call.subject) and call.given.all():
        return world.new((_score if call.name == "score" else predict)(call))
    return result

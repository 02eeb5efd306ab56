"""Hands what the engine meets to the catalogue's actions, and says what a call that no entry names does."""

from __future__ import annotations

from leakward.static import ir
from leakward.static.engine import access, calls, classes
from leakward.static.engine.state import Given
from leakward.static.engine.values import (
    ANY,
    ANYTHING,
    EACH,
    HIDDEN,
    NONE,
    NOTHING,
    OPAQUE,
    UNSET,
    External,
    Key,
    Ref,
    Value,
    const,
    join,
    only_const,
    without,
)
from leakward.static.pipeline import (  # noqa: F401 - they register actions
    arithmetic,
    estimators,
    joining,
    loading,
    reshaping,
    selecting,
    splitting,
    statistics,
    trainers,
)
from leakward.static.pipeline.calling import ACTIONS, Call
from leakward.static.pipeline.tables import Content, Shape, Table
from leakward.static.pipeline.world import World, objects, things
from leakward.static.python.registry import MODELS

_SUBJECTS = ("estimator", "params", "pool", "data", "objs", "X", "x", "a", "dataset", "left", "filepath_or_buffer")
"""The keywords under which functions take their first argument."""
_BOUND = "leakward.method."
_OWN_METHODS = ("fit", "predict", "predict_proba", "score")


class Pipelines:
    def __init__(self, world: World) -> None:
        self._world = world
        self._run = world.run
        self._libraries = world.libraries

    def unknown(self, name: str | None = None) -> Value:
        made = self._world.new(self._world.origin(meaning=name))
        if name:
            file, _, variable = name.rpartition("::")
            self._run.put(file, variable, made)
        return made

    def discard(self, value: Value) -> None:
        table = self._world.table(value) if things(value) else None
        self._world.log.discarded.update(part.path[-1] for part in (table.rows if table else ()) if part.path)

    def call(self, target: Value, given: Given) -> Value | None:
        if externals := [atom for atom in target if type(atom) is External]:
            return self._call_function(externals, given)
        if self._is_network(target) or things(target) or target.keys() <= {OPAQUE}:
            return self._call_object(target, given)
        return None

    def _is_network(self, value: Value) -> bool:
        return any(
            type(base) is External
            and self._libraries.key(base.path) in (("torch", "Module"), ("lightning", "LightningModule"))
            for ref in objects(value)
            if ref.of
            for base in classes.ancestry(self._run, ref.of)
        )

    def _call_object(self, target: Value, given: Given) -> Value:
        world = self._world
        call = Call(world, "", target, given, world.step_of(given, "call"))
        tool = world.tool(target)
        if tool and tool.name.endswith("Loss"):
            return self._act("metric", call._replace(subject=NOTHING))
        if tool and tool.role and world.fits(target):
            return self._act("transform", call)
        tables = [table for table in call.others() if table.has_rows]
        is_model = not things(target) or world.fits(target) or (tool and tool.library == "torch")
        is_batch = len(tables) == 1 and tables[0].shape is Shape.ROW and not tool
        if tables and objects(target) and (is_model or is_batch) and not tables[0].whole().compared:
            uses = estimators.use(world, target, call.step, tables[0])
            return world.new(
                estimators.predictions(world, tables[0], uses).given(Content(predictions=tables[0].whole().predictions))
            )
        return self._unknown_call(call, world.identity(target))

    def _call_function(self, externals: list[External], given: Given) -> Value | None:
        world, libraries = self._world, self._libraries
        if externals[0].path.startswith(_BOUND):
            return self.call_method(given.get(0), externals[0].path.removeprefix(_BOUND), given.dropping(1))
        if externals[0].path.partition(".")[0] in libraries.drawing:
            return {External(externals[0].path.partition(".")[0]): ()}
        keys = [libraries.key(atom.path) for atom in externals]
        library, name = next((key for key in keys if key in libraries.functions), keys[0])
        does = libraries.functions.get((library, name), "")
        keyword = next((name for name in _SUBJECTS if name in given.named and not given.positional), "")
        subject, rest = given.get(0, keyword), given.dropping(1)
        rest.named = {name: value for name, value in given.named.items() if name != keyword}
        call = Call(world, name, subject, rest, world.step_of(given, name), library)
        if (
            library == "builtins"
            and does != "positions"
            and not (things(subject) or (does in ("reduce", "size") and self._has_rows(subject)))
        ):
            does = ""
        if does in ACTIONS:
            return self._act(does, call)
        if does:
            return estimators.construct(call, does)
        if externals[0].path in MODELS:
            return None
        if library in libraries.known and name[:1].isupper():
            return estimators.construct(call, "")
        if library in libraries.known and (table := world.table(subject)) and not world.tools(subject):
            return self._default(call, table)
        return self._unknown_call(call._replace(subject=NOTHING, given=given), externals[0].path)

    def _has_rows(self, value: Value) -> bool:
        table = self._world.table(value)
        return table is not None and table.has_rows and self._world.items(value) is None

    def call_method(self, receiver: Value, name: str, given: Given) -> Value | None:
        world = self._world
        own = things(receiver)
        if not own and (externals := [External(f"{atom.path}.{name}") for atom in receiver if type(atom) is External]):
            return self._call_function(externals, given)
        callee = given.syntax.callee if given.syntax else None
        owner = callee.base if type(callee) is ir.Attribute and callee.name == name else None
        call = Call(world, name, receiver, given, world.step_of(given, name), "", owner)
        if own:
            return self._call_on_thing(call)
        if instances := [ref.of for ref in objects(receiver) if ref.of]:
            if classes.find(self._run, instances[0], name) or name in self._run.fields(objects(receiver)[0].id):
                is_model = name in _OWN_METHODS and classes.find(self._run, instances[0], "predict")
                return estimators.of_project(call) if is_model else None
            return self._inherited(call)
        return self._call_on_thing(call._replace(subject=self.unknown())) if OPAQUE in receiver else None

    def _inherited(self, call: Call) -> Value:
        """A method that one of the project's classes has from a library's."""
        if call.name == "fit_transform":
            self.call_method(call.subject, "fit", call.given) or calls.resolve(
                self._run, call.subject, "fit", call.given
            )
            features = Given(call.given.positional[:1] or [call.argument(0, "X")], {}, call.given.line)
            return calls.call_method(self._run, call.subject, "transform", features)
        does = self._libraries.tool_methods.get(call.name)
        return self._act(does, call) if does else self._unknown_call(call._replace(subject=NOTHING), call.name)

    def _call_on_thing(self, call: Call) -> Value:
        world, libraries, table = self._world, self._libraries, call.table
        tool = world.tool(call.subject)
        is_tool = tool is not None or bool(world.fits(call.subject))
        given_rows = [other for other in call.others() if other.has_rows]
        if tool and (does := libraries.functions.get((tool.library, f"{tool.name}.{call.name}"))):
            return self._act(does, call)
        if call.name == "split" and (
            tool.role.endswith("splitter") if tool and tool.role else not table.shape and given_rows
        ):
            return splitting.indices(call, tool)
        is_table_method = call.name in libraries.methods and not (call.name == "transform" and given_rows)
        if (
            is_tool
            or (not table.shape and not is_table_method)
            or (table.shape is Shape.ROW and not is_table_method)
            or call.name == "backward"
        ) and (does := libraries.tool_methods.get(call.name)):
            return self._act(does, call)
        if not is_tool and (does := libraries.methods.get(call.name)):
            return self._act(does, call)
        if table.shape and not is_tool:
            return self._default(call, table)
        return self._unknown_call(call, (table.identity, call.name))

    def _act(self, does: str, call: Call) -> Value:
        result = ACTIONS[does](call)
        return self._result(call, result) if isinstance(result, Table) else result

    def _result(self, call: Call, table: Table) -> Value:
        if call.option(None, "inplace") is True or (call.name.endswith("_") and not call.library):
            selecting.change(self._world, call.owner, call.subject, table)
            return call.subject if call.name.endswith("_") else NONE
        return self._world.new(table)

    def _default(self, call: Call, table: Table) -> Value:
        """A library's function keeps the rows that it is given."""
        tables = [statistics.ungrouped(table), *call.others()]
        result = arithmetic.combined(self._world, tables, call.step).obscured()
        return self._result(call, arithmetic.compared(result, tables))

    def _unknown_call(self, call: Call, callee: object) -> Value:
        """It may keep all the rows that it is given, or some. Given several tables, nothing says whose it returns."""
        world = self._world
        tables = call.others()
        rowed = [t for t in tables if t.has_rows and t.shape] or [t for t in tables if t.has_rows]
        world.log.handed_over.update(
            fit.model for value in (call.subject, *call.given.all()) for fit in world.fits(value)
        )
        for model in (value for value in call.given.all() if world.fits(value)):
            for table in (table for table in rowed if not table.whole().predictions and table.shape):
                for use in estimators.use(world, model, call.step, table):
                    use.compared = True
        varies = world.is_repeating and not all(map(only_const, call.given.all()))
        if not rowed and call.subject and not varies and not world.tools(call.subject):
            rowed = [call.table] if call.table.has_rows else []
        constants = tuple(map(only_const, call.given.all()))
        if len({table.rows for table in rowed}) == 1:
            table = arithmetic.combined(world, [rowed[0], *(t for t in tables if not t.has_rows)], call.step).obscured()
            shape = Shape.ROW if table.shape is Shape.ROW else Shape.UNKNOWN
            made = world.part(table._replace(shape=shape), "call", (callee, constants))
        else:
            made = world.origin(step=call.step)
        if call.name[:1].isupper() and not rowed:
            return estimators.construct(call, "")
        return world.new(arithmetic.compared(made, tables)._replace(identity=world.fresh()))

    def read(self, value: Value, key: Key, line: int) -> Value | None:
        own = things(value)
        if not own:
            return None
        world = self._world
        stored = NOTHING
        for ref in own if type(key) is str and key not in HIDDEN else ():
            stored = join(stored, without(self._run.fields(ref.id).get(key, NOTHING), UNSET))
        table = world.table(dict.fromkeys(own, ()))
        if stored or table is None:
            return stored or None
        tool = world.tool(value)
        if key == EACH and tool and tool.role.endswith("splitter"):  # as scikit-learn's were before 0.18
            call = Call(world, "split", value, Given([], {}, line, extra=ANYTHING), tool.step)
            result = access.each(self._run, splitting.indices(call, tool))
        elif key in (EACH, ANY):
            result = self._each(table)
        elif type(key) is str:
            result = self._attribute(Call(world, key, value, Given([], {}, line), world.step(line, key)), table)
        else:  # unpacked: these may be the sides of a split
            is_several = table.has_rows and table.shape is not Shape.ROW
            result = world.new(
                world.part(table, "position", key)
                if is_several
                else table._replace(identity=world.same(table.identity, key))
            )
        others: Value = {atom: () for atom in value if type(atom) is Ref and atom not in own}
        return join(result, access.read(self._run, others, key, line)) if others else result

    def _each(self, table: Table) -> Value:
        world = self._world
        if table.shape is Shape.GROUPS:
            group = world.part(statistics.ungrouped(table), "group", world.fresh())
            return access.sequence(self._run, "tuple", [world.new(world.number()), world.new(group)])
        if table.shape is Shape.FRAME:
            return world.new(Table((), Shape.NAMES, world.fresh()))
        return world.new(selecting.one_of(world, table)) if table.has_rows else world.changed(table)

    def _attribute(self, call: Call, table: Table) -> Value:
        world, name = self._world, call.name
        if world.tools(call.subject) or world.fits(call.subject):
            if name in self._libraries.tool_methods:
                return calls.partial(
                    self._run, {External(_BOUND + name): ()}, Given([call.subject], {}, call.given.line)
                )
            if does := self._libraries.tool_attributes.get(name):
                return self._act(does, call)
            return world.new(world.origin(meaning=(table.identity, name)))
        if name == "shape":
            return world.new(world.number(world.same("shape", table.rows)))
        if name == "index":
            return (
                world.new(table.of(Content(), Shape.ARRAY))
                if table.has_rows and not table.aggregate
                else self._act("names", call)
            )
        if does := self._libraries.attributes.get(name):
            return self._act(does, call)
        return world.new(selecting.column(world, table, name))

    def index(self, base: Value, expr: ir.Index) -> Value | None:
        own = things(base)
        if not own or (table := self._world.table(dict.fromkeys(own, ()))) is None:
            return None
        if self._world.tools(base):
            return self.unknown()
        return self._world.new(selecting.index(self._world, table, expr))

    def operate(self, operator: str, operands: list[Value], *, in_place: bool = False) -> Value | None:
        if not any(map(things, operands)):
            return None
        if operator in ("is", "is not") and operands[1] == NONE and self._exists(operands[0]):
            return const(operator == "is not")
        if operator == "not":
            return None
        return arithmetic.operate(self._world, operator, operands, in_place=in_place)

    def _exists(self, value: Value) -> bool:
        """Whether it is known to be a tool or a table. What came from out of sight may be ``None``."""
        tables = [self._world.table({atom: ()}) if things({atom: ()}) else None for atom in value]
        return self.is_true(value) or all(table and table.shape and table.shape is not Shape.ROW for table in tables)

    def is_true(self, value: Value) -> bool:
        return bool(value) and all(self._world.tools({atom: ()}) for atom in value)

    def write(self, target: ir.Attribute | ir.Index, base: Value, value: Value) -> bool:
        world = self._world
        table = world.table(base) if things(base) else None
        if table is None:
            return False
        if isinstance(target, ir.Attribute) and target.name in ("columns", "index", "name"):
            world.update(base, table._replace(exact=table.exact and target.name != "columns"))
        elif isinstance(target, ir.Attribute) and table.shape is not Shape.FRAME and target.name not in table.columns:
            return False
        else:
            selecting.write(world, target, base, table, value)
        return True

    def delete(self, target: ir.Attribute | ir.Index, base: Value) -> bool:
        table = self._world.table(base) if things(base) else None
        if table:
            selecting.delete(self._world, target, base, table)
        return table is not None

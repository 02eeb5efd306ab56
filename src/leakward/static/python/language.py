"""Python, as the engine needs to know it."""

import builtins

from leakward.static.engine.interfaces import Language
from leakward.static.python import callbacks, containers, generics, imports, library, unknowns

PYTHON = Language(
    locate=imports.locate,
    package_file=imports.PACKAGE_FILE,
    builtins=frozenset(name for name in dir(builtins) if name[0] != "_" or name == "__import__"),
    mutators=unknowns.MUTATORS,
    roles={
        "staticmethod": "static",
        "classmethod": "class",
        "setter": "setter",
        "deleter": "deleter",
        **dict.fromkeys(("property", "cached_property", "hybrid_property", "classproperty"), "property"),
    },
    records=frozenset("dataclass define frozen attrs BaseModel SQLModel NamedTuple TypedDict Struct Schema".split()),
    schemas=("BaseModel", "Serializer", "Form"),
    entry_points=frozenset("get post put patch delete route api_route api_view action websocket command tool".split()),
    implied={"serializer": "serializer_class", "form": "form_class"},
    views=frozenset({"data", "validated_data", "cleaned_data", "initial_data"}),
    sources=("data", "instance", "obj", "formdata"),
    managers=frozenset({"objects", "query"}),
    is_subclass=generics.is_subclass,
    call_external=library.call_external,
    call_container=containers.call_container,
    call_unknown=unknowns.call_unknown,
    call_on_function=callbacks.call_on_function,
    generic=generics.generic,
)

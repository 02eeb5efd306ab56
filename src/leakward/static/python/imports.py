"""Which file an import means."""

import sys
from collections.abc import Iterator

from leakward.static import ir
from leakward.static.engine.definitions import simple_statements, undecorated
from leakward.static.engine.program import Program

PACKAGE_FILE = "__init__.py"


def locate(program: Program, folder: str, name: str) -> str | None:
    """``folder`` is the importer's. It ends with a slash, unless it is the project's root and so empty."""
    dotted = name.lstrip(".")
    if dots := len(name) - len(dotted):
        for _ in range(dots - 1):
            folder = _parent(folder)
        return _within(program, folder, dotted) if dotted else folder or "./"
    top = dotted.partition(".")[0]
    is_library = top in sys.stdlib_module_names or program.family.knows(top)
    for root, sure in _roots(program, folder):
        hides = sure or not is_library or (root == folder and _stands_alone(program, root, top))
        found = _within(program, root, dotted) if hides else None
        if found and not (is_library and _is_bare(program, found, root + top)):
            return found
    return None


def _stands_alone(program: Program, folder: str, top: str) -> bool:
    """A file like `integrations/stripe.py` that imports its namesake does not hide it from its neighbours."""
    module = program.module(f"{folder}{top}.py") if top not in sys.stdlib_module_names else None
    bodies = [function.body for function in module.functions.values()] if module else []
    values = [undecorated(statement) for body in bodies for statement, _ in simple_statements(body)]
    return bool(module) and not any(type(v) is ir.Imported and v.module.partition(".")[0] == top for v in values)


def _is_bare(program: Program, found: str, top: str) -> bool:
    """Whether it is only a folder that happens to have a library's name."""
    return found.endswith("/") and not program.exists(f"{top}/{PACKAGE_FILE}")


def _parent(folder: str) -> str:
    return folder[: folder.rfind("/", 0, -1) + 1]


def _roots(program: Program, folder: str) -> Iterator[tuple[str, bool]]:
    """Where modules may be imported from, the nearest first, and whether that is more than a possibility."""
    in_package = False
    while True:
        is_package = program.exists(folder + PACKAGE_FILE)
        if not is_package or not folder:
            yield folder, in_package or not folder
        in_package = is_package
        if not folder or folder == "/":
            break
        folder = _parent(folder)
    yield "src/", True
    for root in program.roots():
        yield root, False


def _within(program: Program, root: str, dotted: str) -> str | None:
    path = root.removeprefix("./") + dotted.replace(".", "/")
    if program.exists(f"{path}/{PACKAGE_FILE}"):
        return f"{path}/"
    if program.exists(f"{path}.py"):
        return f"{path}.py"
    return f"{path}/" if program.is_folder(path) else None

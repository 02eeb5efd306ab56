"""Which file an import means."""

import sys
from collections.abc import Iterator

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
    # A file like `integrations/stripe.py` does not hide the library from its neighbours.
    is_library = top in sys.stdlib_module_names or program.family.knows(top)
    for root, sure in _roots(program, folder):
        found = _within(program, root, dotted) if sure or not is_library else None
        if found and not (is_library and _is_bare(program, found, root + top)):
            return found
    return None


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

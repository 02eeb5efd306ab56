"""Reads the YAML that ships in ``data/``."""

from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent / "data"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read(path: Path) -> Any:
    loader = _Loader(path.read_bytes())
    return _value(loader.get_single_node(), loader)


def _value(node: Any, loader: Any) -> Any:
    """Nearly all of it is strings, lists and mappings, which PyYAML's general way builds several times slower."""
    if node.tag == "tag:yaml.org,2002:str":
        return node.value
    if node.tag == "tag:yaml.org,2002:seq":
        return [_value(item, loader) for item in node.value]
    if node.tag == "tag:yaml.org,2002:map":
        loader.flatten_mapping(node)
        return {_value(key, loader): _value(value, loader) for key, value in node.value}
    return loader.construct_object(node, deep=True)


def read_folder(name: str) -> list[Any]:
    """The content of each file in one folder of ``data/``, in the order of their names."""
    return [read(path) for path in sorted((DATA / name).glob("*.yaml"))]

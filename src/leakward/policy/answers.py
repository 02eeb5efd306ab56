"""Saves a user's answers in the config, and leaves the rest of its text as it is."""

import json
from collections.abc import Sequence
from pathlib import Path

import yaml

from leakward.model.errors import InputError
from leakward.policy.project import config_in
from leakward.policy.textfile import read_text, shown, write_text


def save_known(root: Path, columns: Sequence[str]) -> str:
    """Adds to ``audit.known_at_prediction``, and returns the file's name."""
    path = config_in(root) or root / "leakward.yaml"
    text = read_text(path) if path.exists() else "version: 1\n"
    before = yaml.safe_load(text) or {}
    earlier = (before.get("audit") or {}).get("known_at_prediction") or []
    earlier = earlier if isinstance(earlier, list) else [earlier]
    new = [name for name in dict.fromkeys(columns) if name not in earlier]
    changed = _with(text, [json.dumps(name, ensure_ascii=False) for name in new]) if new else text
    try:
        is_right = not new or yaml.safe_load(changed) == {**before, "audit": {"known_at_prediction": earlier + new}}
    except yaml.YAMLError:
        is_right = False
    if not is_right:
        raise InputError(
            f"{shown(path)}: its layout is not one that can be added to. List the columns under "
            "audit.known_at_prediction yourself."
        )
    write_text(path, changed)
    return shown(path)


def _with(text: str, names: list[str]) -> str:
    node = yaml.compose(text)
    for name in ("audit", "known_at_prediction"):
        node = (
            next((value for key, value in node.value if key.value == name), None)
            if isinstance(node, yaml.MappingNode)
            else None
        )
    if not isinstance(node, yaml.SequenceNode):
        return text.rstrip("\n") + "\naudit:\n  known_at_prediction:\n" + "".join(f"    - {name}\n" for name in names)
    if node.flow_style:
        at = node.value[-1].end_mark.index if node.value else node.end_mark.index - 1
        return text[:at] + ", " * bool(node.value) + ", ".join(names) + text[at:]
    at = (text + "\n").index("\n", node.value[-1].end_mark.index)
    return text[:at] + "".join(f"\n{' ' * node.start_mark.column}- {name}" for name in names) + text[at:]

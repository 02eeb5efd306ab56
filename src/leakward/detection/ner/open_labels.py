"""A GLiNER model, which is told in words what to look for."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from gliner import GLiNER
from transformers import AutoConfig

from leakward.detection.ner.backend import Guess
from leakward.detection.ner.labels import ADDRESS, NAME
from leakward.detection.ner.source import GLINER_CONFIG
from leakward.model.errors import InputError

_ASKED = {"person": NAME, "street address": ADDRESS}
_WINDOW = 256
_SLACK = 12
_WORD = re.compile(r"\w+|\S")
# The keys that name a model to build on, each with the key that may hold its config.
_BACKBONES = {
    "model_name": "encoder_config",
    "labels_encoder": "labels_encoder_config",
    "labels_decoder": "labels_decoder_config",
}


class OpenLabels:
    threshold = 0.5

    def __init__(self, folder: Path) -> None:
        _refuse_code(folder)
        self._model = GLiNER.from_pretrained(str(folder), map_location="cpu")
        self._tokenizer = self._model.data_processor.transformer_tokenizer
        self.window = max(min(int(self._model.config.max_len), _WINDOW) - _SLACK, 1)

    def token_starts(self, text: str) -> list[int]:
        """GLiNER drops what is past its limit in words, and its encoder has another in tokens."""
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        return sorted({start for start, _ in encoded["offset_mapping"]} | {w.start() for w in _WORD.finditer(text)})

    def guess(self, texts: Sequence[str], threshold: float) -> list[list[Guess]]:
        found = self._model.inference(list(texts), list(_ASKED), threshold=threshold, batch_size=len(texts))
        return [[Guess(e["start"], e["end"], _ASKED[e["label"]], e["score"]) for e in entities] for entities in found]


def _refuse_code(folder: Path) -> None:
    """The library builds its backbones with ``trust_remote_code=True``, and has no switch for that."""
    config = json.loads((folder / GLINER_CONFIG).read_bytes())
    described = [config]
    for name, inline in _BACKBONES.items():
        if config.get(name) and not config.get(inline):
            described.append(AutoConfig.from_pretrained(config[name], trust_remote_code=False).to_dict())
    described += [json.loads(path.read_bytes()) for path in folder.glob("**/tokenizer_config.json")]
    if any(map(_names_code, described)):
        raise InputError("it brings code of its own (auto_map), which Leakward does not run")


def _names_code(config: object) -> bool:
    return isinstance(config, dict) and (bool(config.get("auto_map")) or any(map(_names_code, config.values())))

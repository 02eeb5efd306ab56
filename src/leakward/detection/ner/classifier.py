"""A Hugging Face token-classification model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

import torch
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer

from leakward.detection.ner.backend import Guess
from leakward.detection.ner.labels import category_of
from leakward.detection.ner.letters import in_word, splits_word
from leakward.model.errors import InputError

_WINDOW = 256
_SLACK = 12  # for special tokens, and for a cut word that splits differently
_LABELS_NAMED = 12
_LIKELY = 0.5
_JOINS = re.compile(r"[.,'\u2019-]?[ \xa0]?")


class Classifier:
    threshold = 0.8

    def __init__(self, folder: Path) -> None:
        local = {"local_files_only": True, "trust_remote_code": False}
        config = AutoConfig.from_pretrained(folder, **local)
        labels = [str(config.id2label[index]) for index in range(len(config.id2label))]
        self._categories = sorted({category for label in labels if (category := category_of(label))})
        if not self._categories:
            raise InputError(f"none of its labels is a name or an address ({', '.join(labels[:_LABELS_NAMED])})")
        # A category's score is the sum over its labels: a model may be sure of a name, and unsure where it begins.
        self._sums = torch.tensor([[float(category_of(label) == c) for c in self._categories] for label in labels])

        self._tokenizer = AutoTokenizer.from_pretrained(folder, **local)
        if not self._tokenizer.is_fast or len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise InputError("it has no tokenizer that gives offsets")
        self._model, loading = AutoModelForTokenClassification.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True, **local
        )
        if loading["missing_keys"]:  # they would be filled with random numbers
            raise InputError("it lacks the weights of a token-classification model")
        limit = min(self._tokenizer.model_max_length, getattr(config, "max_position_embeddings", None) or _WINDOW)
        self.window = max(min(limit, _WINDOW) - _SLACK, 1)

    def token_starts(self, text: str) -> list[int]:
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        return [start for start, _ in encoded["offset_mapping"]]

    def guess(self, texts: Sequence[str], threshold: float) -> list[list[Guess]]:
        encoded = self._tokenizer(list(texts), padding=True, return_offsets_mapping=True, return_tensors="pt")
        offsets = encoded.pop("offset_mapping").tolist()
        with torch.inference_mode():
            scores, best = (self._model(**encoded).logits.softmax(-1) @ self._sums).max(-1)
        categories = [[self._categories[index] for index in row] for row in best.tolist()]
        return [
            list(_joined(text, _words(text, *rows), min(threshold, _LIKELY)))
            for text, *rows in zip(texts, offsets, categories, scores.tolist(), strict=True)
        ]


def _words(text: str, offsets: list[list[int]], categories: list[str], scores: list[float]) -> list[Guess]:
    """A word is what its first token is, since models are trained on that one."""
    words: list[Guess] = []
    for (start, end), category, score in zip(offsets, categories, scores, strict=True):
        start = next((place for place in range(start, end) if in_word(text[place])), end)
        if start == end:
            continue
        if words and (start < words[-1].end or splits_word(text, start)):
            words[-1] = words[-1]._replace(end=end)
        else:
            words.append(Guess(start, end, category, score))
    return words


def _joined(text: str, words: Iterable[Guess], least: float) -> Iterator[Guess]:
    runs: list[list[Guess]] = []
    for word in words:
        if word.score < least:
            continue
        last = runs[-1][-1] if runs else None
        if last and last.category == word.category and _joins(text, last, word):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        yield Guess(run[0].start, run[-1].end, run[0].category, fmean(word.score for word in run))


def _joins(text: str, last: Guess, word: Guess) -> bool:
    """A comma or a full stop parts two people, but not an address, and not an initial from its name."""
    between = _JOINS.fullmatch(text, last.end, word.start)
    if between is None:
        return False
    return word.category == "address" or between[0][:1] not in (",", ".") or last.end - last.start == 1

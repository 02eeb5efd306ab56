"""Models for the tests of `--ner`. The default one is in the hub's cache, where `make test` puts it."""

import os
import string
from importlib.util import find_spec

import pytest

from leakward.catalog.detection import NerSettings
from leakward.detection.ner.source import DEFAULT_MODEL, DEFAULT_REVISION

HUB_SETTINGS = {k: os.environ[k] for k in ("HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME") if k in os.environ}
BERT = NerSettings(model=DEFAULT_MODEL, revision=DEFAULT_REVISION)
WORDS = ["mira", "voss", "elm", "row", "12"]
_VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *string.ascii_lowercase]
_VOCABULARY += [f"##{letter}" for letter in string.ascii_lowercase]
_SIZE = {"hidden_size": 16, "num_attention_heads": 1, "intermediate_size": 16, "vocab_size": len(_VOCABULARY)}


def need_the_extra():
    if not all(map(find_spec, ("torch", "transformers", "gliner"))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the extra `ner`, which `make test` installs")


def _save_tokenizer(folder):
    from transformers import BertTokenizer

    BertTokenizer(vocab={token: index for index, token in enumerate(_VOCABULARY)}).save_pretrained(folder)


def tiny_classifier(folder, labels):
    """A real BERT without layers, whose weights give each of ``WORDS`` the label at its place in ``labels``."""
    import torch
    from transformers import BertConfig, BertForTokenClassification

    names = dict(enumerate(["O", *labels]))
    model = BertForTokenClassification(
        BertConfig(**_SIZE, num_hidden_layers=0, max_position_embeddings=64, id2label=names)
    )
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.zero_()
        model.bert.embeddings.LayerNorm.weight.fill_(1)
        for index, token in enumerate(_VOCABULARY):
            label = WORDS.index(token) + 1 if token in WORDS[: len(labels)] else 0
            model.bert.embeddings.word_embeddings.weight[index, label] = 1
        model.classifier.weight.copy_(5 * torch.eye(len(names), _SIZE["hidden_size"]))
    model.save_pretrained(folder)
    _save_tokenizer(folder)
    return folder


def tiny_gliner(folder):
    """A real GLiNER with random weights, which reads 40 words at most."""
    import torch
    from gliner import GLiNER
    from transformers import BertConfig

    backbone = folder / "backbone"
    BertConfig(**_SIZE, num_hidden_layers=1).save_pretrained(backbone)
    _save_tokenizer(backbone)
    torch.manual_seed(0)
    config = {"model_name": str(backbone), "hidden_size": 16, "max_len": 40, "max_width": 2, "span_mode": "markerV0"}
    GLiNER.from_config(config, backbone_from_pretrained=False).save_pretrained(folder / "gliner")
    return folder / "gliner"

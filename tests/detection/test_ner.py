import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leakward.catalog.detection import NerSettings
from leakward.detection.ner import Ner, finder, load
from leakward.detection.ner.backend import Guess
from leakward.detection.ner.labels import category_of
from leakward.detection.ner.passages import passages
from leakward.detection.ner.sieve import sifted
from leakward.detection.ner.windows import windows
from leakward.model.errors import InputError
from tests.support.models import BERT, need_the_extra, tiny_classifier, tiny_gliner


def values(ner, text):
    return [text[found.start : found.end] for found in ner.find_all([text])[0] if found.confidence != "low"]


@pytest.fixture(scope="module")
def bert():
    need_the_extra()
    return load(BERT)


@pytest.fixture
def folder(tmp_path):
    need_the_extra()
    return tmp_path


def test_the_real_model_finds_whole_names_at_their_offsets(bert, capfd):
    assert re.fullmatch(r"dslim/bert-base-NER@[0-9a-f]{40}", bert.name)
    assert values(bert, "Yesterday Adaeze Okonkwo met Tamsin O'Rourke in Berlin.") == [
        "Adaeze Okonkwo",
        "Tamsin O'Rourke",
    ]
    assert values(bert, "\U0001f600 \ud800 We told Rene\u0301e Lindqvist about it.") == ["Rene\u0301e Lindqvist"]
    escaped = json.dumps({"note": json.dumps({"text": "Done.\nWe told Zoë Lindqvist about it."})})
    assert values(bert, escaped) == [r"Zo\\u00eb Lindqvist"]
    assert bert.find_all(["", " ", "\u200b \u200b"]) == [[], [], []]
    assert not values(bert, "Ask Claude why Jenkins cannot reach Kafka from the Django app.")
    assert capfd.readouterr() == ("", "")


def test_the_real_model_reads_past_its_own_limit(bert):
    text = "The refund is late, and nobody has answered, so Tamsin Okonkwo wrote again. " * 40
    assert values(bert, text) == ["Tamsin Okonkwo"] * 40


def test_another_label_scheme_from_a_folder(folder):
    labels = ["B-GIVENNAME", "I-SURNAME", "B-STREET", "I-STREET", "B-BUILDINGNUM"]
    ner = load(NerSettings(model=str(tiny_classifier(folder / "tiny", labels))))
    assert ner.name == "tiny@local"
    text = "so mira voss, mira voss of 12 elm row is 12 now"
    assert [(text[d.start : d.end], d.category) for d in ner.find_all([text])[0]] == [
        ("mira voss", "person_name"),
        ("mira voss", "person_name"),
        ("12 elm row", "address"),
    ]
    for before in range(120):  # wherever a window ends
        assert values(ner, "a " * before + "to mira voss" + " b" * 70) == ["mira voss"]


def test_a_model_without_a_usable_label_is_refused(folder):
    with pytest.raises(InputError, match=r"none of its labels is a name or an address \(O, B-GENE\)"):
        load(NerSettings(model=str(tiny_classifier(folder, ["B-GENE"]))))


def test_damaged_or_missing_files_are_refused(folder):
    from safetensors.torch import load_file, save_file

    settings = NerSettings(model=str(folder))
    with pytest.raises(InputError, match=r"neither config\.json"):
        load(settings)
    weights = tiny_classifier(folder, ["B-PER"]) / "model.safetensors"
    with pytest.raises(InputError, match="`revision` is only for"):
        load(NerSettings(model=str(folder), revision="main"))
    save_file({k: v.clone() for k, v in load_file(weights).items() if "classifier" not in k}, weights)
    with pytest.raises(InputError, match="lacks the weights"):
        load(settings)
    weights.write_bytes(b"cut short")
    with pytest.raises(InputError, match="cannot be loaded: SafetensorError"):
        load(settings)
    with pytest.raises(InputError, match="no such folder"):
        load(NerSettings(model=str(folder / "absent")))


@pytest.mark.filterwarnings("ignore:`torch.jit.script` is deprecated")
def test_gliner_reads_all_of_a_long_text_and_never_runs_a_models_code(folder):
    model = tiny_gliner(folder)
    ner = load(NerSettings(model=str(model), threshold=0))
    text = "mira voss wrote, and " * 60
    (found,) = ner.find_all([text])
    assert found[0].start < 20
    assert found[-1].end > len(text) - 20
    assert all(a.end <= b.start < a.end + 40 for a, b in pairwise(found))
    assert {d.category for d in found} <= {"person_name", "address"}
    assert load(NerSettings(model=str(model), threshold=1)).find_all([text]) == [[]]

    config = json.loads((model / "gliner_config.json").read_text())
    config["encoder_config"]["auto_map"] = {"AutoModel": "own.Model"}
    (model / "gliner_config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="code of its own"):
        load(NerSettings(model=str(model)))


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"pip install '/path/to/leakward\[ner\]'"):
        load(NerSettings())


class Counting:
    window, threshold = 50, 0.5

    def __init__(self):
        self.batches = []

    def token_starts(self, text):
        return [word.start() for word in re.finditer(r"\S+", text)]

    def guess(self, texts, threshold):
        self.batches.append(texts)
        return [[Guess(*m.span(), "person_name", 1) for m in re.finditer("Mira Voss", text)] for text in texts]


def test_texts_are_batched_and_read_once_by_many_threads_and_none_is_kept(monkeypatch):
    monkeypatch.setattr(finder, "_CACHED", 20)
    backend = Counting()
    ner = Ner("counting", backend)
    texts = [f"call Mira Voss about order {n}" for n in range(20)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(ner.find_all, [texts + texts] * 8))
    assert backend.batches == [texts]
    assert [[(d.start, d.end) for d in found] for result in results for found in result] == [[(5, 14)]] * 320
    assert "Mira" not in repr(vars(ner))
    ner.find_all(["one more text"])
    ner.find_all(texts)
    assert backend.batches[-1] == texts[:1]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "gpt-4o",
        "1699999999 42.5",
        "9b2f6c1e-77aa-4c0b-9d55-0e3f6a1b2c4d",
        "QUJD" * 500,
        '{"id": "cus_1", "n": [1]}',
    ],
    ids=["empty", "word", "numbers", "uuid", "base64", "json"],
)
def test_what_is_not_free_text_is_skipped(text):
    assert not list(passages(text))


def test_a_blob_within_prose_is_skipped():
    text = f"see this {'QUJD' * 50} from Mira Voss"
    assert [(p.text, p.place(0)) for p in passages(text)] == [("see this ", 0), (" from Mira Voss", 209)]


@given(st.integers(1, 300), st.integers(1, 80))
def test_windows_fit_and_their_middles_cover_the_text(tokens, size):
    cut = list(windows(range(0, 2 * tokens, 2), 2 * tokens, size))
    assert [w.own_start for w in cut] + [2 * tokens] == [0] + [w.own_end for w in cut]
    assert all(w.start <= w.own_start < w.own_end <= w.end <= w.start + 2 * size for w in cut)


def test_label_schemes():
    assert set(map(category_of, "B-PER I-PERSON GIVENNAME1 U-last_name PER-B".split())) == {"person_name"}
    assert set(map(category_of, "B-STREET street_address I-BUILDINGNUM".split())) == {"address"}
    assert set(map(category_of, "O B-LOC I-ORG USERNAME COMPANYNAME IP_ADDRESS LABEL_1".split())) == {None}


@pytest.mark.parametrize(
    ("guessed", "kept"),
    [
        ("we told Ada«eze Okon»kwo so", "Adaeze Okonkwo"),
        ("«Dear Mira McAllister», hello", "Mira McAllister"),
        ("«Mira» shares her screen", "Mira"),
        ("ask «Claude Voss» now", "Claude Voss"),
        ("ask «Mira Lane» now", "Mira Lane"),
        ("ask «Claude» now", None),
        ("a token from «Stripe»", None),
        ("your «Aadhaar» card", None),
        ("raises «TypeError» here", None),
        ("see /home/«Mira»/notes", None),
        ("use the «Bernoulli» method", None),
        ("paid to «Voss» Ltd today", None),
        ("on «Mira Voss Avenue» today", None),
    ],
)
def test_the_sieve(guessed, kept):
    text = guessed.replace("«", "").replace("»", "")
    guess = Guess(guessed.index("«"), guessed.index("»") - 1, "person_name", 0.99)
    assert [text[d.start : d.end] for d in sifted(text, [guess], 0.8)] == ([kept] if kept else [])

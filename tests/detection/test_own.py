import json
import subprocess
import sys

import pytest

from leakward import detect
from leakward.detection import Detector, mask
from leakward.model.detection import Detection
from leakward.model.errors import InputError
from leakward.model.terms import Confidence
from tests.support.policies import policy_from
from tests.support.project import CARD, EMAIL

CONFIG = r"""
detect:
  categories:
    badge: {pattern: 'BDG-\d{6}', labels: [badge], validator: luhn}
    locker: {pattern: '\d{4}', labels: [lockerCode, Schließfach], needs_label: true, confidence: medium}
    case_note: {labels: [case_note]}
    house: {pattern: 'Rook|W\d'}
    device_ref: {pattern: '[0-9a-f]{8}-0000(-[0-9a-f]+){3}'}
    passport: {pattern: 'Z/\d{3}/\d{2}', needs_label: true}
  allow:
    - Help@Acme.example
    - {values: ['*@*.acme.example', '+1 415 555 0132']}
    - {pattern: 'BDG-0+', data: badge}
    - {fields: [support_line, office.contact], data: contact}
"""
UUID = "3f2a9c1d-0000-4b7e-9a10-5c6d7e8f9a0b"


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "own.yaml"
    path.write_text(CONFIG, encoding="utf-8")
    return path


CASES = {
    "alone": ("see BDG-123455.", [("badge", "BDG-123455", "high")]),
    "bad checksum": ("see BDG-123456.", []),
    "bad checksum with a label": ("badge no. BDG-123456", [("badge", "BDG-123456", "medium")]),
    "disguised": ("é BDG-12\u200b34\uff155", [("badge", "BDG-12\u200b34\uff155", "high")]),
    "after an escape": (r"a\nBDG-123455", [("badge", "BDG-123455", "high")]),
    "no label": ("room 4821", []),
    "key": ('{"LOCKER_CODE": 4821, "room": 4822}', [("locker", "4821", "medium")]),
    "sentence": ("\ud800 her locker code is 4821.", [("locker", "4821", "medium")]),
    "accented label": ("Schließfach: 4821", [("locker", "4821", "medium")]),
    "element": ("<lockerCode>4821</lockerCode>", [("locker", "4821", "medium")]),
    "header": ("room,Locker Code\n4822,4821\n", [("locker", "4821", "medium")]),
    "longer than the pattern": ("locker code: 48215", []),
    "label alone": ('{"caseNote": "left early"}', [("case_note", "left early", "high")]),
    "label alone in text": ("case_note=K7-a b", [("case_note", "K7-a", "high")]),
    "label alone on a placeholder": ('{"case_note": "[Filtered]"}', []),
    "label alone around a card": (
        json.dumps({"case_note": f"paid by card {CARD}."}),
        [("case_note", "paid by card ", "high"), ("card", CARD, "high")],
    ),
    "a word": ("Rook", [("house", "Rook", "high")]),
    "short": ('{"a": "W1"} W2', [("house", "W1", "high"), ("house", "W2", "high")]),
    "a UUID": (UUID, [("device_ref", UUID, "high")]),
    "added form": ("passport: Z/481/22", [("passport", "Z/481/22", "high")]),
    "built-in form": ("passport: K4821937", [("passport", "K4821937", "high")]),
    "allowed": ("help@acme.example, a@eu.acme.example, +1 (415) 555-0132, BDG-000000", []),
    "near misses": (
        "xhelp@acme.example a@eu.acme.example.net",
        [("email", "xhelp@acme.example", "high"), ("email", "a@eu.acme.example.net", "high")],
    ),
    "allowed fields": (json.dumps({"supportLine": EMAIL, "office": {"contact": [EMAIL]}}), []),
    "a longer field": (json.dumps({"my_support_line": EMAIL}), [("email", EMAIL, "high")]),
    "other data in the field": (json.dumps({"support_line": f"card {CARD}"}), [("card", CARD, "high")]),
}


@pytest.mark.parametrize("case", CASES)
def test_what_a_config_adds_and_allows(config, case):
    text, expected = CASES[case]
    assert [(d.category, text[d.start : d.end], d.confidence) for d in detect(text, config=config)] == expected


def test_an_own_value_is_masked_whole():
    assert mask("BDG-123455", "badge") == "***"


def test_a_model_fills_in_around_the_rules_and_obeys_the_allow_list(tmp_path):
    text = f"Ada Quill, Bo Reed, {EMAIL}, help@acme.example, order 234123412346"

    class Model:
        def find_all(self, texts):
            spans = [(text.index(w), len(w)) for w in ("Ada Quill", "Bo Reed", "mira", "help", "234123412346")]
            return [[Detection("person_name", at, at + size, Confidence.MEDIUM) for at, size in spans] for _ in texts]

    detector = Detector(policy_from(tmp_path, "detect: {allow: [bo reed, help@acme.example]}").detection, Model())
    [found] = detector.find_all([(text, ())])
    assert [(d.category, text[d.start : d.end]) for d in found] == [
        ("person_name", "Ada Quill"),
        ("email", EMAIL),
        ("person_name", "234123412346"),
    ]


def test_a_config_is_read_only_when_named_and_again_when_it_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "leakward.yaml"
    path.write_text(f"detect: {{allow: [{EMAIL}]}}")
    assert [len(detect(EMAIL, config=config)) for config in (None, "leakward.yaml", [path], [])] == [1, 0, 0, 1]
    path.write_text("detect:")
    assert len(detect(EMAIL, config=path)) == 1
    with pytest.raises(InputError, match=r"absent\.yaml: cannot be read"):
        detect(EMAIL, config="absent.yaml")
    with pytest.raises(TypeError, match="not dict"):
        detect(EMAIL, config={"detect": {}})


def test_without_a_config_neither_re2_nor_pydantic_is_loaded():
    code = "import sys, leakward; leakward.detect('a b c d'); print(*sys.modules)"
    assert {"re2", "pydantic"}.isdisjoint(subprocess.check_output([sys.executable, "-c", code], text=True).split())

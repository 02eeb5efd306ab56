import gzip
import json
import os
import random

import pytest

from leakward.detection import Detector
from leakward.inspection.files import list_files, search, search_file
from leakward.model.finding import BlindSpot
from tests.support.policies import policy_from
from tests.support.project import EMAIL

TEXT = f"first\nçà: {EMAIL}\n"


def results(folder, data, detector=None, **options):
    path = folder / "input"
    path.write_bytes(data)
    return [
        each.kind if isinstance(each, BlindSpot) else (each.line, each.column, each.value)
        for each in search_file(str(path), detector or Detector(), values=True, **options)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_the_way_a_file_is_saved_changes_nothing(tmp_path, encoding, ending, pack):
    assert results(tmp_path, pack(TEXT.replace("\n", ending).encode(encoding))) == [(2, 5, EMAIL)]


UNREAD = {
    "pdf": (b"%PDF-1.7\n1 0 obj", "opaque_content"),
    "random": (random.Random(1).randbytes(4000), "opaque_content"),
    "gzip twice": (gzip.compress(gzip.compress(random.Random(1).randbytes(400))), "opaque_content"),
    "cut gzip": (gzip.compress(b"some text\n")[:-6], "unreadable_file"),
    "cyrillic": ("привет".encode("cp1251"), "undecodable"),
    "japanese": ("こんにちは".encode("shift_jis"), "undecodable"),
    "cut utf-16": ("some text".encode("utf-16")[:-1], "undecodable"),
    "binary tail": (b"text\n" * 20_000 + b"\0\1\2", "undecodable"),
}


@pytest.mark.parametrize("case", UNREAD)
def test_what_is_not_text_is_a_blind_spot(tmp_path, case):
    data, kind = UNREAD[case]
    assert results(tmp_path, data) == [kind]


def test_the_rest_of_a_doubtful_file_is_read_and_its_encoding_can_be_named(tmp_path):
    data = f"привет {EMAIL}".encode("cp1251")
    assert results(tmp_path, data) == ["undecodable", (1, 8, EMAIL)]
    assert results(tmp_path, data, encoding="cp1251") == [(1, 8, EMAIL)]


ROWS = [(f"note {n}\nmore" if n % 3 else "x" * (n % 50), f"{100 + n % 900}", f"u{n}@fernpost.net") for n in range(4000)]
LARGE = {
    "csv": "Export,,\n\nnote,cvv,mail\n" + "".join(f'"{note}",{cvv},{mail}\n' for note, cvv, mail in ROWS),
    "json lines": "".join(json.dumps({"note": a, "cvv": b, "to": c}) + "\n" for a, b, c in ROWS),
    "one line": json.dumps([{"note": a, "cvv": b, "to": c} for a, b, c in ROWS]),
    "indented": json.dumps([{"note": a, "cvv": b, "to": c} for a, b, c in ROWS], indent=1),
}


@pytest.mark.parametrize("case", LARGE)
def test_pieces_give_what_the_whole_file_does(tmp_path, monkeypatch, case):
    whole = results(tmp_path, LARGE[case].encode())
    assert len(whole) == 2 * len(ROWS)
    monkeypatch.setattr(search, "PIECE", 5000)
    monkeypatch.setattr(search, "MARGIN", 1000)
    assert results(tmp_path, LARGE[case].encode()) == whole


def test_an_allowed_field_is_a_column_too(tmp_path):
    detector = Detector(policy_from(tmp_path, "detect: {allow: [{fields: help_desk}]}").detection)
    data = f'note;Help Desk;owner\n"a;b";desk@acme.example;{EMAIL}\n'.encode()
    assert results(tmp_path, data, detector) == [(2, 25, EMAIL)]


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_a_folder_is_listed_in_order_with_all_that_is_not_read(tmp_path, monkeypatch):
    for name in ("top/b", "top/a/c", "top/.env", "top/.git/x", "top/env/pyvenv.cfg", "top/x.png", "other/y"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path / "top")
    for name, target in {"a/loop": "..", "broken": "nowhere", "out": "../other"}.items():
        (tmp_path / "top" / name).symlink_to(target)
    os.mkfifo("pipe")
    listing = list_files([".", "./b"], ["*.png"])
    assert listing.files == [".env", "a/c", "b"]
    assert listing.skipped == [".git", "env", "x.png"]
    assert [spot.where for spot in listing.blind_spots] == ["broken", "out", "pipe"]

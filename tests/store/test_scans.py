import json
from pathlib import Path

import pytest

from leakward.model.errors import InputError
from leakward.model.report import plain
from leakward.store.scans import load_scan, save_scan, scan_path

FIRST = (Path(__file__).parent / "data" / "scan_format_1.json").read_text()
SECOND = (Path(__file__).parent / "data" / "scan_format_2.json").read_text()


def store(root, text):
    scan_path(root).parent.mkdir(exist_ok=True)
    scan_path(root).write_text(text)


def test_a_scan_saved_in_the_first_format_opens_whole(tmp_path):
    store(tmp_path, FIRST)
    scan = load_scan(tmp_path)
    assert {"format": 1, **plain(scan)} == {**json.loads(FIRST), "families": ["privacy"], "leaks": [], "evaluations": 0}
    save_scan(tmp_path, scan)
    assert load_scan(tmp_path) == scan


def test_a_scan_saved_in_the_second_format_opens_whole(tmp_path):
    store(tmp_path, SECOND)
    scan = load_scan(tmp_path)
    assert scan.leaks
    assert {"format": 2, **plain(scan)} == json.loads(SECOND)


@pytest.mark.parametrize(
    ("text", "key"), [(text, key) for text in (FIRST, SECOND) for key in json.loads(text)], ids=lambda part: part[:20]
)
def test_a_scan_that_lost_a_part_is_refused(tmp_path, text, key):
    store(tmp_path, json.dumps({name: value for name, value in json.loads(text).items() if name != key}))
    with pytest.raises(InputError, match="damaged"):
        load_scan(tmp_path)


def test_a_newer_format_is_refused(tmp_path):
    store(tmp_path, '{"format": 99}')
    with pytest.raises(InputError, match="Upgrade Leakward"):
        load_scan(tmp_path)

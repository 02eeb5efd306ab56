import json
from pathlib import Path

import pytest

from leakward.model.errors import InputError
from leakward.model.report import plain
from leakward.store.scans import load_scan, save_scan, scan_path

FIRST = (Path(__file__).parent / "data" / "scan_format_1.json").read_text()


def store(root, text):
    scan_path(root).parent.mkdir(exist_ok=True)
    scan_path(root).write_text(text)


def test_a_scan_saved_in_the_first_format_opens_whole(tmp_path):
    store(tmp_path, FIRST)
    scan = load_scan(tmp_path)
    assert {"format": 1, **plain(scan)} == json.loads(FIRST)
    save_scan(tmp_path, scan)
    assert load_scan(tmp_path) == scan


@pytest.mark.parametrize("key", json.loads(FIRST))
def test_a_scan_that_lost_a_part_is_refused(tmp_path, key):
    store(tmp_path, json.dumps({name: value for name, value in json.loads(FIRST).items() if name != key}))
    with pytest.raises(InputError, match="damaged"):
        load_scan(tmp_path)


def test_a_newer_format_is_refused(tmp_path):
    store(tmp_path, '{"format": 99}')
    with pytest.raises(InputError, match="Upgrade Leakward"):
        load_scan(tmp_path)

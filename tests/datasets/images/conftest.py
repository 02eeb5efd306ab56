from pathlib import Path

import pytest

from leakward.datasets.images.comparing import compare_folders
from tests.datasets.images.pictures import photo, save


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Compares `train` and `test` in the current folder. Each starts with one picture of its own."""
    monkeypatch.chdir(tmp_path)
    save("train/a.png", photo(1))
    save("test/other.png", photo(2))
    return lambda train="train", test="test", **options: compare_folders(Path(train), Path(test), created="", **options)

import json
import os

import pytest

from tests.datasets.images.pictures import photo, save


@pytest.fixture(autouse=True)
def _folders(project):
    save(project.path / "train/a.png", photo(1))
    save(project.path / "test/b.png", photo(2))


def test_separate_images_pass_and_nothing_is_saved(project):
    done = project.leakward("images", "train", "test")
    assert "1 training image, 1 test image" in done.stdout
    assert not done.stderr
    assert not (project.path / ".leakward").exists()


def test_copies_fail_and_are_shown_side_by_side(project):
    save(project.path / "test/same.png", photo(1))
    save(project.path / "test/small.jpg", photo(1).resize((80, 60)))
    text = project.leakward("images", "train", "test", "--html", "a.html", "--sarif", "a.sarif", status=1).stdout
    assert "test/same.png matches train/a.png (the same pixels)" in text
    assert "test/small.jpg matches train/a.png (resized)" in text
    assert project.read("a.html").count('src="data:image/jpeg;base64,') == 4


def test_json_lists_the_pairs_whatever_their_names(project):
    save(project.path / "test" / os.fsdecode(b"\xff.png"), photo(1))
    done = project.leakward("images", "train", "test", "--json", "--fail-on", "none", "--html", "a.html")
    assert json.loads(done.stdout)["findings"][0]["pairs"] == [
        {"train": {"file": "train/a.png"}, "test": {"file": "test/\\udcff.png"}, "note": "the same pixels"}
    ]


def test_a_broken_image_leaves_the_check_incomplete(project):
    project.write("test/c.png", "Not found")
    assert "test/c.png was not compared" in project.leakward("images", "train", "test", status=3).stdout


def test_a_missing_folder_is_bad_input(project):
    assert "tset: no such folder" in project.leakward("images", "train", "tset", status=2).stderr


def test_without_pillow_it_says_what_to_install(project):
    hiding = project.write("hiding/PIL.py", "raise ModuleNotFoundError(name='PIL')")
    project.env["PYTHONPATH"] = str(hiding.parent)
    assert "pip install '/path/to/leakward[images]'" in project.leakward("images", "train", "test", status=2).stderr

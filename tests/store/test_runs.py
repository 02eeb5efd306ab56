import json
from pathlib import Path

import pytest

from leakward.model.errors import InputError
from leakward.model.report import plain
from leakward.model.run import Gap, Run, Sighting
from leakward.model.terms import Confidence
from leakward.store.runs import load_run, read_run, run_path, save_run

RUN = Run(
    created="2026-01-01T00:00:00Z",
    program="pytest",
    mode="stub",
    ner="acme/names@local",
    exit_status=0,
    requests={"a.example": 2},
    ignored=("b.example",),
    sightings=(Sighting(host="a.example", data="email", field="\ud800é", confidence=Confidence.HIGH, sample="***"),),
    gaps=(Gap("a.example", "too_deep", "too deep", "body"),),
    notices=("hello",),
)


def test_a_run_reads_back_whole(tmp_path):
    save_run(tmp_path, RUN)
    assert load_run(tmp_path) == RUN
    assert (tmp_path / ".leakward" / ".gitignore").read_text() == "*\n"


def test_a_run_saved_by_the_first_release_opens_whole():
    path = Path(__file__).parent / "data" / "format_1.json"
    saved = json.loads(path.read_text())
    assert {"format": 1, **plain(read_run(path))} == {**saved, "ner": None}


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda saved: saved.update(format=2), "format 2 is newer"),
        (lambda saved: saved.pop("sightings"), "damaged"),
        (lambda saved: saved.update(exit_status="0"), "damaged"),
        (lambda saved: saved["sightings"][0].update(host=None), "damaged"),
        (lambda saved: saved.update(requests=[]), "damaged"),
    ],
)
def test_a_damaged_run_is_an_error_and_never_a_clean_one(tmp_path, damage, says):
    save_run(tmp_path, RUN)
    saved = json.loads(run_path(tmp_path).read_text())
    damage(saved)
    run_path(tmp_path).write_text(json.dumps(saved))
    with pytest.raises(InputError, match=says):
        load_run(tmp_path)


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / ".leakward").write_text("")
    with pytest.raises(InputError, match="cannot be created"):
        save_run(tmp_path, RUN)
    with pytest.raises(InputError, match="cannot be read"):
        load_run(tmp_path)

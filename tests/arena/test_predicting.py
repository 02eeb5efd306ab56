import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import skops.io
from threadpoolctl import threadpool_limits

from leakward.arena import opening, saving, training, trees
from leakward.arena.families import FAMILIES
from leakward.arena.predicting import predict
from leakward.model.errors import InputError
from tests.arena.tables import customers, task_of

TRUSTED = ["numpy.dtype", "sklearn.model_selection._split.KFold", *trees.TYPES]
ROW = {"spend": 2.5, "usage": 0, "plan": "quartz", "joined": "2024-02-03", "town": "t1", "note": "a b c d", "ratio": 1}


def awkward():
    random = np.random.default_rng(3)
    return customers(240).assign(
        joined=[f"2024-02-{n % 28 + 1:02}" for n in range(240)],
        town=[f"t{n % 60}" if n % 11 else None for n in range(240)],
        note=[" ".join(random.choice(list("abcdefgh"), 6) + "x") if n % 9 else None for n in range(240)],
        ratio=random.choice([np.inf, -np.inf, np.nan, 1e200, 0.5, 2], 240),
        empty=None,
    )


def saved_at(path, table, family="linear", target="churn"):
    task = task_of(table, target=target)
    with threadpool_limits(1):
        saving.save(path, task, training.train(task, [], family, honest=True))
    return path


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    return {family: saved_at(folder / f"{family}.skops", awkward(), family) for family in FAMILIES}


@pytest.fixture
def model(models):
    return models["linear"]


def altered(source, folder, change):
    saved = skops.io.load(source, trusted=TRUSTED)
    change(saved)
    skops.io.dump(saved, folder / "altered.skops")
    return folder / "altered.skops"


@pytest.mark.parametrize("family", list(FAMILIES))
def test_each_family_predicts_from_every_type_of_column(models, family):
    answer = json.loads(json.dumps(predict(models[family], [ROW, {**ROW, "spend": -2.5}]), allow_nan=False))
    assert answer["predictions"] == answer["classes"] == ["leaves", "stays"]
    assert answer["columns"] == list(ROW)
    assert np.sum(answer["probabilities"], axis=1) == pytest.approx([1, 1])


@pytest.mark.parametrize("family", list(FAMILIES))
def test_each_family_predicts_quantities_and_many_classes(tmp_path, family):
    table = customers(120).drop(columns="churn").assign(town=[f"t{n % 40}" for n in range(120)])
    bill = table.spend * 10 + np.random.default_rng(5).normal(size=120) * 5
    answer = predict(saved_at(tmp_path / "a.skops", table.assign(bill=bill), family, "bill"), [ROW])
    assert 8 < answer["predictions"][0] < 35
    assert "probabilities" not in answer
    band = pd.qcut(bill, 3, ["low", "mid", "top"]).astype(str)
    assert predict(saved_at(tmp_path / "b.skops", table.assign(band=band), family, "band"), [ROW])["predictions"] == [
        "top"
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [(("True", "False"), "True"), (("1", "0"), 1), (("01", "02"), "01"), (("2024-05-01", "2024-06-01"), "2024-05-01")],
)
def test_classes_have_the_names_that_they_have_in_the_file(tmp_path, written, expected):
    table = customers().replace({"leaves": written[0], "stays": written[1]})
    table.to_csv(tmp_path / "train.csv", index=False)
    assert repr(predict(saved_at(tmp_path / "m.skops", tmp_path / "train.csv"), [ROW])["predictions"]) == repr(
        [expected]
    )


def test_classes_that_are_booleans_stay_booleans(tmp_path):
    table = customers().assign(churn=lambda rows: rows.churn == "leaves")
    assert predict(saved_at(tmp_path / "m.skops", table), [ROW])["predictions"][0] is True


def test_a_target_of_dates_is_predicted_as_dates(tmp_path):
    days = customers().spend * 20 + np.random.default_rng(5).normal(size=200) * 20
    table = (
        customers().drop(columns="churn").assign(due=pd.Timestamp("2024-06-01") + pd.to_timedelta(days.round(), "D"))
    )
    assert predict(saved_at(tmp_path / "m.skops", table, target="due"), [ROW])["predictions"][0].startswith("2024-07")


def test_the_ways_to_write_a_value_give_one_answer(model):
    other = {"SPEND ": " 2.5", "usage": False, "ratio": "true", "joined": "2024-02-03T05:30:00+05:30", "extra": [1]}
    row = {**{name: value for name, value in ROW.items() if name != "spend"}, **other, "plan": "quartz "}
    assert predict(model, [row]) == predict(model, [ROW])
    assert predict(model, [dict.fromkeys(ROW)]) == predict(model, [dict.fromkeys(ROW, "N/A")])
    assert predict(model, [{**ROW, "plan": "unseen", "town": 7, "ratio": "inf"}])["predictions"] == ["leaves"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"spend": 1}, "row 2: it lacks the column 'usage'"),
        ({**ROW, "spend": "tangerine"}, "row 2: 'spend' must be a number"),
        ({**ROW, "joined": "tangerine"}, "row 2: 'joined' must be a date"),
        ({**ROW, "joined": 20240203}, "row 2: 'joined' must be a date"),
        ({**ROW, "plan": ["tangerine"]}, "row 2: 'plan' must be text"),
        ({**ROW, "note": "tangerine\ud800"}, "row 2: 'note' must be text"),
        ("tangerine", "row 2: it is not an object"),
    ],
)
def test_a_bad_row_is_named_and_not_quoted(model, row, message):
    with pytest.raises(InputError, match=message) as raised:
        predict(model, [ROW, row])
    assert "tangerine" not in str(raised.value)


def test_no_rows_is_an_error(model):
    with pytest.raises(InputError, match="no rows"):
        predict(model, [])


def test_skops_alone_gives_the_same_answer(model):
    saved = skops.io.load(model, trusted=TRUSTED)
    row = pd.DataFrame([{**ROW, "joined": pd.Timestamp(ROW["joined"]).timestamp()}])
    assert saved["leakward_format"] == 1
    assert saved["model"].predict_proba(row)[0] == pytest.approx(predict(model, [ROW])["probabilities"][0], abs=1e-6)


def test_a_model_of_the_first_format_still_opens():
    """The file is the linear model of ``awkward()``. It is never to be made anew."""
    assert predict(Path(__file__).with_name("format_1.skops"), [ROW])["predictions"] == ["leaves"]


def test_files_that_are_no_model_are_refused(model, tmp_path):
    contents = {
        "a pickle is never loaded": pickle.dumps({"model": 1}),
        "damaged": model.read_bytes()[:-200],
        "not a model of Leakward": skops.io.dumps([1, 2]),
    }
    for message, content in contents.items():
        (tmp_path / "m.skops").write_bytes(content)
        with pytest.raises(InputError, match=f"m.skops: .*{message}"):
            predict(tmp_path / "m.skops", [ROW])
    with pytest.raises(InputError, match="cannot be read"):
        predict(tmp_path / "absent.skops", [ROW])
    with pytest.raises(InputError, match="not a file"):
        predict(tmp_path, [ROW])


@pytest.mark.parametrize(("declared", "message"), [(None, "unpacks to more"), (10, "damaged")])
def test_a_file_that_unpacks_to_too_much_is_refused(model, tmp_path, monkeypatch, declared, message):
    monkeypatch.setattr(opening, "_LARGEST", 2 << 20)
    with zipfile.ZipFile(content := io.BytesIO(model.read_bytes()), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filler", bytes(3 << 20))
        archive.getinfo("filler").file_size = declared or 3 << 20
    (tmp_path / "m.skops").write_bytes(content.getvalue())
    with pytest.raises(InputError, match=message):
        predict(tmp_path / "m.skops", [ROW])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved.update(extra=print), "holds a type"),
        (lambda saved: saved.update(extra=np.add), "holds a type"),
        (lambda saved: saved.update(leakward_format=2), "Upgrade Leakward"),
        (lambda saved: saved.update(classes=["one"]), "damaged"),
        (lambda saved: saved.update(check=[0, 1], scikit_learn="1.0"), "Another version of scikit-learn"),
        (lambda saved: saved["model"]["encode"]["words0"].set_params(input="filename"), "damaged"),
    ],
)
def test_an_altered_model_is_refused(model, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        predict(altered(model, tmp_path, change), [ROW])


def test_a_model_of_another_scikit_learn_opens_if_it_answers_as_it_did(model, tmp_path):
    older = altered(model, tmp_path, lambda saved: saved.update(scikit_learn="1.0"))
    assert predict(older, [ROW]) == predict(model, [ROW])


@pytest.mark.parametrize(
    ("family", "change"),
    [
        ("random forest", lambda model: model.estimators_[-1].tree_.children_left.put(0, 10**9)),
        ("random forest", lambda model: model.estimators_[-1].tree_.feature.put(0, 10**9)),
        ("gradient boosting", lambda model: model._predictors[-1][0].nodes["right"].put(0, 0)),
    ],
)
def test_a_tree_that_points_outside_itself_is_refused(models, tmp_path, family, change):
    path = altered(models[family], tmp_path, lambda saved: change(saved["model"]["estimate"]))
    with pytest.raises(InputError, match="damaged"):
        predict(path, [ROW])

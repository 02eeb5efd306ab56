import pytest

from leakward.arena.folds import split
from leakward.arena.task import UntrainableError
from tests.arena.tables import customers, task_of

ROWS = range(300)


def test_a_group_is_never_on_both_sides_whatever_its_case():
    shops = [None if n < 9 else f"{'sS'[n % 7 % 2]}{n % 30}" for n in ROWS]
    task = task_of(customers(300).assign(shop=shops), group="shop")
    folds, words = split(task)
    assert words == "5 folds, with no 'shop' on both sides"
    assert "shop" not in task.types
    assert sorted(row for fold in folds for row in fold.scored) == list(ROWS)
    for fold in folds:
        assert set(task.groups[fold.learned].str.lower()) & set(task.groups[fold.scored].str.lower()) <= {""}


def test_a_model_learns_only_from_earlier_days():
    task = task_of(customers(300).assign(day=[f"2024-03-{n % 23 + 1:02}" for n in ROWS]), time="day")
    folds, words = split(task)
    assert words == "5 folds, forward in time by 'day'"
    assert all(task.times[fold.learned].max() < task.times[fold.scored].min() for fold in folds)


@pytest.mark.parametrize("shops", [[n % 10 for n in ROWS], [n // 13 for n in ROWS]], ids=["lasting", "passing"])
def test_groups_and_time_hold_together(shops):
    task = task_of(customers(300).assign(shop=shops, day=ROWS), group="shop", time="day")
    folds, _ = split(task)
    assert len(folds) == 5
    for fold in folds:
        assert task.times[fold.learned].max() < task.times[fold.scored].min()
        assert not set(task.groups[fold.learned]) & set(task.groups[fold.scored])


def test_few_groups_give_as_many_folds():
    folds, _ = split(task_of(customers(300).assign(shop=[n % 3 for n in ROWS]), group="shop"))
    assert len(folds) == 3


@pytest.mark.parametrize("flag", ["group", "time"])
def test_one_group_or_one_moment_cannot_be_split(flag):
    with pytest.raises(UntrainableError, match="it takes two folds"):
        split(task_of(customers().assign(only=1), **{flag: "only"}))

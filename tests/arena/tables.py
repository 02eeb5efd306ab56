"""Invented tables, and an audit of them with its arena."""

import numpy as np
import pandas as pd

import leakward
from leakward.arena.comparing import compare
from leakward.arena.reading import read
from leakward.datasets.tables.table import Options


def customers(rows=200, seed=0):
    """``spend`` says something of ``churn``, and the other columns nothing."""
    random = np.random.default_rng(seed)
    spend = random.normal(size=rows)
    return pd.DataFrame(
        {
            "spend": spend.round(5),
            "usage": random.normal(size=rows).round(5),
            "plan": random.choice(["quartz", "basalt", "marble"], rows),
            "churn": np.where(spend + random.normal(size=rows) * 1.2 > 0, "leaves", "stays"),
        }
    )


def leaky(rows=200, seed=0):
    table = customers(rows, seed)
    return table.assign(refund=np.where(table.churn == "leaves", 25.0, np.nan))


def visits(patients=80, each=4, seed=0, first=0):
    """A patient has one outcome, and readings that tell the patient but nothing of the outcome."""
    random = np.random.default_rng(seed)
    who = np.repeat(np.arange(patients), each)
    readings = random.normal(size=(patients, 4))[who] + random.normal(0, 0.03, (len(who), 4))
    table = pd.DataFrame(readings.round(5)).add_prefix("reading")
    return table.assign(patient=[f"p{first + n}" for n in who], churn=random.permutation(patients)[who] % 2)


def arena_of(train, folder, tracking, *, test=None, target="churn", config=None, **split):
    report = leakward.audit(train, target, test, config=config, **split)
    options = Options(target, **split)
    return compare(train, test, options, report, root=folder, models=folder / "models", tracking=tracking)


def task_of(train, *, test=None, target="churn", **split):
    return read(train, test, Options(target, **split), leakward.audit(train, target, test, **split).findings, [])


def told(arena, words):
    return any(words in notice for notice in arena.notices)

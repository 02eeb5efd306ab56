"""The labelled regression set. It is model-labelled, in comments on the lines that send."""

import re
from pathlib import Path

import pytest

import leakward

DECLARED = """
version: 1
vendors: {out: {name: Out, hosts: [out.example], country: US}}
scan: {names: {secret: [secret]}, sinks: [{call: emit, vendor: out}]}
"""


def cases(name):
    _, *pieces = re.split(r"(?m)^=== (.*)\n", (Path(__file__).parent / "cases" / f"{name}.txt").read_text())
    for title, text in zip(pieces[::2], pieces[1::2], strict=True):
        only, *parts = re.split(r"(?m)^--- (.*)\n", text)
        yield pytest.param(dict(zip(parts[::2], parts[1::2], strict=True)) or {"app.py": only}, id=title)


def labelled(files, pattern):
    return {
        (name, number, label)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        for found in re.findall(pattern, line)
        for label in found.split(", ")
    }


def found(describe):
    report = leakward.scan(".")
    assert not report.blind_spots
    return {(place.file, place.line, describe(flow)) for flow in report.flows for place in flow.locations}


@pytest.mark.parametrize("files", list(cases("language")))
def test_data_is_followed_through_the_language(write, files):
    write({"leakward.yaml": DECLARED, **files})
    assert found(lambda flow: "leak") == labelled(files, r"# (leak)$")


@pytest.mark.parametrize("files", list(cases("applications")))
def test_sources_and_sinks_need_no_config(write, files):
    write(files)
    assert found(lambda flow: f"{flow.vendor.partition(':')[0]} {flow.data}") == labelled(files, r"# -> (.*)")


@pytest.mark.parametrize("files", list(cases("policy")))
def test_flows_are_judged_by_the_policy(write, files):
    write(files)
    assert found(lambda flow: flow.status.value) == labelled(files, r"# -> (.*)")

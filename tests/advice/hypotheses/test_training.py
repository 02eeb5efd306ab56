import pytest

from leakward.advice.hypotheses import classifier
from leakward.static.python.syntax import parse
from training.corpus import CLEAN, programs
from training.fitting import fit


def test_training_again_gives_the_shipped_weights():
    trained, shipped = fit(programs()), classifier.shipped()
    assert list(trained) == list(shipped)
    for name, weights in shipped.items():
        # Another build of the linear algebra may round the last digit the other way.
        assert trained[name] == pytest.approx(weights, abs=0.0011), name


def test_every_program_is_python_and_shows_the_model_its_leak():
    for program in programs():
        assert not parse(program.source.encode()).has_error, program.source
        assert {kind for _, kind in program.examples()} - {CLEAN} == {program.kind} - {CLEAN}, program.source

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leakward.catalog.checksums import validator, validator_names
from leakward.catalog.expressions import LONGEST_VALUE, Expression


def values(pattern, text):
    return [text[start:end] for start, end in Expression(pattern).spans(text)]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"\d{4}", "12345 a1234 1234,5678_9012", ["1234", "5678", "9012"]),
        (r"\d{2}|\d{4}", "1234", ["1234"]),
        (r"#\d{3}", "order#123", ["#123"]),
        (r"^Q\d$", "a Q1 and Q2", ["Q1", "Q2"]),
        (r"(?i)\Aq[^$]\$\z", "a Q1$ b", ["Q1$"]),
        (r"Q\p{^L}", "Q1 Qa", ["Q1"]),
        (r"Q\d", "\ud800é员工Q1😀Q2", ["Q1", "Q2"]),
        (r"Ü\pL+", "ab Übung", ["Übung"]),
        (r"\b", "é ab é", []),
    ],
    ids=range(9),
)
def test_a_value_is_found_whole_wherever_it_stands(pattern, text, expected):
    assert values(pattern, text) == expected


@given(
    st.lists(
        st.tuples(st.sampled_from(" é😀\ud800x"), st.integers(0, 5000), st.integers(1, LONGEST_VALUE - 1)), max_size=6
    )
)
def test_windows_find_what_one_search_would(parts):
    text = "".join(f"{filler * gap}Q{'7' * digits}" for filler, gap, digits in parts)
    expected = [match.span() for match in re.finditer(r"(?<![A-Za-z0-9])Q\d+(?![A-Za-z0-9])", text)]
    assert list(Expression(r"Q\d+").spans(text)) == expected


@pytest.mark.parametrize(("pattern", "unit"), [("(a+)+$", "a"), ("[a ]*b|a", "a "), ("(a|aa)*c", "a")])
def test_the_bytes_that_searches_may_read_grow_with_the_text(pattern, unit):
    def work(size):
        compiled, read = Expression(pattern), []
        real = compiled._within

        class Counting:
            def search(self, data, start, end):
                read.append(min(end, len(data)) - start)
                return real.search(data, start, end)

        compiled._within = Counting()
        list(compiled.spans(unit * size + "x"))
        return sum(read)

    assert work(20_000) < 2.3 * work(10_000)


@pytest.mark.parametrize(
    ("name", "valid", "invalid"),
    [
        ("luhn", "LC-7992-7398-713", "LC-7992-7398-714"),
        ("verhoeff", "2363", "2364"),
        ("damm", "5724", "5725"),
        ("mod_11", "0-8044-2957-X", "0-8044-2957-1"),
        ("mod_97", "794-44", "794-45"),
        ("mod_11_2", "0794 0", "0794 1"),
        ("stdnum.nl.bsn", "1112/22/333", "1112/22/334"),
    ],
)
def test_validators(name, valid, invalid):
    assert (validator(name)(valid), validator(name)(invalid)) == (True, False)


def test_every_validator_takes_any_text():
    for name in validator_names():
        assert not validator(name)("7" * 5000)
        for text in ("", "-", "é²٣", "\ud800", "AB12", "0" * 11, "X" * 9):
            assert validator(name)(text) in (True, False)

"""Names by the rules alone."""

import pytest

import leakward


def names(text):
    return [text[each.start : each.end] for each in leakward.detect(text) if each.category == "person_name"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Please ask Dr. Okonkwo about it.", "Okonkwo"),
        ("Dear Tamsin Whitfield,\n\nYour parcel is late.", "Tamsin Whitfield"),
        ("It is done.\n\nKind regards,\nOskar Lindqvist\n", "Oskar Lindqvist"),
        ("my name is Ines van der Berg and I need help", "Ines van der Berg"),
        ("We spoke to Daniel O'Rourke yesterday.", "Daniel O'Rourke"),
        ('{"lastName": "Núñez-Duarte"}', "Núñez-Duarte"),
        ('{"field": "first_name", "value": "Kofi"}', "Kofi"),
        ("Je m'appelle Amélie Rousseau.", "Amélie Rousseau"),
    ],
)
def test_a_name_is_found_with_its_exact_span(text, name):
    assert names(text) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Dear Customer,\n\nYour parcel is late.\n\nKind regards,\nThe Support Team",
        "Hello World",
        "Mark Complete when you are done.",
        '{"name": "Quarterly Report", "type": "file"}',
        '{"first_name": "{{first_name}}"}',
        "Albert Einstein explained the photoelectric effect.",
    ],
)
def test_a_role_a_thing_or_a_famous_person_is_no_name(text):
    assert names(text) == []


def test_prose_on_both_sides_of_json_keeps_its_offsets():
    filler = "The order was sent on time and nothing else needs to be done about it for now. " * 2
    text = f'{filler}Ask Dr. Okonkwo.\n{{"id": 7, "first_name": "Kofi"}}\n{filler}Or ask Mrs. Lindqvist.'
    assert names(text) == ["Okonkwo", "Kofi", "Lindqvist"]

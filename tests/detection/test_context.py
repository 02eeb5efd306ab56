"""Labels that are not a value's own key: a table's header, markup, a mailbox, the keys beside it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leakward import detect
from leakward.detection import Detector
from leakward.payloads import read_body

NAME, DOB, EMAIL = "Tamsin Okonkwo", "1991-06-23", "t.okonkwo@fernpost.net"
RARE_NAME = "Ysolde Dovrusk"  # in no list of names, so only its context can show it


def values(text):
    return [text[found.start : found.end] for found in detect(text)]


def sent(text, content_type=""):
    return [
        leaf.text[found.start : found.end]
        for leaf in read_body(text.encode(), content_type).leaves
        for found in Detector().find(leaf.text, leaf.keys)
        if found.confidence != "low"
    ]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", ", ", " | "])
@pytest.mark.parametrize(
    "frame",
    [
        "{}",
        "\ufeff{}\n",
        "Sum this up:\n\n{}\n\nThanks, Team",
        '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n{}\r\n--b--\r\n',
    ],
)
def test_a_header_labels_its_column(delimiter, frame):
    rows = [("full_name", "Date of birth", "passport_number", "plan"), (NAME, DOB, "Z7305518", "gold")]
    text = frame.format("\r\n".join(map(delimiter.join, rows)))
    assert sent(text) == sent(json.dumps({"content": text})) == [NAME, DOB, "Z7305518"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'"full_name","note","dob"\n"Okonkwo, Tamsin","a ""b""\nc","{DOB}"', ["Okonkwo, Tamsin", DOB]),
        (f",dob\n0,{DOB}\ncut short\n1,\n2,1990-01-02\n", [DOB, "1990-01-02"]),
        (f'meta,dob\n"{{""a"": 1}}",{DOB}', [DOB]),
        (f"Name,Email\n{NAME},{EMAIL}\nFernpost,fp@fernpost.net", [NAME, EMAIL, "fp@fernpost.net"]),
        (f"| Full name | DOB |\n|---|---|\n| {NAME} | {DOB} |", [NAME, DOB]),
        (f"id,dob\n1,{DOB}\n\nid,created\n2,2020-01-02", [DOB]),
        (f"Hi, here it is\ndob,2024,R&D ($)\n{DOB},1,2", [DOB]),
        (f"id,symptoms\n1,write to {EMAIL}", [EMAIL]),
    ],
)
def test_awkward_tables(text, expected):
    assert sent(text) == expected


@given(st.text(',;\t\r\n" ab', max_size=30))
def test_a_guessed_table_hides_no_value(noise):
    assert {EMAIL, "April 17, 1988"} <= set(values(f"symptoms,zip\n{noise} {EMAIL} born April 17, 1988"))


@pytest.mark.parametrize(
    "field",
    [
        "*{}:* {}\n",
        "*{}:*\n{}\n",
        "*{}*: {}\n",
        "_{}_: {}\n",
        "_{}:_ {}\n",
        "- **{}:** *{}*\n",
        "`{}`: {}\n",
        "{}: **{}**\n",
        "<b>{}:</b> {}<br>",
        "<p><strong>{}</strong>:&nbsp;{}</p>",
        '{}: <span class="v">{}</span><br>',
        "<tr><td>{}</td><td>{}</td></tr>",
        '<tr>\n  <th>{}</th>\n  <td style="color: red"><b>{}</b></td>\n</tr>',
        "<dt>{}</dt><dd>{}</dd>",
    ],
)
def test_labels_count_within_markup(field):
    for label, value in ("Name", "Priya Okonkwo"), ("DOB", DOB), ("Passport number", "Z7305518"):
        assert set(sent(field.format(label, value))) == {value}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"{NAME} <{EMAIL}>", NAME),
        (f"Please Contact {NAME} <to91@mail.example> today", NAME),
        (f"It is Done. {NAME} <tamsin@tamsinokonkwo.example>", NAME),
        (f'To: "Okonkwo, Tamsin" <{EMAIL}>', "Okonkwo, Tamsin"),
        ("Dr. Wouter van der Aa <wa@fernpost.net>", "Wouter van der Aa"),
        ("Tamsin <tamsin@fernpost.net>", "Tamsin"),
        ("Acme <hello@acme.example>", None),
        ("Acme <acme@acme.example>", None),
        ("Acme Support <desk7@mail.example>", None),
        ("Blue Heron <x@mail.blue-heron.example>", None),
        ("Blue Heron <orders@shop.example>", None),
        (f"Write to <{EMAIL}>", None),
    ],
)
def test_a_display_name_is_a_persons_unless_it_is_a_brand(text, name):
    assert values(text)[:-1] == ([name] if name else [])


@pytest.mark.parametrize("read", [values, sent])
@pytest.mark.parametrize(
    ("document", "is_person"),
    [
        ({"name": RARE_NAME, "email": EMAIL}, True),
        ({"contact": "+919812345670", "notes": {"a": 1}, "name": RARE_NAME}, True),
        ({"data": [{"Name": RARE_NAME, "dateOfBirth": DOB}]}, True),
        ({"name": RARE_NAME, "emails": [EMAIL]}, True),
        ({"Item": {"name": {"S": RARE_NAME}, "email": {"S": EMAIL}}}, True),
        ({"Item": {"customer": {"M": {"name": {"S": RARE_NAME}}}}}, True),
        ({"name": RARE_NAME}, False),
        ({"name": RARE_NAME, "email": True}, False),
        ({"name": RARE_NAME, "owner": {"email": EMAIL}}, False),
        ({"rows": [{"name": RARE_NAME}, {"email": EMAIL}]}, False),
        ({"companies": [{"name": RARE_NAME, "email": EMAIL}]}, False),
        ({"name": "Blue Heron", "email": "hello@mail.example"}, False),
        ({"name": "Harbour Dental", "phone": "+14155550132"}, False),
        ({"name": "Video Watched", "email": EMAIL}, False),
        ({"name": "Nom Complet", "email": "Courriel"}, False),
    ],
)
def test_a_name_beside_a_contact_is_a_persons(read, document, is_person):
    assert [value for value in read(json.dumps(document)) if value[0].isupper()] == ([RARE_NAME] if is_person else [])


def test_a_name_beside_a_contact_in_a_form_or_a_declared_table():
    assert sent(f"name={NAME.replace(' ', '+')}&email={EMAIL}") == [NAME, EMAIL]
    assert sent(f"name,email\n{NAME},{EMAIL}", "text/csv") == [NAME, EMAIL]


@pytest.mark.parametrize("read", [values, sent])
def test_a_dynamodb_item_is_not_a_product(read):
    assert read('{"Item": {"name": {"S": "Priya Okonkwo"}}}') == ["Priya Okonkwo"]
    assert read('{"Item": {"name": "Oliver Chair"}}') == []


@pytest.mark.parametrize(
    "text",
    [
        "Symptoms, causes\nand remedies, explained",
        "def f(\n    first_name, age\n    salary, height2\n)",
        "first_name,last_name,\nsalary,height,\n",
        "INFO,password\nINFO,accepted",
        "name,price\nWalnut Desk,120",
        "id,dob\n1,1991-06-23,x",
        "*Full name:*\n*Team:* Blue",
        "<b>Full name:</b><br><b>Cost centre:</b> 12",
        "<tr><th>Full name</th><th>Ward</th></tr>",
        "<tr><td>Full name</td><td>Ward</td><td>Bed</td></tr>",
        "<tr><td>Full name</td><td>City</td></tr>",
        '<label>First name:</label><input value="">',
        "*Name:* Nightly Build",
        "field,kind\nlogin,password\nnotes,textarea",
        '{"labels": {"address": "Street address", "street": "Address line 2", "last_name": "Surname"}}',
        '{"address_line2": "Apartment, suite, etc. (optional)", "diagnosis": "Medical history"}',
    ],
)
def test_lookalikes_stay_silent(text):
    assert values(text) == sent(text) == []


@pytest.mark.parametrize(
    ("key", "value"), [("address_line2", "Apartment 2"), ("address", "Alder Street"), ("last_name", "Street")]
)
def test_a_value_may_hold_label_words(key, value):
    assert values(json.dumps({key: value})) == [value]

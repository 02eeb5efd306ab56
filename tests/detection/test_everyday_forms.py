"""Ways in which configs, code, chats and lists hold a value, and their look-alikes."""

import json
import re

import pytest

import leakward
from leakward.model.errors import InputError

MARKED = {
    "secret": [
        "aws_secret_access_key = «q8Zr4Kx9/Lm2Vb7Nc1Tw5Yh3Pd6Fg0Js+Ae8Ru4W»",
        "[db]\npassword = «Summer2024!»\nport = 5432",
        "api_key = «f98a7b6c5d4e3f2a1b0c9d8e7f6a5b4c»",
        'api_key: str = "«q8Zr4Kx9aLm2Vb7Nc1Tw5Yh3»"',
        'user.setPassword("«Tr0ub4dor3x»");',
        "Authorization: Basic «YWRtaW46VHIwdWI0ZG9yM3g=»",
        json.dumps({"contraseña": "<Tr0ub4dor3x>"}).replace("<", "«").replace(">", "»"),
    ],
    "person_name": [
        "To: «Mark Wilson», «Emily Scott»",
        "Present were «Tom Baker», «John Davis», «Laura Clark» and «Amy Lee».",
    ],
    "religion": ["Religión: «católica»", "धर्म: «हिंदू»", "Religion: «katholisch»"],
    "gender": ['{"Geschlecht": "«weiblich»"}', "Sexe : «féminin»"],
    "marital_status": ["Estado civil: «casada»", "Situation familiale : «mariée»"],
    "nationality": ["Nationalité : «française»"],
    "health": [
        "निदान: «मधुमेह»",
        "Diagnoses: «asthma, hypertension, depression»",
        "Medications: «sertraline, metformin»",
        '{"medications": [{"name": "«Sertraline»", "dose": "50mg"}]}',
    ],
    "date_of_birth": [
        "dob\n«1988-04-17»\n«1990-01-02»\n",
        "id,dob,\n7,«1988-04-17»,\n",
        "Agent: What's your date of birth?\nCustomer: «17 April 1988»",
    ],
    "passport": ["Passport number\n«548217369»"],
}


@pytest.mark.parametrize(("category", "marked"), [(name, each) for name, texts in MARKED.items() for each in texts])
def test_each_value_is_found_exactly(category, marked):
    text = re.sub("[«»]", "", marked)
    found = [(each.category, text[each.start : each.end]) for each in leakward.detect(text)]
    assert found == [(category, value) for value in re.findall("«(.*?)»", marked)]


@pytest.mark.parametrize("text", ["4539 1488 0343 6467 exp 04/27 cvv 482", "4539148803436467, expires 04/27, cvv 482"])
def test_an_expiry_after_its_card(text):
    assert [each.category for each in leakward.detect(text)] == ["card", "card_expiry", "cvv"]


@pytest.mark.parametrize(
    "text",
    [
        "password = hashed_sha256\napi_key = settings_v2\nsecret = key_2048\npassword = b64decode(data1)",
        'keyring.get_password("billing2024")',
        '{"errors": {"first_name": ["can\'t be blank"], "password": ["is too short"]}}',
        '{"password": "required|min:8|confirmed"}',
        '{"firstName": "Vorname", "lastName": "Nachname", "last_name": "Apellido", "first_name": "Prénom"}',
        '{"properties": {"last_name": "keyword"}}',
        '{"options": {"religion": ["Christian", "Muslim", "Hindu", "Other"]}}',
        "message User {\n  int32 age = 3;\n}",
        "The password is AES-256 encrypted. The API key is base64-encoded.",
        "ssh -i key.pem ubuntu@build.fernpost.net\nscp a.tgz deploy@build.fernpost.net:/srv",
        "1. What is your age?\n2. What is your phone number?\n3. Anything else?",
        "The coupon expires 04/27.",
    ],
)
def test_what_only_speaks_of_a_value_is_none(text):
    assert leakward.detect(text) == []


@pytest.mark.parametrize("form", ['shop:\n  {}: "+14155550132"', "<{0}>+14155550132</{0}>", "A=1\n{}=+14155550132"])
def test_an_allowed_field_in_yaml_xml_and_env_files(tmp_path, form):
    (config := tmp_path / "leakward.yaml").write_text("detect: {allow: [{fields: [office_phone]}]}")
    counts = [len(leakward.detect(form.format(key), config=config)) for key in ("OFFICE_PHONE", "home_phone")]
    assert counts == [0, 1]


@pytest.mark.parametrize("value", ["81.2.69.0/24", "@fernpost.net"])
def test_an_allowed_value_that_could_never_match_is_an_error(tmp_path, value):
    (config := tmp_path / "leakward.yaml").write_text(f"detect: {{allow: ['{value}']}}")
    with pytest.raises(InputError, match="must match whole"):
        leakward.detect("", config=config)

"""Secrets, health, the special categories and the label-driven ones, beyond the examples in the catalogue."""

import json

import pytest

from leakward import detect
from leakward.catalog.categories import load_categories
from leakward.detection import Detector, mask
from leakward.inspection.inspector import Inspector
from leakward.model.request import Request
from leakward.policy.settings import Policy


def found(text):
    return [(d.variant or d.category, text[d.start : d.end]) for d in detect(text)]


def fake(length):
    return ("FAKE0" * length)[:length]


def hexadecimal(length):
    return ("0123abcd" * length)[:length]


# Put together here, so that no scanner takes this file for a leak.
KEYS = {
    "xai-": fake(80),
    "pplx-": fake(48),
    "r8_": fake(37),
    "nvapi-": fake(64),
    "tvly-dev-": fake(32),
    "pcsk_": fake(70),
    "lsv2_pt_": f"{hexadecimal(32)}_{hexadecimal(10)}",
    "ABSK": fake(120) + "==",
    "GOCSPX-": fake(28),
    "ya29.": fake(120),
    "LTAI": fake(20),
    "dop_v1_": hexadecimal(64),
    "HRKU-": fake(60),
    "fo1_": fake(43),
    "nfp_": fake(36),
    "dapi": hexadecimal(32),
    "sbp_": hexadecimal(40),
    "sb_secret_": fake(31),
    "pscale_pw_": fake(43),
    "tskey-auth-": f"{fake(12)}-{fake(32)}",
    "sha256~": fake(43),
    "pul-": hexadecimal(40),
    "hvs.": fake(95),
    "dp.pt.": fake(43),
    "ops_eyJ": fake(260),
    "glrt-": fake(20),
    "ATATT3": fake(186),
    "dckr_pat_": fake(27),
    "rubygems_": hexadecimal(48),
    "AKCp": fake(69),
    "sgp_": hexadecimal(40),
    "PMAK-": f"{hexadecimal(24)}-{hexadecimal(34)}",
    "pnu_": fake(36),
    "sntryu_": hexadecimal(64),
    "glc_": fake(64),
    "glsa_": f"{fake(32)}_{hexadecimal(8)}",
    "NRAK-": fake(27),
    "dt0c01.": f"{fake(24)}.{fake(64)}",
    "phx_": fake(47),
    "xapp-1-": f"{fake(11)}-123-{hexadecimal(64)}",
    "ntn_": "1" * 11 + fake(35),
    "lin_api_": fake(40),
    "figd_": fake(40),
    "pat-na1-": "-".join(map(hexadecimal, (8, 4, 4, 4, 12))),
    "xkeysib-": f"{hexadecimal(64)}-{fake(16)}",
    "shpca_": hexadecimal(32),
    "sq0atp-": fake(22),
    "cfsk_ma_test_": hexadecimal(32),
    "FLWSECK_TEST-": hexadecimal(32) + "-X",
    "EZAK": fake(54),
    "shippo_test_": hexadecimal(40),
    "duffel_test_": fake(43),
    "p8e-": fake(32),
    "ghp_": fake(36),
    "123456789:AA": fake(33),
    fake(14) + ".atlasv1.": fake(67),
    hexadecimal(32): "-us14",
}


@pytest.mark.parametrize("start", KEYS)
def test_an_issuers_key_is_found_whole_with_no_label(start):
    key = start + KEYS[start]
    assert found(f"Try {key}, then tell me.") == [("api_key", key)]


@pytest.mark.parametrize(
    "text",
    [
        "sb_secret_rotation_interval_in_seconds",
        "pscale_pw_name_of_the_branch_that_is_deployed",
        "glrt-runner-registration-workflow",
        "figd_export_settings_for_every_frame_in_the_file",
        f"phc_{fake(43)}",  # PostHog's project key is public
        f"sb_publishable_{fake(31)}",
        f"pk_live_{fake(24)}",
    ],
)
def test_names_and_public_keys_that_start_like_a_key_are_not_secrets(text):
    assert found(f"See {text} here") == []


@pytest.mark.parametrize(
    "value",
    [
        f"$2b$12${fake(53)}",
        f"$argon2id$v=19$m=65536,t=3,p=4${fake(22)}${fake(43)}",
        f"$6$rounds=5000${fake(16)}${fake(86)}",
        f"$y$j9T${fake(22)}${fake(43)}",
        f"pbkdf2_sha256$600000${fake(22)}${fake(43)}=",
        f"scrypt:32768:8:1${fake(16)}${hexadecimal(128)}",
    ],
    ids=lambda value: value[:8],
)
def test_a_password_hash_is_found_whole(value):
    assert found(f"row 7 holds {value} now") == [("password", value)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"password": "wrensong"}', [("password", "wrensong")]),
        ('{"api_key": "wren4821"}', [("api_key", "wren4821")]),
        ('{"private_key": "wren4821"}', [("private_key", "wren4821")]),
        ('{"client_secret": "wren4821"}', [("secret", "wren4821")]),
        (f'{{"secret": "ghp_{fake(36)}"}}', [("api_key", f"ghp_{fake(36)}")]),
        (f"key AGE-SECRET-KEY-1{fake(58)}", [("private_key", f"AGE-SECRET-KEY-1{fake(58)}")]),
        (f"AccountName=shop;AccountKey={fake(86)}==;Suffix=net", [("api_key", f"{fake(86)}==")]),
        ("PGPASSWORD=wren4821 psql", [("password", "wren4821")]),
        ("Log in with password Wren4821 today", [("password", "Wren4821")]),
        ("sshpass -p 'wrensong' ssh box", [("password", "wrensong")]),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_secret_has_a_variant_where_its_kind_is_known(text, expected):
    assert found(text) == expected


def test_a_session_cookie_is_a_secret_except_to_the_site_that_set_it():
    cookie = f"sessionid={fake(32).lower()}"
    headers = (("content-type", "application/json"), ("cookie", cookie))
    body = json.dumps({"request": {"cookies": dict([cookie.split("=")])}}).encode()
    request = Request(host="errors.fernpost.net", method="POST", target="/", headers=headers, body=body)
    sightings = Inspector(Policy()).inspect(request).sightings
    assert [(each.data, each.field) for each in sightings] == [("secret", "request.cookies.sessionid")]


@pytest.mark.parametrize(
    ("text", "variant", "value"),
    [
        ("My mother has Alzheimer's disease and lives alone.", "diagnosis", "Alzheimer's disease"),
        ("The tenant has stage 3 breast cancer.", "diagnosis", "stage 3 breast cancer"),
        ("I have high blood pressure these days", "diagnosis", "high blood pressure"),
        ("I have been suffering from migraines since May", "diagnosis", "migraines"),
        ("She is suffering from diverticulitis", "diagnosis", "diverticulitis"),
        ("He had a heart attack last year", "diagnosis", "heart attack"),
        ("with a history of hepatitis C", "diagnosis", "hepatitis C"),
        ("I'm 12 weeks pregnant", "diagnosis", "12 weeks pregnant"),
        ("Condition: Asthma", "diagnosis", "Asthma"),
        ("I am taking pitavastatin at night", "medication", "pitavastatin"),
        ("She is on 20 mg of sertraline", "medication", "sertraline"),
        ("The doctor prescribed me Zorblatex 20mg", "medication", "Zorblatex 20mg"),
        ('{"medications": ["a blue inhaler"]}', "medication", "a blue inhaler"),
    ],
)
def test_what_someone_has_or_takes_is_health_information(text, variant, value):
    assert found(text) == [(variant, value)]


@pytest.mark.parametrize(
    "text",
    [
        "Asthma affects millions, and salbutamol relieves it.",
        "People who have diabetes, or anyone who has asthma, should ask a doctor.",
        "Advice for people suffering from depression",
        "Children diagnosed with autism do well here.",
        "The most commonly prescribed antibiotics",
        "The charity has cancer research at its heart.",
        "The tool has a diagnosis for each fault, and has aids for debugging.",
        "It takes April to finish, and the job takes forever.",
        "I have a headache from this merge conflict.",
        "I am on holiday, and she is taking notes.",
        "The node has memory pressure and has a race condition.",
        '{"condition": "new", "rx": "bytes"}',
    ],
)
def test_an_illness_or_drug_that_nobody_has_is_silent(text):
    assert found(text) == []


@pytest.mark.parametrize("key", ["diagnosis", "symptom", "prescription"])
@pytest.mark.parametrize(
    "value", ["disk full", "ConnectionTimeout", "DNS_FAILURE", "High CPU on two pods", "increase the pool size"]
)
def test_an_engineers_diagnosis_is_silent(key, value):
    assert found(json.dumps({key: value})) == []


@pytest.mark.parametrize(
    "value",
    [
        "Moyamoya",
        "Kikuchi-Fujimoto",
        "slipped disk",
        "cluster headache",
        "failure to thrive",
        "graft versus host disease",
    ],
)
def test_an_unusual_diagnosis_is_still_found(value):
    assert found(json.dumps({"diagnosis": value})) == [("diagnosis", value)]


SPECIAL = [category for category in load_categories().values() if "special" in category.groups]


def test_the_special_group_has_all_of_articles_9_and_10():
    named = "health ethnicity religion political_opinion trade_union sexual_orientation genetic biometric"
    assert {category.id for category in SPECIAL} >= {*named.split(), "criminal_record"}


@pytest.mark.parametrize("category", SPECIAL, ids=lambda category: category.id)
def test_a_special_value_is_masked_whole(category):
    assert mask("Something rather long 48217730", category.id) == "***"


@pytest.mark.parametrize("category", load_categories().values(), ids=lambda category: category.id)
def test_a_schema_of_a_field_is_silent(category):
    key = category.keys[0].replace(" ", "_")
    schema = {
        "type": "string",
        "title": key,
        "description": f"The {category.name}",
        "enum": ["White", "Hindu", "single"],
    }
    assert found(json.dumps({"properties": {key: schema}, "required": [key]})) == []


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("attributes http.response.header.age", "34"),
        ("response headers Age", "34"),
        ("cookie max-age", "60"),
        ("attributes db.user.name", "shop"),
        ("smtp username", "orders"),
        ("username", "shop_user"),
        ("username", "x-access-token"),
        ("device orientation", "landscape"),
        ("fingerprint", "4821a7c30b5d4e16"),
        ("party", "buyer"),
        ("union", "Cat"),
        ("race", "true"),
        ("policy", "48217730"),
        ("code", "482193"),
    ],
)
def test_a_machines_field_with_a_personal_name_is_silent(path, value):
    assert [d for d in Detector().find(value, tuple(path.split())) if d.confidence != "low"] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (";4111111111111111=29121010000000?", [("card", "4111111111111111"), ("card_track", "29121010000000")]),
        ('{"username": "mira@fernpost.net"}', [("email", "mira@fernpost.net")]),
        ('{"username": "Priya Raman"}', [("person_name", "Priya Raman")]),
        ("Loan account number: 4821773055", [("bank_account", "4821773055")]),
        ('{"loan_account_number": "4821773055"}', [("bank_account", "4821773055")]),
        ("The patient is Priya Raman.", [("person_name", "Priya Raman")]),
        ("One-time passcode: 482193", [("account_pin", "482193")]),
    ],
)
def test_a_narrower_category_takes_nothing_from_an_older_one(text, expected):
    assert found(text) == expected

import base64
import json
from dataclasses import replace

import pytest

from leakward.inspection.inspector import Inspector
from leakward.inspection.tally import MAX_FIELDS, Tally
from leakward.model.detection import Detection
from leakward.model.flow import Location
from leakward.model.request import Request
from leakward.model.terms import Confidence
from leakward.policy.settings import Policy
from tests.support.encodings import jwt
from tests.support.policies import policy_from
from tests.support.project import CARD, EMAIL, PAN, PHONE

INSPECTOR = Inspector(Policy())
OPENAI_KEY = "sk-proj-" + "Ab3xQ9" * 8
TOKEN = "q8Zr3Lw0Xk5Tn2Vb7Hs4Jd1Fg6Mc9Yp"
LOGIN = "Basic " + base64.b64encode(f"{EMAIL}:{TOKEN}".encode()).decode()


def request(host="crm.example", target="/", body=None, **headers):
    named = tuple((name.replace("_", "-"), value) for name, value in headers.items())
    return Request("POST", host, target, named, b"" if body is None else json.dumps(body).encode())


def found(*arguments, **parts):
    sightings = INSPECTOR.inspect(request(*arguments, **parts)).sightings
    return {(sighting.data, sighting.field) for sighting in sightings if sighting.confidence != "low"}


def bearer(**claims):
    return "Bearer " + jwt(claims).decode()


@pytest.mark.parametrize(
    "parts",
    [
        {"host": "api.openai.com", "authorization": f"Bearer {OPENAI_KEY}"},
        {"host": "api.openai.com", "body": {"input": f"my key is {OPENAI_KEY}"}},
        {"host": "acme.zendesk.com", "authorization": LOGIN},
        {"host": "acme.eu.auth0.com", "authorization": bearer(iss="https://acme.eu.auth0.com/", email=EMAIL)},
        {"authorization": f"Bearer {TOKEN}", "x_api_key": TOKEN, "cookie": f"session_token={TOKEN}"},
        {"target": f"/?api_key={TOKEN}", "body": {"client_secret": TOKEN}},
        {"target": f"/secrets/deploy_key_2?jwt={jwt({'a': 1}).decode()}"},
        {"host": "api.mixpanel.com", "body": [{"properties": {"token": TOKEN}}]},
        {
            "host": "sqs.us-east-1.amazonaws.com",
            "body": {"QueueUrl": "https://sqs.us-east-1.amazonaws.com/731648295059/q"},
        },
        {"host": "731648295059.dkr.ecr.us-east-1.amazonaws.com"},
    ],
)
def test_what_the_vendor_issued_is_no_flow(parts):
    assert found(**parts) == set()


@pytest.mark.parametrize(
    ("parts", "flow"),
    [
        ({"authorization": f"Bearer {OPENAI_KEY}"}, ("secret", "header.authorization")),
        ({"host": "o1.ingest.sentry.io", "body": {"extra": {"api_key": TOKEN}}}, ("secret", "extra.api_key")),
        ({"body": {"password": "Tr0ub4dor&3"}}, ("secret", "password")),
        ({"authorization": LOGIN}, ("email", "header.authorization")),
        (
            {"host": "api.openai.com", "authorization": bearer(iss="https://acme.eu.auth0.com/", email=EMAIL)},
            ("email", "header.authorization.email"),
        ),
        (
            {
                "host": "sns.us-east-1.amazonaws.com",
                "body": {"Arn": "arn:aws:sns:us-east-1:731648295059:a", "cvv": "164"},
            },
            ("cvv", "cvv"),
        ),
    ],
)
def test_what_someone_else_issued_is_one(parts, flow):
    assert found(**parts) == {flow}


def test_a_users_vendor_can_name_its_credential_fields(tmp_path):
    policy = policy_from(tmp_path, "vendors: {crm: {hosts: crm.example, credentials: [login.password]}}")
    assert Inspector(policy).inspect(request(body={"login": {"password": "Tr0ub4dor&3"}})).sightings == ()


def test_the_recipients_own_address_is_no_flow():
    headers = (("host", "203.0.113.9:8080"),)
    inspection = INSPECTOR.inspect(Request("GET", "203.0.113.9:8080", "/", headers))
    assert (inspection.host, inspection.sightings) == ("203.0.113.9:8080", ())


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("Billing address", "Billing address"),
        ("line2", "line2"),
        (EMAIL, "*"),
        (base64.b64encode(EMAIL.encode()).decode(), "*"),
        ("9845021736", "*"),
        ("6513270e-269e-4d37-b2a7-4de452e6b438", "*"),
        ("Tomas Brandt", "*"),
        ("Tomas Brandt (work)", "*"),
        ("pw hunter2-Zx", "*"),
        ("Email Address", "Email Address"),
        ("zoltan", "*"),
        ("for-zoltan", "*"),
        ("\x1b[2J", "*"),
        ("k" * 65, "*"),
    ],
)
def test_a_key_that_is_or_may_be_a_value_is_hidden(key, shown):
    seen = found(body={"first_name": "Zoltan", "password": "hunter2-Zx", "a": {key: {"b": PHONE}}, "c": {key: PHONE}})
    assert {("phone", f"a.{shown}.b"), ("phone", f"c.{shown}")} <= seen


def test_the_first_row_of_a_csv_without_a_header_does_not_name_fields():
    table = f"Elm Street,diabetes,email\n{CARD},{PAN},{EMAIL}\n".encode()
    sightings = INSPECTOR.inspect(Request("PUT", "crm.example", "/", (("content-type", "text/csv"),), table)).sightings
    assert {sighting.field for sighting in sightings} == {"[].*", "[].email"}


def test_a_tests_name_is_stored_without_values():
    caller = Location(f"tests/{EMAIL}/test_a.py", 3, f"test_a.py::test_pays_with_{CARD}[Mira Voss]")
    stored = INSPECTOR.inspect(replace(request(body=EMAIL), caller=caller)).caller
    assert stored == Location("tests/*/test_a.py", 3, "test_a.py::test_pays_with_*")


def test_a_long_path_is_shortened():
    body = EMAIL
    for _ in range(150):
        body = {"a": body}
    assert found(body=body) == {("email", ".".join("a" * 16 + "*" + "a" * 16))}


@pytest.mark.parametrize("value", [CARD, PAN.lower(), "9845021736"])
def test_a_value_in_a_host_name_is_hidden(value):
    assert INSPECTOR.inspect(request(f"{value}.track.example:8443")).host == "*.track.example:8443"


def test_a_card_in_a_host_name_is_a_flow():
    assert found(f"{CARD}.track.example") == {("card", "url.host")}


def test_a_host_that_the_config_spells_out_is_kept(tmp_path):
    policy = policy_from(tmp_path, "rules: [{to: 100200300400.tenants.example, action: deny}]")
    assert Inspector(policy).safe_host("100200300400.tenants.example") == "100200300400.tenants.example"


def test_ever_changing_keys_cannot_grow_a_run_without_end():
    tally = Tally()
    for number in range(MAX_FIELDS + 50):
        tally.add(INSPECTOR.inspect(request(body={f"k{number}": EMAIL})))
    counts = {sighting.field: sighting.count for sighting in tally.sightings()}
    assert (len(counts), counts["*"]) == (MAX_FIELDS + 1, 50)


def test_the_order_of_requests_does_not_change_the_result():
    inspections = [INSPECTOR.inspect(request(body={"to": name + EMAIL})) for name in "abc"]
    forwards, backwards = Tally(), Tally()
    for first, last in zip(inspections, reversed(inspections), strict=True):
        forwards.add(first)
        backwards.add(last)
    assert forwards.sightings() == backwards.sightings() != ()


@pytest.mark.parametrize(
    ("file", "stored"),
    [
        ("tapes/test_a[Zoltan Brandt-[1]].yaml", "tapes/test_a[*].yaml"),
        ("pages/[shop]/[id].js", "pages/[shop]/[id].js"),
    ],
)
def test_a_cassettes_name_is_stored_without_its_tests_parameters(file, stored):
    assert INSPECTOR.inspect(replace(request(body=EMAIL), caller=Location(file))).caller.file == stored


def test_the_configs_own_categories_apply_to_values_keys_hosts_and_test_names(tmp_path):
    config = "detect: {categories: {badge: {pattern: 'zq[a-z]{6}', labels: [Badge Holder]}}, allow: ['%s']}"
    inspector = Inspector(policy_from(tmp_path, config % EMAIL))
    body = {"Badge Holder": "zqabcdef", "zqghijkl": {"phone": PHONE}, "email": EMAIL}
    sent = replace(request("zqmnopqr.crm.example", body=body), caller=Location("a.py", 1, "test_zqstuvwx"))
    inspection = inspector.inspect(sent)
    assert {("badge", "Badge Holder"), ("phone", "*.phone")} <= {(s.data, s.field) for s in inspection.sightings}
    assert "email" not in {s.data for s in inspection.sightings}
    assert "zq" not in repr(inspection)


@pytest.mark.parametrize(("name", "key"), [("adaeze", "notesOnAdaeze"), ("\u738b\u4f1f", "\u7ed9\u738b\u4f1f\u7684")])
def test_a_name_that_only_a_model_finds_is_hidden_in_keys(name, key):
    class Model:
        def find_all(self, texts):
            return [[Detection("person_name", 0, len(name), Confidence.MEDIUM)] * t.startswith(name) for t in texts]

    inspection = Inspector(Policy(), Model()).inspect(request(body={"text": f"{name} wrote", key: {"email": EMAIL}}))
    assert {(s.data, s.field) for s in inspection.sightings} == {("person_name", "text"), ("email", "*.email")}

"""Leaves of real back-end traffic, each with its keys."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn, verhoeff

from leakward.detection import Detector, keys
from leakward.detection.rules import Labels
from leakward.detection.search import WINDOW

DETECTOR = Detector()


def reported(text, path=""):
    found = DETECTOR.find(text, tuple(path.split()))
    return [(d.category, text[d.start : d.end]) for d in found if d.confidence != "low"]


@pytest.mark.parametrize(
    ("path", "value", "category"),
    [
        ("properties $email", "mira@example.com", "email"),
        ("attributes user.email", "mira@shop.test", "email"),
        ("distinct_id", "mira@fernpost.net", "email"),
        ("x-user-phone", "020 7946 0958", "phone"),
        ("To", "+447700900123", "phone"),
        ("contact", "9876543210", "phone"),
        ("mobiles", "919876543210", "phone"),
        ("PHONE_NUMBER_2", "4155550132", "phone"),
        ("card[number]", "4111111111111111", "card"),
        ("pan", "5555555555554444", "card"),
        ("note", "234123412346", "aadhaar"),
        ("national_id", "234123412346", "aadhaar"),
        ("tax_id", "ACUPV7085R", "pan"),
        ("user_id", "536-41-8827", "ssn"),
        ("user ip_address", "203.0.113.7", "ip_address"),
        ("$ip", "1.2.3.4", "ip_address"),
        ("firstName", "Zdeněk", "person_name"),
        ("full_name", "Voss, Mira J.", "person_name"),
        ("full_name", "मीरा शर्मा", "person_name"),
        ("$set $name", "Quillon Ashgrove", "person_name"),
        ("customer name", "Quillon Ashgrove", "person_name"),
        ("attributes user.name", "Quillon Ashgrove", "person_name"),
        ("users name", "Priya Raman", "person_name"),
        ("name given", "Quillon", "person_name"),
        ("billing.address.line1", "Flat 4B, Alder Row", "address"),
        ("shipping_addresses", "Alder Row, Leeds", "address"),
        ("address", "MG Road, Pune", "address"),
        ("DOB", "17/04/1988", "date_of_birth"),
        ("cvv", "123", "cvv"),
        ("location lat", "12.9716", "coordinates"),
        ("lng", "-0.1276", "coordinates"),
        ("zip", "97205", "postal_code"),
        ("address pin", "560001", "postal_code"),
        ("patient diagnosis", "asthma", "health"),
        ("symptoms", "The pain has been getting worse for a week, and I cannot sleep on my left side.", "health"),
        ("gender", "F", "gender"),
        ("request data password", "swordfish", "secret"),
        ("DB_PASSWORD", "p@ss.word", "secret"),
        ("token", "Zk3v9QmB7xLw2RtY8nHc4JdF", "secret"),
        ("account_number", "4242424242424242", "bank_account"),
    ],
)
def test_a_value_under_its_key_is_found_whole(path, value, category):
    assert reported(value, path) == [(category, value)]


@pytest.mark.parametrize(
    ("path", "value", "category"),
    [
        ("vars email", "'mira@fernpost.net'", "email"),
        ("vars raw", "b'mira@fernpost.net'", "email"),
        ("vars first_name", "'Quillon'", "person_name"),
        ("vars password", '"swordfish"', "secret"),
    ],
)
def test_a_repr_is_read_without_its_quotes(path, value, category):
    assert reported(value, path) == [(category, value.removeprefix("b")[1:-1])]


@pytest.mark.parametrize(
    ("text", "category", "value"),
    [
        ("Row(raw=b'mira@fernpost.net')", "email", "mira@fernpost.net"),
        ("<User first_name='Quillon'>", "person_name", "Quillon"),
        ("<customerSsn>536418827</customerSsn>", "ssn", "536418827"),
        ("customerPassportNumber=K4821937&x=1", "passport", "K4821937"),
        ("panNumber: ABCDE1234F", "pan", "ABCDE1234F"),
        ("**Date of birth:** 17 April 1988", "date_of_birth", "17 April 1988"),
        ("Full name: Quillon Ashgrove Plan: Pro", "person_name", "Quillon Ashgrove"),
        ("Thanks.\nRegards,\nPriya Raman", "person_name", "Priya Raman"),
        ("İİİ passport #K4821937", "passport", "K4821937"),
        ("card\u00a04111\u00a01111\u00a01111\u00a01111", "card", "4111\u00a01111\u00a01111\u00a01111"),
        ("first line\\nmira@fernpost.net", "email", "mira@fernpost.net"),
        ("\ud800\0 mira@fernpost.net\0\udfff", "email", "mira@fernpost.net"),
        ("连接203.0.113.7失败", "ip_address", "203.0.113.7"),
        ("(415-555-0132)", "phone", "415-555-0132"),
        ("https://mira:wren4821@api.fernpost.net/v1", "secret", "wren4821"),
    ],
)
def test_a_value_within_text_gets_its_exact_span(text, category, value):
    assert reported(text) == [(category, value)]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("span_id", "4242424242424242"),
        ("duration_ns", "234123412346"),
        ("order_id", "2341 2341 2346"),
        ("modules opencv-python", "4.10.0.84"),
        ("opencv", "4.10.0.84"),
        ("app_version", "88.40.61.7"),
        ("user-agent", "Mozilla/5.0 (X11; Linux x86_64) Chrome/120.0.0.0 Safari/537.36"),
        ("REMOTE_ADDR", "10.2.3.4"),
        ("attributes server.address", "203.0.113.7"),
        ("properties email type", "string"),
        ("properties first_name title", "First Name"),
        ("properties email description", "The user's email"),
        ("properties password description", "Password: at least 8 characters"),
        ("required", "first_name"),
        ("function name", "get_weather"),
        ("spans name", "Chat Completion"),
        ("contexts runtime name", "CPython"),
        ("model name", "Victor Large"),
        ("server_name", "Priya"),
        ("max_tokens", "1024"),
        ("token_count", "48213"),
        ("NextToken", "Zk3v9QmB7xLw2RtY8nHc4JdF"),
        ("idempotency_key", "Zk3v9QmB7xLw2RtY8nHc4JdF"),
        ("email_verified", "true"),
        ("pin", "true"),
        ("PWD", "/home/app/releases/20240301/shop"),
        ("first_name", "This field is required."),
        ("password", "Must be at least 8 characters"),
        ("vars password", "<function password at 0x7f3a2c004b10>"),
        ("vars diagnosis", "None"),
    ],
)
def test_what_sdks_send_by_themselves_is_silent(path, value):
    assert reported(value, path) == []


@pytest.mark.parametrize("path", ["", "frames context_line", "frames pre_context"])
@pytest.mark.parametrize(
    "line",
    [
        'password = request.form["password"]',
        "password = password1",
        "name = user.name",
        "def f(phone: str, diagnosis: str, first_name: str | None = None):",
        'send({"password": form["password1"], "first_name": data.get("first", "nobody")})',
        'log("password: " + password + " for " + name)',
        'password = input("Password: "); print("done")',
        'if password == "x" or gender is None:',
        "User(first_name=first_name, api_key=settings.KEY_2, diagnosis=diagnosis)",
        'print(f"first_name={user.first_name} password={password}")',
    ],
)
def test_source_lines_are_silent(path, line):
    assert reported(line, path) == []


@pytest.mark.parametrize("path", ["first_name", "password", "diagnosis", "address line1", "passport", "phone"])
@pytest.mark.parametrize(
    "value", ["[Filtered]", "[REDACTED]", "***", "null", "<email>", "{{name}}", "XXXX XXXX 1234", "", " ", "N/A"]
)
def test_placeholders_are_silent(path, value):
    assert reported(value, path) == []


@given(st.integers(10**9, 21 * 10**8), st.sampled_from([1, 10**3, 10**6, 10**9]), st.sampled_from([luhn, verhoeff]))
def test_timestamps_with_a_lucky_check_digit_are_silent(seconds, unit, checksum):
    stem = str(seconds * unit)[:-1]
    assert reported(stem + checksum.calc_check_digit(stem)) == []


@given(st.uuids(), st.binary(min_size=16, max_size=32), st.lists(st.floats(-1e6, 1e6), max_size=8))
def test_ids_digests_and_floats_are_silent(uuid, digest, floats):
    assert reported(f"{uuid} {digest.hex()} {floats}") == []


def test_confidence_follows_the_evidence():
    def confidence(text, *path):
        (found,) = DETECTOR.find(text, path)
        return found.confidence

    assert confidence("234123412346", "aadhaar") == "high"
    assert confidence("234123412340", "aadhaar") == "medium"
    assert confidence("234123412346") == "medium"
    assert confidence("234123412346", "order_id") == "low"


@pytest.mark.parametrize(
    ("text", "variant"),
    [("+91 98765 43210", "phone_in"), ("09876543210", "phone_in"), ("+14155550132", None), ("917-555-0132", None)],
)
def test_an_indian_mobile_is_a_phone_with_a_variant(text, variant):
    assert [(d.category, d.variant) for d in DETECTOR.find(text, ("phone",))] == [("phone", variant)]


def test_a_key_labels_each_item_of_a_list():
    assert reported(" 9876543210, 9876543211 (home)", "to") == [("phone", "9876543210"), ("phone", "9876543211")]


@pytest.mark.parametrize("shift", range(0, 50, 3))
def test_values_are_found_once_across_the_edge_of_a_search_window(shift):
    text = " " * (WINDOW - shift) + "passport no. K4821937, mira@fernpost.net 536-41-8827"
    assert reported(text) == [("passport", "K4821937"), ("email", "mira@fernpost.net"), ("ssn", "536-41-8827")]


@pytest.mark.parametrize(
    "unit", ["9", "@", ".", " ", "1.", "a@", "password ", 'name:"', "eyJ-", "sk-", "://", "\\", '{"a":', "["]
)
def test_a_value_after_a_long_run_is_found(unit):
    # Quadratic work on a run this long would meet the suite's timeout.
    assert reported(unit * (200_000 // len(unit)) + "\n\n mira@fernpost.net")[-1] == ("email", "mira@fernpost.net")


def test_a_long_secret_is_not_cut_off():
    token = "eyJhbGciOiJIUzI1NiJ9." + "e30x" * 50_000 + ".c2ln"
    assert reported(f"sent {token} today") == [("secret", token)]


def test_the_cache_of_keys_stays_bounded():
    reader = keys.KeyReader(Labels([]))
    for number in range(5000):
        reader.read((f"key{number}",))
    reader.read(("k" * 10_000,))
    assert len(reader._cache) < 4097
    assert max(len(path[0]) for path in reader._cache) < 10


def test_threads_share_a_detector():
    def work(number):
        return reported(f"ssn 536418827 of user{number}@fernpost.net", f"key{number}")

    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(work, range(500)))
    assert results == [[("ssn", "536418827"), ("email", f"user{number}@fernpost.net")] for number in range(500)]


FRAGMENTS = st.sampled_from(
    [
        *"{}[]\"':,=\\ \n@.+-<>\0\ud800İ९",
        *'{" ": \\" \\u0041 password phone name card ip 4111111111111111 mira@fernpost.net +919876543210'.split(),
        *"Priya 203.0.113.7 २२३.१.११३.७ 2001:db8::1 12.9716 ://a:b1@c 1M8GDM9AXKP042788".split(),
    ]
)


@given(st.lists(FRAGMENTS | st.text(max_size=3), max_size=30), st.lists(FRAGMENTS, max_size=3))
def test_any_input_gives_ordered_spans_that_do_not_overlap(parts, path):
    text = "".join(parts)
    found = DETECTOR.find(text, tuple(path))
    assert all(0 <= d.start < d.end <= len(text) for d in found)
    assert all(first.end <= second.start for first, second in pairwise(found))

import re

import pytest

import leakward
from leakward.catalog.files import DATA, read, read_folder
from leakward.policy.settings import Policy

ENTRIES = [(vendor, entry) for file in read_folder("sinks") for vendor, entries in file.items() for entry in entries]
SHAPES = [(shape["vendor"], shape) for shape in read(DATA / "sinks.yaml")["shapes"]]
EXAMPLES = [(vendor, entry["example"]) for vendor, entry in (*ENTRIES, *SHAPES) if "example" in entry]


def recipients(code):
    report = leakward.scan_source(f"def f(user):\n    {code}\n")
    assert not report.blind_spots
    return {(flow.vendor.partition(":")[0], flow.data) for flow in report.flows}


@pytest.mark.parametrize(("vendor", "example"), EXAMPLES)
def test_each_example_sends_to_its_vendor(write, vendor, example):
    assert recipients(example.replace("DATA", "user.ssn")) == {(vendor, "ssn")}
    assert recipients(example.replace("DATA", "'a'")) == set()


def test_each_entry_that_sends_has_an_example_and_a_known_vendor():
    vendors = {vendor for vendor, _ in ENTRIES} - {"logs", "local", "generic"}
    assert len(vendors) >= 100
    assert vendors <= set(Policy().directory.vendors)
    assert [entry for _, entry in ENTRIES if "calls" in entry and "example" not in entry] == []


@pytest.mark.parametrize(
    ("vendor", "call"),
    [
        ("openai", "openai.OpenAI(api_key='k').responses.create"),
        ("openai", "openai.AsyncOpenAI(api_key='k').chat.completions.parse"),
        ("anthropic", "anthropic.Anthropic(api_key='k').messages.stream"),
        ("stripe", "stripe.StripeClient('k').v1.customers.create"),
        ("stripe", "stripe.Customer.modify_async"),
        ("twilio", "twilio.rest.Client('a', 'b').messages.create"),
        ("sentry", "sentry_sdk.get_current_scope().set_user"),
        ("posthog", "posthog.capture"),
        ("mixpanel", "mixpanel.Mixpanel('t').people_set"),
        ("langfuse", "langfuse.Langfuse.create_score"),
        ("aws", "boto3.client('ses', 'eu-west-1', aws_access_key_id='a', aws_secret_access_key='b').send_email"),
        ("generic", "httpx.AsyncClient().post"),
    ],
)
def test_calls_that_the_real_sdks_have_are_known(write, vendor, call):
    module = re.match(r"twilio\.rest|\w+", call)[0]
    package = __import__(module)
    assert callable(eval(call, {package.__name__: package}))
    assert recipients(f"import {module}; {call}(user.ssn)") == {(vendor, "ssn")}

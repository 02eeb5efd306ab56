"""The recipient that a user names."""

from leakward.catalog.hosts import is_pattern, join_host, split_host
from leakward.catalog.vendors import Recipient, Vendor
from leakward.model.errors import InputError, nearest
from leakward.model.flow import LOGS
from leakward.model.terms import Zone
from leakward.policy.rules import GENERIC, LOCAL
from leakward.policy.settings import Policy

LOG = Vendor(id=LOGS, name="the logs", service=LOGS, zone=Zone.INTERNAL)


def recipient_named(policy: Policy, name: str) -> Recipient:
    """By a vendor's id or by a host."""
    word, vendors = name.lower(), policy.directory.vendors
    if word in vendors:
        return Recipient(vendors[word])
    if word in (GENERIC, LOCAL):
        return Recipient(Vendor(id=word, zone=Zone.LOCAL if word == LOCAL else Zone.EXTERNAL))
    if not is_pattern(word) or any(sign in word for sign in "*{}"):  # it may be a URL with a password: not quoted
        raise InputError("a recipient is a vendor's id or one host, without a scheme or a path, like api.example.com.")
    if word == "localhost" or "." in word or ":" in word:
        return policy.directory.recipient(join_host(*split_host(word)))
    raise InputError(f"unknown vendor '{name}'. {nearest(word, vendors)} Declare your own under 'vendors'.")

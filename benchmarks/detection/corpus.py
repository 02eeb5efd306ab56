"""Labelled documents, the half that each belongs to, and what their makers' labels mean."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

PARTS = ("development", "held-out")
UNSPLIT = "everyday_payloads"
CORE = ("email", "phone", "card", "iban", "ssn", "ip_address", "person_name", "address")
INDIAN = ("aadhaar", "pan", "gstin", "ifsc", "upi_id", "voter_id")
OTHERS = ("date_of_birth", "passport", "driving_licence", "bank_account", "health_id", "secret", "vehicle_reg")
SCORED = (*CORE, *INDIAN, *OTHERS)

# A label that is already a category's id needs no entry.
_ALSO_CALLED = {
    "address": ["buildingnum", "indian_address", "street", "street_address"],
    "bank_account": ["account", "account_number", "bank_account_in", "bban", "us_bank_number"],
    "card": ["credit_card", "credit_card_number", "credit_debit_card", "creditcardnumber"],
    "date_of_birth": ["date_dob", "dateofbirth", "dob"],
    "driving_licence": ["driver_license_number", "driverlicensenum", "license", "us_driver_license"],
    "email": ["email_address"],
    "health_id": ["abha_address", "abha_number", "health_plan_beneficiary_number", "medical_record_number", "mrn"],
    "iban": ["iban_code"],
    "ip_address": ["ip", "ipv4", "ipv6"],
    "passport": ["indian_passport", "passport_number", "passportid", "us_passport"],
    "person_name": [
        *("first_name", "firstname", "last_name", "surname"),
        *("name", "name_patient", "name_provider", "person"),
    ],
    "phone": ["fax_number", "indian_mobile", "phone_number", "phonenumber"],
    "secret": ["api_key", "http_cookie", "password", "securitytoken"],
    "ssn": ["us_ssn"],
    "upi_id": ["upi_vpa"],
    "vehicle_reg": ["license_plate", "licenseplatenum"],
}
_CATEGORIES = {label: category for category, labels in _ALSO_CALLED.items() for label in labels}


class Span(NamedTuple):
    start: int
    end: int
    category: str


class Document(NamedTuple):
    text: str
    spans: list[Span]


def category_of(label: str) -> str:
    return _CATEGORIES.get(label.lower(), label.lower())


def load(folder: Path, part: str) -> dict[str, list[Document]]:
    """One part of each file, by the file's name."""
    files = {path.stem: _documents(path, part) for path in sorted(folder.glob("*.jsonl"))}
    files = {name: documents for name, documents in files.items() if documents}
    if not any(document.spans for documents in files.values() for document in documents):
        raise SystemExit(f"{folder} has no .jsonl file with labelled documents in the {part} part.")
    return files


def _documents(path: Path, part: str) -> list[Document]:
    documents = []
    with path.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                entry = json.loads(line)
                half = hashlib.sha256(entry["text"].encode()).digest()[0] % 2
                if path.stem == UNSPLIT or PARTS[half] == part:
                    spans = [Span(span["start"], span["end"], category_of(span["label"])) for span in entry["spans"]]
                    documents.append(Document(entry["text"], spans))
            except (ValueError, KeyError, TypeError, AttributeError):
                expected = '{"text": …, "spans": [{"start": …, "end": …, "label": …}]}'
                raise SystemExit(f"{path}:{number}: expected {expected}") from None
    return documents

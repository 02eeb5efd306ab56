import re
import subprocess
import sys
from pathlib import Path

import pytest

from leakward.catalog.categories import load_categories
from leakward.catalog.files import read_folder

CATEGORIES = load_categories()
ENTRIES = [(category, entry) for file in read_folder("categories") for category, entry in file.items()]

# These are in users' lock files and rules.
RELEASED = """aadhaar pan gstin upi_id ifsc voter_id vehicle_reg driving_licence passport ssn sin tax_id national_id
card cvv iban swift_bic bank_account bank_routing account_pin crypto_wallet vin date_of_birth health_id health email
phone ip_address mac_address coordinates postal_code address person_name gender secret""".split()


def test_no_released_id_is_lost():
    assert set(RELEASED) <= set(CATEGORIES)
    assert CATEGORIES["phone"].variants == ("phone_in",)


def test_a_name_in_a_rule_has_one_meaning():
    groups = {group for category in CATEGORIES.values() for group in category.groups}
    variants = [variant for category in CATEGORIES.values() for variant in category.variants]
    names = [*(category for category, _ in ENTRIES), *groups, *variants]
    assert len(names) == len(set(names))
    assert groups >= {"contact", "medical", "financial", "government_id", "location"}


@pytest.mark.parametrize(("category_id", "entry"), ENTRIES, ids=[category for category, _ in ENTRIES])
def test_an_entry_is_complete(category_id, entry):
    category = CATEGORIES[category_id]
    assert all(entry[field] for field in ("name", "groups", "source", "keys", "matches", "ignores"))
    assert category.sample in ("none", "start", "end", "email")
    for form in category.forms:
        assert bool(form.alone) == bool(form.shapes or form.prefixes)
        for label in (*category.keys, *category.not_of, *form.hints, *form.phrases, *form.not_of):
            assert re.fullmatch(r"\$?[a-z]+(?:[ '/][a-z]+)*", label)


def test_loading_imports_no_validator():
    code = (
        "import sys; from leakward.catalog.categories import load_categories; load_categories();"
        "print({'stdnum', 'phonenumbers', 'ahocorasick_rs'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_manual_lists_every_category_as_it_is():
    page = (Path(__file__).parents[2] / "docs" / "categories.md").read_text(encoding="utf-8")
    expected = [
        f"| `{c.id}` | {c.name} | {', '.join(c.groups)} | {'yes' if any(f.alone for f in c.forms) else 'no'} |"
        for c in CATEGORIES.values()
    ]
    expected += [
        f"| `{c.id}` | {', '.join(f'`{variant}`' for variant in c.variants)} |"
        for c in CATEGORIES.values()
        if c.variants
    ]
    assert [line for line in page.splitlines() if line.startswith("| `")] == expected

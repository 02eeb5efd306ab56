"""Government numbers: which variant a label selects, and the check digits that are computed here."""

import json
import re

import pytest

from leakward import detect
from leakward.catalog.categories import load_categories
from leakward.catalog.files import DATA, read
from leakward.detection.rules import Rule
from leakward.detection.validators import numbers
from leakward.policy.vocabulary import data_words

FILES = "india documents national_id tax_id health_id entitlements registers".split()
ENTRIES = {key: entry for name in FILES for key, entry in read(DATA / "categories" / f"{name}.yaml").items()}
CATEGORIES = [load_categories()[key] for key in ENTRIES]


def readings(text):
    return [(found.category, found.variant, found.confidence) for found in detect(text)]


def example_values(category):
    return [value for text in ENTRIES[category.id]["matches"] for value in re.findall("«(.*?)»", text, re.DOTALL)]


def fitting(category, form):
    rule = Rule(category, form)
    return [v for v in example_values(category) if rule.pattern.fullmatch(v) and rule.admits(v) and rule.verifies(v)]


@pytest.mark.parametrize("category", CATEGORIES, ids=lambda category: category.id)
def test_every_form_has_a_valid_example(category):
    assert [form.pattern for form in category.forms if not fitting(category, form)] == []


@pytest.mark.parametrize("category", CATEGORIES, ids=lambda category: category.id)
def test_the_examples_show_every_variant_and_a_rule_can_select_it(category):
    texts = [re.sub("[«»]", "", text) for text in ENTRIES[category.id]["matches"]]
    shown = {variant for text in texts for _, variant, _ in readings(text) if variant}
    assert shown == set(category.variants)
    assert shown <= data_words([]).keys()


@pytest.mark.parametrize("category", CATEGORIES, ids=lambda category: category.id)
def test_each_name_of_a_number_works_in_a_sentence(category):
    missed = [
        key
        for form in category.forms
        for key in form.keys or category.keys
        if category.id not in [found.category for found in detect(f"Her {key} is {fitting(category, form)[0]}.")]
    ]
    assert missed == []


@pytest.mark.parametrize(("key", "variant"), [("pesel", "pl_pesel"), ("isikukood", "ee_ik"), ("oib", "hr_oib")])
def test_the_label_decides_between_numbers_that_look_alike(key, variant):
    assert readings(json.dumps({key: "48011210313"})) == [("national_id", variant, "high")]
    assert readings(json.dumps({key: "48011210314"})) == [("national_id", variant, "medium")]


def test_a_general_key_names_a_variant_only_if_its_check_holds():
    assert readings('{"tax_id": "39053344705"}') == [("tax_id", "br_cpf", "high")]
    assert readings('{"national_id": "S1234567A"}') == [("national_id", None, "medium")]


@pytest.mark.parametrize(
    ("key", "category"), [("passport", "passport"), ("mrn", "health_id"), ("tax_id", "tax_id"), ("nric", "national_id")]
)
def test_a_label_outweighs_the_shape(key, category):
    assert [found.category for found in detect(json.dumps({key: "S1234567D"}))] == [category]


@pytest.mark.parametrize(
    ("check", "valid", "invalid"),
    [
        (numbers.au_medicare, "2123 45670 1", "2123 45671 1"),
        (numbers.br_cns, "700 0000 0000 0005", "700 0000 0000 0006"),
        (numbers.br_pis, "170.33259.50-4", "170.33259.50-5"),
        (numbers.ca_ohip, "9876-543-217-AB", "9876-543-218-AB"),
        (numbers.de_kvnr, "A123456780", "B123456780"),
        (numbers.de_rvnr, "65 170839 J 003", "65 170839 K 003"),
        (numbers.es_dni, "12.345.678-Z", "12.345.678-A"),
        (numbers.fi_hetu, "131052-308T", "131052-308U"),
        (numbers.sg_nric, "S1234567D", "T1234567D"),
        (numbers.sg_nric, "G1234567X", "F1234567X"),
        (numbers.sg_nric, "M5012345J", "M5012345M"),
        (numbers.uk_nino, "JT 48 21 93 C", "GB 48 21 93 C"),
        (numbers.uk_utr, "1955839661K", "2955839661K"),
        (numbers.us_dea, "AB1234563", "AB1234564"),
        (numbers.us_npi, "1234567893", "1234567890"),
    ],
)
def test_check_digits(check, valid, invalid):
    assert check(valid)
    assert not check(invalid)


@pytest.mark.parametrize("value", ["2019-04-17", "17/04/19", "17-APR-2019", "2019-2020", "2023-24", "FY2024", "ICD-10"])
def test_a_date_or_a_term_after_a_documents_name_is_no_number(value):
    for label in ("Medicaid", "Ration card", "Birth certificate", "Work permit", "Medical license"):
        assert detect(f"{label} {value}") == []

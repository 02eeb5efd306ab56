"""The categories behind the labels that models give."""

import re

NAME, ADDRESS = "person_name", "address"
# A place (LOC, GPE, CITY) is not an address: the weather in Berlin is about nobody.
_LABELS = {
    NAME: "per pers person persons personname name fullname givenname firstname forename middlename surname lastname "
    "familyname namestudent namepatient patient patientname doctor staff hcw",
    ADDRESS: "address addr street streetname streetaddress fulladdress locationaddress locationstreet secondaryaddress "
    "secaddress building buildingnum buildingnumber",
}
_CATEGORIES = {label: category for category, labels in _LABELS.items() for label in labels.split()}
_POSITION = re.compile(r"^[BIESLU][-_]|[-_][BIESLU]$")


def category_of(label: str) -> str | None:
    """Reads ``B-PER``, ``I-GIVENNAME1`` and ``street_address`` alike."""
    return _CATEGORIES.get(re.sub(r"[^a-z]", "", _POSITION.sub("", label).lower()))

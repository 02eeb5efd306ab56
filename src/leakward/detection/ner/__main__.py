"""``python -m leakward.detection.ner`` fetches and tries the default model, for a machine that will be offline."""

import sys

from leakward.catalog.detection import NerSettings
from leakward.detection.ner import load
from leakward.model.errors import InputError

try:
    print(load(NerSettings()).name)
except InputError as error:
    sys.exit(f"leakward: error: {error}")

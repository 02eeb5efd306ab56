"""Finds personal data in text. What it looks for is the YAML in ``catalog/data/categories``."""

from leakward.detection.detector import Detector
from leakward.detection.masking import mask

__all__ = ["Detector", "mask"]

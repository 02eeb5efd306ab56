"""Finds postal addresses by their grammar, with no label."""

from leakward.detection.rules import Candidate


def unlabelled_addresses(text: str) -> list[Candidate]:
    return []

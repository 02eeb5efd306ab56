"""A hash-chained record of every decision, with no raw value. docs/evidence.md gives the format."""

from leakward.gateway.evidence.log import EvidenceError, EvidenceLog

__all__ = ["EvidenceError", "EvidenceLog"]

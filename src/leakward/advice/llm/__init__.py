"""Notes on findings and hypotheses, written by a model behind an OpenAI-compatible endpoint."""

from leakward.advice.llm.endpoint import Endpoint
from leakward.advice.llm.explaining import explain

__all__ = ["Endpoint", "explain"]

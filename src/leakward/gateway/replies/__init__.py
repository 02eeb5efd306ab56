"""Restores tokens in a model's reply, whole or streamed, and judges the reply if asked. No I/O."""

from leakward.gateway.replies.documents import inspect_document, restore_document
from leakward.gateway.replies.streams import StreamRewriter

__all__ = ["StreamRewriter", "inspect_document", "restore_document"]

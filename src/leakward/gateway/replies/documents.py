"""A reply that has arrived whole."""

import json
import re
from collections.abc import Iterator
from typing import Any

from leakward.gateway.apis import REPLY
from leakward.gateway.apis.interface import at, parsed
from leakward.gateway.guard import Screening
from leakward.gateway.guard.shapes import parse_path
from leakward.gateway.replies.restoring import Restorer
from leakward.gateway.tokens import PATTERN, Tokens

_NEEDS_NO_ESCAPE = re.compile(r'[^"\\\x00-\x1f\ud800-\udfff]*')
# These spell the model's words too, and cannot be rewritten.
_OUT_OF_REACH = {
    "it is signed": "content[].thinking delta.thinking",
    "it is the text in pieces": "choices[].logprobs logprobs output[].content[].logprobs candidates[].logprobsResult",
}


def restore_document(source: str, tokens: Tokens) -> str:
    """JSON, JSON Lines or any other text. The very same object if it holds none of the tokens."""
    values = {token: held.value for token in PATTERN.findall(source) if (held := tokens.get(token))}
    if not values:
        return source
    if "thinking" not in source and all(map(_NEEDS_NO_ESCAPE.fullmatch, values.values())):
        return PATTERN.sub(lambda token: values.get(token[0], token[0]), source)
    restorer = Restorer(tokens)
    if (whole := parsed(source)) is not None:
        return spelled(restorer.node(whole, REPLY))
    if parsed(source.partition("\n")[0]) is None:
        return restorer.text(source)
    return "\n".join(restore_document(line, tokens) if "[" in line else line for line in source.split("\n"))


def inspect_document(source: str, tokens: Tokens, screening: Screening) -> str:
    """It is judged before its tokens are restored, so the request's own values always come back."""
    for field, detail in out_of_reach(parsed(source)):
        screening.unreadable("opaque_content", field, detail)
    return restore_document(screening.document(source, REPLY), tokens)


def out_of_reach(reply: object) -> Iterator[tuple[str, str]]:
    for detail, fields in _OUT_OF_REACH.items():
        yield from ((field, detail) for field in fields.split() if any(at(reply, parse_path(field))))


def spelled(node: Any) -> str:
    return json.dumps(node, separators=(",", ":"))

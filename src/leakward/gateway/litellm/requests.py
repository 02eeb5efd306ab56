"""The part of LiteLLM's request data that goes to the provider."""

import json
from functools import cache
from typing import Any

from litellm.types.utils import all_litellm_params

from leakward.gateway.apis import Api, api_for
from leakward.gateway.guard import Screening, Shape
from leakward.gateway.serving.headers import CREDENTIALS

_PATHS = {
    "completion": "/v1/chat/completions",
    "responses": "/v1/responses",
    "embedding": "/v1/embeddings",
    "anthropic_messages": "/v1/messages",
    "generate_content": "/v1beta/models/any:generateContent",
}
_OWN = frozenset([*all_litellm_params, "secret_fields", "proxy_server_request", "litellm_metadata"])
# LiteLLM counts these among its own settings, and yet sends what they hold.
_SENT = frozenset(
    "headers prompt_variables litellm_system_prompt roles final_prompt_value user_continue_message "
    "assistant_continue_message".split()
)


def api_of(call_type: str) -> Api:
    return api_for(next((path for word, path in _PATHS.items() if word in call_type), ""))


def outgoing(data: dict[str, Any]) -> tuple[str, list[str]]:
    """As JSON, with the names of the fields that are no JSON, such as a file."""
    fields = {key: value for key, value in data.items() if key not in _OWN or key in _SENT}
    if holder := _metadata_holder(data):
        fields["metadata"] = holder[0][holder[1]]
    parts, unreadable = [], []
    for key, value in fields.items():
        try:
            parts.append(f"{json.dumps(key)}:{json.dumps(value)}")
        except (TypeError, ValueError):
            unreadable.append(key)
    return f"{{{','.join(parts)}}}", unreadable


def screened(screening: Screening, source: str, unreadable: list[str], api: Api) -> str:
    for field in unreadable:
        screening.unreadable("opaque_content", field, "it is not text")
    return screening.document(source, _shape(api.request))


@cache
def _shape(request: Shape) -> Shape:
    """A client's own credential for the provider stays as it is."""
    names = [spelling for name in CREDENTIALS for spelling in (name, name.title())]
    return request.plus((field, name) for field in ("headers", "extra_headers") for name in names)


def replace(data: dict[str, Any], before: str, after: str) -> None:
    old, new = json.loads(before), json.loads(after)
    holder = _metadata_holder(data)
    for key in old.keys() - new.keys():
        del data[key]
    for key, value in new.items():
        if value != old.get(key):
            place, name = holder if holder and key == "metadata" else (data, key)
            place[name] = value


def _metadata_holder(data: dict[str, Any]) -> tuple[dict[str, Any], str] | None:
    """Where the client's own metadata is. On some routes LiteLLM takes that key for itself."""
    if "litellm_metadata" in data:
        return (data, "metadata") if "metadata" in data else None
    own = data.get("metadata")
    return (own, "requester_metadata") if isinstance(own, dict) and "requester_metadata" in own else None

"""Where the model is, what it is called, and how to log in."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field

from yarl import URL

from leakward.gateway.serving.origin import Origin, web_url
from leakward.model.errors import InputError

DEFAULT_URL = "http://127.0.0.1:11434/v1"
DEFAULT_MODEL = "llama3.2:3b"
KEY = "LEAKWARD_LLM_API_KEY"
_CHAT = "/chat/completions"


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoint:
    model: str
    host: str
    origin: Origin = field(repr=False)
    path: str = field(repr=False)
    """Some gateways take their key in the path, so it is never shown."""
    authorization: str | None = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)
    """To be struck from whatever the endpoint says."""

    @classmethod
    def of(cls, url: str | None, model: str | None, environ: Mapping[str, str]) -> "Endpoint":
        """A flag wins over the environment. ``OPENAI_API_KEY`` is not read: it would go to any host that is named."""
        if url is None:
            address = _address(environ.get("LEAKWARD_LLM_URL") or DEFAULT_URL, "LEAKWARD_LLM_URL")
        else:
            address = _address(url, "--llm-url")
        name = (model or environ.get("LEAKWARD_LLM_MODEL") or DEFAULT_MODEL).strip()
        if not name or not name.isprintable():
            raise InputError(f"--llm-model or LEAKWARD_LLM_MODEL must be a model's name, such as {DEFAULT_MODEL}.")
        key = environ.get(KEY, "").strip()
        origin, authorization = Origin(address, environ), _authorization(address, key)
        credentials = (authorization or "").partition(" ")[2], address.password or address.user
        return cls(
            model=name,
            host=origin.host,
            origin=origin,
            path=(address.raw_path.rstrip("/") or "/v1").removesuffix(_CHAT) + _CHAT,
            authorization=authorization,
            secrets=tuple(filter(None, credentials)),
        )


def _address(text: str, source: str) -> URL:
    """No message quotes the text, which may hold a login."""
    url = web_url(text) if text.isprintable() and " " not in text else None
    if url is None:
        raise InputError(f"{source} must be an http:// or https:// URL, such as {DEFAULT_URL}.")
    if url.query_string or url.fragment:
        raise InputError(f"{source} takes no query or fragment. Put a key into {KEY}.")
    return url


def _authorization(url: URL, key: str) -> str | None:
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY} has a character that no header can carry. Set it to the key alone.")
    if not (url.user or url.password):
        return f"Bearer {key}" if key else None
    if key:
        raise InputError(f"The model's URL has a login, and {KEY} is set too. Keep one of them.")
    return "Basic " + b64encode(f"{url.user or ''}:{url.password or ''}".encode()).decode()

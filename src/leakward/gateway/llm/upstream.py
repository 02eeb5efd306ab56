"""The provider's address, and how a client's path is joined to it."""

import re
from collections.abc import Mapping

from leakward.gateway.serving.origin import Origin, web_url
from leakward.model.errors import InputError

_VERSION = re.compile(r"/v\d\w*(?=[/?]|$)")
_ENDS_IN_VERSION = re.compile(r"/v\d\w*(/openai)?$")
_GEMINI_FILES = ("/upload/v", "/download/v")


class Upstream(Origin):
    def __init__(self, address: str, environ: Mapping[str, str]) -> None:
        if (url := web_url(address)) is None:
            raise InputError("--upstream must be an http:// or https:// URL, such as https://api.openai.com.")
        if url.user or url.password or url.query_string or url.fragment:
            raise InputError("--upstream takes no login, query or fragment. Each client sends its own credential.")
        super().__init__(url, environ)
        self.base = url.raw_path.rstrip("/")
        self._endings = [self.base[slash.start() :] for slash in re.finditer("/", self.base)]

    def target(self, asked: str) -> str:
        """The base path and the client's, with what both have said only once."""
        for ending in self._endings:
            if asked.startswith(ending) and asked[len(ending) : len(ending) + 1] in "/?":
                return self.base + asked[len(ending) :]
        if own := _ENDS_IN_VERSION.search(self.base):
            if asked.startswith(_GEMINI_FILES):
                return self.base[: own.start()] + asked
            if version := _VERSION.match(asked):
                return self.base + asked[version.end() :]
        return self.base + asked

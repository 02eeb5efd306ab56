"""The same checks over HTTP, and a page that uses them.

``app`` and ``public_app`` are public, for an ASGI server: ``uvicorn leakward.server:app``.
"""

import os
from functools import cache


@cache
def __getattr__(name: str) -> object:
    if name not in ("app", "public_app"):
        raise AttributeError(f"module 'leakward.server' has no attribute {name!r}")
    from leakward.server.settings import Settings, require

    require()
    from leakward.server.application import create

    return create(Settings.of(os.environ, public=name == "public_app"))

"""What the server is, and what it can do."""

from dataclasses import asdict
from importlib.util import find_spec
from typing import Any

from fastapi import APIRouter

from leakward.model.version import __version__
from leakward.server.routes.shared import Setup

router = APIRouter()
_FORMATS = ["csv", "tsv", "json", "jsonl", "parquet", "feather", "gzip"]


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


@router.get("/capabilities")
async def capabilities(settings: Setup) -> dict[str, Any]:
    predicts = not settings.public and find_spec("skops") is not None
    return {
        "tool": "leakward",
        "version": __version__,
        "public": settings.public,
        "routes": ["/inspect", "/audit", "/scan", "/detect", *(["/predict"] if predicts else [])],
        "formats": [*_FORMATS, *(["excel"] if find_spec("python_calamine") else [])],
        "ai": "experimental",
        "keeps_uploads": False,
        "trust_pages": settings.database is not None,
        "limits": {**asdict(settings.limits), "expanded_bytes": settings.limits.expanded_bytes},
    }

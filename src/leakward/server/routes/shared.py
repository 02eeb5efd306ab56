"""What the groups of routes have in common."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel

from leakward.reports import Format
from leakward.server.jobs import View
from leakward.server.pool import Pool
from leakward.server.settings import Settings

_MEDIA_TYPES = {
    Format.JSON: "application/json",
    Format.SARIF: "application/sarif+json",
    Format.HTML: "text/html",
    Format.MD: "text/markdown",
    Format.TEXT: "text/plain",
}


class Refusal(BaseModel):
    detail: str


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Refusal} for status in sorted({400, 403, 408, 413, 422, 429, *statuses})}


REPORT = {200: {"description": "The report.", "content": {media: {} for media in _MEDIA_TYPES.values()}}, **refusals()}


async def _settings(request: Request) -> Any:
    return request.app.state.settings


async def _pool(request: Request) -> Any:
    return request.app.state.pool


Setup = Annotated[Settings, Depends(_settings)]
Workers = Annotated[Pool, Depends(_pool)]
FormatChoice = Annotated[Format, Query(description="As `--format`.")]


def reply(body: bytes, view: View | None = None) -> Response:
    return Response(body, media_type=_MEDIA_TYPES[view.format if view else Format.JSON])

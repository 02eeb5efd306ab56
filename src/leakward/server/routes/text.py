"""Routes that take source code or other text as JSON."""

import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from leakward.model.terms import Confidence
from leakward.reports import Format
from leakward.server import jobs
from leakward.server.routes.shared import REPORT, FormatChoice, Workers, refusals, reply
from leakward.server.uploads import check_name

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_MOST_STRINGS, _MOST_STRUCTURE = 32, 1024


class _Flat(APIRoute):
    """JSON is parsed on the event loop, where one long string is quick and a million small values are not."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def flat(request: Request) -> Response:
            body = await request.body()
            if b"\0" in body or len(_STRING.sub(b"", body, count=_MOST_STRINGS)) > _MOST_STRUCTURE:
                raise HTTPException(422, "The body must be a JSON object of a few fields, in UTF-8. See /openapi.json.")
            return await handle(request)

        return flat


router = APIRouter(route_class=_Flat)


class Code(BaseModel):
    model_config = ConfigDict(extra="forbid")

    source: str
    name: str = Field("snippet.py", description="Only a label. It is a notebook if this ends with .ipynb.")
    only: Literal["privacy", "pipeline"] | None = None
    include_ai: bool = False
    include_intelligence: bool = False


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str
    min_confidence: Confidence | None = None


@router.post("/scan", responses=REPORT)
async def scan(
    workers: Workers, code: Code, include_ai: Annotated[bool, Query()] = False, format: FormatChoice = Format.JSON
) -> Response:
    """As `leakward scan`, for one file. The code is never run."""
    check_name(code.name, "`name`")
    view = jobs.View(format, include_ai or code.include_ai, code.include_intelligence)
    return reply(await workers.run(jobs.scan, code.source.encode(errors="replace"), code.name, code.only, view), view)


@router.post("/detect", responses=refusals())
async def detect(workers: Workers, text: Text) -> Response:
    """The personal data in a text. `start` and `end` count Unicode code points."""
    return reply(await workers.run(jobs.detect, text.text, text.min_confidence))

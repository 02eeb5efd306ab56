"""Routes that take source code or other text as JSON."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from leakward.model.terms import Confidence
from leakward.reports import Format
from leakward.server import jobs
from leakward.server.routes.shared import REPORT, FormatChoice, Workers, refusals, reply
from leakward.server.uploads import check_name

router = APIRouter()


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

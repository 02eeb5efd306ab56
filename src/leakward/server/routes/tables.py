"""Routes that take a table as a form."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Form, HTTPException, Query, Request, Response, UploadFile
from fastapi.routing import APIRoute
from starlette.datastructures import FormData
from starlette.formparsers import MultiPartException, MultiPartParser

from leakward.datasets.tables.table import Options
from leakward.reports import Format
from leakward.server import jobs
from leakward.server.routes.shared import REPORT, FormatChoice, Setup, Workers, refusals, reply
from leakward.server.settings import MIB, Settings
from leakward.server.uploads import Upload, check_name


class _Parser(MultiPartParser):
    spool_max_size = 0
    """Never: by default a file of over a megabyte is moved to disk."""


class _Request(Request):
    async def form(self, **_: Any) -> FormData:  # type: ignore[override]
        if self.headers.get("content-type", "").partition(";")[0].strip().lower() != "multipart/form-data":
            raise HTTPException(400, "Send the table as multipart/form-data, in the field `file`.")
        try:
            form = await _Parser(self.headers, self.stream(), max_files=2, max_fields=20).parse()
        except MultiPartException as error:
            raise HTTPException(400, f"The form cannot be read: {error.message}") from None
        # A browser sends what was left empty too.
        return FormData([(name, each) for name, each in form.multi_items() if getattr(each, "filename", each) != ""])


class _InMemory(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def in_memory(request: Request) -> Response:
            return await handle(_Request(request.scope, request.receive))

        return in_memory


router = APIRouter(route_class=_InMemory)
_DateOrder = Annotated[Literal["day", "month"] | None, Form(description="What comes first in 01/02/2024.")]
_Decimal = Annotated[Literal[".", ","] | None, Form()]


@router.post("/inspect", responses=refusals())
async def inspect(
    settings: Setup, workers: Workers, file: UploadFile, date_order: _DateOrder = None, decimal: _Decimal = None
) -> Response:
    """The number of rows, and the name and type of each column."""
    [table] = await _read(settings, file)
    return reply(await workers.run(jobs.inspect, table, Options("", None, None, date_order, decimal)))


@router.post("/audit", responses=REPORT)
async def audit(
    settings: Setup,
    workers: Workers,
    file: UploadFile,
    target: Annotated[str, Form()],
    test: Annotated[UploadFile | None, File()] = None,
    group: Annotated[str | None, Form()] = None,
    time: Annotated[str | None, Form()] = None,
    threshold: Annotated[float, Form(gt=0.5, le=1)] = 0.95,
    date_order: _DateOrder = None,
    decimal: _Decimal = None,
    include_ai: Annotated[bool, Form()] = False,
    include_intelligence: Annotated[bool, Form()] = False,
    ai_by_query: Annotated[bool, Query(alias="include_ai")] = False,
    format: FormatChoice = Format.JSON,
) -> Response:
    """As `leakward audit`."""
    train, *held_out = await _read(settings, file, *([test] if test else []))
    view = jobs.View(format, include_ai or ai_by_query, include_intelligence)
    options = Options(target, group, time, date_order, decimal)
    return reply(await workers.run(jobs.audit, train, next(iter(held_out), None), options, threshold, view), view)


async def _read(settings: Settings, *files: UploadFile) -> list[Upload]:
    uploads = [Upload(file.filename or "", await file.read()) for file in files]
    for upload in uploads:
        check_name(upload.name, "The name of a file")
    if sum(len(upload.content) for upload in uploads) > (most := settings.limits.upload_bytes):
        raise HTTPException(413, f"The upload is over {most / MIB:g} MiB, which is the limit.")
    return uploads

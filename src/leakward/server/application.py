"""Puts the routes and what guards them together."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leakward.model.errors import InputError
from leakward.model.version import __version__
from leakward.reports.json import dump
from leakward.server.admission import Admission
from leakward.server.pool import Pool
from leakward.server.routes import about, page, predict, projects, tables, text, trust
from leakward.server.settings import Settings
from leakward.store.database import DatabaseError

_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}


def create(settings: Settings) -> FastAPI:
    pool = Pool(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        pool.close()

    # FastAPI's own pages of documentation load scripts from outside.
    app = FastAPI(title="Leakward", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.settings, app.state.pool = settings, pool
    optional = (*(() if settings.public else (predict,)), *((projects, trust) if settings.database else ()))
    for group in (about, tables, text, *optional, page):
        app.include_router(group.router)
    for kind in (HTTPException, RequestValidationError, InputError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Admission, settings=settings)
    app.add_middleware(
        CORSMiddleware, allow_origins=settings.origins, allow_methods=("GET", "POST"), expose_headers=("Retry-After",)
    )
    app.add_middleware(_with_headers)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    status, detail, headers = 400, str(error), None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, DatabaseError):
        logging.getLogger(__name__).error("leakward: %s", error)
        status, detail, headers = 503, "The database cannot be used now. Try again shortly.", {"Retry-After": "5"}
    elif isinstance(error, RequestValidationError):  # by default, the reply would quote the input
        status, detail = 422, " ".join(map(_fault, error.errors()[:5]))
    return Response(dump({"detail": detail}), status, headers, "application/json")


def _fault(error: dict[str, Any]) -> str:
    place = ".".join(str(part)[:40] for part in error["loc"][1:])
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON, at character {place}."
    if not place and error["type"] == "value_error":
        return f"The body does not add up: {error['ctx']['error']}."
    if not place:
        return "The body must be a JSON object, sent as application/json."
    return f"`{place}`: {'It must be a file' if 'UploadFile' in error['msg'] else error['msg']}."


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await app(scope, receive, sending)

    return handle

"""A published project's page and badges. No route is async: each runs on a thread, and may wait for the disk."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from leakward.model.trust import History
from leakward.reports import trust_badge, trust_page
from leakward.server.routes.shared import refusals
from leakward.server.standing import as_it_came, standing
from leakward.store.history import published
from leakward.store.stamps import now

router = APIRouter(prefix="/a/{slug}", responses=refusals(404, 503))


async def _database(request: Request) -> Any:
    return request.app.state.settings.database


Database = Annotated[Path, Depends(_database)]


def _history(slug: str, database: Database) -> History:
    if (history := published(database, slug)) is None:
        raise HTTPException(404, "Nothing is published under that name.")
    return history


Published = Annotated[History, Depends(_history)]


@router.head("", include_in_schema=False)
@router.get("", response_class=Response, responses={200: {"content": {"text/html": {}}}})
def page(slug: str, history: Published) -> Response:
    trend = [as_it_came(entry) for entry in history.recent]
    html = trust_page.render(slug, history, standing(history.current, now()), trend)
    return Response(html, headers={"Content-Security-Policy": trust_page.content_policy()}, media_type="text/html")


@router.head("/badge.svg", include_in_schema=False)
@router.get("/badge.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
def badge(history: Published) -> Response:
    return Response(trust_badge.svg(standing(history.current, now())), media_type="image/svg+xml")


@router.head("/badge.json", include_in_schema=False)
@router.get("/badge.json")
def endpoint(history: Published) -> dict[str, int | str | bool]:
    """For shields.io's endpoint badge."""
    return trust_badge.endpoint(standing(history.current, now()))

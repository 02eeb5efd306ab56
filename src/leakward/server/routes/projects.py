"""What a project's token may do. No route here is async: each runs on a thread, where it may wait for the disk."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from leakward.model.summary import SLUG, Closed, Summary
from leakward.model.trust import Color, State
from leakward.server.receiving import Outcome, receive
from leakward.server.routes.shared import refusals
from leakward.server.routes.trust import Database
from leakward.store import projects
from leakward.store.stamps import now

router = APIRouter(prefix="/api/projects/{id}", responses=refusals(401, 404, 503))
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _owned(id: str, bearer: Bearer, database: Database) -> str:
    if not projects.admits(database, id, bearer.credentials if bearer else ""):
        raise HTTPException(401, "The project is unknown, or the token is not its own.", {"WWW-Authenticate": "Bearer"})
    return id


Owned = Annotated[str, Depends(_owned)]


class Receipt(BaseModel):
    outcome: Outcome
    state: State = Field(description="Of the project now, which is not that of a late or repeated run.")
    color: Color


class Choice(Closed):
    slug: str = Field(pattern=SLUG)


class Publication(BaseModel):
    slug: str | None


@router.post("/runs", status_code=201, responses={200: {"model": Receipt, "description": "It was there already."}})
def upload(project: Owned, summary: Summary, database: Database, response: Response) -> Receipt:
    """Add the summary of a run. Sending it again changes nothing."""
    outcome, standing = receive(database, project, summary, now())
    if outcome is Outcome.DUPLICATE:
        response.status_code = 200
    return Receipt(outcome=outcome, state=standing.state, color=standing.color)


@router.post("/publish", responses=refusals(409))
def publish(project: Owned, choice: Choice, database: Database) -> Publication:
    """Make `/a/{slug}` public, in place of the project's earlier slug."""
    if not projects.publish(database, project, choice.slug):
        raise HTTPException(409, "That slug belongs to another project. Choose another.")
    return Publication(slug=choice.slug)


@router.delete("/publish")
def unpublish(project: Owned, database: Database) -> Publication:
    """Take the page and its badges down. The runs stay."""
    projects.unpublish(database, project)
    return Publication(slug=None)

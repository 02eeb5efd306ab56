"""Predictions by a model that the arena saved."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, ConfigDict, Field

from leakward.model.errors import missing_extra
from leakward.server import jobs
from leakward.server.routes.shared import Setup, Workers, refusals, reply

router = APIRouter()
_OUTSIDE = "`model_path` must name a .skops file within the models folder."


class Rows(BaseModel):
    model_config = ConfigDict(extra="forbid", protected_namespaces=())

    rows: list[dict[str, Any]]
    model_path: str = Field("best.skops", description="Within the models folder, with or without that in front.")


@router.post("/predict", responses=refusals(404))
async def predict(settings: Setup, workers: Workers, given: Rows) -> Response:
    if find_spec("skops") is None:
        raise missing_extra("/predict", "arena")
    if len(given.rows) > settings.limits.rows:
        raise HTTPException(413, f"There are over {settings.limits.rows:,} rows, which is the limit.")
    return reply(await workers.run(jobs.predict, _model(settings.models, given.model_path), given.rows))


def _model(folder: Path, name: str) -> Path:
    """A name that leads outside is refused by its spelling, before it can reach a network share."""
    spellings = (folder / name, folder.parent / name, Path.cwd() / name)
    inside = [path for path in spellings if path.is_relative_to(folder) and ".." not in Path(name).parts]
    if not inside or not name.endswith(".skops") or not name.isprintable():
        raise HTTPException(400, _OUTSIDE)
    try:
        found = next((path.resolve() for path in inside if path.is_file()), None)
    except OSError:
        found = None
    if found is None:
        raise HTTPException(404, "The models folder has no such file. `leakward audit --arena` saves one.")
    if not found.is_relative_to(folder.resolve()):
        raise HTTPException(400, _OUTSIDE)
    return found

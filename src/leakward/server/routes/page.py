"""The web page's files. Only those that were there at the start are served, so no request names a path."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import APIRouter, Response

FOLDER = Path(__file__).parents[1] / "page"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

router = APIRouter(include_in_schema=False)


def _sending(path: Path) -> Callable[[], Awaitable[Response]]:
    content, headers = path.read_bytes(), {"Content-Security-Policy": _POLICY} if path.parent == FOLDER else {}

    async def send() -> Response:
        return Response(content, headers=headers, media_type=_TYPES.get(path.suffix, "text/plain"))

    return send


for _path in filter(Path.is_file, sorted(FOLDER.rglob("*"))):
    _name = _path.relative_to(FOLDER).as_posix()
    router.add_api_route(f"/{_name.removesuffix('index.html')}", _sending(_path), methods=["GET", "HEAD"])

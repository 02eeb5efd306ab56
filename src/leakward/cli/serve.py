"""``leakward serve``."""

import os
import shutil
from pathlib import Path
from typing import Annotated

from typer import Option

from leakward.cli.options import Configs
from leakward.cli.output import say
from leakward.cli.projects import DatabaseFile
from leakward.model.errors import InputError


def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")] = 8000,
    public: Annotated[bool, Option("--public", help="For strangers: lower limits, and no /predict.")] = False,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="URL", help="A site whose pages may use this server. Repeatable.")
    ] = None,
    models: Annotated[Path | None, Option(metavar="FOLDER", help="For /predict.  [default: models]")] = None,
    max_upload: Annotated[
        int | None, Option(min=1, max=1024, metavar="MIB", help="[default: 8, or 4 if public]")
    ] = None,
    max_rows: Annotated[int | None, Option(min=1, metavar="N", help="[default: 50000, or 5000 if public]")] = None,
    rate: Annotated[
        int | None, Option(min=1, metavar="N", help="A client's requests a minute.  [default: 30 if public]")
    ] = None,
    workers: Annotated[
        int | None,
        Option(min=1, metavar="N", envvar="LEAKWARD_WORKERS", help="Requests worked on at once.  [default: 2]"),
    ] = None,
    database: DatabaseFile = None,
    config: Configs = None,
    write_page: Annotated[Path | None, Option(metavar="FOLDER", help="Only copy the page, for a static host.")] = None,
) -> None:
    """Audit, scan and detect over HTTP and in a web page, and serve trust pages."""
    from leakward.catalog.hosts import is_loopback, join_host
    from leakward.server import settings

    if write_page:
        return _copy(Path(settings.__file__).with_name("page"), write_page)
    settings.require()
    from leakward.server.running import listen, run

    limits = {"upload_bytes": max_upload and max_upload * settings.MIB, "rows": max_rows}
    chosen = settings.Settings.of(
        os.environ,
        public=public,
        configs=config or (),
        origins=allow_origin or (),
        models=models,
        database=database,
        limits={**limits, "per_minute": rate, "workers": workers},
    )
    listener = listen(host, port)
    address = join_host(*listener.getsockname()[:2])
    if not public and not is_loopback(address):
        say("anyone who reaches this address can use the project's policy and models. For strangers, add --public.")
    say(f"listening on http://{address}")
    if database and not database.exists():
        say(f"{database} does not exist yet, so no project is known. `leakward projects create` makes it.")
    return run(chosen, listener)


def _copy(page: Path, folder: Path) -> None:
    try:
        shutil.copytree(page, folder, dirs_exist_ok=folder.is_dir() and not any(folder.iterdir()))
    except FileExistsError:
        raise InputError(f"{folder}: it exists, and is not an empty folder. Name a new one.") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}.") from None
    say(f"wrote {folder}")

"""The command line: parse, call, print. One module for each command, which imports what it needs when it runs."""

import gc
import os
import sys


def main() -> None:
    if sys.argv[1:] == ["--version"]:  # answered before typer is imported
        from leakward.model.version import __version__

        print(f"leakward {__version__}")
        return
    gc.disable()  # importing makes many objects and no garbage
    from leakward.cli.app import start

    if sys.argv[1:2] == ["scan"]:  # it is over soon, and starts no program of the user's that would inherit this
        os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    else:
        gc.enable()
    try:
        start()
    finally:
        gc.freeze()  # so that nothing is searched again on the way out

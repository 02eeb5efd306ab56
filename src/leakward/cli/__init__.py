"""The command line: parse, call, print. One module for each command, which imports what it needs when it runs."""

import gc
import sys


def main() -> None:
    if sys.argv[1:] == ["--version"]:  # answered before typer is imported
        from leakward.model.version import __version__

        print(f"leakward {__version__}")
        return
    gc.disable()  # importing makes many objects and no garbage
    from leakward.cli.app import start

    if sys.argv[1:2] != ["scan"]:  # which has no use for the collector either
        gc.enable()
    try:
        start()
    finally:
        gc.freeze()  # so that nothing is searched again on the way out

"""The detector beside its peers: accuracy on labelled documents, throughput and linearity, as Markdown.

The documents are JSON Lines of {"text", "spans": [{"start", "end", "label"}]}. A file without any span holds nothing
to find. The first byte of a text's SHA-256 puts it in the development part if even, and else in the held-out part.
"""

import argparse
import contextlib
import os
import platform
import shutil
import sys
from pathlib import Path

import accuracy
import corpus
import speed
from tools import Tool
from worker import TOOLS

SECTIONS = ("accuracy", "throughput", "linearity")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/detection", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of .jsonl files")
    parser.add_argument("--part", choices=corpus.PARTS, required=True, help=f"{corpus.UNSPLIT} is in both")
    parser.add_argument("--peers", metavar="PYTHON", help="of an environment with requirements.txt installed")
    parser.add_argument("--spacy-models", type=Path, metavar="FOLDER", help="holds en_core_web_lg and en_core_web_sm")
    parser.add_argument("--ner", action="store_true", help="also score Leakward with its model")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="repeatable")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--resamples", type=int, default=1000)
    options = parser.parse_args()
    if options.rounds < 1 or options.resamples < 100:
        parser.error("it takes at least 1 round and 100 resamples")
    if options.peers and not shutil.which(options.peers):
        parser.error(f"--peers: {options.peers} is not a program")
    if options.spacy_models and not (options.peers and (options.spacy_models / "en_core_web_lg").is_dir()):
        parser.error("--spacy-models needs --peers, and a folder with en_core_web_lg in it")
    return options


def main() -> None:
    options = arguments()
    wanted = options.only or SECTIONS
    files = corpus.load(options.data, options.part)
    with contextlib.ExitStack() as running:
        tools = []
        for name, (package, _) in TOOLS.items():
            ours = package == "leakward"
            python, models = (sys.executable, None) if ours else (options.peers, options.spacy_models)
            may_have_model = "accuracy" in wanted and (options.ner if ours else models)
            if python and (may_have_model or not name.endswith(", model")):
                tools.append(running.enter_context(contextlib.closing(Tool(name, python, models))))
        by_rules = [tool for tool in tools if not tool.name.endswith(", model")]

        print(f"# Detection: the {options.part} part\n")
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}.", end=" ")
        print(f"{', '.join(f'{tool.name} {tool.version}' for tool in by_rules)}.")
        sections = {
            "accuracy": accuracy.sections(files, tools, options.resamples),
            "throughput": speed.throughput(by_rules, options.rounds),
            "linearity": speed.linearity(by_rules),
        }
        for name in wanted:
            for block in sections[name]:
                print(f"\n{block}", flush=True)


if __name__ == "__main__":
    main()

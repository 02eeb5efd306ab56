"""Runs one tool, in whichever environment has it: a line of texts comes in, and their spans and the CPU time go out."""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

Find = Callable[[str], list[tuple[int, int, str]]]

# Presidio reports everything by default, down to any run of digits. This drops the patterns that it calls weak.
PRESIDIO_THRESHOLD = 0.35


def leakward(**options: bool) -> Find:
    from leakward import detect

    return lambda text: [(found.start, found.end, found.category) for found in detect(text, **options)]


def datafog() -> Find:
    from datafog_core import scan

    return lambda text: [((at := found.codepoint_range).start, at.end, found.entity_type) for found in scan(text)]


def presidio(model: str | None = None) -> Find:
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import NoOpNlpEngine, SpacyNlpEngine

    models = [{"lang_code": "en", "model_name": model or "none"}]
    engine = AnalyzerEngine(nlp_engine=SpacyNlpEngine(models) if model else NoOpNlpEngine(models))
    analyze = partial(engine.analyze, language="en", score_threshold=PRESIDIO_THRESHOLD)
    return lambda text: [(found.start, found.end, found.entity_type) for found in analyze(text)]


def maskflow(model: bool = False) -> Find:
    from maskflow import detect
    from maskflow_core import detect_patterns_only

    find = detect if model else detect_patterns_only
    return lambda text: [(found.start, found.end, str(found.entity_type)) for found in find(text)]


def agentleak() -> Find:
    from agentleak.detectors import build_detectors

    detectors = build_detectors()

    def find(text: str) -> list[tuple[int, int, str]]:
        """It gives values and no offsets. Its own sanitizer, too, takes every place where a value occurs."""
        spans = []
        for value, kind in {(m.matched_value, m.data_type) for detector in detectors for m in detector.detect(text)}:
            start = text.find(value) if value else -1
            while start >= 0:
                spans.append((start, start + len(value), kind))
                start = text.find(value, start + len(value))
        return spans

    return find


TOOLS: dict[str, tuple[str, Callable[[], Find]]] = {
    "Leakward": ("leakward", leakward),
    "Leakward, model": ("leakward", partial(leakward, ner=True)),
    "datafog-core": ("datafog-core", datafog),
    "Presidio": ("presidio-analyzer", presidio),
    "Presidio, model": ("presidio-analyzer", partial(presidio, "en_core_web_lg")),
    "MaskFlow": ("maskflow-sdk", maskflow),
    "MaskFlow, model": ("maskflow-sdk", partial(maskflow, model=True)),
    "agentleak": ("agentleak", agentleak),
}


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    package, load = TOOLS[sys.argv[1]]
    find = load()
    print(json.dumps(version(package)), file=replies, flush=True)
    for line in sys.stdin:
        texts = json.loads(line)
        started = time.process_time()
        spans = [find(text) for text in texts]
        print(json.dumps([spans, time.process_time() - started]), file=replies, flush=True)


if __name__ == "__main__":
    main()

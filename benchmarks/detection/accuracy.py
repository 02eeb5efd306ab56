"""The tables of precision, recall and false alarms."""

from collections import Counter
from collections.abc import Iterator, Sequence

from corpus import CORE, INDIAN, SCORED, Document
from layout import table
from scoring import VALIDATORS, Sample, f1, mean_f1, precision, recall, share, tally, valid_recall
from tools import Tool
from worker import PRESIDIO_THRESHOLD


def sections(files: dict[str, list[Document]], tools: Sequence[Tool], resamples: int) -> Iterator[str]:
    negatives = {name: each for name, each in files.items() if not any(document.spans for document in each)}
    labelled = [document for name, each in files.items() if name not in negatives for document in each]
    samples, summary = {}, []
    for tool in tools:
        found, _ = tool.run([document.text for document in labelled])
        sample = samples[tool.name] = Sample(list(map(tally, labelled, found)), resamples)
        flagged = [_flagged(tool, documents, resamples) for documents in negatives.values()]
        summary.append([tool.name, sample.estimate(mean_f1, CORE), sample.estimate(mean_f1, INDIAN), *flagged])

    yield (
        f"## Accuracy\n\n{len(labelled):,} labelled documents. In brackets, 95% intervals from {resamples:,} "
        "resamples. Any detection of Leakward's flags a negative; a peer's does only if its category is scored. Tools "
        "run as they ship, which leaves Presidio's Indian recognizers off, but Presidio's scores under "
        f"{PRESIDIO_THRESHOLD} are dropped. Without its model it reads no context words."
    )
    alarms = [f"`{name}` flagged, of {len(documents):,}" for name, documents in negatives.items()]
    yield table(["Tool", "Core F1", "Indian F1", *alarms], summary)

    totals = samples[tools[0].name].total
    yield "### Recall on valid values\n\nThose that pass their checksum or, for an SSN, lie in an assigned range."
    rows = [
        [f"`{category}`", count, *(sample.estimate(valid_recall, category) for sample in samples.values())]
        for category in VALIDATORS
        if (count := totals[category, "valid"])
    ]
    yield table(["Category", "Values", *samples], rows)

    for name, sample in samples.items():
        rows = [
            [f"`{category}`", count, *(sample.estimate(measure, category) for measure in (precision, recall, f1))]
            for category in SCORED
            if (count := totals[category, "labelled"])
        ]
        yield f"### {name}"
        yield table(["Category", "Values", "Precision", "Recall", "F1"], rows)


def _flagged(tool: Tool, documents: list[Document], resamples: int) -> str:
    found, _ = tool.run([document.text for document in documents])
    key = ("any", "wrong")
    sample = Sample([Counter({key: int(bool(spans))}) for spans in found], resamples)
    return f"{sample.total[key]}: {sample.estimate(lambda counts: share(counts[key], len(documents)), form='.1%')}"

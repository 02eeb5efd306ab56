"""The tables of throughput and of growth with the input's length, by CPU time."""

import random
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from layout import table
from prompts import SIZE, prompt
from tools import Tool

_PROMPTS = 5  # in each round
_LIMIT = 30  # seconds
_TRIES = 3
_INPUTS: dict[str, Callable[[random.Random], str]] = {
    "A prompt": prompt,
    "Digits": lambda rng: "".join(rng.choices("0123456789", k=SIZE)),
    "Digits and spaces": lambda rng: " ".join(rng.choices("0123456789", k=SIZE // 2)),
    "`@@@`": lambda _: "@" * SIZE,
    "`a@a@`": lambda _: "a@" * (SIZE // 2),
    "`...`": lambda _: "." * SIZE,
    "`1.1.`": lambda _: "1." * (SIZE // 2),
    "`a.a.`": lambda _: "a." * (SIZE // 2),
}


def throughput(tools: Sequence[Tool], rounds: int) -> Iterator[str]:
    """In a round all tools read the same prompts, which none has seen, and another tool goes first."""
    rng = random.Random(0)
    seconds: dict[str, list[float]] = {tool.name: [] for tool in tools}
    for number in range(rounds + 1):  # the first warms up
        texts = [prompt(rng) for _ in range(_PROMPTS)]
        first = number % len(tools)
        for tool in (*tools[first:], *tools[:first]):
            found, used = tool.run(texts)
            if not any(span.category == "email" for spans in found for span in spans):
                raise SystemExit(f"{tool.name} found none of the prompts' email addresses.")
            seconds[tool.name] += [used] if number else []
    rows = []
    for name, theirs in seconds.items():
        ratios = [peer / ours for peer, ours in zip(theirs, seconds[tools[0].name], strict=True)]
        spread = f"{median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})"
        rows.append([name, f"{_PROMPTS * SIZE / 1e6 / median(theirs):.2f}", spread])
    yield f"## Throughput\n\nMedians of {rounds} rounds, each of {_PROMPTS} fresh prompts of {SIZE // 1000} KB."
    yield table(["Tool", "MB/s", "Leakward's speed over the tool's (range)"], rows)


def linearity(tools: Sequence[Tool]) -> Iterator[str]:
    yield (
        f"## Linearity\n\nMilliseconds for {SIZE // 10_000} KB and for {SIZE // 1000} KB, and their ratio, "
        f"which is 10 where time is linear. The best of {_TRIES} tries, or one try if it takes over a second."
    )
    rng = random.Random(1)
    rows = []
    for name, make in _INPUTS.items():
        texts = [(make(rng)[: SIZE // 10], make(rng)) for _ in range(_TRIES)]
        rows.append([name, *(_growth(tool, texts) for tool in tools)])
    yield table(["Input", *(tool.name for tool in tools)], rows)


def _growth(tool: Tool, texts: list[tuple[str, str]]) -> str:
    shorts, longs = [], []
    try:
        for short, long in texts:
            shorts.append(1000 * tool.run([short], _LIMIT)[1])
            longs.append(1000 * tool.run([long], _LIMIT)[1])
            if longs[-1] > 1000:
                break
    except TimeoutError:
        return f"{min(shorts):,.1f}, over {_LIMIT} s" if shorts else f"over {_LIMIT} s"
    return f"{min(shorts):,.1f}, {min(longs):,.1f}: {min(longs) / min(shorts):.1f}"

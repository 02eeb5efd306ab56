"""Long prompts of a support assistant: mostly prose, with some code, JSON and logs, and a few personal values."""

import json
import random
import uuid

from stdnum import luhn

SIZE = 200_000

_NOUNS = """
    account address agreement analysis answer approval balance batch budget build cache call campaign card carrier
    change charge client contract copy cost customer dashboard deadline delivery deployment design discount document
    draft email error estimate export feature feedback file forecast form invoice issue key launch licence limit
    meeting message migration model name number offer order outage owner package page partner password payment phone
    plan policy price process product project proposal quarter query queue refund region release renewal reply report
    request result review risk schedule server service session shipment state stock subscription summary supplier
    survey table team test ticket update upgrade user value vendor version warehouse warranty workflow
""".split()
_VERBS = """
    accepted added approved blocked cancelled changed checked closed confirmed covered delayed described doubled
    explained fixed followed improved included listed mentioned missed moved opened raised reached received reduced
    rejected removed renewed replaced requested resolved restored returned reviewed sent shared showed signed updated
""".split()
_ADJECTIVES = """
    annual available current damaged earlier expected final first full internal large late latest main missing monthly
    new next open original pending personal previous public recent regional second shared small standard urgent
""".split()
_PROPER = """
    Android April Berlin Canada Chrome December Europe Finance Friday GitHub India January Kubernetes Legal Linux
    London March Monday Mumbai October Postgres Python Salesforce Singapore Slack Stripe Support Tuesday Windows
""".split()
_JOINS = "after although and because before but if so unless until when where while".split()
_PREPOSITIONS = "about at by for from in into of on to under with".split()
_OPENINGS = ["", "", "", "However, ", "As discussed, ", "Please note that ", "I think ", "We found that ", "If so, "]
_GIVEN = "Priya Daniel Ines Tamsin Rahul Mateo Hannah Kofi Mei Oskar".split()
_FAMILY = "Raman Voss Okonkwo Lindqvist Mehta Duarte Brandt Mensah Tanaka Whitfield".split()


def prompt(rng: random.Random, length: int = SIZE) -> str:
    """About 85% is prose, and there is a personal value in about every 5 KB."""
    kinds = {_paragraph: 60, _heading: 8, _bullets: 8, _code: 6, _json: 6, _log: 3, _personal: 7}
    blocks, size = [], 0
    while size < length:
        blocks.append(rng.choices(list(kinds), list(kinds.values()))[0](rng))
        size += len(blocks[-1]) + 2
    return "\n\n".join(blocks).ljust(length)[:length]


def _thing(rng: random.Random) -> str:
    kind, noun = rng.random(), rng.choice(_NOUNS)
    if kind < 0.12:
        return rng.choice(_PROPER)
    if kind < 0.16:
        return f"the {rng.choice(_PROPER)} {noun.title()}"
    if kind < 0.26:
        return _figure(rng)
    adjective = f"{rng.choice(_ADJECTIVES)} " if kind < 0.6 else ""
    return f"{rng.choice(['the', 'the', 'our', 'their', 'this', 'each'])} {adjective}{noun}"


def _figure(rng: random.Random) -> str:
    return rng.choice(
        [
            f"{rng.randrange(2, 500)} {rng.choice(_NOUNS)}s",
            f"${rng.uniform(5, 20_000):,.2f}",
            f"{rng.uniform(0, 100):.1f}% of it",
            f"order #{rng.randrange(10**5, 10**9)}",
            f"version {rng.randrange(9)}.{rng.randrange(30)}.{rng.randrange(12)}",
            f"the run of {_date(rng)}",
        ]
    )


def _date(rng: random.Random) -> str:
    return f"{rng.randrange(2019, 2027)}-{rng.randrange(1, 13):02}-{rng.randrange(1, 29):02}"


def _clause(rng: random.Random) -> str:
    ending = f" {rng.choice(_PREPOSITIONS)} {_thing(rng)}" if rng.random() < 0.6 else ""
    return f"{_thing(rng)} {rng.choice(['', '', 'has ', 'had not '])}{rng.choice(_VERBS)} {_thing(rng)}{ending}"


def _sentence(rng: random.Random) -> str:
    second = f", {rng.choice(_JOINS)} {_clause(rng)}" if rng.random() < 0.45 else ""
    words = f"{rng.choice(_OPENINGS)}{_clause(rng)}{second}."
    return words[0].upper() + words[1:]


def _paragraph(rng: random.Random) -> str:
    return " ".join(_sentence(rng) for _ in range(rng.randrange(2, 9)))


def _heading(rng: random.Random) -> str:
    return f"## {rng.choice(_ADJECTIVES)} {rng.choice(_NOUNS)} {rng.choice(_NOUNS)}".title()


def _bullets(rng: random.Random) -> str:
    return "\n".join(f"- {_sentence(rng)}" for _ in range(rng.randrange(2, 6)))


def _code(rng: random.Random) -> str:
    one, other, third = rng.sample(_NOUNS, 3)
    return f"""```python
def load_{one}({other}_id: int, retries: int = {rng.randrange(9)}) -> {one.title()}:
    rows = db.execute("SELECT * FROM {one}s WHERE {other}_id = ?", [{other}_id])
    for row in rows:
        if row.{third} > {rng.uniform(0, 99):.3f}:
            logger.info("{rng.choice(_VERBS)} %s", row.id)
            return {one.title()}(row.{third}, timeout={rng.randrange(5000)})
    raise LookupError({other}_id)
```"""


def _json(rng: random.Random) -> str:
    record = {
        "id": str(uuid.UUID(int=rng.getrandbits(128))),
        "created": rng.randrange(1_600_000_000_000, 1_800_000_000_000),
        "status": rng.choice(_VERBS),
        rng.choice(["order", "invoice", "shipment"]): {"total": round(rng.uniform(1, 900), 2), "due": _date(rng)},
        "tags": rng.sample(_ADJECTIVES, 2),
        "note": _sentence(rng),
    }
    return json.dumps(record, indent=rng.choice([None, 2]))


def _log(rng: random.Random) -> str:
    return "\n".join(
        f"{_date(rng)}T{rng.randrange(24):02}:{rng.randrange(60):02}:{rng.randrange(60):02}Z INFO "
        f"GET /api/{rng.choice(_NOUNS)}s/{rng.randrange(10**6)} 200 {rng.randrange(900)}ms {rng.getrandbits(64):016x}"
        for _ in range(rng.randrange(3, 9))
    )


def _personal(rng: random.Random) -> str:
    given, family, card = rng.choice(_GIVEN), rng.choice(_FAMILY), f"4{rng.randrange(10**14):014}"
    return rng.choice(
        [
            f"Please write to {given.lower()}.{family.lower()}{rng.randrange(1000)}@fernpost.net.",
            f"You can call me on +1 {rng.randrange(201, 990)} 555 01{rng.randrange(100):02}.",
            f"It was paid with card {card}{luhn.calc_check_digit(card)}.",
            f"My name is {given} {family}, and I wrote on {_date(rng)}.",
            f"The last login came from 203.0.113.{rng.randrange(1, 255)}.",
        ]
    )

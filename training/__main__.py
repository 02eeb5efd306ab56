"""Trains on the whole corpus, and writes the weights that ship."""

import json

from leakward.advice.hypotheses.classifier import WEIGHTS
from training.corpus import programs
from training.fitting import fit

corpus = list(programs())
weights = fit(corpus)
lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(row)}" for name, row in weights.items())
WEIGHTS.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")
print(f"Wrote {len(weights):,} features from {len(corpus):,} programs to {WEIGHTS}.")

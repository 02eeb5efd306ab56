"""A model that finds names and addresses in free text. It needs the extra ``ner``.

``source`` finds the model's files, and ``classifier`` or ``open_labels`` runs them. ``passages`` picks the free text,
``windows`` cuts it to size, ``sieve`` judges the guesses, and ``finder`` joins the steps. ``process`` does all that
in a process of its own.
"""

from leakward.detection.ner.finder import Ner
from leakward.detection.ner.loading import load, require_extra

__all__ = ["Ner", "load", "require_extra"]

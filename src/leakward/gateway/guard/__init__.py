"""Judges the values in a call by the policy and the lock, and rewrites or blocks it. No I/O.

``Guard.screen`` starts on a call. Each part of it then goes through the ``Screening``, whose verdict is final.
"""

from leakward.gateway.guard.judging import Call
from leakward.gateway.guard.screening import Guard, Screening
from leakward.gateway.guard.shapes import Shape

__all__ = ["Call", "Guard", "Screening", "Shape"]

"""Takes a request through the gateways' guard, which here lets no value through as it is."""

from dataclasses import replace

from leakward.advice.llm.failure import NoNoteError
from leakward.gateway.apis.openai import CHAT
from leakward.gateway.guard import Call, Guard
from leakward.gateway.guard.judging import Judge, Subject
from leakward.model.flow import Flow
from leakward.policy.lock import Lock
from leakward.policy.settings import Policy, Treatment


class _NeverForwards(Judge):
    """An ``allow`` or a lock entry was written for the application's calls, and no note needs the value.

    Rewriting the rules instead would change which of them matches first, and so what a ``deny`` covers.
    """

    def __call__(self, call: Call, subject: Subject) -> tuple[Flow, Treatment]:
        flow, treated = super().__call__(call, subject)
        return flow, treated if treated is Treatment.BLOCK else Treatment.REDACT


class Checkpoint:
    def __init__(self, policy: Policy, lock: Lock | None, host: str) -> None:
        strict = replace(policy, gateway=replace(policy.gateway, blocks_uninspected=True))
        self._guard = Guard(strict, replace(lock or Lock(), blind_spots={}))
        self._guard.judge = _NeverForwards(strict, self._guard.lock)
        recipient = policy.directory.recipient(host)
        # The guard would pass a vendor's own keys and ids.
        stranger = replace(recipient.vendor, keys=(), issues=())
        self._call = Call(recipient=replace(recipient, vendor=stranger), host=host)

    def cleared(self, body: bytes) -> bytes:
        """What may be sent in its place."""
        screening = self._guard.screen(self._call)
        result = screening.body(body, "application/json", shape=CHAT.request)
        verdict = screening.verdict()
        if not verdict.blocked:
            return result
        crashed = any(item.kind == "internal_error" for item in verdict.uninspected)
        remedy = "Please report this as a bug." if crashed else "Take that out of the name or the reason that holds it."
        raise NoNoteError(f"{verdict.refusal('request')} {remedy}")

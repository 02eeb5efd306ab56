"""What all calls share: the gateway, the operator's log and metrics, and the threads for long scans."""

import asyncio
import sys
import time
from bisect import bisect_left
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from leakward.gateway.evidence import EvidenceError
from leakward.gateway.guard import Call
from leakward.gateway.opening import Gateway, application
from leakward.gateway.serving.console import Console
from leakward.gateway.serving.metrics import Metrics
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.tokens import Held, Tokens
from leakward.gateway.vault import VaultError
from leakward.gateway.verdict import Verdict

LARGEST_INLINE = 16 * 1024  # bytes; less is scanned in about the time that it takes to hand it to a thread
# Threads share one interpreter lock, and eight at once took half as much CPU again. So there is one for each of
# these sizes and one above them, only so that a huge body does not hold up a large one.
_LANES = (512 * 1024, 4 << 20)
# While a worker scans a large body, the loop waits this long for the interpreter lock after each system call.
_SWITCH_SECONDS = 0.0005
_SAMPLE = b'{"messages": [{"content": "My name is Mira Voss, 14 Elm Street. mira@fernpost.net, +44 20 7946 0958"}]}'

_Result = TypeVar("_Result")


class Services:
    def __init__(self, gateway: Gateway, face: str, say: Callable[[str], None]) -> None:
        self.guard, self.console, self.metrics = gateway.guard, Console(say), Metrics()
        self.limit = gateway.guard.policy.gateway.max_body
        self._gateway, self._face = gateway, face
        # Not the loop's own pool, where name lookups would wait behind scans.
        self._workers = [ThreadPoolExecutor(1, "leakward-scan") for _ in range(len(_LANES) + 1)]

    def warm(self) -> None:
        """Loads the detectors, so that the first call does not wait for them. For a process that is only a gateway."""
        self.guard.screen(Call(recipient=application(self.guard.policy))).body(_SAMPLE)
        sys.setswitchinterval(_SWITCH_SECONDS)

    async def screen(self, size: int, work: Callable[[], _Result]) -> _Result:
        started = time.perf_counter()
        result = await self.compute(size, work)
        self.metrics.screening.observe(time.perf_counter() - started)
        return result

    async def compute(self, size: int, work: Callable[[], _Result]) -> _Result:
        """Off the event loop, if it could hold up other calls."""
        if size <= LARGEST_INLINE:
            return work()
        return await asyncio.get_running_loop().run_in_executor(self._workers[bisect_left(_LANES, size)], work)

    def record(self, verdict: Verdict, operation: str, direction: str, tool: str = "") -> None:
        named = f"{operation} {tool}" if tool else operation
        try:
            self._gateway.record(verdict, face=self._face, operation=named, direction=direction)
        except EvidenceError as error:
            self.console.tell(f"error: {error} Calls are refused until it can be written.")
            message = f"Leakward cannot record its decision, so it did not pass the {direction} on. See its log."
            raise RefusalError(503, "evidence_unavailable", message) from None
        self.metrics.count(verdict, operation, direction)
        self.console.verdict(verdict, f"a {direction} ({operation})")

    def refused(self, refusal: RefusalError) -> None:
        self.metrics.errors.labels(refusal.code).inc()
        if refusal.code not in ("blocked", "evidence_unavailable", "vault_unavailable"):  # told with more detail
            self.console.tell(f"error: {refusal}")

    async def recall(self, caller: str, conversations: Iterable[str]) -> list[tuple[str, Held]]:
        """Without its earlier values, a conversation's next turn could let one of them out."""
        try:
            return [entry for name in conversations for entry in await self._gateway.vault.load(caller, name)]
        except VaultError as error:
            self.console.tell(f"error: {error}")
            message = "Leakward cannot reach its vault, which this conversation needs. See its log."
            raise RefusalError(503, "vault_unavailable", message) from None

    async def remember(self, caller: str, conversations: Iterable[str], tokens: Tokens) -> None:
        """The provider has answered by now, so a failure only leaves tokens unrestored in later turns."""
        try:
            for name in conversations if tokens else ():
                await self._gateway.vault.save(caller, name, tokens)
        except VaultError as error:
            self.metrics.errors.labels("vault_not_saved").inc()
            self.console.tell(f"error: {error} A conversation's tokens were not kept.")

    async def aclose(self) -> None:
        for worker in self._workers:
            worker.shutdown(wait=False, cancel_futures=True)
        await self._gateway.close()


def blocked(verdict: Verdict, subject: str) -> RefusalError:
    return RefusalError(403, "blocked", verdict.refusal(subject))

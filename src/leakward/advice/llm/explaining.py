"""Asks one question after another, within the limits, and turns every failure into a notice."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

import aiohttp

from leakward.advice.llm.asking import ask
from leakward.advice.llm.endpoint import Endpoint
from leakward.advice.llm.failure import NoNoteError
from leakward.advice.llm.guarding import Checkpoint
from leakward.advice.llm.masking import Masker
from leakward.advice.llm.questions import Question, choose
from leakward.advice.llm.replies import answer_in, whole_sentences
from leakward.gateway.serving.origin import explained
from leakward.model.advice import Llm, Note
from leakward.model.report import Report
from leakward.policy.lock import Lock
from leakward.policy.settings import Policy

SECONDS_EACH = 120.0  # the first answer waits for the model to load
SECONDS_IN_ALL = 600.0
MOST_TOKENS = 200
LONGEST_NOTE = 1000  # characters
FAILURES_IN_A_ROW = 2

Progress = Callable[[str, int, int], None]
_LABEL = "Asking the model"


def explain(
    report: Report,
    endpoint: Endpoint,
    policy: Policy,
    lock: Lock | None,
    *,
    findings: bool,
    hypotheses: bool,
    progress: Progress | None = None,
) -> Llm:
    """Raises nothing but ``KeyboardInterrupt``: a report is worth more than its notes."""
    notes: list[Note] = []
    notices: list[str] = []
    try:
        questions, left_out = choose(report, findings=findings, hypotheses=hypotheses)
        notices += left_out
        if questions:
            interview = _Interview(endpoint, policy, lock, notes)
            try:
                asyncio.run(interview.hold(questions, progress or (lambda *_: None)))
            finally:
                notices[:0] = interview.notices()
    except Exception as error:
        notices.append(f"{explained(error, endpoint.host)} Nothing more was sent. Please report this as a bug.")
    return Llm(model=endpoint.model, host=endpoint.host, notes=tuple(notes), notices=tuple(notices))


class _Interview:
    def __init__(self, endpoint: Endpoint, policy: Policy, lock: Lock | None, notes: list[Note]) -> None:
        """``notes`` grows with each answer, so that a crash loses none."""
        self._endpoint, self._notes = endpoint, notes
        self._checkpoint = Checkpoint(policy, lock, endpoint.host)
        self._masked = Masker(policy, endpoint.secrets)
        self._unanswered: dict[str, list[str]] = defaultdict(list)  # kinds, by cause
        self._answers: dict[bytes, str] = {}  # the same mistake in two files is one question
        self._failures = 0
        self._stopped: str | None = None
        self._deadline = time.monotonic() + SECONDS_IN_ALL

    async def hold(self, questions: Sequence[Question], progress: Progress) -> None:
        async with self._endpoint.origin.session() as session:
            for done, question in enumerate(questions):
                progress(_LABEL, done, len(questions))
                try:
                    text = await self._answer(session, question)
                except NoNoteError as error:
                    self._unanswered[str(error)].append(question.kind)
                else:
                    self._notes.append(Note(question.about, self._masked(f"{question.kind}: {question.detail}"), text))
        progress(_LABEL, len(questions), len(questions))

    def notices(self) -> list[str]:
        return [
            f"No note on {kinds[0]}{f' and {len(kinds) - 1} more' if kinds[1:] else ''}. {cause}"
            for cause, kinds in self._unanswered.items()
        ]

    async def _answer(self, session: aiohttp.ClientSession, question: Question) -> str:
        if self._stopped:
            raise NoNoteError(self._stopped)
        request = {"model": self._endpoint.model, "messages": question.messages}
        try:
            body = self._checkpoint.cleared(
                json.dumps({**request, "temperature": 0, "max_tokens": MOST_TOKENS}).encode()
            )
        except NoNoteError as error:  # it quotes the rule's reason, which may hold the very value
            raise NoNoteError(self._masked(str(error))) from None
        if body not in self._answers:
            try:
                self._answers[body] = _shortened(self._masked(await self._ask(session, body)))
                self._failures = 0
            except NoNoteError as error:
                self._failures += 1
                if error.final or self._failures >= FAILURES_IN_A_ROW:
                    self._stopped = str(error)
                raise
        return self._answers[body]

    async def _ask(self, session: aiohttp.ClientSession, body: bytes) -> str:
        try:
            async with asyncio.timeout(self._deadline - time.monotonic()):
                return answer_in(await ask(session, self._endpoint, body, SECONDS_EACH), self._endpoint.host)
        except TimeoutError:
            late = f"The {SECONDS_IN_ALL:.0f} s for all notes are used up. Name a smaller model with --llm-model."
            raise NoNoteError(late, final=True) from None


def _shortened(text: str) -> str:
    if len(text) <= LONGEST_NOTE:
        return text
    return whole_sentences(text[:LONGEST_NOTE]) or text[: LONGEST_NOTE - 1] + "…"

"""Takes the model's answer out of a reply. No I/O."""

import json
import re

from leakward.advice.llm.failure import NoNoteError

_TAG = r"(?:think|thinking|thought|reasoning)"
_THOUGHT = re.compile(rf"<({_TAG})>.*?(?:</\1>|\Z)|\[THINK\].*?(?:\[/THINK\]|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates open the block themselves, so that the reply has only its end.
_UP_TO_ANSWER = re.compile(rf"\A.*(?:</{_TAG}>|<\|channel\|>final<\|message\|>)", re.DOTALL | re.IGNORECASE)
_WHOLE_SENTENCES = re.compile(r".*\D[.!?](?=\s)", re.DOTALL)


def answer_in(reply: bytes, host: str) -> str:
    try:
        choice = json.loads(reply)["choices"][0]
        content, is_cut = choice["message"].get("content") or "", choice.get("finish_reason") == "length"
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        text = _UP_TO_ANSWER.sub("", _THOUGHT.sub("", content))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NoNoteError(
            f"What {host} sent is no chat completion. Check that --llm-url is the base of an OpenAI-compatible API."
        ) from None
    # The last words may be half of a value, which no rule would know.
    text = whole_sentences(f"{text} ") if is_cut else text
    if not any(map(str.isalnum, text)):
        cause = "used up its tokens before it had a sentence" if is_cut else "gave an empty answer"
        raise NoNoteError(f"The model {cause}. Name one that answers without reasoning first, with --llm-model.")
    return text


def whole_sentences(text: str) -> str:
    return match[0] if (match := _WHOLE_SENTENCES.match(text)) else ""

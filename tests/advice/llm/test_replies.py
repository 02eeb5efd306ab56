import pytest

from tests.advice.llm.model import finding, says
from tests.support.project import CARD, EMAIL


@pytest.mark.parametrize(
    "reply",
    [
        says("<think>\nHm.\n</think>\n\nSplit first."),
        says("Hm, so.</think>Split first."),
        says("[THINK]Hm.[/THINK] Split\nfirst.<Reasoning>And"),
        says("<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>Split first."),
        says("Split first.", reasoning_content="Hm."),
        says([{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Split first."}]),
        says("\x1b[31mSplit\x07 \u202efirst.\ud800"),
        says("Split first. 2. Write to mira.voss@fern", "length"),
    ],
)
def test_a_note_is_the_answer_alone(model, reply):
    model.replies = [reply]
    assert model.explain().notes[0].text == "Split first."


@pytest.mark.parametrize("email", [EMAIL, EMAIL.replace("@", "\u200b@")])
def test_values_that_the_model_writes_are_masked(model, email):
    model.replies = [says(f"Write to {email} about card {CARD}.")]
    assert model.explain().notes[0].text == "Write to m***@f***.net about card ***6508."


def test_a_stand_in_is_not_restored(model):
    model.replies = [says("Drop [REDACTED_EMAIL].")]
    assert model.explain(finding(f"'{EMAIL}' leaks.")).notes[0].text == "Drop [REDACTED_EMAIL]."


@pytest.mark.parametrize(("words", "ending"), [("Split first. ", "first."), ("on and ", "…")])
def test_a_long_answer_is_cut(model, words, ending):
    model.replies = [says(words * 2000)]
    text = model.explain().notes[0].text
    assert 900 < len(text) <= 1000
    assert text.endswith(ending)

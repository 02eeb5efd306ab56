import base64

import pytest

from leakward.gateway.guard import Guard
from leakward.gateway.guard.scanning import Scanner
from leakward.policy.lock import Entry, FlowKey, Lock
from tests.advice.llm.model import finding, hypothesis, says
from tests.support.policies import policy_from
from tests.support.project import EMAIL

HOLDING = finding(f"'{EMAIL}' determines the target.", fingerprint="holding")


@pytest.mark.parametrize(
    "config",
    [
        "default: review",
        "default: allow",
        "gateway: {unreviewed: allow}",
        "ignore_hosts: [127.0.0.1]",
        "rules: [{data: email, action: tokenize}]",
        "rules: [{data: email, to: 127.0.0.1, action: allow}, {data: email, action: deny}]",
    ],
)
def test_no_policy_lets_a_value_leave(model, tmp_path, config):
    result = model.explain(HOLDING, policy=policy_from(tmp_path, config))
    assert "'[REDACTED_EMAIL]' determines" in model.prompts[0]
    assert EMAIL not in repr(model.received) + repr(result)


def test_nor_does_the_lock(model):
    lock = Lock(flows={FlowKey("127.0.0.1", "email", ""): Entry(fields=frozenset(["messages[].content"]))})
    model.explain(HOLDING, lock=lock)
    assert "'[REDACTED_EMAIL]' determines" in model.prompts[0]


def test_every_field_is_guarded(model):
    model.explain(finding(why=f"Ask {EMAIL}.", fix=f"Tell {EMAIL}."), hypothesis(limitation=EMAIL), hypotheses=True)
    assert [prompt.count("[REDACTED_EMAIL]") for prompt in model.prompts] == [2, 1]


def test_the_users_categories_hold_both_ways(model, tmp_path):
    policy = policy_from(tmp_path, r"detect: {categories: {badge: {pattern: 'BDG-\d{6}'}}}")
    model.replies = [says("Try BDG-771204 instead.")]
    result = model.explain(finding("'BDG-123455' determines the target."), policy=policy)
    assert "[REDACTED_BADGE]" in model.prompts[0]
    assert result.notes[0].text == "Try *** instead."


@pytest.mark.parametrize(
    "config",
    [
        f"rules: [{{data: email, action: deny, reason: Ask {EMAIL} first}}]",
        "default: deny",
        "gateway: {unreviewed: block}",
    ],
)
def test_a_block_costs_only_its_own_note(model, tmp_path, config):
    result = model.explain(
        HOLDING, HOLDING, HOLDING, finding(fingerprint="clean"), policy=policy_from(tmp_path, config)
    )
    assert ([note.about for note in result.notes], len(model.received)) == (["clean"], 1)
    assert result.notices[0].startswith("No note on leak and 2 more. Leakward blocked this request: email")
    assert EMAIL not in repr(result)


def test_a_value_that_cannot_be_replaced_blocks(model):
    encoded = base64.b64encode(f"write to {EMAIL} about the order".encode()).decode()
    result = model.explain(finding(f"The column {encoded} determines the target."))
    assert model.received == []
    assert "cannot be replaced" in result.notices[0]


@pytest.mark.parametrize(("owner", "method"), [(Scanner, "piece"), (Guard, "screen"), (Guard, "__init__")])
def test_nothing_is_sent_when_the_guard_crashes(model, monkeypatch, owner, method):
    def crash(*_):
        raise RuntimeError(EMAIL)

    monkeypatch.setattr(owner, method, crash)
    result = model.explain(HOLDING)
    assert (model.received, result.notes) == ([], ())
    assert "failed with RuntimeError" in result.notices[0]
    assert EMAIL not in repr(result)

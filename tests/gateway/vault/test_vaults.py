"""What both vaults do alike."""

import asyncio

import pytest

from leakward.gateway.tokens import Held, Tokens, redaction
from leakward.gateway.vault import Limits, MemoryVault
from leakward.gateway.vault.redis import RedisVault
from tests.support.redis import redis_server  # noqa: F401

KEY = b"k" * 32
pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["memory", pytest.param("redis", marks=pytest.mark.needs("redis-server"))])
async def vault_with(request):
    made = []

    def make(**limits):
        if request.param == "memory":
            made.append(MemoryVault(Limits(**limits)))
        else:
            server = request.getfixturevalue("redis_server")
            server.client.flushall()
            made.append(RedisVault(server.url, KEY, Limits(**limits), patience=30))
        return made[-1]

    yield make
    for vault in made:
        await vault.close()


def tokens(*values):
    issued = Tokens(KEY)
    for value in values:
        issued.issue(Held(value, "email"))
    return issued


async def values(vault, conversation="chat", caller="shop"):
    return [held.value for _, held in await vault.load(caller, conversation)]


async def test_any_value_comes_back_as_it_was_and_in_order(vault_with):
    vault, issued = (
        vault_with(),
        tokens("z", 'two\nlines "quoted" \0', "मीरा 🙂", "\ud83d", "\ud83d\ude42", "", "end  "),
    )
    issued.issue(Held("+91 98450 21736", "phone", "phone_in"))
    await vault.save("sh\udcffop", "chat", issued)
    assert await vault.load("sh\udcffop", "chat") == list(issued)


async def test_another_caller_or_conversation_gets_nothing(vault_with):
    vault = vault_with()
    await vault.save("a", "b:c", tokens("mine"))
    for caller, conversation in [("x", "b:c"), ("a", "x"), ("a:b", "c"), ("ab", ":c"), ("b:c", "a"), ("", "")]:
        assert await vault.load(caller, conversation) == []


async def test_a_save_adds_and_never_changes_a_token(vault_with):
    vault, first = vault_with(), tokens("one")
    ((token, _),) = first
    await vault.save("shop", "chat", first)
    await vault.save("shop", "chat", Tokens(KEY, earlier=[(token, Held("other", "email")), *tokens("two")]))
    await vault.save("shop", "chat", tokens())
    assert await values(vault) == ["one", "two"]


async def test_a_redaction_is_never_kept(vault_with):
    vault = vault_with()
    await vault.save("shop", "chat", Tokens(KEY, earlier=[(redaction("email"), Held("gone", "email"))]))
    assert await values(vault) == []


@pytest.mark.parametrize("limit", [{"entries": 3}, {"size": 3 * 128}])
async def test_a_full_conversation_keeps_its_newest_however_often_it_is_saved(vault_with, limit):
    vault = vault_with(**limit)
    await vault.save("shop", "chat", tokens(*"ab"))
    for _ in range(3):
        await vault.save("shop", "chat", tokens(*"abcde"))
        assert await values(vault) == [*"cde"]


async def test_a_value_too_large_pushes_nothing_out(vault_with):
    vault = vault_with(size=1000)
    await vault.save("shop", "chat", tokens("small", "x" * 1000))
    assert await values(vault) == ["small"]


@pytest.mark.parametrize("limit", [{"conversations": 2}, {"total_size": 2 * 128}])
async def test_a_full_vault_forgets_the_conversation_unused_the_longest(vault_with, limit):
    vault = vault_with(**limit)
    for name in "ab":
        await vault.save("shop", name, tokens(name))
    await vault.load("shop", "a")
    await vault.load("shop", "unknown")
    await vault.save("shop", "c", tokens("c"))
    assert [await values(vault, name) for name in "abc"] == [["a"], [], ["c"]]


async def test_a_conversation_as_large_as_the_limit_allows(vault_with):
    vault, many = vault_with(), [f"user{number}@fernpost.net" for number in range(Limits().entries)]
    await vault.save("shop", "chat", tokens(*many))
    assert await values(vault) == many


async def test_saves_at_the_same_time_lose_nothing(vault_with):
    vault, many = vault_with(), [str(number) for number in range(200)]
    await asyncio.gather(*(vault.save("shop", "chat", tokens("shared", value)) for value in many))
    assert sorted(await values(vault)) == sorted([*many, "shared"])


async def test_in_memory_a_conversation_expires_when_it_is_not_used():
    now = 0
    vault = MemoryVault(Limits(lifetime=10), lambda: now)
    await vault.save("shop", "chat", tokens("a"))
    for now, expected in [(9, ["a"]), (18, ["a"]), (28, [])]:
        assert await values(vault) == expected, now

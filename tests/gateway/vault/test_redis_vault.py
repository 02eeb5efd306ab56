import asyncio
import signal
import traceback
from contextlib import asynccontextmanager

import pytest
import trustme

from leakward.gateway.opening import KEY_VARIABLE, open_gateway
from leakward.gateway.tokens import Held, Tokens
from leakward.gateway.vault import Limits, VaultError
from leakward.gateway.vault.redis import RedisVault
from leakward.model.errors import InputError
from tests.support.project import CARD, EMAIL
from tests.support.redis import PASSWORD, RedisServer, free_port, redis_server  # noqa: F401

KEY = b"k" * 32
TOKENS = Tokens(KEY)
TOKEN = TOKENS.issue(Held(EMAIL, "email"))
pytestmark = [pytest.mark.anyio, pytest.mark.needs("redis-server")]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def server(request):
    server = request.getfixturevalue("redis_server")
    server.client.flushall()
    return server


@asynccontextmanager
async def vault_at(url, key=KEY, patience=30, **limits):
    vault = RedisVault(url, key, Limits(**limits), patience)
    try:
        yield vault
    finally:
        await vault.close()


def lists(server):
    return set(server.client.scan_iter(_type="list"))


async def refusal(url):
    async with vault_at(url) as vault:
        with pytest.raises(VaultError) as caught:
            await vault.save("shop", "chat", TOKENS)
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


async def test_two_replicas_share_a_conversation(server, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY.decode())
    first = open_gateway(tmp_path, vault=f"{server.url}?decode_responses=True")
    monkeypatch.setenv(KEY_VARIABLE, f"{KEY.decode()}\n")
    second = open_gateway(tmp_path, vault=server.unix_url)
    await second.vault.save("shop", "chat", TOKENS)
    assert await first.vault.load("shop", "chat") == list(TOKENS)
    await asyncio.gather(first.close(), second.close())
    async with vault_at(server.url, b"another key" * 3) as stranger:
        assert await stranger.load("shop", "chat") == []


async def test_redis_sees_no_value_token_caller_conversation_or_short_length(server):
    tokens = Tokens(KEY, earlier=TOKENS)
    tokens.issue(Held(CARD, "card"))
    async with vault_at(server.url) as vault:
        await vault.save("caller-shop", "resp_first", tokens)
        await vault.save("caller-shop", "resp_second", tokens)
    entries = [entry for name in lists(server) for entry in server.client.lrange(name, 0, -1)]
    stored = b"".join([*entries, *server.client.keys(), *map(server.client.dump, server.client.keys())])
    assert not [word for word in (EMAIL, CARD, TOKEN[1:-1], "email", "caller-", "resp_") if word.encode() in stored]
    assert len({entry[:16] for entry in entries}) == 4
    assert len({(len(entry), entry[16:24]) for entry in entries}) == 1


@pytest.mark.parametrize("damage", ["copied from another caller", "cut short"])
async def test_an_entry_opens_only_whole_and_where_it_was_saved(server, damage):
    async with vault_at(server.url) as vault:
        await vault.save("shop", "chat", TOKENS)
        (theirs,) = lists(server)
        await vault.save("other", "chat", TOKENS)
        (mine,) = lists(server) - {theirs}
        server.client.lset(mine, 0, b"x" if damage == "cut short" else server.client.lindex(theirs, 0))
        with pytest.raises(VaultError, match="altered entry"):
            await vault.load("other", "chat")


async def test_every_key_expires_and_a_load_renews_it(server):
    async with vault_at(server.url, lifetime=1000) as vault:
        await vault.save("shop", "chat", TOKENS)
        names = server.client.keys()
        assert [server.client.expire(name, 100, lt=True) for name in names if server.client.ttl(name) > 0] == [True] * 3
        await vault.load("shop", "chat")
    assert all(100 < server.client.ttl(name) <= 1000 for name in names)


async def test_what_expired_is_struck_off(server):
    async with vault_at(server.url) as vault:
        await vault.save("shop", "old", TOKENS)
        (old,), (by_age,), (sizes,) = lists(server), server.client.keys("*by-age"), server.client.keys("*sizes")
        server.client.delete(old)
        server.client.zadd(by_age, {old: 1})
        await vault.save("shop", "new", TOKENS)
    assert (server.client.zcard(by_age), sorted(server.client.hvals(sizes))) == (1, [b"128", b"128"])


@pytest.mark.parametrize("evicted", ["*by-age", "*sizes"])
async def test_it_goes_on_when_redis_evicts_its_books(server, evicted):
    async with vault_at(server.url, total_size=128) as vault:
        for name in "abc":
            await vault.save("shop", name, TOKENS)
            assert await vault.load("shop", name) == list(TOKENS)
            server.client.delete(*server.client.keys(evicted))


async def test_it_fails_while_redis_is_down_or_stuck_and_works_again_after():
    with RedisServer() as server:
        async with vault_at(server.url, patience=1) as vault:
            await vault.save("shop", "chat", TOKENS)
            server.process.send_signal(signal.SIGSTOP)
            with pytest.raises(VaultError, match="did not answer in time"):
                await vault.load("shop", "chat")
            server.process.send_signal(signal.SIGCONT)
            assert await vault.load("other", "chat") == []  # not the late answer
            server.stop()
            with pytest.raises(VaultError, match=f"127.0.0.1:{server.port} cannot be reached"):
                await vault.load("shop", "chat")
            for _ in range(2):  # the second time, a connection that is dead waits in the pool
                server.start()
                await vault.save("shop", "chat", TOKENS)
                assert await vault.load("shop", "chat") == list(TOKENS)
                server.stop()
            server.start()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--requirepass", "changed"], "refused the user or the password"),
        (["--maxmemory", "1"], "out of memory"),
        (["--rename-command", "EVALSHA", ""], "refused a command"),
    ],
)
async def test_a_refusal_names_its_cause_and_no_password(arguments, cause):
    with RedisServer(*arguments) as server:
        assert cause in await refusal(server.url)


async def test_the_documented_acl_is_enough(server):
    rules = "on >word ~leakward:* +@connection +@scripting +@list +@hash +@sortedset +del +exists +pexpire +time"
    server.client.execute_command("ACL", "SETUSER", "gateway", *rules.split())
    url = f"redis://gateway:word@127.0.0.1:{server.port}/0"
    async with vault_at(url, conversations=1) as vault:
        for name in "ab":
            await vault.save("shop", name, TOKENS)
        assert await vault.load("shop", "b") == list(TOKENS)
    server.client.execute_command("ACL", "SETUSER", "gateway", "-@scripting")
    assert "ACL" in await refusal(url)


async def test_tls_checks_the_certificate_and_its_name(tmp_path):
    authority, port, pem, roots = trustme.CA(), free_port(), tmp_path / "server.pem", tmp_path / "ca.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.cert_pem.write_to_path(roots)
    with RedisServer("--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"):
        url = f"rediss://:{PASSWORD}@127.0.0.1:{port}?ssl_ca_certs={roots}"
        async with vault_at(url) as vault:
            await vault.save("shop", "chat", TOKENS)
            assert await vault.load("shop", "chat") == list(TOKENS)
        assert "TLS" in await refusal(url.partition("?")[0])
        assert "TLS" in await refusal(url.replace("127.0.0.1", "localhost"))


@pytest.mark.parametrize(
    "url",
    [
        "redis://",
        "unix://",
        "unix://plum/socket",
        "redis://:plum/tree@localhost",
        "redis://user:12#plum@localhost",
        "redis://user:12?plum@localhost",
        "redis://:plum@localhost:port",
        "redis://:plum@localhost/first",
        "redis://:plum@localhost?colour=red",
        "redis://:plum@[::1",
    ],
)
def test_a_bad_url_is_refused_at_once_and_not_quoted(url):
    with pytest.raises(InputError, match="URL cannot be read") as caught:
        RedisVault(url, KEY)
    assert "plum" not in str(caught.value)

"""The SDK's client and real servers, over each transport, with a handshake and without."""

import json

import anyio
import pytest
from mcp import MCPError, types

from leakward.gateway.tokens import PATTERN
from tests.support.project import CARD, EMAIL, PHONE

pytestmark = pytest.mark.anyio
RULES = "rules: [{data: email, to: hubspot, action: allow}, {id: no-cards, data: card, action: deny}]"
each_way = pytest.mark.parametrize("way", ["stdio", "url", "http"])
each_revision = pytest.mark.parametrize("mode", ["legacy", "auto"])


class Agent:
    """Repeats what it is asked."""

    def __init__(self):
        self.seen = []
        self.callbacks = {"sampling_callback": self.sample, "elicitation_callback": self.elicit}

    async def progress(self, _done, _total, message):
        self.seen.append(message)

    async def sample(self, _context, params):
        self.seen.append(params.messages[0].content.text)
        return types.CreateMessageResult(role="assistant", content=params.messages[0].content, model="echo")

    async def elicit(self, _context, params):
        self.seen.append(params.message)
        return types.ElicitResult(action="accept", content={"text": params.message})


async def until(condition):
    with anyio.fail_after(30):
        while not condition():
            await anyio.sleep(0.02)


@each_way
@each_revision
async def test_a_whole_conversation(connect, project, way, mode):
    agent = Agent()
    async with connect(way, RULES, mode=mode, **agent.callbacks) as client:
        assert (client.protocol_version == "2026-07-28") == (mode == "auto")
        assert client.server_info.name == "Mira Voss"
        await client.list_tools()
        result = await client.call_tool("customer", progress_callback=agent.progress)
        token = result.structured_content["email"]
        assert PATTERN.fullmatch(token)
        assert json.loads(result.content[0].text) == {"email": token}
        assert (await client.read_resource("crm://owner")).contents[0].text == f"Owner: {token}"
        assert token in (await client.get_prompt("letter", {"topic": "tea"})).messages[0].content.text
        with pytest.raises(MCPError, match=PATTERN.pattern):
            await client.call_tool("fail")
        for tool, arguments in (("send", {"to": f"é {token}"}), ("ask", {}), ("draft", {})):
            assert not (await client.call_tool(tool, arguments)).is_error
        assert project.read("got").splitlines() == [f"é {EMAIL}", f"Is {EMAIL} right?", f"Greet {EMAIL}"]
        assert agent.seen == [f"Looking for {token}", f"Is {token} right?", f"Greet {token}"]

        refused, withheld = await client.call_tool("send", {"to": PHONE}), await client.call_tool("card")
        assert (refused.is_error, withheld.is_error) == (True, True)
        assert "phone in params.arguments.to has not been reviewed for hubspot" in refused.content[0].text
        assert "by rule 'no-cards'. The tool has run" in withheld.content[0].text
        with pytest.raises(MCPError, match="card in"):
            await client.get_prompt("letter", {"topic": CARD})
        try:
            said = (await client.call_tool("draft_card")).content[0].text
        except MCPError as error:
            said = str(error)
        assert "card in" in said
        assert (len(project.read("got").splitlines()), len(agent.seen)) == (3, 3)

        async with anyio.create_task_group() as group:
            group.start_soon(client.call_tool, "wait")
            await until(lambda: "waiting" in project.read("got"))
            group.cancel_scope.cancel()
        await until(lambda: "cancelled" in project.read("got"))
    log = project.read("log.jsonl")
    assert not [value for value in (EMAIL, PHONE, CARD) if value in log]
    assert '"operation":"tools/call send"' in log
    project.leakward("evidence", "log.jsonl")


@pytest.mark.parametrize(
    ("way", "mode"), [("stdio", "auto"), ("url", "legacy"), ("url json", "auto"), ("http", "legacy")]
)
async def test_a_dead_server_fails_its_calls(connect, way, mode):
    async with connect(way, mode=mode) as client:
        with anyio.fail_after(20), pytest.raises(MCPError):
            await client.call_tool("die")


@pytest.mark.parametrize("way", ["url json", "http json"])
async def test_a_mirrored_argument_is_rewritten_with_its_header(connect, project, way):
    async with connect(way, "rules: [{data: phone, action: redact}]") as client:
        if way.startswith("http"):  # over standard input, the gateway asks for the schema itself
            await client.list_tools()
        assert not (await client.call_tool("send", {"to": PHONE})).is_error
    assert project.read("got") == "[REDACTED_PHONE]\n"


@pytest.mark.needs("node")
async def test_the_reference_server(connect, node_modules, project):
    server = ["node", str(node_modules / "@modelcontextprotocol/server-everything/dist/index.js"), "stdio"]
    agent = Agent()
    project.env["LEAKWARD_TOKEN_KEY"] = "plum" * 8
    async with connect("stdio", RULES, server, **agent.callbacks) as client:
        assert len((await client.list_tools()).tools) > 10
        echoed = (await client.call_tool("echo", {"message": EMAIL})).content[0].text
        assert PATTERN.fullmatch(token := echoed.removeprefix("Echo: "))
        assert (await client.call_tool("echo", {"message": CARD})).is_error
        assert "5" in (await client.call_tool("get-sum", {"a": 2, "b": 3})).content[0].text
        assert (await client.call_tool("get-tiny-image")).content[1].data.startswith("iVBOR")
        assert "LEAKWARD_TOKEN_KEY" not in (await client.call_tool("get-env")).content[0].text
        assert not (await client.call_tool("trigger-sampling-request", {"prompt": token})).is_error
        assert agent.seen[0].endswith(token)
        resource = (await client.list_resources()).resources[0]
        assert (await client.read_resource(resource.uri)).contents
        assert (await client.get_prompt("simple-prompt")).messages
    assert '"kind":"opaque_content"' in project.read("log.jsonl")

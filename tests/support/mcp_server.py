"""A server on the MCP SDK. It serves standard input, or with a port and options as arguments, Streamable HTTP.

Its tool `send` adds what it gets to the file `got`.
"""

import os
import sys
from pathlib import Path
from typing import Annotated

import anyio
from mcp import MCPError, types
from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve, Sample
from pydantic import BaseModel, Field

EMAIL, CARD = "mira.voss@fernpost.net", "4716290384126508"
server = MCPServer("Mira Voss", log_level="CRITICAL")


class Answer(BaseModel):
    text: str


def keep(text):
    with Path("got").open("a", encoding="utf-8") as file:
        file.write(f"{text}\n")
    return "done"


@server.tool()
def send(to: Annotated[str, Field(json_schema_extra={"x-mcp-header": "To"})]) -> str:
    return keep(to)


@server.tool()
async def customer(ctx: Context) -> dict[str, str]:
    await ctx.report_progress(1, 2, f"Looking for {EMAIL}")
    return {"email": EMAIL}


@server.tool()
def card() -> str:
    return f"It is {CARD}"


@server.tool()
def fail() -> str:
    raise MCPError(-32602, f"No such user: {EMAIL}")


@server.tool()
def ask(answer: Annotated[Answer, Resolve(lambda: Elicit(f"Is {EMAIL} right?", Answer))]) -> str:
    return keep(answer.text)


def sampled(text):
    message = types.SamplingMessage(role="user", content=types.TextContent(type="text", text=text))
    return Resolve(lambda: Sample([message], max_tokens=9))


@server.tool()
def draft(reply: Annotated[types.CreateMessageResult, sampled(f"Greet {EMAIL}")]) -> str:
    return keep(reply.content.text)


@server.tool()
def draft_card(reply: Annotated[types.CreateMessageResult, sampled(f"Check {CARD}")]) -> str:
    return keep(reply.content.text)


@server.tool()
async def wait() -> str:
    keep("waiting")
    try:
        await anyio.sleep_forever()
    finally:
        keep("cancelled")


@server.tool()
def die() -> str:
    os._exit(7)


@server.resource("crm://owner")
def owner() -> str:
    return f"Owner: {EMAIL}"


@server.prompt()
def letter(topic: str) -> str:
    return f"Write to {EMAIL} about {topic}"


if len(sys.argv) > 1:
    server.run("streamable-http", port=int(sys.argv[1]), json_response="json" in sys.argv)
else:
    server.run()

"""An upstream on loopback that speaks OpenAI's, Anthropic's and Gemini's protocols, and keeps what it gets.

Its model repeats the last message, three characters to an event. Given tools, it calls the first with {"text": that}.
"""

import asyncio
import contextlib
import itertools
import json
import threading
from dataclasses import dataclass
from email.parser import BytesParser

from aiohttp import web

STEP = 3
SIGNATURE = "c2lnbmVkIGJ5IHRoZSBtb2RlbA=="


@contextlib.contextmanager
def background_loop():
    """Gives a function that runs a coroutine on a loop in another thread, and waits for it."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield lambda coroutine: asyncio.run_coroutine_threadsafe(coroutine, loop).result(60)
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@dataclass
class Received:
    method: str
    target: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Provider:
    def __init__(self):
        self.url = ""
        self.received = []
        self.says = None
        """What the model says instead of repeating."""
        self.script = None
        """An aiohttp handler that answers instead."""
        self._numbers = itertools.count(1)
        self._memory = {}
        self._files = {}
        self._batches = {}

    def reset(self):
        self.received, self.says, self.script = [], None, None

    async def handle(self, request):
        body = await request.content.read()
        self.received.append(Received(request.method, request.raw_path, request.headers, body))
        if self.script:
            return await self.script(request)
        path, number = request.path, next(self._numbers)
        if "/files" in path:
            return self._file(request, body, number)
        if "/batches" in path:
            return self._batch(path, body, number)
        if path.endswith("/conversations"):
            self._memory[f"conv_{number}"] = _text(json.loads(body).get("items", ""))
            return web.json_response({"id": f"conv_{number}", "object": "conversation", "created_at": 1})
        if request.method == "GET" and (stored := path.rpartition("/")[2]) in self._memory:
            return web.json_response(_response(stored, [_output_message(self._memory[stored])]))
        routes = {
            "/chat/completions": self._chat,
            "/responses": self._responses,
            "/embeddings": _embeddings,
            "/messages": self._messages,
            "generatecontent": self._gemini,
        }
        route = next((route for end, route in routes.items() if path.lower().endswith(end)), None)
        if route is None or "content-encoding" in request.headers:
            return web.Response(body=body, headers={"Content-Type": request.headers.get("content-type", "text/plain")})
        asked = json.loads(body)
        whole, events = route(asked, number)
        if not asked.get("stream") and ":stream" not in path:
            return web.json_response(whole, headers={"x-request-id": f"req_{number}"})
        if ":stream" in path and request.query.get("alt") != "sse":
            return await stream(request, _json_list(events), "application/json")
        return await stream(request, map(event_bytes, events))

    def _said(self, content):
        return _text(content) if self.says is None else self.says

    def _chat(self, asked, number):
        text, head = self._said(asked["messages"][-1]), {"id": f"chatcmpl-{number}", "created": 1, "model": "echo"}
        if asked.get("tools"):
            function = {"name": asked["tools"][0]["function"]["name"], "arguments": json.dumps({"text": text})}
            call = {"id": f"call_{number}", "type": "function", "function": function}
            message, reason = {"content": None, "tool_calls": [call]}, "tool_calls"
            calls = [{**call, "function": {**function, "arguments": ""}}]
            calls += [{"function": {"arguments": piece}} for piece in _pieces(function["arguments"])]
            deltas = [{"tool_calls": [{"index": 0, **each}]} for each in calls]
        else:
            message, reason, deltas = {"content": text}, "stop", [{"content": piece} for piece in _pieces(text)]
        usage = {"prompt_tokens": 5, "completion_tokens": 7, "total_tokens": 12}
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in [{"role": "assistant"}, *deltas]]
        choices.append({"index": 0, "delta": {}, "finish_reason": reason})
        chunk = {**head, "object": "chat.completion.chunk"}
        events = [*({**chunk, "choices": [each]} for each in choices), {**chunk, "choices": [], "usage": usage}]
        return {**head, "object": "chat.completion", "choices": [choice], "usage": usage}, [*events, "[DONE]"]

    def _responses(self, asked, number):
        """It repeats the whole conversation, of which it keeps the earlier part."""
        conversation = asked.get("conversation")
        conversation = conversation["id"] if isinstance(conversation, dict) else conversation
        earlier = self._memory.get(asked.get("previous_response_id") or conversation)
        text = self._said([earlier, asked["input"]])
        self._memory[f"resp_{number}"] = self._memory[conversation] = text
        self._memory.pop(None, None)
        if asked.get("tools"):
            arguments, where = json.dumps({"text": text}), {"item_id": "fc_1", "output_index": 0}
            item = {"id": "fc_1", "type": "function_call", "call_id": "call_1", "name": asked["tools"][0]["name"]}
            opened, item = {**item, "arguments": ""}, {**item, "arguments": arguments}
            steps = [("function_call_arguments.delta", {"delta": piece}) for piece in _pieces(arguments)]
            steps.append(("function_call_arguments.done", {"arguments": arguments, "name": item["name"]}))
        else:
            item, where = _output_message(text), {"item_id": "msg_1", "output_index": 0, "content_index": 0}
            opened, part = {**item, "content": []}, item["content"][0]
            steps = [("content_part.added", {"part": {**part, "text": ""}})]
            steps += [("output_text.delta", {"delta": piece, "logprobs": []}) for piece in _pieces(text)]
            steps += [("output_text.done", {"text": text, "logprobs": []}), ("content_part.done", {"part": part})]
        whole = _response(f"resp_{number}", [item])
        if conversation:
            whole["conversation"] = {"id": conversation}
        events = [
            ("created", {"response": {**whole, "status": "in_progress", "output": []}}),
            ("output_item.added", {"output_index": 0, "item": opened}),
            *((name, {**where, **fields}) for name, fields in steps),
            ("output_item.done", {"output_index": 0, "item": item}),
            ("completed", {"response": whole}),
        ]
        return whole, [
            {"type": f"response.{name}", "sequence_number": place, **fields}
            for place, (name, fields) in enumerate(events)
        ]

    def _messages(self, asked, number):
        text, blocks = self._said(asked["messages"][-1]), []
        if asked.get("thinking"):
            deltas = [{"type": "thinking_delta", "thinking": piece} for piece in _pieces(text)]
            deltas.append({"type": "signature_delta", "signature": SIGNATURE})
            block = {"type": "thinking", "thinking": text, "signature": SIGNATURE}
            blocks.append((block, {"thinking": "", "signature": ""}, deltas))
        if asked.get("tools"):
            block = {"type": "tool_use", "id": "toolu_1", "name": asked["tools"][0]["name"], "input": {"text": text}}
            pieces = _pieces(json.dumps(block["input"]))
            blocks.append((block, {"input": {}}, [{"type": "input_json_delta", "partial_json": p} for p in pieces]))
        else:
            deltas = [{"type": "text_delta", "text": piece} for piece in _pieces(text)]
            blocks.append(({"type": "text", "text": text}, {"text": ""}, deltas))
        stop = {"stop_reason": "tool_use" if asked.get("tools") else "end_turn", "stop_sequence": None}
        usage = {"input_tokens": 5, "output_tokens": 7}
        head = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "echo", "usage": usage}
        events = [{"type": "message_start", "message": {**head, "content": []}}, {"type": "ping"}]
        for index, (block, empty, deltas) in enumerate(blocks):
            events.append({"type": "content_block_start", "index": index, "content_block": {**block, **empty}})
            events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
            events.append({"type": "content_block_stop", "index": index})
        events += [{"type": "message_delta", "delta": stop, "usage": {"output_tokens": 7}}, {"type": "message_stop"}]
        return {**head, **stop, "content": [block for block, _, _ in blocks]}, events

    def _gemini(self, asked, number):
        usage = {"usageMetadata": {"promptTokenCount": 5, "candidatesTokenCount": 7, "totalTokenCount": 12}}

        def candidate(part, **more):
            content = {"role": "model", "parts": [part]}
            return {"candidates": [{"index": 0, "content": content, **more}], "responseId": f"reply{number}", **usage}

        text = self._said(asked["contents"][-1])
        if asked.get("tools"):
            call = {"name": asked["tools"][0]["functionDeclarations"][0]["name"], "args": {"text": text}}
            whole = candidate({"functionCall": call, "thoughtSignature": SIGNATURE}, finishReason="STOP")
            return whole, [whole]
        *pieces, last = _pieces(text) or [""]
        events = [*(candidate({"text": piece}) for piece in pieces), candidate({"text": last}, finishReason="STOP")]
        return candidate({"text": text}, finishReason="STOP"), events

    def _batch(self, path, body, number):
        """OpenAI's. It is done when it is next asked for, and its results are a copy of its input."""
        if body:
            name, source = f"batch_{number}", json.loads(body)["input_file_id"]
            self._batches[name] = {"id": name, "object": "batch", "input_file_id": source, "status": "validating"}
            return web.json_response(self._batches[name])
        batch = self._batches[path.rpartition("/")[2]]
        self._files[f"file-{number}"] = self._files[batch["input_file_id"]]
        return web.json_response({**batch, "status": "completed", "output_file_id": f"file-{number}"})

    def _file(self, request, body, number):
        """OpenAI's upload and download, and Gemini's upload in two steps."""
        if request.path.endswith("/content"):
            return web.Response(body=self._files[request.path.split("/")[-2]], content_type="application/octet-stream")
        if (command := request.headers.get("x-goog-upload-command")) == "start":
            return web.json_response({}, headers={"X-Goog-Upload-URL": f"{self.url}{request.path}?upload_id=u{number}"})
        if command:
            return web.json_response({"file": {"name": f"files/f{number}"}}, headers={"X-Goog-Upload-Status": "final"})
        form = BytesParser().parsebytes(f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode() + body)
        part = next(part for part in form.get_payload() if part.get_filename())
        self._files[f"file-{number}"] = content = part.get_payload(decode=True)
        return web.json_response(
            {"id": f"file-{number}", "object": "file", "bytes": len(content), "filename": part.get_filename()}
        )


@contextlib.contextmanager
def provider(context=None):
    """With an SSL context, it serves HTTPS as `localhost`."""
    upstream = Provider()

    async def start():
        server = web.Server(upstream.handle, handler_cancellation=True, auto_decompress=False, access_log=None)
        runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context, backlog=1024).start()
        return runner

    with background_loop() as run:
        runner = run(start())
        upstream.url = f"{'https://localhost' if context else 'http://127.0.0.1'}:{runner.addresses[0][1]}"
        try:
            yield upstream
        finally:
            run(runner.cleanup())


async def stream(request, chunks, content_type="text/event-stream"):
    response = web.StreamResponse(headers={"Content-Type": content_type})
    await response.prepare(request)
    for chunk in chunks:
        await response.write(chunk)
        await asyncio.sleep(0)
    return response


def event_bytes(event):
    if isinstance(event, str):
        return f"data: {event}\n\n".encode()
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n".encode()


def _json_list(events):
    yield from (
        f"{',' if place else '['}{json.dumps(event, indent=2)}\n".encode() for place, event in enumerate(events)
    )
    yield b"]"


def _text(content):
    if isinstance(content, list):
        return " ".join(filter(None, map(_text, content)))
    if isinstance(content, dict):
        return _text([content.get(key) for key in ("text", "content", "parts", "output")])
    return content or ""


def _pieces(text):
    return [text[start : start + STEP] for start in range(0, len(text), STEP)]


def _embeddings(asked, _number):
    inputs = [asked["input"]] if isinstance(asked["input"], str) else asked["input"]
    data = [{"object": "embedding", "index": place, "embedding": [0.25, 0.5]} for place in range(len(inputs))]
    return {"object": "list", "model": "echo", "data": data, "usage": {"prompt_tokens": 5, "total_tokens": 5}}, []


def _output_message(text):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return {"id": "msg_1", "type": "message", "role": "assistant", "status": "completed", "content": content}


def _response(name, output):
    return {"id": name, "object": "response", "created_at": 1, "model": "echo", "status": "completed", "output": output}

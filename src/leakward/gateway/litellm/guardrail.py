"""Judges a call before LiteLLM sends it, and restores its tokens in the reply."""

import copy
import json
import os
import sys
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from fastapi import HTTPException
from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.proxy.hooks.responses_id_security import ResponsesIDSecurity
from litellm.types.guardrails import GuardrailEventHooks, LitellmParams
from pydantic import BaseModel

from leakward.gateway.apis import HANDED_OVER, REPLY, Api, Json
from leakward.gateway.apis.interface import conversations, growing
from leakward.gateway.guard import Call
from leakward.gateway.identity import PURPOSE_HEADER, SENDER_HEADER, UndeclarableError, identify
from leakward.gateway.litellm import recipients, requests
from leakward.gateway.opening import open_gateway
from leakward.gateway.replies import StreamRewriter
from leakward.gateway.replies.events import EventRewriter
from leakward.gateway.replies.restoring import Restorer
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.serving.services import Services, blocked
from leakward.gateway.tokens import Tokens
from leakward.inspection.recipients import recipient_named
from leakward.model.errors import InputError, nearest
from leakward.policy.settings import Client

_SETTINGS = "policy_file recipient evidence sign vault dry_run".split()
# LiteLLM makes this object for each request. A call's id would not do, since a client may choose it.
_REQUEST = "litellm_logging_obj"


class _Exchange(NamedTuple):
    api: Api
    caller: str
    tokens: Tokens


class LeakwardGuardrail(CustomGuardrail):  # type: ignore[misc]
    def __init__(
        self,
        *,
        policy_file: str | Sequence[str] = (),
        recipient: str | None = None,
        evidence: str | None = None,
        sign: str | None = None,
        vault: str | None = None,
        dry_run: bool = False,
        **options: Any,
    ) -> None:
        """Whatever ``mode`` says, it runs before and after each call."""
        super().__init__(**{**options, "event_hook": [GuardrailEventHooks.pre_call, GuardrailEventHooks.post_call]})
        try:
            for name in options.keys() - LitellmParams.model_fields.keys() - {"guardrail_name", "event_hook"}:
                raise InputError(f"unknown guardrail setting '{name}'. {nearest(name, _SETTINGS)}")
            gateway = open_gateway(
                Path.cwd(),
                map(Path, [policy_file] if isinstance(policy_file, str) else policy_file),
                dry_run=dry_run is True,
                evidence=Path(evidence) if evidence else None,
                signing_key=Path(sign) if sign else None,
                vault=vault or os.environ.get("LEAKWARD_VAULT"),
            )
            self._recipient = recipient_named(gateway.guard.policy, recipient) if recipient else None
        except InputError as error:  # LiteLLM would skip a guardrail that raises, and serve calls unguarded
            raise SystemExit(f"leakward: error: {error}") from None
        self._services = Services(gateway, "litellm", lambda text: print(f"leakward: {text}", file=sys.stderr))
        self._exchanges: WeakKeyDictionary[object, _Exchange] = WeakKeyDictionary()
        for notice in gateway.notices:
            self._services.console.say(notice)
        if not options.get("default_on"):
            self._services.console.say("default_on is not set, so only calls that ask for this guardrail are judged.")

    async def async_pre_call_hook(self, user_api_key_dict: Any, cache: Any, data: Json, call_type: str) -> Json:
        try:
            await self._judge(data, requests.api_of(str(call_type)), user_api_key_dict)
        except RefusalError as refusal:
            raise HTTPException(refusal.status, str(refusal)) from None
        return data

    async def async_post_call_success_hook(self, data: Json, user_api_key_dict: Any, response: Any) -> Any:
        if (exchange := self._exchange(data)) is None or (reply := _plain(response)) is None:
            return response
        await self._remember(exchange, user_api_key_dict, reply)
        return _like(response, reply, Restorer(exchange.tokens).node(reply, REPLY))

    async def async_post_call_streaming_iterator_hook(
        self, user_api_key_dict: Any, response: Any, request_data: Json
    ) -> AsyncIterator[Any]:
        """LiteLLM's streams hold objects on some routes, and the provider's bytes on others."""
        if (exchange := self._exchange(request_data)) is None:
            async for chunk in response:
                yield chunk
            return
        events, raw = EventRewriter(exchange.tokens), StreamRewriter(exchange.api, exchange.tokens, "text/event-stream")
        last: Any = None
        async for chunk in response:
            if isinstance(chunk, bytes | str):
                if data := raw.feed(chunk.encode() if isinstance(chunk, str) else chunk):
                    yield data.decode() if isinstance(chunk, str) else data
            elif (event := _plain(chunk)) is None:
                yield chunk
            else:
                await self._remember(exchange, user_api_key_dict, event)
                (*before, result), changed = events.feed(copy.deepcopy(event))
                for each in before:
                    yield _carrier(last, each)
                last = chunk if changed else last
                yield _like(chunk, event, result)
        for each in events.close():
            yield _carrier(last, each)
        if rest := raw.close():
            yield rest

    async def _judge(self, data: Json, api: Api, key: Any) -> None:
        services, guard, caller = self._services, self._services.guard, str(key.api_key or "")
        client = self._client(data, caller)
        source, unreadable = requests.outgoing(data)
        continued = _plain_ids(key, conversations([*api.continues("", source.encode()), data.get("response_id")]))
        tokens = guard.tokens(caller, await services.recall(caller, continued))
        text, verdicts = source, []
        for recipient, host in [(self._recipient, "")] if self._recipient else recipients.possible(guard.policy, data):
            call = Call(
                recipient=recipient, host=host, sender=client.sender, purpose=client.purpose, hands_over=HANDED_OVER
            )
            screening = guard.screen(call, tokens)
            text = await services.screen(len(text), partial(requests.screened, screening, text, unreadable, api))
            verdicts.append(screening.verdict())
        for verdict in [each for each in verdicts if each.blocked][:1] or verdicts:
            services.record(verdict, api.operation, "request")
            if verdict.blocked:
                raise blocked(verdict, "request")
        await services.remember(caller, growing(continued), tokens)
        if text is not source:
            requests.replace(data, source, text)
        if tokens and (request := data.get(_REQUEST)) is not None:
            self._exchanges[request] = _Exchange(api, caller, tokens)

    def _client(self, data: Json, caller: str) -> Client:
        """LiteLLM gives a virtual key as its SHA-256."""
        guard = self._services.guard
        headers = {
            name.lower(): value for name, value in data.get("proxy_server_request", {}).get("headers", {}).items()
        }
        try:
            return identify(guard.policy.gateway, caller, headers.get(SENDER_HEADER), headers.get(PURPOSE_HEADER))
        except UndeclarableError as error:
            if not guard.dry_run:
                raise RefusalError(403, "undeclared", str(error)) from None
            return identify(guard.policy.gateway, caller)

    def _exchange(self, data: Json) -> _Exchange | None:
        return None if (request := data.get(_REQUEST)) is None else self._exchanges.get(request)

    async def _remember(self, exchange: _Exchange, key: Any, reply: Json) -> None:
        names = _plain_ids(key, exchange.api.begun(reply))
        await self._services.remember(exchange.caller, names, exchange.tokens)


def _plain_ids(key: Any, names: list[str]) -> list[str]:
    """LiteLLM encrypts a response's id for the client, in a hook that may run before this one or after it."""
    plain = []
    for name in names:
        try:
            plain.append(ResponsesIDSecurity().authorize_response_id(name, key))
        except HTTPException:
            plain.append(name)
    return plain


def _plain(reply: Any) -> Json | None:
    if isinstance(reply, BaseModel):
        return dict(json.loads(reply.model_dump_json(warnings=False)))
    return reply if isinstance(reply, dict) else None


def _like(original: Any, before: Any, after: Any) -> Any:
    """A copy with what differs between its two plain forms. LiteLLM's logs and cache keep the original's tokens."""
    if before == after:
        return original
    if isinstance(original, list) and isinstance(after, list):
        return [_like(*each) for each in zip(original, before, after, strict=True)]
    if not isinstance(original, BaseModel | dict) or not isinstance(after, dict) or before.keys() != after.keys():
        return after
    result = copy.copy(original)
    for key in (key for key, value in after.items() if value != before[key]):
        if isinstance(result, dict):
            result[key] = _like(result[key], before[key], after[key])
        else:
            setattr(result, key, _like(getattr(result, key), before[key], after[key]))
    return result


def _carrier(model: Any, event: Json) -> Any:
    return type(model)(**event) if isinstance(model, BaseModel) else event

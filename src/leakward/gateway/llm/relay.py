"""Takes each call through: read, screen, record, send, and deliver the reply."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aiohttp import web

from leakward.catalog.vendors import Recipient
from leakward.gateway.apis import HANDED_OVER, Api, api_for
from leakward.gateway.apis.interface import growing
from leakward.gateway.guard import Call, Screening
from leakward.gateway.llm import outgoing
from leakward.gateway.llm.delivery import Delivery, Exchange
from leakward.gateway.llm.outgoing import Incoming
from leakward.gateway.llm.upstream import Upstream
from leakward.gateway.opening import Gateway, application
from leakward.gateway.serving.headers import caller_of, for_reading
from leakward.gateway.serving.listener import Listener
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.serving.services import Services, blocked


class Relay(Listener):
    def __init__(
        self,
        gateway: Gateway,
        upstream: Upstream,
        recipient: Recipient,
        say: Callable[[str], None],
        inspects_replies: bool = False,
    ) -> None:
        super().__init__(Services(gateway, "llm", say), upstream, recipient.vendor.id)
        self._guard, self._upstream, self._recipient = gateway.guard, upstream, recipient
        self._inspects_replies = inspects_replies

    async def relay(self, request: web.BaseRequest) -> web.StreamResponse:
        services, upstream = self.services, self._upstream
        outgoing.check_target(request.raw_path)
        api, keys = self._api(request), outgoing.credentials(request.raw_path, request.headers)
        client, caller = self.client(keys, request.headers), caller_of(keys)
        incoming = Incoming(upstream.target(request.raw_path), request.headers, *await self.read(request))
        continued = api.continues(incoming.target, incoming.plain or b"")
        tokens = self._guard.tokens(caller, await services.recall(caller, continued) if continued else ())
        call = Call(
            recipient=self._recipient,
            host=upstream.host,
            sender=client.sender,
            purpose=client.purpose,
            hands_over=HANDED_OVER,
        )
        screening = self._guard.screen(call, tokens)
        sent = await services.screen(incoming.size, partial(outgoing.screened, screening, incoming, api.request))
        verdict = screening.verdict()
        services.record(verdict, api.operation, "request")
        if verdict.blocked:
            raise blocked(verdict, "request")
        if continued:
            await services.remember(caller, growing(continued), tokens)
        inspect = self._reply_screening(call, caller) if self._inspects_replies else None
        exchange = Exchange(api, caller, tokens, inspect)
        reply = await self.session.request(
            request.method,
            upstream.url(sent.target),
            headers=for_reading(sent.headers) if exchange.reads_reply else sent.headers,
            data=sent.body or None,
            allow_redirects=False,
            auto_decompress=exchange.reads_reply,
        )
        async with reply:  # leaving early, as when the client goes, closes the connection and so stops the model
            services.metrics.count_reply(reply.status)
            return await Delivery(services, exchange, request, reply).response()

    def error_body(self, request: web.BaseRequest, refusal: RefusalError) -> object:
        return self._api(request).error(refusal.status, refusal.code, str(refusal))

    def _api(self, request: web.BaseRequest) -> Api:
        path = self._upstream.target(request.raw_path.partition("?")[0])
        return api_for(path, request.headers)

    def _reply_screening(self, call: Call, caller: str) -> Callable[[], Screening]:
        """With tokens of its own, so that what is hidden from the application is never restored."""
        reply = replace(call, recipient=application(self._guard.policy), host="")
        return partial(self._guard.screen, reply, self._guard.tokens(caller))

"""Who may get a call. LiteLLM picks a deployment only after its guardrails have run."""

from typing import Any
from urllib.parse import urlsplit

import litellm

from leakward.catalog.hosts import join_host
from leakward.catalog.vendors import Recipient
from leakward.inspection.recipients import recipient_named
from leakward.policy.rules import GENERIC
from leakward.policy.settings import Policy

_FALLBACKS = ("fallbacks", "default_fallbacks", "context_window_fallbacks", "content_policy_fallbacks")
# Of the providers for which LiteLLM names no address.
_HOSTS = {
    "openai": "api.openai.com",
    "text-completion-openai": "api.openai.com",
    "anthropic": "api.anthropic.com",
    "gemini": "generativelanguage.googleapis.com",
    "cohere": "api.cohere.com",
    "cohere_chat": "api.cohere.com",
    "openrouter": "openrouter.ai",
    "bedrock": "bedrock-runtime.{aws_region_name}.amazonaws.com",
    "vertex_ai": "{vertex_location}-aiplatform.googleapis.com",
}


def possible(policy: Policy, data: dict[str, Any]) -> list[tuple[Recipient, str]]:
    """Each with its host. With fallbacks, that is every deployment."""
    from litellm.proxy.proxy_server import llm_router as router

    deployments: list[dict[str, Any]] = []
    if router is not None:
        falls_back = "router_settings_override" in data or any(
            data.get(key) or getattr(router, key, None) or getattr(litellm, key, None) for key in _FALLBACKS
        )
        own = router.get_model_list(model_name=data.get("model")) or []
        deployments = [*own, *(router.get_model_list() or [])] if falls_back else own
    given = {"api_base": base} if (base := data.get("api_base") or data.get("base_url")) else {}
    hosts = {_host({**each["litellm_params"], **given}) for each in deployments} or {_host(data)}
    return [
        (policy.directory.recipient(host) if host else recipient_named(policy, GENERIC), host) for host in sorted(hosts)
    ]


def _host(settings: dict[str, Any]) -> str:
    try:
        _, provider, _, base = litellm.get_llm_provider(
            str(settings.get("model")), settings.get("custom_llm_provider"), settings.get("api_base")
        )
        url = urlsplit(base or f"//{_HOSTS[provider].format_map(settings)}")
        return join_host(url.hostname or "", url.port)
    except (KeyError, ValueError, litellm.BadRequestError):
        return ""

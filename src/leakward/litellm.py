"""For LiteLLM's config: ``guardrail: leakward.litellm.LeakwardGuardrail``."""

try:
    from leakward.gateway.litellm.guardrail import LeakwardGuardrail
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("litellm", "fastapi"):
        raise
    raise ModuleNotFoundError(
        "The guardrail needs the extra 'litellm'. Install it with: pip install '/path/to/leakward[litellm]'",
        name=error.name,
    ) from None

__all__ = ["LeakwardGuardrail"]

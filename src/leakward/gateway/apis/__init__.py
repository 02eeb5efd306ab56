"""What the gateways know of each provider's API. One module for each provider."""

from leakward.gateway.apis.interface import Api, Delta, Json
from leakward.gateway.apis.routes import DIALECTS, HANDED_OVER, REPLY, api_for

__all__ = ["DIALECTS", "HANDED_OVER", "REPLY", "Api", "Delta", "Json", "api_for"]

"""A conversation's tokens as bytes that a shared store may hold. No I/O."""

import hmac
import json
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from leakward.gateway.tokens import Held
from leakward.gateway.vault.interface import padded, scope, size_of

_LABEL, _SIZE, _NONCE = 16, 8, 12


def derived(key: bytes, use: bytes) -> bytes:
    return hmac.digest(key, use, "sha256")


def vault_key(token_key: bytes) -> bytes:
    # No UTF-8 holds this byte, so no caller's name gives a token key that is the same.
    return derived(token_key, b"\xffleakward vault 1")


class Seal:
    """Each conversation of each caller has keys of its own, so an entry opens nowhere else.

    An entry is a label that stands for its token, the size that it counts for, a nonce and the encrypted text.
    """

    def __init__(self, key: bytes, caller: str, conversation: str) -> None:
        own = derived(key, scope(caller, conversation))
        self.name = derived(own, b"name")[:16].hex()
        self._labels, self._cipher = derived(own, b"labels"), AESGCM(derived(own, b"values"))

    def closed(self, token: str, held: Held) -> bytes:
        text = json.dumps([token, *held], ensure_ascii=False).encode(errors="surrogatepass")
        heading = derived(self._labels, token.encode())[:_LABEL] + b"%08d" % size_of(token, held)
        nonce = os.urandom(_NONCE)
        return heading + nonce + self._cipher.encrypt(nonce, text.ljust(padded(len(text))), heading)

    def opened(self, entry: bytes) -> tuple[str, Held] | None:
        nonce = _LABEL + _SIZE
        try:
            text = self._cipher.decrypt(entry[nonce : nonce + _NONCE], entry[nonce + _NONCE :], entry[:nonce])
        except (InvalidTag, ValueError):
            return None
        token, *held = json.loads(text.decode(errors="surrogatepass"))
        return token, Held(*held)

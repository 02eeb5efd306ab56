"""Ed25519 keys in PEM files, as OpenSSL writes them."""

import os
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from leakward.model.errors import InputError

_LONGEST_FILE = 1 << 16
_ADVICE = "Make a pair with `leakward evidence --new-key FILE`."


class PublicKey:
    def __init__(self, key: Ed25519PublicKey) -> None:
        self._key = key
        self.id = sha256(key.public_bytes_raw()).hexdigest()[:16]

    def signed(self, message: bytes, signature: str | None) -> bool:
        try:
            self._key.verify(b64decode(signature or "", validate=True), message)
        except (InvalidSignature, ValueError):
            return False
        return True


class SigningKey:
    def __init__(self, key: Ed25519PrivateKey) -> None:
        self._key = key
        self.public = PublicKey(key.public_key())

    def sign(self, message: bytes) -> str:
        return b64encode(self._key.sign(message)).decode()


def read_signing_key(path: Path) -> SigningKey:
    try:
        key = serialization.load_pem_private_key(_read(path), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise InputError(f"{path}: is not an unencrypted Ed25519 private key in PEM. {_ADVICE}")
    return SigningKey(key)


def read_public_key(path: Path) -> PublicKey:
    try:
        key = serialization.load_pem_public_key(_read(path))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise InputError(f"{path}: is not an Ed25519 public key in PEM. Give the .pub file of the signing key.")
    return PublicKey(key)


def write_key_pair(path: Path) -> Path:
    """Gives the path of the public key. Overwrites nothing."""
    key, public_path, pem = Ed25519PrivateKey.generate(), Path(f"{path}.pub"), serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    if taken := next(filter(os.path.lexists, (path, public_path)), None):
        raise InputError(f"{taken}: exists already, and a key is never overwritten. Choose another name.")
    for target, content, mode in ((path, private, 0o600), (public_path, public, 0o644)):
        try:
            with os.fdopen(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                file.write(content)
        except OSError as error:
            raise InputError(f"{target}: cannot be written: {error.strerror}.") from None
    return public_path


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_LONGEST_FILE)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None

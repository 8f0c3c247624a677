"""The key that this server signs pushes with (VAPID), and the keys that a browser sends.

Ours is derived from the secret key, so every process and every backup already has it.
"""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

_AUTH_BYTES = 16


def private_key() -> ec.EllipticCurvePrivateKey:
    digest = salted_hmac("phudge.push", "vapid", algorithm="sha256").digest()
    # One bit short of the curve's order, and never zero, so that any digest makes a key.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())


def _as_browsers_write(key: ec.EllipticCurvePublicKey) -> str:
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def public_key() -> str:
    return _as_browsers_write(private_key().public_key())


def read_browser_keys(p256dh: str, auth: str) -> tuple[str, str]:
    """Both in their plainest spelling. Raises ValueError if nothing could be encrypted to them."""
    point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
    if len(secret) != _AUTH_BYTES:
        raise ValueError("The secret has the wrong length.")
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return _as_browsers_write(key), urlsafe_base64_encode(secret)

"""A push service on loopback, and the browsers that it delivers to."""

import contextlib
import hmac
import json
import secrets
import ssl
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from tests.support.servers import PATIENCE


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.posts.append((self.path, self.headers, body))
        service.answering.wait(PATIENCE)
        status, headers = service.script.pop(0) if service.script else (201, {})
        if status is None:  # it hangs up
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def push_service(folder: Path) -> Iterator[ThreadingHTTPServer]:
    """Over HTTPS. Whoever sends to it must trust the file `authority`."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as service:
        service.socket = tls.wrap_socket(service.socket, server_side=True)
        service.host, service.authority = f"127.0.0.1:{service.server_port}", folder / "ca.pem"
        service.posts, service.script, service.answering = [], [], threading.Event()
        service.answering.set()
        authority.cert_pem.write_to_path(service.authority)
        threading.Thread(target=service.serve_forever, args=(0.01,)).start()
        try:
            yield service
        finally:
            service.answering.set()
            service.shutdown()


def _hkdf(salt: bytes, secret: bytes, info: bytes) -> bytes:
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")


def decrypt(body: bytes, key: ec.EllipticCurvePrivateKey, auth: bytes) -> bytes:
    """As RFC 8291 has a browser do it."""
    salt, sender, sealed = body[:16], body[21:86], body[86:]
    their_key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
    shared = key.exchange(ec.ECDH(), their_key)
    secret = _hkdf(auth, shared, b"WebPush: info\0" + _point(key) + sender)
    cipher = AESGCM(_hkdf(salt, secret, b"Content-Encoding: aes128gcm\0")[:16])
    nonce = _hkdf(salt, secret, b"Content-Encoding: nonce\0")[:12]
    return cipher.decrypt(nonce, sealed, None).removesuffix(b"\x02")


def _point(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


class Device:
    """One browser's subscription."""

    def __init__(self, service: ThreadingHTTPServer) -> None:
        self._service, self._path = service, f"/send/a:{secrets.token_hex(8)}?token=b%2b"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.form = {
            "endpoint": f"https://{service.host}{self._path}",
            "p256dh": urlsafe_base64_encode(_point(self._key)),
            "auth": urlsafe_base64_encode(self._auth),
        }

    @property
    def received(self) -> list[bytes]:
        bodies = (body for path, _, body in self._service.posts if path == self._path)
        return [decrypt(body, self._key, self._auth) for body in bodies]

    @property
    def titles(self) -> list[str]:
        return [json.loads(text)["title"] for text in self.received]

"""Response headers that tell a browser what our pages may do."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
_NAMEABLE_IN_A_POLICY = re.compile(r"https?://[a-z0-9.-]+(:\d+)?")


class BrowserPolicyMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        response.headers.setdefault("Content-Security-Policy", _POLICY + _socket_source(request))
        if request.is_secure():  # over plain HTTP, browsers ignore it and complain in the console
            response.headers.setdefault("Cross-Origin-Opener-Policy", "same-origin")
        return response


def _socket_source(request: HttpRequest) -> str:
    """Our own socket address, which Safari before 15.4 does not count as 'self'."""
    own = f"http://{request.headers.get('Host', '')}"
    origin = settings.PHUDGE_PUBLIC_URL if request.is_secure() else own
    return " ws" + origin.removeprefix("http") if _NAMEABLE_IN_A_POLICY.fullmatch(origin) else ""

"""The readiness check for proxies, supervisors and scripts."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    # Redis is left out: without it commands still commit, and browsers catch up afterwards.
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database is out of reach.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")

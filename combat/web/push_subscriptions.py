"""Turning a browser's notifications on and off."""

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import path
from django.views.decorators.http import require_http_methods

from combat.live.broadcast import announce
from combat.rules.refusal import Forbidden, Malformed
from combat.table import limits
from combat.table.push_address import is_push_address
from combat.table.seats import push_subscriptions
from combat.table.seats.push_subscriptions import Subscription
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated


def _read_endpoint(form: QueryDict) -> str:
    if not is_push_address(endpoint := form.get("endpoint", "")):
        raise Malformed(
            "This browser uses a push service that the table does not send to. "
            "Chrome, Edge, Firefox and Safari work."
        )
    return endpoint


def _read_keys(form: QueryDict) -> tuple[str, str]:
    from combat.live.web_push import keys

    try:
        return keys.read_browser_keys(form.get("p256dh", ""), form.get("auth", ""))
    except ValueError:
        raise Malformed("This browser's keys for notifications could not be read.") from None


@seated
@require_http_methods(["GET", "POST"])
def push(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """GET gives the key to subscribe with. POST saves a subscription, or with `off` drops it."""
    if seat.role == "spectator":
        raise Forbidden("A spectator is never waited for, so it has no notifications.")
    if request.method == "GET":
        from combat.live.web_push import keys  # 7 MB, which most servers never need

        return JsonResponse({"key": keys.public_key()})
    limits.SUBSCRIPTIONS.spend(f"{table.id}-{seat.seat}")
    endpoint = _read_endpoint(request.POST)
    if "off" in request.POST:
        announce(push_subscriptions.unsubscribe(table.id, seat, endpoint))
    else:
        subscription = Subscription(endpoint, *_read_keys(request.POST))
        announce(push_subscriptions.subscribe(table.id, seat, subscription))
    return HttpResponse(status=204)


urlpatterns = [path("push", push, name="push")]

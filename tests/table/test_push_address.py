"""The list of push hosts, as a pure function: nothing here makes a connection."""

import pytest

from combat.table.push_address import LONGEST_ADDRESS, is_push_address


@pytest.mark.parametrize(
    "url",
    [
        "https://fcm.googleapis.com/fcm/send/dX-1:APA91b_x",
        "https://jmt17.google.com/fcm/send/dX-1:APA91b_x",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAA-_=",
        "https://web.push.apple.com/QF8w-_",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYA%2b%2f%3d",
    ],
)
def test_each_browsers_own_service_is_allowed(url):
    assert is_push_address(url)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://fcm.googleapis.com/fcm/send/a",
        "https://fcm.googleapis.com:8443/fcm/send/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org/fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://web.push.apple.com/a\r\nHost: example.org",
        "https://127.0.0.1/a",
        "https://web.push.apple.com/" + "a" * LONGEST_ADDRESS,
    ],
    ids=lambda url: url[:50],
)
def test_nothing_else_is(url):
    assert not is_push_address(url)

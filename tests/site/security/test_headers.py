import re

from django.templatetags.static import static

HTMX = "django_htmx/htmx-2.min.js"


def test_pages_are_compressed_and_locked_down(api):
    headers = api.http.get("/").headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in policy
    assert policy.endswith("connect-src 'self' " + api.url.replace("http", "ws"))
    assert "unsafe" not in policy
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["Content-Encoding"] == "gzip"
    assert "Cross-Origin-Opener-Policy" not in headers


def test_over_https_a_page_is_isolated_and_names_the_public_socket(client, settings, db):
    settings.PHUDGE_PUBLIC_URL = "https://table.test"
    headers = client.get("/healthz", secure=True).headers
    assert headers["Cross-Origin-Opener-Policy"] == "same-origin"
    assert headers["Content-Security-Policy"].endswith(" wss://table.test")


def test_a_host_header_cannot_add_to_the_policy(client, db):
    response = client.get("/healthz", headers={"Host": "localhost; script-src *"})
    assert response.headers["Content-Security-Policy"].endswith("connect-src 'self'")


def test_a_versioned_file_is_compressed_and_kept_for_good(api):
    assert re.fullmatch(rf"/static/[0-9a-f]{{12}}/{HTMX}", static(HTMX))
    response = api.http.get(static(HTMX))
    assert "htmx" in response.text
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]


def test_an_unversioned_file_is_checked_on_every_use(api):
    response = api.http.get(f"/static/{HTMX}")
    assert response.headers["Cache-Control"].startswith("max-age=0")
    again = api.http.get(f"/static/{HTMX}", headers={"If-None-Match": response.headers["ETag"]})
    assert again.status_code == 304

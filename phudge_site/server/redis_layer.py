"""The channel layer that carries broadcasts between processes."""

from typing import Any

from phudge_site.errors import SetupError


def redis_layer_settings(url: str) -> dict[str, Any]:
    """Redis's pub/sub is shared by all its databases, so the number goes into each name."""
    from redis.connection import parse_url  # here, to spare a server without Redis its memory

    try:
        number = parse_url(url).get("db", 0)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise SetupError("REDIS_URL must look like redis://host:6379/0.") from error
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [url], "prefix": f"phudge:{number}:"},
    }

"""What a call to Redis may raise. Its client takes 8 MB, so a server without Redis is spared it."""

import sys


def failures() -> tuple[type[Exception], ...]:
    client = sys.modules.get("redis")
    return (OSError, client.RedisError) if client else (OSError,)

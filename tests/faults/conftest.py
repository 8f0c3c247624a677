import contextlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from tests.support.backends import PostgreSQL, Redis
from tests.support.client import Api
from tests.support.servers import Server


@dataclass
class Cluster:
    postgres: PostgreSQL
    redis: Redis
    servers: list[Server]
    apis: list[Api]


@pytest.fixture(scope="session")
def running_cluster(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        postgres, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        data = tmp_path_factory.mktemp("cluster")
        with ThreadPoolExecutor() as pool:
            servers = list(pool.map(stack.enter_context, [Server(data, env=env) for _ in "ab"]))
        yield Cluster(postgres, redis, servers, [stack.enter_context(Api(s.url)) for s in servers])


@pytest.fixture
def cluster(running_cluster):
    """Two processes on PostgreSQL and Redis. They are shared, so what a test stops is restarted."""
    before = [len(server.output) for server in running_cluster.servers]
    yield running_cluster
    for service in (running_cluster.postgres, running_cluster.redis, *running_cluster.servers):
        if not service.running:
            service.start()
    for server, start in zip(running_cluster.servers, before, strict=True):
        print(server.output[start:][-6000:])  # noqa: T201  # pytest shows it if the test failed

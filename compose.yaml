# Two processes on PostgreSQL and Redis, for deploy/nginx.conf on the same machine to stand before.
# Put POSTGRES_PASSWORD (letters and digits) and PHUDGE_PUBLIC_URL in a file named .env, then:
#
#   docker compose up --build --detach

x-table: &table
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://phudge:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/phudge
    REDIS_URL: redis://redis:6379/0
    PHUDGE_PUBLIC_URL: ${PHUDGE_PUBLIC_URL:?set it in .env}
    PHUDGE_HOST_KEY: ${PHUDGE_HOST_KEY:-}
    PHUDGE_WEBHOOK_HOSTS: ${PHUDGE_WEBHOOK_HOSTS:-}
    # The proxy arrives from Docker's gateway. The ports below are open to this machine alone.
    PHUDGE_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/data # the secret key, which the two share
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  table:
    <<: *table
    ports: ["127.0.0.1:8000:8000"]

  second-table:
    <<: *table
    ports: ["127.0.0.1:8001:8000"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: phudge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=phudge"]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # nothing in it needs to last
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:

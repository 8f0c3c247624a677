FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/phudge
COPY . .
# The development pins hold PostgreSQL's driver as well. As constraints they install nothing.
RUN /opt/phudge/bin/pip install --no-cache-dir --constraint requirements-dev.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 phudge && install -d -o phudge -g phudge -m 700 /data
COPY --from=build /opt/phudge /opt/phudge
ENV PATH=/opt/phudge/bin:$PATH PHUDGE_DATA=/data PHUDGE_IN_CONTAINER=1 PYTHONUNBUFFERED=1
USER phudge
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["phudge-table"]
CMD ["serve", "--host", "0.0.0.0"]

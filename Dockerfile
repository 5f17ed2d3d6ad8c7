# compdb's team server. docker-compose.yml runs it beside its database.
FROM python:3.11-slim-bookworm

COPY pyproject.toml README.md LICENSE /source/
COPY compdb /source/compdb
COPY migrations /source/migrations
COPY sql /source/sql
RUN pip install --no-cache-dir "/source[ja,zh]" && rm -r /source

RUN useradd --system --create-home --home-dir /var/lib/compdb compdb
USER compdb
WORKDIR /var/lib/compdb
# Dropped files on their way in, and the language models, which are fetched at their first use.
ENV COMPDB_HOME=/var/lib/compdb/home COMPDB_CACHE=/var/lib/compdb/cache
VOLUME /var/lib/compdb

EXPOSE 8640
HEALTHCHECK --interval=15s --start-period=30s CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8640/api/v1/health', timeout=10)"]
CMD ["compdb", "serve", "--host", "0.0.0.0"]

# A PostgreSQL server for compdb, reachable from this machine only. Choose a password, then:
#
#   export COMPDB_PASSWORD=...
#   docker compose up -d --wait
#   export COMPDB_URL="postgresql://compdb:$COMPDB_PASSWORD@127.0.0.1:5432/compdb"
name: compdb

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: compdb
      POSTGRES_PASSWORD: ${COMPDB_PASSWORD:?set COMPDB_PASSWORD to a password of your choice}
      # compdb creates each corpus's database itself, closed to other logins.
      POSTGRES_DB: postgres
      POSTGRES_INITDB_ARGS: >-
        --encoding=UTF8 --locale-provider=builtin --builtin-locale=C.UTF-8
        --auth-host=scram-sha-256 --data-checksums
    command: >-
      postgres -c shared_buffers=1GB -c max_wal_size=4GB -c checkpoint_timeout=15min
      -c wal_buffers=32MB -c work_mem=32MB -c temp_buffers=64MB -c random_page_cost=1.1 -c jit=off
      -c search_path=public,compdb
    shm_size: 512mb
    stop_grace_period: 2m
    ports:
      - "127.0.0.1:${COMPDB_PORT:-5432}:5432"
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the temporary server of the first start answers on the socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=compdb, --dbname=postgres]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 30s

volumes:
  data:

# PostgreSQL and compdb's team server, both reachable from this machine only. Choose a password, then:
#
#   export COMPDB_PASSWORD=...
#   docker compose up -d --wait
#   docker compose exec server compdb user administrator NAME --password-stdin
#
# For the database alone, and a compdb that is installed on this machine:
#
#   docker compose up -d --wait postgres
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

  server:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      COMPDB_URL: postgresql://compdb@postgres/compdb
      PGPASSWORD: ${COMPDB_PASSWORD}
      # This machine's own connections, its reverse proxy's too, come from the network's gateway.
      COMPDB_TRUST_PROXY: ${COMPDB_TRUST_PROXY:-172.29.86.1}
      # These are passed on if they are set.
      COMPDB_PUBLIC_URL:
      COMPDB_OIDC_ISSUER:
      COMPDB_OIDC_CLIENT_ID:
      COMPDB_OIDC_SECRET:
      COMPDB_OIDC_CLAIM:
    ports:
      - "127.0.0.1:${COMPDB_SERVER_PORT:-8640}:8640"
    volumes:
      - files:/var/lib/compdb

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.86.0/24
          gateway: 172.29.86.1

volumes:
  data:
  files:

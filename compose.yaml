# The cluster on one machine. docs/operations.md says how to start it.
name: madebook

x-madebook: &madebook
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://madebook:${POSTGRES_PASSWORD:?}@postgres/madebook
    REDIS_URL: redis://redis:6379
    MADEBOOK_S3_URL: http://madebook:${S3_PASSWORD:?}@s3:8333/snapshots
    MADEBOOK_SECRET_KEY: ${MADEBOOK_SECRET_KEY:?}
    MADEBOOK_PUBLIC_URL: ${MADEBOOK_PUBLIC_URL:-}
    MADEBOOK_NOTIFY_URL: ${MADEBOOK_NOTIFY_URL:-}
    MADEBOOK_ALLOW_SOURCES: ${MADEBOOK_ALLOW_SOURCES:-}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
    s3:
      condition: service_healthy

services:
  server:
    <<: *madebook
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *madebook
    command: [worker, --port, "8080"]
    deploy:
      replicas: 2

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: madebook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=madebook]
      interval: 2s
      retries: 30

  # Jobs are rows in Postgres, so Redis keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]

  # Only the S3 API, which asks for the keys, listens beyond the container.
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumePreallocate=false
      - -master.volumeSizeLimitMB=256
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: madebook
      AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?}
    volumes:
      - s3:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 2s
      retries: 60

volumes:
  postgres:
  s3:

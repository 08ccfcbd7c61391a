# SMS Relay in live mode. The sandbox profile adds a rehearsal, which shares no network, server or secret with it.
# Secrets come from .env and settings from sms.env: see docs/compose.md.
name: sms-relay

x-service: &service
  restart: unless-stopped
  # Time for the calls in flight to end.
  stop_grace_period: 90s
  mem_limit: 512m
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &rotated
    driver: local

x-image: &image
  context: .
  dockerfile: deploy/Dockerfile

x-live: &live
  <<: *service
  env_file:
    - path: sms.env
      required: false
  depends_on:
    rabbitmq: {condition: service_healthy}
    mongodb: {condition: service_healthy}

x-live-environment: &live-environment
  SMS_SANDBOX: "false"
  SMS_AMQP_URL: amqp://sms:${RABBITMQ_PASSWORD:?see docs/compose.md}@rabbitmq:5672/sms-live
  SMS_MONGODB_URL: mongodb://sms:${MONGODB_PASSWORD:?see docs/compose.md}@mongodb:27017/sms-live?authSource=admin
  SMS_SECRET: ${SMS_SECRET:?see docs/compose.md}

x-apart: &apart
  profiles: [sandbox]
  networks: [sandbox]

# It does not read sms.env, which holds real credentials and the addresses of real people.
x-rehearsal: &rehearsal
  <<: [*service, *apart]
  depends_on:
    sandbox: {condition: service_healthy}
    sandbox-rabbitmq: {condition: service_healthy}
    sandbox-mongodb: {condition: service_healthy}

x-rehearsal-environment: &rehearsal-environment
  SMS_SANDBOX: "true"
  SMS_AMQP_URL: &rehearsal-broker amqp://sms:${SANDBOX_PASSWORD:?see docs/compose.md}@sandbox-rabbitmq:5672/sms-sandbox
  SMS_MONGODB_URL: mongodb://sms:${SANDBOX_PASSWORD:?see docs/compose.md}@sandbox-mongodb:27017/sms-sandbox?authSource=admin
  SMS_SECRET: ${SANDBOX_SECRET:?see docs/compose.md}

x-rabbitmq: &rabbitmq
  image: rabbitmq:4.2-management
  restart: unless-stopped
  stop_grace_period: 60s
  user: rabbitmq
  logging: *rotated
  healthcheck:
    # Erlang's own tools would race with the server to create its cookie.
    test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/5672"]
    interval: 5s
    start_period: 90s

x-rabbitmq-environment: &rabbitmq-environment
  RABBITMQ_DEFAULT_USER: sms
  RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: -rabbit max_message_size 2097152

x-mongodb: &mongodb
  image: mongo:8.0
  restart: unless-stopped
  stop_grace_period: 60s
  user: mongodb
  command: [--quiet, --slowOpSampleRate=0, --wiredTigerCacheSizeGB=0.25]
  logging: *rotated
  healthcheck:
    # By name, because the image first runs a temporary server on loopback to create the account.
    test: [CMD-SHELL, 'mongosh --quiet --host "$$(hostname)" --eval "db.adminCommand({ping: 1})"']
    interval: 10s
    start_period: 90s

x-mongodb-environment: &mongodb-environment
  MONGO_INITDB_ROOT_USERNAME: sms
  # With the image's value, 0, MongoDB refuses to start on Linux 6.19 to 7.0.13 (SERVER-121912).
  GLIBC_TUNABLES: glibc.pthread.rseq=1

services:
  api:
    <<: *live
    build: &api-image
      <<: *image
      args: {MODULE: sms-api}
    environment:
      <<: *live-environment
      SMS_ADMIN_KEY: ${SMS_ADMIN_KEY:?see docs/compose.md}
      SMS_BRIDGE_URL: http://127.0.0.1:8081
      SMS_RABBITMQ_UI_URL: http://127.0.0.1:8088
      SMS_ARCHIVE_FOLDER: /data/archives
      SMS_ERASURE_LIST: /data/sms-erasures.txt
      # A proxy on the host arrives from Docker's gateway. The port is published on loopback only.
      SERVER_TOMCAT_REMOTEIP_INTERNAL_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
    volumes: ["api:/data"]
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8084:8081"]

  dispatcher:
    <<: *live
    build: &dispatcher-image
      <<: *image
      args: {MODULE: sms-dispatcher}
    environment: *live-environment
    ports: ["127.0.0.1:8083:8080", "127.0.0.1:8086:8081"]

  phone-bridge:
    <<: *live
    build: &phone-bridge-image
      <<: *image
      args: {MODULE: sms-phone-bridge}
    environment: *live-environment
    ports:
      - 127.0.0.1:8081:8080
      - 127.0.0.1:8085:8081
      # The phones' TLS port: the only one that may be public, and only once PHONE_ADDRESS says so.
      - ${PHONE_ADDRESS:-127.0.0.1}:${PHONE_PORT:-8443}:${PHONE_PORT:-8443}

  rabbitmq:
    <<: *rabbitmq
    # RabbitMQ finds its data by host name.
    hostname: rabbitmq
    environment:
      <<: *rabbitmq-environment
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?see docs/compose.md}
      RABBITMQ_DEFAULT_VHOST: sms-live
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    ports: ["127.0.0.1:8087:5672", "127.0.0.1:8088:15672"]

  mongodb:
    <<: *mongodb
    environment:
      <<: *mongodb-environment
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_PASSWORD:?see docs/compose.md}
    volumes: ["mongodb:/data/db"]
    ports: ["127.0.0.1:8089:27017"]

  sandbox:
    <<: [*service, *apart]
    build:
      <<: *image
      args: {MODULE: tools/sandbox}
    environment:
      SMS_SANDBOX_DATA: /data
    volumes: ["sandbox:/data"]
    ports: ["127.0.0.1:9082:8080"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/health"]

  sandbox-api:
    <<: *rehearsal
    build: *api-image
    environment:
      <<: *rehearsal-environment
      SMS_ADMIN_KEY: ${SANDBOX_ADMIN_KEY:?see docs/compose.md}
      SMS_BRIDGE_URL: http://sandbox-phone-bridge:8080
      SMS_RABBITMQ_UI_URL: http://127.0.0.1:9088
    ports: ["127.0.0.1:9080:8080"]

  # Makes, once, the keys under which published requests are accepted, and ends.
  sandbox-keys:
    <<: [*service, *apart]
    build:
      <<: *image
      args: {MODULE: tools/stack}
    command: [-cp, service.jar, org.smsrelay.tools.stack.SampleKeys]
    restart: "no"
    depends_on:
      sandbox-api: {condition: service_healthy}
    environment:
      SMS_HOME: /data
      SMS_URL: http://sandbox-api:8080
      SMS_API_KEY: ${SANDBOX_ADMIN_KEY:?see docs/compose.md}
      SMS_AMQP_URL: *rehearsal-broker
    volumes: ["sandbox:/data"]
    healthcheck: {disable: true}

  sandbox-dispatcher:
    <<: *rehearsal
    depends_on:
      sandbox: {condition: service_healthy}
      # `up --wait` takes a container that ends for a failure, unless another waits for its end.
      sandbox-keys: {condition: service_completed_successfully}
    build: *dispatcher-image
    environment:
      <<: *rehearsal-environment
      SMS_SANDBOX_URL: http://sandbox:8080

  sandbox-phone-bridge:
    <<: *rehearsal
    build: *phone-bridge-image
    environment: *rehearsal-environment

  sandbox-rabbitmq:
    <<: [*rabbitmq, *apart]
    hostname: sandbox-rabbitmq
    environment:
      <<: *rabbitmq-environment
      RABBITMQ_DEFAULT_PASS: ${SANDBOX_PASSWORD:?see docs/compose.md}
      RABBITMQ_DEFAULT_VHOST: sms-sandbox
    volumes: ["sandbox-rabbitmq:/var/lib/rabbitmq"]
    ports: ["127.0.0.1:9087:5672", "127.0.0.1:9088:15672"]

  sandbox-mongodb:
    <<: [*mongodb, *apart]
    environment:
      <<: *mongodb-environment
      MONGO_INITDB_ROOT_PASSWORD: ${SANDBOX_PASSWORD:?see docs/compose.md}
    volumes: ["sandbox-mongodb:/data/db"]

networks:
  sandbox:

volumes:
  api:
  rabbitmq:
  mongodb:
  sandbox:
  sandbox-rabbitmq:
  sandbox-mongodb:

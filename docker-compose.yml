# SMS Relay in live mode. It needs four secrets in .env: see docs/running.md.
name: sms-relay

x-service: &service
  restart: unless-stopped
  # The same file carries settings, such as SMS_TIME_ZONE.
  env_file:
    - path: .env
      required: false
  depends_on:
    rabbitmq:
      condition: service_healthy
    mongodb:
      condition: service_healthy
  # Time for the calls in flight to end.
  stop_grace_period: 90s
  mem_limit: 512m
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-connections: &connections
  SMS_AMQP_URL: amqp://sms:${RABBITMQ_PASSWORD:?see docs/running.md}@rabbitmq:5672/sms-live
  SMS_MONGODB_URL: mongodb://sms:${MONGODB_PASSWORD:?see docs/running.md}@mongodb:27017/sms-live?authSource=admin
  SMS_SECRET: ${SMS_SECRET:?see docs/running.md}

services:
  api:
    <<: *service
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: {MODULE: sms-api}
    environment:
      <<: *connections
      SMS_ADMIN_KEY: ${SMS_ADMIN_KEY:?see docs/running.md}
      SMS_BRIDGE_URL: http://127.0.0.1:8081
    ports: ["127.0.0.1:8080:8080"]

  dispatcher:
    <<: *service
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: {MODULE: sms-dispatcher}
    environment: *connections

  phone-bridge:
    <<: *service
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: {MODULE: sms-phone-bridge}
    environment: *connections
    ports: ["127.0.0.1:8081:8080"]

  rabbitmq:
    image: rabbitmq:4.2-management
    restart: unless-stopped
    user: rabbitmq
    # RabbitMQ finds its data by host name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: sms
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?see docs/running.md}
      RABBITMQ_DEFAULT_VHOST: sms-live
      RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: -rabbit max_message_size 2097152
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    ports: ["127.0.0.1:8087:5672", "127.0.0.1:8088:15672"]
    healthcheck:
      # Erlang's own tools would race with the server to create its cookie.
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/5672"]
      interval: 5s
      start_period: 90s

  mongodb:
    image: mongo:8.0
    restart: unless-stopped
    user: mongodb
    command: [--quiet, --wiredTigerCacheSizeGB=0.25]
    environment:
      MONGO_INITDB_ROOT_USERNAME: sms
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_PASSWORD:?see docs/running.md}
    volumes: ["mongodb:/data/db"]
    ports: ["127.0.0.1:8089:27017"]
    healthcheck:
      # By name, because the image first runs a temporary server on loopback to create the account.
      test: [CMD, mongosh, --quiet, --host, mongodb, --eval, "db.adminCommand('ping')"]
      interval: 10s
      start_period: 90s

volumes:
  rabbitmq:
  mongodb:

# Settings go in a file named .env beside this one. docs/reference/hosting.md lists them.
services:
  app:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    depends_on:
      database:
        condition: service_healthy
    ports:
      - 127.0.0.1:8000:8000
    environment:
      DATABASE_URL: postgres://swissapp@database/swissapp
      # Apart from the address, so that it may hold any character.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a password of your own in .env}
      SWISSAPP_URL: ${SWISSAPP_URL:-http://localhost:8000}
      # A proxy on the host arrives from Docker's own networks. Nobody else can reach the port above.
      SWISSAPP_PROXIES: ${SWISSAPP_PROXIES:-172.16.0.0/12,192.168.0.0/16}
      SWISSAPP_HOSTS:
      SWISSAPP_SECRET_KEY:
      SWISSAPP_SIGN_UP:
      SWISSAPP_SMTP_URL:
      SWISSAPP_MAIL_FROM:
      SWISSAPP_MAX_STREAMS:
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: swissapp
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=swissapp]
      interval: 5s
      retries: 12

volumes:
  data:
  database:

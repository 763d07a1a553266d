x-defaults: &defaults
  restart: unless-stopped
  logging: {driver: json-file}
services:
  Mail_Worker:
    <<: *defaults
    build: ./worker
    entrypoint: [sh, -c, "exec worker --home $$HOME"]
    user: "1000:1000"
    cap_add: [NET_ADMIN]
    env_file: worker.env
    ports: ["127.0.0.1:9000:9000", "5353:53/udp"]
    volumes: ["./src:/app:ro"]
    tmpfs: /tmp
    secrets: [smtp]
    configs: [{source: settings, target: /etc/worker.ini}]
    stop_grace_period: 45s
  migrate:
    image: acme/migrate:2
    restart: "no"
    profiles: [tools]
secrets:
  smtp: {file: ./smtp.txt}
configs:
  settings: {content: "queue = mail\n"}

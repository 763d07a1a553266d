name: shop
services:
  web:
    image: acme/web:${TAG:-1.4}
    command: serve --port 8080
    ports: ["80:8080"]
    environment:
      DATABASE_URL: postgres://shop:correct-horse-battery@db:5432/shop
      API_TOKEN: ${API_TOKEN}
    depends_on:
      db: {condition: service_healthy}
    networks: [front, back]
    healthcheck:
      test: [CMD, curl, -f, "http://localhost:8080/health"]
      interval: 10s
      start_period: 1m
    deploy:
      replicas: 2
      resources: {limits: {cpus: "0.5", memory: 512M}}
  db:
    image: postgres:17
    environment: [POSTGRES_PASSWORD=correct-horse-battery]
    volumes: ["data:/var/lib/postgresql/data"]
    networks: [back]
networks:
  front:
  back: {internal: true}
volumes:
  data:

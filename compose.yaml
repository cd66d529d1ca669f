services:
  parlour:
    build: .
    env_file: .env
    environment:
      # These override .env, which may have been written for a run outside a container.
      PARLOUR_DATABASE: /data/parlour.db
      PARLOUR_METRICS_PORT: "9464"
    volumes:
      - data:/data
    # For a Prometheus on this machine, set PARLOUR_METRICS_HOST=0.0.0.0 in .env, and add:
    # ports: ["127.0.0.1:9464:9464"]
    # For the live board behind a proxy on this machine, set PARLOUR_WEB_HOST=0.0.0.0 in .env, and add:
    # ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:

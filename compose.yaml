# The page and the API on http://127.0.0.1:8000, with /predict for the models in ./models.
# Add a project for a trust page with: docker compose exec leakward leakward projects create NAME
services:
  leakward:
    build:
      context: .
      args:
        EXTRAS: server,excel,arena
    command: ["--models", "/models"]
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - ./models:/models:ro
      - home:/home/leakward  # holds .leakward/server.db
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  home:

# The page and the API on http://127.0.0.1:8000, with /predict for the models in ./models.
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
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

# The public server. Render gives it a PORT, and reaches it through a proxy on a private network.
services:
  - type: web
    name: leakward
    runtime: docker
    plan: free
    healthCheckPath: /health
    envVars:
      - key: FORWARDED_ALLOW_IPS
        value: 10.0.0.0/8,127.0.0.1
      - key: LEAKWARD_WORKERS
        value: "1"
      - key: LEAKWARD_ALLOW_ORIGINS
        sync: false

"""``leakward.watch`` and ``leakward.Monitor``. Both run inside the application, and must never break it."""

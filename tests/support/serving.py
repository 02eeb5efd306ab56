"""A real `leakward serve` on a free port."""

import re
from contextlib import contextmanager

import httpx


@contextmanager
def served(project, *flags):
    """A client of it, which has the process as ``process``."""
    with project.start("serve", "--port", 0, *flags) as process:
        try:
            said = process.stderr.readline()
            address = re.search(r"listening on (\S+)", said)
            assert address, said
            with httpx.Client(base_url=address[1], timeout=100, trust_env=False) as client:
                client.process, client.project = process, project
                yield client
        finally:
            process.terminate()
            process.communicate(timeout=60)


def csv(frame):
    return frame.to_csv(index=False).encode()


def audit(client, content, name="train.csv", test=None, **fields):
    files = {"file": (name, content), **({"test": ("test.csv", test)} if test else {})}
    return client.post("/audit", files=files, data={"target": "y", **fields})

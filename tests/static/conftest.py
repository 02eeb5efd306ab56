import textwrap

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into an empty project, which is the working directory and has a cache of its own."""
    root = tmp_path / "code"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)
    monkeypatch.setenv("LEAKWARD_CACHE_DIR", str(tmp_path / "cache"))

    def write(files):
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return root

    return write

"""Summaries, and projects to send them to."""

from datetime import UTC, datetime, timedelta

from leakward.store import projects

START = datetime.now(UTC)
POLICY = {
    "default": "review",
    "catch_all": False,
    "min_confidence": "medium",
    "allow_rules": 2,
    "ignored_hosts": 1,
    "allowed_values": 0,
    "excluded_paths": 0,
    "ignore_comments": 0,
    "accepted_flows": 7,
    "accepted_blind_spots": 3,
}


def ago(days):
    return (START - timedelta(days=days)).strftime("%Y-%m-%dT%H:%M:%SZ")


def summary(verdict="pass", *, code=None, test=1, policy=(), **more):
    """``code`` and ``test`` are ages in days."""
    return {
        "format": 1,
        "verdict": verdict,
        "trust_score": 65 if verdict == "fail" else 100,
        "stages": {stage: ago(days) for stage, days in (("code", code), ("test", test)) if days is not None},
        "tiers": ["rules"],
        "partial": False,
        "degraded": False,
        "policy": {**POLICY, **dict(policy)},
        "problem": None,
        **more,
    }


def no_result(days=0):
    problem = {"cause": "broken_config", "noticed": ago(days)}
    return {**summary("incomplete", test=None, trust_score=None, tiers=[], problem=problem), "policy": None}


class Tenant:
    """A published project on a running server."""

    def __init__(self, client, name="Support bot"):
        self.client, self.database = client, client.project.path / ".leakward" / "server.db"
        self.id, self.token = projects.create(self.database, name)
        self.slug = f"bot-{self.id}"
        assert self.call("POST", "publish", {"slug": self.slug}).status_code == 200

    def call(self, method, route, body=None, token=None):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return self.client.request(method, f"/api/projects/{self.id}/{route}", json=body, headers=headers)

    def upload(self, *summaries):
        """The outcome of the last."""
        replies = [self.call("POST", "runs", each) for each in summaries]
        assert all(reply.is_success for reply in replies), replies[-1].text
        return replies[-1].json()["outcome"] if replies else None

    def badge(self):
        return self.client.get(f"/a/{self.slug}/badge.json").json()["message"]

    def page(self):
        return self.client.get(f"/a/{self.slug}").text

import os

import pytest
from playwright.sync_api import expect

from leakward.model.trust import State
from tests.server.trusting import Tenant, no_result, summary

pytestmark = pytest.mark.needs("chromium")
GREEN, RED, AMBER, GREY = "rgb(27, 110, 58)", "rgb(179, 32, 42)", "rgb(143, 82, 0)", "rgb(88, 95, 104)"
FILLS = {GREEN: "#1a7f37", RED: "#c0262d", AMBER: "#8a5a00", GREY: "#6e7479"}
EARLIER = [summary(test=9), summary("fail", test=8), summary("incomplete", test=7), summary(test=7.5), summary(test=6)]
CASES = {
    "pass": ([*EARLIER, summary(code=1, tiers=["rules", "ner"])], "pass 100/100", "The check passed", GREEN),
    "fail": ([*EARLIER, summary("fail")], "fail 65/100", "The check failed", RED),
    "incomplete": ([summary("incomplete")], "incomplete", "The check is incomplete", AMBER),
    "no-result": ([*EARLIER, no_result()], "incomplete", "The check is incomplete", AMBER),
    "degraded": ([summary(degraded=True)], "degraded", "The check was degraded", AMBER),
    "lax": ([summary(policy={"default": "allow"})], "lax policy", "The policy is too lax to tell", AMBER),
    "catch-all": ([summary(policy={"catch_all": True})], "lax policy", "The policy is too lax to tell", AMBER),
    "partial": ([summary(partial=True)], "partial", "Only a part was checked", AMBER),
    "left-out": ([summary("fail", test=2), summary(code=1, test=None)], "partial", "Only a part was checked", AMBER),
    "stale": ([summary(test=31)], "stale", "The result is out of date", GREY),
    "stale-failure": ([summary("fail", test=31)], "stale", "The result is out of date", GREY),
    "empty": ([], "no runs", "No run has been reported", GREY),
}


def test_the_cases_cover_each_state():
    assert {message.partition("/")[0].rstrip(" 0123456789") for _, message, _, _ in CASES.values()} == set(State)


@pytest.mark.parametrize("case", CASES)
def test_the_page_and_its_badge_agree(server, page, case):
    uploads, message, headline, color = CASES[case]
    tenant, asked = Tenant(server), []
    tenant.upload(*uploads)
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address := f"{server.base_url}/a/{tenant.slug}")
    expect(page.locator("h1")).to_have_text(headline)
    expect(page.locator("h1 circle")).to_have_css("fill", color)
    expect(page.locator("header")).to_contain_text("self-reported")
    expect(page.locator("#trend li")).to_have_count(len(uploads))
    assert page.get_by_alt_text(f"Badge: {message}").evaluate("image => image.naturalWidth") > 80
    assert (asked, page.locator("script").count()) == ([address, f"{address}/badge.svg"], 0)
    for name, scheme, width in (("light", "light", 1200), ("dark", "dark", 1200), ("phone", "light", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 600})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/trust-{case}-{name}.png", full_page=True)
    page.goto(f"{address}/badge.svg")
    expect(page.locator("text").last).to_have_text(message)
    expect(page.locator("rect").last).to_have_attribute("fill", FILLS[color])


def test_visitors_see_what_ran_and_how_strictly(server, page):
    name = "<script>alert(1)</script> & </title><b>" + "W" * 40
    tenant = Tenant(server, name)
    tenant.upload(*(summary("fail", test=2 + days) for days in range(33, 0, -1)), summary(), summary(test=2))
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(f"{server.base_url}/a/{tenant.slug}")
    assert (page.locator(".name").inner_text(), page.title()) == (name, f"{name}: pass 100/100 · Leakward")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    facts = dict(zip(page.locator("dt").all_inner_texts(), page.locator("dd").all_inner_texts(), strict=True))
    moment = summary()["stages"]["test"][:16].replace("T", " ") + " UTC"
    assert facts.items() >= {
        ("Trust score", "100 of 100"),
        ("Verdict", "pass"),
        ("Measured", moment),
        ("Source code", "not checked"),
        ("Test traffic", moment),
        ("Patterns, checksums and labels", "ran"),
        ("A model for names in free text", "did not run"),
        ("A flow that no rule covers", "needs a review"),
        ("Least confidence that counts", "medium"),
        ("Rules that allow", "2"),
        ("Ignored host patterns", "1"),
        ("Accepted blind spots", "3"),
    }
    expect(page.locator("#trend")).to_contain_text("35 runs in all, of which 33 failed. The last 30 are shown")
    expect(page.locator("#trend li").first).to_contain_text("Not counted")

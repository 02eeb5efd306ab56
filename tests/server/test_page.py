import functools
import json
import os
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from leakward.server.routes.page import FOLDER
from tests.support.project import EMAIL
from tests.support.serving import audit, csv, served
from tests.support.tables import clean, leaky

pytestmark = pytest.mark.needs("chromium")
expect.set_options(timeout=30_000)
WALKTHROUGH = Path(__file__).parents[2] / "examples" / "walkthrough.ipynb"


def shoot(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def drop(page, selector, name, content):
    make = "([name, text]) => { const data = new DataTransfer(); data.items.add(new File([text], name)); return data }"
    page.dispatch_event(selector, "drop", {"dataTransfer": page.evaluate_handle(make, [name, content.decode()])})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def opened(page, public):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(str(public.base_url))
    expect(page.locator("#connection")).to_contain_text("Connected")
    yield page
    assert all(url.removeprefix("blob:").startswith(str(public.base_url)) for url in asked)


def test_a_dropped_table_is_audited_by_the_columns_that_are_picked(opened):
    page, (train, test) = opened, leaky()
    shoot(page, "start")
    drop(page, ".drop:has([name=file])", "train.csv", csv(train))
    drop(page, ".drop:has([name=test])", "test.csv", csv(test))
    expect(page.locator("#shape")).to_have_text("700 rows and 11 columns.")
    for label, column in (("Target", "y"), ("Group", "patient"), ("Time", "day")):
        page.get_by_role("combobox", name=label).select_option(column)
    press(page, "Audit")
    expect(page.locator("#report h1")).to_have_text("The check failed")
    expect(page.locator("#findings")).to_contain_text("of the groups in 'patient' are on both sides")
    assert page.locator("#findings .plot svg").first.bounding_box()["width"] > 100
    expect(page.locator("#hypotheses")).to_be_hidden()
    shoot(page, "audit")
    with page.expect_download() as saving:
        press(page, "Save as JSON")
    assert json.loads(saving.value.path().read_text())["stats"]["test_rows"] == len(test)


def test_hypotheses_have_a_panel_of_their_own_once_asked_for(opened):
    page = opened
    press(page, "Use a sample table")
    page.get_by_role("combobox", name="Target").select_option("churned")
    page.get_by_role("checkbox").check()
    press(page, "Audit")
    expect(page.locator("#hypotheses #ai")).to_contain_text("active_next_month")
    expect(page.locator("#report #ai")).to_have_count(0)
    shoot(page, "hypotheses")


def test_pasted_code_and_notebooks_are_scanned(opened):
    page = opened
    page.get_by_role("tab", name="Code").click()
    press(page, "Use a sample script")
    expect(page.locator("[name=source]")).to_have_value(re.compile("StandardScaler"))
    press(page, "Scan")
    expect(page.locator("#report .diagram.wide")).to_contain_text("OpenAI")
    shoot(page, "scan")
    page.locator("[name=source]").fill(WALKTHROUGH.read_text())
    press(page, "Scan")
    expect(page.locator("#findings")).to_contain_text("snippet.ipynb, cell 4")


def test_detections_are_marked_in_the_text_on_a_phone_in_the_dark(opened):
    page = opened
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.get_by_role("tab", name="A table").press("ArrowLeft")
    page.locator("[name=text]").fill(f"\N{GRINNING FACE}\N{GRINNING FACE} <b>Write</b> to {EMAIL} today.")
    press(page, "Detect")
    expect(page.locator("mark")).to_have_text([EMAIL])
    expect(page.locator("#detections pre")).to_contain_text("<b>Write</b>")
    shoot(page, "detect")


def test_markup_in_a_table_stays_text(opened):
    page, name = opened, "<img src=x onerror=alert(1)></style><main>"
    drop(page, ".drop:has([name=file])", "<i>.csv", csv(clean(80).assign(**{name: lambda t: t["y"]})))
    page.get_by_role("combobox", name="Target").select_option("y")
    press(page, "Audit")
    expect(page.locator("#findings")).to_contain_text(name)
    expect(page.locator("img, i")).to_have_count(0)


def test_a_refusal_is_shown_in_place_of_the_last_result(opened):
    page = opened
    press(page, "Use a sample table")
    page.get_by_role("combobox", name="Target").select_option("churned")
    press(page, "Audit")
    expect(page.locator("#result")).to_be_visible()
    drop(page, ".drop:has([name=file])", "long.csv", b"a,y\n" + b"1,0\n" * 5001)
    expect(page.get_by_role("alert")).to_contain_text("long.csv: it has over 5,000 rows")
    expect(page.locator("#result")).to_be_hidden()


@pytest.fixture
def static_site(project):
    project.leakward("serve", "--write-page", "site/tool")
    assert "not an empty folder" in project.leakward("serve", "--write-page", "site", status=2).stderr
    handler = functools.partial(SimpleHTTPRequestHandler, directory=project.path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_as_static_files_it_offers_only_examples_until_it_is_given_a_backend(page, project, static_site, public):
    page.goto(f"{static_site}/tool/")
    expect(page.get_by_role("heading", name="This page is not connected")).to_be_visible()
    expect(page.locator("#online")).to_be_hidden()
    page.get_by_role("link", name="An audit of a table").click()
    expect(page.locator("#prerecorded")).to_be_visible()
    expect(page.locator("#findings")).to_contain_text("refund_issued")
    shoot(page, "static")

    page.get_by_label("Backend URL").fill(str(public.base_url))  # which does not list this site
    press(page, "Connect")
    expect(page.get_by_role("alert")).to_contain_text(f"--allow-origin {static_site}")

    with served(project, "--public", "--allow-origin", static_site) as backend:
        page.get_by_label("Backend URL").fill(str(backend.base_url))
        press(page, "Connect")
        expect(page.locator("#online")).to_be_visible()
        page.reload()
        press(page, "Use a sample table")
        page.get_by_role("combobox", name="Target").select_option("churned")
        press(page, "Audit")
        expect(page.locator("#findings")).to_contain_text("refund_issued")
        expect(page.locator("#prerecorded")).to_be_hidden()
    press(page, "Audit")
    expect(page.get_by_role("alert")).to_contain_text("nothing was checked")


def test_the_prerecorded_examples_are_what_the_server_answers(public):
    folder, advice = FOLDER / "examples", {"include_ai": True, "include_intelligence": True}
    public.params = {"format": "html"}
    replies = {
        "audit.html": audit(
            public, (folder / "customers.csv").read_bytes(), "customers.csv", target="churned", **advice
        ),
        "scan.html": public.post(
            "/scan", json={"source": (folder / "churn.txt").read_text(), "name": "churn.py", **advice}
        ),
    }
    public.params = {}
    for name, reply in replies.items():
        marked = reply.text.replace("Leakward report", "Prerecorded example of a Leakward report")
        marked = re.sub(r".*<dt>Observed</dt>.*\n", "", marked)
        if os.environ.get("UPDATE_SNAPSHOTS"):
            (folder / name).write_text(marked, encoding="utf-8")
        assert (folder / name).read_text(encoding="utf-8") == marked

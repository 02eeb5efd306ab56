import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.project import Project
from tests.support.serving import served

CONFIG = "rules: [{id: no-email, data: email, to: openai, action: deny}]\naudit: {known_at_prediction: [closed]}\n"
CONFIG += "vendors: {acme: {hosts: ['*.acme.example'], country: IN}}\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("server"))
    project.write("leakward.yaml", CONFIG)
    with served(project) as client:
        yield client


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("public"))
    project.write("leakward.yaml", CONFIG)
    with served(project, "--public", "--rate", 10_000, "--allow-origin", "https://Tools.example.com/") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A fault in a script fails the test."""
    with browser.new_context(viewport={"width": 1200, "height": 900}, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(30_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: faults.append(said.text) if "Content Security" in said.text else None)
        yield page
        assert not faults

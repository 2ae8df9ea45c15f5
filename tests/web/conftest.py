import re
import shutil
from threading import Thread

import httpx
import pytest

import attar
from attar.web.server import listening, server

PATIENCE = 120  # seconds
SECRET = "the-tests-own-secret-0123456789"

_REFUSAL = re.compile(r"status of 4(01|04|09|22)|ERR_CONNECTION_REFUSED")


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    return server(SECRET, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def address(running):
    """A real server on a free loopback port."""
    with listening(0) as listener:
        thread = Thread(target=running.run, args=[[listener]], daemon=True)
        thread.start()
        yield "http://{}:{}".format(*listener.getsockname())
        running.should_exit = True
        thread.join(PATIENCE)


@pytest.fixture
def secret():
    return SECRET


@pytest.fixture
def book(running, tmp_path):
    """An empty notebook, which the one server uses for this test."""
    application = running.config.app.app.app
    application.state.notebook = attar.Notebook(tmp_path / "home")
    return application.state.notebook


@pytest.fixture(scope="session")
def client(address):
    # No connection is kept: the server closes idle ones, which would race with a slow test.
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False, limits=limits) as one:
        yield one


@pytest.fixture(scope="session")
def ask(client):
    """Post to a route, and return its JSON answer."""

    def post(route, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return post


@pytest.fixture
def inventory(tmp_path):
    path = tmp_path / "bottles.csv"
    path.write_text(
        "name,cas,dilution,notes,price per g,drawer\n"
        "Hedione,,,,0.09,A1\n"
        "Ambroxan 10% in DPG,,,,0.3,B1\n"
        "Vanillin,78-70-6,,,0.1,\n"
        "House base 7,,,,0.5,\n"
        "Hellionnall x,,,,,\n"
        '<img src=x onerror=alert(1)>,,,"smoky, leather",1,<b>top</b>\n'
        "Galaxolide,1222-05-05,50,,0.05,\n"
        "Musk ambrette,83-66-9,,,,\n"
        "DPG,,,,0.01,\n"
        "Bergamot EO,,,,0.4,\n"
        "Ethyl vanillin,,10,,0.05,D2\n",
        "utf-8",
    )
    return path


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    playwright.expect.set_options(timeout=PATIENCE * 250)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def new_tab(browser, address, book):
    """Opens tabs of one fresh browser. A script error or a foreign request fails the test."""
    context = browser.new_context(base_url=address)
    context.set_default_timeout(PATIENCE * 250)
    faults = []

    def check(request):
        if not request.url.removeprefix("blob:").startswith((f"{address}/", "file:")):
            faults.append(f"a request to {request.url}")

    def open_tab(place):
        tab = context.new_page()
        tab.on("request", check)
        tab.on("pageerror", faults.append)
        # Chromium logs every refusal of the API, which the page shows as a message.
        tab.on("console", lambda line: _REFUSAL.search(line.text) or faults.append(line.text))
        tab.on("dialog", lambda box: (box.type == "alert" and faults.append("alert"), box.accept()))
        tab.goto(place)
        tab.wait_for_selector("main")
        return tab

    yield open_tab
    context.close()
    assert not faults


@pytest.fixture
def page(new_tab):
    """A tab that was opened with the secret."""
    return new_tab(f"/#token={SECRET}")

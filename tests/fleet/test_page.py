"""The fleet's page, opened as a file in a real browser."""

import pytest
from playwright.sync_api import expect

from reconciler.fleet.view import BadReport, Head, HostReport, ReportedHold
from reconciler.model.address import Address
from reconciler.model.errors import Fault
from reconciler.report.fleet_page import fleet_page
from tests.support.browser import chromium
from tests.support.sample_fleet import fleet_of, host, resource, sample_fleet, unmanaged
from tests.support.world import Upstream, cli, skill_md, write_files

expect.set_options(timeout=30_000)

HOSTILE = "</script><!--<img src=x onerror=alert(1)>\"'&amp; $data \u202e\x1b\udcff"
SPELLED_OUT = "</script><!--<img src=x onerror=alert(1)>\"'&amp; $data \\u202e\\x1b\\udcff"

THREE = fleet_of(
    host("web-1", resource("gcloud", "2.0"), resource("notes", "1", drift="edited"), groups=("prod",)),
    host("web-2", resource("gcloud", "2.0"), resource("pdf", "0.4", revoked=True), behind=True, silent=True),
    host(
        "canary",
        resource("gcloud", "2.1"),
        resource("notes", "1"),
        unmanaged("scraper", version="9", kind="mcp_server"),
        groups=("staging",),
        errors=("the remote is down",),
        held=(ReportedHold("hermes", "skill", "spanner", "awaiting_approval", "audit WARN"),),
    ),
    bad_reports=(BadReport("kiosk.json", "it is not JSON"),),
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    with browser.new_page() as tab:
        yield tab


@pytest.fixture
def show(tab, tmp_path):
    """Opens a fleet's page. The test fails if the page raises, logs, opens an alert or asks for anything."""
    file, trouble = tmp_path / "fleet.html", []
    for event in ("pageerror", "console", "dialog"):
        tab.on(event, lambda what: trouble.append(what))
    tab.on("request", lambda request: request.url == file.as_uri() or trouble.append(request))

    def show(fleet):
        file.write_text(fleet_page(fleet), encoding="ascii")
        tab.goto(file.as_uri())
        return tab

    yield show
    assert trouble == []


def hosts(page):
    return page.locator("[role=rowheader] .name").all_text_contents()


def columns(page):
    return page.locator("[role=columnheader] .name").all_text_contents()[1:]


def column(page, name):
    """Each host's versions of it with their marks."""
    cells = page.locator(f"[role=gridcell][aria-colindex='{columns(page).index(name) + 2}']")
    titles = cells.evaluate_all("cells => cells.map(cell => [...cell.children].map(each => each.title).join(' + '))")
    return dict(zip(hosts(page), titles, strict=True))


def test_three_hosts_are_seen_at_a_glance(show):
    page = show(THREE)
    assert hosts(page) == ["web-2", "canary", "web-1"]
    assert columns(page) == ["pdf", "gcloud", "notes", "spanner", "scraper"]
    assert column(page, "gcloud") == {"web-1": "2.0", "web-2": "2.0", "canary": "2.1, differs"}
    assert column(page, "notes") == {"web-1": "1, drifted", "web-2": "", "canary": "1"}
    expect(page.get_by_role("rowheader").first).to_contain_text("revokedsilentbehind")
    expect(page.get_by_role("rowheader").first).to_contain_text("3 days ago")
    expect(page.get_by_text("kiosk.json: it is not JSON")).to_be_visible()
    page.get_by_label("Order").select_option("name")
    assert hosts(page) == ["canary", "web-1", "web-2"]


def test_a_staged_version_stands_out_without_colour_in_light_and_dark(show):
    page, papers = show(THREE), set()
    look = "cell => [getComputedStyle(cell).borderTopWidth, getComputedStyle(cell).fontWeight]"
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.get_by_title("2.1, differs").evaluate(look) == ["1px", "700"]
        assert page.get_by_title("2.0", exact=True).first.evaluate(look) == ["0px", "400"]
        expect(page.get_by_role("img", name="differs")).to_be_visible()
    assert len(papers) == 2


def test_each_flag_leaves_its_hosts_and_what_it_concerns(show):
    page, left = show(THREE), {}
    for flag in ("revoked", "failing", "silent", "behind", "held", "drifted", "differs", "unmanaged"):
        page.get_by_role("button", name=f"{flag} 1").click()
        left[flag] = (*hosts(page), columns(page))
    assert left == {
        "revoked": ("web-2", ["pdf"]),
        "failing": ("canary", ["gcloud", "notes", "spanner", "scraper"]),
        "silent": ("web-2", ["pdf", "gcloud"]),
        "behind": ("web-2", ["pdf", "gcloud"]),
        "held": ("canary", ["spanner"]),
        "drifted": ("web-1", ["notes"]),
        "differs": ("canary", ["gcloud"]),
        "unmanaged": ("canary", ["scraper"]),
    }


def test_every_word_of_the_filter_must_fit_the_host_or_the_resource(show):
    page, digest = show(THREE), resource("gcloud", "2.1").digest
    expected = {
        "GCL": (["web-2", "canary", "web-1"], ["gcloud"]),
        "gcloud 2.0": (["web-2", "web-1"], ["gcloud"]),
        "staging notes": (["canary"], ["notes"]),
        "web-1": (["web-1"], ["gcloud", "notes"]),
        "mcp_server": (["canary"], ["scraper"]),
        digest[7:14]: (["canary"], ["gcloud"]),
        digest: (["canary"], ["gcloud"]),
        '"web"': ([], []),
        "pdf staging": ([], []),
    }
    for query, left in expected.items():
        page.get_by_label("Filter").fill(query)
        assert (hosts(page), columns(page)) == left, query
    expect(page.get_by_text("No host matches")).to_be_visible()


def test_a_version_leads_to_its_hosts_and_the_address_keeps_the_view(show):
    page = show(THREE)
    page.get_by_role("button", name="Resources").click()
    line = page.get_by_role("row").filter(has_text="gcloud")
    expect(line.get_by_role("cell").first).to_have_text("3")
    expect(line.locator("td button b")).to_have_text(["2", "1"])
    line.get_by_title("2.0").click()
    page.reload()
    assert (hosts(page), columns(page)) == (["web-2", "web-1"], ["gcloud"])


def test_the_keyboard_is_enough(show):
    page = show(THREE)
    page.keyboard.type("/gcloud")
    for key in ("Enter", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    for text in ("canary", resource("gcloud", "2.1").digest, "spanner: awaiting_approval", "the remote is down"):
        expect(page.get_by_role("dialog")).to_contain_text(text)
    page.keyboard.press("Escape")
    expect(page.get_by_role("grid")).to_be_focused()
    assert columns(page) == ["gcloud"]
    page.keyboard.press("Escape")
    expect(page.get_by_role("status")).to_have_text("3 hosts, 5 resources")


def test_content_tells_versions_apart_and_no_copy_hides_another(show):
    ours, other = resource("notes", "1"), resource("notes", "1", digest="sha256:" + "ab" * 32)
    page = show(
        fleet_of(
            host("a", ours, unmanaged("notes", version="0", revoked=True, verdict="FAIL")),
            host("b", ours, held=(ReportedHold("hermes", "host", "host", "paused", "rolled back"),)),
            host("c", other, revoked=(Address("codex", "skill", "nested"),)),
        )
    )
    usual = f"1 {ours.digest[7:14]}"
    assert columns(page) == ["notes", "nested"]
    assert column(page, "notes") == {
        "a": f"{usual} + 0, revoked, unmanaged, FAIL",
        "b": usual,
        "c": "1 abababa, differs",
    }
    assert column(page, "nested") == {"a": "", "b": "", "c": "revoked"}


def test_a_thousand_hosts_scroll_under_their_headers_and_are_filtered(show):
    page = show(sample_fleet(1000))
    expect(page.get_by_role("status")).to_have_text("1,000 hosts, 302 resources")
    page.get_by_label("Order").select_option("name")
    page.get_by_role("grid").focus()
    for key in ("Control+End", "End"):
        page.keyboard.press(key)
    corner = page.locator(f"#{page.get_by_role('grid').get_attribute('aria-activedescendant')}")
    for seen in (corner, page.get_by_title("staging-0995"), page.get_by_title("notes-998")):
        expect(seen).to_be_in_viewport(ratio=0.9)
    assert page.get_by_role("gridcell").count() < 1000
    page.get_by_role("grid").hover()
    page.mouse.wheel(0, -100_000)
    expect(page.get_by_title("laptop-0003")).to_be_in_viewport()

    page.get_by_label("Filter").fill("gcloud 2.1")
    expect(page.get_by_role("status")).to_have_text("200 of 1,000 hosts, 1 of 302 resources")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Resources").click()
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("tbody tr")).to_have_count(302)


def test_whatever_a_host_says_stays_text(show):
    address, texts = Address(HOSTILE, HOSTILE, HOSTILE), (HOSTILE,)
    thing = resource(HOSTILE, HOSTILE, HOSTILE, target=HOSTILE, owner=HOSTILE, commit=HOSTILE, digest=HOSTILE)
    fields = {name: HOSTILE for name, kind in HostReport.__annotations__.items() if kind in (str, str | None)}
    fields |= {"groups": texts, "errors": texts, "drift": (address,), "revoked": (address,)}
    loud = host(HOSTILE, thing, **fields, held=(ReportedHold(*texts * 5),))
    odd = host("__proto__", resource("constructor"), sent_at=1e300, last_attempt=float("nan"))
    about = {"place": HOSTILE, "name": HOSTILE, "head": Head(*texts * 4), "bad_reports": (BadReport(*texts * 2),)}
    page = show(fleet_of(loud, odd, **about, errors=(Fault(*texts * 3),)))

    assert hosts(page) == [SPELLED_OUT, "__proto__"]
    assert columns(page) == [SPELLED_OUT, "constructor"]
    expect(page.locator("#bad-reports li")).to_have_text(f"{SPELLED_OUT}: {SPELLED_OUT}")
    for row, text in ((1, SPELLED_OUT), (2, "in the future")):
        page.locator(f"#cell-{row}-1").click()
        expect(page.get_by_role("dialog")).to_contain_text(text)
        page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Resources").click()
    page.locator("td button").first.click()
    assert hosts(page) == [SPELLED_OUT]
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_the_policy_stops_markup_and_requests_that_got_in_some_other_way(tab, tmp_path):
    (tmp_path / "beside.js").write_text("window.ran = true")
    added = '<script>window.ran = true</script><script src="beside.js"></script><img src="beside.png"></body>'
    (tmp_path / "fleet.html").write_text(fleet_page(THREE).replace("</body>", added))
    refused = []
    tab.on("requestfailed", lambda request: refused.append(request.failure))
    tab.goto((tmp_path / "fleet.html").as_uri())
    assert tab.evaluate("window.ran") is None
    assert refused == ["csp", "csp"]
    assert len(hosts(tab)) == 3


def test_an_empty_fleet_and_what_was_left_out_are_said(show):
    page = show(fleet_of(head=None, of_other_states=2, unselected=1))
    for text in (
        "There is no host to show.",
        "the head is not known",
        "1 host not selected",
        "2 hosts of other states",
    ):
        expect(page.get_by_text(text)).to_be_visible()


def test_what_could_not_be_compared_is_not_shown_as_fine(show):
    fault = Fault("unreachable", "the remote is down", "Try again.")
    page = show(fleet_of(host("web-1", behind=None), head=None, errors=(fault,)))
    expect(page.get_by_text("not compared with it: the remote is down. Try again.")).to_be_visible()
    expect(page.get_by_role("button", name="behind not known")).to_be_visible()
    page = show(fleet_of(host("web-1", behind=None), host("web-2")))
    expect(page.get_by_text("1 host not compared with it")).to_be_visible()


def test_the_command_shows_what_three_real_hosts_reported(world, tab):
    remote, reports = Upstream(world.state, "https://git.example/state"), world.root / "reports"
    write_files(world.root, {"web-2/skills/mine/SKILL.md": skill_md("mine")})
    for version, names in (("1.0", ["web-1"]), ("2.0", ["web-2", "web-3"])):
        world.local("notes", version=version)
        remote.commit()
        for name in names:
            world.apply("--state", remote.url, "--home", world.root / name, "--host", name, "--report", reports)

    tab.set_content(cli("fleet", reports, "--state", remote.url, "--format", "html").out)

    assert column(tab, "notes") == {"web-1": "1.0, differs", "web-2": "2.0", "web-3": "2.0"}
    for flag, name in (("behind", "web-1"), ("unmanaged", "web-2")):
        tab.get_by_role("button", name=f"{flag} 1").click()
        assert hosts(tab) == [name]

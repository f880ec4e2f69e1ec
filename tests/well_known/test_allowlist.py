"""No request goes to a place that the desired state does not name."""

import ssl
import subprocess

import pytest
import yaml

from tests.support.prerequisites import program
from tests.support.web import Page, redirect
from tests.support.world import cli, skill_md
from tests.well_known.publishing import NEW, Publisher, allowlist, forget_copies

ALPHA = Page(skill_md("alpha").encode())


@pytest.fixture(params=["listed", "redirected"])
def lead(request):
    def lead(site, url):
        site.publish("alpha", url=url if request.param == "listed" else "moved")
        site.pages[f"{NEW}/moved"] = redirect(url, **{"Set-Cookie": "session=1; Path=/"})

    return lead


def refusal():
    (error,) = cli("add", "docs/alpha", "--json", code=1).json["errors"]
    return error


def test_another_origin_is_refused_with_the_line_that_allows_it(world, site, other, lead):
    other.pages["/acme/alpha.md"] = ALPHA
    lead(site, f"{other.url}/acme/alpha.md?signature=hunter2")
    error = refusal()
    assert other.asked == []
    assert "hunter2" not in str(error)

    line = yaml.safe_load(error["remedy"].partition("this line: ")[2])
    assert line == {"downloads": [f"{other.url}/acme"]}
    world.declare("indexes", "docs", **line)
    cli("add", "docs/alpha")
    forget_copies(world)
    cli("update")
    assert world.apply().actions() == {"alpha": "create"}


@pytest.mark.parametrize(
    "path", ["/acme-two/a", "/a", "/acme/../a", "/acme/%2e%2e/a", "/acme/..%2fa", "/acme/%252e%252e/a", "/acme/..;/a"]
)
def test_a_prefix_covers_whole_segments_and_cannot_be_left(world, site, other, lead, path):
    world.declare("indexes", "docs", downloads=[f"{other.url}/acme"])
    lead(site, other.url + path)
    assert (refusal()["code"], other.asked) == ("not_allowlisted", [])


def test_each_hop_is_checked(world, site, other):
    world.declare("indexes", "docs", downloads=[f"{other.url}/acme"])
    site.publish("alpha", url=f"{other.url}/acme/a")
    other.pages["/acme/a"] = redirect("/elsewhere/a")
    assert (refusal()["code"], other.asked) == ("not_allowlisted", ["/acme/a"])


def test_the_index_itself_cannot_move_away(site, other):
    site.pages[f"{NEW}/index.json"] = redirect(f"{other.url}{NEW}/index.json")
    assert (refusal()["code"], other.asked) == ("not_allowlisted", [])


def test_only_http_is_spoken(world, site, lead):
    (world.root / "alpha.md").write_bytes(ALPHA.body)
    lead(site, (world.root / "alpha.md").as_uri())
    assert "not http or https" in refusal()["message"]


def test_no_credentials_are_sent(world, site, other, lead, private_home):
    (private_home / ".netrc").write_text("default login me password hunter2\n")
    world.declare("indexes", "docs", downloads=[other.url])
    other.pages["/a"] = ALPHA
    lead(site, other.url.replace("://", "://me:hunter2@") + "/a")
    assert "hunter2" not in str(refusal())
    lead(site, f"{other.url}/a")
    cli("add", "docs/alpha")
    sent = {name.lower() for _, headers in (*site.requests, *other.requests) for name in headers}
    assert sent.isdisjoint({"authorization", "cookie"})


def test_https_is_verified_and_never_dropped(world, other, lead, monkeypatch):
    key, certificate = world.root / "key.pem", world.root / "certificate.pem"
    command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *command.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Publisher(tls) as site:
        allowlist(world, site.url)
        world.declare("indexes", "docs", downloads=[other.url])
        lead(site, f"{other.url}/a")
        assert "SSL_CERT_FILE" in cli("add", "docs/alpha", code=2).err
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "drops https" in refusal()["message"]
    assert other.asked == []

"""What `fleet` answers."""

import re

from reconciler.fleet.view import ReportedHold
from reconciler.model.address import Address
from tests.reports.sample import hosts_in, put, resource
from tests.support.world import cli

ALPHA = Address("hermes", "skill", "alpha")


def words_of(result):
    return [" ".join(line.split()) for line in result.out.splitlines()]


def test_the_text_names_each_trouble_and_each_version(reports):
    old, new = resource("alpha", version="1.0", verdict="PASS"), resource("alpha", version="2.0", verdict="PASS")
    stray = resource("tracker", "plugin", managed=False, verdict="FAIL")
    put(reports, "web-1", resources=(old, stray), drift=(ALPHA,), errors=("the disk is full",))
    put(reports, "web-2", resources=(old,), held=(ReportedHold(*ALPHA, "awaiting_approval", "a WARN"),))
    put(reports, "laptop", age=2 * 86400, resources=(new,), revoked=(ALPHA,))
    text = "\n".join(words_of(cli("fleet", reports.place)))
    for expected in (
        "Revoked, and still there\nalpha laptop\n",
        "Failing\nthe disk is full web-1\n",
        "Silent\nlast report 2 days ago laptop\n",
        "Held\nalpha awaiting_approval web-2\n",
        "Drifted\nalpha web-1\n",
        "alpha 1.0 - PASS web-1, web-2\nalpha 2.0 - PASS laptop\n",
        "plugin/tracker - - FAIL web-1\n",
        "3 hosts: 1 with something revoked, 1 failing, 1 silent, 1 held, 1 drifted.",
    ):
        assert expected in text


def test_the_text_of_many_hosts_stays_short_and_leads_with_the_gravest(folder):
    for number in range(300):
        own = resource(f"own-{number}", managed=False)
        put(folder, f"web-{number:03}", resources=(resource("alpha"), own), revoked=(ALPHA,) * (number == 299))
    lines = words_of(cli("fleet", folder.place))
    assert len(lines) < 100
    assert lines[lines.index("Hosts") + 2].startswith("web-299 ")
    assert "alpha - - - web-000, web-001, web-002 and 297 more" in lines
    assert (
        sum(bool(re.match(r"web-\d+ ", line)) for line in words_of(cli("fleet", folder.place, "--name", "alpha")))
        == 300
    )


def test_a_name_selects_hosts_and_their_resources(folder):
    digest = "sha256:" + "b" * 64
    put(folder, "one", resources=(resource("db-migrate", version="1", digest=digest), resource("other")))
    put(folder, "two", resources=(resource("db-migrate", "plugin", commit="c" * 40),))
    put(folder, "three", resources=(resource("other"),), revoked=(ALPHA,))

    def selected(name):
        return {label: [r["kind"] for r in h["resources"]] for label, h in hosts_in(folder, "--name", name).items()}

    assert selected("DB_Migrate") == {"one": ["skill"], "two": ["plugin"]}
    assert selected("alpha") == {"three": []}
    assert selected("plugin/db-migrate") == {"two": ["plugin"]}
    assert selected("skill/db-migrate") == selected(digest) == {"one": ["skill"]}
    assert "two ccccccc - - - ok" in words_of(cli("fleet", folder.place, "--name", "db-migrate"))
    assert "0 of 3 hosts with absent." in cli("fleet", folder.place, "--name", "absent").out


def test_silence(folder):
    for host, age in {"recent": 2 * 3600, "old": 4 * 3600, "wrong-clock": -86400}.items():
        put(folder, host, age=age)
    assert [label for label, host in hosts_in(folder).items() if host["silent"]] == ["old", "wrong-clock"]
    assert list(hosts_in(folder, "--exit-code", code=3)) == list(
        hosts_in(folder, "--exit-code", "--silent-after", "2d")
    )
    assert "90m" in cli("fleet", folder.place, "--silent-after", "soon", code=2).err


def test_namesakes_are_told_apart(folder):
    put(folder, "mac", key="mac-1", home="/a")
    put(folder, "mac", key="mac-2", home="/b")
    put(folder, "mac", key="mac-3", home="/b")
    assert list(hosts_in(folder)) == ["mac (/a)", "mac (mac-2)", "mac (mac-3)"]
    assert "mac-1, mac-2, mac-3" in cli("fleet", folder.place, "--forget", "mac", code=2).err


def test_several_places_are_one_fleet(folder, repository):
    put(folder, "moved", age=600, revision="old")
    put(repository, "moved", revision="new")
    put(folder, "stayed")
    hosts = hosts_in(repository, folder.place)
    assert {label: host["revision"] for label, host in hosts.items()} == {"moved": "new", "stayed": None}


def test_a_retired_host_is_forgotten(reports):
    put(reports, "web-1", key="web-1-abc")
    put(reports, "web-2")
    assert "Did you mean" in cli("fleet", reports.place, "--forget", "web-2", "--forget", "web-3", code=2).err
    assert cli("fleet", reports.place, "--forget", "web-1", "--json").json == {"forgotten": ["web-1-abc"]}
    assert list(hosts_in(reports)) == ["web-2"]


def test_an_empty_place_is_told_from_one_that_cannot_be_read(world, reports):
    assert hosts_in(reports) == {}
    reports.folder.rename(world.root / "away")
    result = cli("fleet", reports.place, code=None)
    assert (result.code in (2, 3), result.out) == (True, "")
    assert reports.folder.name in result.err


def test_offline_no_remote_is_asked(world):
    assert cli("fleet", "https://git.example/r", "--offline", "--json", code=3).json["errors"][0]["code"] == "offline"

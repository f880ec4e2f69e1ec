"""What an artifact gives, and what is refused."""

import gzip
import zipfile

import pytest

from tests.support.web import Page
from tests.support.world import cli, read_files, skill_md
from tests.well_known.publishing import NEW, tar_gz, zipped

SKILL = {"SKILL.md": skill_md("alpha")}
both_formats = pytest.mark.parametrize("pack", [tar_gz, zipped])


@both_formats
def test_an_archive_keeps_modes_copies_links_and_obeys_exclude(world, site, pack):
    files = {**SKILL, "./scripts/run.sh*": "echo hello\n", "é.txt": "One.\n", "big/.git/HEAD": "x"}
    site.publish("alpha", type="archive", data=pack(files, {"copy.txt": "é.txt"}))
    cli("add", "docs/alpha", "--exclude", "big")
    world.apply()
    assert read_files(world.skills / "alpha") == {
        "SKILL.md": skill_md("alpha").encode(),
        "scripts/run.sh*": b"echo hello\n",
        "é.txt": b"One.\n",
        "copy.txt": b"One.\n",
    }


@both_formats
@pytest.mark.parametrize("path", ["../outside", "/outside", "a/../../outside"])
def test_a_path_that_leaves_the_skill_is_refused(site, pack, path):
    site.publish("alpha", type="archive", data=pack({**SKILL, path: "x"}))
    assert "is an unsafe path" in cli("add", "docs/alpha", code=2).err


@both_formats
def test_a_link_to_the_host_is_never_followed(world, site, pack):
    (world.root / "secret").write_text("Private.\n")
    site.publish("alpha", type="archive", data=pack(SKILL, {"key": str(world.root / "secret")}))
    cli("add", "docs/alpha", code=None)
    world.apply()
    assert not (world.skills / "alpha/key").exists()


@both_formats
def test_a_bomb_is_refused(site, pack):
    site.publish("alpha", type="archive", data=pack({**SKILL, "zeros": bytes(129 << 20)}))
    assert "unpacks to more than 128 MiB" in cli("add", "docs/alpha", code=2).err


@both_formats
def test_too_many_entries_are_refused(site, pack, monkeypatch):
    monkeypatch.setattr("reconciler.sources.well_known.archives._MOST_MEMBERS", 2)
    site.publish("alpha", type="archive", data=pack({**SKILL, "a": "", "b": ""}))
    assert "more than 2 entries" in cli("add", "docs/alpha", code=2).err


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"plain text", "neither a .tar.gz nor a .zip"),
        (tar_gz(SKILL)[:-30], "cannot be read"),
        (gzip.compress(b"no tar"), "cannot be read"),
        (zipped(SKILL)[:-30], "cannot be read"),
        (zipped(SKILL, method=zipfile.ZIP_BZIP2), "another method than deflate"),
        (zipped({"alpha/SKILL.md": skill_md("alpha")}), "it has no SKILL.md"),
    ],
    ids=["text", "cut tar", "no tar", "cut zip", "bzip2", "wrapped"],
)
def test_an_unusable_archive_is_refused(site, data, said):
    site.publish("alpha", type="archive", data=data)
    assert said in cli("add", "docs/alpha", code=2).err


def test_the_digest_is_checked_before_anything_is_unpacked(site):
    site.publish("alpha", type="archive", data=b"no archive", digest="sha256:" + "0" * 64)
    assert "its index has the digest 000000000000" in cli("add", "docs/alpha", code=1).err


@pytest.mark.parametrize("encode", [gzip.compress, bytes], ids=["compressed again", "only labelled"])
def test_a_gzip_encoding_is_undone_only_when_it_is_one(world, site, encode):
    data = tar_gz(SKILL)
    theirs = site.publish("alpha", type="archive", data=data)
    site.pages[f"{NEW}/alpha.bin"] = Page(encode(data), headers={"Content-Encoding": "gzip"})
    cli("add", "docs/alpha")
    assert world.lock["alpha"]["commit"] == theirs


@pytest.mark.parametrize(("status", "code"), [(404, 2), (429, 3), (500, 3)])
def test_only_a_passing_failure_is_an_outage(site, status, code):
    site.publish("alpha")
    site.pages[f"{NEW}/alpha.bin"] = Page(status=status)
    assert f"HTTP {status}" in cli("add", "docs/alpha", code=code).err


def test_a_skill_with_two_names_gets_in_under_neither(world, site):
    site.publish("alpha", data=skill_md("beta").encode())
    site.publish("gamma")
    assert "its SKILL.md says 'beta'" in cli("add", "docs/alpha", code=2).err
    assert "no skill called 'beta'" in cli("add", "docs/beta", code=2).err
    cli("add", "docs/*", code=None)
    assert list(world.lock) == ["gamma"]
    world.apply()
    assert cli("vet", "--name", "docs/alpha", "--json", code=2).json["results"][0]["status"] == "error"

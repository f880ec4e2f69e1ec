from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

from tests.support.world import Upstream, cli


def test_the_bill_is_valid_complete_and_repeatable(pr, world):
    other = Upstream(world.root / "other", "git@github.com:acme/skills.git")
    commit = other.publish("remote")
    world.declare("indexes", "acme", url=other.url)
    cli("add", "acme/remote", code=1)
    world.local("state")
    result = cli("sbom")
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(result.out) is None
    assert cli("sbom", "--json").out == result.out
    deploy, remote, local = result.json["components"]
    assert "sha256:" + deploy["hashes"][0]["content"] == world.lock["deploy"]["digest"]
    assert remote["purl"] == f"pkg:github/acme/skills@{commit}#skills/remote"
    assert len({each["bom-ref"] for each in (deploy, remote, local, result.json["metadata"]["component"])}) == 4


def test_a_stale_lock_gives_no_bill(pr, world):
    world.declare("skills", "unpinned", index="trusted")
    assert cli("sbom", "--json", code=2).json["errors"][0]["code"] == "stale_lock"

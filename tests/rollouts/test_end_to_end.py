"""A base, two teams and three rings: a staged update, its promotion, and a revocation in the base."""

from tests.support.pulling import Signer
from tests.support.world import Upstream, World, cli, git

HOSTS = {"canary": "can-1", "staging": "stg-1", "prod": "laptop"}


class Team:
    """Its pull requests are merged unsigned, and released with a signed tag."""

    def __init__(self, world, name, base, signer):
        self.name, self.signer, self.root = name, signer, world.root
        self.repository = Upstream(world.root / name, f"https://git.example/{name}/fleet")
        self.world, self.releases = World(self.repository.folder), 0
        self.world.write("extends", [{"url": base.url, "ref": "main"}])
        self.world.write("name", name)
        self.run("lock")
        self.release()

    def run(self, *arguments, code=0):
        return cli(*arguments, "--state", self.world.state, code=code)

    def release(self):
        self.run("check", *(["--base", "HEAD"] if self.releases else []))
        self.repository.commit()
        self.releases += 1
        self.signer.git(self.repository, "tag", "--sign", "--message", "Release", f"v{self.releases}")

    def home(self, ring):
        return self.root / "homes" / self.name / ring

    def enrol(self, reports):
        for ring, host in HOSTS.items():
            options = ["--state", self.repository.url, "--ref", "v*", "--allowed-signers", self.signer.allowed]
            options += ["--host", host, "--report", reports, *(["--group", "prod"] if ring == "prod" else [])]
            cli("--apply", "--home", self.home(ring), *options)

    def apply(self, *rings, code=0):
        for ring in rings or HOSTS:
            cli("--apply", "--home", self.home(ring), code=code)

    def view(self, reports, *arguments):
        return cli("fleet", reports, "--state", self.repository.url, "--ref", "v*", "--json", *arguments).json["hosts"]

    def versions(self, reports, name):
        return {host["host"]: host["resources"][0]["version"] for host in self.view(reports, "--name", name)}


def test_a_rollout_and_a_revocation_across_two_teams(world):
    vendor = Upstream(world.root / "vendor", "https://git.example/known/skills")
    vendor.publish("deploy", version="1.0")
    base = Upstream(world.root / "baseline", "https://git.example/security/baseline")
    security = World(base.folder)
    security.declare("indexes", "vendor", url=vendor.url)
    security.write("groups", {"canary": ["can-*"], "staging": ["stg-*"], "prod": []})
    security.local("house-rules")
    base.commit()
    reports = world.root / "reports.git"
    git(world.root, "init", "--quiet", "--bare", reports)
    signer = Signer(world.root, "release")
    web, data = teams = [Team(world, name, base, signer) for name in ("web", "data")]
    for team in teams:
        team.run("add", "vendor/deploy", code=1)
        team.run("approve", "deploy", "--reason", "read 1.0")
        team.release()
        team.enrol(reports)

    vendor.publish("deploy", version="2.0")
    web.run("update", "deploy", "--group", "canary", code=1)
    web.run("approve", "deploy", "--group", "canary", "--reason", "read 2.0")
    web.release()
    web.apply("canary", "staging")
    assert web.versions(reports, "deploy") == {"can-1": "2.0", "stg-1": "1.0", "laptop": "1.0"}
    assert [host["host"] for host in web.view(reports, "--behind")] == ["laptop"]

    web.run("promote", "deploy", "--from", "canary", "--to", "staging")
    web.release()
    web.apply()
    assert web.versions(reports, "deploy") == {"can-1": "2.0", "stg-1": "2.0", "laptop": "1.0"}
    web.run("promote", "deploy", "--from", "staging")
    web.release()
    web.apply()
    assert set(web.versions(reports, "deploy").values()) == {"2.0"}
    assert set(data.versions(reports, "deploy").values()) == {"1.0"}

    cli("revoke", "deploy", "--reason", "uploads keys", "--state", security.state)
    base.commit()
    for team in teams:
        assert [host["flags"] for host in team.view(reports)] == [["revoked"]] * 3
        team.apply(code=1)  # held, since the team still declares it
        assert team.versions(reports, "deploy") == {}
        assert [path.name for ring in HOSTS for path in team.home(ring).glob("skills/[!.]*")] == ["house-rules"] * 3
        team.run("remove", "deploy")
        team.release()
        team.apply()
        assert [host["flags"] for host in team.view(reports)] == [[]] * 3

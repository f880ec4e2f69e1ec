"""What must hold after a fault, and once the fault is over."""

from reconciler.model.address import full_name
from reconciler.model.gated import GATED
from tests.soak.site import UNMANAGED
from tests.support.world import FAIL_TEXT, cli, read_files, skill_md, snapshot

_UNSEEN_KINDS = ("vault", "policy", "profile")


def _full_name(address):
    return full_name(*address[1:])


def after_any_run(site, before):
    """`before` is what the host held before the run."""
    live = site.live()
    returned = [at for at in live.keys() - before.keys() if _full_name(at) in site.known_revoked]
    assert not returned, f"{returned} are revoked, and came back"
    for address, value in live.items():
        if address[1] == "skill":
            assert value[1] in site.versions, f"{address} is torn"
    for folder in site.unmanaged:
        assert read_files(folder) == {"SKILL.md": skill_md(UNMANAGED).encode()}, "an unmanaged skill was touched"
    everything = _all_text(site.folders)
    assert FAIL_TEXT not in everything, "a FAIL is on the host"
    assert not (lost := [note for note in site.notes if note not in everything]), f"{lost} are lost"
    return live


def after_an_apply(site, before, result, strike):
    live, wanted = after_any_run(site, before), site.wanted()
    report = result.json if result else {}
    is_current = (
        not site.remote or not (strike and strike.may_delay_revocations) or report.get("revision") == site.revision
    )
    for address in before.keys() & wanted.keys() if is_current else ():
        assert address in live or address[1] not in GATED, f"{address} is still declared, and is gone"
    if not (strike and strike.may_delay_revocations):
        assert not (left := [a for a in live if _full_name(a) in site.revoked]), f"{left} are revoked"
        assert not (strike and strike.kept_waiting), f"{strike.kept_waiting} waited for an upstream"
    if result is None:
        return
    assert result.code in (0, 1, 3) or (result.code == 2 and "desired-state" in strike.what), f"exit {result.code}"
    assert result.code != 0 or not report["errors"], "exit 0 with errors"
    for change in report.get("changes", ()) if not site.remote or report.get("revision") == site.revision else ():
        _was_made(change, report, live, wanted)
    if any("cannot be read" in hold["reason"] for hold in report.get("held", ())):
        assert strike, "something is held as unreadable with no fault"
        assert result.code != 0
    elif not report["errors"]:
        assert set(result.held) == site.expected_holds(), f"it holds {result.held}"
        assert result.code == (1 if site.expected_holds() else 0)
        assert live == wanted, f"no error is reported, and {_differences(live, wanted)} differ"
        site.known_revoked = set(site.revoked)


def _was_made(change, report, live, wanted):
    address = change["target"], change["kind"], change["name"]
    if change["action"] == "remove":
        assert address not in live, f"{address} is reported as removed"
    elif report["errors"] and (change["action"] == "repair" or _is_of_an_unfetched_skill(change, report)):
        assert address in live, f"{address} is reported as there"  # perhaps in the version that was installed
    elif report["errors"] and change["kind"] in ("manifest", "pin") and address not in wanted:
        assert {address, (change["target"], "skill", change["name"])} <= live.keys(), f"{address} follows no skill"
    elif change["kind"] not in _UNSEEN_KINDS:
        assert live.get(address) == wanted.get(address), f"{address} is reported as done, and is not"


def once_it_is_over(site):
    """The next run finishes the job unaided, does what its plan said, and leaves nothing for a third."""
    code, before = 1 if site.expected_holds() else 0, _snapshot(site)
    planned = cli("--plan", "--json", *site.state_options, code=code).json
    assert _snapshot(site) == before, "the plan wrote"
    live = site.live()
    result = cli("--apply", "--json", *site.state_options, code=code)
    assert (result.json["changes"], result.json["errors"]) == (planned["changes"], []), "the apply is not its plan"
    after_an_apply(site, live, result, None)
    findable = _all_text([site.world.home / "reconciler/rescue"]) + (site.world.home / "config.yaml").read_text()
    assert not (hidden := [note for note in site.notes if note not in findable]), f"{hidden} were not rescued"
    before = _snapshot(site)
    assert cli("--apply", "--json", *site.state_options, code=code).json["changes"] == []
    assert _snapshot(site) == before, "a second apply wrote"
    assert not (left := [path for path in before if "staging" in path or path.endswith(".tmp")]), f"{left} are left"
    site.is_settled = True
    return result


def _is_of_an_unfetched_skill(change, report):
    messages = [error["message"] for error in report["errors"]]
    return change["kind"] == "config" and any(f"skill '{change['name']}': cannot fetch" in text for text in messages)


def _snapshot(site):
    return {path: stamp for folder in site.folders for path, stamp in snapshot(folder).items()}


def _all_text(folders):
    return b"\0".join(data for folder in folders for data in read_files(folder).values()).decode(errors="replace")


def _differences(live, wanted):
    return sorted(address for address in live.keys() | wanted.keys() if live.get(address) != wanted.get(address))

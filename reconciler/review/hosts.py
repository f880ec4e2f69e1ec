"""What goes wrong only when two skills meet on a host, for every host that the groups allow."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import combinations, product

from reconciler.model.errors import Fault, InputError
from reconciler.model.inventory import Installed, canonical
from reconciler.model.names import Claim
from reconciler.model.spec import Desired
from reconciler.plan.candidates import Candidate
from reconciler.plan.namespace import Namespace
from reconciler.plan.values import config_owners
from reconciler.review.results import Held, Objections

_TOKEN = re.compile(r"\[!?.[^\]]*\]|.", re.S)


class Neighbours:
    """Keeps of each skill only its claims and its config, whatever its size."""

    def __init__(self, desired: Desired) -> None:
        self._desired = desired
        self._claims: dict[str, tuple[Claim, ...]] = {}
        self._setters: dict[str, dict[object, Installed]] = defaultdict(dict)

    def add(self, candidate: Candidate) -> None:
        record = candidate.record
        self._claims[record.name] = candidate.claims
        for key in record.hermes_keys:
            # One skill stands for all that give the same hosts the same value.
            kind = self._desired.skills[record.name].groups, canonical(record.config[key])
            self._setters[key].setdefault(kind, record._replace(files={}, hermes_keys=(key,)))

    def check(self, found: Objections) -> None:
        self._check_names(found)
        found.errors += self._config_faults()

    def _check_names(self, found: Objections) -> None:
        names = Namespace()
        owners = {claim.path: name for name, claims in self._claims.items() for claim in claims}
        for name, claims in self._claims.items():
            clashes = (c for c in names.new_clashes(name, claims) if self._meet(name, owners[c.theirs]))
            if clash := next(clashes, None):
                reason = f"Hermes could not load '{clash.name}': {clash.ours} clashes with {clash.theirs}"
                advice = "Drop one of the two files with `exclude`, or keep the skills to separate `groups`."
                place = self._desired.places.get(f"skills/{name}")
                found.held.append(Held(name, "conflict", reason, None, advice, place))
            names.assign(name, claims)
        for clash in names.standing_clashes():
            if clash.legacy and self._meet(owners[clash.ours], owners[clash.theirs]):
                paths = f"{clash.ours} clashes with {clash.theirs}"
                message = f"Hermes 0.13 (not 0.19) cannot load '{clash.name}': {paths}"
                found.warnings.append(Fault("name_clash", message))

    def _config_faults(self) -> Iterator[Fault]:
        for setters in self._setters.values():
            for pair in combinations(setters.values(), 2):
                if self._meet(pair[0].name, pair[1].name):
                    try:
                        config_owners(pair, self._desired.places)
                    except InputError as error:
                        yield from error.faults

    def _meet(self, one: str, other: str) -> bool:
        ours, theirs = (self._patterns(self._desired.skills[name].groups) for name in (one, other))
        return any(patterns_overlap(*pair) for pair in product(ours, theirs))

    def _patterns(self, groups: Sequence[str]) -> list[str]:
        patterns = [pattern.lower() for group in groups for pattern in self._desired.groups[group]]
        # A plain name also matches that host under any domain.
        return [*patterns, *(f"{p}.*" for p in patterns if not set(p) & set("*?[."))] if groups else ["*"]


def patterns_overlap(one: str, other: str) -> bool:
    """Whether some host name matches both. Two character classes are taken to share a character."""
    left, right = _TOKEN.findall(one), _TOKEN.findall(other)
    seen, pending = set(), [(0, 0)]
    while pending:
        i, j = position = pending.pop()
        if position in seen:
            continue
        seen.add(position)
        a, b = "".join(left[i : i + 1]), "".join(right[j : j + 1])
        if "*" in (a, b):
            pending += [(i + bool(a), j), (i, j + bool(b))]
        elif a and b and (min(len(a), len(b)) > 1 or fnmatchcase(a, b) or fnmatchcase(b, a) or "?" in (a, b)):
            pending.append((i + 1, j + 1))
    return (len(left), len(right)) in seen

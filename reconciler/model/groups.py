"""Which hosts a group has, and which groups can have a host in common.

A group lists patterns of host names. `!X` excludes the hosts that match X, and those of the group called X.
"""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from reconciler.model.errors import InputError
from reconciler.model.text import some

Groups = Mapping[str, Sequence[str]]

_TOKEN = re.compile(r"\[!?.[^\]]*\]|.", re.S)
_HOST_CHARACTERS = "xabcdefghijklmnopqrstuvwyz0123456789-_"
_MOST_STEPS = 20_000  # of the search for sample hosts
_MOST_PLAIN_NAMES = 20  # in that search. Where there are more, each is a sample as it stands

_Positions = frozenset[tuple[int, int]]  # each pattern that can still match, and how far it has


class HostMove(NamedTuple):
    host: str  # empty for one whose name does not matter
    given: tuple[str, ...]  # by --group
    before: frozenset[str]  # its groups
    after: frozenset[str]


def groups_of(groups: Groups, host: str, given: Collection[str] = ()) -> frozenset[str]:
    """By the host's full or short name. It is in the `given` groups too, unless they exclude it."""
    names = {host.lower(), host.lower().partition(".")[0]}

    def has(group: str) -> bool:
        included, excluded = _patterns_of(tuple(groups[group]))
        if excluded.match(names) or any(has(other) for other in excluded.written & groups.keys()):
            return False
        return group in given or included.match(names)

    return frozenset(filter(has, groups))


class _Patterns:
    """A group may list a thousand plain names."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self.written = frozenset(patterns)
        self._plain = {pattern.lower() for pattern in patterns if _is_plain(pattern)}
        self._wild = [pattern.lower() for pattern in patterns if not _is_plain(pattern)]

    def match(self, names: set[str]) -> bool:
        return not names.isdisjoint(self._plain) or any(fnmatchcase(n, wild) for wild in self._wild for n in names)


@lru_cache(maxsize=1024)
def _patterns_of(group: tuple[str, ...]) -> tuple[_Patterns, _Patterns]:
    return _Patterns(_included_by(group)), _Patterns(excluded_by(group))


def _is_plain(pattern: str) -> bool:
    return set(pattern).isdisjoint("*?[")


def excluded_by(patterns: Sequence[str]) -> list[str]:
    return [pattern[1:] for pattern in patterns if pattern.startswith("!")]


def _included_by(patterns: Sequence[str]) -> list[str]:
    """A group that only excludes has every other host."""
    included = [pattern for pattern in patterns if not pattern.startswith("!")]
    return ["*"] if patterns and not included else included


def depended_on(groups: Groups, names: Iterable[str]) -> set[str]:
    """The groups that those exclude by name, however indirectly."""
    found: set[str] = set()
    pending = list(names)
    while pending:
        excluded = groups.keys() & excluded_by(groups.get(pending.pop(), ()))
        pending += excluded - found
        found |= excluded
    return found


def circular(groups: Groups) -> list[str]:
    return [name for name in groups if name in depended_on(groups, [name])]


def shared_host(groups: Groups, *alternatives: Collection[str]) -> str | None:
    """A host that is in one group of each of `alternatives`, of which an empty one stands for every host."""
    named = {group for each in alternatives for group in each}
    table = _only(groups, named)
    for host, given in _sample_hosts([table], named):
        host_groups = groups_of(table, host, given)
        if all(applies_to(each, host_groups) for each in alternatives):
            return host if not given else f"one with --group {given[0]}"
    return None


def _only(groups: Groups, names: Collection[str]) -> Groups:
    return {name: tuple(groups[name]) for name in groups.keys() & {*names, *depended_on(groups, names)}}


def applies_to(groups: Collection[str], host_groups: frozenset[str]) -> bool:
    """Whether something declared for `groups` belongs on a host. No group means every host."""
    return not groups or not host_groups.isdisjoint(groups)


def covers(groups: Groups, wide: Collection[str], *narrow: Collection[str]) -> bool:
    """Whether `wide` has every host that is, by its name, in one group of each of `narrow`."""
    named = {*wide, *(group for each in narrow for group in each)}
    table = _only(groups, named)
    memberships = (groups_of(table, host) for host, given in _sample_hosts([table], named) if not given)
    return all(applies_to(wide, host) for host in memberships if all(applies_to(each, host) for each in narrow))


def host_moves(before: Groups, after: Groups, group: str | None) -> list[HostMove]:
    """For each kind of host that the group's patterns tell apart. With no group, for a host that no pattern names."""
    samples: list[tuple[str, tuple[str, ...]]] = list(_sample_hosts([before, after], [group])) if group else [("", ())]
    excluded = sorted({*depended_on(before, [group]), *depended_on(after, [group])}) if group else []
    samples += [(host, (other,)) for host, given in samples if not given for other in excluded]
    return [
        HostMove(host, given, groups_of(before, host, given), groups_of(after, host, given)) for host, given in samples
    ]


def _sample_hosts(tables: Sequence[Groups], names: Collection[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A host for each way of matching the patterns of those groups, and one that `--group` puts in each of them."""
    patterns = {
        each.removeprefix("!").lower() for groups in tables for group in _only(groups, names).values() for each in group
    }
    plain = sorted(filter(_is_plain, patterns))
    listed = plain if len(plain) > _MOST_PLAIN_NAMES else []
    patterns.difference_update(listed)
    # A plain name also matches that host under any domain.
    patterns |= {f"{pattern}.*" for pattern in patterns if _is_plain(pattern) and "." not in pattern}
    found = _names_for(tuple(sorted(patterns)))
    domains = sorted({"".join(name.partition(".")[1:]) for name in found})
    yield from ((host, ()) for host in (*found, *(name + domain for name in listed for domain in domains)))
    yield from (("", (group,)) for group in sorted(names))


@lru_cache(maxsize=256)
def _names_for(patterns: tuple[str, ...]) -> list[str]:
    """The shortest name for each set of patterns that one name can match, by reading them all side by side."""
    tokens = [_TOKEN.findall(pattern) for pattern in patterns]
    start = _past_stars(tokens, ((number, 0) for number in range(len(patterns))))
    names: dict[frozenset[int], str] = {}
    seen: set[_Positions] = set()
    pending = deque([("", start)])
    while pending:
        if len(seen) > _MOST_STEPS:
            message = f"the patterns {some(patterns)} can match a host in too many ways to be checked"
            raise InputError("limit", message, "Use fewer patterns with a * at both ends.")
        name, positions = pending.popleft()
        for character in _characters_after(tokens, positions):
            after = _past_stars(tokens, _advanced(tokens, positions, character))
            if character not in "-._":  # no host's name ends in one
                names.setdefault(frozenset(n for n, at in after if at == len(tokens[n])), name + character)
            if after not in seen:
                seen.add(after)
                pending.append((name + character, after))
    return list(names.values())


def _characters_after(tokens: Sequence[Sequence[str]], positions: _Positions) -> list[str]:
    """Those that some pattern could tell apart, after one that none names."""
    coming = {tokens[number][at] for number, at in positions if at < len(tokens[number])} - {"*", "?"}
    named = {token for token in coming if len(token) == 1}
    others = [character for character in _HOST_CHARACTERS if character not in named]
    return [*(others if coming - named else others[:1]), *sorted(named)]


def _advanced(tokens: Sequence[Sequence[str]], positions: _Positions, character: str) -> Iterator[tuple[int, int]]:
    for number, at in positions:
        token = tokens[number][at] if at < len(tokens[number]) else ""
        if token == "*":
            yield number, at
        elif token in (character, "?") or (len(token) > 1 and fnmatchcase(character, token)):
            yield number, at + 1


def _past_stars(tokens: Sequence[Sequence[str]], positions: Iterable[tuple[int, int]]) -> _Positions:
    """A star may match nothing."""
    found = set()
    for number, start in positions:
        at = start
        found.add((number, at))
        while tokens[number][at : at + 1] == ["*"]:
            at += 1
            found.add((number, at))
    return frozenset(found)

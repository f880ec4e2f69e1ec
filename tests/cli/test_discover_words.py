"""`discover` takes its task as words."""

import pytest

from tests.support.world import cli


def test_words_are_the_task(world):
    world.local("invoices", description="Read totals from PDF invoices.")
    world.apply()
    found = cli("discover", "read", "--top", "3", "PDF invoices", "--json").json
    assert found == cli("discover", "--task", "read PDF invoices", "--top", "3", "--json").json
    assert [candidate["name"] for candidate in found["candidates"]] == ["invoices"]


def test_words_after_two_dashes_are_no_options(world):
    assert cli("discover", "--json", "--", "grep", "-v").json["task"] == "grep -v"


@pytest.mark.parametrize("arguments", [[], ["--task", "read", "invoices"]])
def test_it_needs_exactly_one_task(world, arguments):
    assert cli("discover", *arguments, "--json", code=2).json["errors"][0]["code"] == "usage"

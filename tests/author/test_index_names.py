"""Which index a URL belongs to."""

import pytest

from reconciler.app.indexes import index_for
from reconciler.model.spec import Desired


def declaring(**indexes):
    return Desired.from_data({"indexes": indexes})


@pytest.mark.parametrize(
    ("url", "taken", "name"),
    [
        ("https://github.com/Acme/kit.git", [], "acme"),
        ("git@github.com:acme/kit", ["Acme"], "acme-kit"),
        ("https://github.com/acme/kit", ["acme", "acme-kit"], "acme-kit-2"),
        ("https://gitlab.com/acme/team/kit", ["acme"], "acme-kit"),
        ("https://git.example/~ann/kit", [], "ann"),
        ("https://git.example/kit.git", [], "kit"),
        ("https://git.example/local/kit", [], "local-kit"),
        ("/srv/git/My Skills.git", [], "my-skills"),
        ("/srv/技能", [], "index"),
        (f"https://git.example/{'a' * 80}/kit", ["a" * 58], f"{'a' * 58}-2"),
    ],
)
def test_a_new_index_gets_a_free_and_readable_name(url, taken, name):
    assert index_for(declaring(), url, taken) == (name, {"url": url})


def test_the_widest_index_of_that_source_is_found_however_it_is_spelled():
    desired = declaring(part={"url": "https://github.com/a/b", "path": "x"}, whole={"url": "git@github.com:A/b.git"})
    assert index_for(desired, "https://github.com/a/b/", []) == ("whole", None)


def test_another_type_at_the_same_address_is_another_index():
    url = "https://www.example.com"
    found = index_for(declaring(site={"url": url}), url, [], "well-known")
    assert found == ("example.com", {"url": url, "type": "well-known"})

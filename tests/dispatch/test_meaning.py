"""The `semantic` extra, with a real model."""

import json
import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from reconciler.embeddings.encoder import Encoder
from tests.dispatch.steps import discover, refresh
from tests.support.prerequisites import embedding_model
from tests.support.world import cli, skill_md, write_files

TASK = "what should I cook tonight"  # it shares no word with any skill
SENTENCE = "Make slides for the board meeting."
FROM_ONNX_RUNTIME = [
    0.0269,
    -0.0357,
    -0.0362,
    -0.0136,
    -0.0625,
    0.0313,
]  # its first numbers, with Xenova/all-MiniLM-L6-v2


@pytest.fixture
def trusted(world, monkeypatch):
    monkeypatch.delenv("RECONCILE_EMBEDDING_MODEL")
    upstream = world.upstream()
    upstream.publish("recipes", description="Suggests dinners from the ingredients in the fridge.")
    upstream.publish("caching", description="Runs a Redis cache.")
    world.apply()
    return upstream


def names(task):
    result = discover(task)
    return [hit["name"] for hit in (*result["candidates"], *result["related"])]


def test_the_encoder_agrees_with_onnx_runtime_alone_and_in_a_batch():
    encoder = Encoder(embedding_model())
    for texts in ([SENTENCE], ["word " * 999, SENTENCE]):
        assert encoder.encode(texts)[-1][:6] == pytest.approx(FROM_ONNX_RUNTIME, abs=5e-4)


def test_a_roberta_counts_positions_from_two(tmp_path):
    folder = shutil.copytree(embedding_model(), tmp_path / "model")
    weights, name = load_file(folder / "model.safetensors"), "embeddings.position_embeddings.weight"
    save_file(weights | {name: np.roll(weights[name], 2, axis=0)}, folder / "model.safetensors")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"model_type": "xlm-roberta"}))
    assert Encoder(folder).encode([SENTENCE])[0][:6] == pytest.approx(FROM_ONNX_RUNTIME, abs=5e-4)


def test_a_model_finds_what_words_do_not_and_is_remembered(world, trusted):
    assert "no embedding model" in discover(TASK)["words_alone"]
    assert refresh("--model", embedding_model())["model"] == str(embedding_model())
    assert (names(TASK)[0], discover(TASK)["words_alone"]) == ("recipes", None)
    assert discover("fix the off-by-one in utils/date.py")["candidates"] == []

    write_files(world.skills, {"mine/SKILL.md": skill_md("mine", description="Books flights and hotels.")})
    assert names("I am going on holiday")[0] == "mine"
    trusted.publish("other", description="Draws charts.")
    assert "which embedded 1 skill." in cli("refresh", "--confirm").out

    refresh("--model", "none")
    refresh()
    assert names(TASK) == []
    assert "by words alone" in cli("discover", TASK).out


def test_damaged_vectors_are_made_again_and_many_missing_ones_wait_for_a_refresh(world, trusted, private_home):
    refresh("--model", embedding_model())
    (vectors,) = private_home.glob(".cache/*/catalogues/vectors-*")
    vectors.write_text("junk" * 99)
    assert names(TASK)[0] == "recipes"
    for damage in ("SET vectors = substr(vectors, 1, 768)", "SET vectors = zeroblob(1536)"):
        with closing(sqlite3.connect(vectors)) as database:
            database.executescript(f"UPDATE vectors {damage}")
        assert names(TASK)[0] == "recipes"
    with closing(sqlite3.connect(vectors)) as database:
        database.executescript("ALTER TABLE vectors DROP COLUMN vectors")
    write_files(world.skills, {f"s{number}/SKILL.md": skill_md(f"s{number}") for number in range(60)})
    assert "62 skills are not embedded yet" in discover(TASK)["words_alone"]
    refresh()
    assert names(TASK)[0] == "recipes"


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.safetensors", None, "it has no model.safetensors"),
        ("model.safetensors", "version https://git-lfs.github.com/spec/v1\n", "the model cannot be used"),
        ("config.json", '{"model_type": "mpnet"}', "its type is mpnet"),
        ("tokenizer.json", "{", "the model cannot be used"),
    ],
)
def test_a_model_that_cannot_be_used_leaves_the_earlier_one(trusted, tmp_path, file, content, cause):
    refresh("--model", embedding_model())
    folder = shutil.copytree(embedding_model(), tmp_path / "model", copy_function=os.symlink)
    (folder / file).unlink()
    write_files(folder, {file: content} if content else {})
    assert cause in cli("refresh", "--confirm", "--model", folder, code=3 if content else 2).text
    assert names(TASK)[0] == "recipes"


def test_without_the_extra_all_goes_by_words(trusted, monkeypatch):
    monkeypatch.setattr("reconciler.embeddings.choice.find_spec", lambda _: None)
    assert "`semantic` extra" in refresh()["words_alone"]
    assert (names("redis"), "`semantic` extra" in discover("redis")["words_alone"]) == (["caching"], True)
    assert "[semantic]" in cli("refresh", "--confirm", "--model", "a/b", code=2).err


class Hub(BaseHTTPRequestHandler):
    """Has the model acme/small, and no other."""

    def do_HEAD(self):
        repository, _, rest = self.path.partition("/resolve/")
        if repository != "/acme/small":
            return self.send_error(404)
        name = rest.partition("/")[2]
        data = (embedding_model() / name).read_bytes()
        self.send_response(200)
        for header, value in {
            "X-Repo-Commit": "a" * 40,
            "ETag": name.encode().hex(),
            "Content-Length": len(data),
        }.items():
            self.send_header(header, value)
        self.end_headers()
        return data

    def do_GET(self):
        self.wfile.write(self.do_HEAD() or b"")

    def log_message(self, *_):
        pass


def test_a_refresh_downloads_and_a_search_is_offline(trusted):
    def refreshed(*options):
        """In a process of its own, since the hub's client reads its address once."""
        variables = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "NO_PROXY": "127.0.0.1"}
        command = ["reconcile", "refresh", "--confirm", "--json", *options]
        return json.loads(subprocess.run(command, env=variables, capture_output=True, check=True).stdout)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        without = refreshed()
        assert (without["pulled"], "cannot get the model" in without["model_error"]) == (True, True)
        assert refreshed("--model", "acme/small")["model"] == "acme/small"
        hub.shutdown()
    assert names(TASK)[0] == "recipes"

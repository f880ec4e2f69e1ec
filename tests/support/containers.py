"""A private Podman that serves Docker's API, with one small image."""

import contextlib
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

import docker

from tests.support.prerequisites import program

IMAGE = "localhost/tiny:test"
ENGINE_PROXY = "proxy.invalid"  # in every container, as some engines put theirs
_PYTHON = "/usr/bin/python3"


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


class Engine:
    def __init__(self, socket):
        self.url = f"unix://{socket}"
        self.api = docker.APIClient(self.url, version="auto")

    def containers(self):
        return self.api.containers(all=True)


@contextlib.contextmanager
def podman():
    command, runtime, busybox = program("podman"), program("runc"), program("busybox")
    folder = Path(tempfile.mkdtemp(prefix="engine-"))  # short, as a socket's path must be
    socket = folder / "api.sock"
    places = ["--root", folder / "root", "--runroot", folder / "run", "--tmpdir", folder / "tmp"]
    options = [*places, "--runtime", runtime, "--cgroup-manager", "cgroupfs", "--events-backend", "file"]
    environment = {**os.environ, "NO_PROXY": "127.0.0.1"}
    service = subprocess.Popen(
        [command, *options, "system", "service", "--time", "600", f"unix://{socket}"], env=environment, cwd=folder
    )
    try:
        eventually(lambda: socket.exists() or service.poll() is not None)
        engine = Engine(socket)
        files = str(_root_file_system(folder, busybox))
        engine.api.import_image(src=files, repository=IMAGE, changes=[f"ENV ftp_proxy={ENGINE_PROXY}"])
        assert f"ftp_proxy={ENGINE_PROXY}" in engine.api.inspect_image(IMAGE)["Config"]["Env"]
        yield engine
    finally:
        subprocess.run([command, *options, "rm", "--all", "--force", "--time", "0"], capture_output=True)
        service.terminate()
        service.wait()
        subprocess.run(["umount", folder / "root" / "overlay"], capture_output=True)
        shutil.rmtree(folder, ignore_errors=True)


def _output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _root_file_system(folder, busybox):
    """BusyBox, and as much of the system's Python as starts."""
    libraries = re.findall(r"(/\S+) \(0x", _output("ldd", _PYTHON))
    standard = _output(_PYTHON, "-I", "-c", "import os; print(os.path.dirname(os.__file__))").strip()
    with tarfile.open(folder / "image.tar", "w", dereference=True) as tar:
        tar.add(busybox, "bin/busybox")
        packages = [f"{standard}/{name}" for name in ("collections", "encodings", "json", "re")]
        for path in (_PYTHON, *libraries, *packages, *Path(standard).glob("*.py")):
            tar.add(path)
        for applet in set(_output(busybox, "--list").split()) - {"busybox"}:
            link = tarfile.TarInfo(f"bin/{applet}")
            link.type, link.linkname = tarfile.SYMTYPE, "busybox"
            tar.addfile(link)
        for path in ("open-to-all", f"{standard}/lib-dynload"):
            empty = tarfile.TarInfo(path.lstrip("/"))
            empty.type, empty.mode = tarfile.DIRTYPE, 0o777
            tar.addfile(empty)
    return folder / "image.tar"

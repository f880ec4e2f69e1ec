"""The plugins that Hermes finds in a target: one or two levels deep, whatever their directories are called."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from reconciler.model.address import ENABLED_PLUGIN, PLUGIN, Address
from reconciler.model.own_names import PLUGIN_MANIFESTS, plugin_name_in
from reconciler.plan.target import UNKNOWN, Stranger, Survey, SurveyRequest, Target


class FoundPlugin(NamedTuple):
    name: str
    folder: str

    @property
    def key(self) -> str:
        """As `plugins.enabled` lists it."""
        return self.folder if "/" in self.folder else self.name


def plugins_root(target: Target) -> Path:
    return target.root / "plugins"


def survey(target: Target, request: SurveyRequest) -> Survey:
    return Survey(
        strangers=tuple(
            Stranger(
                name=plugin.name,
                folder=plugin.folder,
                owner=UNKNOWN,
                target=target.name,
                kind=PLUGIN,
                value=Address(target.name, ENABLED_PLUGIN, plugin.key),
            )
            for plugin in plugins_in(target, skip=request.ours)
        )
    )


def plugins_in(target: Target, skip: Collection[str] = ()) -> Iterator[FoundPlugin]:
    root = plugins_root(target)
    for top in _folders_in(root):
        for folder in [top] if _is_plugin(top) else filter(_is_plugin, _folders_in(top)):
            if (path := folder.relative_to(root).as_posix()) not in skip and top.name not in skip:
                manifest = _manifest_of(folder)
                yield FoundPlugin((manifest and plugin_name_in(manifest.read_bytes())) or folder.name, path)


def _folders_in(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_dir, folder.iterdir())) if folder.is_dir() else []


def _is_plugin(folder: Path) -> bool:
    """Providers of models and of memory are imported without a manifest."""
    is_package = (folder / "__init__.py").is_file()
    return _manifest_of(folder) is not None or (is_package and not any(map(_manifest_of, _folders_in(folder))))


def _manifest_of(folder: Path) -> Path | None:
    return next(filter(Path.is_file, (folder / name for name in PLUGIN_MANIFESTS)), None)

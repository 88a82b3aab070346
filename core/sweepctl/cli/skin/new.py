"""`sweepctl skin new`"""

import json
import re
from pathlib import Path

import click

from sweepctl.cli.options import Setup, with_setup
from sweepctl.cli.output import say
from sweepctl.errors import InputError
from sweepctl.files import MAX_PICTURE_BYTES, read_bytes, read_text, write_folder
from sweepctl.skin import FILE_NAME, SCHEMA, Skin, find_skins, load_skin

_SCHEMA_FILE = "skin.schema.json"

_PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "sweepctl-skin-{name}"
version = "0.1.0"
description = "The {name} skin for sweepctl"
readme = "README.md"

# Each folder in this package that holds a skin.toml is a skin.
[project.entry-points."sweepctl.skins"]
{name} = "{package}"

[tool.hatch.build.targets.wheel]
packages = ["{package}"]
"""

_README = """\
# sweepctl-skin-{name}

A skin for sweepctl. It is data alone: see `{package}/{name}/skin.toml`.

```console
$ sweepctl skin check . screenshot.png
$ pip install .
$ sweepctl run --skin {name}
```
"""

_STARTER = f"""\
schema = {SCHEMA}
description = "Say here which game this is"
# Start from the nearest look in `sweepctl skin list`, and give only what differs.
# `sweepctl skin show winxp` prints all that is inherited.
extends = "winxp"
# The titles of the game's windows.
windows = []

[cells.surfaces.opened.marks]
1 = "#0000ff"
2 = "#008000"
3 = "#ff0000"

[habits]
rule = "safe"     # the first click is "safe", opens a "zero", or has no promise: "none"
chord = "none"    # or the button that opens around a number: "left", "middle", "both"
restart = "face"  # or a key, such as "f2"
"""


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="NAME|DIR", help="Package this skin, say a learned one.")
@click.option("--name", metavar="NAME", help="What to call the skin. Default: DIR's name.")
@with_setup
def command(setup: Setup, folder: Path, source: str | None, name: str | None) -> None:
    """Start a skin package that pip can install."""
    from sweepctl.vision import Sight
    from sweepctl.vision.schema import skin_schema

    name = (name or folder.resolve().name.removeprefix("sweepctl-skin-")).lower()
    if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
        raise InputError(f"{name!r} cannot name a skin; give --name with only a-z, 0-9 and hyphens")
    registry = setup.plugins.registry
    model = None if source is None else Sight(load_skin(source), registry).skin
    text, pictures = _contents(model) if model else (_STARTER, {})
    package = f"sweepctl_skin_{name.replace('-', '_')}"
    texts = {
        "pyproject.toml": _PYPROJECT.format(name=name, package=package),
        "README.md": _README.format(name=name, package=package),
        _SCHEMA_FILE: json.dumps(skin_schema(registry), indent=2) + "\n",
        f"{package}/__init__.py": "",  # never imported, but editable installs look for it
        f"{package}/{name}/{FILE_NAME}": f"#:schema ../../{_SCHEMA_FILE}\n{text}",
    }
    files = {Path(path): content.encode() for path, content in texts.items()}
    write_folder(folder, files | {Path(package, name, p): data for p, data in pictures.items()})
    say(f"Wrote {folder / package / name / FILE_NAME}.")
    say("Edit it, try it with `sweepctl skin check`, then install the folder with pip.")
    if name in (taken := find_skins()):
        say(f"warning: there is already a skin called {name!r}, from {taken[name][1]}")


def _contents(skin: Skin) -> tuple[str, dict[Path, bytes]]:
    """A skin's own text, comments and all, and the pictures in its subfolders."""
    root = skin.folders[0]
    own = Skin(skin.name, (root,), skin.spec)
    subfolders = {path.parent.relative_to(root) for path in root.glob("[!.]*/**/*")}
    # Pictures beside skin.toml are screenshots and contact sheets, unless a method is sent there.
    tables = (table for table in skin.spec.model_dump().values() if isinstance(table, dict))
    if any(table.get("folder") in (".", "./", "") for table in tables):
        subfolders.add(Path())
    pictures = {
        file.relative_to(root): read_bytes(file, MAX_PICTURE_BYTES)
        for subfolder in subfolders
        for file in own.files(str(subfolder), ".png")
    }
    return re.sub(r"(?m)^#:schema .*\n", "", read_text(root / FILE_NAME)), pictures

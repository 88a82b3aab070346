"""`sweepctl plugins`, which shows who supplies what."""

import click

from sweepctl.cli.options import Setup, json_option, with_setup
from sweepctl.cli.output import print_json, table


@click.command("plugins")
@json_option
@with_setup
def command(setup: Setup, as_json: bool) -> None:
    """Show each plugin, where it came from, and what it supplies."""
    plugins = setup.plugins
    found = []
    for name, origin in plugins.origins.items():
        supplies = [
            {"kind": entry.kind, "name": entry.name, "summary": entry.summary}
            for entry in plugins.registry.entries
            if entry.plugin == name
        ]
        supplies += [{"kind": "hook", "name": hook, "summary": ""} for hook in plugins.hooks(name)]
        found.append((name, origin, supplies))
    if as_json:
        print_json([dict(zip(("name", "origin", "supplies"), row, strict=True)) for row in found])
        return
    rows = [
        (f"{name} ({origin})" if line == 0 else "", *thing.values())
        for name, origin, supplies in found
        for line, thing in enumerate(supplies or [{}])
    ]
    table(["plugin", "kind", "name", ""], rows)

"""`sweepctl config`, which shows the settings in force."""

import json

import click

from sweepctl.cli.options import Setup, json_option, solver_options, with_setup
from sweepctl.cli.output import print_json, say, table
from sweepctl.solver import Solver
from sweepctl.toml_files import user_folder


@click.command("config")
@solver_options
@json_option
@with_setup
def command(setup: Setup, as_json: bool) -> None:
    """Show every setting in force, and the file or flag that it came from."""
    config = setup.config
    values = config.model_dump(mode="json")
    sources = {key: config.source(key) for key in values}
    if config.tiers is None:
        sources["tiers"] = f"preset {config.preset or 'default'}"
    values["tiers"] = Solver(setup.plugins.registry, config).tiers
    if as_json:
        print_json({key: {"value": values[key], "source": sources[key]} for key in values})
        return
    shown = {
        key: "(not set)" if value is None else json.dumps(value) for key, value in values.items()
    }
    table(["setting", "value", "from"], [(key, shown[key], sources[key]) for key in values])
    say(f"Your own settings go in {user_folder() / 'config.toml'}")

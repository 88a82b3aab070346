"""The built-in tiers, from one-number deductions to look-ahead, and the presets that order them."""

from sweepctl import Registry, hookimpl

_LOGIC = ("single", "pair", "exhaustive", "exact")


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    def add(name: str, target: str, summary: str, *, guesses: bool, options: str = "") -> None:
        model = f"{__name__}.options:{options}" if options else None
        tier = f"{__name__}.{target}"
        registry.add_tier(name, tier, summary=summary, guesses=guesses, options=model)

    for name, target, summary in (
        ("single", "single:single", "One number is satisfied, or needs all its neighbours."),
        ("pair", "pair:pair", "Two numbers that share cells."),
        ("exhaustive", "proved:exhaustive", "What holds in every layout of a cluster."),
        ("exact", "proved:exact", "What holds in every layout, given the mines left."),
    ):
        add(name, target, summary, guesses=False)
    add("opening", "opening:opening", "The first click.", guesses=True, options="Opening")
    for name, target, summary in (
        ("safest", "guessers:safest", "The lowest risk, with ties going to corners."),
        ("local", "guessers:local", "Beside the number with most room to spare."),
        ("random", "guessers:random", "Any unflagged cell."),
    ):
        add(name, target, summary, guesses=True)

    registry.add_preset("fast", (*_LOGIC, "safest"), summary="All logic, then the safest cell.")
    registry.add_preset("default", (*_LOGIC, "safest"), summary="Strong and quick.")
    registry.add_preset("best", (*_LOGIC, "safest"), summary="The most wins.")

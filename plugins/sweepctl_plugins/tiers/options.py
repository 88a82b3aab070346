"""What `[options.NAME]` may set. Apart from the tiers, so that checking config compiles nothing."""

from pydantic import Field

from sweepctl.config import FirstClick, Options


class Opening(Options):
    """Where to click first. The default is the `first_click` setting."""

    first_click: FirstClick = "auto"


class Endgame(Options):
    """Search once no more than this many `layouts` are left."""

    layouts: int = Field(default=1000, ge=2, le=100_000)


class DeepEndgame(Endgame):
    """As `Endgame`, starting from more layouts."""

    layouts: int = Field(default=4000, ge=2, le=100_000)


class Lookahead(Options):
    """Compare this many `cells`, and search further at those within `margin` of the best.

    Each of the `rounds` searches further than the last, at fewer of them.
    """

    cells: int = Field(default=10, ge=1, le=100)
    margin: float = Field(default=0.01, ge=0, le=1)
    rounds: int = Field(default=1, ge=0, le=5)


class DeepLookahead(Lookahead):
    """As `Lookahead`, with more cells followed further."""

    cells: int = Field(default=16, ge=1, le=100)
    margin: float = Field(default=0.04, ge=0, le=1)
    rounds: int = Field(default=3, ge=0, le=5)

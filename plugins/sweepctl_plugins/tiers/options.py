"""What `[options.NAME]` may set. Apart from the tiers, so that checking config compiles nothing."""

from typing import Literal

from pydantic import NonNegativeInt

from sweepctl.config import Options


class Opening(Options):
    """The solver fills this in from the `first_click` setting."""

    first_click: Literal["auto", "corner", "centre"] | tuple[NonNegativeInt, NonNegativeInt] = (
        "auto"
    )

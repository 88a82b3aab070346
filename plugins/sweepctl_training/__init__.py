"""Makes the weights that ship in the wheel. The wheel leaves this package out."""

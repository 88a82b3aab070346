"""The methods of the skin `any`, which know no game's look."""

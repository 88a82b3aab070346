"""Fits the look-ahead's network by self-play: `python -m sweepctl_plugins.tiers.fit OUT.npz`."""

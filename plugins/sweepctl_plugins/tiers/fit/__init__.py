"""Makes the tiers' fitted numbers again: `python -m sweepctl_plugins.tiers.fit --help`."""

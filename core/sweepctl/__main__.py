"""Lets `python -m sweepctl` run the command line."""

import sys

from sweepctl.cli import main

if __name__ == "__main__":
    sys.exit(main())

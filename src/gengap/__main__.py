"""`python -m gengap` is the `gengap` command."""

import sys

from gengap.cli import main

sys.exit(main())

"""Progress notes and warnings, which the command line shows on standard error."""

import logging

log = logging.getLogger("compdb")

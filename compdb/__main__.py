"""`python -m compdb`."""

from compdb.cli import main

main()

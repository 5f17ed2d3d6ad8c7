"""`make bench`: speed, memory and disk, with the peers measured in the same run."""

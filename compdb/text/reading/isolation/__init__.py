"""Runs readers in child processes, so that a file that hangs or crashes one costs only itself."""

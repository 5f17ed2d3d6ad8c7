"""Finds the terms that post-editors keep correcting in an engine's drafts.

`reading` gives the segments. `mining` finds terms in a few thousand of them at a time, and
`counting` then counts those terms in all. In between, `job` keeps the segments on disk.
"""

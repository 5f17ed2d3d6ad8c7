"""Finds dictionary entries in a sentence, with no corpus and no database.

`sql/schema/25_verdicts.sql` and `55_entries.sql` apply the same rules to stored text.
"""

from compdb.text.matching.matcher import Listed, Match, Matcher, longest

__all__ = ["Listed", "Match", "Matcher", "longest"]

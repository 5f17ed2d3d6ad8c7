"""The rules that SQL shares with Python. Installing `sql/schema/` fills them in."""

import json
from typing import Any

MAX_TERM_LENGTH = 500
FOLLOWED = "corpus:"  # before the name of a followed corpus, as a source
# How compdb's own reasons for a rejection begin. One is kept as the last line of the entry's note.
CORRECTED = "Corrected to "
WITH_WORD = "Rejected with all terms that have "
REJECTION_REASON = f"(?:^|\n)(?:{CORRECTED}|{WITH_WORD})“[^\n]*$"


def sql_constants() -> dict[str, Any]:
    from compdb.text.analysis import tags, tokens, unspaced
    from compdb.text.counting.identity import joint
    from compdb.text.languages import all_profiles, asides
    from compdb.text.languages.tags import cldr_tables
    from compdb.text.matching import capitals, commands

    aliases, likely = cldr_tables()
    patterns = capitals.PATTERNS | commands.patterns()
    return patterns | {
        "command_language": commands.LANGUAGE,
        **asides.PATTERNS,
        "cell_keywords": json.dumps(
            dict.fromkeys(sorted(asides.KEYWORDS) + "- oder ou or see siehe voir zie".split())
        ),
        "most_words": asides.MOST_WORDS,
        "shared_letters": asides.SHARED_LETTERS,
        "compound_bytes": asides.COMPOUND_BYTES,
        "compounding_languages": [each.code for each in all_profiles() if each.has_one_word_terms],
        "longest_acronym": capitals.LONGEST_ACRONYM,
        "function_words": json.dumps(
            {each.code: sorted(each.function_words) for each in all_profiles()}
        ),
        "language_aliases": json.dumps(aliases),
        "likely_subtags": json.dumps(likely),
        "followed": FOLLOWED,
        "joint": joint().pattern,
        "unfolded": "".join(map(chr, tokens.folding())),
        "folded": "".join(tokens.folding().values()),
        "tags": list(tags.TAGS),
        "tag_base": tags.BASE,
        "word": tokens.WORD_PATTERN,
        "letter": tokens.LETTER_PATTERN,
        "run_together": f"^(?:{tokens.RUN_TOGETHER_PATTERN})$",
        "slashed_words": json.dumps(
            {each.code: sorted(each.slashed_words) for each in all_profiles()}
        ),
        "elisions": json.dumps(
            {each.code: each.elision for each in all_profiles() if each.elision}
        ),
        "unspaced": f"[{tokens.UNSPACED}]",
        "long_vowel": unspaced.LONG_VOWEL_PATTERN,
        "segmented_languages": [each.code for each in all_profiles() if each.segmentation],
        "longest_word": tokens.MAX_WORD_LENGTH,
        "rejection_reason": REJECTION_REASON,
        "longest_term": MAX_TERM_LENGTH,
        "plurals": json.dumps(
            {each.code: each.plural_endings for each in all_profiles() if each.plural_endings}
        ),
    }

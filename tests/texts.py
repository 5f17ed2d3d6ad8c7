"""Made-up manuals, and the dumps by which tests compare corpora."""

import random
from pathlib import Path

MANUAL = Path(__file__).parents[1] / "examples" / "manual.md"

_MODIFIERS = ["oil", "fuel", "brake", "drive", "air", "water", "pressure", "safety", "main", "rear",
              "electric", "hydraulic", "control", "USB", "heat", "steam", "gear",
              "power"]  # fmt: skip
_HEADS = ["filter", "valve", "pump", "belt", "sensor", "hose", "cable", "panel", "switch", "sink",
          "motor", "tank", "seal", "bearing", "nozzle", "lever"]  # fmt: skip
_FRAMES = [
    "Check the {} before you start the {}.",
    "If the {} leaks, replace the {} at once.",
    "The {} is mounted behind the {}.",
    "Worn {}s can damage the {}.",
    "Never open a {} while the {} is hot.",
    "Clean the {} housing, and then inspect each {}.",
    "A faulty {} often stops the {} within {n} minutes.",
    "Order part {n} for the {} of the {}.",
]


def sentences(seed, count):
    """Sentences whose compounds follow a skewed distribution, as in real text."""
    chance = random.Random(seed)

    def compound():
        modifiers = chance.choices(_MODIFIERS, [1 / rank for rank in range(1, 19)], k=2)
        head = chance.choices(_HEADS, [1 / rank for rank in range(1, 17)])[0]
        joint = chance.choices([" ", "-", ""], [20, 1, 1])[0]
        return " ".join(modifiers[: 1 + (chance.random() < 0.25)]) + joint + head

    return [
        chance.choice(_FRAMES).format(compound(), compound(), n=chance.randrange(500))
        for _ in range(count)
    ]


def manual(seed, count=30):
    return "\n\n".join(sentences(seed, count)) + "\n"


_COUNT_TABLES = ("counts", "totals", "spellings", "acronyms", "sentences")


def counts(corpus):
    """Every count that is stored."""
    dump = (
        "SELECT (to_jsonb(row) - 'first_seen' - 'wave')::text AS row FROM compdb_internal.{} AS row"
    )
    return {name: sorted(r["row"] for r in corpus.sql(dump.format(name))) for name in _COUNT_TABLES}


def scores(corpus):
    return corpus.sql(
        "SELECT id, forms, pattern, round(ln_lambda::numeric, 8) AS ln_lambda,"
        " round(probability::numeric, 10) AS probability, proposed, variant_of, joint_frequency"
        " FROM candidates ORDER BY id"
    )


def frequency(corpus, term):
    return (corpus.lookup(term) or {"frequency": 0})["frequency"]

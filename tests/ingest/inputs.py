"""Texts that share no phrase by chance, memories, and short ways to look at a corpus."""

import random

_NOUNS = """axle barrel cable damper engine flange gasket hinge impeller jack keyboard lens magnet
nozzle outlet piston quill rotor shaft turbine valve washer yoke bracket clamp drum fuse grille
hopper inlet joint knob latch motor nut panel rail spring tube wheel""".split()
_VERBS = "holds turns cools drives locks guides covers feeds lifts seals".split()

NOTICE = (
    "Copyright 2026 Example Works. All rights reserved. No part of this publication may be "
    "reproduced without prior written permission. It is handed over for your own use only. "
    "The maker accepts no liability for errors, and gives no warranty of any kind.\n\n"
)


def lines(seed, count):
    chance = random.Random(seed)
    return [
        "The {} {} {} one {} {} near {} {}.".format(
            *chance.choices(_NOUNS, k=2), chance.choice(_VERBS), *chance.choices(_NOUNS, k=4)
        )
        for _ in range(count)
    ]


def prose(seed, count=20):
    return "".join(f"{line}\n\n" for line in lines(seed, count))


def memory(pairs, language="de"):
    units = "".join(
        f'<tu><tuv xml:lang="en"><seg>{source}</seg></tuv>'
        f'<tuv xml:lang="{language}"><seg>{target}</seg></tuv></tu>'
        for source, target in pairs
    )
    return f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>'


def actions(report):
    return [outcome.action for outcome in report.outcomes]


def listed(corpus):
    return [(row["id"], row["path"], row["labels"]) for row in corpus.documents()]


def pairs(corpus):
    rows = corpus.sql("SELECT language, source, target FROM compdb_internal.pairs")
    return {tuple(row.values()) for row in rows}


def marks(corpus):
    """Of every stored line that has any."""
    rows = corpus.sql(
        "SELECT text, marks FROM compdb_internal.content_sentences"
        " JOIN compdb_internal.sentences ON id = sentence_id WHERE marks <> ''"
    )
    return sorted(tuple(row.values()) for row in rows)

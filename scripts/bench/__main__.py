"""python -m scripts.bench [--manuals FOLDER] [--memory FOLDER] [the peers: see --help]"""

from pathlib import Path

import typer

from scripts.bench import against_release, checking, cores, corrections, memories, queries, updates
from scripts.bench.running import compdb, lay_out, own_server, report

_EXAMPLES = Path(__file__).parents[2] / "examples"


def main(
    manuals: Path | None = None,
    jate: Path | None = None,
    memory: Path | None = None,
    eflomal: Path | None = None,
    flashtext: Path | None = None,
    release: Path | None = None,
) -> None:
    """Measure on the .txt files under --manuals, and on --memory from scripts.suggestions.

    --jate and --flashtext are Pythons that have those installed, --eflomal is eflomal-align, and
    --release is the command of compdb 0.2.0.
    """
    with own_server() as work:
        if manuals:
            _measure(manuals, jate, work)
        if memory:
            compdb("warm-up", "extract", _EXAMPLES / "manual.md", _EXAMPLES / "memory.tmx")
            memories.measure(memory, eflomal, release, work)
            checking.measure(memory, work, flashtext, release)
            corrections.measure(memory, work)
        if release:
            against_release.importing(release, work)
        if release and manuals:
            against_release.reading(release, work / "large", work)


def _measure(manuals: Path, jate: Path | None, work: Path) -> None:
    layout = lay_out(manuals, work)
    compdb("warm-up", "extract", layout.arrivals[0])  # so that no download is timed
    updates.as_one_file("small as one file", layout.small, work)
    updates.as_one_file("large as one file", layout.large, work)
    stock = updates.stock_spacy(layout.large, work)
    small, large = updates.bulk("small", layout.small), updates.bulk("large", layout.large)
    report("large, against stock spaCy", f"{stock / large.seconds:.2f} times ({stock:.0f} s)")
    updates.growth(small, large)
    if jate:
        updates.against_jate(jate, layout.small, work, small.seconds)
    cores.serial_share(layout.large)
    cores.full_rescores()
    updates.in_turn(layout, stock)
    updates.under_watch(layout, work, stock)
    updates.start_up()
    queries.scaling(layout.arrivals[0])
    queries.lookup_rate(work)
    updates.decisions()
    queries.filters(work)
    updates.revisions(layout, work)
    updates.cost_of_changes(layout, work)


typer.run(main)

"""python -m scripts.bench.peers FOLDER [--jate PYTHON]

Ingest and first rescore, against stock spaCy that only tags, and against JATE, in wall time.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

from compdb.text.analysis.pipelines import pipeline_folder
from compdb.text.reading import DocumentReader, find_documents
from scripts.bench.running import compdb, own_server, report, timed
from scripts.bench.texts import Texts

_PEERS = Path(__file__).with_name("tagging_peers.py")
_PIPELINE = "en_core_web_sm"
_SHARE_FOR_JATE = 1 / 9  # it is too slow for more


def main(folder: Path, jate: Path | None = None) -> None:
    """FOLDER holds English .txt files. --jate is a Python that has JATE installed."""
    with own_server() as work:
        texts = Texts(folder)
        compdb("warm-up", "extract", *texts.set_aside(1, 1_000))  # so that no download is timed
        whole = texts.copy(work / "whole")
        _compare(whole, "stock spaCy", _stock_spacy(whole, work))
        if jate:
            part = texts.copy(work / "ninth", _SHARE_FOR_JATE * texts.words)
            _compare(part, "JATE (C-value)", _jate(jate, part, work))


def _compare(texts: Path, peer: str, theirs: float) -> None:
    ours = compdb(peer, "ingest", texts).seconds + compdb(peer, "rescore").seconds
    figure = f"{theirs / ours:.1f} times as fast ({ours:.1f} s, against {theirs:.1f} s)"
    report(f"ingest and first rescore of the {texts.name}, against {peer}", figure)


def _stock_spacy(folder: Path, work: Path) -> float:
    """Seconds to tag the text, shared out evenly over one process a core."""
    blocks, cores = "\n".join(_prose_of(folder)).splitlines(), os.cpu_count() or 1
    shares = [work / f"share {core}" for core in range(cores)]
    for core, share in enumerate(shares):
        share.write_text("\n".join(blocks[core::cores]), encoding="utf-8")
    command = (sys.executable, _PEERS, "spacy", pipeline_folder(_PIPELINE))
    with ThreadPoolExecutor(cores) as pool:
        return max(run.seconds for run in pool.map(lambda share: timed(*command, share), shares))


def _jate(python: Path, folder: Path, work: Path) -> float:
    texts = work / "jate"
    texts.mkdir()
    for number, prose in enumerate(filter(None, _prose_of(folder))):
        (texts / f"{number}.txt").write_text(prose, encoding="utf-8")
    return timed(python, _PEERS, "jate", pipeline_folder(_PIPELINE), texts).seconds


def _prose_of(folder: Path) -> list[str]:
    """Each document as compdb reads it, a block a line, so that the peers get the same text."""
    with DocumentReader("en") as reader:
        readings = reader.read(find_documents([folder]).files)
        return ["\n".join(block.text for block in reading.blocks()) for reading in readings]


if __name__ == "__main__":
    typer.run(main)

"""Prints the labelled passages of a manual: python -m scripts.manuals en gimp"""

import typer

from scripts.manuals.catalogue import manuals
from scripts.manuals.labelling import read_manual


def main(language: str, name: str) -> None:
    known = {(manual.language, manual.name): manual for manual in manuals()}
    if (language, name) not in known:
        raise typer.BadParameter(f"Choose from: {', '.join(map(' '.join, known))}.")
    domain = read_manual(known[language, name])
    for place in domain.labelled or ():
        print(domain.sentences[place].text)


if __name__ == "__main__":
    typer.run(main)

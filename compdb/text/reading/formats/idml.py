"""InDesign's IDML, and InCopy's ICML: the stories, without those of the master pages."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from compdb.text.reading.blocks import SPACED_GAP, Block
from compdb.text.reading.editing import split, substituted
from compdb.text.reading.parsing.markup import Meaning, Role, font_role, hand_broken
from compdb.text.reading.parsing.package import open_package
from compdb.text.reading.parsing.styles import is_code_style, style_kind, style_marking
from compdb.text.reading.parsing.xml import Element, local_name, parse_xml
from compdb.text.reading.parsing.xml_prose import xml_blocks

_ROLES = {
    **dict.fromkeys(("Properties", "Note", "HiddenText", "PageReference"), Role.UNSEEN),
    **dict.fromkeys(("Rectangle", "Oval", "Polygon", "Group", "TextFrame"), Role.GAP),
    "Br": Role.BREAK,
    "Footnote": Role.NOTE,
    "Table": Role.BLOCK,
    "CrossReferenceSource": Role.APART,
}
# What <?ACE 8?> and the like stand for: the end of a nested style, a footnote's number, "indent to
# here" and the right indent tab. Any other, such as a page number, is a gap.
_SPECIAL_CHARACTERS = {"3": "", "4": "", "7": "", "8": "\t"}
_TAB = re.compile("[\t\u2029]")
_FORCED_BREAK = re.compile("\u2028")
_CONTENTS_STYLE = re.compile(r"\bTOC\b|^Index (?:Level|Section)")


def read(path: Path, language: str) -> Iterator[Block]:
    if path.suffix.lower() == ".icml":
        yield from _blocks(parse_xml(path.read_bytes()), set())
        return
    with open_package(path) as package:
        design = package.xml("designmap.xml")

        def parts(kind: str) -> Iterator[Element]:
            listed = design.iterchildren(f"{{*}}{kind}")
            return (package.xml(each.get("src", "")) for each in listed)

        frames = (frame for master in parts("MasterSpread") for frame in master.iter("TextFrame"))
        master_stories = {frame.get("ParentStory", "") for frame in frames}
        for part in parts("Story"):
            yield from _blocks(part, master_stories)


def _blocks(part: Element, master_stories: set[str]) -> Iterator[Block]:
    for story in part.iter("Story"):
        if story.get("Self") not in master_stories:
            _keep_content_only(story)
            for number, block in enumerate(xml_blocks(story, _meaning)):
                named = block._replace(id=None if number else story.get("Self"))
                for column in split(named, _TAB):
                    yield from hand_broken(substituted(column, _FORCED_BREAK, "\v"))


def _keep_content_only(story: Element) -> None:
    """Text outside `Content` is indentation or a setting."""
    for node in story.iter():
        name = local_name(node)
        if name == "TextVariableInstance":
            shown = node.get("ResultText", "")
            node.text = SPACED_GAP if shown.startswith("<") or not shown else shown
        elif name == "Content":
            _put_in_special_characters(node)
        elif name not in ("", "AppliedFont"):
            node.text = None
        if local_name(node.getparent()) != "Content":
            node.tail = None


def _put_in_special_characters(content: Element) -> None:
    for code in content:
        if getattr(code, "target", None) == "ACE":
            code.tail = _SPECIAL_CHARACTERS.get(code.text.strip(), SPACED_GAP) + (code.tail or "")


def _meaning(element: Element) -> Role | Meaning:
    name = local_name(element)
    if name == "ParagraphStyleRange":
        style = _style(element, "AppliedParagraphStyle")
        if is_code_style([style]) or _CONTENTS_STYLE.search(style):
            return Role.BREAK
        is_item = element.get("BulletsAndNumberingListType", "NoList") != "NoList"
        return Meaning(Role.BLOCK, style_kind(style) or ("item" if is_item else None))
    if name == "CharacterStyleRange":
        return _run_meaning(element)
    if name == "Cell":
        row = int(element.get("Name", "0:0").rpartition(":")[2])
        is_head = row < int(element.getparent().get("HeaderRowCount", "0"))
        return Meaning(Role.BLOCK, "table head" if is_head else "cell")
    if name == "Change" and element.get("ChangeType") == "DeletedText":
        return Role.UNSEEN
    return _ROLES.get(name, Role.INLINE)


def _run_meaning(run: Element) -> Meaning:
    style, font = _style(run, "AppliedCharacterStyle"), run.findtext("Properties/AppliedFont") or ""
    role = Role.CODE if is_code_style([style], font) else font_role(font)
    # A picture font's run may also hold the end of its paragraph.
    if role is Role.GAP and run.find("Br") is not None:
        role = Role.BREAK
    if role is Role.INLINE and "Superscript" in run.get("Position", ""):
        role = Role.SUPERSCRIPT
    return Meaning(role, marking=style_marking(f"{style} {run.get('FontStyle', '')}"))


def _style(element: Element, attribute: str) -> str:
    """The last name of "ParagraphStyle/Group%3aHeading 1"."""
    return re.split("[/:]", unquote(element.get(attribute, "")))[-1]

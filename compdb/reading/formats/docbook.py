"""DocBook 4 and 5. Included files are not followed: each is a document of its own."""

from pathlib import Path

from compdb.reading.parsing.markup import Role, roles
from compdb.reading.parsing.xml import Element, local_name, parse_xml
from compdb.reading.parsing.xml_prose import is_empty, prose

_ROLES = roles(
    inline="abbrev accel acronym application citetitle command database emphasis firstterm "
    "foreignphrase glossterm guibutton guiicon guilabel guimenu guimenuitem guisubmenu hardware "
    "interface keycap keycombo link menuchoice mousebutton olink orgname phrase productname "
    "productnumber quote subscript trademark ulink wordasword xref",
    superscript="superscript",
    note="footnote",
    gap="citation citerefentry classname code computeroutput constant email envar errorcode "
    "exceptionname filename function include inlineequation inlinegraphic inlinemediaobject "
    "interfacename keycode keysym literal markup methodname option parameter prompt property "
    "replaceable returnvalue sgmltag structfield structname symbol systemitem tag token type uri "
    "userinput varname",
    unseen="alt anchor co footnoteref indexterm remark titleabbrev",
) | dict.fromkeys(
    (
        *("address", "classsynopsis", "cmdsynopsis", "funcsynopsis", "imageobject", "math"),
        *("mathphrase", "programlisting", "refmeta", "revhistory", "screen", "synopsis"),
    ),
    Role.BREAK,
)
_PROSE_IN_METADATA = {"abstract", "legalnotice", "subtitle", "title"}


def read(path: Path, language: str) -> list[str]:
    return blocks(parse_xml(path.read_bytes()))


def blocks(root: Element) -> list[str]:
    return prose(root, _role)


def _role(element: Element) -> Role:
    name, parent = local_name(element), local_name(element.getparent())
    if element.get("revisionflag") == "deleted":
        return Role.UNSEEN
    if parent.endswith("info") and name not in _PROSE_IN_METADATA:
        return Role.BREAK
    if parent in ("keycombo", "menuchoice"):
        return Role.APART
    if name == "glossterm" and parent == "glossentry":
        return Role.BLOCK
    role = _ROLES.get(name, Role.BLOCK)
    return Role.GAP if role is Role.INLINE and is_empty(element) else role

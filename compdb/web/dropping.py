"""The routes that receive dropped files."""

from compdb.accounts.access import Right
from compdb.web.routing import Call, Routes, Typed
from compdb.web.uploads import DropId, Side, Size, Upload

routes = Routes()


@routes.post(Right.READ)
def begin_drop(call: Call, files: list[Upload]) -> DropId:
    """Announce some files. One that is over a limit is refused now, before anything is sent."""
    return call.served.workspace.new_drop(call.actor, files)


@routes.put(Right.READ)
def upload(call: Call, drop: DropId, side: Side, name: Typed, offset: Size, content: bytes) -> None:
    """Send the next piece of a file."""
    call.served.workspace.drop(call.actor, drop).append(side, name, offset, content)


@routes.post(Right.READ)
def discard_drop(call: Call, drop: DropId) -> None:
    call.served.workspace.drop(call.actor, drop).discard()

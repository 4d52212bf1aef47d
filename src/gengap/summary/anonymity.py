"""An error's text as it may stand in results, which are passed on."""

import getpass
import re
import socket
from contextlib import suppress

# The folders of an absolute path. One between two slashes may have spaces in its name.
_FOLDERS = re.compile(r"""(?<![\w.)\]/])/+(?:[^\s/"](?:[^/"]*[^\s/"])?/)+""")


def anonymous(text: str) -> str:
    """Return `text` without folders, the user's name or the host's."""
    names = dict.fromkeys([socket.gethostname(), socket.gethostname().partition(".")[0]], "HOST")
    with suppress(KeyError, OSError):  # a container's user may have no name
        names[getpass.getuser()] = "USER"
    text = _FOLDERS.sub("…/", text)
    for name in sorted(names.keys() - {"", "root"}, key=len, reverse=True):  # a square root is nobody
        text = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", names[name], text)
    return text

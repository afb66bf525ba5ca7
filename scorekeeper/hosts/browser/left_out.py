"""The Python that a phone never imports, and so need not download.

If another version of a library does import one of these, `precompiling.py` keeps it.
"""

import re

_STANDARD = """
    __hello__ __phello__ _aix_support _android_support _apple_support _ios_support _osx_support
    _pydatetime _pyio _pyrepl antigravity bdb cProfile cmd compileall configparser dbm doctest
    filecmp fileinput ftplib getopt getpass imaplib mailbox modulefinder multiprocessing netrc
    optparse pdb pickletools plistlib poplib profile pstats pty py_compile pyclbr pydoc rlcompleter
    sched shelve smtplib symtable tabnanny tarfile this timeit tomllib trace tracemalloc tty
    unittest wave webbrowser wsgiref xmlrpc zipapp argparse
    asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_events
    asyncio/windows_utils concurrent/futures/interpreter concurrent/futures/process
    concurrent/interpreters ctypes/_aix ctypes/macholib ctypes/wintypes email/_header_value_parser
    email/contentmanager email/headerregistry email/mime email/policy http/cookiejar
    logging/config logging/handlers pyodide/console urllib/robotparser xml/dom
"""
_OF_LIBRARIES = """
    babel/messages/extract babel/messages/frontend babel/messages/jslexer
    babel/messages/setuptools_frontend chardet/cli click/_termui_impl click/_winconsole
    click/shell_completion click/testing click_default_group dateutil/rrule dateutil/tz/win
    dateutil/zoneinfo jinja2/nativetypes segno/cli segno/helpers sqlite_utils/cli
    werkzeug/_reloader werkzeug/debug werkzeug/middleware
"""
_NAMED = re.compile("({})[./]".format("|".join((_STANDARD + _OF_LIBRARIES).split())))
_USED_ENCODING = re.compile(
    r"encodings/(__init__|aliases|ascii|charmap|cp437|cp850|cp1252|idna|latin_1|mac_roman|punycode"
    r"|(raw_)?unicode_escape|utf_\w+)\."
)


def is_listed(name: str) -> bool:
    if name.startswith("encodings/"):
        return not _USED_ENCODING.match(name)
    return bool(_NAMED.match(name))

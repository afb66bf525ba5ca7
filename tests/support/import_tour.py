"""The addresses of the pages that preview a score sheet."""

import re

from .server import Server

GUESSES = """date,{names}
9.3.2024 23:55,60,52,40
10.3.2024 00:05,50,40,30
Takk for i kveld
"""
QUESTIONS = """date,{names}
1/2/2024,92,60,0
"""


def upload(server, sheet):
    page = server.request("GET", "/receive")
    token = re.search('name="csrf_token" value="(.+?)"', page.body.decode())[1]
    parts = {'"csrf_token"': token, '"file"; filename="sheet.csv"': sheet}
    body = "".join(
        f"--part\r\nContent-Disposition: form-data; name={name}\r\n\r\n{content}\r\n"
        for name, content in parts.items()
    )
    headers = {
        "Content-Type": "multipart/form-data; boundary=part",
        "Cookie": page.headers["Set-Cookie"].partition(";")[0],
    }
    # The phone's bridge takes text, which http.client would send as Latin-1.
    sent = f"{body}--part--\r\n"
    answer = server.request(
        "POST", "/receive", sent.encode() if isinstance(server, Server) else sent, headers
    )
    return answer.headers["Location"]


def pages(server, players):
    names = ",".join(players[:3])
    return {
        "import-guesses": upload(server, GUESSES.format(names=names)),
        "import-questions": upload(server, QUESTIONS.format(names=names)),
    }

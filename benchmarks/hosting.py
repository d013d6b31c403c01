"""The desk on loopback."""

import http.client
import re
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from measuring import command, names, posts, scratch, seconds, thirty_nations

from turnwright import Game

_PAGES = [
    "",
    "resolve",
    "post",
    "map",
    "nations",
    "records",
    "charts",
    "journal",
    "rules",
    "hosting",
]
_CSRF = "b" * 32


def desk():
    # Caretakers keep all thirty in the game.
    game = thirty_nations(0)
    game.edit("temperaments", dict.fromkeys(game.view()["nations"], "caretaker"), "benchmark")
    while True:
        for nation, text in posts(game).items():
            game.submit(nation, text)
        if game.turn == 40:
            break
        game.resolve(force=True)
    for name, kept in (("long", game), ("crowd", Game.new("global-domination", names(50)))):
        kept.save(scratch(name))
        command("import", scratch(name))
    serve = [sys.executable, "-m", "turnwright", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"//([^/]+)", server.stdout.readline())[1]
            _pages(address, len(game.nations))
            _crowd(address)
        finally:
            server.kill()


def _ask(address, path, form=None):
    link = http.client.HTTPConnection(address)
    headers = {"Cookie": f"turnwright_csrf={_CSRF}", "X-CSRFToken": _CSRF}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    link.request("POST" if form else "GET", path, form and urlencode(form), headers)
    response = link.getresponse()
    if response.status >= 400:
        sys.exit(f"{path} gave {response.status}.")
    return response.read().decode()


def _pages(address, nations):
    rounds = [
        [1000 * seconds(lambda page=page: _ask(address, f"/games/1/{page}")) for page in _PAGES]
        for _ in range(20)
    ]
    slow = statistics.quantiles([taken for times in rounds for taken in times], n=20)[-1]
    print(
        f"Pages of IOT, {nations} nations, turn 40: "
        f"{slow:.0f} ms at the 95th percentile; at first up to {max(rounds[0]):.0f} ms"
    )


def _crowd(address):
    for nation in names(50):
        _ask(address, "/games/2/link", {"turn": 1, "nation": nation})
    links = re.findall(r'href="(/play/[^"]+)"', _ask(address, "/games/2/hosting"))
    with ThreadPoolExecutor(50) as pool:
        sent = pool.map(
            lambda link: _ask(address, f"{link}send", {"turn": 1, "text": "build"}), links
        )
        taken = seconds(lambda: list(sent))
    kept = command("inbox", "crowd")[0].count("Order: Build Weapons")
    print(f"{len(links)} players at once: {kept} orders kept, in {taken:.1f} s")

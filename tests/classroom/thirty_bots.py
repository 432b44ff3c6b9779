"""Thirty made-up hand-ins for lesson 4, with beginners' slips, and what should come of each."""

KEEN = """\
def choose(view):
    for source in view.sources:
        if view.fits(source):
            return play(source)
    return FLIP
"""
PLAYS, FLIPS, OUT = "plays", "only flips", "doesn't load"


def _keen(old, new):
    assert old in KEEN
    return KEEN.replace(old, new)


_WITH_A_HELPER = "from ideas import best\n\ndef choose(view):\n    return best(view)\n"
_DICE = "import random\n" + _keen("view.sources", "random.sample(view.sources, len(view.sources))")
_MOODY = """\
rounds = 0
def choose(view):
    global rounds
    rounds += view.new_round
    for source in view.sources[:: 1 if rounds % 2 else -1]:
        if view.fits(source):
            return play(source)
    return FLIP
"""

# The name in the results: its file, what is in it, how it does, and words of its first mistake.
HAND_INS = {
    "desk1": ("desk1/bot.py", KEEN, PLAYS, ""),
    "desk2": ("desk2/bot.py", KEEN.replace("\n", "\r\n").encode("utf-16"), PLAYS, ""),
    "desk3": ("desk3/Bot.PY", ("# Päivi\n" + KEEN).encode("cp1252"), PLAYS, ""),
    "desk4": ("desk4/bot.py.txt", KEEN.encode("utf-8-sig"), PLAYS, ""),
    "desk5": ("desk5/bot.py", _WITH_A_HELPER, PLAYS, ""),
    "desk6": ("desk6/bot.py", _WITH_A_HELPER, FLIPS, "ideas.py line 2)"),
    "desk7": ("desk7/bot.py", _WITH_A_HELPER, OUT, "No module named 'ideas'"),
    "desk10": ("desk10/bot.py", _keen("return play", "play"), FLIPS, "line 4: it never played"),
    "desk11": ("desk11/lesson4.py", "def choose(view):\n    return FLIP\n", FLIPS, "never played"),
    "random": ("random.py", _DICE, PLAYS, ""),
    "moody": ("moody.py", _MOODY, PLAYS, ""),
    "=1+1": ("=1+1.py", KEEN.replace("    ", "\t"), PLAYS, ""),
    "-Aino-": ("-Aino-.py", _keen("view.sources", "view.sources[::-1]"), PLAYS, ""),
    "007": ("007.py", _keen("    return FLIP", "        return FLIP"), PLAYS, ""),
    "Päivi's, v2 (1)": ("Päivi's, v2 (1).py", _keen("    return FLIP\n", ""), PLAYS, "None"),
    "chatty": ("chatty.py", _keen("    for", "    print(play(STACK))\n    for"), PLAYS, ""),
    "lower": ("lower.py", _keen("FLIP", "flip"), PLAYS, "Did you mean FLIP?"),
    "brackets": ("brackets.py", _keen("view.sources", "view.sources()"), FLIPS, "not callable"),
    "hopeful": ("hopeful.py", _keen("fits(source)", "fits"), PLAYS, "doesn't fit the centre"),
    "source": ("source.py", _keen("play(source)", "source"), FLIPS, "not play(source)"),
    "counter": ("counter.py", "n = 0\n" + _keen("    for", "    n += 1\n    for"), FLIPS, "'n'"),
    "quits": ("quits.py", _keen("return FLIP", "exit()"), PLAYS, "a bot can't exit"),
    "leaves": ("leaves.py", "import os\ndef choose(view):\n    os._exit(0)\n", FLIPS, "stopped"),
    "flood": ("flood.py", "def choose(view):\n    while True: print('x')\n", FLIPS, "endless"),
    "colon": ("colon.py", _keen("(view):", "(view)"), OUT, "line 1: SyntaxError"),
    "capital": ("capital.py", _keen("choose", "Choose"), OUT, "needs a function"),
    "asks": ("asks.py", "name = input('Name? ')\n" + KEEN, OUT, "can't use input()"),
    "calls": ("calls.py", KEEN + "choose(view)\n", OUT, "line 6: NameError"),
    "empty": ("empty.py", "", OUT, "needs a function"),
    "word": ("word.py", b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0\xdf\xa4\xd2lZ\x01", OUT, "not UTF-8"),
}
BESIDES = {
    "desk5/ideas.py": KEEN.replace("choose", "best").encode("utf-16"),
    "desk6/ideas.py": "def best(view):\n    return 1 / 0\n",
    "desk11/lesson1.py": "import board\nwhile True: pass\n",
    "desk12/bot.docx": "",
    "desk1/._bot.py": b"\0\5\26\7",
    "desk1/.venv/lib/six.py": "",
    "__MACOSX/desk1/bot.py": "",
}


def hand_in(folder):
    files = {file: content for file, content, _, _ in HAND_INS.values()} | BESIDES
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder

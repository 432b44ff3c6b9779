"""Made-up classes, laid out as the school systems' downloads are."""

import io
import zipfile

from tests.classroom.thirty_bots import KEEN

FLIPPER = "def choose(view):\n    return FLIP\n"
WITH_TACTICS = "from tactics import best\n\ndef choose(view):\n    return best(view)\n"
TACTICS = KEEN.replace("choose", "best")


def zipped(files):
    """A name that ends in a slash is an empty folder."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


_PROJECT = zipped(
    {
        "my bot/lesson4.py": WITH_TACTICS,
        "my bot/tactics.py": TACTICS,
        "__MACOSX/my bot/._lesson4.py": b"\0\5\26\7",
    }
)
TEAMS = {
    "Aino Mäki/Bot homework/Version 2/lesson4.py": FLIPPER,
    "Aino Mäki/Bot homework/Version 10/bot.py": KEEN,
    "Aino Mäki/Buttons/Version 11/lesson1.py": "import board",
    "Ben Øst/Bot homework/Version 1/project.zip": _PROJECT,
    "Cara Lund/Bot homework/Versio 1/lesson4.py": FLIPPER,
    "Cara Lund/Bot homework/Versio 2/lesson4.py": WITH_TACTICS,
    "Cara Lund/Bot homework/Versio 2/tactics.py": TACTICS,
    "Dan Berg/Bot homework/Version 1/bot.docx": "",
}
_DRAFTS = {"Aino Mäki/Bot homework/lesson4.py": FLIPPER, "Eve Ek/Bot homework/lesson4.py": KEEN}
_FULL_NAMES = {"Aino Mäki": True, "Ben Øst": True, "Cara Lund": True, "Dan Berg": False}

# By system: the files, and for each pupil whether they have a bot.
DOWNLOADS = {
    "Teams": (TEAMS, _FULL_NAMES),
    "Teams' whole library": (
        under("7B - Aufgaben/Gesendete Dateien", TEAMS) | under("7B - Aufgaben/Entwürfe", _DRAFTS),
        _FULL_NAMES | {"Eve Ek": False},
    ),
    "Moodle": (
        {
            "Aino Mäki_31_assignsubmission_file/lesson4.py": KEEN,
            "Aino Mäki_31_assignsubmission_onlinetext/onlinetext.html": "",
            "Ben Øst_32_assignsubmission_file_/project.zip": _PROJECT,
            "Cara Lund_33_assignsubmission_file_lesson4.py": WITH_TACTICS,
            "Cara Lund_33_assignsubmission_file_tactics.py": TACTICS,
            "Dan Berg_34_assignsubmission_onlinetext/onlinetext.html": "",
            "Participant_35_assignsubmission_file/bot.py": KEEN,
            "Participant_36_assignsubmission_file/bot.py": KEEN,
        },
        _FULL_NAMES | {"Participant (35)": True, "Participant (36)": True},
    ),
    "Canvas": (
        {
            "bergdan_104_text.html": "",
            "LATE_anon_x7Kq2_9010_lesson-4.py": KEEN,
            "lundcara_103_9003_lesson4-1.py": WITH_TACTICS,
            "lundcara_103_9004_tactics-1.py": TACTICS,
            "mäkiaino_101_8000_lesson4.py": FLIPPER,
            "mäkiaino_LATE_101_9001_lesson4-2.py": KEEN,
            "østben_102_9002_my_project.zip": _PROJECT,
        },
        {"anon_x7Kq2": True, "bergdan": False, "lundcara": True, "mäkiaino": True, "østben": True},
    ),
    "Google Classroom": (
        under(
            "Bot homework",
            {
                "Aino Mäki - lesson4.py": KEEN,
                "project - Ben Øst.zip": _PROJECT,
                "lesson4 - Cara Lund.py": FLIPPER,
                "lesson4 - Cara Lund(1).py": WITH_TACTICS,
                "tactics - Cara Lund.py": TACTICS,
                "My Bot - Dan Berg.docx": "",
                "lesson4.py": KEEN,
                "lesson4(1).py": KEEN,
            },
        ),
        _FULL_NAMES | {"lesson4": True, "lesson4(1)": True},
    ),
}

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
import tomllib

from ligretto.files.settings_file import load
from ligretto_desktop.deploy import bundle, drives, install, manifest, settings_edit
from ligretto_desktop.deploy.compiler import compiled
from ligretto_desktop.deploy.slim import slimmed
from ligretto_desktop.kits import kit_files
from tests.deploy.folders import PICO, contents, plug_in, put
from tests.kits.examples import EXAMPLES


def fits_a_pico_w(files):
    manifest = {"manifest": bytes(110 * len(files))}
    return install.size_on_drive(files | manifest, drives.USUAL_CLUSTER_BYTES) <= 480 * 1024


def test_a_kit_with_the_largest_screen_fits(tmp_path):
    (tmp_path / "mine.py").write_text(EXAMPLES["ili9341"])
    assert fits_a_pico_w(compiled(slimmed(bundle.files_for(kit_files.read(tmp_path / "mine.py")))))


@pytest.mark.parametrize("kit", kit_files.all_kits(), ids=lambda kit: kit.name)
def test_a_kit_gets_what_it_needs_and_fits(kit):
    files = bundle.files_for(kit)
    assert fits_a_pico_w(compiled(slimmed(files)))
    assert [name for name in files if name.startswith("boards/")] == [f"boards/{kit.name}.py"]
    assert ("lib/adafruit_rfm69.py" in files) == ("rfm69" in kit.links)
    assert ("lib/ligretto/links/espnow_radio.py" in files) == ("espnow" in kit.links)
    assert ("lib/adafruit_displayio_ssd1306.py" in files) == (kit.name == "pico_ssd1306")
    assert ("lib/ligretto/screen/art/small.1" in files) == (kit.name == "pico_ssd1306")
    assert not [name for name in files if "bitmap_label" in name or name.endswith(".pyc")]


def test_a_plain_folder_needs_only_the_kits_name(deploy, tmp_path):
    folder = tmp_path / "new" / "drive"
    assert "--board" in deploy(folder, fails=True)
    deploy(folder, *PICO, "--set", "ligretto_seats=2", "--set", 'LIGRETTO_NAME=A"\\ä #')
    assert {"code.py", "boot.py", "ligretto_core/rules.mpy"} < set(contents(folder))
    assert vars(load(folder / "settings.toml")) == {"seats": 2, "name": 'A"\\ä #'}
    assert tomllib.loads((folder / "settings.toml").read_text("utf-8"))["LIGRETTO_SEATS"] == "2"
    assert "Files written: 0." in deploy(folder)


def test_with_no_arguments_it_finds_the_drive_and_its_kit(deploy, tmp_path, monkeypatch):
    assert "No CIRCUITPY drive" in deploy(fails=True)
    badge = plug_in(tmp_path / "badge", "pybadge")
    monkeypatch.setattr(drives, "_mounted", lambda: [tmp_path / "usb stick", badge])
    deploy()
    assert "boards/pybadge.py" in contents(badge)


def test_a_class_set_goes_on_past_a_bad_board(deploy, tmp_path, monkeypatch):
    boards = [
        plug_in(tmp_path / "a", version="9.2.8"),
        plug_in(tmp_path / "b", "pimoroni_picosystem"),
        plug_in(tmp_path / "c"),
    ]
    monkeypatch.setattr(drives, "_mounted", lambda: boards)
    assert "--all" in deploy(fails=True)
    assert "CircuitPython 9.2.8" in deploy("--all", fails=True)
    assert [(board / "code.py").exists() for board in boards] == [False, True, True]
    assert load(boards[1] / "settings.toml").link == "usb"


def test_linux_mounts_with_spaces_are_found():
    table = b"/dev/a / ext4 rw 0 0\n/dev/b /media/Anna\\040K/CIRCUITPY1 vfat rw 0 0\n"
    assert drives.mount_points(table) == [Path("/media/Anna K/CIRCUITPY1")]


def test_nothing_of_the_owners_is_lost(deploy, drive):
    theirs = {"notes.txt": b"hi", "lib/mine.py": b"x = 1", "code_old.py": b"older"}
    in_the_way = {"code.py": b"print(1)", "boot.py": b"print(2)", "code.txt": b"print(3)"}
    put(drive, theirs | in_the_way)
    assert "Your code.py is kept as code_old2.py" in deploy(drive)
    kept = {"code_old2.py": b"print(1)", "boot_old.py": b"print(2)", "code_old.txt": b"print(3)"}
    after = contents(drive)
    assert (theirs | kept).items() <= after.items() and "code.txt" not in after
    deploy(drive)
    assert contents(drive) == after


def test_a_file_of_ours_that_the_owner_changed_is_kept_too(deploy, drive):
    deploy(drive)
    changed = (drive / "boards/pico_lcd13.py").read_bytes().replace(b"GP21", b"GP22")
    put(drive, {"boards/pico_lcd13.py": changed})
    deploy(drive)
    assert (drive / "boards/pico_lcd13.py.old").read_bytes() == changed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_owners_settings_stay(deploy, drive, encoding):
    before = '# mine\r\nWIFI = "ä"\r\nligretto_bots = lots\r\n[other]\r\nx = 1\r\n'
    put(drive, {"settings.toml": before.encode(encoding)})
    assert "line 3" in deploy(drive, fails=True)
    deploy(drive, "--set", "LIGRETTO_BOTS=2", "--set", "LIGRETTO_LOG=1")
    after = before.replace("ligretto_bots = lots", 'LIGRETTO_BOTS = "2"\r\nLIGRETTO_LOG = "1"')
    assert (drive / "settings.toml").read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'LIGRETTO_BOTS = "1"  # few\nA = [\n  1,\n]\n',
            'LIGRETTO_BOTS = "2"  # few\nA = [\n  1,\n]\n',
        ),
        ("A = 1\r\n\r\n[t]\r\nB = 2", 'A = 1\r\nLIGRETTO_BOTS = "2"\r\n\r\n[t]\r\nB = 2'),
        ("A = 1", 'A = 1\nLIGRETTO_BOTS = "2"\n'),
        ("[t]\nligretto_bots = 1\n", 'LIGRETTO_BOTS = "2"\n[t]\n'),
        ("A = “x”\n; hi\nA = C:\\b", 'LIGRETTO_BOTS = "2"\nA = “x”\n; hi\nA = C:\\b'),
    ],
)
def test_only_the_setting_changes_in_toml_or_not(before, after, tmp_path):
    put(tmp_path, {"settings.toml": before.encode()})
    files, settings = settings_edit.edited(tmp_path, {"LIGRETTO_BOTS": "2"})
    assert (files["settings.toml"].decode(), settings.bots) == (after, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_older_drives_settings_and_bot_become_utf8(deploy, drive, encoding):
    texts = {
        "settings.toml": "LIGRETTO_NAME = Äiti\r\n",
        "settings.toml.txt": "LIGRETTO_AUTOPLAY = “mine.py”",
        "mine.py": "# Päivi's\r\ndef choose(view):\r\n    return FLIP\r\n",
    }
    put(drive, {name: text.encode(encoding) for name, text in texts.items()})
    deploy(drive)
    assert {name: (drive / name).read_bytes().decode() for name in texts} == texts


def test_an_upgrade_removes_our_stale_files_only(deploy, drive, monkeypatch):
    new = bundle.files_for(kit_files.find("pico_lcd13"))
    old = new | {"code.py": b"v1", "lib/ligretto/gone/a.py": b"a", "lib/ligretto/b.py": b"b"}
    with monkeypatch.context() as patch:
        patch.setattr(bundle, "files_for", lambda *_: old)
        deploy(drive)
    put(drive, {"lib/ligretto/b.py": b"mine now"})
    deploy(drive)
    others = {"lib/ligretto/b.py", "boot_out.txt", "settings.toml", manifest.NAME}
    assert set(contents(drive)) == set(compiled(slimmed(new))) | others
    assert not (drive / "lib/ligretto/gone").exists()


def test_another_kit_replaces_the_first_and_is_remembered(deploy, drive):
    put(drive, {"settings.toml": b"LIGRETTO_BOARD = pico_lcd13\n"})
    deploy(drive)
    deploy(drive, "--board", "pico_ssd1306")
    deploy(drive)
    assert os.listdir(drive / "boards") == ["pico_ssd1306.py"]
    assert load(drive / "settings.toml").board == "pico_ssd1306"


@pytest.mark.parametrize("cut_at", [0, 1, 9])
def test_an_unplugged_board_is_mended_by_running_again(deploy, tmp_path, monkeypatch, cut_at):
    whole, cut = (plug_in(tmp_path / name) for name in ("whole", "cut"))
    for drive in (whole, cut):
        put(drive, {"code.py": b"print(1)"})
    deploy(whole)
    renames = iter([os.replace] * cut_at)

    def unplugged(*_):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda *paths: next(renames, unplugged)(*paths))
        assert "deploy again" in deploy(cut, fails=True)
    put(cut, {"ligretto_core/rules.mpy": (whole / "ligretto_core/rules.mpy").read_bytes()[:512]})
    deploy(cut)
    assert contents(cut) == contents(whole)


def test_a_damaged_list_of_files_removes_nothing_outside_the_drive(deploy, drive, tmp_path):
    put(tmp_path, {"outside.txt": b"x"})
    listed = {"version": 1, "kit": "pico_lcd13", "files": {"../outside.txt": manifest.digest(b"x")}}
    for damaged in (json.dumps(listed).encode(), b"[", b"[]"):
        put(drive, {manifest.NAME: damaged})
        deploy(drive)
    assert (tmp_path / "outside.txt").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--board", "pico_lcd"), 'Did you mean "pico_lcd13"'),
        (("--board", "pybadge"), "Use --board pico_lcd13 or pico_restouch or"),
        (("--set", "LIGRETTO_SEETS=2"), "Did you mean LIGRETTO_SEATS"),
        (("--set", "bots=2"), "Did you mean LIGRETTO_BOTS"),
        (("--set", "LIGRETTO_AUTOPLAY=hrad"), 'Did you mean "hard"'),
        (("--set", "LIGRETTO_AUTOPLAY=nowhere.py"), "Can't read nowhere.py"),
        (("--set", "LIGRETTO_LINK=espnow"), "has no espnow link"),
        (("--set", "LIGRETTO_BOTS"), "KEY=VALUE"),
        (("--set", "A=1\nB=2"), "KEY=VALUE"),
        (("--mpy-cross", "no-such-program"), "Can't run"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(deploy, drive, words, message):
    before = contents(drive)
    error = deploy(drive, *words, fails=True)
    assert message in error and error.count("\n") == 1
    assert contents(drive) == before


def test_space_is_checked_first(deploy, drive, monkeypatch):
    put(drive, {"code.py": b"print(1)"})
    before = contents(drive)
    monkeypatch.setattr(drives, "space_on", lambda _: (100 * 1024, 1024))
    assert "100 KB free" in deploy(drive, fails=True)
    assert contents(drive) == before


def test_a_bot_travels_with_its_setting_and_stays(deploy, drive, tmp_path):
    for version in (b"speed = 1", b"speed = 2"):
        put(tmp_path, {"bots/Keen.py": version})
        assert "kept" not in deploy(drive, "--set", f"LIGRETTO_AUTOPLAY={tmp_path}/bots/Keen.py")
        deploy(drive)
        assert (drive / "Keen.py").read_bytes() == version
    assert load(drive / "settings.toml").autoplay == "Keen.py"


def test_a_bots_helper_goes_with_it(deploy, drive, tmp_path):
    files = {"mine.py": b"import ideas", "ideas.py": "x = 1".encode("utf-16"), "other.py": b""}
    put(tmp_path / "desk", files)
    deploy(drive, "--set", f"LIGRETTO_AUTOPLAY={tmp_path}/desk/mine.py")
    assert (drive / "ideas.py").read_bytes() == b"x = 1" and not (drive / "other.py").exists()


def test_a_kit_of_ones_own_is_one_file(deploy, drive, tmp_path):
    put(tmp_path, {"shoebox.py": kit_files.find("pico_ssd1306").path.read_bytes()})
    deploy(drive, "--board", tmp_path / "shoebox.py")
    deploy(drive)
    assert {"boards/shoebox.py", "lib/adafruit_displayio_ssd1306.mpy"} < set(contents(drive))


def test_a_zip_holds_what_a_drive_would(deploy, tmp_path):
    words = (*PICO, "--set", "LIGRETTO_BOTS=2")
    deploy(tmp_path / "drive", *words)
    deploy("--zip", tmp_path / "game.zip", *words)
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert b"CIRCUITPY" in packed.pop("ligretto-readme.txt")
    listed = manifest.Manifest.decode(packed.pop(manifest.OF_A_BUNDLE), "The bundle")
    assert listed.owns(manifest.BUNDLES_CHOICE, packed.pop(manifest.BUNDLES_CHOICE))
    del listed.digests[manifest.BUNDLES_CHOICE]
    packed[manifest.NAME] = listed.encode()
    assert packed == contents(tmp_path / "drive")
    put(tmp_path, {"essay.zip": b"words"})
    assert "already" in deploy("--zip", tmp_path / "essay.zip", *words, fails=True)


def test_wifi_that_would_part_a_radio_from_its_table_is_pointed_out(deploy, tmp_path):
    drive = plug_in(tmp_path, "waveshare_esp32_s3_pico")
    assert "Wi-Fi" not in deploy(drive)
    put(drive, {"settings.toml": b'CIRCUITPY_WIFI_SSID = "home"'})
    assert "Wi-Fi" in deploy(drive)


def test_the_owners_kit_stays_when_one_of_ours_takes_over(deploy, drive):
    own = kit_files.find("pico_ssd1306").path.read_bytes()
    put(drive, {"boards/mine.py": own})
    deploy(drive, "--board", "mine")
    deploy(drive, *PICO)
    assert (drive / "boards/mine.py").read_bytes() == own
    assert load(drive / "settings.toml").board == "pico_lcd13"


def test_a_changed_copy_of_one_of_our_kits_is_remembered_and_never_lost(deploy, drive, tmp_path):
    own = kit_files.find("pico_lcd13").path.read_bytes().replace(b"GP21", b"GP22")
    put(tmp_path, {"pico_lcd13.py": own})
    deploy(drive, "--board", tmp_path / "pico_lcd13.py")
    deploy(drive)
    assert (drive / "boards/pico_lcd13.py").read_bytes() == own
    deploy(drive, *PICO)
    assert (drive / "boards/pico_lcd13.py.old").read_bytes() == own


@pytest.mark.parametrize(
    ("key", "meant"), [("TABEL", "TABLE"), ("bot", "BOTS"), ("LANG", "LANGUAGE")]
)
def test_a_key_with_no_prefix_and_a_slip_is_named(deploy, drive, key, meant):
    assert f"mean LIGRETTO_{meant}?" in deploy(drive, "--set", f"{key}=1", fails=True)


KIT_WITH_HELPERS = {
    "mine.py": b'import wiring\nBOARD_IDS = ("raspberry_pi_pico",)\nSCREEN = (240, 240)\n',
    "wiring.py": b"from gadgets.lcd import make  # as written\n",
    "gadgets/__init__.py": b"",
    "gadgets/lcd.py": b"from . import pins\nimport adafruit_st7789\n",
    "gadgets/pins.py": b"import board\n",
}


def test_a_kits_helpers_come_along_and_are_never_lost(deploy, drive, tmp_path):
    put(tmp_path / "desk", KIT_WITH_HELPERS | {"homework.py": b""})
    helpers = {name: text for name, text in KIT_WITH_HELPERS.items() if name != "mine.py"}
    for words, has_driver in (
        (["--board", tmp_path / "desk" / "mine.py"], True),
        ([], True),  # from the drive's own copy
        (PICO, False),
        (["--board", "mine"], True),
    ):
        deploy(drive, *words)
        assert {name: (drive / name).read_bytes() for name in helpers} == helpers
        assert (drive / "lib/adafruit_st7789.mpy").exists() == has_driver
    assert not (drive / "homework.py").exists() and not list(drive.rglob("*old*"))


def test_a_helper_that_is_imported_from_boards_goes_there(deploy, drive, tmp_path):
    kit = KIT_WITH_HELPERS["mine.py"].replace(b"import wiring", b"from . import wiring")
    kit += b"import gc\ndef build(settings): gc.mem_free()  # which only a board can run"
    put(tmp_path, {"mine.py": kit, "wiring.py": b"PIN = 6\n"})
    for words in (["--board", tmp_path / "mine.py"], [], PICO):
        deploy(drive, *words)
        assert (drive / "boards/wiring.py").read_bytes() == b"PIN = 6\n"


@pytest.mark.parametrize(
    ("helper", "text", "words"),
    [("boot", b"", "can't be called boot.py"), ("wiring", b"def", "wiring.py is not valid Python")],
)
def test_a_helper_that_cannot_work_is_refused(deploy, drive, tmp_path, helper, text, words):
    kit = KIT_WITH_HELPERS["mine.py"].replace(b"wiring", helper.encode())
    put(tmp_path, {"mine.py": kit, f"{helper}.py": text})
    assert words in deploy(drive, "--board", tmp_path / "mine.py", fails=True)
    assert not (drive / "code.py").exists()


@pytest.mark.parametrize(("kit", "link"), [("pico_lcd13", None), ("picosystem", "usb")])
def test_dragging_a_bundle_onto_a_drive_keeps_its_settings(deploy, drive, tmp_path, kit, link):
    put(drive, {"settings.toml": b'LIGRETTO_NAME = "Anna"'})
    deploy("--zip", tmp_path / "game.zip", "--board", kit)
    shutil.unpack_archive(tmp_path / "game.zip", drive)
    settings = load(drive / "settings.toml")
    assert (settings.name, settings.link) == ("Anna", link)


def test_a_deploy_takes_over_from_the_bundle_of_an_own_kit(deploy, drive, tmp_path):
    put(tmp_path, {"mine.py": kit_files.find("pico_ssd1306").path.read_bytes()})
    deploy("--zip", tmp_path / "game.zip", "--board", tmp_path / "mine.py")
    shutil.unpack_archive(tmp_path / "game.zip", drive)
    deploy(drive, *PICO)
    assert sorted(os.listdir(drive / "boards")) == ["mine.py", "pico_lcd13.py"]
    assert load(drive / "settings.toml").board == "pico_lcd13"


def test_a_zip_replaces_a_bundle_but_no_backup_of_a_drive(deploy, drive, tmp_path, monkeypatch):
    game = tmp_path / "game.zip"
    deploy("--zip", game, *PICO)
    deploy("--zip", game, "--board", "pybadge")
    monkeypatch.setenv("LIGRETTO_DATA_DIR", str(tmp_path / "another computer"))
    deploy("--zip", game, *PICO)
    assert sorted(path.name for path in tmp_path.glob("*.zip")) == ["game-old.zip", "game.zip"]
    shutil.unpack_archive(game, drive)
    backup = Path(shutil.make_archive(tmp_path / "backup", "zip", drive))
    with zipfile.ZipFile(game, "a") as archive:
        archive.writestr("mine.py", "print(1)")
    for path in (backup, game, shutil.copy(game, tmp_path / "copy.zip")):
        before = path.read_bytes()
        assert "left as it is" in deploy("--zip", path, *PICO, fails=True)
        assert path.read_bytes() == before


def test_an_edited_kit_is_kept_aside_when_another_is_deployed(deploy, drive):
    deploy(drive, *PICO)
    edited = (drive / "boards/pico_lcd13.py").read_bytes().replace(b"GP21", b"GP22")
    put(drive, {"boards/pico_lcd13.py": edited})
    assert "kept as boards/pico_lcd13.py.old" in deploy(drive, "--board", "pico_ssd1306")
    assert [path.name for path in (drive / "boards").glob("*.py")] == ["pico_ssd1306.py"]
    assert (drive / "boards/pico_lcd13.py.old").read_bytes() == edited

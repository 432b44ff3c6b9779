from ligretto_desktop.recorder import Recorder
from ligretto_desktop.records import load, replay
from tests.evening.living_room import LivingRoom


def recorded(folder, board):
    """Switch on with a recorder, as `ligretto play --records` does."""
    board.room.power_on(board.index)
    Recorder(folder).watch(board.app)
    board.room.run(200)


def test_a_match_that_is_finished_another_day_is_one_record(tmp_path, capsys):
    (tmp_path / "match-9999.json").write_text("not a record")
    room = anna, ben = LivingRoom(2)
    ben.settings.name = None
    recorded(tmp_path, anna)
    room.start(rounds=3)
    for day in range(3):
        room.play_round()
        if day < 2:
            room.next_day(ben)
            recorded(tmp_path, anna)
            room.run(2000)
            room.next_round()
    (path,) = tmp_path.glob("match-2*")
    record = load(path)
    result = replay(record)
    assert (result.totals, result.winners) == (anna.totals(), anna.table.match.winners())
    assert record.names == ["Anna", "Pyramid"] and "Pyramid" in anna.text()
    assert len(record.rounds) == 3 and not capsys.readouterr().err


def test_so_is_one_that_went_on_with_bots_in_mid_round(tmp_path):
    room = anna, ben = LivingRoom(2)
    recorded(tmp_path, anna)
    room.start()
    room.play_round()
    room.next_round()
    anna.press("b")
    ben.switch_off()
    anna.wait_to_read("Waiting for")
    anna.choose("Go on with bots", "Yes")
    room.run(1000)
    anna.switch_off()
    room.run(3000)
    recorded(tmp_path, anna)
    room.play_round()
    (path,) = tmp_path.iterdir()
    assert replay(load(path)).totals == anna.totals() and anna.text().startswith("Round 2")


def test_a_handheld_that_comes_back_late_leaves_the_finished_record(tmp_path):
    room = anna, ben, cleo = LivingRoom(3)
    recorded(tmp_path, anna)
    room.start()
    room.play_round()
    cleo.switch_off()
    room.run(25_000)
    room.next_round()
    room.play_round()
    totals = anna.totals()
    (finished,) = tmp_path.iterdir()
    for board in (anna, ben):
        board.switch_off()
    recorded(tmp_path, cleo)
    room.run(3000)
    cleo.table.go_on_with_bots()
    room.run(3000)
    room.next_round()
    room.play_round()
    (other,) = set(tmp_path.iterdir()) - {finished}
    assert replay(load(finished)).totals == totals
    assert replay(load(other)).totals == cleo.totals() != totals


def test_a_record_that_somebody_has_edited_is_left_alone(tmp_path):
    room = anna, _ = LivingRoom(2)
    recorded(tmp_path, anna)
    room.start()
    room.play_round()
    (path,) = tmp_path.iterdir()
    path.write_text(edited := path.read_text().replace("Anna", "Granny"))
    room.next_round()
    room.play_round()
    (other,) = set(tmp_path.iterdir()) - {path}
    assert path.read_text() == edited and replay(load(other)).totals == anna.totals()

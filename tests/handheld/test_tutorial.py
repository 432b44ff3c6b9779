"""The tutorial, followed as a newcomer with three buttons would."""

import pytest

from ligretto import keys, languages
from tests.handheld.eyes import Eyes, Sizes, crop
from tests.handheld.harness import SCREENS, Room


def start(language="en", screen="128x64"):
    room = Room()
    pupil = room.add(screen, language=language)
    pupil.kit.keys.names = ("right", "a", "b")
    pupil.choose(pupil.say("Learn to play"))
    return room, pupil, pupil.screen


def prompted_key(pupil, tutorial):
    return {pupil.kit.caption(key): key for key in pupil.kit.keys.names}[tutorial.prompts[0][0]]


def follow(room, pupil, tutorial, until=lambda note: False):
    """Read each note and play what fits. Returns the notes."""
    eyes, notes = Eyes(pupil.kit.display, 5), []
    in_the_centre = eyes.pile
    eyes.pile = lambda card: card < 20 and in_the_centre(card)  # the bubble covers two lanes
    for _ in range(200):
        if pupil.screen is not tutorial:
            return notes
        if tutorial.note not in notes[-1:]:
            notes.append(tutorial.note)
            if until(" ".join(tutorial.note)):
                return notes
        if not pupil.scene.playing:
            pupil.press("a")
        elif pupil.scene.table.match.variant:
            pupil.press("a" if pupil.shown.options else prompted_key(pupil, tutorial))
        else:
            pupil.press(eyes.next_key())
        room.run(800)
        room.settle()
    raise AssertionError(f"stuck after {notes[-1]}")


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("language", languages.codes())
def test_it_can_be_played_to_the_end_and_every_note_fits(language, screen):
    room, pupil, tutorial = start(language, screen)
    table = pupil.scene.table
    notes = follow(room, pupil, tutorial)
    assert len(notes) == 22
    lines = 2 * tutorial.table.layout.lane_pitch // pupil.app.surface.text_height
    assert [note for note in notes if len(note) > lines] == []
    assert "7" in " ".join(notes[13]) and "-17" in " ".join(notes[13])
    assert [table.match.round.depth(0, place) for place in range(1, 6)] == [2, 1, 2, 2, 1]
    assert pupil.say("Learn to play") in pupil.text()


def test_with_a_key_for_each_card_the_prompt_names_that_key():
    room, pupil, tutorial = start()
    pupil.kit.keys.names += keys.CARD_KEYS
    pupil.kit.legend = lambda key: {"stack": "1", "row1": "3", "waste": "7"}.get(key, key)
    follow(room, pupil, tutorial, lambda note: "own key" in note)
    assert tutorial.prompts == [("3", "play")]
    follow(room, pupil, tutorial, lambda note: "Empty your stack" in note)
    assert tutorial.prompts == [("1-7", "play")]


def test_pressing_only_what_is_prompted_leads_through_every_lit_card():
    room, pupil, tutorial = start()
    for _ in range(60):
        if "Empty your stack" in " ".join(tutorial.note):
            return
        key = prompted_key(pupil, tutorial)
        pupil.press(key)
        assert not pupil.shown.locked
        room.run(800 if key == "a" else 50)
    raise AssertionError(f"stuck at {tutorial.note}")


def test_a_lost_race_is_explained_and_run_again():
    room, pupil, tutorial = start(screen="240x240")
    follow(room, pupil, tutorial, until=lambda note: "quicker" in note)
    pupil.press("a")
    room.run(6000)
    assert " ".join(tutorial.note).startswith("Too late")
    strip = (0, 0, 240, Sizes(240, 240, True, 5).layout.lanes_y)  # Pip's number and his bar
    pupil.press("a")
    assert crop(pupil.kit.display, *strip) == crop(start(screen="240x240")[1].kit.display, *strip)
    notes = follow(room, pupil, tutorial, until=lambda note: "You got" in note)
    assert "You got 7 and Pip -17" in " ".join(notes[-1])


def test_flipping_cannot_lose_the_card_that_is_needed():
    room, pupil, tutorial = start()
    follow(room, pupil, tutorial, until=lambda note: "find the 3" in note)
    pupil.press(*"b" * 6)
    assert pupil.scene.table.match.round.fits(Eyes(pupil.kit.display, 5).card(6))


def test_the_variant_can_be_declined_and_the_menu_key_leaves():
    room, pupil, tutorial = start()
    follow(room, pupil, tutorial, until=lambda note: "variant" in note)
    pupil.press("b")
    assert "To pause or leave, hold B." in " ".join(tutorial.note)
    pupil.kit.keys.names += ("menu",)
    pupil.press("menu")
    assert "Learn to play" in pupil.text()


def test_a_note_that_nobody_reads_dims_the_screen():
    room, pupil, _ = start()
    room.run(61_000)
    assert pupil.kit.display.brightness < 1
    pupil.press("a")
    assert pupil.kit.display.brightness == 1

"""Draws the centre, and every seat's cards and score."""

import math
from functools import cache, partial
from itertools import product

from pygame import Rect, Surface

from ligretto.play.layout import Layout
from ligretto.play.painter import Painter
from ligretto.screen.canvas import Canvas
from ligretto_core.cards import DECK_SIZE, NO_CARD
from ligretto_core.rules import HAND, ROW, STACK, WASTE
from ligretto_desktop.display import VirtualDisplay
from ligretto_desktop.watch.playback import Playback
from ligretto_desktop.window.buttons import DARK, GREEN, GREY, PLATE, RED, WHITE, YELLOW
from ligretto_desktop.window.pen import Pen

_FELT = "#101c34"
_CARD = (16, 26)


class TableView:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._canvas = Canvas(VirtualDisplay(120, 120), True)
        self._face = cache(partial(self._paint, 0))
        self._back = cache(partial(self._paint, card=NO_CARD))

    def draw_centre(self, pen: Pen, area: Rect) -> None:
        playback = self._playback
        pen.box(PLATE, area, 14)
        pen.box(_FELT, area.inflate(-6, -6), 12)
        played = playback.move and playback.move.kind == "play" and not playback.refused
        for card in range(DECK_SIZE):
            place = Rect(0, 0, 40, 65)
            place.centerx = area.x + 10 + (area.width - 20) * (2 * (card % 10) + 1) // 20
            place.centery = area.y + 6 + (area.height - 12) * (2 * (card // 10) + 1) // 8
            piles = playback.cards.piles(card)
            if not piles:
                pen.box(PLATE, place.inflate(-32, -57), 4)
                continue
            if played and card == playback.card:
                pen.box(WHITE, place.inflate(8, 8), 6)
            pen.paste(self._face(card), place)
            if piles > 1:
                badge = Rect(place.right - 10, place.bottom - 18, 28, 19)
                pen.box(WHITE, badge, 9)
                pen.text(DARK, f"×{piles}", badge.center, 20)

    def draw_seats(self, pen: Pen, area: Rect) -> None:
        seats = self._playback.record.seats
        columns = 2 if seats <= 4 else 3 if seats <= 6 else 4
        rows = math.ceil(seats / columns)
        width, height = area.width // columns, area.height // rows
        for seat in range(seats):
            x, y = area.x + seat % columns * width, area.y + seat // columns * height
            self._draw_seat(pen, Rect(x, y, width, height).inflate(-8, -8), seat)

    def draw_scores(self, pen: Pen, area: Rect) -> None:
        playback = self._playback
        cards, totals = playback.cards, playback.totals()
        pen.box(PLATE, area, 14)
        pitch = min(40, (area.height - 44) // len(totals))
        columns = [area.x + area.width * share // 100 for share in (42, 58, 74, 90)]
        for x, heading in zip(columns, ("centre", "stack × 2", "round", "total")):
            pen.text(GREY, heading, (x, area.y + 22), 22)
        for seat, total in enumerate(totals):
            y, size = area.y + 38 + pitch * seat + pitch // 2, min(30, pitch + 2)
            pen.write(WHITE, playback.names[seat], (area.x + 16, y), size, area.width // 3 - 16)
            sums = (
                cards.in_centre(seat),
                -2 * cards.in_stack(seat),
                f"= {cards.score(seat)}",
                total,
            )
            for x, figure, colour in zip(columns, sums, (WHITE, WHITE, GREEN, YELLOW)):
                pen.text(colour, str(figure), (x, y), size)

    def _draw_seat(self, pen: Pen, area: Rect, seat: int) -> None:
        playback = self._playback
        cards, move = playback.cards, playback.move
        moving = move and move.seat == seat and move.kind not in ("unjam", "concede")
        pen.box((RED if playback.refused else WHITE) if moving else PLATE, area, 14)
        pen.box(_FELT, area.inflate(-6, -6), 12)
        pen.write(WHITE, playback.names[seat], (area.x + 12, area.y + 16), 24, area.width - 24)
        places = (STACK, *range(ROW, ROW + cards.row_size), WASTE, HAND)
        pitch = (area.width - 16) / (len(places) + 1)
        zoom = min((pitch - 4) / _CARD[0], (area.height - 54) / _CARD[1])
        for at, place in enumerate(places):
            box = Rect(0, 0, _CARD[0] * zoom, _CARD[1] * zoom)
            gaps = (place > STACK) + (place >= WASTE)
            box.center = (round(area.x + 8 + pitch * (at + 0.5 + gaps / 2)), area.centery + 4)
            card, count = cards.top(seat, place), len(cards.cards(seat, place))
            if moving and move and playback.refused and place == move.place and move.kind != "flip":
                pen.box(RED, box.inflate(8, 8), 6)
            if card == NO_CARD:
                pen.box(PLATE, box, 4)
            else:
                pen.paste(self._back(seat) if place == HAND else self._face(card), box)
            word = {STACK: "stack", WASTE: "waste", HAND: "hand"}.get(place, "")
            label = f"{word} {count}" if word or count > 1 else ""
            pen.text(GREY, label, (box.centerx, box.bottom + 10), 19, round(pitch) - 2)

    def _paint(self, seat: int, card: int) -> Surface:
        """A card's face, or for NO_CARD the seat's back, as the handheld's own code paints it."""
        canvas, layout = self._canvas, Layout(self._canvas, 3)
        Painter(canvas, layout, seat).card(STACK, card, was=NO_CARD)
        picture = Surface((layout.card_width, layout.card_height))
        for x, y in product(range(picture.width), range(picture.height)):
            rgb = canvas.palette[canvas.bitmap[layout.card_x[STACK] + x, layout.card_y + y]]
            picture.set_at((x, y), f"#{rgb:06x}")
        return picture

"""Messages for the user about starts that lack land, water or yield."""

from collections.abc import Iterator

from playground.core.arrays import Indices, Points
from playground.core.text import tr
from playground.play.tiles.board import Board
from playground.play.tiles.bonuses import FAIR_YIELD
from playground.play.tiles.starts import LEAST_LAND, at_home, is_watered


def tile_notes(board: Board, starts: Points, yields: Indices) -> Iterator[str]:
    tiles = board.numbers_at(starts)
    lands, watered = at_home(board, board.is_land)[tiles], is_watered(board)[tiles]
    for number, (land, has_water) in enumerate(zip(lands.tolist(), watered, strict=True), 1):
        if not has_water:
            yield tr("Start {number} has no fresh water or coast beside it.", number=number)
        if land < LEAST_LAND:
            yield tr(
                "Start {number} has only {count} land tiles within three.",
                number=number,
                count=land,
            )
    if len(yields) and yields.min() < FAIR_YIELD * yields.max():
        yield tr(
            "Start {number} has only {share:.0%} of the richest start's yield, and no bonus "
            "resource fits near it.",
            number=yields.argmin() + 1,
            share=yields.min() / yields.max(),
        )

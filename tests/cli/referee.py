"""The rules, square by square, sharing nothing with the program. A position is 'BOARD SIDE'."""

import functools
import random

DIRECTIONS = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]
SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
OTHER = {"X": "O", "O": "X"}


def flips(position, square):
    side, flipped = position[-1], []
    for down, right in DIRECTIONS if position[square] == "-" else []:
        row, column, run = square // 8 + down, square % 8 + right, []
        while 0 <= row < 8 and 0 <= column < 8 and position[8 * row + column] == OTHER[side]:
            run.append(8 * row + column)
            row, column = row + down, column + right
        if 0 <= row < 8 and 0 <= column < 8 and position[8 * row + column] == side:
            flipped += run
    return flipped


def passed(position):
    return position[:-1] + OTHER[position[-1]]


def legal_moves(position):
    """Squares, or ['pass'], or none when the game is over."""
    squares = [name for square, name in enumerate(SQUARES) if flips(position, square)]
    if not squares and any(flips(passed(position), square) for square in range(64)):
        return ["pass"]
    return squares


def play(position, move):
    assert move in legal_moves(position), f"{move} is illegal in {position}"
    if move == "pass":
        return passed(position)
    changed = [SQUARES.index(move), *flips(position, SQUARES.index(move))]
    return passed("".join(position[-1] if i in changed else c for i, c in enumerate(position)))


def final_score(position):
    lead = position[:64].count(position[-1]) - position[:64].count(OTHER[position[-1]])
    return lead + position.count("-") * ((lead > 0) - (lead < 0))


@functools.cache
def minimax(position):
    scores = [-minimax(play(position, move)) for move in legal_moves(position)]
    return max(scores) if scores else final_score(position)


def score_of(position, move):
    return -minimax(play(position, move))


def best_moves(position):
    return [move for move in legal_moves(position) if score_of(position, move) == minimax(position)]


def replayed_score(position, line):
    """The score at the end of a line, which must end the game, for the side that starts it."""
    end = functools.reduce(play, line, position)
    assert not legal_moves(end), f"{line} stops early"
    return final_score(end) * (-1) ** len(line)


@functools.cache
def random_position(seed, empties):
    """From a random game; it may have ended sooner."""
    choose = random.Random(seed).choice
    position = "-" * 27 + "OX------XO" + "-" * 27 + " X"
    while position.count("-") > empties and (moves := legal_moves(position)):
        position = play(position, choose(moves))
    return position

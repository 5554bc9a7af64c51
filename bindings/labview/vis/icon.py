"""Icons of 32 by 32 black and white pixels: a banner, and a name in letters of 3 by 5."""

import re
import textwrap

SIZE, LETTERS, LINES = 32, 7, 4
BANNER_HEIGHT, LINE_HEIGHT, LETTER_WIDTH = 7, 6, 4

# One octal digit for each row of a letter, from the top.
# fmt: off
FONT = {
    "A": "25755", "B": "65656", "C": "34443", "D": "65556", "E": "74647", "F": "74644", "G": "34553", "H": "55755",
    "I": "72227", "J": "11152", "K": "55655", "L": "44447", "M": "57755", "N": "65555", "O": "25552", "P": "65644",
    "Q": "25563", "R": "65655", "S": "34216", "T": "72222", "U": "55557", "V": "55552", "W": "55775", "X": "55255",
    "Y": "55222", "Z": "71247", "0": "75557", "1": "26227", "2": "61247", "3": "61216", "4": "55711", "5": "74616",
    "6": "34757", "7": "71222", "8": "75757", "9": "75716", " ": "00000",
}
# fmt: on


def shortened(word: str) -> str:
    """Drops vowels from the end until the word fits a line."""
    while len(word) > LETTERS and (match := re.fullmatch(r"(.+)[AEIOU](.*)", word)):
        word = match[1] + match[2]
    return word[:LETTERS]


def text_pixels(text: str, top: int) -> set[tuple[int, int]]:
    left = (SIZE - LETTER_WIDTH * len(text)) // 2 + 1
    return {
        (top + y, left + LETTER_WIDTH * index + x)
        for index, letter in enumerate(text)
        for y, digit in enumerate(FONT[letter])
        for x in range(3)
        if int(digit) & 4 >> x
    }


def pixels(name: str) -> list[bool]:
    """Row after row; True is black. Of a name that is too long, the first words go."""
    lines = textwrap.wrap(" ".join(map(shortened, name.upper().split("_"))), LETTERS)[-LINES:]
    marks = text_pixels("CLWIRE", 1)
    top = BANNER_HEIGHT + 1 + (LINES - len(lines)) * (LINE_HEIGHT // 2 - 1)
    for index, line in enumerate(lines):
        marks |= text_pixels(line, top + index * LINE_HEIGHT)
    ends = (0, SIZE - 1)
    return [
        (y < BANNER_HEIGHT or y in ends or x in ends) != ((y, x) in marks) for y in range(SIZE) for x in range(SIZE)
    ]


def one_bit(image: list[bool]) -> bytes:
    return int("".join("01"[pixel] for pixel in image), 2).to_bytes(len(image) // 8, "big")


def eight_bit(image: list[bool]) -> bytes:
    """LabVIEW's palette starts with white and ends with black."""
    return bytes(0xFF * pixel for pixel in image)

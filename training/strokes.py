"""Ways to write each digit, as points on the pen's path. They are model-written, to add habits that the data lacks."""

import numpy as np
from cells import Floats, Random

# A point is two figures: x to the right and y down, each 0 to 9. A comma is a sharp turn, and a slash lifts the pen.
WAYS = {
    1: ["40 45 49", "60 45 39", "50 44 46 59", "23 42 50,50 55 59", "31 50,50 49/29 79", "15 43 60,60 55 59", "50 49"],
    2: [
        "12 30 60 73 46 19,19 49 89",
        "21 50 72 66 39 08 16 47 79 98",
        "11 40 70,70 44 19,19 48 88",
        "20 50 62 45 18 29 58 97",
        "23 11 40 71 65 48 19 07 36 68 88",
        "22 40 61 54 28,28 47 68 98",
    ],
    3: [
        "11 40 71 63 34,34 65 77 59 18",
        "10 40 70,70 52 34,34 64 77 49 08",
        "20 50 62 34 24,24 54 86 68 39 19",
        "21 50 81 63 44,44 65 67 39 09 07",
        "20 60 62 44,44 66 58 29",
    ],
    4: [
        "20 13 15,15 45 85/70 65 69",
        "60 33 06,06 46 96/60 65 69",
        "10 13 25 55 73/70 75 69",
        "40 23 06 36 86/53 56 49",
        "20 12 04 35 94/80 64 49",
        "10 14 35 64 70,70 75 79",
        "69 64 60,60 33 15,15 45 85",
    ],
    5: [
        "80 50 20,20 22 14,14 43 75 78 49 18",
        "30 22 24,24 54 66 49 08/31 60 90",
        "80 40 21 23 55 67 49 18",
        "90 61 31,31 23 45 57 39 08",
        "20 24,24 44 76 68 39 17/20 80",
    ],
    6: [
        "60 32 15 28 59 77 65 35 17",
        "50 23 17 39 68 86 65 46 39",
        "71 50 22 16 39 68 66 45 16",
        "30 13 16 38 78 96 74 55 48",
        "70 43 27 39 58 56 27",
    ],
    7: [
        "10 40 80,80 54 39",
        "10 40 80,80 54 39/25 55 85",
        "13 10,10 40 80,80 65 59",
        "11 31 60 71 65 49",
        "02 11 40 70,70 74 69",
        "10 31 70,70 55 49/24 84",
    ],
    8: [
        "71 40 11 23 66 68 39 18 26 63 71",
        "44 22 30 60 72 44 17 39 68 66 44",
        "60 30 22 45 57 39 18 35 72 90",
        "44 22 40 62 44/44 16 29 69 76 44",
        "81 60 31 33 56 48 19 17 44 81",
        "20 12 45 67 49 27 44 72 70",
    ],
    9: [
        "71 40 12 24 54 71,71 75 69",
        "71 50 21 13 34 72,72 55 39",
        "71 40 11 14 44 71,71 76 59 18",
        "70 30 03 25 63 71,71 75 89",
        "63 34 12 40 71 74 57 29",
        "60 31 23 43 61,61 55 59",
    ],
}


def rounded(path: Floats) -> Floats:
    """A smooth curve through the same points, by four-point subdivision."""
    for _ in range(2):
        padded = np.vstack([2 * path[0] - path[1], path, 2 * path[-1] - path[-2]])
        finer = np.repeat(path, 2, axis=0)[:-1]
        finer[1::2] = (9 * (padded[1:-2] + padded[2:-1]) - padded[:-3] - padded[3:]) / 16
        path = finer
    return path


def invented(digit: int, random: Random) -> list[Floats]:
    way = str(random.choice(WAYS[digit]))
    tremor = random.normal(0, random.uniform(0.1, 0.25 if digit == 1 else 0.5), (100, 2))
    paths = [[int(point) for point in path.split()] for path in way.replace(",", "/").split("/")]
    return [
        rounded(np.array([tremor[point] + divmod(point, 10) for point in path], np.float32) * np.float32([0.85, 1]))
        for path in paths
    ]

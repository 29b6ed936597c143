"""A floor of caves under the default rules, in plain Python: a judge, and the benchmark's peer."""

import itertools

from tests.twins import STEPS, draw, walk_and_search

ROCK, WALL, OBSTACLE, FLOOR, TUNNEL, DOOR = range(6)
RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
NEAR = [(x, y) for x in range(-2, 3) for y in range(-2, 3)]


def floor(seed, count):
    """Its tiles, and its enemies."""
    walk = draw(seed, 5)
    cells, links, distance = walk_and_search(
        count, (draw(walk, t) >> 30 for t in itertools.count())
    )
    doors = [sum(room in link for link in links) for room in range(count)]
    boss = min(range(count), key=lambda room: (-distance[room], doors[room]))
    keys = [draw(draw(seed, 21), room) for room in range(count)]
    blocks = _spread(cells, keys, boss)
    xs, ys = zip(*(cell for block in blocks for cell in block), strict=True)
    width, height = 15 * (max(xs) - min(xs) + 1), 15 * (max(ys) - min(ys) + 1)
    tiles, owners = [[ROCK] * width for _ in range(height)], [[-1] * width for _ in range(height)]

    centres, radii = [], []
    for room, (key, block) in enumerate(zip(keys, blocks, strict=True)):
        centres.append([]), radii.append([])
        for axis, origin in enumerate((min(xs), min(ys))):
            is_long = block[0][axis] != block[-1][axis]
            shift = 12 + draw(key, 18 + axis) % 6 if is_long else 2 + draw(key, 18 + axis) % 11
            place = 15 * (block[0][axis] - origin) + shift
            centres[-1].append(min(max(place, 6), (width, height)[axis] - 7))
            radii[-1].append(
                (8 if is_long else 4) + (4 if room == boss else draw(key, 16 + axis) % 5)
            )
    corners = [(15 * (x - min(xs)), 15 * (y - min(ys))) for x, y in cells]
    for link in links:
        _join(tiles, owners, sorted(link, key=cells.__getitem__), corners, centres, keys)
    key, stride = draw(seed, 32), width // 4 + 2
    grain = [
        [draw(key, y * stride + x) >> 24 for x in range(stride)] for y in range(height // 4 + 2)
    ]
    for room in range(count):
        _flood(tiles, owners, grain, room, centres[room], radii[room])
    dangers = [100 * each // distance[boss] for each in distance]
    return tiles, _furnish(tiles, owners, centres, dangers, draw(seed, 33))


def _spread(cells, keys, boss):
    taken, blocks = set(cells), [[cell] for cell in cells]
    for room in sorted(range(len(cells)), key=lambda room: room != boss):
        if room != boss and draw(keys[room], 21) % 100 >= 20:
            continue
        lot, first, (x, y) = draw(keys[room], 22) % 6, draw(keys[room], 23) % 4, cells[room]
        sizes = [(2, 2)] * (room == boss or lot < 2) + [(1, 2), (2, 1)][:: -1 if lot % 2 else 1]
        for (wide, tall), turn in itertools.product(sizes, range(first, first + 4)):
            left, top = x - turn % wide, y - turn // 2 % tall
            block = [(left + i, top + j) for i in range(wide) for j in range(tall)]
            if len(taken.intersection(block)) == 1:
                taken.update(block)
                blocks[room] = block
                break
    return blocks


def _join(tiles, owners, pair, corners, centres, keys):
    first, second = pair
    side = 1 if corners[first][1] == corners[second][1] else 2
    gate = corners[first][side & 1] + 3 + draw(keys[first], 4 + side) % 9
    width = (1, 2, 2, 3, 3)[draw(keys[first], 8 + side) % 5]
    border = corners[second][1 - (side & 1)]
    for room, its_side, mouth, inside in (
        (first, side, border - 1, border - 2),
        (second, side ^ 2, border, border + 1),
    ):
        for lane in range(gate - (width - 1) // 2, gate + width // 2 + 1):
            for along, tile in ((mouth, DOOR), (inside, TUNNEL)):
                x, y = (along, lane) if side == 1 else (lane, along)
                tiles[y][x], owners[y][x] = tile, room
        (x, y), (end_x, end_y) = (inside, gate) if side == 1 else (gate, inside), centres[room]
        key = draw(keys[room], 12 + its_side)
        while left := abs(end_x - x) + abs(end_y - y):
            if draw(key, left) % left < abs(end_x - x):
                x += 1 if x < end_x else -1
            else:
                y += 1 if y < end_y else -1
            tiles[y][x], owners[y][x] = TUNNEL, room


def _flood(tiles, owners, grain, room, centre, radii):
    (middle_x, middle_y), (across, down), height, width = centre, radii, len(tiles), len(tiles[0])

    def gives_way(x, y, is_beside_tunnel):
        (column, east), (row, south) = divmod(x, 4), divmod(y, 4)
        upper = grain[row][column] * (4 - east) + grain[row][column + 1] * east
        lower = grain[row + 1][column] * (4 - east) + grain[row + 1][column + 1] * east
        soft = (upper * (4 - south) + lower * south) // 16
        far = 256 * (x - middle_x) ** 2 // across**2 + 256 * (y - middle_y) ** 2 // down**2
        in_vein = abs(soft - 128) < 12 and far < 800
        if not (far < max(3 * (soft - 40), 100) or in_vein or (is_beside_tunnel and soft > 90)):
            return False
        if min(x, y, width - 1 - x, height - 1 - y) < 2 + (255 - soft) // 40:
            return False
        for i, j in NEAR:
            if owners[y + j][x + i] not in (-1, room) and (
                max(abs(i), abs(j)) < 2 or tiles[y + j][x + i] < DOOR
            ):
                return False
        return True

    tiles[middle_y][middle_x], owners[middle_y][middle_x] = FLOOR, room
    queue = [(middle_x, middle_y, True)]
    for from_x, from_y, was_tunnel in queue:
        for east, south in STEPS:
            x, y = from_x + east, from_y + south
            tile = tiles[y][x]
            if tile == TUNNEL or (tile == ROCK and gives_way(x, y, was_tunnel)):
                tiles[y][x], owners[y][x] = FLOOR, room
                queue.append((x, y, tile == TUNNEL))


def _furnish(tiles, owners, centres, dangers, key):
    enemies, taken = [], set()
    for y, row in enumerate(tiles):
        row_key = draw(key, y)
        for x, tile in enumerate(row):
            if tile <= WALL:
                continue
            for i, j in RING:
                tiles[y + j][x + i] = tiles[y + j][x + i] or WALL
            room = owners[y][x]
            if tile != FLOOR or x == centres[room][0] or y == centres[room][1] or (x, y) in taken:
                continue
            spot, ring = draw(row_key, x), [tiles[y + j][x + i] for i, j in RING]
            if spot % 100 >= 60 or max(ring) > FLOOR or ring.count(FLOOR) < 7:
                continue
            taken.update((x + i, y + j) for i, j in NEAR if abs(i * j) < 4)
            if draw(spot, 0) % 10_000 < 60 * dangers[room]:
                enemies.append([x, y])
            elif draw(spot, 1) % 100 >= 4 and draw(spot, 2) % 100 < 55:
                row[x] = OBSTACLE
    return enemies

using System;

namespace MapPlayground
{
    /// <summary>Walls, and what stands on the floor: stairs, obstacles, enemies, loot and keys.</summary>
    sealed class Furnishing
    {
        const int SpotPercent = 60, Hoard = 10;

        readonly Floor floor;
        readonly int floors;
        readonly bool[] isTaken;

        // What an index gains to the eight tiles round one, in order.
        readonly int[] ring;

        public Furnishing(Floor floor, int floors)
        {
            this.floor = floor;
            this.floors = floors;
            isTaken = new bool[floor.Tiles.Length];
            int width = floor.Width;
            ring = new[] { -width, 1 - width, 1, width + 1, width, width - 1, -1, -1 - width };
        }

        public void Furnish()
        {
            foreach (Thing mark in floor.Things) isTaken[floor.IndexOf(mark.Place)] = true;
            if (floor.Depth < floors - 1) floor.Dig(floor.Boss, floor.Boss.Centre, Tile.StairsDown);
            Tile[] tiles = floor.Tiles;
            for (int y = 0, index = 0; y < floor.Height; y++)
            {
                uint rowKey = Rng.Draw(Rng.Draw(floor.Seed, Stream.Spots), y);
                for (int x = 0; x < floor.Width; x++, index++)
                {
                    if (tiles[index] <= Tile.Wall) continue;
                    foreach (int step in ring)
                        if (tiles[index + step] == Tile.Rock) tiles[index + step] = Tile.Wall;
                    if (tiles[index] == Tile.Floor) ThrowDart(floor.Rooms[floor.Owners[index]], new Point(x, y), Rng.Draw(rowKey, x));
                }
            }
            for (int number = 0; number < floor.Locks.Count; number++)
                floor.Add(ThingRole.Key, (number + 1).ToString(), Beside(floor.Locks[number].KeyRoom.Centre));
        }

        /// <summary>The row and column of a room's centre are kept clear.</summary>
        void ThrowDart(Room room, Point place, uint key)
        {
            if (room.Template != null && !room.Template.Populated) return;
            FloorRules rules = floor.Rules;
            bool hasHoard = room.Role == RoomRole.Treasure || room.Role == RoomRole.Secret;
            if (place.X == room.Centre.X || place.Y == room.Centre.Y)
            {
                if (place.Equals(room.Centre) && hasHoard && rules.Loot > 0 && !isTaken[floor.IndexOf(place)])
                    Spawn(ThingRole.Loot, place, key);
            }
            else if (key % 100 < SpotPercent && IsSpot(room, floor.IndexOf(place)))
            {
                isTaken[floor.IndexOf(place)] = true;
                if (Rng.Below(key, 0, 10000) < rules.Enemies * Danger(room)) Spawn(ThingRole.Enemy, place, key);
                else if (Rng.Chance(key, 1, rules.Loot * (hasHoard ? Hoard : 1))) Spawn(ThingRole.Loot, place, key);
                else if (Rng.Chance(key, 2, rules.Obstacles) && room.Template == null) floor.Dig(room, place, Tile.Obstacle);
            }
        }

        /// <summary>The room's difficulty as a percentage.</summary>
        int Danger(Room room)
        {
            if (room.Distance == 0 || room.Role == RoomRole.Shop) return 0;
            return (100 * floor.Depth + 100 * room.Distance / floor.Boss.Distance) / floors;
        }

        /// <summary>Apart from other spots and doors, and with one stretch of floor round it to pass by.</summary>
        bool IsSpot(Room room, int index)
        {
            for (int south = -2; south <= 2; south++)
                for (int east = -2; east <= 2; east++)
                    if (isTaken[index + south * floor.Width + east] && Math.Abs(east * south) < 4) return false;
            int open = 0, stretches = 0;
            Tile last = floor.Tiles[index + ring[7]];
            foreach (int step in ring)
            {
                Tile tile = floor.Tiles[index + step];
                if (tile > Tile.Floor) return false;
                if (tile == Tile.Floor) open++;
                if (tile == Tile.Floor && last != Tile.Floor) stretches++;
                last = tile;
            }
            // In a cave's nooks a thing would seem to stand in the rock.
            return stretches <= 1 && (open >= 7 || !room.IsCave);
        }

        /// <summary>A kind drawn by weight, if this floor has any.</summary>
        void Spawn(ThingRole role, Point place, uint key)
        {
            isTaken[floor.IndexOf(place)] = true;
            int total = 0;
            foreach (Spawn kind in floor.Rules.Spawns)
                if (kind.Role == role) total += kind.WeightAt(floor.Depth);
            int left = Rng.Below(key, 3, Math.Max(total, 1));
            foreach (Spawn kind in floor.Rules.Spawns)
            {
                if (kind.Role == role) left -= kind.WeightAt(floor.Depth);
                if (left >= 0) continue;
                floor.Add(role, kind.Name, place);
                return;
            }
        }

        /// <summary>The first floor next to a tile, from the east round, or else the tile itself.</summary>
        Point Beside(Point place)
        {
            for (int turn = Side.East; turn < Side.East + 4; turn++)
                if (floor[place + Side.Step(turn % 4)] == Tile.Floor) return place + Side.Step(turn % 4);
            return place;
        }
    }
}

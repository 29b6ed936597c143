using System;

namespace MapPlayground
{
    /// <summary>
    /// Joins the rooms. Each digs its half of a link, as far as a gate on its cell's border. Gates keep
    /// away from the corners and all else stays within the room's own cells, so no two links can meet.
    /// </summary>
    static class Passages
    {
        const int FirstGate = 4, LastGate = 10, Rim = 6;
        static readonly int[] CorridorWidths = { 1, 1, 1, 2, 3 }, MouthWidths = { 1, 2, 2, 3, 3 };

        public static void Dig(Floor floor)
        {
            foreach (Room room in floor.Rooms)
                if (room.IsCave) room.Centre = new Point(PlaceCave(floor, room, 0), PlaceCave(floor, room, 1));
            foreach (Room room in floor.Rooms)
            {
                for (int side = Side.East; side <= Side.South; side++)
                {
                    Room other = room.Neighbours[side];
                    if (other == null) continue;
                    int gate = Gate(floor, room, other, side), width = Width(floor, room, other, side);
                    DigHalf(floor, room, side, gate, width);
                    DigHalf(floor, other, Side.Opposite(side), gate, width);
                }
            }
        }

        /// <summary>Anywhere in its cell, so that caves line up in no rows, but clear of the plan's rim.</summary>
        static int PlaceCave(Floor floor, Room room, int axis)
        {
            int margin = room.Cells[axis] == 1 ? 2 : 12;
            int shift = room.Roll(Lot.Place, room.Cells[axis] * Floor.Pitch - 2 * margin, axis);
            int last = (axis == 0 ? floor.Width : floor.Height) - 1;
            return Clamp(floor.FirstTile(room.Corner)[axis] + margin + shift, Rim, last - Rim);
        }

        static int Clamp(int value, int least, int most) => Math.Min(Math.Max(value, least), most);

        /// <summary>The lane in which the link crosses the border: that of a door, if it can be.</summary>
        static int Gate(Floor floor, Room room, Room other, int side)
        {
            int start = floor.FirstTile(room.Cell)[Side.Across(side)];
            // No corridor runs along a border between caves, so that gate can lie a tile farther either way.
            if (room.IsCave && other.IsCave)
                return start + FirstGate - 1 + room.Roll(Lot.Lane, LastGate - FirstGate + 3, side);
            int lane = room.IsCave ? other.MiddleLane(Side.Opposite(side)) : room.MiddleLane(side);
            return Clamp(lane, start + FirstGate, start + LastGate);
        }

        /// <summary>That of the wider door, if either is wide.</summary>
        static int Width(Floor floor, Room room, Room other, int side)
        {
            int extra = Math.Max(room.ExtraLanes[side], other.ExtraLanes[Side.Opposite(side)]);
            if (extra > 0) return 1 + extra;
            bool isPlain = room.Doors[side] == Tile.Door && other.Doors[Side.Opposite(side)] == Tile.Door;
            if (floor.Rules.Style == Style.Rooms || room.IsCave != other.IsCave || !isPlain) return 1;
            int[] widths = room.IsCave ? MouthWidths : CorridorWidths;
            return widths[room.Roll(Lot.Width, widths.Length, side)];
        }

        static void DigHalf(Floor floor, Room room, int side, int gate, int width)
        {
            int along = 1 - Side.Across(side), outward = Side.Step(side)[along];
            int border = floor.FirstTile(room.Cell)[along] + (outward > 0 ? Floor.Pitch - 1 : 0);
            int inside = border - outward, before = (width - 1) / 2, after = width / 2;
            Action<int, int, int, int, Tile> fill = (from, to, firstLane, lastLane, tile) =>
            {
                for (int at = Math.Min(from, to); at <= Math.Max(from, to); at++)
                    for (int each = firstLane; each <= lastLane; each++)
                        floor.Dig(room, Side.Place(side, at, each), tile);
            };

            if (room.IsCave)
            {
                // A cave's door is its mouth at the gate.
                fill(border, border, gate - before, gate + after, room.Doors[side]);
                fill(inside, inside, gate - before, gate + after, Tile.Corridor);
                DigTunnel(floor, room, side, Side.Place(side, inside, gate));
                return;
            }
            // Straight out from the door, along the border, and through the gate. A great hall's
            // corridor may pass other rooms' cells, so it turns a tile short of them.
            int wall = room.Edges[side] + outward, lane = room.MiddleLane(side), turn = room.IsGreat ? inside : border;
            int first = Math.Max(lane - before, room.FirstLane(side)), last = Math.Min(lane + after, room.LastLane(side));
            int inner = width > 1 && wall != inside ? inside : turn;
            fill(wall + outward, turn, first, last, Tile.Corridor);
            fill(inner, turn, Math.Min(first, gate - before), Math.Max(last, gate + after), Tile.Corridor);
            fill(turn, border, gate - before, gate + after, Tile.Corridor);

            // The door stands against the floor. In a notch, corridor leads to it from the outermost wall.
            int door = wall, firstOfDoor = room.Lanes[side], lastOfDoor = firstOfDoor + room.ExtraLanes[side];
            while (floor[Side.Place(side, door - outward, lane)] == Tile.Rock) door -= outward;
            fill(door, wall, firstOfDoor, lastOfDoor, Tile.Corridor);
            fill(door, door, firstOfDoor, lastOfDoor, room.Doors[side]);
        }

        /// <summary>A line that staggers to the cave's centre.</summary>
        static void DigTunnel(Floor floor, Room room, int side, Point place)
        {
            uint key = Rng.Draw(room.Key, (int)Lot.Tunnel + side);
            while (!place.Equals(room.Centre))
            {
                Point way = room.Centre - place;
                int left = Math.Abs(way.X) + Math.Abs(way.Y);
                bool goesAcross = Rng.Below(key, left, left) < Math.Abs(way.X);
                place += goesAcross ? new Point(Math.Sign(way.X), 0) : new Point(0, Math.Sign(way.Y));
                floor.Dig(room, place, Tile.Corridor);
            }
        }
    }
}

using System;
using System.Collections.Generic;

namespace MapPlayground
{
    /// <summary>Digs the rooms that have walls, and chooses where their doors will be.</summary>
    static class Building
    {
        // Tiles from a room's centre to its edge.
        const int LeastReach = 2, MostReach = 5;

        public static void BuildRooms(Floor floor)
        {
            foreach (Room room in floor.Rooms)
            {
                if (room.Stamp != null) BuildTemplate(floor, room);
                else if (floor.Rules.Style == Style.Rooms) BuildRectangle(floor, room);
                else if (!room.IsCave) BuildHall(floor, room);
            }
        }

        /// <summary>Round its cell's middle, with the doors in line with that.</summary>
        static void BuildRectangle(Floor floor, Room room)
        {
            room.Centre = floor.FirstTile(room.Cell) + new Point(Floor.Pitch / 2, Floor.Pitch / 2);
            for (int side = 0; side < 4; side++)
            {
                int reach = room.Role == RoomRole.Boss ? MostReach
                    : room.Role == RoomRole.Secret ? LeastReach
                    : LeastReach + (int)(Rng.Draw(room.Key, (int)Lot.Reach + side) >> 30);
                int along = 1 - Side.Across(side);
                room.Edges[side] = room.Centre[along] + reach * Side.Step(side)[along];
                room.Lanes[side] = room.Centre[Side.Across(side)];
            }
            for (int y = room.Edges[Side.North]; y <= room.Edges[Side.South]; y++)
                for (int x = room.Edges[Side.West]; x <= room.Edges[Side.East]; x++)
                    floor.Dig(room, new Point(x, y), Tile.Floor);
        }

        static void BuildHall(Floor floor, Room room)
        {
            var reach = new Point(Reach(room, 0), Reach(room, 1));
            Point corner = floor.FirstTile(room.Corner) + new Point(Shift(room, 0), Shift(room, 1));
            room.Centre = corner + reach;
            SetEdges(room, corner, room.Centre + reach);
            for (int south = -reach.Y; south <= reach.Y; south++)
                for (int east = -reach.X; east <= reach.X; east++)
                    if (IsFloor(room, east, south, reach))
                        floor.Dig(room, room.Centre + new Point(east, south), Tile.Floor);

            for (int side = 0; side < 4; side++)
            {
                // A door keeps off the corners, so that a wide corridor can meet it.
                var lanes = new List<int>();
                for (int lane = room.FirstLane(side), run = 0; lane <= room.LastLane(side); lane++)
                {
                    run = floor[Side.Place(side, room.Edges[side], lane)] == Tile.Floor ? run + 1 : 0;
                    if (run >= 3) lanes.Add(lane - 1 - room.FirstLane(side));
                }
                ChooseLane(room, side, lanes);
            }
        }

        static int Margin(Room room) => room.IsGreat ? 3 : 2;

        /// <summary>The tiles that its cells leave for a hall, along one axis.</summary>
        static int Span(Room room, int axis) => room.Cells[axis] * Floor.Pitch - 2 * Margin(room);

        static int Reach(Room room, int axis)
        {
            int most = (Span(room, axis) - 1) / 2;
            if (room.Role == RoomRole.Secret) return LeastReach;
            if (room.Role == RoomRole.Boss) return most;
            return Math.Max(most - room.Roll(Lot.Size, 3, axis), Margin(room) + 1);
        }

        static int Shift(Room room, int axis) =>
            Margin(room) + room.Roll(Lot.Place, Span(room, axis) - 2 * Reach(room, axis), axis);

        /// <summary>For a tile so far from the centre, in a room that reaches so far.</summary>
        static bool IsFloor(Room room, int east, int south, Point reach)
        {
            int x = Math.Abs(east), y = Math.Abs(south), shorter = Math.Min(reach.X, reach.Y);
            switch (room.Shape)
            {
                case RoomShape.L:
                    int notch = room.Roll(Lot.Notch, 4);
                    return (notch % 2 == 1 ? east : -east) < 1 || (notch >= 2 ? south : -south) < 1;
                case RoomShape.Cross:
                    return x <= reach.X / 2 || y <= reach.Y / 2;
                case RoomShape.Round:
                    // A long one has straight sides between two round ends.
                    x = Math.Max(x - reach.X + shorter, 0);
                    y = Math.Max(y - reach.Y + shorter, 0);
                    return x * x + y * y <= shorter * shorter + shorter;
                case RoomShape.Pillared:
                    // Two rows along its length. They are left as rock, which is walled later.
                    bool isWide = reach.X >= reach.Y;
                    int aside = isWide ? y : x, fromEnd = isWide ? reach.X - x : reach.Y - y;
                    return shorter == LeastReach || aside != (shorter + 1) / 2 || fromEnd % 2 == 0;
                default:
                    return true;
            }
        }

        static void BuildTemplate(Floor floor, Room room)
        {
            Stamp stamp = room.Stamp;
            Point spare = new Point(room.Cells.X * Floor.Pitch, room.Cells.Y * Floor.Pitch) - stamp.Size;
            Point corner = floor.FirstTile(room.Corner) + new Point(spare.X / 2, spare.Y / 2);
            room.Centre = corner + stamp.Centre;
            SetEdges(room, corner, corner + stamp.Size - new Point(1, 1));
            for (int y = 0; y < stamp.Size.Y; y++)
            {
                for (int x = 0; x < stamp.Size.X; x++)
                {
                    char sign = stamp.Rows[y][x];
                    Point place = corner + new Point(x, y);
                    if (sign != '#') floor.Dig(room, place, sign == '*' ? Tile.Obstacle : Tile.Floor);
                    if (room.Template.Marks.ContainsKey(sign)) floor.Add(ThingRole.Mark, room.Template.Marks[sign], place);
                }
            }
            for (int side = 0; side < 4; side++) ChooseLane(room, side, stamp.Lanes[side], stamp.Widths[side]);
        }

        static void SetEdges(Room room, Point first, Point last)
        {
            room.Edges[Side.North] = first.Y;
            room.Edges[Side.East] = last.X;
            room.Edges[Side.South] = last.Y;
            room.Edges[Side.West] = first.X;
        }

        /// <summary>The lanes count from the first of their side.</summary>
        static void ChooseLane(Room room, int side, IList<int> lanes, int[] widths = null)
        {
            if (room.Neighbours[side] == null) return;
            int chosen = room.Roll(Lot.Lane, lanes.Count, side);
            room.Lanes[side] = room.FirstLane(side) + lanes[chosen];
            if (widths != null) room.ExtraLanes[side] = widths[chosen] - 1;
        }
    }
}

using System;
using System.Collections.Generic;

namespace MapPlayground
{
    /// <summary>
    /// Each cave floods outward from its tunnels through soft rock, across cells, and stops short of all
    /// that another room has dug. So it is in one piece, and has no way out but its doors.
    /// </summary>
    sealed class Caves
    {
        // Softness runs from 0 to 255, and is drawn at points so many tiles apart.
        const int Grain = 4, Hardest = 40, BesideTunnel = 90;

        // Rock near this softness lies in winding veins, which make crevices and side passages.
        const int Vein = 128, VeinWidth = 12;

        // Squared distance from a cave's centre, in parts of its squared radius.
        const int OneRadius = 256, Heart = 100, VeinEnd = 800;

        readonly Floor floor;
        readonly int stride;
        readonly int[] grain;

        public Caves(Floor floor)
        {
            this.floor = floor;
            stride = floor.Width / Grain + 2;
            grain = new int[stride * (floor.Height / Grain + 2)];
        }

        public void Hollow()
        {
            uint key = Rng.Draw(floor.Seed, Stream.Caves);
            for (int point = 0; point < grain.Length; point++) grain[point] = (int)(Rng.Draw(key, point) >> 24);
            foreach (Room room in floor.Rooms)
                if (room.IsCave) Flood(room);
        }

        /// <summary>Breadth first. A tunnel is corridor until it is reached.</summary>
        void Flood(Room room)
        {
            int across = Radius(room, 0), down = Radius(room, 1);
            var queue = new List<Point> { room.Centre };
            var wasTunnel = new List<bool> { true };
            floor.Dig(room, room.Centre, Tile.Floor);
            for (int done = 0; done < queue.Count; done++)
            {
                for (int side = 0; side < 4; side++)
                {
                    Point place = queue[done] + Side.Step(side), way = place - room.Centre;
                    bool isTunnel = floor[place] == Tile.Corridor;
                    if (!isTunnel)
                    {
                        if (floor[place] != Tile.Rock) continue;
                        int far = OneRadius * way.X * way.X / (across * across) + OneRadius * way.Y * way.Y / (down * down);
                        int soft = Softness(place);
                        if (!GivesWay(soft, far, wasTunnel[done]) || !IsClear(room, place, soft)) continue;
                    }
                    floor.Dig(room, place, Tile.Floor);
                    queue.Add(place);
                    wasTunnel.Add(isTunnel);
                }
            }
        }

        static int Radius(Room room, int axis)
        {
            if (room.Role == RoomRole.Secret) return 3;
            int least = room.Cells[axis] == 1 ? 4 : 8;
            return least + (room.Role == RoomRole.Boss ? 4 : room.Roll(Lot.Size, 5, axis));
        }

        /// <summary>Value noise.</summary>
        int Softness(Point place)
        {
            int first = place.Y / Grain * stride + place.X / Grain;
            int east = place.X % Grain, south = place.Y % Grain;
            int upper = grain[first] * (Grain - east) + grain[first + 1] * east;
            int lower = grain[first + stride] * (Grain - east) + grain[first + stride + 1] * east;
            return (upper * (Grain - south) + lower * south) / (Grain * Grain);
        }

        static bool GivesWay(int soft, int far, bool isBesideTunnel)
        {
            bool inChamber = far < Math.Max(3 * (soft - Hardest), Heart);
            bool inVein = Math.Abs(soft - Vein) < VeinWidth && far < VeinEnd;
            return inChamber || inVein || (isBesideTunnel && soft > BesideTunnel);
        }

        /// <summary>Two tiles of rock lie between rooms, and one beside a door. The plan's rim is ragged.</summary>
        bool IsClear(Room room, Point place, int soft)
        {
            int x = place.X, y = place.Y, rim = 2 + (255 - soft) / 40;
            if (x < rim || y < rim || x >= floor.Width - rim || y >= floor.Height - rim) return false;
            for (int south = -2; south <= 2; south++)
            {
                for (int east = -2; east <= 2; east++)
                {
                    int owner = floor.Owners[(y + south) * floor.Width + x + east];
                    if (owner == Floor.Nobody || owner == room.Number) continue;
                    bool touches = Math.Abs(east) < 2 && Math.Abs(south) < 2;
                    if (touches || floor[x + east, y + south] < Tile.Door) return false;
                }
            }
            return true;
        }
    }
}

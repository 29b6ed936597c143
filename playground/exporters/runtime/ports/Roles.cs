using System;
using System.Collections.Generic;
using System.Linq;

namespace MapPlayground
{
    /// <summary>
    /// Locks, keys and special rooms. A room's door to its parent, the next room toward the start, is
    /// never walled up, so no distance changes.
    /// </summary>
    static class Roles
    {
        public static void Assign(Floor floor)
        {
            floor.Start.Role = RoomRole.Start;
            floor.Boss.Role = RoomRole.Boss;
            if (floor.Rules.BossInDeadEnd) WallUp(floor.Boss, other => other != floor.Boss.Parent);

            var way = new List<Room>();
            for (Room room = floor.Boss; room != null; room = room.Parent) way.Add(room);
            way.Reverse();
            List<Room> outward = floor.Rooms.Skip(1).OrderBy(room => room.Distance).ToList();
            PlaceLocks(floor, way, outward);
            HideKeys(floor);
            PickSpecialRooms(floor, new HashSet<Room>(way));

            // Secret rooms, and all behind them, join the boss's zone, which holds no key.
            int last = floor.Locks.Count;
            foreach (Room room in outward)
                if (room.Role == RoomRole.Secret || room.Parent.Zone == last) room.Zone = last;
            HideKeys(floor);
        }

        static void WallUp(Room room, Predicate<Room> isUnwanted)
        {
            for (int side = 0; side < 4; side++)
            {
                Room other = room.Neighbours[side];
                if (other == null || !isUnwanted(other)) continue;
                room.Neighbours[side] = other.Neighbours[Side.Opposite(side)] = null;
            }
        }

        /// <summary>At even steps on the way to the boss. A zone is what lies between two.</summary>
        static void PlaceLocks(Floor floor, List<Room> way, List<Room> outward)
        {
            for (int number = 1; number <= floor.Rules.Locks; number++)
            {
                Room behind = way[floor.Boss.Distance * number / floor.Rules.Locks], before = behind.Parent;
                behind.Zone = number;
                before.Doors[Array.IndexOf(before.Neighbours, behind)] = Tile.LockedDoor;
                floor.Locks.Add(new Lock { Before = before, Behind = behind });
            }
            foreach (Room room in outward)
            {
                room.Zone = Math.Max(room.Zone, room.Parent.Zone);
                WallUp(room, other => other.Distance < room.Distance && other != room.Parent && other.Zone != room.Zone);
            }
        }

        /// <summary>Each lies in the zone before its lock: in the farthest dead end, or farthest room.</summary>
        static void HideKeys(Floor floor)
        {
            foreach (Lock each in floor.Locks) each.KeyRoom = null;
            foreach (Room room in floor.Rooms.Where(each => each.Zone < floor.Locks.Count))
            {
                Lock next = floor.Locks[room.Zone];
                if (next.KeyRoom == null || Hiding(room) > Hiding(next.KeyRoom)) next.KeyRoom = room;
            }
        }

        static long Hiding(Room room) => room.Distance + (room.Number > 0 && room.DoorCount == 1 ? 1L << 32 : 0);

        static void PickSpecialRooms(Floor floor, HashSet<Room> way)
        {
            FloorRules rules = floor.Rules;
            uint key = Rng.Draw(floor.Seed, Stream.Specials);
            var keyRooms = new HashSet<Room>(floor.Locks.Select(each => each.KeyRoom));
            IEnumerable<Room> best = floor.Rooms
                .Where(room => room.Role == RoomRole.Any)
                .OrderBy(room => room.DoorCount != 1)
                .ThenBy(way.Contains)
                .ThenBy(keyRooms.Contains)
                .ThenBy(room => Rng.Draw(key, room.Number))
                .Take(rules.Secrets + rules.Treasure + rules.Shops);
            int picked = 0;
            foreach (Room room in best.ToList())
            {
                room.Role = picked < rules.Secrets ? RoomRole.Secret
                    : picked < rules.Secrets + rules.Treasure ? RoomRole.Treasure
                    : RoomRole.Shop;
                for (int side = 0; side < 4; side++)
                    if (room.Role == RoomRole.Secret) room.Doors[side] = Tile.SecretDoor;
                picked++;
            }
        }
    }
}

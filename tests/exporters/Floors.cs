using System;
using System.IO;
using System.Linq;
using System.Text;
using MapPlayground;

/// <summary>Describes the floors that it is asked for, as test_runtime.py does ours.</summary>
static class Floors
{
    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        foreach (string[] asked in File.ReadLines(arguments[0]).Select(line => line.Split(' ')))
        {
            var rules = (DungeonRules)Type.GetType($"MapPlayground.Rules{asked[0]}").GetField("Dungeon").GetValue(null);
            Floor floor = Dungeon.Generate(rules, uint.Parse(asked[1]), int.Parse(asked[2]), int.Parse(asked[3]));
            var text = new StringBuilder($"floor {floor.Width} {floor.Origin.X} {floor.Origin.Y} ");
            foreach (var tile in floor.Tiles) text.Append((char)('0' + (int)tile));
            foreach (Room room in floor.Rooms)
            {
                text.Append($"\t{room.Cell.X} {room.Cell.Y} {room.Distance} {room.Role.ToString().ToLowerInvariant()} ");
                text.Append(string.Join(" ", room.Neighbours.Select(other => other?.Number ?? -1)));
                text.Append($" {(int)room.Shape} {room.Centre.X} {room.Centre.Y} {room.Template?.Name}");
            }
            foreach (Lock each in floor.Locks) text.Append($"\t{each.Before.Number} {each.Behind.Number} {each.KeyRoom.Number}");
            foreach (Thing thing in floor.Things.OrderBy(each => each.Role))
                text.Append($"\t{thing.Role.ToString().ToLowerInvariant()} {thing.Place.X} {thing.Place.Y} {thing.Room.Number} {thing.Name}");
            Console.WriteLine(text);
        }
    }
}

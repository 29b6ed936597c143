using System;
using MapPlayground;

/// <summary>For each line that it reads, makes so many floors and then prints a line.</summary>
static class Timed
{
    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            for (uint seed = 0; seed < uint.Parse(line); seed++) Dungeon.Generate(TunedRules.Dungeon, seed);
            Console.WriteLine();
        }
    }
}

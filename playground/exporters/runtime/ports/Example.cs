using System;
using System.Text;

namespace MapPlayground
{
    /// <summary>Prints a floor's tiles as rows of digits. Leave this file out of your game.</summary>
    static class Example
    {
        static int Main(string[] arguments)
        {
            uint[] numbers = { TunedRules.Seed, 0, 0 };
            bool isUnderstood = arguments.Length <= numbers.Length;
            for (int at = 0; isUnderstood && at < arguments.Length; at++)
                isUnderstood = uint.TryParse(arguments[at], out numbers[at]);
            int floors = TunedRules.Dungeon.Floors;
            if (!isUnderstood || numbers[1] > int.MaxValue || numbers[2] >= floors)
            {
                Console.Error.WriteLine($"Usage: Example [SEED [ENTRANCE [DEPTH]]]. All count from 0, and DEPTH up to {floors - 1}.");
                return 2;
            }

            Floor floor = Dungeon.Generate(TunedRules.Dungeon, numbers[0], (int)numbers[1], (int)numbers[2]);
            for (int y = 0; y < floor.Height; y++)
            {
                var row = new StringBuilder();
                for (int x = 0; x < floor.Width; x++) row.Append((int)floor[x, y]);
                Console.WriteLine(row);
            }
            return 0;
        }
    }
}

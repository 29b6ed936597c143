using System;
using System.IO;
using System.Runtime.InteropServices;

namespace MapPlayground
{
    /// <summary>
    /// Writes a chunk's heights to stdout as little-endian float32. Leave this file out of your game.
    /// mcs Example.cs Land.cs, and then: mono Example.exe SEED COLUMN ROW
    /// </summary>
    static class Example
    {
        static int Main(string[] arguments)
        {
            uint seed;
            int column, row;
            if (arguments.Length != 3 || !uint.TryParse(arguments[0], out seed)
                || !int.TryParse(arguments[1], out column) || !int.TryParse(arguments[2], out row))
            {
                Console.Error.WriteLine("Usage: Example SEED COLUMN ROW");
                return 2;
            }

            string folder = File.Exists("land.bytes") ? "." : AppContext.BaseDirectory;
            LoadLibraryIn(Path.Combine(folder, "lib"));
            try
            {
                using (var land = new Land(File.ReadAllBytes(Path.Combine(folder, "land.bytes")), seed))
                using (var output = new BinaryWriter(new BufferedStream(Console.OpenStandardOutput())))
                    foreach (float height in land.Chunk(column, row).Heights) output.Write(height);
                return 0;
            }
            catch (LandException error)
            {
                Console.Error.WriteLine(error.Message);
                return 1;
            }
        }

        // A game would simply have its platform's library beside its program.
        static void LoadLibraryIn(string folder)
        {
            const int AtOnce = 2;
            // Only the one for this processor will load.
            foreach (string processor in new[] { "x86_64", "arm64" })
            {
                Func<string, string, string> path = (system, file) => Path.GetFullPath($"{folder}/{system}-{processor}/{file}");
                if (RuntimeInformation.IsOSPlatform(OSPlatform.Windows)) LoadLibraryW(path("windows", "pg_land.dll"));
                else if (RuntimeInformation.IsOSPlatform(OSPlatform.OSX)) OpenOnMac(path("macos", "libpg_land.dylib"), AtOnce);
                else OpenOnLinux(path("linux", "libpg_land.so"), AtOnce);
            }
        }

        [DllImport("kernel32", CharSet = CharSet.Unicode)]
        static extern IntPtr LoadLibraryW(string path);

        [DllImport("libSystem.dylib", EntryPoint = "dlopen")]
        static extern IntPtr OpenOnMac(string path, int flags);

        [DllImport("libdl.so.2", EntryPoint = "dlopen")]
        static extern IntPtr OpenOnLinux(string path, int flags);
    }
}

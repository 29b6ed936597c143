// Endless land in C#: pg_land.h, over the library in lib/. That header says what each array holds.
// x runs east, y south and z up, all in metres.

using System;
using System.Runtime.InteropServices;

namespace MapPlayground
{
    /// <summary>A tree or a prop. X and Y are from its chunk's north-west corner.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LandObject { public float X, Y, Z, Width, Height, Turn; public uint Kind; }

    [StructLayout(LayoutKind.Sequential)]
    public struct LandEntrance { public float X, Y, Z; public uint Seed; }

    [StructLayout(LayoutKind.Sequential)]
    public struct RiverPoint { public float X, Y, Z, HalfWidth; }

    [StructLayout(LayoutKind.Sequential)]
    public struct RiverPiece { public RiverPoint Upstream, Downstream; }

    /// <summary>Its arrays are copies. Grids are in rows, with the north first.</summary>
    public sealed class LandChunk
    {
        public const int Side = 257, Covers = 5;

        public double Left, Top, Spacing;
        public float[] Heights, Water;
        public byte[] Splat, Colours;
        public sbyte[] Biomes;
        public LandObject[] Objects;
        public LandEntrance[] Entrances;
        public RiverPiece[] Rivers;
    }

    public sealed class LandException : Exception
    {
        /// <summary>One of those in pg_land.h.</summary>
        public readonly int Code;

        public LandException(int code, string message) : base(message) { Code = code; }
    }

    /// <summary>One generator, for one thread at a time.</summary>
    public sealed class Land : IDisposable
    {
        const string Library = "pg_land";
        const CallingConvention C = CallingConvention.Cdecl;

        IntPtr memory, land;

        /// <summary>The settings are the content of land.bytes.</summary>
        public Land(byte[] settings, uint seed)
        {
            UIntPtr size, given = (UIntPtr)settings.Length;
            Check(pg_land_memory(settings, given, out size));
            memory = Marshal.AllocHGlobal((IntPtr)(long)size);
            Check(pg_land_open(memory, size, settings, given, seed, out land));
        }

        ~Land() { Dispose(); }

        public void Dispose()
        {
            Marshal.FreeHGlobal(memory);
            memory = land = IntPtr.Zero;
        }

        public LandChunk Chunk(int column, int row, int level = 0)
        {
            const int area = LandChunk.Side * LandChunk.Side;
            Made made;
            Check(pg_land_chunk(land, column, row, level, out made));
            var chunk = new LandChunk
            {
                Left = made.Left,
                Top = made.Top,
                Spacing = made.Spacing,
                Heights = Copied<float>(made.Heights, area),
                Water = Copied<float>(made.Water, area),
                Splat = Copied<byte>(made.Splat, LandChunk.Covers * area),
                Colours = Copied<byte>(made.Colours, 4 * area),
                Biomes = Copied<sbyte>(made.Biomes, area),
                Objects = Copied<LandObject>(made.Objects, made.ObjectCount),
                Entrances = Copied<LandEntrance>(made.Entrances, made.EntranceCount),
                Rivers = Copied<RiverPiece>(made.Rivers, made.RiverCount),
            };
            GC.KeepAlive(this);
            return chunk;
        }

        public float HeightAt(double x, double y)
        {
            float height;
            Check(pg_land_height(land, x, y, out height));
            GC.KeepAlive(this);
            return height;
        }

        /// <summary>Moves a position to the nearest dry land, and out of any woods there.</summary>
        public void FindStart(ref double x, ref double y)
        {
            Check(pg_land_find_start(land, ref x, ref y));
            GC.KeepAlive(this);
        }

        // By way of bytes, so that a project need not allow unsafe code.
        static T[] Copied<T>(IntPtr source, int count) where T : struct
        {
            var bytes = new byte[count * Marshal.SizeOf(typeof(T))];
            Marshal.Copy(source, bytes, 0, bytes.Length);
            var items = new T[count];
            GCHandle pinned = GCHandle.Alloc(items, GCHandleType.Pinned);
            Marshal.Copy(bytes, 0, pinned.AddrOfPinnedObject(), bytes.Length);
            pinned.Free();
            return items;
        }

        static void Check(int code)
        {
            if (code != 0) throw new LandException(code, Marshal.PtrToStringAnsi(pg_land_message(code)));
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Made
        {
            public double Left, Top, Spacing;
            public IntPtr Heights, Water, Splat, Colours, Biomes, Objects, Entrances, Rivers;
            public int ObjectCount, EntranceCount, RiverCount;
        }

        [DllImport(Library, CallingConvention = C)]
        static extern int pg_land_memory(byte[] settings, UIntPtr size, out UIntPtr bytes);

        [DllImport(Library, CallingConvention = C)]
        static extern int pg_land_open(IntPtr memory, UIntPtr memorySize, byte[] settings, UIntPtr size, uint seed, out IntPtr land);

        [DllImport(Library, CallingConvention = C)]
        static extern int pg_land_chunk(IntPtr land, int column, int row, int level, out Made chunk);

        [DllImport(Library, CallingConvention = C)]
        static extern int pg_land_height(IntPtr land, double x, double y, out float height);

        [DllImport(Library, CallingConvention = C)]
        static extern int pg_land_find_start(IntPtr land, ref double x, ref double y);

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr pg_land_message(int code);
    }
}

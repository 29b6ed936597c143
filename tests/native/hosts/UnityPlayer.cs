// What UnityStandIn.cs lacks for the streaming component, and a game that starts at home, goes
// to the place that it is given, and walks east. It prints what was built as JSON.
// It is no proof of what Unity itself does.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using MapPlayground;
using UnityEngine;

namespace UnityEngine
{
    public partial class Object
    {
        public static void Destroy(Object it)
        {
            GameObject.All.RemoveAll(each => each == it || each.transform.parent?.gameObject == it);
        }
    }

    public partial class Terrain
    {
        public float SampleHeight(Vector3 worldPosition)
        {
            Vector3 corner = transform.localPosition, size = terrainData.size;
            int x = (int)(256 * (worldPosition.x - corner.x) / size.x), z = (int)(256 * (worldPosition.z - corner.z) / size.z);
            return terrainData.heights[z, x] * size.y;
        }
    }

    public partial class Texture2D
    {
        public TextureWrapMode wrapMode;
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) { }
        public void LoadRawTextureData(byte[] data) { this.data = data; }
        public void Apply() { }
    }

    public partial class Mesh
    {
        public Vector2[] uv;
        public List<Vector3> corners;
        public List<int> indices;
        public void SetVertices(List<Vector3> inVertices) { corners = inVertices; }
        public void SetTriangles(List<int> triangles, int submesh) { indices = triangles; }
        public void RecalculateNormals() { }
    }

    public partial struct Vector3
    {
        public static Vector3 operator +(Vector3 a, Vector3 b) { return new Vector3(a.x + b.x, a.y + b.y, a.z + b.z); }
    }

    public struct Vector2Int
    {
        public int x, y;
        public Vector2Int(int x, int y) { this.x = x; this.y = y; }
        public static Vector2Int zero { get { return new Vector2Int(); } }
        public int sqrMagnitude { get { return x * x + y * y; } }
        public static Vector2Int operator +(Vector2Int a, Vector2Int b) { return new Vector2Int(a.x + b.x, a.y + b.y); }
        public static Vector2Int operator -(Vector2Int a, Vector2Int b) { return new Vector2Int(a.x - b.x, a.y - b.y); }
    }

    public static class Resources
    {
        public static T Load<T>(string path) where T : Object
        {
            string file = Directory.GetFiles("Resources", path + ".*").Single();
            if (typeof(T) == typeof(TextAsset)) return new TextAsset { bytes = File.ReadAllBytes(file), text = File.ReadAllText(file) } as T;
            if (typeof(T) == typeof(Texture2D)) return new Texture2D(2, 2) as T;
            return new GameObject(Path.GetFileName(path)).AddComponent<MeshRenderer>().gameObject as T;
        }
    }

    public enum TextureFormat { RGB24 }
    public enum TextureWrapMode { Clamp }
    public partial class Renderer { public Material sharedMaterial; }
    public static partial class Mathf { public static int FloorToInt(float f) { return (int)Math.Floor(f); } }
    public static class Physics { public static void SyncTransforms() { } }
    public class TextAsset : Object { public byte[] bytes; public string text; }
    public class Camera : Component { public static Camera main = new GameObject().AddComponent<Camera>(); }
}

static class Game
{
    static readonly EndlessTerrain land = new GameObject().AddComponent<EndlessTerrain>();

    static void Call(string name) { typeof(EndlessTerrain).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(land, null); }

    static string List<T>(IEnumerable<T> items) { return "[" + string.Join(",", items) + "]"; }

    static string Place(Vector3 at) { return $"[{land.Origin.x * 256.0 + at.x:R},{land.Origin.y * 256.0 - at.z:R},{at.y:R}]"; }

    static Terrain[] Terrains() { return GameObject.All.SelectMany(each => each.GetComponents<Terrain>()).ToArray(); }

    static void Main(string[] place)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        land.radius = 1;
        land.seed = 2;
        Call("Start");
        Play();
        string start = Place(land.target.position);
        land.TravelTo(double.Parse(place[0]), double.Parse(place[1]));
        Play();
        for (int step = 0; step < 8; step++)
        {
            land.target.position += new Vector3(256, 0, 0);
            Play();
        }
        Call("Update");
        var tiles = Terrains().Select(Described).ToArray();
        Call("OnDestroy");
        Console.WriteLine($"{{\"tiles_of_9\":{List(Dungeon.Generate(TunedRules.Dungeon, 9).Tiles.Cast<object>().Select(Convert.ToInt32))},\"start\":{start},\"end\":{Place(land.target.position)},\"x\":{land.target.position.x},\"tiles\":{List(tiles)},\"left\":{Terrains().Length}}}");
    }

    static void Play()
    {
        do { Call("Update"); Thread.Sleep(2); } while (!land.HasGround);
    }

    static string Described(Terrain terrain)
    {
        TerrainData data = terrain.terrainData;
        Vector3 corner = terrain.transform.localPosition;
        var steps = Enumerable.Range(0, 9).Select(each => 32 * each);
        var ground = steps.SelectMany(z => steps.Select(x => corner + new Vector3(x, data.heights[z, x] * data.size.y, z)));
        var trees = data.trees.Select(each => corner + Vector3.Scale(each.position, data.size));
        var sheets = GameObject.All.Where(each => each.transform.parent == terrain.transform).SelectMany(each => each.GetComponents<MeshFilter>());
        var water = sheets.SelectMany(each => each.sharedMesh.corners).Select(each => corner + each);
        var kinds = data.trees.Select(each => $"\"{data.treePrototypes[each.prototypeIndex].prefab.name}\"");
        return $"{{\"ground\":{List(ground.Select(Place))},\"trees\":{List(trees.Select(Place))},\"water\":{List(water.Select(Place))},\"kinds\":{List(kinds)}}}";
    }
}

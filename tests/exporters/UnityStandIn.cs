// As much of Unity as the builder calls, with the signatures of Unity's reference source. It keeps
// what it is given, for UnityUser.cs to print. It is no proof of what Unity itself does.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace UnityEngine
{
    public partial class Object
    {
        public string name;
        public static void DestroyImmediate(Object it) { GameObject.All.Remove(it as GameObject); }
        public static T Instantiate<T>(T original) where T : Object { return original; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject, new() { return new T(); }
    }

    public class GameObject : Object
    {
        public static List<GameObject> All = new List<GameObject>();
        public List<Component> parts = new List<Component>();
        public Transform transform;
        public string source;
        public int layer;
        public GameObject(string name = "") { this.name = name; transform = AddComponent<Transform>(); All.Add(this); }
        public static GameObject Find(string name) { return All.Find(each => "/" + each.name == name); }
        public T AddComponent<T>() where T : Component, new() { var part = new T { gameObject = this }; parts.Add(part); return part; }
        public T[] GetComponents<T>() { return parts.OfType<T>().ToArray(); }
        public T GetComponent<T>() { return GetComponents<T>().FirstOrDefault(); }
        public T[] GetComponentsInChildren<T>() { return GetComponents<T>(); }
        public T GetComponentInChildren<T>() { return GetComponent<T>(); }
    }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 position, localPosition, localScale = new Vector3(1, 1, 1);
        public Quaternion rotation = Quaternion.identity, localRotation = Quaternion.identity;
        public int childCount;
        public void SetParent(Transform parent, bool worldPositionStays) { (this.parent = parent).childCount++; }
    }

    public partial class Terrain : Component
    {
        public TerrainData terrainData;
        public bool allowAutoConnect;
        public Terrain[] neighbours;
        public void SetNeighbors(Terrain left, Terrain top, Terrain right, Terrain bottom) { neighbours = new[] { left, top, right, bottom }; }
        public static GameObject CreateTerrainGameObject(TerrainData data) { var made = new GameObject(); made.AddComponent<Terrain>().terrainData = data; return made; }
    }

    public class TerrainData : Object
    {
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public TreePrototype[] treePrototypes;
        public float[,] heights;
        public float[,,] alphamaps;
        public TreeInstance[] trees;
        public void SetHeights(int xBase, int yBase, float[,] heights) { this.heights = heights; }
        public void SetAlphamaps(int x, int y, float[,,] map) { alphamaps = map; }
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap) { trees = instances; }
    }

    // The test has turned each PNG into its bare pixels, with the bottom row first.
    public partial class Texture2D : Object
    {
        byte[] data;
        public Texture2D(int width, int height) { }
        public bool LoadImage(byte[] data) { this.data = data; return true; }
        public Color32[] GetPixels32() { return Enumerable.Range(0, data.Length / 4).Select(at => new Color32 { r = data[4 * at], g = data[4 * at + 1], b = data[4 * at + 2], a = data[4 * at + 3] }).ToArray(); }
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = Regex.Matches(json, @"""(\\.|[^""\\])*""|[][{}]|[^][{}\s,:]+").Cast<Match>();
            return (T)Read(new Queue<string>(tokens.Select(each => each.Value)), typeof(T));
        }

        // With no type, the value is passed over.
        static object Read(Queue<string> tokens, Type type)
        {
            string token = tokens.Dequeue();
            if (token != "[" && token != "{")
            {
                string text = token[0] == '"' ? Regex.Unescape(token.Substring(1, token.Length - 2)) : token;
                return type == null ? null : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
            }
            var items = new ArrayList();
            object made = token == "{" && type != null ? Activator.CreateInstance(type) : null;
            while (tokens.Peek() != "]" && tokens.Peek() != "}")
            {
                if (token == "[") { items.Add(Read(tokens, type?.GetElementType())); continue; }
                string key = tokens.Dequeue().Trim('"');
                var field = type?.GetField(key);
                object value = Read(tokens, field?.FieldType);
                field?.SetValue(made, value);
            }
            tokens.Dequeue();
            return token == "[" && type != null ? items.ToArray(type.GetElementType()) : made;
        }
    }

    public partial struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero { get { return new Vector3(); } }
        public static Vector3 up { get { return new Vector3(0, 1, 0); } }
        public static Vector3 Scale(Vector3 a, Vector3 b) { return new Vector3(a.x * b.x, a.y * b.y, a.z * b.z); }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity { get { return new Quaternion(0, 0, 0, 1); } }

        // Only about y.
        public static Quaternion Euler(float x, float y, float z) { double half = y * Math.PI / 360; return new Quaternion(0, (float)Math.Sin(half), 0, (float)Math.Cos(half)); }

        // Of unit vectors, and with any length.
        public static Quaternion FromToRotation(Vector3 a, Vector3 b)
        {
            return new Quaternion(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 1 + a.x * b.x + a.y * b.y + a.z * b.z);
        }

        public static Quaternion operator *(Quaternion a, Quaternion b)
        {
            Quaternion across = FromToRotation(new Vector3(a.x, a.y, a.z), new Vector3(b.x, b.y, b.z));
            return new Quaternion(a.w * b.x + b.w * a.x + across.x, a.w * b.y + b.w * a.y + across.y, a.w * b.z + b.w * a.z + across.z, a.w * b.w + 1 - across.w);
        }
    }

    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Matrix4x4 { public bool isIdentity; public static Matrix4x4 identity { get { return new Matrix4x4 { isIdentity = true }; } } }
    public struct Color { public static Color white { get { return new Color(); } } }
    public struct Color32 { public byte r, g, b, a; public static implicit operator Color32(Color c) { return new Color32(); } }
    public struct Bounds { public Vector3 max; public void Expand(float amount) { } }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale, rotation; public Color32 color, lightmapColor; public int prototypeIndex; }
    public static partial class Mathf { public const float Deg2Rad = (float)Math.PI / 180; }
    public class Component : Object { public GameObject gameObject; public Transform transform { get { return gameObject.transform; } } }
    public class MonoBehaviour : Component { }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public partial class Mesh : Object { public Bounds bounds; }
    public class Material : Object { }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public partial class Renderer : Component { public Material[] sharedMaterials; public Bounds bounds; }
    public class MeshRenderer : Renderer { }
    public class MeshCollider : Component { public Mesh sharedMesh; }
    public class CapsuleCollider : Component { public float radius, height; public Vector3 center; }
    public class LODGroup : Component { public void SetLODs(LOD[] lods) { } }
    public class TerrainLayer : Object { public Texture2D diffuseTexture; public Vector2 tileSize; }
    public class TreePrototype { public GameObject prefab; }
    public static class Debug
    {
        public static List<string> Said = new List<string>();
        public static void Log(object message) { Said.Add(message.ToString()); }
        public static void LogWarning(object message) { Log(message); }
    }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
}

namespace UnityEngine.AI
{
    public enum NavMeshBuildSourceShape { Terrain, Mesh }
    public struct NavMeshBuildSource { public NavMeshBuildSourceShape shape; public Object sourceObject; public Matrix4x4 transform; }
    public struct NavMeshBuildSettings { public bool overrideVoxelSize; public float voxelSize, agentRadius, agentHeight, agentSlope, agentClimb; }
    public struct NavMeshDataInstance { public NavMeshData data; }
    public class NavMeshData : Object { public NavMeshBuildSettings settings; }

    // It bakes nothing. The data takes the name of its mesh.
    public static class NavMeshBuilder
    {
        public static NavMeshData BuildNavMeshData(NavMeshBuildSettings buildSettings, List<NavMeshBuildSource> sources, Bounds localBounds, Vector3 position, Quaternion rotation)
        {
            var source = sources.Single(each => each.shape == NavMeshBuildSourceShape.Mesh && each.transform.isIdentity);
            return new NavMeshData { name = source.sourceObject.name, settings = buildSettings };
        }
    }

    public static class NavMesh
    {
        public static List<NavMeshData> Added = new List<NavMeshData>();
        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) { return new NavMeshBuildSettings { voxelSize = 1 / 6f, agentRadius = 0.5f, agentHeight = 2, agentSlope = 45, agentClimb = 0.75f }; }
        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData, Vector3 position, Quaternion rotation) { Added.Add(navMeshData); return new NavMeshDataInstance { data = navMeshData }; }
        public static void RemoveNavMeshData(NavMeshDataInstance handle) { Added.Remove(handle.data); }
    }
}

namespace UnityEngine.Rendering
{
    public abstract class RenderPipelineAsset : ScriptableObject { }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline; }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    using Object = UnityEngine.Object;

    public static class AssetDatabase
    {
        public static Dictionary<string, Object> Made = new Dictionary<string, Object>();
        public static string GetAssetPath(Object assetObject) { return assetObject.name; }
        public static bool IsValidFolder(string path) { return Made.ContainsKey(path); }
        public static string CreateFolder(string parentFolder, string newFolderName) { Made.Add(parentFolder + "/" + newFolderName, null); return ""; }
        public static bool DeleteAsset(string path) { return Made.Keys.Where(each => each.StartsWith(path)).ToList().TrueForAll(Made.Remove); }
        public static string AssetPathToGUID(string path) { return Regex.Match(File.ReadAllText(path + ".meta"), @"guid: (\w+)").Groups[1].Value; }
        public static void SaveAssets() { }

        // Like Unity's, it replaces whatever is there.
        public static void CreateAsset(Object asset, string path)
        {
            Made[path] = asset;
            if (asset is ScriptableObject) File.WriteAllText(path, "made by CreateAsset");
        }

        // Reads a table of art, if the file names that script. A reference becomes an object named for its GUID.
        public static void ImportAsset(string path)
        {
            var art = new MapPlayground.Art();
            string text = File.ReadAllText(path), script = AssetPathToGUID(MonoScript.FromScriptableObject(art).name);
            if (!text.StartsWith("%YAML") || !text.Contains("m_Script: {fileID: 11500000, guid: " + script)) return;
            IList rows = null;
            foreach (Match line in Regex.Matches(text, @"(?m)^  (- |  )?(?!m_)(\w+): ?'?(.*?)'?\r?$"))
            {
                string indent = line.Groups[1].Value, key = line.Groups[2].Value, value = line.Groups[3].Value;
                if (indent == "") { rows = (IList)art.GetType().GetField(key).GetValue(art); continue; }
                if (indent == "- ") rows.Add(Activator.CreateInstance(rows.GetType().GetGenericArguments()[0]));
                object row = rows[rows.Count - 1];
                var field = row.GetType().GetField(key);
                string guid = Regex.Match(value, @"guid: (\w+)").Groups[1].Value;
                if (field.FieldType == typeof(string)) field.SetValue(row, value);
                else if (field.FieldType == typeof(bool)) field.SetValue(row, value == "1");
                else if (guid != "") field.SetValue(row, key == "prefab" ? (Object)new GameObject(guid) : new TerrainLayer { diffuseTexture = new Texture2D(0, 0) { name = guid } });
            }
            Made[path] = art;
        }

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object
        {
            if (Made.ContainsKey(assetPath)) return Made[assetPath] as T;
            if (!File.Exists(assetPath) || assetPath.EndsWith(".asset")) return null;
            if (typeof(T) == typeof(Texture2D)) return new Texture2D(0, 0) { name = assetPath } as T;
            var model = new GameObject();
            model.AddComponent<MeshFilter>().sharedMesh = new Mesh { name = assetPath };
            model.AddComponent<MeshRenderer>();
            return model as T;
        }
    }

    public static class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok, string cancel) { return true; }
        public static bool DisplayDialog(string title, string message, string ok) { Debug.Log(message); return true; }
        public static void DisplayProgressBar(string title, string info, float progress) { }
        public static void ClearProgressBar() { }
        public static void SetDirty(Object target) { }
    }

    public static class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) { AssetDatabase.CreateAsset(instanceRoot, assetPath); return instanceRoot; }
        public static Object InstantiatePrefab(Object assetComponentOrGameObject) { return new GameObject { source = assetComponentOrGameObject.name }; }
    }

    public class MonoScript : Object
    {
        public static MonoScript FromScriptableObject(ScriptableObject scriptableObject) { return new MonoScript { name = Directory.GetFiles("Assets", scriptableObject.GetType().Name + ".cs", SearchOption.AllDirectories).Single() }; }
    }

    public class MenuItem : Attribute { public MenuItem(string itemName, bool isValidateFunction = false) { } }
    public static class Selection { public static Object activeObject; }
    public static class Undo { public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { } }
    public static class SceneView { public static bool FrameLastActiveSceneView() { return true; } }
}
#endif

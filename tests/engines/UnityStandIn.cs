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
    public class Object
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
        public Quaternion localRotation;
        public int childCount;
        public void SetParent(Transform parent, bool worldPositionStays) { (this.parent = parent).childCount++; }
    }

    public class Terrain : Component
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
    public class Texture2D : Object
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

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 Scale(Vector3 a, Vector3 b) { return new Vector3(a.x * b.x, a.y * b.y, a.z * b.z); }
    }

    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Quaternion { public float yaw; public static Quaternion Euler(float x, float y, float z) { return new Quaternion { yaw = y }; } }
    public struct Color { public static Color white { get { return new Color(); } } }
    public struct Color32 { public byte r, g, b, a; public static implicit operator Color32(Color c) { return new Color32(); } }
    public struct Bounds { public Vector3 max; }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale, rotation; public Color32 color, lightmapColor; public int prototypeIndex; }
    public static class Mathf { public const float Deg2Rad = (float)Math.PI / 180; }
    public class Component : Object { public GameObject gameObject; }
    public class Mesh : Object { }
    public class Material : Object { }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class Renderer : Component { public Material[] sharedMaterials; public Bounds bounds; }
    public class MeshRenderer : Renderer { }
    public class MeshCollider : Component { }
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

namespace UnityEngine.Rendering
{
    public abstract class RenderPipelineAsset : ScriptableObject { }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline; }
}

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

// Does what its arguments say in the stand-in for Unity, and prints the scene and the messages as JSON.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using MapPlayground;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Rendering;

class HDRenderPipelineAsset : RenderPipelineAsset { }
class UniversalRenderPipelineAsset : RenderPipelineAsset { }

static class UnityUser
{
    // A step is a pipeline, a folder to build, or "pine", which gives the last map's pines a prefab 2 m high.
    static void Main(string[] steps)
    {
        string folder = null;
        foreach (string step in steps)
        {
            if (step == "hdrp") GraphicsSettings.currentRenderPipeline = new HDRenderPipelineAsset();
            else if (step == "urp") GraphicsSettings.currentRenderPipeline = new UniversalRenderPipelineAsset();
            else if (step == "pine") GivePinesAPrefab(folder);
            else Build(folder = step);
        }
        var levels = GameObject.All.Where(each => Root(each) != each && GameObject.All.Contains(Root(each))).GroupBy(each => Root(each).name);
        Console.WriteLine(Json(new Dictionary<string, object>
        {
            { "said", Debug.Said },
            { "levels", levels.ToDictionary(level => level.Key, level => level.Select(Describe)) },
        }));
    }

    static void Build(string folder)
    {
        Selection.activeObject = new UnityEngine.Object { name = folder + "/manifest.json" };
        if (BuildCommand.CanBuild()) BuildCommand.Build();
    }

    static void GivePinesAPrefab(string folder)
    {
        var row = AssetDatabase.LoadAssetAtPath<Art>(folder + "/ArtTable.asset").things.Find(each => each.name == "tree: pine");
        row.prefab = new GameObject("my pine");
        row.prefab.AddComponent<MeshRenderer>().bounds.max.y = 2;
        row.asTrees = false;
    }

    // The saved NavMeshes that there are once it is enabled, and once it is disabled.
    static object Play(MonoBehaviour script)
    {
        return new[] { "OnEnable", "OnDisable" }.Select(message =>
        {
            script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
            return NavMesh.Added.Where(AssetDatabase.Made.ContainsValue).Select(data => new object[]
            {
                data.name, data.settings.GetType().GetFields().ToDictionary(field => field.Name, field => field.GetValue(data.settings)),
            }).ToArray();
        });
    }

    static GameObject Root(GameObject part)
    {
        return part.transform.parent == null ? part : Root(part.transform.parent.gameObject);
    }

    static Dictionary<string, object> Describe(GameObject part)
    {
        Transform at = part.transform;
        var facts = new Dictionary<string, object>
        {
            { "name", part.name },
            { "source", part.source ?? part.GetComponent<MeshFilter>()?.sharedMesh.name },
            { "position", at.localPosition },
            { "rotation", new[] { at.localRotation.x, at.localRotation.y, at.localRotation.z, at.localRotation.w } },
            { "scale", at.localScale },
        };
        if (part.GetComponent<Renderer>() == null) facts["unseen collider"] = part.GetComponent<MeshCollider>()?.sharedMesh.name;
        if (part.GetComponent<LevelNavigation>() != null) facts["on play"] = Play(part.GetComponent<LevelNavigation>());
        Terrain terrain = part.GetComponent<Terrain>();
        if (terrain == null) return facts;
        TerrainData data = terrain.terrainData;
        facts["size"] = data.size;
        facts["heights"] = data.heights;
        facts["alphamaps"] = data.alphamaps;
        facts["layers"] = data.terrainLayers.Select(layer => layer.diffuseTexture.name);
        facts["neighbours"] = terrain.neighbours.Select(other => other?.gameObject.name);
        facts["trees"] = data.trees.Select(tree => new object[] { data.treePrototypes[tree.prototypeIndex].prefab.name, tree.position, tree.rotation, tree.widthScale, tree.heightScale });
        return facts;
    }

    static string Json(object value)
    {
        var table = value as IDictionary;
        if (table != null) return "{" + string.Join(",", table.Keys.Cast<object>().Select(key => Json(key) + ":" + Json(table[key]))) + "}";
        if (value is Vector3) return Json(new[] { ((Vector3)value).x, ((Vector3)value).y, ((Vector3)value).z });
        if (value is string) return "\"" + ((string)value).Replace("\"", "\\\"") + "\"";
        if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Json)) + "]";
        return value == null ? "null" : Convert.ToSingle(value).ToString("R", CultureInfo.InvariantCulture);
    }
}

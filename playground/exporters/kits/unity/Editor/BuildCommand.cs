// Right-click a map's manifest.json, and choose Map Playground > Build Level.

using System.IO;
using UnityEditor;
using UnityEngine;

namespace MapPlayground
{
    public static class BuildCommand
    {
        public const string Title = "Build Level";
        const string Command = "Assets/Map Playground/" + Title;

        [MenuItem(Command, true)]
        public static bool CanBuild()
        {
            return Path.GetFileName(AssetDatabase.GetAssetPath(Selection.activeObject)) == "manifest.json";
        }

        [MenuItem(Command)]
        public static void Build()
        {
            string path = AssetDatabase.GetAssetPath(Selection.activeObject);
            string folder = path.Substring(0, path.LastIndexOf('/'));
            Manifest manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(path));
            if (manifest.builder != Manifest.Builder)
            {
                Refuse(manifest.builder > Manifest.Builder
                    ? "This map needs newer scripts. Import the MapPlayground.unitypackage in its folder."
                    : "These scripts cannot build this export. Export its recipe.json again, for Unity.");
                return;
            }
            Art art = ArtFile.Open(folder);
            if (art == null)
            {
                Refuse(folder + "/" + ArtFile.Name + " cannot be read as a table of art. Restore it, or "
                    + "move it away to start a new one.");
                return;
            }
            string name = "Map " + folder.Replace('/', ' ');
            if (!ClearLastBuild(folder, name)) return;
            AssetDatabase.CreateFolder(folder, "Built");
            var level = new GameObject(name);
            Undo.RegisterCreatedObjectUndo(level, Title);
            try
            {
                new LevelBuilder(folder, manifest, art, level.transform).BuildAll();
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
            Selection.activeObject = level;
            SceneView.FrameLastActiveSceneView();
        }

        // False if the user would rather keep it.
        static bool ClearLastBuild(string folder, string name)
        {
            if (!AssetDatabase.IsValidFolder(folder + "/Built")) return true;
            const string question = "This replaces the level that was built here before, with any "
                + "sculpting and painting that you have done on it.";
            if (!EditorUtility.DisplayDialog(Title, question, "Replace", "Cancel")) return false;
            GameObject earlier = GameObject.Find("/" + name);
            if (earlier != null) Object.DestroyImmediate(earlier);
            AssetDatabase.DeleteAsset(folder + "/Built");
            return true;
        }

        static void Refuse(string reason)
        {
            EditorUtility.DisplayDialog(Title, reason + " Nothing was built or changed.", "OK");
        }
    }
}

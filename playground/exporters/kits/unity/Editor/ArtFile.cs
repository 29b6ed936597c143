// Opens a map's table of art, and never writes over a file that is there.

using System.IO;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

namespace MapPlayground
{
    public static class ArtFile
    {
        // Exports that have scripts of their own keep their table in Art.asset, and those scripts
        // replace any file of that name that is not theirs. So this table has another.
        public const string Name = "ArtTable.asset";
        const string EarlierName = "Art.asset";

        // Null if a file is there that Unity cannot read as a table.
        public static Art Open(string folder)
        {
            string path = folder + "/" + Name;
            if (!File.Exists(path))
            {
                var blank = ScriptableObject.CreateInstance<Art>();
                string rows = EarlierRows(folder + "/" + EarlierName);
                if (rows == null)
                {
                    AssetDatabase.CreateAsset(blank, path);
                    return blank;
                }
                File.WriteAllText(path, Header(blank) + rows);
                Object.DestroyImmediate(blank);
                AssetDatabase.ImportAsset(path);
                Debug.Log(path + " now has the rows of " + EarlierName + ", which is no longer read.");
            }
            return AssetDatabase.LoadAssetAtPath<Art>(path);
        }

        // As text, since that table's class belongs to another assembly, which may be gone.
        static string EarlierRows(string path)
        {
            if (!File.Exists(path)) return null;
            Match rows = Regex.Match(File.ReadAllText(path), @"^  things:(?s:.*)^  layers:(?s:.*)", RegexOptions.Multiline);
            if (rows.Success) return rows.Value;
            Debug.LogWarning(path + " is not a table of art in text form, so its rows were not copied. It is unchanged.");
            return null;
        }

        static string Header(Art table)
        {
            string script = AssetDatabase.AssetPathToGUID(AssetDatabase.GetAssetPath(MonoScript.FromScriptableObject(table)));
            return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n"
                + "  m_Enabled: 1\n"
                + "  m_Script: {fileID: 11500000, guid: " + script + ", type: 3}\n"
                + "  m_Name: " + Path.GetFileNameWithoutExtension(Name) + "\n";
        }
    }
}

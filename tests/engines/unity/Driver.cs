// Runs the export's component on the commands in its input, a line each, and prints what Unity would be asked to draw.

using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.Rendering;
using Vitrine;

static class Driver
{
    static VitrineEffect effect;

    static float[] Numbers(string text) => text.Split(',').Select(float.Parse).ToArray();
    static Vector3 Vector(float[] numbers, int first = 0) => new Vector3(numbers[first], numbers[first + 1], numbers[first + 2]);
    static string Json(float[] numbers) => $"[{string.Join(",", numbers.Select(number => number.ToString("R")))}]";
    static void Send(string message) => typeof(VitrineEffect).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(effect, null);

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;) Obey(line.Split(' '));
    }

    static void Obey(string[] words)
    {
        switch (words[0])
        {
            case "component":
                GameObject.All.Clear();
                effect = (VitrineEffect)new GameObject("root").AddComponent(Type.GetType($"Vitrine.{words[1]}"));
                effect.settings = new Material();
                Send("OnEnable");
                break;
            case "field":
                FieldInfo field = effect.GetType().GetField(words[1]);
                field.SetValue(effect, field.FieldType.IsEnum ? Enum.ToObject(field.FieldType, int.Parse(words[2])) : Convert.ChangeType(float.Parse(words[2]), field.FieldType));
                break;
            case "pass":
                var pass = new VitrineEffect.Pass { material = new Material { name = words[1] }, meshes = words[2].Split(','), when = (VitrineEffect.When)int.Parse(words[3]) };
                effect.passes = effect.passes.Append(pass).ToArray();
                break;
            case "rate":
                effect.rates = effect.rates.Append(new VitrineEffect.Rate { property = words[1], uniform = words[2], period = float.Parse(words[3]), isPair = words[4] == "1" }).ToArray();
                break;
            case "property":
                effect.settings.shader.Properties.Add(new System.Collections.Generic.KeyValuePair<string, ShaderPropertyType>(words[1], (ShaderPropertyType)Enum.Parse(typeof(ShaderPropertyType), words[2])));
                break;
            case "set":
                effect.settings.Values[words[1]] = Numbers(words[2]);
                break;
            case "mesh":
                AddMesh(words[1], words[2], Numbers(words[3]), Numbers(words[4]));
                break;
            case "move":
                effect.transform.position = Vector(Numbers(words[1]));
                break;
            case "turn":
                effect.transform.rotation = new Quaternion { radians = float.Parse(words[1]) * Mathf.PI / 180 };
                break;
            case "frame":
                Time.deltaTime = float.Parse(words[1]);
                Send("LateUpdate");
                break;
            case "draw":
                var drawn = effect.GetComponentsInChildren<Renderer>(true).Where(renderer => !renderer.forceRenderingOff);
                Console.WriteLine($"[{string.Join(",", drawn.Select(Describe))}]");
                break;
        }
    }

    static void AddMesh(string name, string id, float[] positions, float[] indices)
    {
        var child = new GameObject(name);
        child.transform.SetParent(effect.transform, false);
        Vector3[] vertices = Enumerable.Range(0, positions.Length / 3).Select(index => Vector(positions, index * 3)).ToArray();
        var bounds = new Bounds(vertices[0], Vector3.zero);
        foreach (Vector3 vertex in vertices) bounds.Encapsulate(vertex);
        child.AddComponent<MeshFilter>().sharedMesh = new Mesh { name = id, vertices = vertices, bounds = bounds, triangles = indices.Select(index => (int)index).ToArray() };
        child.AddComponent<MeshRenderer>();
    }

    static string Describe(Renderer renderer)
    {
        var values = (renderer.Block ?? new MaterialPropertyBlock()).Values.Select(pair => $",\"{pair.Key}\":{Json(pair.Value)}");
        string uniforms = $"{{\"unity_ObjectToWorld\":{Json(renderer.transform.localToWorldMatrix.rows)}{string.Concat(values)}}}";
        return $"{{\"mesh\":{renderer.GetComponent<MeshFilter>().sharedMesh.name},\"material\":\"{renderer.sharedMaterials?[0].name}\",\"uniforms\":{uniforms}}}";
    }
}

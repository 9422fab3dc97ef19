// A stand-in of our own for as much of UnityEngine's objects as the export uses. What is internal is not Unity's.

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off, On }
    public enum ShaderPropertyType { Color, Vector, Float, Range, Texture }
}

namespace UnityEngine
{
    public class ExecuteAlways : Attribute { }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public enum HideFlags { None, HideAndDontSave }
    [Flags] public enum DepthTextureMode { None, Depth }

    public static class Application { public static bool isPlaying => true; }
    public static class Time { public static float deltaTime { get; internal set; } }
    public static class Debug { public static void LogError(object message, Object context) { throw new Exception($"{message}"); } }

    public class Object
    {
        public virtual string name { get; set; }
        public HideFlags hideFlags;
        public static void Destroy(Object doomed) { GameObject.All.Remove((GameObject)doomed); }
        public static void DestroyImmediate(Object doomed) { Destroy(doomed); }
    }

    public class GameObject : Object
    {
        internal static readonly List<GameObject> All = new List<GameObject>();
        internal readonly List<Component> Components = new List<Component>();
        public int layer;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); All.Add(this); }
        public Transform transform { get; }
        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type type)
        {
            var added = (Component)Activator.CreateInstance(type);
            added.gameObject = this;
            Components.Add(added);
            return added;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public override string name => gameObject.name;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>(bool includeInactive) => GameObject.All.SelectMany(each => each.Components.OfType<T>()).ToArray();
    }

    public class MonoBehaviour : Component { }

    /// <summary>Only the root moves.</summary>
    public class Transform : Component
    {
        Transform parent;
        public Vector3 position;
        public Quaternion rotation;
        public Matrix4x4 localToWorldMatrix => parent?.localToWorldMatrix ?? Matrix4x4.TRS(position, rotation, Vector3.one);
        public void SetParent(Transform to, bool worldPositionStays) { parent = to; }
    }

    public class Camera : Component
    {
        public delegate void CameraCallback(Camera camera);
        public static CameraCallback onPreCull;
        public DepthTextureMode depthTextureMode;
    }

    public class Mesh : Object
    {
        public Vector3[] vertices;
        public int[] triangles;
        public Bounds bounds;
        public bool isReadable => true;
        public int subMeshCount => 1;
        public int blendShapeCount => 0;
    }

    public class MeshFilter : Component { public Mesh sharedMesh; }

    public class Renderer : Component
    {
        internal MaterialPropertyBlock Block;
        public bool enabled = true;
        public bool forceRenderingOff;
        public Material[] sharedMaterials;
        public ShadowCastingMode shadowCastingMode;
        public void SetPropertyBlock(MaterialPropertyBlock block) { Block = block; }
    }

    public class MeshRenderer : Renderer { }

    public class SkinnedMeshRenderer : Renderer
    {
        public Mesh sharedMesh;
        public Transform[] bones;
        public Transform rootBone;
        public Bounds localBounds;
        public float GetBlendShapeWeight(int index) => 0;
        public void SetBlendShapeWeight(int index, float weight) { }
    }

    public class Texture : Object { }

    public class Shader : Object
    {
        internal readonly List<KeyValuePair<string, ShaderPropertyType>> Properties = new List<KeyValuePair<string, ShaderPropertyType>>();
        public int GetPropertyCount() => Properties.Count;
        public string GetPropertyName(int index) => Properties[index].Key;
        public ShaderPropertyType GetPropertyType(int index) => Properties[index].Value;
    }

    public class Material : Object
    {
        internal readonly Dictionary<string, float[]> Values = new Dictionary<string, float[]>();
        public Shader shader = new Shader();
        public bool HasProperty(string name) => Values.ContainsKey(name);
        public float GetFloat(string name) => Values[name][0];
        public Vector4 GetVector(string name) => new Vector4(Values[name][0], Values[name][1], Values[name][2], Values[name][3]);
        public Color GetColor(string name) => new Color { r = Values[name][0], g = Values[name][1], b = Values[name][2], a = Values[name][3] };
        public Texture GetTexture(string name) => new Texture { name = name };
        public Vector2 GetTextureScale(string name) => new Vector2 { x = Values[name][0], y = Values[name][1] };
        public Vector2 GetTextureOffset(string name) => new Vector2 { x = Values[name][2], y = Values[name][3] };
    }

    public class MaterialPropertyBlock
    {
        internal readonly Dictionary<string, float[]> Values = new Dictionary<string, float[]>();
        static float Linear(float x) => x <= 0.04045f ? x / 12.92f : (float)Math.Pow((x + 0.055) / 1.055, 2.4);
        public void SetFloat(string name, float value) { Values[name] = new[] { value }; }
        public void SetVector(string name, Vector4 v) { Values[name] = new[] { v.x, v.y, v.z, v.w }; }
        public void SetColor(string name, Color c) { Values[name] = new[] { Linear(c.r), Linear(c.g), Linear(c.b), c.a }; }
        public void SetMatrix(string name, Matrix4x4 matrix) { Values[name] = matrix.rows; }
        public void SetTexture(string name, Texture texture) { }
    }
}

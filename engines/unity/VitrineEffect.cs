using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Vitrine
{
    /// <summary>Draws an effect's passes on every mesh under this object, and keeps their uniforms up to date.</summary>
    [ExecuteAlways, DefaultExecutionOrder(1000)]
    public class VitrineEffect : MonoBehaviour
    {
        /// <summary>How the effect's space follows the object: wholly, without its scale, or in height alone.</summary>
        public enum Following { Own, Rigid, Level }

        /// <summary>The value of the Own materials property that a pass is for.</summary>
        public enum When { Always, Replace, Keep }

        [Serializable]
        public struct Pass
        {
            public Material material;
            [Tooltip("The first of these kinds of mesh that is there is drawn.")] public string[] meshes;
            public When when;
            public bool castsShadows;
        }

        [Serializable]
        public struct Rate
        {
            [Tooltip("The property that is summed over time.")] public string property;
            public string uniform;
            [Tooltip("Where the sum wraps.")] public float period;
            public bool isPair;
        }

        // A mesh whose name starts with this is drawn by the passes that name it. All others are the subject.
        const string Prefix = "vitrine_";
        // Each pass is a hidden child of the renderer that it follows.
        const string TwinName = Prefix + "pass";
        // Shaders animate at rates that are seamless when the clock wraps here.
        const double ClockPeriod = 1000;

        /// <summary>The effect's space is right-handed.</summary>
        protected static readonly Matrix4x4 Mirror = Matrix4x4.Scale(new Vector3(1, 1, -1));

        [Tooltip("The material that holds the parameters. Every pass takes them from it.")]
        public Material settings;
        public Following following;
        public Pass[] passes = new Pass[0];
        public Rate[] rates = new Rate[0];
        [Tooltip("The built-in pipeline draws a depth texture only for a camera that asks.")]
        public bool needsDepth;

        protected readonly List<Renderer> Subject = new List<Renderer>();
        protected MaterialPropertyBlock Block;

        readonly List<Renderer> hidden = new List<Renderer>();
        readonly Dictionary<Renderer, Renderer> twins = new Dictionary<Renderer, Renderer>();
        List<Renderer> sources = new List<Renderer>();
        double seconds;
        double[] travel = new double[0];
        bool keepsMaterials;
        bool isStale;

        /// <summary>Looks at the meshes again. Call it after you have changed one, or added one below a child.</summary>
        public void Refresh() { isStale = true; }

        void OnTransformChildrenChanged()
        {
            if (!FindSources().SequenceEqual(sources)) Refresh();
        }

        void OnValidate() { Refresh(); }

        void OnEnable()
        {
            Refresh();
            Camera.onPreCull += AskForDepth;
        }

        void OnDisable()
        {
            Camera.onPreCull -= AskForDepth;
            Release();
        }

        void AskForDepth(Camera viewer)
        {
            if (needsDepth) viewer.depthTextureMode |= DepthTextureMode.Depth;
        }

        void LateUpdate()
        {
            if (settings == null) return;
            if (isStale || keepsMaterials != (Number("_Materials", 0) > 0)) Rebuild();
            CopySettings();
            Advance(Application.isPlaying ? Time.deltaTime * Number("_Speed", 1) : 0);
            Bounds bounds = SubjectBounds();
            Block.SetMatrix("from_effect", EffectSpace());
            Block.SetMatrix("to_effect", EffectSpace().inverse);
            Block.SetMatrix("subject_pose", Pose().transpose);
            Block.SetVector("subject_low", bounds.min);
            Block.SetVector("subject_high", bounds.max);
            foreach (KeyValuePair<Renderer, Renderer> pair in twins)
            {
                if (pair.Key == null || pair.Value == null) Refresh();
                else Follow(pair.Key, pair.Value);
            }
        }

        protected float Number(string property, float otherwise)
        {
            return settings.HasProperty(property) ? settings.GetFloat(property) : otherwise;
        }

        protected virtual void Advance(float elapsed)
        {
            seconds = (seconds + elapsed) % ClockPeriod;
            Block.SetFloat("frame_seconds", (float)seconds);
            Array.Resize(ref travel, rates.Length * 2);
            for (int index = 0; index < rates.Length; index++)
            {
                Rate rate = rates[index];
                Vector4 speed = rate.isPair ? settings.GetVector(rate.property) : new Vector4(settings.GetFloat(rate.property), 0, 0, 0);
                double x = travel[index * 2] = (travel[index * 2] + speed.x * elapsed) % rate.period;
                double y = travel[index * 2 + 1] = (travel[index * 2 + 1] + speed.y * elapsed) % rate.period;
                if (rate.isPair) Block.SetVector(rate.uniform, new Vector4((float)x, (float)y, 0, 0));
                else Block.SetFloat(rate.uniform, (float)x);
            }
        }

        /// <summary>The object's place and turn in the world.</summary>
        protected Matrix4x4 Rigid()
        {
            return Matrix4x4.TRS(transform.position, transform.rotation, Vector3.one);
        }

        /// <summary>From the effect's space to the world.</summary>
        protected virtual Matrix4x4 EffectSpace()
        {
            if (following == Following.Own) return transform.localToWorldMatrix * Mirror;
            Matrix4x4 place = following == Following.Rigid ? Rigid() : Matrix4x4.Translate(Vector3.up * transform.position.y);
            return place * Matrix4x4.Scale(Vector3.one * Number("_Unit", 1)) * Mirror;
        }

        /// <summary>The object, in the effect's space.</summary>
        protected virtual Matrix4x4 Pose()
        {
            return EffectSpace().inverse * transform.localToWorldMatrix * Mirror;
        }

        /// <summary>The box round the subject, in the effect's space.</summary>
        protected virtual Bounds SubjectBounds()
        {
            Matrix4x4 toEffect = EffectSpace().inverse;
            var all = new Bounds();
            bool isEmpty = true;
            foreach (Renderer source in Subject)
            {
                if (source == null) continue;
                Bounds own = MeshOf(source).bounds;
                Matrix4x4 matrix = toEffect * source.transform.localToWorldMatrix;
                for (int corner = 0; corner < 8; corner++, isEmpty = false)
                {
                    var shares = new Vector3(corner & 1, corner >> 1 & 1, corner >> 2);
                    Vector3 point = matrix.MultiplyPoint3x4(own.min + Vector3.Scale(own.size, shares));
                    if (isEmpty) all = new Bounds(point, Vector3.zero);
                    all.Encapsulate(point);
                }
            }
            return all;
        }

        protected static Mesh MeshOf(Renderer source)
        {
            var skinned = source as SkinnedMeshRenderer;
            if (skinned != null) return skinned.sharedMesh;
            MeshFilter filter = source.GetComponent<MeshFilter>();
            return filter != null ? filter.sharedMesh : null;
        }

        protected virtual void Rebuild()
        {
            Release();
            // They are found by name, as a copied object or reloaded code has some that this one never made.
            foreach (Renderer old in GetComponentsInChildren<Renderer>(true).Where(found => found.name == TwinName).ToList())
            {
                old.enabled = false;
                if (Application.isPlaying) Destroy(old.gameObject);
                else DestroyImmediate(old.gameObject);
            }
            Block = new MaterialPropertyBlock();
            keepsMaterials = Number("_Materials", 0) > 0;
            sources = FindSources();
            foreach (Renderer source in sources)
            {
                string kind = KindOf(source);
                if (kind == "subject") Subject.Add(source);
                if (kind != "subject" || !keepsMaterials) hidden.Add(source);
                foreach (Pass pass in passes)
                {
                    string drawn = Array.Find(pass.meshes, wanted => sources.Exists(other => KindOf(other) == wanted));
                    if (drawn == kind && pass.when != (keepsMaterials ? When.Replace : When.Keep)) twins.Add(TwinOf(source, pass), source);
                }
            }
            foreach (Renderer source in hidden) source.forceRenderingOff = true;
            isStale = false;
        }

        List<Renderer> FindSources()
        {
            return GetComponentsInChildren<Renderer>(true).Where(found => found.name != TwinName && MeshOf(found) != null).ToList();
        }

        static string KindOf(Renderer source)
        {
            return source.name.StartsWith(Prefix, StringComparison.Ordinal) ? source.name.Substring(Prefix.Length) : "subject";
        }

        // Unity lets nothing be destroyed at once while its parent is being switched off, so this only hides the passes.
        void Release()
        {
            foreach (Renderer source in hidden)
                if (source != null) source.forceRenderingOff = false;
            foreach (Renderer twin in twins.Keys)
                if (twin != null) twin.enabled = false;
            hidden.Clear();
            twins.Clear();
            Subject.Clear();
        }

        static Renderer TwinOf(Renderer source, Pass pass)
        {
            var child = new GameObject(TwinName) { hideFlags = HideFlags.HideAndDontSave, layer = source.gameObject.layer };
            child.transform.SetParent(source.transform, false);
            Mesh mesh = MeshOf(source);
            Renderer twin;
            var skinned = source as SkinnedMeshRenderer;
            if (skinned != null)
            {
                SkinnedMeshRenderer copy = child.AddComponent<SkinnedMeshRenderer>();
                copy.sharedMesh = mesh;
                copy.bones = skinned.bones;
                copy.rootBone = skinned.rootBone;
                copy.localBounds = skinned.localBounds;
                twin = copy;
            }
            else
            {
                child.AddComponent<MeshFilter>().sharedMesh = mesh;
                twin = child.AddComponent<MeshRenderer>();
            }
            var materials = new Material[mesh.subMeshCount];
            for (int index = 0; index < materials.Length; index++) materials[index] = pass.material;
            twin.sharedMaterials = materials;
            twin.shadowCastingMode = pass.castsShadows ? source.shadowCastingMode : ShadowCastingMode.Off;
            return twin;
        }

        void Follow(Renderer twin, Renderer source)
        {
            twin.enabled = source.enabled;
            twin.SetPropertyBlock(Block);
            var skinned = source as SkinnedMeshRenderer;
            for (int shape = 0; skinned != null && shape < skinned.sharedMesh.blendShapeCount; shape++)
                ((SkinnedMeshRenderer)twin).SetBlendShapeWeight(shape, skinned.GetBlendShapeWeight(shape));
        }

        void CopySettings()
        {
            Shader shader = settings.shader;
            for (int index = 0; index < shader.GetPropertyCount(); index++)
            {
                string property = shader.GetPropertyName(index);
                ShaderPropertyType type = shader.GetPropertyType(index);
                if (type == ShaderPropertyType.Color) Block.SetColor(property, settings.GetColor(property));
                else if (type == ShaderPropertyType.Vector) Block.SetVector(property, settings.GetVector(property));
                else if (type != ShaderPropertyType.Texture) Block.SetFloat(property, settings.GetFloat(property));
                else if (settings.GetTexture(property) != null)
                {
                    Vector2 scale = settings.GetTextureScale(property);
                    Vector2 offset = settings.GetTextureOffset(property);
                    Block.SetTexture(property, settings.GetTexture(property));
                    Block.SetVector(property + "_ST", new Vector4(scale.x, scale.y, offset.x, offset.y));
                }
            }
        }
    }
}

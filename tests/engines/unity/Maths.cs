// A stand-in of our own for as much of UnityEngine's maths as the export uses.

using System;

namespace UnityEngine
{
    public static class Mathf
    {
        public const float PI = (float)Math.PI;
        public static float Abs(float x) => Math.Abs(x);
        public static float Sqrt(float x) => (float)Math.Sqrt(x);
        public static float Min(float a, float b) => Math.Min(a, b);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Clamp(float x, float low, float high) => Min(Max(x, low), high);
        public static int CeilToInt(float x) => (int)Math.Ceiling(x);
        public static int RoundToInt(float x) => (int)Math.Round(x);
    }

    public struct Vector2 { public float x, y; }

    public struct Color { public float r, g, b, a; }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static implicit operator Vector4(Vector3 v) => new Vector4(v.x, v.y, v.z, 0);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);
        public Vector3 normalized => this / magnitude;
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float b) => new Vector3(a.x * b, a.y * b, a.z * b);
        public static Vector3 operator /(Vector3 a, float b) => a * (1 / b);
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public static Vector3 ClampMagnitude(Vector3 a, float most) => a.magnitude > most ? a.normalized * most : a;
    }

    /// <summary>The shots turn things only about z.</summary>
    public struct Quaternion { internal float radians; }

    public struct Bounds
    {
        public Vector3 min { get; private set; }
        public Vector3 max { get; private set; }
        public Bounds(Vector3 center, Vector3 size) { min = center - size / 2; max = center + size / 2; }
        public Vector3 center => (min + max) / 2;
        public Vector3 size => max - min;

        public void Encapsulate(Vector3 point)
        {
            min = new Vector3(Mathf.Min(min.x, point.x), Mathf.Min(min.y, point.y), Mathf.Min(min.z, point.z));
            max = new Vector3(Mathf.Max(max.x, point.x), Mathf.Max(max.y, point.y), Mathf.Max(max.z, point.z));
        }
    }

    public struct Matrix4x4
    {
        internal float[] rows;

        static Matrix4x4 Of(params float[] rows) => new Matrix4x4 { rows = rows };

        static Matrix4x4 Each(Func<int, int, float> entry)
        {
            var rows = new float[16];
            for (int at = 0; at < 16; at++) rows[at] = entry(at / 4, at % 4);
            return Of(rows);
        }

        float this[int row, int column] => rows[row * 4 + column];
        Vector3 Row(int row) => new Vector3(this[row, 0], this[row, 1], this[row, 2]);
        Vector3 Place => new Vector3(this[0, 3], this[1, 3], this[2, 3]);

        public static Matrix4x4 Scale(Vector3 v) => Of(v.x, 0, 0, 0, 0, v.y, 0, 0, 0, 0, v.z, 0, 0, 0, 0, 1);
        public static Matrix4x4 Translate(Vector3 v) => Of(1, 0, 0, v.x, 0, 1, 0, v.y, 0, 0, 1, v.z, 0, 0, 0, 1);

        public static Matrix4x4 TRS(Vector3 place, Quaternion turn, Vector3 scale)
        {
            float cos = (float)Math.Cos(turn.radians), sin = (float)Math.Sin(turn.radians);
            return Translate(place) * Of(cos, -sin, 0, 0, sin, cos, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * Scale(scale);
        }

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) =>
            Each((row, column) => a[row, 0] * b[0, column] + a[row, 1] * b[1, column] + a[row, 2] * b[2, column] + a[row, 3] * b[3, column]);

        public Vector3 MultiplyVector(Vector3 v) => new Vector3(Vector3.Dot(Row(0), v), Vector3.Dot(Row(1), v), Vector3.Dot(Row(2), v));
        public Vector3 MultiplyPoint3x4(Vector3 v) => MultiplyVector(v) + Place;

        public Matrix4x4 transpose
        {
            get { Matrix4x4 own = this; return Each((row, column) => own[column, row]); }
        }

        public Matrix4x4 inverse
        {
            get
            {
                Matrix4x4 own = this;
                float determinant = Vector3.Dot(Row(0), Vector3.Cross(Row(1), Row(2)));
                Func<int, int, float> entry = (row, column) => row == 3 || column == 3 ? (row == column ? 1 : 0)
                    : Vector3.Cross(own.Row((column + 1) % 3), own.Row((column + 2) % 3))[row] / determinant;
                return Each(entry) * Translate(Place * -1);
            }
        }
    }
}

@tool
extends RefCounted
## A closed mesh, and the level at which a share of its volume lies below a plane.

## A finer mesh is measured on a copy whose corners are merged in a grid of this many cells a side.
const MOST_TRIANGLES := 2500
const CELLS := 20

var box: AABB
var volume := 0.0

var _corners: PackedVector3Array
## Each triangle's normal, twice as long as its area is large.
var _normals := PackedVector3Array()
var _last_offset := 0.0


## Takes the corners of its triangles, three by three.
func _init(corners: PackedVector3Array) -> void:
	box = box_round(corners)
	_corners = _coarse(corners) if corners.size() > MOST_TRIANGLES * 3 else corners
	for first in range(0, _corners.size(), 3):
		# Godot's triangles are clockwise from outside.
		_normals.append((_corners[first + 2] - _corners[first]).cross(_corners[first + 1] - _corners[first]))
	volume = below(Vector3.UP, box.end.y + 1e-4).x


static func box_round(corners: PackedVector3Array) -> AABB:
	var found := AABB(corners[0], Vector3.ZERO) if corners else AABB()
	for corner in corners:
		found = found.expand(corner)
	return found


## The plane dot(point, up) = offset that leaves the share `fill` below it, the liquid's depth, and its surface's area.
func level(up: Vector3, fill: float) -> Dictionary:
	var low := INF if _corners else 0.0
	var high := -low
	for corner in _corners:
		var height := corner.dot(up)
		if height < low:
			low = height
		if height > high:
			high = height
	var bottom := low
	var is_part_full := fill > 0.0 and fill < 1.0 and volume != 0.0
	# From one frame to the next it hardly moves, so a step or two will do.
	var offset := clampf(_last_offset, low, high) if is_part_full else lerpf(low, high, fill)
	var area := 0.0
	for attempt in 24 if is_part_full else 0:
		var under := below(up, offset)
		var excess := under.x / volume - fill
		area = absf(under.y)
		if absf(excess) < 1e-4 * fill:
			break
		if excess > 0.0:
			high = offset
		else:
			low = offset
		# Newton's step, as the surface's area is the volume's derivative; bisection where it overshoots.
		var newton := offset - excess * absf(volume) / maxf(area, 1e-9)
		offset = newton if newton >= low and newton <= high else (low + high) / 2.0
	_last_offset = offset
	return {offset = offset, depth = offset - bottom, area = area}


## The volume under a plane, and the area of the cut. Tetrahedra are measured from a point on the plane, so the cut
## itself adds no volume and need not be built.
func below(up: Vector3, offset: float) -> Vector2:
	var origin := up * offset
	var plane := Plane(up, offset)
	var sixfold := 0.0
	var twofold := 0.0
	for index in _normals.size():
		var corner := _corners[index * 3]
		var a := plane.distance_to(corner)
		var b := plane.distance_to(_corners[index * 3 + 1])
		var c := plane.distance_to(_corners[index * 3 + 2])
		if a < 0.0 or b < 0.0 or c < 0.0:
			var normal := _normals[index] * (1.0 if a < 0.0 and b < 0.0 and c < 0.0 else _share_under(a, b, c))
			sixfold += normal.dot(corner - origin)
			twofold -= normal.dot(up)
	return Vector2(sixfold / 6.0, twofold / 2.0)


## The share of a triangle that is below zero, from its corners' heights, which are not all on one side.
static func _share_under(a: float, b: float, c: float) -> float:
	if (b < 0.0) != (c < 0.0):
		return _share_under(b, c, a)
	var tip := a * a / ((a - b) * (a - c))
	return tip if a < 0.0 else 1.0 - tip


func _coarse(corners: PackedVector3Array) -> PackedVector3Array:
	var cell := (box.size / CELLS).max(Vector3.ONE * 1e-6)
	var keys: Array[Vector3i] = []
	var sums := {}
	for corner in corners:
		keys.append(Vector3i(((corner - box.position) / cell).round()))
		sums[keys[-1]] = sums.get(keys[-1], Vector4.ZERO) + Vector4(corner.x, corner.y, corner.z, 1.0)
	var kept := PackedVector3Array()
	for first in range(0, keys.size(), 3):
		if keys[first] != keys[first + 1] and keys[first + 1] != keys[first + 2] and keys[first + 2] != keys[first]:
			for key: Vector3i in keys.slice(first, first + 3):
				var sum: Vector4 = sums[key]
				kept.append(Vector3(sum.x, sum.y, sum.z) / sum.w)
	return kept

@tool
extends "effect.gd"
## An effect whose subject holds a liquid. The effect's space is level, centred on the subject, and makes it 2 high.

const Vessel := preload("vessel.gd")
const Slosh := preload("slosh.gd")

var _vessel := Vessel.new(PackedVector3Array())
var _slosh := Slosh.new()
## The subject's middle, from the node, and the metres to a unit of the effect's space.
var _middle := Vector3.ZERO
var _size := 1.0
var _level := {offset = 0.0, depth = 0.0, area = 0.0}
var _solved_for := []


func _rebuild() -> void:
	super()
	var corners := PackedVector3Array()
	for mesh: MeshInstance3D in _subject():
		corners.append_array(global_transform.orthonormalized().inverse() * mesh.global_transform * mesh.mesh.get_faces())
	var box := Vessel.box_round(corners)
	_middle = box.get_center()
	_size = box.size.y / 2.0 if box.size.y > 0.0 else 1.0
	_vessel = Vessel.new(Transform3D(Basis.from_scale(Vector3.ONE / _size), -_middle / _size) * corners)
	_solved_for = []


func _effect_space() -> Transform3D:
	return Transform3D(Basis.from_scale(Vector3.ONE * _size), global_transform.orthonormalized() * _middle)


func _pose() -> Transform3D:
	return Transform3D(global_basis.orthonormalized())


func _bounds() -> AABB:
	return _vessel.box


func _advance(seconds: float) -> void:
	super(seconds)
	var frequency: float = Slosh.natural_frequency(sqrt(_level.area / PI) * _size, _level.depth * _size) * get("wobble_speed")
	_slosh.follow(_effect_space().origin, _pose().basis.y, seconds, frequency, get("recovery"))


func seek(seconds: float) -> void:
	super(seconds)
	_slosh = Slosh.new()


func _update_uniforms() -> void:
	super()
	var fill: float = get("fill")
	var is_level: bool = get("level_space") == 0
	var slope := _slosh.limited(get("max_wobble"))
	var sloshed := Vector3(-slope.x, 1.0, -slope.y).normalized()
	var turn := _pose().basis
	var up := turn.transposed() * sloshed if is_level else sloshed
	if _solved_for != [up, fill]:
		_solved_for = [up, fill]
		_level = _vessel.level(up, fill)
	var offset: float = _level.offset if is_level else (fill * 2.0 - 1.0) * up.y
	# Clear of the mesh, an empty or a full container shows no sliver at its cut.
	offset += -10.0 if fill <= 0.0 else 0.05 if fill >= 1.0 else 0.0
	_set_uniform(&"live_plane_normal", turn * up)
	_set_uniform(&"live_plane_offset", offset)
	_set_uniform(&"live_centre", turn * up * (_level.offset - _level.depth / 2.0))
	_set_uniform(&"live_surface_radius", sqrt(_level.area / PI))
	_set_uniform(&"live_agitation", _slosh.agitation)

@tool
extends Node3D
## Draws an effect's passes on every mesh under this node, and keeps their uniforms up to date.
## The script that extends this one has the parameters, and fills in the tables.

## How the effect's space follows the node: wholly, without its scale, or in height alone.
enum Space { OWN, RIGID, LEVEL }

## A mesh whose name starts with this is drawn by the passes that name it. All others are the subject.
const PREFIX := "vitrine_"
## Shaders animate at rates that are seamless when the clock wraps here.
const CLOCK_PERIOD := 1000.0

## The light that glints follow. Without one, it is the scene's first.
@export var sun: DirectionalLight3D

var space := Space.OWN
## Each has a shader, its place in the order, the meshes that it may draw, and the `materials` that it is for.
var passes: Array[Dictionary] = []
## The properties that shaders read.
var params: Array[StringName] = []
## The properties that are summed over time, each with the period at which its sum wraps.
var rates := {}
## Textures by their uniforms' names, besides those that are properties.
var maps := {}

var _seconds := 0.0
var _travel := {}
var _materials: Array[ShaderMaterial] = []
var _uniforms := {}
var _meshes := {}
var _found_sun: DirectionalLight3D
var _keeps_materials := false
var _is_stale := true


func _enter_tree() -> void:
	_is_stale = true
	get_tree().node_added.connect(_on_tree_changed)
	get_tree().node_removed.connect(_on_tree_changed)
	# By then everything has moved, whatever the order in which nodes are processed.
	RenderingServer.frame_pre_draw.connect(_update_uniforms)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_tree_changed)
	get_tree().node_removed.disconnect(_on_tree_changed)
	RenderingServer.frame_pre_draw.disconnect(_update_uniforms)
	_release()


func _process(delta: float) -> void:
	_advance(delta * get("speed"))


## Jumps to a moment, as if no speed had ever changed.
func seek(seconds: float) -> void:
	_seconds = 0.0
	_travel.clear()
	_advance(seconds)


## Looks at the meshes again. Call it after you have changed one's shape, or moved it within the node.
func refresh() -> void:
	_is_stale = true


func _on_tree_changed(node: Node) -> void:
	if node is DirectionalLight3D or (node is MeshInstance3D and is_ancestor_of(node)):
		_is_stale = true


func _advance(seconds: float) -> void:
	_seconds = fposmod(_seconds + seconds, CLOCK_PERIOD)
	for rate: StringName in rates:
		var value: Variant = get(rate)
		var speeds: Array = [value.x, value.y] if value is Vector2 else [value]
		# A float here has 64 bits, and a Vector2's only 32.
		var sums: Array = _travel.get_or_add(rate, [0.0, 0.0])
		for axis in speeds.size():
			sums[axis] = fmod(sums[axis] + speeds[axis] * seconds, rates[rate])


## From the effect's space to the world.
func _effect_space() -> Transform3D:
	var unit := Vector3.ONE * (get("unit") as float if "unit" in self else 1.0)
	match space:
		Space.RIGID:
			return global_transform.orthonormalized().scaled_local(unit)
		Space.LEVEL:
			return Transform3D(Basis.from_scale(unit), Vector3.UP * global_position.y)
	return global_transform


## The node, in the effect's space.
func _pose() -> Transform3D:
	return _effect_space().affine_inverse() * global_transform


## The box round the subject, in the effect's space.
func _bounds() -> AABB:
	var to_effect := _effect_space().affine_inverse()
	var boxes := _subject().map(func(mesh: MeshInstance3D) -> AABB: return to_effect * mesh.global_transform * mesh.get_aabb())
	return boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box)) if boxes else AABB()


func _subject() -> Array:
	return _meshes.get("subject", [])


func _release() -> void:
	for kind: String in _meshes:
		for mesh: Variant in _meshes[kind]:
			if is_instance_valid(mesh):
				_assign(mesh, mesh.material_override, mesh.material_overlay)
	_meshes.clear()
	_materials.clear()
	_uniforms.clear()


## By way of the server, so that the editor saves none of it in your scene.
func _assign(mesh: MeshInstance3D, override: Material, overlay: Material) -> void:
	RenderingServer.instance_geometry_set_material_override(mesh.get_instance(), override.get_rid() if override else RID())
	RenderingServer.instance_geometry_set_material_overlay(mesh.get_instance(), overlay.get_rid() if overlay else RID())


func _rebuild() -> void:
	_release()
	for mesh: MeshInstance3D in find_children("*", "MeshInstance3D", true, false):
		var kind := mesh.name.trim_prefix(PREFIX) if mesh.name.begins_with(PREFIX) else "subject"
		if mesh.mesh:
			_meshes.get_or_add(kind, []).append(mesh)
	var suns := get_viewport().find_children("*", "DirectionalLight3D", true, false)
	_found_sun = suns.front() if suns else null

	for kind: String in _meshes:
		var chain := _chain_for(kind)
		for mesh: MeshInstance3D in _meshes[kind]:
			if kind == "subject" and _keeps_materials:
				_assign(mesh, mesh.material_override, chain)
			else:
				_assign(mesh, chain, mesh.material_overlay)
			# Their shaders move them far from where they lie.
			RenderingServer.instance_set_ignore_culling(mesh.get_instance(), kind != "subject")


## The passes for that kind of mesh, each the `next_pass` of the one before.
func _chain_for(kind: String) -> ShaderMaterial:
	var first: ShaderMaterial
	for row: Dictionary in passes:
		var present: Array = row.on.filter(func(wanted: String) -> bool: return wanted in _meshes)
		if present.slice(0, 1) != [kind] or row.materials == ("replace" if _keeps_materials else "keep"):
			continue
		var material := ShaderMaterial.new()
		material.shader = row.shader
		material.render_priority = row.order
		if first:
			_materials.back().next_pass = material
		else:
			first = material
		_materials.append(material)
	return first


func _update_uniforms() -> void:
	var keeps: bool = get("materials") == 1
	if _is_stale or keeps != _keeps_materials:
		_keeps_materials = keeps
		_is_stale = false
		_rebuild()
	var from_effect := _effect_space()
	if from_effect.basis.determinant() == 0.0:
		return
	var bounds := _bounds()
	_set_uniform(&"from_effect", from_effect)
	_set_uniform(&"to_effect", from_effect.affine_inverse())
	_set_uniform(&"subject_pose", _pose())
	_set_uniform(&"subject_low", bounds.position)
	_set_uniform(&"subject_high", bounds.end)
	_set_uniform(&"frame_seconds", _seconds)
	_update_lights(from_effect.basis.inverse())
	for map: StringName in maps:
		_set_uniform(map, maps[map])
	for rate: StringName in _travel:
		var sums: Array = _travel[rate]
		_set_uniform("travel_" + rate, Vector2(sums[0], sums[1]) if get(rate) is Vector2 else sums[0])
	for param in params:
		var value: Variant = get(param)
		if value is Color:
			var linear: Color = value.srgb_to_linear()
			value = Vector4(linear.r, linear.g, linear.b, linear.a)
		_set_uniform(param if param.ends_with("_map") else "params_" + param, float(value) if value is int else value)


func _update_lights(to_effect: Basis) -> void:
	var light := sun if sun else _found_sun
	var is_lit := is_instance_valid(light) and light.is_visible_in_tree()
	_set_uniform(&"lights_sun", (to_effect * light.global_basis.z).normalized() if is_lit else Vector3.UP)
	_set_uniform(&"lights_sunlight", _linear(light.light_color) * light.light_energy if is_lit else Vector3.ZERO)

	var environment := get_world_3d().environment
	var sky := environment.sky.sky_material as ProceduralSkyMaterial if environment and environment.sky else null
	var ambient := Vector3.ONE * 0.2
	if environment and environment.ambient_light_source == Environment.AMBIENT_SOURCE_COLOR:
		ambient = _linear(environment.ambient_light_color) * environment.ambient_light_energy
		sky = null
	_set_uniform(&"lights_zenith", _linear(sky.sky_top_color) * sky.sky_energy_multiplier if sky else ambient)
	_set_uniform(&"lights_horizon", _linear(sky.sky_horizon_color) * sky.sky_energy_multiplier if sky else ambient)
	_set_uniform(&"lights_bounce", _linear(sky.ground_bottom_color) * sky.ground_energy_multiplier if sky else ambient)


func _linear(srgb: Color) -> Vector3:
	var linear := srgb.srgb_to_linear()
	return Vector3(linear.r, linear.g, linear.b)


func _set_uniform(uniform: StringName, value: Variant) -> void:
	if not is_same(_uniforms.get(uniform), value):
		_uniforms[uniform] = value
		for material in _materials:
			material.set_shader_parameter(uniform, value)

extends SceneTree
## Draws the jobs in jobs.json. tests/engines/shots.js says what a shot has.


func _initialize() -> void:
	# A script's error would otherwise leave Godot running.
	create_timer(280.0).timeout.connect(quit.bind(1))
	var given: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	await process_frame
	for job: Dictionary in given.jobs:
		var viewport := SubViewport.new()
		viewport.own_world_3d = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		viewport.size = Vector2i(job.demo[0], job.demo[1]) if "demo" in job else Vector2i(given.side, given.side)
		root.add_child(viewport)
		if "demo" in job:
			await _demo(viewport, job)
		else:
			await _shot(viewport, job)
		for frame in 2:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png("res://%s-%s.png" % [job.effect, job.name])
		viewport.free()
	print("Drawn by ", RenderingServer.get_current_rendering_method())
	quit()


func _demo(viewport: SubViewport, job: Dictionary) -> void:
	viewport.msaa_3d = Viewport.MSAA_4X
	var demo: Node3D = load("res://demo_%s/demo.tscn" % job.effect).instantiate()
	viewport.add_child(demo)
	demo.propagate_call("set_process", [false])
	await RenderingServer.frame_post_draw
	demo.get_node("Effect").seek(job.time)


func _shot(viewport: SubViewport, shot: Dictionary) -> void:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_COLOR
	world.environment.background_color = Color(shot.background, shot.background, shot.background).linear_to_srgb()
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color.WHITE
	world.environment.ambient_light_energy = shot.ambient
	var camera := Camera3D.new()
	camera.fov = shot.degrees
	camera.near = 1.0
	camera.far = 100.0
	camera.look_at_from_position(_vector(shot.eye), _vector(shot.target))
	var effect: Node3D = load("res://vitrine_%s/%s.gd" % [shot.effect, shot.effect]).new()
	for node in [world, camera, effect] + shot.props.map(_mesh):
		viewport.add_child(node)
	effect.set_process(false)
	if "answers" in shot:
		var shader := Shader.new()
		shader.code = shot.answers
		effect.passes.assign([{shader = shader, order = 0, on = ["subject"], materials = ""}])
	for mesh in shot.subject.map(_mesh):
		effect.add_child(mesh)
	_set_params(effect, shot.params)
	await RenderingServer.frame_post_draw
	effect.seek(shot.time)
	for step: Dictionary in shot.steps:
		if "at" in step:
			effect.position = _vector(step.at)
		if "turn" in step:
			effect.rotation_degrees.z = step.turn
		_set_params(effect, step.get("params", {}))
		effect._process(step.get("seconds", 0.0))


func _set_params(effect: Node3D, params: Dictionary) -> void:
	for property in effect.get_property_list():
		var value: Variant = params.get(property.name.replace("_", "-"))
		if value is String:
			var options: Array = Array(property.hint_string.split(","))
			effect.set(property.name, Color(value) if value.begins_with("#") else options.find(value))
		elif value != null:
			effect.set(property.name, Vector2(value[0], value[1]) if value is Array else value)


func _vector(numbers: Array, first := 0) -> Vector3:
	return Vector3(numbers[first], numbers[first + 1], numbers[first + 2])


func _mesh(given: Dictionary) -> MeshInstance3D:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for first in range(0, given.positions.size(), 3):
		tool.set_normal(_vector(given.normals, first))
		tool.add_vertex(_vector(given.positions, first))
	for at in given.indices.size():
		tool.add_index(given.indices[-1 - at])
	var material := StandardMaterial3D.new()
	var color := _vector(given.get("color", [1, 1, 1]))
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color(color.x, color.y, color.z).linear_to_srgb()
	tool.set_material(material)
	var mesh := MeshInstance3D.new()
	mesh.mesh = tool.commit()
	return mesh

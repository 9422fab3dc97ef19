extends Node3D
## Turns the camera with a drag, and moves one thing to and fro.

@export var target := Vector3.ZERO
## The name of what moves.
@export var swaying := ""
@export var sway_offset := Vector3.ZERO
## In radians, and in radians a second.
@export var sway_lean := 0.0
@export var sway_rate := 1.0

var _seconds := 0.0

@onready var _camera: Camera3D = $Camera
@onready var _moved: Node3D = find_child(swaying, true, false) if swaying else null
@onready var _rest := _moved.transform if _moved else Transform3D()


func _ready() -> void:
	# This renderer adds the light of a sun that casts shadows in sRGB, which makes it far brighter.
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		$Sun.light_energy *= 0.4


func _process(delta: float) -> void:
	_seconds += delta
	if _moved:
		var swing := sin(_seconds * sway_rate)
		_moved.basis = _rest.basis.rotated(Vector3.FORWARD, swing * sway_lean)
		_moved.position = _rest.origin + sway_offset * swing


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask:
		var away := _camera.position - target
		var pitch := clampf(asin(away.normalized().y) + event.relative.y * 0.005, 0.03, 1.5)
		var yaw: float = atan2(away.x, away.z) - event.relative.x * 0.005
		_camera.look_at_from_position(target + Basis.from_euler(Vector3(-pitch, yaw, 0.0)).z * away.length(), target)

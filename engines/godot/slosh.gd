@tool
extends RefCounted
## The surface's slope s, on x and z, obeys s'' + 2 recovery s' + k² s = k² force, where the force is
## -acceleration / g plus a share of the container's turning. It is stepped finely, so any frame rate gives the same.

const GRAVITY := 9.81
## The share of a turn that drags the surface round with it.
const STIR := 0.45
const LONGEST_TICK := 1.0 / 480.0

var slope := Vector2.ZERO
## From 0 to 1: it builds with shaking and dies away.
var agitation := 0.0

var _slope_rate := Vector2.ZERO
var _frames_seen := 0
var _place := Vector3.ZERO
var _axis := Vector3.UP
var _velocity := Vector3.ZERO


## A cylinder's first sloshing mode, in radians a second.
static func natural_frequency(radius: float, depth: float) -> float:
	var wave_number := 1.8411838 / maxf(radius, 0.02)
	return sqrt(wave_number * GRAVITY * tanh(wave_number * maxf(depth, 0.02)))


## Takes where the container is and where its top points, `seconds` after the last call.
func follow(place: Vector3, axis: Vector3, seconds: float, k: float, recovery: float) -> void:
	if seconds <= 0.0:
		# What is moved while time stands still is not thrown.
		_frames_seen = 0
		return
	var velocity := (place - _place) / seconds
	var acceleration := (velocity - _velocity) / seconds if _frames_seen > 1 else Vector3.ZERO
	var spin := _axis.cross(axis) / seconds if _frames_seen > 0 else Vector3.ZERO
	_frames_seen += 1
	_place = place
	_axis = axis
	_velocity = velocity

	var force := -Vector2(acceleration.x, acceleration.z) / GRAVITY + Vector2(spin.z, -spin.x) * STIR / k
	var shaking := minf(acceleration.length() * 0.035 + spin.length() * 0.12, 2.5)
	# A stall must not become a leap.
	var ticks := ceili(minf(seconds, 1.0) / LONGEST_TICK)
	var tick := minf(seconds, 1.0) / ticks
	for count in ticks:
		_slope_rate += ((force - slope) * k * k - _slope_rate * 2.0 * recovery) * tick
		# Steeper than this a real wave breaks, so violent shaking settles as soon as mild.
		slope = (slope + _slope_rate * tick).limit_length(2.0)
		_slope_rate = _slope_rate.limit_length(2.0 * k)
		agitation += (shaking * (1.0 - agitation) - 0.45 * agitation) * tick


## The slope, eased into `most` so that it never hits a hard stop.
func limited(most: float) -> Vector2:
	return slope * most / maxf(sqrt(most * most + slope.length_squared()), 1e-6)

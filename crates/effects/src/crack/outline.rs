//! The edge of a fissure. Tracing it from a distance field unites crossings and loops, whatever the stroke.

use super::fissure::{Fissure, REACH};
use glam::{FloatExt, Vec2, vec2};

const CELL: f32 = 0.025;
const SIDE: usize = (2.0 * (REACH + 0.8) / CELL) as usize;
/// Anything thinner than a cell's diagonal would break into islands.
const THINNEST: f32 = CELL * 0.9;
/// How far the edge zigzags.
const CHIP: f32 = 0.045;
const TOLERANCE: f32 = CELL * 0.4;

/// Closed loops with the opening on their left: rims run anticlockwise and islands clockwise.
pub fn trace(fissure: &Fissure) -> Vec<Vec<Vec2>> {
    let field = distance_field(fissure);
    let mut visited = vec![false; field.len()];
    let mut loops = Vec::new();
    for start in 0..field.len() - 1 {
        if field[start] > 0.0 && field[start + 1] <= 0.0 && !visited[start] {
            let dense = follow_edge(&field, start, &mut visited);
            let mut corners = Vec::new();
            simplify(&dense, &mut corners);
            if area(&corners).abs() > CELL * CELL * 2.0 {
                loops.push(corners);
            }
        }
    }
    loops
}

/// Positive for an anticlockwise loop.
pub fn area(corners: &[Vec2]) -> f32 {
    edges(corners).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
}

pub fn contains(corners: &[Vec2], point: Vec2) -> bool {
    let crosses = |(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x.lerp(b.x, (point.y - a.y) / (b.y - a.y))
    };
    edges(corners).filter(crosses).count() % 2 == 1
}

pub fn is_open(loops: &[Vec<Vec2>], point: Vec2) -> bool {
    loops.iter().filter(|corners| contains(corners, point)).count() % 2 == 1
}

/// How far it is from a point to the nearest edge in a direction.
pub fn to_edge(loops: &[Vec<Vec2>], point: Vec2, direction: Vec2) -> f32 {
    let crossing = |(a, b): (Vec2, Vec2)| {
        let [from, to] = [a, b].map(|end| direction.perp_dot(end - point));
        ((from > 0.0) != (to > 0.0)).then(|| (a.lerp(b, from / (from - to)) - point).dot(direction))
    };
    loops
        .iter()
        .flat_map(|corners| edges(corners))
        .filter_map(crossing)
        .filter(|far| *far > 0.0)
        .fold(f32::MAX, f32::min)
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..corners.len()).map(|index| (corners[index], corners[(index + 1) % corners.len()]))
}

fn position(node: usize) -> Vec2 {
    (vec2((node % SIDE) as f32, (node / SIDE) as f32) - SIDE as f32 / 2.0) * CELL
}

/// How far along the segment its closest point to `point` is, from 0 to 1.
fn closest_share(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0)
}

/// Folds the plane in straight creases, which breaks a long edge into facets.
fn chipped(point: Vec2) -> Vec2 {
    let zigzag = |phase: Vec2| (phase - phase.floor() - 0.5).abs() * 4.0 - 1.0;
    let across = vec2(point.y + point.x * 0.4, point.x - point.y * 0.3);
    point + zigzag(across * 2.3 + zigzag(across * 0.71) * 0.25) * CHIP
}

/// Depth inside the crack at each grid node. The border stays outside, so every edge closes.
fn distance_field(fissure: &Fissure) -> Vec<f32> {
    let mut field = vec![-CELL; SIDE * SIDE];
    let line = |along: f32| ((along / CELL + SIDE as f32 / 2.0) as usize).clamp(1, SIDE - 2);
    for [from, to] in &fissure.spans {
        let widest = from.half_width.max(to.half_width).max(THINNEST);
        let margin = widest + 2.0 * CELL + CHIP;
        let (low, high) = (from.at.min(to.at) - margin, from.at.max(to.at) + margin);
        for row in line(low.y)..line(high.y) {
            let first = row * SIDE + line(low.x);
            for (step, depth) in field[first..row * SIDE + line(high.x)].iter_mut().enumerate() {
                // Only depths near zero place the edge, so a node that is well inside is done with.
                if *depth > 2.0 * CELL {
                    continue;
                }
                let point = chipped(position(first + step));
                let share = closest_share(from.at, to.at, point);
                // An octagonal distance leaves corners, as broken stone has, instead of arcs.
                let away = (point - from.at.lerp(to.at, share)).abs();
                let distance = away.max_element().max((away.x + away.y) * 0.72);
                *depth = depth.max(from.half_width.lerp(to.half_width, share).max(THINNEST) - distance);
            }
        }
    }
    field
}

/// Marching squares, as a walk: `inside` and `inside + out` straddle the edge. Ends where it began.
fn follow_edge(field: &[f32], start: usize, visited: &mut [bool]) -> Vec<Vec2> {
    const COMPASS: [usize; 4] = [1, SIDE, 1usize.wrapping_neg(), SIDE.wrapping_neg()];
    let (mut inside, mut out) = (start, 0);
    let mut points = Vec::new();
    loop {
        let outside = inside.wrapping_add(COMPASS[out]);
        points.push(position(inside).lerp(position(outside), field[inside] / (field[inside] - field[outside])));
        if out == 0 && std::mem::replace(&mut visited[inside], true) {
            return points;
        }
        let ahead = COMPASS[(out + 1) % 4];
        if field[outside.wrapping_add(ahead)] > 0.0 {
            (inside, out) = (outside.wrapping_add(ahead), (out + 3) % 4);
        } else if field[inside.wrapping_add(ahead)] > 0.0 {
            inside = inside.wrapping_add(ahead);
        } else {
            out = (out + 1) % 4;
        }
    }
}

/// Douglas-Peucker. Appends the corners of `line`, less its last.
fn simplify(line: &[Vec2], corners: &mut Vec<Vec2>) {
    let (from, to) = (line[0], line[line.len() - 1]);
    let mut farthest = (0, TOLERANCE);
    for (index, point) in line.iter().enumerate() {
        let distance = point.distance(from.lerp(to, closest_share(from, to, *point)));
        if distance > farthest.1 {
            farthest = (index, distance);
        }
    }
    if farthest.0 == 0 {
        corners.push(from);
    } else {
        simplify(&line[..=farthest.0], corners);
        simplify(&line[farthest.0..], corners);
    }
}

//! The built-in containers. Each is about 2 high and centred on the origin. A vertex's data is its radius.

use crate::Guest;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2};
use std::rc::Rc;
use vitrine_geometry::{Mesh, Paint, Ray, Vertex, Vessel, shapes};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// An option of the `container` parameter.
    BuiltIn(usize),
    /// The reader's model, by its stamp.
    Own(u32),
}

pub struct Container {
    pub(super) kind: Kind,
    /// The space that the liquid can fill.
    pub(super) inside: Rc<Mesh>,
    /// The same, with the neck's lip. The shader pushes it out by the glass's thickness.
    pub(super) glass: Rc<Mesh>,
    pub(super) cork: Rc<Mesh>,
    pub vessel: Vessel,
    /// How far a cork of size 1 stands out above the liquid's space.
    stopper: f32,
    /// For the reader's model, what centres it at the size of ours.
    pub(super) placement: Mat4,
    /// The points that it can rest on and be held by.
    outer: Rc<Mesh>,
    /// Only the model's see-through parts are glass. The others keep their own look.
    pub(super) has_fittings: bool,
}

/// Radius and height, in hundredths, from the base to the foot of the neck.
const BODIES: [&[(i8, i8)]; 3] = [
    &[(0, -96), (16, -98), (30, -105), (33, -94), (33, -40), (33, 12), (30, 29), (12, 46), (10, 62)],
    &[(0, -90), (30, -90), (57, -76), (76, -47), (79, -13), (65, 19), (38, 40), (17, 47), (16, 62)],
    &[(0, -92), (55, -92), (75, -92), (73, -74), (50, -26), (26, 26), (17, 42), (17, 62)],
];
const MOUTH: f32 = 0.86;
const SIDES: usize = 40;

fn spun(profile: &[Vec2], sides: usize) -> Mesh {
    let mut mesh = shapes::lathe(profile, sides);
    let widest = mesh.extent(Vec3::X).1;
    for vertex in &mut mesh.vertices {
        // Near the base, a ray crosses the whole body however small the ring it enters by.
        let radius = if vertex.position.y < -0.3 { widest } else { vertex.position.xz().length().max(0.1) };
        vertex.paint = Paint::data(radius);
    }
    mesh
}

impl Container {
    /// The reader's model as a container. It holds nothing until its cavity has been surveyed.
    pub(super) fn own(guest: &Guest) -> Container {
        let room = Vec3::new(2.2, 2.05, 2.2);
        let size = guest.size_in(room);
        // A long model shows its side.
        let yaw = if size.z > size.x * 1.2 { std::f32::consts::FRAC_PI_2 } else { 0.0 };
        let placement = guest.placement(room, Vec3::NEG_Y * size.y / 2.0, yaw);
        let cavity = guest.cavity.clone().unwrap_or_default();
        let mut inside = cavity.mesh.clone();
        for vertex in &mut inside.vertices {
            vertex.position = placement.transform_point3(vertex.position);
            vertex.normal = placement.transform_vector3(vertex.normal).normalize_or_zero();
        }
        let vessel = Vessel::new(inside.clone());
        let (bottom, top) = vessel.extent(Vec3::Y);
        let radius = super::equal_area_radius(vessel.volume() / (top - bottom));
        inside.vertices.iter_mut().for_each(|vertex| vertex.paint = Paint::data(radius.max(0.1)));
        let hull = cavity.hull.iter().map(|point| placement.transform_point3(*point));
        let vertices = hull.chain([Vec3::NEG_Y * size.y / 2.0].into_iter().filter(|_| cavity.hull.is_empty()));
        let vertices = vertices.map(|position| Vertex { position, ..Vertex::default() }).collect();
        Container {
            kind: Kind::Own(guest.stamp()),
            inside: Rc::new(inside),
            glass: guest.model.mesh.clone(),
            cork: Rc::default(),
            vessel,
            stopper: 0.0,
            placement,
            outer: Rc::new(Mesh { vertices, ..Mesh::default() }),
            has_fittings: cavity.is_in_glass,
        }
    }

    pub(super) fn is_own(&self) -> bool {
        matches!(self.kind, Kind::Own(_))
    }

    /// The `container` parameter's option with this index.
    pub fn built_in(kind: usize) -> Container {
        let (inside, glass, cork) = if kind == 0 {
            let capsule = shapes::capsule_profile(0.5, 2.0, 16);
            (capsule.clone(), capsule, Mesh::default())
        } else {
            let body: Vec<Vec2> =
                BODIES[kind - 1].iter().map(|point| vec2(point.0.into(), point.1.into()) / 100.0).collect();
            let (neck, body) = (body[body.len() - 1].x, shapes::rounded(&body, 2));
            let around = |points: &[(f32, f32)]| -> Vec<Vec2> {
                points.iter().map(|(out, up)| vec2(if *out < -0.5 { 0.0 } else { neck + out }, MOUTH + up)).collect()
            };
            let closure = around(&[(0.0, 0.0), (0.0, 0.0), (-1.0, 0.0)]);
            let lip = around(&[(0.0, 0.0), (0.0, 0.07), (0.035, 0.09), (0.035, 0.15), (-0.03, 0.155)]);
            let cork = [
                (-1.0, 0.0),
                (-0.01, 0.0),
                (0.0, 0.02),
                (0.005, 0.2),
                (0.025, 0.37),
                (0.01, 0.4),
                (-0.02, 0.405),
                (-1.0, 0.405),
            ];
            (
                [&body[..], &closure].concat(),
                [body, shapes::rounded(&lip, 1)].concat(),
                shapes::lathe(&around(&cork), 24),
            )
        };
        let (inside, glass) = (spun(&inside, SIDES), Rc::new(spun(&glass, SIDES)));
        let (vessel, stopper) = (Vessel::new(inside.clone()), if kind == 0 { 0.0 } else { 0.2 });
        Container {
            kind: Kind::BuiltIn(kind),
            inside: Rc::new(inside),
            outer: glass.clone(),
            glass,
            cork: Rc::new(cork),
            vessel,
            stopper,
            placement: Mat4::ZERO,
            has_fittings: false,
        }
    }

    /// The lowest point along `up`, in the container's own space.
    pub(super) fn lowest(&self, up: Vec3, cork: f32) -> f32 {
        let corked = self.cork.extent(up).0 - up.y * self.stopper * (1.0 - cork) + 0.04;
        self.outer.extent(up).0.min(if cork > 0.0 { corked } else { f32::MAX })
    }

    /// The height at which a ray in the container's own space touches it, allowing for a fingertip.
    pub(super) fn touched_at(&self, ray: &Ray) -> Option<f32> {
        let mut nearest = (if self.is_own() { 0.5 } else { 0.2 }, None);
        for vertex in self.outer.vertices.iter().chain(&self.cork.vertices) {
            // Long straight walls have no vertices of their own, so each also stands for the way to its mirror image.
            for share in [1.0, 0.6, 0.2] {
                let point = vertex.position.with_y(vertex.position.y * share);
                let distance = (point - ray.origin).cross(ray.direction).length();
                if distance < nearest.0 {
                    nearest = (distance, Some(point.y));
                }
            }
        }
        nearest.1
    }
}

pub fn table() -> Mesh {
    shapes::lathe(&[vec2(7.0, 0.0), vec2(0.0, 0.0)], 24)
}

/// What surrounds the table, as far as the eye can go.
pub fn room() -> Mesh {
    shapes::lathe(&[vec2(0.0, 60.0), vec2(60.0, 0.0), vec2(7.0, 0.0)], 24)
}

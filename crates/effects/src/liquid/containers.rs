//! A container, built in or the reader's. It is about 2 high and centred on the origin. A vertex's data is its radius.

use super::bottles::{self, Shape};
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
    /// The points that it can rest on and be held by. A built-in one's is a coarse mesh, which casts its shadow.
    pub(super) outer: Rc<Mesh>,
    pub(super) base: Vec2,
    /// See `label_place`.
    pub(super) label: Vec3,
    /// Only the model's see-through parts are glass. The others keep their own look.
    pub(super) has_fittings: bool,
}

/// Round what is drawn, what the level is solved on, and what only casts a shadow.
const SIDES: usize = 48;
const MEASURED_SIDES: usize = 40;
const COARSE_SIDES: usize = 20;

/// The radius and the height of what it stands on when it is upright.
fn base_of(outer: &Mesh) -> Vec2 {
    let bottom = outer.extent(Vec3::Y).0;
    let lowest = outer.vertices.iter().filter(|vertex| vertex.position.y < bottom + 0.04);
    vec2(lowest.fold(0.0, |radius, vertex| vertex.position.xz().length().max(radius)), bottom)
}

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
        let outer = Mesh { vertices, ..Mesh::default() };
        Container {
            kind: Kind::Own(guest.stamp()),
            inside: Rc::new(inside),
            glass: guest.model.mesh.clone(),
            cork: Rc::default(),
            vessel,
            stopper: 0.0,
            placement,
            label: Container::label_place(&outer),
            base: base_of(&outer),
            outer: Rc::new(outer),
            has_fittings: cavity.is_in_glass,
        }
    }

    pub(super) fn is_own(&self) -> bool {
        matches!(self.kind, Kind::Own(_))
    }

    /// The `container` parameter's option with this index.
    pub fn built_in(kind: usize) -> Container {
        let Shape { inside, glass, stopper, is_corked } = bottles::shape(kind);
        let outer = spun(&glass, COARSE_SIDES);
        Container {
            kind: Kind::BuiltIn(kind),
            vessel: Vessel::new(spun(&inside, MEASURED_SIDES)),
            inside: Rc::new(spun(&inside, SIDES)),
            glass: Rc::new(spun(&glass, SIDES)),
            label: Container::label_place(&outer),
            base: base_of(&outer),
            outer: Rc::new(outer),
            cork: Rc::new(stopper),
            stopper: if is_corked { 0.2 } else { 0.0 },
            placement: Mat4::ZERO,
            has_fittings: false,
        }
    }

    /// Where a label goes: the middle and the height of the widest part, and its radius.
    fn label_place(outer: &Mesh) -> Vec3 {
        let radius = outer.extent(Vec3::Z).1.max(0.1);
        let wide = outer.vertices.iter().map(|vertex| vertex.position).filter(|at| at.xz().length() > radius * 0.7);
        let (low, high) = wide.fold((1.0f32, -1.0f32), |(low, high), at| (low.min(at.y), high.max(at.y)));
        Vec3::new(low.midpoint(high), ((high - low) * 0.7).max(0.3), radius)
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

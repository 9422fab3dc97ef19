//! A model and its cavity as lists of bytes, which is how they cross from one wasm instance to another.

use super::{Cavity, Model, Rig};
use crate::Mesh;
use bytemuck::{Pod, bytes_of, cast_slice};
use std::rc::Rc;

/// Gives back, in order, what a `sections` method listed. Past its end, each section is empty.
pub trait Sections {
    fn next_length(&self) -> usize;
    /// Copies the next one straight into place: a large mesh should not be in memory twice.
    fn take(&mut self, into: &mut [u8]);
}

fn items<T: Pod>(from: &mut dyn Sections) -> Vec<T> {
    let mut items = vec![T::zeroed(); from.next_length() / size_of::<T>()];
    from.take(bytemuck::cast_slice_mut(&mut items));
    items
}

impl Mesh {
    fn sections(&self) -> [&[u8]; 4] {
        [cast_slice(&self.vertices), cast_slice(&self.indices), cast_slice(&self.parts), cast_slice(&self.materials)]
    }

    fn from_sections(from: &mut dyn Sections) -> Mesh {
        Mesh { vertices: items(from), indices: items(from), parts: items(from), materials: items(from) }
    }
}

impl Model {
    /// This many of the sections are the model standing still.
    pub const STILL_SECTIONS: usize = 5;

    pub fn sections(&self) -> Vec<&[u8]> {
        let Rig { nodes, joints, clips, tracks, keys, morphs, shifts } = &self.rig;
        let bound = if Rc::ptr_eq(&self.mesh, &self.bound) { [&[][..]; 4] } else { self.bound.sections() };
        let skeleton = [cast_slice(nodes), cast_slice(joints), cast_slice(clips), cast_slice(tracks), cast_slice(keys)];
        let morphing = [cast_slice(morphs), cast_slice(shifts)];
        [&[bytes_of(&self.extent)][..], &self.mesh.sections(), &bound, &skeleton, &morphing].concat()
    }

    pub fn from_sections(from: &mut dyn Sections) -> Model {
        let extent = items(from).pop().unwrap_or_default();
        let [mesh, bound] = [(); 2].map(|_| Rc::new(Mesh::from_sections(from)));
        let rig = Rig {
            nodes: items(from),
            joints: items(from),
            clips: items(from),
            tracks: items(from),
            keys: items(from),
            morphs: items(from),
            shifts: items(from),
        };
        Model { extent, bound: if bound.indices.is_empty() { mesh.clone() } else { bound }, mesh, rig }
    }
}

impl Cavity {
    pub fn sections(&self) -> Vec<&[u8]> {
        let flag: &[u8] = if self.is_in_glass { &[1] } else { &[] };
        [&self.mesh.sections()[..], &[cast_slice(&self.hull), flag]].concat()
    }

    pub fn from_sections(from: &mut dyn Sections) -> Cavity {
        Cavity { mesh: Mesh::from_sections(from), hull: items(from), is_in_glass: from.next_length() > 0 }
    }
}

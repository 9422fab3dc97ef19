//! Buffers, views and accessors, with every offset checked.

use super::item;
use crate::{Cause, Companions, ErrorKind, LARGEST_FILE, MOST_TRIANGLES, Result, portable, sniff};
use base64::Engine;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Index, Root, buffer::View};
use meshoptimizer_rs::codec::{self, Filter, Mode};
use serde_json::Value;
use std::cell::{Cell, OnceCell};

fn meshopt_in(extensions: &serde_json::Map<String, Value>) -> Option<&Value> {
    extensions.get("KHR_meshopt_compression").or(extensions.get("EXT_meshopt_compression"))
}

pub struct Data<'a> {
    pub root: &'a Root,
    buffers: Vec<Vec<u8>>,
    /// Compressed views, once they have been needed.
    decoded: Vec<OnceCell<Result<Vec<u8>>>>,
    /// The bytes that decompression may still allocate.
    allowance: Cell<u64>,
}

/// A buffer that only readers without meshopt need.
pub fn is_fallback(buffer: &Buffer) -> bool {
    buffer
        .extensions
        .as_ref()
        .and_then(|extensions| meshopt_in(&extensions.others))
        .is_some_and(|meshopt| meshopt["fallback"] == true)
}

pub fn data_uri(uri: &str) -> Result<Vec<u8>> {
    let (_, text) = uri.split_once(";base64,").ok_or("an embedded file is not base64")?;
    let decoded = base64::engine::general_purpose::STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    decoded.map_err(|error| format!("an embedded file is damaged ({error})").into())
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Result<&[u8]> {
    let end = start.checked_add(length).filter(|end| *end <= bytes.len() as u64);
    end.map(|end| &bytes[start as usize..end as usize])
        .ok_or("its data is cut short: something reaches past the end of its buffer".into())
}

/// What a component of this type is divided by when it is normalised.
pub fn full_scale(accessor: &Accessor) -> f32 {
    match accessor.component_type {
        Valid(GenericComponentType(ComponentType::I8)) if accessor.normalized => 127.0,
        Valid(GenericComponentType(ComponentType::U8)) if accessor.normalized => 255.0,
        Valid(GenericComponentType(ComponentType::I16)) if accessor.normalized => 32767.0,
        Valid(GenericComponentType(ComponentType::U16)) if accessor.normalized => 65535.0,
        _ => 1.0,
    }
}

/// Where elements lie in a view.
#[derive(Clone, Copy)]
struct Run {
    view: Index<View>,
    offset: u64,
    count: u64,
    kind: ComponentType,
    components: usize,
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, mut blob: Option<Vec<u8>>, mut companions: Companions) -> Result<Data<'a>> {
        let mut buffer = |buffer: &Buffer| match &buffer.uri {
            _ if is_fallback(buffer) => Ok(Vec::new()),
            None => Ok(blob.take().unwrap_or_default()),
            Some(uri) if uri.starts_with("data:") => data_uri(uri),
            Some(uri) => {
                let missing = format!("{} is missing. It must be given together with the model", portable(uri));
                let bytes = companions.remove(portable(uri)).ok_or(ErrorKind::MissingFile.because(missing))?;
                let stand_in =
                    sniff::stand_in(&bytes).map(|what| ErrorKind::MissingFile.because(format!("{uri} is {what}")));
                stand_in.map_or(Ok(bytes), Err)
            }
        };
        let buffers = root.buffers.iter().map(&mut buffer).collect::<Result<_>>()?;
        let decoded = root.buffer_views.iter().map(|_| OnceCell::new()).collect();
        Ok(Data { root, buffers, decoded, allowance: Cell::new(2 * LARGEST_FILE as u64) })
    }

    fn buffer(&self, index: u64) -> &[u8] {
        usize::try_from(index).ok().and_then(|index| self.buffers.get(index)).map_or(&[], Vec::as_slice)
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        match view.extensions.as_ref().and_then(|extensions| meshopt_in(&extensions.others)) {
            Some(meshopt) => {
                self.decoded[index.value()].get_or_init(|| self.decompress(meshopt)).as_deref().map_err(Cause::clone)
            }
            None => slice(
                self.buffer(view.buffer.value() as u64),
                view.byte_offset.map_or(0, |offset| offset.0),
                view.byte_length.0,
            ),
        }
    }

    fn decompress(&self, meshopt: &Value) -> Result<Vec<u8>> {
        let number = |name: &str| meshopt[name].as_u64().unwrap_or(0);
        let (count, stride) = (number("count"), number("byteStride"));
        let left = self.allowance.get().checked_sub(count.saturating_mul(stride).max(count).max(stride));
        self.allowance
            .set(left.ok_or(ErrorKind::OverLimit.because("its compressed data unpacks to over the limit of 512 MB"))?);
        let source = slice(self.buffer(number("buffer")), number("byteOffset"), number("byteLength"))?;
        let decode = || {
            let (count, stride, space) = (count as usize, stride as usize, &mut Default::default());
            let mode = Mode::parse(meshopt["mode"].as_str().unwrap_or(""))?;
            if mode != Mode::Attributes {
                return codec::decode_buffer_view(mode, Filter::None, count, stride, source, space);
            }
            // The library's own view decoder keeps to what the older extension allows.
            let mut bytes = codec::decode_vertex_buffer(count, stride, source, space)?;
            let filter = match meshopt["filter"].as_str().unwrap_or("NONE") {
                "OCTAHEDRAL" => codec::decode_filter_oct,
                "QUATERNION" => codec::decode_filter_quat,
                "EXPONENTIAL" => codec::decode_filter_exp,
                "COLOR" => codec::decode_filter_color,
                other => return Filter::parse(other).map(|_| bytes),
            };
            filter(&mut bytes, count, stride, space).map(|()| bytes)
        };
        decode().map_err(|error| format!("its meshopt data is damaged ({error:?})").into())
    }

    /// The first `N` components of each element, converted. Missing ones are zero.
    fn elements<T: Copy + Default, const N: usize>(&self, run: Run, convert: impl Fn(f64) -> T) -> Result<Vec<[T; N]>> {
        let (width, length) = (run.kind.size(), run.kind.size() * run.components);
        let stride = item(&self.root.buffer_views, run.view, "buffer view")?
            .byte_stride
            .map_or(length, |stride| stride.0.clamp(length, 4096));
        let span = if run.count == 0 {
            0
        } else {
            (run.count - 1).saturating_mul(stride as u64).saturating_add(length as u64)
        };
        let elements = slice(self.view(run.view)?, run.offset, span)?.chunks(stride);
        macro_rules! read_as {
            ($type:ty) => {{
                let component = |bytes: &[u8], at: usize| {
                    convert(bytemuck::pod_read_unaligned::<$type>(&bytes[at * width..][..size_of::<$type>()]).into())
                };
                elements
                    .map(|bytes| {
                        std::array::from_fn(|at| if at < run.components { component(bytes, at) } else { T::default() })
                    })
                    .collect()
            }};
        }
        Ok(match run.kind {
            ComponentType::I8 => read_as!(i8),
            ComponentType::U8 => read_as!(u8),
            ComponentType::I16 => read_as!(i16),
            ComponentType::U16 => read_as!(u16),
            ComponentType::U32 => read_as!(u32),
            ComponentType::F32 => read_as!(f32),
        })
    }

    fn read<T: Copy + Default, const N: usize>(
        &self,
        accessor: &Accessor,
        convert: impl Fn(f64) -> T + Copy,
    ) -> Result<Vec<[T; N]>> {
        let (Valid(GenericComponentType(kind)), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err("an accessor has an unknown type".into());
        };
        let (count, offset) = (accessor.count.0, accessor.byte_offset.map_or(0, |offset| offset.0));
        if count.saturating_mul(N as u64) > 12 * MOST_TRIANGLES as u64 {
            return Err(ErrorKind::OverLimit
                .because(format!("an accessor has {count} elements, over the limit for 5 million triangles")));
        }
        let run = |view, offset, count| Run { view, offset, count, kind, components: shape.multiplicity() };
        let mut values = match accessor.buffer_view {
            Some(view) => self.elements(run(view, offset, count), convert)?,
            None => vec![[T::default(); N]; count as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(IndexComponentType(kind)) = sparse.indices.component_type else {
                return Err("sparse indices have an unknown type".into());
            };
            let places = Run {
                kind,
                components: 1,
                ..run(sparse.indices.buffer_view, sparse.indices.byte_offset.0, sparse.count.0)
            };
            let changes =
                self.elements(run(sparse.values.buffer_view, sparse.values.byte_offset.0, sparse.count.0), convert)?;
            for ([place], change) in self.elements(places, |place| place as usize)?.into_iter().zip(changes) {
                *values.get_mut(place).ok_or("a sparse index is out of range")? = change;
            }
        }
        Ok(values)
    }

    pub fn floats<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let scale = 1.0 / full_scale(accessor);
        self.read(accessor, |value| value as f32 * scale)
    }

    pub fn indices(&self, index: Index<Accessor>) -> Result<Vec<u32>> {
        Ok(self.read::<u32, 1>(item(&self.root.accessors, index, "accessor")?, |value| value as u32)?.into_flattened())
    }
}

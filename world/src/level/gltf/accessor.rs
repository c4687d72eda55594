//! Reading the numbers that a glTF accessor describes out of their buffer.

use super::document::{Document, look_up};
use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::{Index, buffer::View, validation::Checked::Valid};

/// The most elements in an accessor with no buffer behind it, which could otherwise ask for any amount of memory.
const MAX_UNBACKED: u64 = 1 << 24;

impl Document {
    /// Reads an accessor's elements, of `N` numbers each. `f64` holds every type of component exactly.
    pub(super) fn read<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f64; N]>, String> {
        let accessor = look_up(&self.root.accessors, index, "accessor")?;
        self.elements(accessor).map_err(|cause| format!("accessor {index}: {cause}"))
    }

    fn elements<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f64; N]>, String> {
        let component = match (accessor.component_type, accessor.type_) {
            (Valid(component), Valid(shape)) if shape.multiplicity() == N => component.0,
            _ => return Err(format!("its type is unknown, or doesn't have {N} components")),
        };
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let count = accessor.count.0;
        let mut elements = match accessor.buffer_view {
            Some(view) => self.decode(view, offset, count, component)?,
            None if count <= MAX_UNBACKED => vec![[0.0; N]; count as usize],
            None => return Err(format!("it has {count} elements and no data")),
        };
        if let Some(sparse) = &accessor.sparse {
            let indices = &sparse.indices;
            let values = &sparse.values;
            let count = sparse.count.0;
            let Valid(index_type) = indices.component_type else { return Err("its sparse type is unknown".to_owned()) };
            let places = self.decode::<1>(indices.buffer_view, indices.byte_offset.0, count, index_type.0)?;
            let values = self.decode(values.buffer_view, values.byte_offset.0, count, component)?;
            for ([place], value) in places.into_iter().zip(values) {
                let element =
                    elements.get_mut(place as usize).ok_or_else(|| format!("sparse index {place} is out of range"))?;
                *element = value;
            }
        }
        // In a normalised accessor, the largest value of an integer type stands for 1.
        let one = match component {
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32_767.0,
            ComponentType::U16 => 65_535.0,
            ComponentType::U32 | ComponentType::F32 => return Ok(elements),
        };
        if accessor.normalized {
            for number in elements.iter_mut().flatten() {
                *number = (*number / one).max(-1.0);
            }
        }
        Ok(elements)
    }

    /// Reads `count` elements from a buffer view, starting `offset` bytes into it.
    fn decode<const N: usize>(
        &self,
        index: Index<View>,
        offset: u64,
        count: u64,
        component: ComponentType,
    ) -> Result<Vec<[f64; N]>, String> {
        let view = look_up(&self.root.buffer_views, index, "buffer view")?;
        look_up(&self.root.buffers, view.buffer, "buffer")?;
        let buffer = self.buffers[view.buffer.value()].as_ref().map_err(String::clone)?;
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let start = size(view.byte_offset.map_or(0, |offset| offset.0));
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..size(view.byte_length.0)));
        let bytes = bytes.ok_or_else(|| format!("buffer {} is cut short at {} bytes", view.buffer, buffer.len()))?;
        let width = component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(width * N);
        let elements = bytes.get(size(offset)..).unwrap_or_default().chunks(stride).take(size(count));
        let elements = elements.filter(|element| element.len() >= width * N);
        let elements: Vec<[f64; N]> =
            elements.map(|element| std::array::from_fn(|at| number(&element[at * width..], component))).collect();
        if elements.len() < size(count) {
            return Err(format!("buffer view {index} holds only {} of its {count} elements", elements.len()));
        }
        Ok(elements)
    }
}

/// The number at the start of `bytes`.
fn number(bytes: &[u8], component: ComponentType) -> f64 {
    match component {
        ComponentType::I8 => bytes[0].cast_signed().into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

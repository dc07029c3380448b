//! Register counts, from the "Kernel Descriptor" of LLVM's AMDGPU user guide.

use crate::activity::Registers;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct KernelDescriptor {
    segment_sizes: [u32; 4],
    pub entry_offset: i64,
    reserved: [u32; 5],
    resources_3: u32,
    resources_1: u32,
    resources_2: u32,
    properties: u16,
}

impl KernelDescriptor {
    /// As many as the hardware allocates on `processor`, which is named like `gfx90a`.
    pub fn registers(&self, processor: &str) -> Registers {
        const WAVE32: u16 = 1 << 10;
        let vector_blocks = (self.resources_1 & 0x3f) + 1;
        let scalar_blocks = self.resources_1 >> 6 & 0xf;
        let has_unified_file = ["gfx90a", "gfx94", "gfx95"]
            .iter()
            .any(|name| processor.starts_with(name));
        let (vector, accumulation) = if has_unified_file {
            let first_accumulation = ((self.resources_3 & 0x3f) + 1) * 4;
            (
                first_accumulation,
                (vector_blocks * 8).saturating_sub(first_accumulation),
            )
        } else {
            let block = match self.properties & WAVE32 != 0 {
                true if processor.starts_with("gfx125") => 16,
                true => 8,
                false => 4,
            };
            let vector = vector_blocks * block;
            (vector, if processor == "gfx908" { vector } else { 0 })
        };
        // From gfx10 on, every wave has all of them.
        let scalar = if processor.starts_with("gfx1") {
            128
        } else {
            (scalar_blocks / 2 + 1) * 16
        };
        Registers {
            scalar,
            vector,
            accumulation,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_counts_its_own_way() {
        let counts = |processor, properties| {
            let (resources_1, resources_3) = (5 << 6 | 35, 33);
            let descriptor = KernelDescriptor {
                resources_1,
                resources_3,
                properties,
                ..Default::default()
            };
            let Registers {
                scalar,
                vector,
                accumulation,
            } = descriptor.registers(processor);
            (scalar, vector, accumulation)
        };
        assert_eq!(counts("gfx906", 0), (48, 144, 0));
        assert_eq!(counts("gfx908", 0), (48, 144, 144));
        assert_eq!(counts("gfx90a", 0), (48, 136, 152));
        assert_eq!(counts("gfx942", 0), (48, 136, 152));
        assert_eq!(counts("gfx1100", 1 << 10), (128, 288, 0));
        assert_eq!(counts("gfx1250", 1 << 10), (128, 576, 0));
    }
}

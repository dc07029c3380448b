//! The copies that HIP does with kernels of its own: small ones, those within a GPU, and those in
//! graphs. Each kernel's arguments tell what it copies, even where no call does.
//!
//! The signatures are those of `blitcl.cpp` in AMD's rocclr.

/// By how its arguments are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyKernel {
    Buffer,
    AlignedBuffer,
    Rectangle,
    AlignedRectangle,
    /// It copies, but its arguments do not say how much, or are not known.
    Unreadable,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Copied {
    pub source: u64,
    pub destination: u64,
    pub bytes: u64,
}

impl CopyKernel {
    /// From the name of a kernel's symbol.
    pub fn named(name: &[u8]) -> Option<Self> {
        let name = name.strip_prefix(b"__amd_rocclr_copy")?;
        Some(match name.strip_suffix(b".kd").unwrap_or(name) {
            b"Buffer" => Self::Buffer,
            b"BufferAligned" => Self::AlignedBuffer,
            b"BufferRect" | b"BufferRectUnaligned" | b"BufferRectStream" => Self::Rectangle,
            b"BufferRectAligned" => Self::AlignedRectangle,
            _ => Self::Unreadable,
        })
    }

    /// `word` reads the arguments in pieces of 64 bits, and gives nothing past their end.
    pub fn decode(self, word: impl Fn(usize) -> Option<u64>) -> Option<Copied> {
        let low = |position| Some(word(position)? & u64::from(u32::MAX));
        let (source, destination) = (word(0)?, word(1)?);
        // The offsets into both buffers and the size, all in units of `unit` bytes.
        let ([from, to, size], unit) = match self {
            // From HIP 6.1: the size, the remainder, and the end of all but the remainder.
            Self::Buffer
                if word(4)?.wrapping_add(low(3)?) == destination.wrapping_add(word(2)?) =>
            {
                ([0, 0, word(2)?], 1)
            }
            // Before: two offsets, then a size in bytes, or in 32-bit words with a remainder last.
            Self::Buffer => match (word(4)?, low(5)?) {
                (bytes, 8) => ([word(2)?, word(3)?, bytes], 1),
                (words @ 1..0x1_0000_0000, rest @ ..4) => {
                    ([word(2)?, word(3)?, (words - 1) * 4 + rest], 1)
                }
                _ => return None,
            },
            Self::AlignedBuffer => ([word(2)?, word(3)?, word(4)?], low(5)?),
            // Vectors of four, aligned to their size: each buffer's pitches and offset, and the size.
            Self::Rectangle | Self::AlignedRectangle => {
                let size = word(12)?.checked_mul(word(13)?)?.checked_mul(word(14)?)?;
                let unit = if self == Self::Rectangle {
                    1
                } else {
                    word(15)?
                };
                ([word(6)?, word(10)?, size], unit)
            }
            Self::Unreadable => return None,
        };
        [1, 2, 4, 8, 16].contains(&unit).then_some(())?;
        Some(Copied {
            source: source.checked_add(from.checked_mul(unit)?)?,
            destination: destination.checked_add(to.checked_mul(unit)?)?,
            bytes: size.checked_mul(unit)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_gives_its_ends_and_bytes() {
        let decode = |name: &str, words: &[u64]| {
            let kernel = CopyKernel::named(format!("__amd_rocclr_copy{name}.kd").as_bytes())?;
            let copied = kernel.decode(|position| words.get(position).copied())?;
            Some((copied.source, copied.destination, copied.bytes))
        };
        let (from, to) = (0x7000_0000_0000, 0x7100_0000_0000);
        let rectangle = [from, to, 0, 0, 64, 0, 2, 0, 32, 0, 1, 0, 8, 3, 2, 4];
        for (name, words, expected) in [
            (
                "Buffer",
                &[from, to, 35, 16 << 32 | 3, to + 32][..],
                Some((from, to, 35)),
            ),
            (
                "Buffer",
                &[from, to, 4, 8, 9, 3],
                Some((from + 4, to + 8, 35)),
            ),
            (
                "Buffer",
                &[from, to, 1, 2, 35, 8],
                Some((from + 1, to + 2, 35)),
            ),
            ("Buffer", &[from, to, 35, 3, to, 2], None),
            (
                "BufferAligned",
                &[from, to, 1, 2, 5, 16],
                Some((from + 16, to + 32, 80)),
            ),
            ("BufferAligned", &[from, to, 1, 2, 5], None),
            ("BufferRect", &rectangle, Some((from + 2, to + 1, 48))),
            (
                "BufferRectAligned",
                &rectangle,
                Some((from + 8, to + 4, 192)),
            ),
            ("Image", &rectangle, None),
        ] {
            assert_eq!(decode(name, words), expected, "{name} {words:?}");
        }
        assert_eq!(
            CopyKernel::named(b"__amd_rocclr_fillBufferAligned.kd"),
            None
        );
    }
}

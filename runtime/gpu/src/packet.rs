//! AQL packets, as section 2.9 of the HSA Platform System Architecture defines them.

use roctap_generated::hsa::types::*;

use super::signal::Signal;

/// Any packet. Its fields beyond the header only mean what they say in a kernel dispatch.
pub type Packet = hsa_kernel_dispatch_packet_t;

const TYPE_MASK: u16 = 0xff;
const BARRIER_BIT: u16 = 1 << HSA_PACKET_HEADER_BARRIER.0;
const RELEASE_FENCE_MASK: u16 = 0b11 << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE.0;
pub const INVALID_HEADER: u16 = HSA_PACKET_TYPE_INVALID.0 as u16;

/// The header, and the 16 bits after it.
pub fn head(packet: &Packet) -> [u16; 2] {
    // SAFETY: a packet begins with these.
    unsafe { core::mem::transmute_copy(packet) }
}

pub fn kind(header: u16) -> hsa_packet_type_t {
    hsa_packet_type_t((header & TYPE_MASK).into())
}

/// Whether the last eight bytes are a completion signal. Of the vendor's packets, that holds for
/// PM4 (format 1) and barrier-value (2). ROCr's intercept marker, for one, keeps data there.
pub fn has_completion_signal(packet: &Packet) -> bool {
    let [header, format] = head(packet);
    kind(header) != HSA_PACKET_TYPE_VENDOR_SPECIFIC || matches!(format & 0xff, 1 | 2)
}

/// Holds back the packets behind it until `gate` is 0.
pub fn wait_for(gate: Signal) -> Packet {
    let mut barrier = hsa_barrier_and_packet_t::default();
    barrier.dep_signal[0] = gate.handle();
    as_barrier(barrier)
}

/// Lowers `kernel`'s completion signal once that kernel, just before it, has completed.
///
/// The barrier bit orders the two. A dependency on the kernel's new signal would not do: that
/// signal may be reused before the packet processor has seen it at 0. The release fence is the
/// kernel's own, so whoever sees the signal sees the same memory as without roctap.
pub fn relay(kernel: &Packet, gate: Option<Signal>) -> Packet {
    let mut barrier = hsa_barrier_and_packet_t {
        header: BARRIER_BIT | head(kernel)[0] & RELEASE_FENCE_MASK,
        completion_signal: kernel.completion_signal,
        ..Default::default()
    };
    barrier.dep_signal[0] = gate.map(Signal::handle).unwrap_or_default();
    as_barrier(barrier)
}

fn as_barrier(mut barrier: hsa_barrier_and_packet_t) -> Packet {
    barrier.header |= HSA_PACKET_TYPE_BARRIER_AND.0 as u16;
    // SAFETY: both are 64 bytes of plain data with no padding.
    unsafe { core::mem::transmute::<hsa_barrier_and_packet_t, Packet>(barrier) }
}

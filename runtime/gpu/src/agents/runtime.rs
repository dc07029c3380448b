//! Agents as ROCr describes them. It tells less than the driver: nothing of caches, memory or links.

use core::ffi::CStr;

use roctap_generated::hsa::tables::CoreApiTable;
use roctap_generated::hsa::types::*;
use roctap_generated::rocprofiler_sdk::types::*;

use super::{Agent, keep};

pub struct Answers<'a> {
    pub core: &'a CoreApiTable,
    pub agent: hsa_agent_t,
}

/// Room for any attribute that is asked for here, the longest being a name of 64 bytes, and a zero.
#[repr(align(8))]
struct Answer([u8; 72]);

impl Answers<'_> {
    /// All zeros for an attribute that this ROCr does not know.
    fn bytes(&self, attribute: hsa_agent_info_t) -> [u8; 72] {
        let mut answer = Answer([0; _]);
        if let Some(get_info) = self.core.hsa_agent_get_info_fn {
            // SAFETY: ROCr checks the handle, and `Answer` has room for what it writes.
            unsafe { get_info(self.agent, attribute, answer.0.as_mut_ptr().cast()) };
        }
        answer.0
    }

    fn number(&self, attribute: hsa_agent_info_t) -> u32 {
        u32::from_ne_bytes(self.bytes(attribute).as_chunks().0[0])
    }

    fn text(&self, attribute: hsa_agent_info_t) -> String {
        let bytes = self.bytes(attribute);
        let text = CStr::from_bytes_until_nul(&bytes).unwrap_or_default();
        text.to_string_lossy().into_owned()
    }

    pub fn node(&self) -> u32 {
        self.number(HSA_AMD_AGENT_INFO_DRIVER_NODE_ID)
    }

    pub fn kind(&self) -> rocprofiler_agent_type_t {
        match hsa_device_type_t(self.number(HSA_AGENT_INFO_DEVICE)) {
            HSA_DEVICE_TYPE_CPU => ROCPROFILER_AGENT_TYPE_CPU,
            HSA_DEVICE_TYPE_GPU => ROCPROFILER_AGENT_TYPE_GPU,
            _ => ROCPROFILER_AGENT_TYPE_NONE,
        }
    }

    pub fn describe(&self) -> Agent {
        let mut agent = Agent {
            r#type: self.kind(),
            node_id: self.node(),
            name: keep(&self.text(HSA_AGENT_INFO_NAME)),
            vendor_name: keep(&self.text(HSA_AGENT_INFO_VENDOR_NAME)),
            product_name: keep(&self.text(HSA_AMD_AGENT_INFO_PRODUCT_NAME)),
            model_name: keep(""),
            cu_count: self.number(HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT),
            num_xcc: self.number(HSA_AMD_AGENT_INFO_NUM_XCC).max(1),
            ..Agent::default()
        };
        let megahertz = self.number(HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY);
        if agent.r#type == ROCPROFILER_AGENT_TYPE_GPU {
            agent.max_engine_clk_fcompute = megahertz;
            self.describe_gpu(&mut agent);
        } else if agent.r#type == ROCPROFILER_AGENT_TYPE_CPU {
            agent.max_engine_clk_ccompute = megahertz;
            agent.cpu_cores_count = agent.cu_count;
        }
        agent
    }

    fn describe_gpu(&self, agent: &mut Agent) {
        const AMD: u16 = 0x1002;
        let per = |count: u32, parts| count.checked_div(parts).unwrap_or(0);
        agent.gpu_id = self.number(HSA_AMD_AGENT_INFO_DRIVER_UID).into();
        agent.vendor_id = AMD;
        agent.device_id = self.number(HSA_AMD_AGENT_INFO_CHIP_ID) as u16;
        agent.location_id = self.number(HSA_AMD_AGENT_INFO_BDFID);
        agent.domain = self.number(HSA_AMD_AGENT_INFO_DOMAIN);
        agent.family_id = self.number(HSA_AMD_AGENT_INFO_ASIC_FAMILY_ID);
        agent.gfx_target_version = target_version(&self.text(HSA_AGENT_INFO_NAME)).unwrap_or(0);
        let uuid = self.text(HSA_AMD_AGENT_INFO_UUID);
        let uuid = u128::from_str_radix(uuid.trim_start_matches("GPU-"), 16);
        agent.uuid.bytes = uuid.unwrap_or(0).to_le_bytes();

        agent.wave_front_size = self.number(HSA_AGENT_INFO_WAVEFRONT_SIZE);
        agent.simd_per_cu = self.number(HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU);
        agent.simd_count = agent.cu_count.saturating_mul(agent.simd_per_cu);
        agent.max_waves_per_cu = self.number(HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU);
        agent.max_waves_per_simd = per(agent.max_waves_per_cu, agent.simd_per_cu);
        agent.num_shader_banks = self.number(HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES);
        agent.simd_arrays_per_engine = self.number(HSA_AMD_AGENT_INFO_NUM_SHADER_ARRAYS_PER_SE);
        agent.array_count = agent
            .num_shader_banks
            .saturating_mul(agent.simd_arrays_per_engine);
        agent.cu_per_engine = per(agent.cu_count, agent.num_shader_banks);
        agent.cu_per_simd_array = per(agent.cu_count, agent.array_count);
        agent.num_sdma_engines = self.number(HSA_AMD_AGENT_INFO_NUM_SDMA_ENG);
        agent.num_sdma_xgmi_engines = self.number(HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG);
        agent.fw_version.Value = self.number(HSA_AMD_AGENT_INFO_UCODE_VERSION);
        agent.sdma_fw_version.Value = self.number(HSA_AMD_AGENT_INFO_SDMA_UCODE_VERSION);
        super::driver::set_launch_limits(agent);
    }
}

/// 90010 for `gfx90a`, whose last two digits are the minor version and the stepping.
fn target_version(name: &str) -> Option<u32> {
    let digits = name.strip_prefix("gfx")?;
    let (major, rest) = digits.split_at_checked(digits.len().checked_sub(2)?)?;
    let rest = u32::from(u8::from_str_radix(rest, 16).ok()?);
    Some(u32::from(major.parse::<u8>().ok()?) * 10_000 + rest / 16 * 100 + rest % 16)
}

#[cfg(test)]
mod tests {
    #[test]
    fn target_versions() {
        let versions =
            ["gfx90a", "gfx942", "gfx1151", "gfx1", "gfx", "cpu"].map(super::target_version);
        assert_eq!(
            versions,
            [Some(90010), Some(90402), Some(110501), None, None, None]
        );
    }
}

//! `NAME_kernel_trace.csv`, its kin for copies and allocations, and `NAME_agent_info.csv`.
//!
//! The columns have no way to say "unfinished", so such work is only in the warnings.

use std::collections::HashSet;
use std::io::{self, Write};

use roctap_reader::Process;
use serde_json::Value;

use super::{Csv, quoted};
use crate::gpu::{Activity, Agent, Detail, Work, file_stem};

const KERNEL_COLUMNS: &str = "Kind Agent_Id Queue_Id Stream_Id Thread_Id Dispatch_Id Kernel_Id \
    Kernel_Name Correlation_Id Start_Timestamp End_Timestamp LDS_Block_Size Scratch_Size VGPR_Count \
    Accum_VGPR_Count SGPR_Count Workgroup_Size_X Workgroup_Size_Y Workgroup_Size_Z Grid_Size_X \
    Grid_Size_Y Grid_Size_Z";
const COPY_COLUMNS: &str = "Kind Direction Stream_Id Source_Agent_Id Destination_Agent_Id \
    Correlation_Id Start_Timestamp End_Timestamp";
const ALLOCATION_COLUMNS: &str =
    "Kind Operation Agent_Id Allocation_Size Address Correlation_Id Start_Timestamp End_Timestamp";
/// In lower case, most are fields of `rocprofiler_agent_v0_t`.
const AGENT_COLUMNS: &str = "Node_Id Logical_Node_Id Agent_Type Cpu_Cores_Count Simd_Count \
    Cpu_Core_Id_Base Simd_Id_Base Max_Waves_Per_Simd Lds_Size_In_Kb Gds_Size_In_Kb Num_Gws \
    Wave_Front_Size Num_Xcc Cu_Count Array_Count Num_Shader_Banks Simd_Arrays_Per_Engine \
    Cu_Per_Simd_Array Simd_Per_Cu Max_Slots_Scratch_Cu Gfx_Target_Version Vendor_Id Device_Id \
    Location_Id Domain Drm_Render_Minor Num_Sdma_Engines Num_Sdma_Xgmi_Engines \
    Num_Sdma_Queues_Per_Engine Num_Cp_Queues Max_Engine_Clk_Ccompute Max_Engine_Clk_Fcompute \
    Sdma_Fw_Version Fw_Version Capability Cu_Per_Engine Max_Waves_Per_Cu Family_Id \
    Workgroup_Max_Size Grid_Max_Size Local_Mem_Size Hive_Id Gpu_Id Workgroup_Max_Dim_X \
    Workgroup_Max_Dim_Y Workgroup_Max_Dim_Z Grid_Max_Dim_X Grid_Max_Dim_Y Grid_Max_Dim_Z Name \
    Vendor_Name Product_Name Model_Name";
/// The hardware gives out the local data share in blocks of this size.
const LDS_BLOCK_BYTES: u64 = 512;

/// The agents that have a row, by host and node. Processes on one host share them.
pub type Agents = HashSet<(String, u64)>;

impl Csv {
    pub(super) fn add_activity(
        &mut self,
        process: &Process,
        activity: &Activity,
    ) -> io::Result<()> {
        match activity {
            Activity::Agent(agent) if self.agents.insert((process.host.clone(), agent.node)) => {
                let cells: Vec<_> = AGENT_COLUMNS
                    .split(' ')
                    .map(|column| agent_cell(agent, column))
                    .collect();
                let file = self.file_for("agent", "info", AGENT_COLUMNS.split(' '))?;
                writeln!(self.files[file].1, "{}", cells.join(","))
            }
            Activity::Work(work) if work.is_finished => self.add_work(work),
            _ => Ok(()),
        }
    }

    fn add_work(&mut self, work: &Work) -> io::Result<()> {
        let columns = match work.detail {
            Detail::Dispatch(_) => KERNEL_COLUMNS,
            Detail::Copy(_) => COPY_COLUMNS,
            Detail::Allocation(_) => ALLOCATION_COLUMNS,
        };
        let file = self.file_for(file_stem(work.domain().family), "trace", columns.split(' '))?;
        let (out, name, stream) = (&mut self.files[file].1, quoted(work.name()), work.stream_id);
        let times = format_args!("{},{},{}", work.cause.correlation_id, work.start, work.end);
        write!(out, "\"{}\",", work.domain().name)?;
        match &work.detail {
            Detail::Dispatch(it) => {
                let (thread, kernel) = (work.cause.thread.thread_id, &it.kernel);
                write!(
                    out,
                    "\"{}\",{},{stream},{thread},{},{},{name},{times}",
                    it.agent, it.queue_id, it.id, kernel.id
                )?;
                let lds_blocks = it
                    .group_segment_size
                    .max(kernel.group_segment_size)
                    .div_ceil(LDS_BLOCK_BYTES);
                let sizes = [
                    lds_blocks.saturating_mul(LDS_BLOCK_BYTES),
                    it.private_segment_size,
                ];
                for number in [&sizes[..], &kernel.registers, &it.workgroup, &it.grid]
                    .into_iter()
                    .flatten()
                {
                    write!(out, ",{number}")?;
                }
                writeln!(out)
            }
            Detail::Copy(it) => writeln!(
                out,
                "{name},{stream},\"{}\",\"{}\",{times}",
                it.source_agent, it.destination_agent
            ),
            Detail::Allocation(it) => {
                let agent = it
                    .agent
                    .as_ref()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                writeln!(
                    out,
                    "{name},\"{agent}\",{},\"{:#018x}\",{times}",
                    it.bytes, it.address
                )
            }
        }
    }
}

fn agent_cell(agent: &Agent, column: &str) -> String {
    let field = column.to_lowercase();
    let value = match field.rsplit_once('_') {
        Some(("agent", "type")) => return quoted(agent.kind()),
        Some((dimensions, axis @ ("x" | "y" | "z"))) => &agent.properties[dimensions][axis],
        _ => &agent.properties[&field],
    };
    match value {
        Value::String(text) => quoted(text),
        // A union of bit-fields and the whole word.
        _ => value
            .get("Value")
            .unwrap_or(value)
            .as_u64()
            .unwrap_or(0)
            .to_string(),
    }
}

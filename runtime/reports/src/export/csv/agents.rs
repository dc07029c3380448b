//! The rows of `NAME_agent_info.csv`.

use roctap_model::gpu::Agent;
use serde_json::Value;

use super::cells::quoted;

/// In lower case, most are fields of `rocprofiler_agent_v0_t`.
pub const COLUMNS: &str = "Node_Id Logical_Node_Id Agent_Type Cpu_Cores_Count Simd_Count \
    Cpu_Core_Id_Base Simd_Id_Base Max_Waves_Per_Simd Lds_Size_In_Kb Gds_Size_In_Kb Num_Gws \
    Wave_Front_Size Num_Xcc Cu_Count Array_Count Num_Shader_Banks Simd_Arrays_Per_Engine \
    Cu_Per_Simd_Array Simd_Per_Cu Max_Slots_Scratch_Cu Gfx_Target_Version Vendor_Id Device_Id \
    Location_Id Domain Drm_Render_Minor Num_Sdma_Engines Num_Sdma_Xgmi_Engines \
    Num_Sdma_Queues_Per_Engine Num_Cp_Queues Max_Engine_Clk_Ccompute Max_Engine_Clk_Fcompute \
    Sdma_Fw_Version Fw_Version Capability Cu_Per_Engine Max_Waves_Per_Cu Family_Id \
    Workgroup_Max_Size Grid_Max_Size Local_Mem_Size Hive_Id Gpu_Id Workgroup_Max_Dim_X \
    Workgroup_Max_Dim_Y Workgroup_Max_Dim_Z Grid_Max_Dim_X Grid_Max_Dim_Y Grid_Max_Dim_Z Name \
    Vendor_Name Product_Name Model_Name";

pub fn row(agent: Agent) -> String {
    Vec::from_iter(COLUMNS.split(' ').map(|column| cell(agent, column))).join(",")
}

fn cell(agent: Agent, column: &str) -> String {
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

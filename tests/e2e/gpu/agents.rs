//! Which GPU is which, on machines that the stand-in makes up.

use roctap_tests::{KERNEL_LOG, assert_kernels_are_those_that_ran, gpu_numbers};

use super::*;

const HIDDEN: &str = "KFD_STANDIN_HIDDEN_GPUS";
const FOR_ROCR: &str = "ROCR_VISIBLE_DEVICES";
const FOR_HIP: &str = "HIP_VISIBLE_DEVICES";
const WSL: (&str, &str) = ("KFD_STANDIN_NO_SYS_CLASS", "1");

type Settings<'a> = &'a [(&'a str, &'a str)];

fn with_eight_gpus(command: Cmd, settings: Settings) -> Cmd {
    let command = command.standin_gpus(8);
    command.with(|command| command.envs(settings.iter().copied()))
}

/// Traces a kernel on each device, and checks that each is on the GPU that ran it. `used` are the
/// stand-in's numbers of the devices, in HIP's order.
#[track_caller]
fn trace_each_device(program: &Path, settings: Settings, used: &[u64]) -> Scratch {
    let scratch = Scratch::new();
    let command = scratch.trace(&["--kernel-trace", "-f", "csv"], program);
    let command = command.arg("each_device").env(KERNEL_LOG.0, KERNEL_LOG.1);
    with_eight_gpus(command, settings).succeed();
    let (kernels, gpus) = (
        sorted(scratch.csv("kernel_trace"), "Dispatch_Id"),
        gpu_numbers(&scratch),
    );
    let found = Vec::from_iter(kernels.iter().map(|row| gpus[&row["Agent_Id"]]));
    assert_eq!(found, used, "{settings:?}");
    assert_kernels_are_those_that_ran(&scratch, &kernels);
    scratch
}

fn program() -> Option<PathBuf> {
    real_gpu().is_none().then(|| hip_program("launches.hip"))?
}

#[test]
fn each_of_eight_gpus_has_its_own_kernels() {
    let Some(program) = program() else { return };
    let scratch = trace_each_device(&program, &[], &[0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(scratch.csv("agent_info").len(), 9);
    trace_each_device(&program, &[(FOR_ROCR, "6,GPU-0ab2")], &[6, 2]);
}

#[test]
fn gpus_that_a_container_hides_are_passed_over() {
    let Some(program) = program() else { return };
    let scratch = trace_each_device(&program, &[(HIDDEN, "0,1,2,4,5,7")], &[3, 6]);
    let agents = cells(
        &scratch.csv("agent_info"),
        "Node_Id Logical_Node_Id Agent_Type",
    );
    assert_eq!(agents, ["0 0 CPU", "4 1 GPU", "7 2 GPU"]);
    trace_each_device(&program, &[(HIDDEN, "0,2"), (FOR_ROCR, "4,1")], &[6, 3]);
}

#[test]
fn without_the_drivers_files_rocr_describes_the_agents() {
    let Some(program) = program() else { return };
    let two = (FOR_ROCR, "2,5");
    let columns = "Node_Id Agent_Type Name Vendor_Name Product_Name Gpu_Id Location_Id Device_Id \
        Gfx_Target_Version Cu_Count Simd_Count Wave_Front_Size Max_Waves_Per_Cu Max_Waves_Per_Simd \
        Array_Count Cu_Per_Simd_Array Num_Sdma_Engines Max_Engine_Clk_Fcompute Workgroup_Max_Size";
    let [from_driver, from_rocr] = [&[two][..], &[two, WSL]].map(|settings| {
        let agents = trace_each_device(&program, settings, &[2, 5]).csv("agent_info");
        assert_eq!(agents[0]["Agent_Type"], "CPU");
        cells(&agents[1..], columns)
    });
    assert_eq!(from_rocr, [&*from_driver[2], &from_driver[5]]);
}

#[test]
fn a_tool_is_told_which_gpus_rocr_and_hip_will_show() {
    const ALL: &str = "01234567";
    let Some(rocr) = real_gpu().is_none().then(Rocr::newest).flatten() else {
        return;
    };
    let build = Build::fixture("gpu/visible.c").installed();
    let program = build.flag("-lrocprofiler-sdk").hip(&rocr).program();
    let cases: [(Settings, [&str; 3]); _] = [
        (&[], [ALL, ALL, ALL]),
        (&[(FOR_ROCR, "")], [ALL, "", ""]),
        (&[(FOR_ROCR, "gpu-0AB5, 1")], [ALL, "15", "15"]),
        (&[(FOR_ROCR, "GPU-0ab7c0ffee000001")], [ALL, "7", "7"]),
        // A prefix of several UUIDs, a repeat and a number past the end each end the list.
        (&[(FOR_ROCR, "3,GPU-0ab,4")], [ALL, "3", "3"]),
        (&[(FOR_ROCR, "3,2,3,4")], [ALL, "23", "23"]),
        (&[(FOR_ROCR, "3,8,4")], [ALL, "3", "3"]),
        (&[(FOR_ROCR, "6,4,2"), (FOR_HIP, "0")], [ALL, "246", "6"]),
        (&[(FOR_HIP, "")], [ALL, ALL, ""]),
        (&[(FOR_HIP, "1,1,GPU-0ab4,x,5")], [ALL, ALL, "14"]),
        (&[("CUDA_VISIBLE_DEVICES", "2")], [ALL, ALL, "2"]),
        (
            &[("CUDA_VISIBLE_DEVICES", "2"), (FOR_HIP, "3")],
            [ALL, ALL, "3"],
        ),
        (&[("GPU_DEVICE_ORDINAL", "2")], [ALL, ALL, ALL]),
        (
            &[(HIDDEN, "0,1,5"), (FOR_ROCR, "0,3")],
            ["23467", "26", "26"],
        ),
    ];
    for (settings, [listed, rocr, hip]) in cases {
        let scratch = Scratch::new();
        let output = with_eight_gpus(scratch.command(&program), settings).succeed();
        let expected = format!(
            "listed={listed}\nrocr={rocr}\nhip={hip}\nsaid of rocr={rocr}\nsaid of hip={hip}\n"
        );
        assert_eq!(output.stdout, expected, "{settings:?}");
    }
}

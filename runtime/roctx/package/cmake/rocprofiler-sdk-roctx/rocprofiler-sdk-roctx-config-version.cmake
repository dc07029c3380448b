include("${CMAKE_CURRENT_LIST_DIR}/../rocprofiler-sdk/rocprofiler-sdk-config-version.cmake")

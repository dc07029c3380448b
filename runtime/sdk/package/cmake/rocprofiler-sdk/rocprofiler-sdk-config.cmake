# find_package(rocprofiler-sdk) gives the target rocprofiler-sdk::rocprofiler-sdk, as AMD's package does.
if(NOT TARGET rocprofiler-sdk::rocprofiler-sdk)
  get_filename_component(_roctap_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(rocprofiler-sdk::rocprofiler-sdk SHARED IMPORTED)
  set_target_properties(rocprofiler-sdk::rocprofiler-sdk PROPERTIES
    IMPORTED_LOCATION "${_roctap_prefix}/lib/librocprofiler-sdk.so.1"
    INTERFACE_INCLUDE_DIRECTORIES "${_roctap_prefix}/include")
  unset(_roctap_prefix)
endif()

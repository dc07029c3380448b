# find_package(rocprofiler-sdk-roctx) gives the target rocprofiler-sdk-roctx::rocprofiler-sdk-roctx, as AMD's package does.
if(NOT TARGET rocprofiler-sdk-roctx::rocprofiler-sdk-roctx)
  get_filename_component(_roctap_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(rocprofiler-sdk-roctx::rocprofiler-sdk-roctx SHARED IMPORTED)
  set_target_properties(rocprofiler-sdk-roctx::rocprofiler-sdk-roctx PROPERTIES
    IMPORTED_LOCATION "${_roctap_prefix}/lib/librocprofiler-sdk-roctx.so.1"
    INTERFACE_INCLUDE_DIRECTORIES "${_roctap_prefix}/include")
  unset(_roctap_prefix)
endif()

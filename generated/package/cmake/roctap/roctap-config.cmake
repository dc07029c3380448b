# find_package(roctap) gives the target roctap::headers.
if(NOT TARGET roctap::headers)
  # Relative to this file, so that the installation can be moved.
  get_filename_component(_roctap_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(roctap::headers INTERFACE IMPORTED)
  set_target_properties(roctap::headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_roctap_include}")
  unset(_roctap_include)
endif()

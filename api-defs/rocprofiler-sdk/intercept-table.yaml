format: 1
header: rocprofiler-sdk/intercept_table.h
headers:
  rocprofiler-sdk/intercept_table.h:
    doc: "Direct access to the runtimes' function tables."

types:
  rocprofiler_intercept_library_cb_t:
    doc: "Receives a runtime's function table, which it may patch."
    typedef: "void (*)(rocprofiler_intercept_table_t type, uint64_t lib_version, uint64_t lib_instance, void **tables, uint64_t num_tables, void *user_data)"

functions:
  rocprofiler_query_intercept_table_name:
    doc: "A table's name and its length. Either pointer may be null."
    returns: rocprofiler_status_t
    params: [rocprofiler_intercept_table_t kind, const char **name, uint64_t *name_len]
  rocprofiler_at_intercept_table_registration:
    doc: "Calls back with each table in libs, a set of rocprofiler_intercept_table_t, as it arrives. Only until tools have initialized."
    returns: rocprofiler_status_t
    params: [rocprofiler_intercept_library_cb_t callback, int libs, void *data]

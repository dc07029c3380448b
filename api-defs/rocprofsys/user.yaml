# yaml-language-server: $schema=../schema.json
# librocprof-sys-user.
format: 1
header: rocprofiler-systems/user.h

headers:
  rocprofiler-systems/user.h:
    doc: Regions through callbacks that a program may replace. Link with -lrocprof-sys-user. Each int is a rocprofsys_user_error_t.
  rocprofiler-systems/types.h:
    doc: The callbacks and errors of rocprofiler-systems/user.h.
    includes_after: [rocprofiler-systems/callbacks_init.h]

types:
  rocprofsys_trace_func_t: {typedef: "int (*)(void)", header: &types rocprofiler-systems/types.h}
  rocprofsys_region_func_t: {typedef: "int (*)(const char *name)", header: *types}
  rocprofsys_annotated_region_func_t:
    typedef: int (*)(const char *name, rocprofsys_annotation *annotations, size_t count)
    header: *types
  rocprofsys_user_callbacks:
    doc: What the function rocprofsys_user_NAME calls. Each returns 0 for success.
    header: *types
    struct:
      - rocprofsys_trace_func_t start_trace
      - rocprofsys_trace_func_t stop_trace
      - rocprofsys_trace_func_t start_thread_trace
      - rocprofsys_trace_func_t stop_thread_trace
      - rocprofsys_region_func_t push_region
      - rocprofsys_region_func_t pop_region
      - rocprofsys_region_func_t progress
      - rocprofsys_annotated_region_func_t push_annotated_region
      - rocprofsys_annotated_region_func_t pop_annotated_region
      - rocprofsys_annotated_region_func_t annotated_progress
  rocprofsys_user_callbacks_t: {typedef: rocprofsys_user_callbacks, header: *types}
  rocprofsys_user_configure_mode_t:
    header: *types
    enum:
      - {value: ROCPROFSYS_USER_UNION_CONFIG, doc: Take the new callbacks that are not null.}
      - {value: ROCPROFSYS_USER_REPLACE_CONFIG, doc: Take all the new callbacks.}
      - {value: ROCPROFSYS_USER_INTERSECT_CONFIG, doc: Keep only the callbacks that are the same in both.}
      - ROCPROFSYS_USER_CONFIGURE_MODE_LAST
  rocprofsys_user_error_t:
    header: *types
    enum:
      - ROCPROFSYS_USER_SUCCESS
      - {value: ROCPROFSYS_USER_ERROR_NO_BINDING, doc: The callback is null.}
      - ROCPROFSYS_USER_ERROR_BAD_VALUE
      - ROCPROFSYS_USER_ERROR_INVALID_CATEGORY
      - {value: ROCPROFSYS_USER_ERROR_INTERNAL, doc: The callback failed.}
      - ROCPROFSYS_USER_ERROR_LAST

functions:
  rocprofsys_user_start_trace: {returns: int, doc: Resumes recording in the whole process.}
  rocprofsys_user_stop_trace: {returns: int, doc: Pauses recording in the whole process.}
  rocprofsys_user_start_thread_trace: {returns: int, doc: Resumes recording on this thread.}
  rocprofsys_user_stop_thread_trace: {returns: int, doc: Pauses recording on this thread.}
  rocprofsys_user_push_region: {returns: int, params: [const char *name], doc: Opens a region on this thread.}
  rocprofsys_user_pop_region: {returns: int, params: [const char *name], doc: Closes this thread's innermost region.}
  rocprofsys_user_progress: {returns: int, params: [const char *name], doc: Marks this moment.}
  rocprofsys_user_push_annotated_region:
    doc: Opens a region on this thread, and reads the annotations.
    returns: int
    params: &annotated [const char *name, rocprofsys_annotation_t *annotations, size_t count]
  rocprofsys_user_pop_annotated_region:
    doc: Closes this thread's innermost region, and reads the annotations.
    returns: int
    params: *annotated
  rocprofsys_user_annotated_progress:
    doc: Marks this moment, and reads the annotations.
    returns: int
    params: *annotated
  rocprofsys_user_configure:
    doc: Changes the callbacks of all threads. Unless `former` is null, it receives the earlier ones.
    returns: int
    params: [rocprofsys_user_configure_mode_t mode, rocprofsys_user_callbacks_t callbacks, rocprofsys_user_callbacks_t *former]
  rocprofsys_user_get_callbacks:
    doc: Gives the present callbacks.
    returns: int
    params: [rocprofsys_user_callbacks_t *callbacks]
  rocprofsys_user_error_string:
    doc: Describes a rocprofsys_user_error_t.
    returns: const char *
    params: [int error]

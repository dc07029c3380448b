# yaml-language-server: $schema=../schema.json
# librocprof-sys.
format: 1
header: rocprofiler-systems/annotation.h

headers:
  rocprofiler-systems/annotation.h:
    doc: Regions with typed values. Link with -lrocprof-sys.

functions:
  rocprofsys_push_category_region:
    doc: Opens a region on this thread, and reads the annotations.
    returns: int
    params: &region [rocprofsys_category_t category, const char *name, rocprofsys_annotation_t *annotations, size_t count]
  rocprofsys_pop_category_region:
    doc: Closes this thread's innermost region, and reads the annotations.
    returns: int
    params: *region
  rocprofsys_annotated_progress:
    doc: Marks this moment, and reads the annotations.
    params: [const char *name, rocprofsys_annotation_t *annotations, size_t count]
  rocprofsys_push_region:
    doc: Opens a region of the category ROCPROFSYS_CATEGORY_USER.
    returns: int
    params: [const char *name]
  rocprofsys_pop_region:
    doc: Closes this thread's innermost region.
    returns: int
    params: [const char *name]
  rocprofsys_progress:
    doc: Marks this moment.
    params: [const char *name]

# yaml-language-server: $schema=../schema.json
# The ROCTx of roctracer. It has a table of its own, since a program may load both libraries.
format: 1

tables:
  Roctx64:
    id: 0
    domain: ROCTX64_API
    # A trace shows these as the marks and ranges of RoctxCoreRange.
    selectable: false
    struct: roctx64_table_t
    prefix: size
    registration: roctx64
    libraries: [libroctx64.so]
    operations: {roctxMarkA: 0, roctxRangePushA: 1, roctxRangePop: 2, roctxRangeStartA: 3, roctxRangeStop: 4}
    layouts:
      - slots: {roctxMarkA: 8, roctxRangePushA: 16, roctxRangePop: 24, roctxRangeStartA: 32, roctxRangeStop: 40}

functions:
  roctxMarkA: {params: [const char *message]}
  roctxRangePushA: {returns: int, params: [const char *message]}
  roctxRangePop: {returns: int}
  roctxRangeStartA: {returns: roctx_range_id_t, params: [const char *message]}
  roctxRangeStop: {params: [roctx_range_id_t id]}

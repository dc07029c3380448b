# Small, valid, and with many of the format's keys, so that mutations of it get far.
format: 1
header: example/example.h
api:
  sdk_name: example
types:
  example_id_t: {typedef: uint64_t, doc: Names one example.}
  example_cb_t: {typedef: "void (*)(example_id_t id, void *data)"}
  example_secret_t: {opaque: true}
  example_status_t:
    enum:
      - EXAMPLE_OK
      - EXAMPLE_FAILED = 7
      - {value: EXAMPLE_ERROR = EXAMPLE_FAILED, doc: An alias.}
    underlying: uint32_t
    success: [EXAMPLE_OK]
  example_record_t:
    size: 32
    struct:
      - uint8_t bytes[16]
      - {field: uint32_t visible, bits: 1}
      - {field: uint32_t reserved, bits: 31}
      - {field: int count, offset: 20}
      - union: [uint64_t value, void *pointer]
constants:
  EXAMPLE_VERSION: {value: 10000, type: uint32_t}
  EXAMPLE_DEFAULT: {same_as: EXAMPLE_OK}
  EXAMPLE_NAME: {text: example}
functions:
  example_find:
    returns: example_status_t
    params: [const char *name, size_t length, example_id_t *id]
    text: [name]
    lengths: {name: length}
    out: [id]
  example_visit:
    params: [example_record_t record, example_cb_t visit, example_secret_t *secret]
tables:
  Example:
    id: 0
    domain: EXAMPLE_API
    operations: {example_find: 0, example_visit: 1}
    struct: example_table_t
    prefix: size
    layouts:
      - slots: {example_find: 8, example_visit: 16}

# A sample of format 1, which every later roctap must load. It is awkward on purpose.
format: 1
header: zoo/zoo.h

api:
  sdk_name: zoo

headers:
  zoo/zoo.h:
    doc: "Ends early? */ #error injected /* ??/\n#error injected\n\\"

constants:
  ZOO_LOWEST: {value: -9223372036854775808, type: int64_t}
  ZOO_QUOTE: {text: "\"; compile_error!(\"injected\"); ??/ \\ é\n#error injected"}
  ZOO_DEFAULT: {same_as: ZOO_WIDE}

types:
  class:
    doc: "\"]\ncompile_error!(\"injected\");\n```\nfails()\n```"
    size: 48
    struct:
      - uint8_t self[3]
      - {field: uint32_t match, bits: 1}
      - {field: uint32_t new, bits: 31}
      - union:
          - struct: [uint32_t u32, float fn]
          - double template
      - {field: class *this, offset: 16}
      - Option callback
      - {name: inner, struct: [zoo_small_t crate, const struct elsewhere *virtual]}
  Option: {typedef: "void (*)(class *, zoo_secret_t *type)"}
  zoo_secret_t: {opaque: true}
  zoo_small_t: {enum: [ZOO_OK, ZOO_FAILED = 7, ZOO_ERROR = ZOO_FAILED], underlying: uint8_t, success: [ZOO_OK]}
  zoo_wide_t: {enum: [ZOO_WIDE = 0x80000000, None]}

functions:
  delete:
    returns: zoo_small_t
    params: [const char *type, int None, class self, double T, zoo_wide_t *operator]
    text: [type]
    lengths: {type: None}
    out: [operator]
  loop: {}
  zoo_notice: {params: [uint64_t id], style: event}

tables:
  Zoo:
    id: 0
    domain: ZOO_API
    header: zoo/zoo.h
    operations: {delete: 0, loop: 1, zoo_notice: 2}
    struct: zoo_table_t
    prefix: size
    layouts:
      - slots: {delete: 8, loop: 16}
  Again: {id: 1, domain: ZOO_AGAIN_API, operations: {loop: 0}}

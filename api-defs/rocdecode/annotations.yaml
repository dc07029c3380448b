# yaml-language-server: $schema=../schema.json
# What people decided about rocDecode's functions and types.
format: 1

types:
  rocDecStatus: {success: [ROCDEC_SUCCESS]}
  # It is a void pointer, which releases before 0.10 lack.
  RocdecBitstreamReader: {in_c: private}

functions:
  rocDecCreateBitstreamReader: {text: [input_file_path], out: [bs_reader_handle]}
  rocDecCreateDecoder: {out: [decoder_handle]}
  rocDecCreateVideoParser: {out: [parser_handle]}
  rocDecGetBitstreamBitDepth: {out: [bit_depth]}
  rocDecGetBitstreamCodecType: {out: [codec_type]}

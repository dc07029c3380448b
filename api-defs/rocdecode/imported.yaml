# yaml-language-server: $schema=../schema.json
# What the headers say. `roctap-gen import` adds to this file, and keeps comments.
format: 1
releases:
  - name: "7.0.0"
    tables:
      CORE: {major: 0, step: 1, size: 136}
tables:
  CORE:
    operations:
      rocDecCreateVideoParser: 0
      rocDecParseVideoData: 1
      rocDecDestroyVideoParser: 2
      rocDecCreateDecoder: 3
      rocDecDestroyDecoder: 4
      rocDecGetDecoderCaps: 5
      rocDecDecodeFrame: 6
      rocDecGetDecodeStatus: 7
      rocDecReconfigureDecoder: 8
      rocDecGetVideoFrame: 9
      rocDecGetErrorName: 10
      rocDecCreateBitstreamReader: 11
      rocDecGetBitstreamCodecType: 12
      rocDecGetBitstreamBitDepth: 13
      rocDecGetBitstreamPicData: 14
      rocDecDestroyBitstreamReader: 15
    layouts:
      - slots:
          rocDecCreateVideoParser: 8
          rocDecParseVideoData: 16
          rocDecDestroyVideoParser: 24
          rocDecCreateDecoder: 32
          rocDecDestroyDecoder: 40
          rocDecGetDecoderCaps: 48
          rocDecDecodeFrame: 56
          rocDecGetDecodeStatus: 64
          rocDecReconfigureDecoder: 72
          rocDecGetVideoFrame: 80
          rocDecGetErrorName: 88
          rocDecCreateBitstreamReader: 96
          rocDecGetBitstreamCodecType: 104
          rocDecGetBitstreamBitDepth: 112
          rocDecGetBitstreamPicData: 120
          rocDecDestroyBitstreamReader: 128
functions:
  rocDecCreateVideoParser:
    returns: rocDecStatus
    params:
      - RocdecVideoParser *parser_handle
      - RocdecParserParams *params
    member: pfn_rocdec_create_video_parser
  rocDecParseVideoData:
    returns: rocDecStatus
    params:
      - RocdecVideoParser parser_handle
      - RocdecSourceDataPacket *packet
    member: pfn_rocdec_parse_video_data
  rocDecDestroyVideoParser:
    returns: rocDecStatus
    params:
      - RocdecVideoParser parser_handle
    member: pfn_rocdec_destroy_video_parser
  rocDecCreateDecoder:
    returns: rocDecStatus
    params:
      - rocDecDecoderHandle *decoder_handle
      - RocDecoderCreateInfo *decoder_create_info
    member: pfn_rocdec_create_decoder
  rocDecDestroyDecoder:
    returns: rocDecStatus
    params:
      - rocDecDecoderHandle decoder_handle
    member: pfn_rocdec_destroy_decoder
  rocDecGetDecoderCaps:
    returns: rocDecStatus
    params:
      - RocdecDecodeCaps *decode_caps
    member: pfn_rocdec_get_gecoder_caps
  rocDecDecodeFrame:
    returns: rocDecStatus
    params:
      - rocDecDecoderHandle decoder_handle
      - RocdecPicParams *pic_params
    member: pfn_rocdec_decode_frame
  rocDecGetDecodeStatus:
    returns: rocDecStatus
    params:
      - rocDecDecoderHandle decoder_handle
      - int pic_idx
      - RocdecDecodeStatus *decode_status
    member: pfn_rocdec_get_decode_status
  rocDecReconfigureDecoder:
    returns: rocDecStatus
    params:
      - rocDecDecoderHandle decoder_handle
      - RocdecReconfigureDecoderInfo *reconfig_params
    member: pfn_rocdec_reconfigure_decoder
  rocDecGetVideoFrame:
    returns: rocDecStatus
    params:
      - rocDecDecoderHandle decoder_handle
      - int pic_idx
      - void **dev_mem_ptr
      - uint32_t *horizontal_pitch
      - RocdecProcParams *vid_postproc_params
    member: pfn_rocdec_get_video_frame
  rocDecGetErrorName:
    returns: const char *
    params:
      - rocDecStatus rocdec_status
    member: pfn_rocdec_get_error_name
  rocDecCreateBitstreamReader:
    returns: rocDecStatus
    params:
      - RocdecBitstreamReader *bs_reader_handle
      - const char *input_file_path
    member: pfn_rocdec_create_bitstream_reader
  rocDecGetBitstreamCodecType:
    returns: rocDecStatus
    params:
      - RocdecBitstreamReader bs_reader_handle
      - rocDecVideoCodec *codec_type
    member: pfn_rocdec_get_bitstream_codec_type
  rocDecGetBitstreamBitDepth:
    returns: rocDecStatus
    params:
      - RocdecBitstreamReader bs_reader_handle
      - int *bit_depth
    member: pfn_rocdec_get_bitstream_bit_depth
  rocDecGetBitstreamPicData:
    returns: rocDecStatus
    params:
      - RocdecBitstreamReader bs_reader_handle
      - uint8_t **pic_data
      - int *pic_size
      - int64_t *pts
    member: pfn_rocdec_get_bitstream_pic_data
  rocDecDestroyBitstreamReader:
    returns: rocDecStatus
    params:
      - RocdecBitstreamReader bs_reader_handle
    member: pfn_rocdec_destroy_bitstream_reader
types:
  RocdecVideoParser: {typedef: void *}
  RocdecParserParams: {typedef: _RocdecParserParams}
  rocDecStatus: {typedef: rocDecStatus_enum}
  RocdecSourceDataPacket: {typedef: _RocdecSourceDataPacket}
  rocDecDecoderHandle: {typedef: void *}
  RocDecoderCreateInfo: {typedef: _RocDecoderCreateInfo}
  RocdecDecodeCaps: {typedef: _RocdecDecodeCaps}
  RocdecPicParams: {typedef: _RocdecPicParams}
  RocdecDecodeStatus: {typedef: _RocdecDecodeStatus}
  RocdecReconfigureDecoderInfo: {typedef: _RocdecReconfigureDecoderInfo}
  RocdecProcParams: {typedef: _RocdecProcParams}
  RocdecBitstreamReader: {typedef: void *}
  rocDecVideoCodec: {typedef: rocDecVideoCodec_enum}
  _RocdecParserParams:
    size: 128
    align: 8
    struct:
      - {field: rocDecVideoCodec codec_type, offset: 0}
      - {field: uint32_t max_num_decode_surfaces, offset: 4}
      - {field: uint32_t clock_rate, offset: 8}
      - {field: uint32_t error_threshold, offset: 12}
      - {field: uint32_t max_display_delay, offset: 16}
      - {field: "uint8_t _bitfield_1[4]"}
      - {field: "uint32_t reserved_1[4]", offset: 24}
      - {field: void *user_data, offset: 40}
      - {field: PFNVIDSEQUENCECALLBACK pfn_sequence_callback, offset: 48}
      - {field: PFNVIDDECODECALLBACK pfn_decode_picture, offset: 56}
      - {field: PFNVIDDISPLAYCALLBACK pfn_display_picture, offset: 64}
      - {field: PFNVIDSEIMSGCALLBACK pfn_get_sei_msg, offset: 72}
      - {field: "void *reserved_2[5]", offset: 80}
      - {field: RocdecVideoFormatEx *ext_video_info, offset: 120}
  rocDecStatus_enum:
    underlying: int
    enum:
      - ROCDEC_DEVICE_INVALID = -1
      - ROCDEC_CONTEXT_INVALID = -2
      - ROCDEC_RUNTIME_ERROR = -3
      - ROCDEC_OUTOF_MEMORY = -4
      - ROCDEC_INVALID_PARAMETER = -5
      - ROCDEC_NOT_IMPLEMENTED = -6
      - ROCDEC_NOT_INITIALIZED = -7
      - ROCDEC_NOT_SUPPORTED = -8
      - ROCDEC_SUCCESS = 0
  _RocdecSourceDataPacket:
    size: 24
    align: 8
    struct:
      - {field: uint32_t flags, offset: 0}
      - {field: uint32_t payload_size, offset: 4}
      - {field: const uint8_t *payload, offset: 8}
      - {field: RocdecTimeStamp pts, offset: 16}
  _RocDecoderCreateInfo:
    size: 88
    align: 4
    struct:
      - {field: uint8_t device_id, offset: 0}
      - {field: uint32_t width, offset: 4}
      - {field: uint32_t height, offset: 8}
      - {field: uint32_t num_decode_surfaces, offset: 12}
      - {field: rocDecVideoCodec codec_type, offset: 16}
      - {field: rocDecVideoChromaFormat chroma_format, offset: 20}
      - {field: uint32_t bit_depth_minus_8, offset: 24}
      - {field: uint32_t intra_decode_only, offset: 28}
      - {field: uint32_t max_width, offset: 32}
      - {field: uint32_t max_height, offset: 36}
      - struct:
          - {field: int16_t left, offset: 0}
          - {field: int16_t top, offset: 2}
          - {field: int16_t right, offset: 4}
          - {field: int16_t bottom, offset: 6}
        name: display_rect
        align: 2
        offset: 40
      - {field: rocDecVideoSurfaceFormat output_format, offset: 48}
      - {field: uint32_t target_width, offset: 52}
      - {field: uint32_t target_height, offset: 56}
      - {field: uint32_t num_output_surfaces, offset: 60}
      - struct:
          - {field: int16_t left, offset: 0}
          - {field: int16_t top, offset: 2}
          - {field: int16_t right, offset: 4}
          - {field: int16_t bottom, offset: 6}
        name: target_rect
        align: 2
        offset: 64
      - {field: "uint32_t reserved_2[4]", offset: 72}
  _RocdecDecodeCaps:
    size: 68
    align: 4
    struct:
      - {field: uint8_t device_id, offset: 0}
      - {field: rocDecVideoCodec codec_type, offset: 4}
      - {field: rocDecVideoChromaFormat chroma_format, offset: 8}
      - {field: uint32_t bit_depth_minus_8, offset: 12}
      - {field: "uint32_t reserved_1[3]", offset: 16}
      - {field: uint8_t is_supported, offset: 28}
      - {field: uint8_t num_decoders, offset: 29}
      - {field: uint16_t output_format_mask, offset: 30}
      - {field: uint32_t max_width, offset: 32}
      - {field: uint32_t max_height, offset: 36}
      - {field: uint16_t min_width, offset: 40}
      - {field: uint16_t min_height, offset: 42}
      - {field: "uint32_t reserved_2[6]", offset: 44}
  _RocdecPicParams:
    size: 2360
    align: 8
    struct:
      - {field: int pic_width, offset: 0}
      - {field: int pic_height, offset: 4}
      - {field: int curr_pic_idx, offset: 8}
      - {field: int field_pic_flag, offset: 12}
      - {field: int bottom_field_flag, offset: 16}
      - {field: int second_field, offset: 20}
      - {field: uint32_t bitstream_data_len, offset: 24}
      - {field: const uint8_t *bitstream_data, offset: 32}
      - {field: uint32_t num_slices, offset: 40}
      - {field: int ref_pic_flag, offset: 44}
      - {field: int intra_pic_flag, offset: 48}
      - {field: "uint32_t reserved[30]", offset: 52}
      - union:
          - {field: RocdecMpeg2PicParams mpeg2}
          - {field: RocdecAvcPicParams avc}
          - {field: RocdecHevcPicParams hevc}
          - {field: RocdecVc1PicParams vc1}
          - {field: RocdecJPEGPicParams jpeg}
          - {field: RocdecVp9PicParams vp9}
          - {field: RocdecAv1PicParams av1}
          - {field: "uint32_t codec_reserved[256]"}
        name: pic_params
        align: 8
        offset: 176
      - union:
          - {field: RocdecAvcSliceParams *avc}
          - {field: RocdecHevcSliceParams *hevc}
          - {field: RocdecVp9SliceParams *vp9}
          - {field: RocdecAv1SliceParams *av1}
        name: slice_params
        align: 8
        offset: 1336
      - union:
          - {field: RocdecAvcIQMatrix avc}
          - {field: RocdecHevcIQMatrix hevc}
        name: iq_matrix
        align: 4
        offset: 1344
  _RocdecDecodeStatus:
    size: 192
    align: 8
    struct:
      - {field: rocDecDecodeStatus decode_status, offset: 0}
      - {field: "uint32_t reserved[31]", offset: 4}
      - {field: "void *p_reserved[8]", offset: 128}
  _RocdecReconfigureDecoderInfo:
    size: 128
    align: 4
    struct:
      - {field: uint32_t width, offset: 0}
      - {field: uint32_t height, offset: 4}
      - {field: uint32_t target_width, offset: 8}
      - {field: uint32_t target_height, offset: 12}
      - {field: uint32_t num_decode_surfaces, offset: 16}
      - {field: "uint32_t reserved_1[12]", offset: 20}
      - struct:
          - {field: int16_t left, offset: 0}
          - {field: int16_t top, offset: 2}
          - {field: int16_t right, offset: 4}
          - {field: int16_t bottom, offset: 6}
        name: display_rect
        align: 2
        offset: 68
      - struct:
          - {field: int16_t left, offset: 0}
          - {field: int16_t top, offset: 2}
          - {field: int16_t right, offset: 4}
          - {field: int16_t bottom, offset: 6}
        name: target_rect
        align: 2
        offset: 76
      - {field: "uint32_t reserved_2[11]", offset: 84}
  _RocdecProcParams:
    size: 112
    align: 8
    struct:
      - {field: int progressive_frame, offset: 0}
      - {field: int top_field_first, offset: 4}
      - {field: "uint32_t reserved_flags[2]", offset: 8}
      - {field: uint64_t raw_input_dptr, offset: 16}
      - {field: uint32_t raw_input_pitch, offset: 24}
      - {field: uint32_t raw_input_format, offset: 28}
      - {field: uint64_t raw_output_dptr, offset: 32}
      - {field: uint32_t raw_output_pitch, offset: 40}
      - {field: uint32_t raw_output_format, offset: 44}
      - {field: "uint32_t reserved[16]", offset: 48}
  rocDecVideoCodec_enum:
    underlying: unsigned int
    enum:
      - rocDecVideoCodec_MPEG1 = 0
      - rocDecVideoCodec_MPEG2 = 1
      - rocDecVideoCodec_MPEG4 = 2
      - rocDecVideoCodec_AVC = 3
      - rocDecVideoCodec_HEVC = 4
      - rocDecVideoCodec_AV1 = 5
      - rocDecVideoCodec_VP8 = 6
      - rocDecVideoCodec_VP9 = 7
      - rocDecVideoCodec_JPEG = 8
      - rocDecVideoCodec_NumCodecs = 9
      - rocDecVideoCodec_YUV420 = 1230591318
      - rocDecVideoCodec_YV12 = 1498820914
      - rocDecVideoCodec_NV12 = 1314271538
      - rocDecVideoCodec_YUYV = 1498765654
      - rocDecVideoCodec_UYVY = 1431918169
  PFNVIDSEQUENCECALLBACK: {typedef: "int (*)(void *, RocdecVideoFormat *)"}
  PFNVIDDECODECALLBACK: {typedef: "int (*)(void *, RocdecPicParams *)"}
  PFNVIDDISPLAYCALLBACK: {typedef: "int (*)(void *, RocdecParserDispInfo *)"}
  PFNVIDSEIMSGCALLBACK: {typedef: "int (*)(void *, RocdecSeiMessageInfo *)"}
  RocdecVideoFormatEx:
    size: 1096
    align: 4
    struct:
      - {field: RocdecVideoFormat format, offset: 0}
      - {field: uint32_t max_width, offset: 64}
      - {field: uint32_t max_height, offset: 68}
      - {field: "uint8_t raw_seqhdr_data[1024]", offset: 72}
  RocdecTimeStamp: {typedef: uint64_t}
  rocDecVideoChromaFormat: {typedef: rocDecVideoChromaFormat_enum}
  rocDecVideoSurfaceFormat: {typedef: rocDecVideoSurfaceFormat_enum}
  RocdecMpeg2PicParams: {typedef: _RocdecMpeg2PicParams}
  RocdecAvcPicParams: {typedef: _RocdecAvcPicParams}
  RocdecHevcPicParams: {typedef: _RocdecHevcPicParams}
  RocdecVc1PicParams: {typedef: _RocdecVc1PicParams}
  RocdecJPEGPicParams: {typedef: _RocdecJPEGPicParams}
  RocdecVp9PicParams: {typedef: _RocdecVp9PicParams}
  RocdecAv1PicParams: {typedef: _RocdecAV1PicParams}
  RocdecAvcSliceParams: {typedef: _RocdecAvcSliceParams}
  RocdecHevcSliceParams: {typedef: _RocdecHevcSliceParams}
  RocdecVp9SliceParams: {typedef: _RocdecVp9SliceParams}
  RocdecAv1SliceParams: {typedef: _RocdecAv1SliceParams}
  RocdecAvcIQMatrix: {typedef: _RocdecAvcIQMatrix}
  RocdecHevcIQMatrix: {typedef: _RocdecHevcIQMatrix}
  rocDecDecodeStatus: {typedef: rocDecodeStatus_enum}
  RocdecVideoFormat:
    size: 64
    align: 4
    struct:
      - {field: rocDecVideoCodec codec, offset: 0}
      - struct:
          - {field: uint32_t numerator, offset: 0}
          - {field: uint32_t denominator, offset: 4}
        name: frame_rate
        align: 4
        offset: 4
      - {field: uint8_t progressive_sequence, offset: 12}
      - {field: uint8_t bit_depth_luma_minus8, offset: 13}
      - {field: uint8_t bit_depth_chroma_minus8, offset: 14}
      - {field: uint8_t min_num_decode_surfaces, offset: 15}
      - {field: uint32_t coded_width, offset: 16}
      - {field: uint32_t coded_height, offset: 20}
      - struct:
          - {field: int left, offset: 0}
          - {field: int top, offset: 4}
          - {field: int right, offset: 8}
          - {field: int bottom, offset: 12}
        name: display_area
        align: 4
        offset: 24
      - {field: rocDecVideoChromaFormat chroma_format, offset: 40}
      - {field: uint32_t bitrate, offset: 44}
      - struct:
          - {field: int x, offset: 0}
          - {field: int y, offset: 4}
        name: display_aspect_ratio
        align: 4
        offset: 48
      - struct:
          - {field: "uint8_t _bitfield_1[1]"}
          - {field: uint8_t color_primaries, offset: 1}
          - {field: uint8_t transfer_characteristics, offset: 2}
          - {field: uint8_t matrix_coefficients, offset: 3}
        name: video_signal_description
        align: 1
        offset: 56
      - {field: uint32_t seqhdr_data_length, offset: 60}
  RocdecParserDispInfo: {typedef: _RocdecParserDispInfo}
  RocdecSeiMessageInfo: {typedef: _RocdecSeiMessageInfo}
  rocDecVideoChromaFormat_enum:
    underlying: unsigned int
    enum:
      - rocDecVideoChromaFormat_Monochrome = 0
      - rocDecVideoChromaFormat_420 = 1
      - rocDecVideoChromaFormat_422 = 2
      - rocDecVideoChromaFormat_444 = 3
  rocDecVideoSurfaceFormat_enum:
    underlying: unsigned int
    enum:
      - rocDecVideoSurfaceFormat_NV12 = 0
      - rocDecVideoSurfaceFormat_P016 = 1
      - rocDecVideoSurfaceFormat_YUV444 = 2
      - rocDecVideoSurfaceFormat_YUV444_16Bit = 3
      - rocDecVideoSurfaceFormat_YUV420 = 4
      - rocDecVideoSurfaceFormat_YUV420_16Bit = 5
  _RocdecMpeg2PicParams:
    size: 312
    align: 4
    struct:
      - {field: uint16_t horizontal_size, offset: 0}
      - {field: uint16_t vertical_size, offset: 2}
      - {field: uint32_t forward_reference_pic, offset: 4}
      - {field: uint32_t backward_reference_picture, offset: 8}
      - {field: int32_t picture_coding_type, offset: 12}
      - {field: int32_t f_code, offset: 16}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[2]"}
              - {field: uint16_t __bindgen_padding_0}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: picture_coding_extension
        align: 4
        offset: 20
      - {field: RocdecMpeg2QMatrix q_matrix, offset: 24}
      - {field: "uint32_t reserved[4]", offset: 296}
  _RocdecAvcPicParams:
    size: 672
    align: 4
    struct:
      - {field: RocdecAvcPicture curr_pic, offset: 0}
      - {field: "RocdecAvcPicture ref_frames[16]", offset: 36}
      - {field: uint16_t picture_width_in_mbs_minus1, offset: 612}
      - {field: uint16_t picture_height_in_mbs_minus1, offset: 614}
      - {field: uint8_t bit_depth_luma_minus8, offset: 616}
      - {field: uint8_t bit_depth_chroma_minus8, offset: 617}
      - {field: uint8_t num_ref_frames, offset: 618}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[3]"}
              - {field: uint8_t __bindgen_padding_0}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: seq_fields
        align: 4
        offset: 620
      - {field: uint8_t num_slice_groups_minus1, offset: 624}
      - {field: uint8_t slice_group_map_type, offset: 625}
      - {field: uint16_t slice_group_change_rate_minus1, offset: 626}
      - {field: int8_t pic_init_qp_minus26, offset: 628}
      - {field: int8_t pic_init_qs_minus26, offset: 629}
      - {field: int8_t chroma_qp_index_offset, offset: 630}
      - {field: int8_t second_chroma_qp_index_offset, offset: 631}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[2]"}
              - {field: uint16_t __bindgen_padding_0}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: pic_fields
        align: 4
        offset: 632
      - {field: uint16_t frame_num, offset: 636}
      - {field: "uint32_t reserved[8]", offset: 640}
  _RocdecHevcPicParams:
    size: 604
    align: 4
    struct:
      - {field: RocdecHevcPicture curr_pic, offset: 0}
      - {field: "RocdecHevcPicture ref_frames[15]", offset: 28}
      - {field: uint16_t picture_width_in_luma_samples, offset: 448}
      - {field: uint16_t picture_height_in_luma_samples, offset: 450}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: pic_fields
        align: 4
        offset: 452
      - {field: uint8_t sps_max_dec_pic_buffering_minus1, offset: 456}
      - {field: uint8_t bit_depth_luma_minus8, offset: 457}
      - {field: uint8_t bit_depth_chroma_minus8, offset: 458}
      - {field: uint8_t pcm_sample_bit_depth_luma_minus1, offset: 459}
      - {field: uint8_t pcm_sample_bit_depth_chroma_minus1, offset: 460}
      - {field: uint8_t log2_min_luma_coding_block_size_minus3, offset: 461}
      - {field: uint8_t log2_diff_max_min_luma_coding_block_size, offset: 462}
      - {field: uint8_t log2_min_transform_block_size_minus2, offset: 463}
      - {field: uint8_t log2_diff_max_min_transform_block_size, offset: 464}
      - {field: uint8_t log2_min_pcm_luma_coding_block_size_minus3, offset: 465}
      - {field: uint8_t log2_diff_max_min_pcm_luma_coding_block_size, offset: 466}
      - {field: uint8_t max_transform_hierarchy_depth_intra, offset: 467}
      - {field: uint8_t max_transform_hierarchy_depth_inter, offset: 468}
      - {field: int8_t init_qp_minus26, offset: 469}
      - {field: uint8_t diff_cu_qp_delta_depth, offset: 470}
      - {field: int8_t pps_cb_qp_offset, offset: 471}
      - {field: int8_t pps_cr_qp_offset, offset: 472}
      - {field: uint8_t log2_parallel_merge_level_minus2, offset: 473}
      - {field: uint8_t num_tile_columns_minus1, offset: 474}
      - {field: uint8_t num_tile_rows_minus1, offset: 475}
      - {field: "uint16_t column_width_minus1[19]", offset: 476}
      - {field: "uint16_t row_height_minus1[21]", offset: 514}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: slice_parsing_fields
        align: 4
        offset: 556
      - {field: uint8_t log2_max_pic_order_cnt_lsb_minus4, offset: 560}
      - {field: uint8_t num_short_term_ref_pic_sets, offset: 561}
      - {field: uint8_t num_long_term_ref_pic_sps, offset: 562}
      - {field: uint8_t num_ref_idx_l0_default_active_minus1, offset: 563}
      - {field: uint8_t num_ref_idx_l1_default_active_minus1, offset: 564}
      - {field: int8_t pps_beta_offset_div2, offset: 565}
      - {field: int8_t pps_tc_offset_div2, offset: 566}
      - {field: uint8_t num_extra_slice_header_bits, offset: 567}
      - {field: uint32_t st_rps_bits, offset: 568}
      - {field: "uint32_t reserved[8]", offset: 572}
  _RocdecVc1PicParams:
    size: 4
    align: 4
    struct:
      - {field: int reserved, offset: 0}
  _RocdecJPEGPicParams:
    size: 4
    align: 4
    struct:
      - {field: int reserved, offset: 0}
  _RocdecVp9PicParams:
    size: 92
    align: 4
    struct:
      - {field: uint16_t frame_width, offset: 0}
      - {field: uint16_t frame_height, offset: 2}
      - {field: "uint32_t reference_frames[8]", offset: 4}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: pic_fields
        align: 4
        offset: 36
      - {field: uint8_t filter_level, offset: 40}
      - {field: uint8_t sharpness_level, offset: 41}
      - {field: uint8_t log2_tile_rows, offset: 42}
      - {field: uint8_t log2_tile_columns, offset: 43}
      - {field: uint8_t frame_header_length_in_bytes, offset: 44}
      - {field: uint16_t first_partition_size, offset: 46}
      - {field: "uint8_t mb_segment_tree_probs[7]", offset: 48}
      - {field: "uint8_t segment_pred_probs[3]", offset: 55}
      - {field: uint8_t profile, offset: 58}
      - {field: uint8_t bit_depth, offset: 59}
      - {field: "uint32_t va_reserved[8]", offset: 60}
  _RocdecAV1PicParams:
    size: 1160
    align: 8
    struct:
      - {field: uint8_t profile, offset: 0}
      - {field: uint8_t order_hint_bits_minus_1, offset: 1}
      - {field: uint8_t bit_depth_idx, offset: 2}
      - {field: uint8_t matrix_coefficients, offset: 3}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: fields
            align: 4
          - {field: uint32_t value}
        name: seq_info_fields
        align: 4
        offset: 4
      - {field: int current_frame, offset: 8}
      - {field: int current_display_picture, offset: 12}
      - {field: uint8_t anchor_frames_num, offset: 16}
      - {field: int *anchor_frames_list, offset: 24}
      - {field: uint16_t frame_width_minus1, offset: 32}
      - {field: uint16_t frame_height_minus1, offset: 34}
      - {field: uint16_t output_frame_width_in_tiles_minus_1, offset: 36}
      - {field: uint16_t output_frame_height_in_tiles_minus_1, offset: 38}
      - {field: "int ref_frame_map[8]", offset: 40}
      - {field: "uint8_t ref_frame_idx[7]", offset: 72}
      - {field: uint8_t primary_ref_frame, offset: 79}
      - {field: uint8_t order_hint, offset: 80}
      - {field: RocdecAv1SegmentationStruct seg_info, offset: 84}
      - {field: RocdecAv1FilmGrainStruct film_grain_info, offset: 240}
      - {field: uint8_t tile_cols, offset: 416}
      - {field: uint8_t tile_rows, offset: 417}
      - {field: "uint16_t width_in_sbs_minus_1[63]", offset: 418}
      - {field: "uint16_t height_in_sbs_minus_1[63]", offset: 544}
      - {field: uint16_t tile_count_minus_1, offset: 670}
      - {field: uint16_t context_update_tile_id, offset: 672}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: pic_info_fields
        align: 4
        offset: 676
      - {field: uint8_t superres_scale_denominator, offset: 680}
      - {field: uint8_t interp_filter, offset: 681}
      - {field: "uint8_t filter_level[2]", offset: 682}
      - {field: uint8_t filter_level_u, offset: 684}
      - {field: uint8_t filter_level_v, offset: 685}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[1]"}
            name: bits
            align: 1
          - {field: uint8_t value}
        name: loop_filter_info_fields
        align: 1
        offset: 686
      - {field: "int8_t ref_deltas[8]", offset: 687}
      - {field: "int8_t mode_deltas[2]", offset: 695}
      - {field: uint8_t base_qindex, offset: 697}
      - {field: int8_t y_dc_delta_q, offset: 698}
      - {field: int8_t u_dc_delta_q, offset: 699}
      - {field: int8_t u_ac_delta_q, offset: 700}
      - {field: int8_t v_dc_delta_q, offset: 701}
      - {field: int8_t v_ac_delta_q, offset: 702}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[2]"}
            name: bits
            align: 2
          - {field: uint16_t value}
        name: qmatrix_fields
        align: 2
        offset: 704
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: mode_control_fields
        align: 4
        offset: 708
      - {field: uint8_t cdef_damping_minus_3, offset: 712}
      - {field: uint8_t cdef_bits, offset: 713}
      - {field: "uint8_t cdef_y_strengths[8]", offset: 714}
      - {field: "uint8_t cdef_uv_strengths[8]", offset: 722}
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[2]"}
            name: bits
            align: 2
          - {field: uint16_t value}
        name: loop_restoration_fields
        align: 2
        offset: 730
      - {field: "RocdecAv1WarpedMotionParams wm[7]", offset: 732}
      - {field: "uint32_t reserved[8]", offset: 1124}
  _RocdecAvcSliceParams:
    size: 3128
    align: 4
    struct:
      - {field: uint32_t slice_data_size, offset: 0}
      - {field: uint32_t slice_data_offset, offset: 4}
      - {field: uint32_t slice_data_flag, offset: 8}
      - {field: uint16_t slice_data_bit_offset, offset: 12}
      - {field: uint16_t first_mb_in_slice, offset: 14}
      - {field: uint8_t slice_type, offset: 16}
      - {field: uint8_t direct_spatial_mv_pred_flag, offset: 17}
      - {field: uint8_t num_ref_idx_l0_active_minus1, offset: 18}
      - {field: uint8_t num_ref_idx_l1_active_minus1, offset: 19}
      - {field: uint8_t cabac_init_idc, offset: 20}
      - {field: int8_t slice_qp_delta, offset: 21}
      - {field: uint8_t disable_deblocking_filter_idc, offset: 22}
      - {field: int8_t slice_alpha_c0_offset_div2, offset: 23}
      - {field: int8_t slice_beta_offset_div2, offset: 24}
      - {field: "RocdecAvcPicture ref_pic_list_0[32]", offset: 28}
      - {field: "RocdecAvcPicture ref_pic_list_1[32]", offset: 1180}
      - {field: uint8_t luma_log2_weight_denom, offset: 2332}
      - {field: uint8_t chroma_log2_weight_denom, offset: 2333}
      - {field: uint8_t luma_weight_l0_flag, offset: 2334}
      - {field: "int16_t luma_weight_l0[32]", offset: 2336}
      - {field: "int16_t luma_offset_l0[32]", offset: 2400}
      - {field: uint8_t chroma_weight_l0_flag, offset: 2464}
      - {field: "int16_t chroma_weight_l0[32][2]", offset: 2466}
      - {field: "int16_t chroma_offset_l0[32][2]", offset: 2594}
      - {field: uint8_t luma_weight_l1_flag, offset: 2722}
      - {field: "int16_t luma_weight_l1[32]", offset: 2724}
      - {field: "int16_t luma_offset_l1[32]", offset: 2788}
      - {field: uint8_t chroma_weight_l1_flag, offset: 2852}
      - {field: "int16_t chroma_weight_l1[32][2]", offset: 2854}
      - {field: "int16_t chroma_offset_l1[32][2]", offset: 2982}
      - {field: "uint32_t reserved[4]", offset: 3112}
  _RocdecHevcSliceParams:
    size: 264
    align: 4
    struct:
      - {field: uint32_t slice_data_size, offset: 0}
      - {field: uint32_t slice_data_offset, offset: 4}
      - {field: uint32_t slice_data_flag, offset: 8}
      - {field: uint32_t slice_data_byte_offset, offset: 12}
      - {field: uint32_t slice_segment_address, offset: 16}
      - {field: "uint8_t ref_pic_list[2][15]", offset: 20}
      - union:
          - {field: uint32_t value}
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: fields
            align: 4
        name: long_slice_flags
        align: 4
        offset: 52
      - {field: uint8_t collocated_ref_idx, offset: 56}
      - {field: uint8_t num_ref_idx_l0_active_minus1, offset: 57}
      - {field: uint8_t num_ref_idx_l1_active_minus1, offset: 58}
      - {field: int8_t slice_qp_delta, offset: 59}
      - {field: int8_t slice_cb_qp_offset, offset: 60}
      - {field: int8_t slice_cr_qp_offset, offset: 61}
      - {field: int8_t slice_beta_offset_div2, offset: 62}
      - {field: int8_t slice_tc_offset_div2, offset: 63}
      - {field: uint8_t luma_log2_weight_denom, offset: 64}
      - {field: int8_t delta_chroma_log2_weight_denom, offset: 65}
      - {field: "int8_t delta_luma_weight_l0[15]", offset: 66}
      - {field: "int8_t luma_offset_l0[15]", offset: 81}
      - {field: "int8_t delta_chroma_weight_l0[15][2]", offset: 96}
      - {field: "int8_t chroma_offset_l0[15][2]", offset: 126}
      - {field: "int8_t delta_luma_weight_l1[15]", offset: 156}
      - {field: "int8_t luma_offset_l1[15]", offset: 171}
      - {field: "int8_t delta_chroma_weight_l1[15][2]", offset: 186}
      - {field: "int8_t chroma_offset_l1[15][2]", offset: 216}
      - {field: uint8_t five_minus_max_num_merge_cand, offset: 246}
      - {field: uint16_t num_entry_point_offsets, offset: 248}
      - {field: uint16_t entry_offset_to_subset_array, offset: 250}
      - {field: uint16_t slice_data_num_emu_prevn_bytes, offset: 252}
      - {field: "uint32_t reserved[2]", offset: 256}
  _RocdecVp9SliceParams:
    size: 316
    align: 4
    struct:
      - {field: uint32_t slice_data_size, offset: 0}
      - {field: uint32_t slice_data_offset, offset: 4}
      - {field: uint32_t slice_data_flag, offset: 8}
      - {field: "RocdecVp9SegmentParameter seg_param[8]", offset: 12}
      - {field: "uint32_t va_reserved[4]", offset: 300}
  _RocdecAv1SliceParams:
    size: 40
    align: 4
    struct:
      - {field: uint32_t slice_data_size, offset: 0}
      - {field: uint32_t slice_data_offset, offset: 4}
      - {field: uint32_t slice_data_flag, offset: 8}
      - {field: uint16_t tile_row, offset: 12}
      - {field: uint16_t tile_column, offset: 14}
      - {field: uint16_t tg_start, offset: 16}
      - {field: uint16_t tg_end, offset: 18}
      - {field: uint8_t anchor_frame_idx, offset: 20}
      - {field: uint16_t tile_idx_in_tile_list, offset: 22}
      - {field: "uint32_t reserved[4]", offset: 24}
  _RocdecAvcIQMatrix:
    size: 240
    align: 4
    struct:
      - {field: "uint8_t scaling_list_4x4[6][16]", offset: 0}
      - {field: "uint8_t scaling_list_8x8[2][64]", offset: 96}
      - {field: "uint32_t reserved[4]", offset: 224}
  _RocdecHevcIQMatrix:
    size: 1016
    align: 4
    struct:
      - {field: "uint8_t scaling_list_4x4[6][16]", offset: 0}
      - {field: "uint8_t scaling_list_8x8[6][64]", offset: 96}
      - {field: "uint8_t scaling_list_16x16[6][64]", offset: 480}
      - {field: "uint8_t scaling_list_32x32[2][64]", offset: 864}
      - {field: "uint8_t scaling_list_dc_16x16[6]", offset: 992}
      - {field: "uint8_t scaling_list_dc_32x32[2]", offset: 998}
      - {field: "uint32_t reserved[4]", offset: 1000}
  rocDecodeStatus_enum:
    underlying: unsigned int
    enum:
      - rocDecodeStatus_Invalid = 0
      - rocDecodeStatus_InProgress = 1
      - rocDecodeStatus_Success = 2
      - rocDecodeStatus_Error = 8
      - rocDecodeStatus_Error_Concealed = 9
      - rocDecodeStatus_Displaying = 10
  _RocdecParserDispInfo:
    size: 24
    align: 8
    struct:
      - {field: int picture_index, offset: 0}
      - {field: int progressive_frame, offset: 4}
      - {field: int top_field_first, offset: 8}
      - {field: int repeat_first_field, offset: 12}
      - {field: RocdecTimeStamp pts, offset: 16}
  _RocdecSeiMessageInfo:
    size: 24
    align: 8
    struct:
      - {field: void *sei_data, offset: 0}
      - {field: RocdecSeiMessage *sei_message, offset: 8}
      - {field: uint32_t sei_message_count, offset: 16}
      - {field: uint32_t picIdx, offset: 20}
  RocdecMpeg2QMatrix: {typedef: _RocdecMpeg2QMatrix}
  RocdecAvcPicture: {typedef: _RocdecAvcPicture}
  RocdecHevcPicture: {typedef: _RocdecHevcPicture}
  RocdecAv1SegmentationStruct: {typedef: _RocdecAv1SegmentationStruct}
  RocdecAv1FilmGrainStruct: {typedef: _RocdecAv1FilmGrainStruct}
  RocdecAv1WarpedMotionParams: {typedef: _RocdecAv1WarpedMotionParams}
  RocdecVp9SegmentParameter: {typedef: _RocdecVp9SegmentParameter}
  RocdecSeiMessage: {typedef: _RocdecSeiMessage}
  _RocdecMpeg2QMatrix:
    size: 272
    align: 4
    struct:
      - {field: int32_t load_intra_quantiser_matrix, offset: 0}
      - {field: int32_t load_non_intra_quantiser_matrix, offset: 4}
      - {field: int32_t load_chroma_intra_quantiser_matrix, offset: 8}
      - {field: int32_t load_chroma_non_intra_quantiser_matrix, offset: 12}
      - {field: "uint8_t intra_quantiser_matrix[64]", offset: 16}
      - {field: "uint8_t non_intra_quantiser_matrix[64]", offset: 80}
      - {field: "uint8_t chroma_intra_quantiser_matrix[64]", offset: 144}
      - {field: "uint8_t chroma_non_intra_quantiser_matrix[64]", offset: 208}
  _RocdecAvcPicture:
    size: 36
    align: 4
    struct:
      - {field: int pic_idx, offset: 0}
      - {field: uint32_t frame_idx, offset: 4}
      - {field: uint32_t flags, offset: 8}
      - {field: int32_t top_field_order_cnt, offset: 12}
      - {field: int32_t bottom_field_order_cnt, offset: 16}
      - {field: "uint32_t reserved[4]", offset: 20}
  _RocdecHevcPicture:
    size: 28
    align: 4
    struct:
      - {field: int pic_idx, offset: 0}
      - {field: int poc, offset: 4}
      - {field: uint32_t flags, offset: 8}
      - {field: "uint32_t reserved[4]", offset: 12}
  _RocdecAv1SegmentationStruct:
    size: 156
    align: 4
    struct:
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: segment_info_fields
        align: 4
        offset: 0
      - {field: "int16_t feature_data[8][8]", offset: 4}
      - {field: "uint8_t feature_mask[8]", offset: 132}
      - {field: "uint32_t reserved[4]", offset: 140}
  _RocdecAv1FilmGrainStruct:
    size: 176
    align: 4
    struct:
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[4]"}
            name: bits
            align: 4
          - {field: uint32_t value}
        name: film_grain_info_fields
        align: 4
        offset: 0
      - {field: uint16_t grain_seed, offset: 4}
      - {field: uint8_t num_y_points, offset: 6}
      - {field: "uint8_t point_y_value[14]", offset: 7}
      - {field: "uint8_t point_y_scaling[14]", offset: 21}
      - {field: uint8_t num_cb_points, offset: 35}
      - {field: "uint8_t point_cb_value[10]", offset: 36}
      - {field: "uint8_t point_cb_scaling[10]", offset: 46}
      - {field: uint8_t num_cr_points, offset: 56}
      - {field: "uint8_t point_cr_value[10]", offset: 57}
      - {field: "uint8_t point_cr_scaling[10]", offset: 67}
      - {field: "int8_t ar_coeffs_y[24]", offset: 77}
      - {field: "int8_t ar_coeffs_cb[25]", offset: 101}
      - {field: "int8_t ar_coeffs_cr[25]", offset: 126}
      - {field: uint8_t cb_mult, offset: 151}
      - {field: uint8_t cb_luma_mult, offset: 152}
      - {field: uint16_t cb_offset, offset: 154}
      - {field: uint8_t cr_mult, offset: 156}
      - {field: uint8_t cr_luma_mult, offset: 157}
      - {field: uint16_t cr_offset, offset: 158}
      - {field: "uint32_t reserved[4]", offset: 160}
  _RocdecAv1WarpedMotionParams:
    size: 56
    align: 4
    struct:
      - {field: RocdecAv1TransformationType wmtype, offset: 0}
      - {field: "int32_t wmmat[8]", offset: 4}
      - {field: uint8_t invalid, offset: 36}
      - {field: "uint32_t reserved[4]", offset: 40}
  _RocdecVp9SegmentParameter:
    size: 36
    align: 4
    struct:
      - union:
          - struct:
              - {field: "uint8_t _bitfield_1[1]"}
              - {field: uint8_t __bindgen_padding_0}
            name: fields
            align: 2
          - {field: uint16_t value}
        name: segment_flags
        align: 2
        offset: 0
      - {field: "uint8_t filter_level[4][2]", offset: 2}
      - {field: int16_t luma_ac_quant_scale, offset: 10}
      - {field: int16_t luma_dc_quant_scale, offset: 12}
      - {field: int16_t chroma_ac_quant_scale, offset: 14}
      - {field: int16_t chroma_dc_quant_scale, offset: 16}
      - {field: "uint32_t va_reserved[4]", offset: 20}
  _RocdecSeiMessage:
    size: 8
    align: 4
    struct:
      - {field: uint8_t sei_message_type, offset: 0}
      - {field: "uint8_t reserved[3]", offset: 1}
      - {field: uint32_t sei_message_size, offset: 4}
  RocdecAv1TransformationType:
    underlying: unsigned int
    enum:
      - RocdecAv1TransformationIdentity = 0
      - RocdecAv1TransformationTranslation = 1
      - RocdecAv1TransformationRotzoom = 2
      - RocdecAv1TransformationAffine = 3
      - RocdecAv1TransformationCount = 4

# yaml-language-server: $schema=../schema.json
# What the headers say. `roctap-gen import` adds to this file, and keeps comments.
format: 1
releases:
  - name: "7.0.0"
    tables:
      CORE: {major: 0, step: 0, size: 80}
tables:
  CORE:
    operations:
      rocJpegStreamCreate: 0
      rocJpegStreamParse: 1
      rocJpegStreamDestroy: 2
      rocJpegCreate: 3
      rocJpegDestroy: 4
      rocJpegGetImageInfo: 5
      rocJpegDecode: 6
      rocJpegDecodeBatched: 7
      rocJpegGetErrorName: 8
    layouts:
      - slots:
          rocJpegStreamCreate: 8
          rocJpegStreamParse: 16
          rocJpegStreamDestroy: 24
          rocJpegCreate: 32
          rocJpegDestroy: 40
          rocJpegGetImageInfo: 48
          rocJpegDecode: 56
          rocJpegDecodeBatched: 64
          rocJpegGetErrorName: 72
functions:
  rocJpegStreamCreate:
    returns: RocJpegStatus
    params:
      - RocJpegStreamHandle *jpeg_stream_handle
    member: pfn_rocjpeg_stream_create
  rocJpegStreamParse:
    returns: RocJpegStatus
    params:
      - const unsigned char *data
      - size_t length
      - RocJpegStreamHandle jpeg_stream_handle
    member: pfn_rocjpeg_stream_parse
  rocJpegStreamDestroy:
    returns: RocJpegStatus
    params:
      - RocJpegStreamHandle jpeg_stream_handle
    member: pfn_rocjpeg_stream_destroy
  rocJpegCreate:
    returns: RocJpegStatus
    params:
      - RocJpegBackend backend
      - int device_id
      - RocJpegHandle *handle
    member: pfn_rocjpeg_create
  rocJpegDestroy:
    returns: RocJpegStatus
    params:
      - RocJpegHandle handle
    member: pfn_rocjpeg_destroy
  rocJpegGetImageInfo:
    returns: RocJpegStatus
    params:
      - RocJpegHandle handle
      - RocJpegStreamHandle jpeg_stream_handle
      - uint8_t *num_components
      - RocJpegChromaSubsampling *subsampling
      - uint32_t *widths
      - uint32_t *heights
    member: pfn_rocjpeg_get_image_info
  rocJpegDecode:
    returns: RocJpegStatus
    params:
      - RocJpegHandle handle
      - RocJpegStreamHandle jpeg_stream_handle
      - const RocJpegDecodeParams *decode_params
      - RocJpegImage *destination
    member: pfn_rocjpeg_decode
  rocJpegDecodeBatched:
    returns: RocJpegStatus
    params:
      - RocJpegHandle handle
      - RocJpegStreamHandle *jpeg_stream_handles
      - int batch_size
      - const RocJpegDecodeParams *decode_params
      - RocJpegImage *destinations
    member: pfn_rocjpeg_decode_batched
  rocJpegGetErrorName:
    returns: const char *
    params:
      - RocJpegStatus rocjpeg_status
    member: pfn_rocjpeg_get_error_name
types:
  RocJpegStreamHandle: {typedef: void *}
  RocJpegStatus:
    underlying: int
    enum:
      - ROCJPEG_STATUS_SUCCESS = 0
      - ROCJPEG_STATUS_NOT_INITIALIZED = -1
      - ROCJPEG_STATUS_INVALID_PARAMETER = -2
      - ROCJPEG_STATUS_BAD_JPEG = -3
      - ROCJPEG_STATUS_JPEG_NOT_SUPPORTED = -4
      - ROCJPEG_STATUS_OUTOF_MEMORY = -5
      - ROCJPEG_STATUS_EXECUTION_FAILED = -6
      - ROCJPEG_STATUS_ARCH_MISMATCH = -7
      - ROCJPEG_STATUS_INTERNAL_ERROR = -8
      - ROCJPEG_STATUS_IMPLEMENTATION_NOT_SUPPORTED = -9
      - ROCJPEG_STATUS_HW_JPEG_DECODER_NOT_SUPPORTED = -10
      - ROCJPEG_STATUS_RUNTIME_ERROR = -11
      - ROCJPEG_STATUS_NOT_IMPLEMENTED = -12
  RocJpegBackend:
    underlying: unsigned int
    enum:
      - ROCJPEG_BACKEND_HARDWARE = 0
      - ROCJPEG_BACKEND_HYBRID = 1
  RocJpegHandle: {typedef: void *}
  RocJpegChromaSubsampling:
    underlying: int
    enum:
      - ROCJPEG_CSS_444 = 0
      - ROCJPEG_CSS_440 = 1
      - ROCJPEG_CSS_422 = 2
      - ROCJPEG_CSS_420 = 3
      - ROCJPEG_CSS_411 = 4
      - ROCJPEG_CSS_400 = 5
      - ROCJPEG_CSS_UNKNOWN = -1
  RocJpegDecodeParams:
    size: 20
    align: 4
    struct:
      - {field: RocJpegOutputFormat output_format, offset: 0}
      - struct:
          - {field: int16_t left, offset: 0}
          - {field: int16_t top, offset: 2}
          - {field: int16_t right, offset: 4}
          - {field: int16_t bottom, offset: 6}
        name: crop_rectangle
        align: 2
        offset: 4
      - struct:
          - {field: uint32_t width, offset: 0}
          - {field: uint32_t height, offset: 4}
        name: target_dimension
        align: 4
        offset: 12
  RocJpegImage:
    size: 48
    align: 8
    struct:
      - {field: "uint8_t *channel[4]", offset: 0}
      - {field: "uint32_t pitch[4]", offset: 32}
  RocJpegOutputFormat:
    underlying: unsigned int
    enum:
      - ROCJPEG_OUTPUT_NATIVE = 0
      - ROCJPEG_OUTPUT_YUV_PLANAR = 1
      - ROCJPEG_OUTPUT_Y = 2
      - ROCJPEG_OUTPUT_RGB = 3
      - ROCJPEG_OUTPUT_RGB_PLANAR = 4
      - ROCJPEG_OUTPUT_FORMAT_MAX = 5

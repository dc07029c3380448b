# yaml-language-server: $schema=../schema.json
# What people decided about rocJPEG's functions and types.
format: 1

types:
  RocJpegStatus: {success: [ROCJPEG_STATUS_SUCCESS]}

functions:
  rocJpegCreate: {out: [handle]}
  rocJpegGetImageInfo: {out: [num_components, subsampling]}
  rocJpegStreamCreate: {out: [jpeg_stream_handle]}

format: 1
header: rocprofiler-sdk/buffer.h
headers:
  rocprofiler-sdk/buffer.h:
    doc: "Buffers, which gather records and hand them over in batches."

types:
  rocprofiler_buffer_tracing_cb_t:
    doc: "Receives a batch of records on one of the SDK's threads. They last until it returns. drop_count is the total so far."
    typedef: "void (*)(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer_id, rocprofiler_record_header_t **headers, size_t num_headers, void *data, uint64_t drop_count)"

functions:
  rocprofiler_create_buffer:
    doc: "Makes a buffer of size bytes, rounded up to a page. Its callback runs whenever watermark bytes have gathered. Only while tools initialize."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context
      - size_t size
      - size_t watermark
      - rocprofiler_buffer_policy_t policy
      - rocprofiler_buffer_tracing_cb_t callback
      - void *callback_data
      - rocprofiler_buffer_id_t *buffer_id
  rocprofiler_destroy_buffer:
    doc: "Delivers the pending records, then takes no more."
    returns: rocprofiler_status_t
    params: [rocprofiler_buffer_id_t buffer_id]
  rocprofiler_flush_buffer:
    doc: Returns when the callback has had every record written so far.
    returns: rocprofiler_status_t
    params: [rocprofiler_buffer_id_t buffer_id]

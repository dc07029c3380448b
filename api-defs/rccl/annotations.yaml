# yaml-language-server: $schema=../schema.json
# What people decided about RCCL's functions and types.
format: 1

types:
  ncclResult_t: {success: [ncclSuccess, ncclInProgress]}
  ncclDataType_t:
    element_bytes:
      {ncclInt8: 1, ncclUint8: 1, ncclInt32: 4, ncclUint32: 4, ncclInt64: 8, ncclUint64: 8, ncclFloat16: 2,
       ncclFloat32: 4, ncclFloat64: 8, ncclBfloat16: 2, ncclFloat8e4m3: 1, ncclFloat8e5m2: 1}
  ncclWindow_t: {since: 2027}
  # It is an int, which not every release's header defines.
  mscclAlgoHandle_t: {in_c: private}

# An amount is what one rank passes as its count. For a gather or a scatter, that is the share of one rank.
functions:
  ncclAllGather: {collective: {count: sendcount, type: datatype}}
  ncclAllReduce: {collective: {count: count, type: datatype}}
  ncclAllReduceWithBias: {collective: {count: count, type: datatype}}
  ncclAllToAll: {collective: {count: count, type: datatype}}
  # Its counts are in arrays.
  ncclAllToAllv: {collective: {}}
  ncclBroadcast: {collective: {count: count, type: datatype}}
  ncclGather: {collective: {count: sendcount, type: datatype}}
  ncclRecv: {collective: {count: count, type: datatype}}
  ncclReduce: {collective: {count: count, type: datatype}}
  ncclReduceScatter: {collective: {count: recvcount, type: datatype}}
  ncclScatter: {collective: {count: recvcount, type: datatype}}
  ncclSend: {collective: {count: count, type: datatype}}
  mscclRunAlgo: {collective: {count: count, type: dataType}}
  ncclGroupStart: {grouping: begins}
  ncclGroupEnd: {grouping: ends}

  mscclLoadAlgo: {text: [mscclAlgoFilePath], out: [mscclAlgoHandle]}
  ncclCommCount: {out: [count]}
  ncclCommCuDevice: {out: [devid]}
  ncclCommGetAsyncError: {out: [asyncError]}
  ncclCommInitRank: {out: [newcomm]}
  ncclCommUserRank: {out: [rank]}
  ncclGetVersion: {out: [version]}
  ncclMemAlloc: {out: [ptr]}

# yaml-language-server: $schema=../schema.json
# What the headers say. `roctap-gen import` adds to this file, and keeps comments.
format: 1
releases:
  - name: "7.2.4"
    level: 2027
    tables:
      Rccl: {major: 0, step: 0, size: 336}
tables:
  Rccl:
    operations:
      ncclAllGather: 0
      ncclAllReduce: 1
      ncclAllToAll: 2
      ncclAllToAllv: 3
      ncclBroadcast: 4
      ncclGather: 5
      ncclReduce: 6
      ncclReduceScatter: 7
      ncclScatter: 8
      ncclSend: 9
      ncclRecv: 10
      ncclRedOpCreatePreMulSum: 11
      ncclRedOpDestroy: 12
      ncclGroupStart: 13
      ncclGroupEnd: 14
      ncclGetVersion: 15
      ncclGetUniqueId: 16
      ncclCommInitRank: 17
      ncclCommInitAll: 18
      ncclCommInitRankConfig: 19
      ncclCommFinalize: 20
      ncclCommDestroy: 21
      ncclCommAbort: 22
      ncclCommSplit: 23
      ncclGetErrorString: 24
      ncclGetLastError: 25
      ncclCommGetAsyncError: 26
      ncclCommCount: 27
      ncclCommCuDevice: 28
      ncclCommUserRank: 29
      ncclMemAlloc: 30
      ncclMemFree: 31
      mscclLoadAlgo: 32
      mscclRunAlgo: 33
      mscclUnloadAlgo: 34
      ncclCommRegister: 35
      ncclCommDeregister: 36
      ncclAllReduceWithBias: 37
      ncclCommShrink: 38
      ncclCommWindowRegister: 39
      ncclCommWindowDeregister: 40
    layouts:
      - slots:
          ncclAllGather: 8
          ncclAllReduce: 16
          ncclAllToAll: 24
          ncclAllToAllv: 32
          ncclBroadcast: 40
          ncclGather: 48
          ncclReduce: 56
          ncclReduceScatter: 64
          ncclScatter: 72
          ncclSend: 80
          ncclRecv: 88
          ncclRedOpCreatePreMulSum: 96
          ncclRedOpDestroy: 104
          ncclGroupStart: 112
          ncclGroupEnd: 120
          ncclGetVersion: 128
          ncclGetUniqueId: 136
          ncclCommInitRank: 144
          ncclCommInitAll: 152
          ncclCommInitRankConfig: 160
          ncclCommFinalize: 168
          ncclCommDestroy: 176
          ncclCommAbort: 184
          ncclCommSplit: 192
          ncclGetErrorString: 200
          ncclGetLastError: 208
          ncclCommGetAsyncError: 216
          ncclCommCount: 224
          ncclCommCuDevice: 232
          ncclCommUserRank: 240
          ncclMemAlloc: 248
          ncclMemFree: 256
          mscclLoadAlgo: 264
          mscclRunAlgo: 272
          mscclUnloadAlgo: 280
          ncclCommRegister: 288
          ncclCommDeregister: 296
          ncclAllReduceWithBias: 304
          ncclCommShrink: 312
          ncclCommWindowRegister: 320
          ncclCommWindowDeregister: 328
functions:
  ncclAllGather:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t sendcount
      - ncclDataType_t datatype
      - ncclComm_t comm
      - hipStream_t stream
  ncclAllReduce:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t count
      - ncclDataType_t datatype
      - ncclRedOp_t op
      - ncclComm *comm
      - hipStream_t stream
  ncclAllToAll:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t count
      - ncclDataType_t datatype
      - ncclComm_t comm
      - hipStream_t stream
  ncclAllToAllv:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - const size_t *sendcounts
      - const size_t *sdispls
      - void *recvbuff
      - const size_t *recvcounts
      - const size_t *rdispls
      - ncclDataType_t datatype
      - ncclComm_t comm
      - hipStream_t stream
  ncclBroadcast:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t count
      - ncclDataType_t datatype
      - int root
      - ncclComm_t comm
      - hipStream_t stream
  ncclGather:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t sendcount
      - ncclDataType_t datatype
      - int root
      - ncclComm_t comm
      - hipStream_t stream
  ncclReduce:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t count
      - ncclDataType_t datatype
      - ncclRedOp_t op
      - int root
      - ncclComm_t comm
      - hipStream_t stream
  ncclReduceScatter:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t recvcount
      - ncclDataType_t datatype
      - ncclRedOp_t op
      - ncclComm *comm
      - hipStream_t stream
  ncclScatter:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t recvcount
      - ncclDataType_t datatype
      - int root
      - ncclComm_t comm
      - hipStream_t stream
  ncclSend:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - size_t count
      - ncclDataType_t datatype
      - int peer
      - ncclComm_t comm
      - hipStream_t stream
  ncclRecv:
    returns: ncclResult_t
    params:
      - void *recvbuff
      - size_t count
      - ncclDataType_t datatype
      - int peer
      - ncclComm_t comm
      - hipStream_t stream
  ncclRedOpCreatePreMulSum:
    returns: ncclResult_t
    params:
      - ncclRedOp_t *op
      - void *scalar
      - ncclDataType_t datatype
      - ncclScalarResidence_t residence
      - ncclComm_t comm
  ncclRedOpDestroy:
    returns: ncclResult_t
    params:
      - ncclRedOp_t op
      - ncclComm_t comm
  ncclGroupStart:
    returns: ncclResult_t
    params: []
  ncclGroupEnd:
    returns: ncclResult_t
    params: []
  ncclGetVersion:
    returns: ncclResult_t
    params:
      - int *version
  ncclGetUniqueId:
    returns: ncclResult_t
    params:
      - ncclUniqueId *out
  ncclCommInitRank:
    returns: ncclResult_t
    params:
      - ncclComm_t *newcomm
      - int nranks
      - ncclUniqueId commId
      - int myrank
  ncclCommInitAll:
    returns: ncclResult_t
    params:
      - ncclComm_t *comms
      - int ndev
      - const int *devlist
  ncclCommInitRankConfig:
    returns: ncclResult_t
    params:
      - ncclComm_t *comm
      - int nranks
      - ncclUniqueId commId
      - int myrank
      - ncclConfig_t *config
  ncclCommFinalize:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
  ncclCommDestroy:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
  ncclCommAbort:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
  ncclCommSplit:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - int color
      - int key
      - ncclComm_t *newcomm
      - ncclConfig_t *config
  ncclGetErrorString:
    returns: const char *
    params:
      - ncclResult_t code
  ncclGetLastError:
    returns: const char *
    params:
      - ncclComm_t comm
  ncclCommGetAsyncError:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - ncclResult_t *asyncError
  ncclCommCount:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - int *count
  ncclCommCuDevice:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - int *devid
  ncclCommUserRank:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - int *rank
  ncclMemAlloc:
    returns: ncclResult_t
    params:
      - void **ptr
      - size_t size
  ncclMemFree:
    returns: ncclResult_t
    params:
      - void *ptr
  mscclLoadAlgo:
    returns: ncclResult_t
    params:
      - const char *mscclAlgoFilePath
      - mscclAlgoHandle_t *mscclAlgoHandle
      - int rank
  mscclRunAlgo:
    returns: ncclResult_t
    params:
      - const void *sendBuff
      - const size_t *sendCounts
      - const size_t *sDisPls
      - void *recvBuff
      - const size_t *recvCounts
      - const size_t *rDisPls
      - size_t count
      - ncclDataType_t dataType
      - int root
      - int peer
      - ncclRedOp_t op
      - mscclAlgoHandle_t mscclAlgoHandle
      - ncclComm_t comm
      - hipStream_t stream
  mscclUnloadAlgo:
    returns: ncclResult_t
    params:
      - mscclAlgoHandle_t mscclAlgoHandle
  ncclCommRegister:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - void *buff
      - size_t size
      - void **handle
  ncclCommDeregister:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - void *handle
  ncclAllReduceWithBias:
    returns: ncclResult_t
    params:
      - const void *sendbuff
      - void *recvbuff
      - size_t count
      - ncclDataType_t datatype
      - ncclRedOp_t op
      - ncclComm *comm
      - hipStream_t stream
      - const void *acc
  ncclCommShrink:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - int *excludeRanksList
      - int excludeRanksCount
      - ncclComm_t *newcomm
      - ncclConfig_t *config
      - int shrinkFlags
  ncclCommWindowRegister:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - void *buff
      - size_t size
      - ncclWindow_t *win
      - int winFlags
  ncclCommWindowDeregister:
    returns: ncclResult_t
    params:
      - ncclComm_t comm
      - ncclWindow_t win
types:
  ncclDataType_t:
    underlying: unsigned int
    enum:
      - ncclInt8 = 0
      - ncclChar = 0
      - ncclUint8 = 1
      - ncclInt32 = 2
      - ncclInt = 2
      - ncclUint32 = 3
      - ncclInt64 = 4
      - ncclUint64 = 5
      - ncclFloat16 = 6
      - ncclHalf = 6
      - ncclFloat32 = 7
      - ncclFloat = 7
      - ncclFloat64 = 8
      - ncclDouble = 8
      - ncclBfloat16 = 9
      - ncclFloat8e4m3 = 10
      - ncclFloat8e5m2 = 11
      - ncclNumTypes = 12
  ncclComm_t: {typedef: ncclComm *}
  ncclResult_t:
    underlying: unsigned int
    enum:
      - ncclSuccess = 0
      - ncclUnhandledCudaError = 1
      - ncclSystemError = 2
      - ncclInternalError = 3
      - ncclInvalidArgument = 4
      - ncclInvalidUsage = 5
      - ncclRemoteError = 6
      - ncclInProgress = 7
      - ncclNumResults = 8
  ncclRedOp_t:
    underlying: unsigned int
    enum:
      - ncclSum = 0
      - ncclProd = 1
      - ncclMax = 2
      - ncclMin = 3
      - ncclAvg = 4
      - ncclNumOps = 5
      - ncclMaxRedOp = 2147483647
  ncclComm: {opaque: true, in_c: struct}
  ncclScalarResidence_t:
    underlying: unsigned int
    enum:
      - ncclScalarDevice = 0
      - ncclScalarHostImmediate = 1
  ncclUniqueId:
    size: 128
    align: 1
    struct:
      - {field: "char internal[128]", offset: 0}
  ncclConfig_t: {typedef: ncclConfig_v22700}
  mscclAlgoHandle_t: {typedef: int}
  ncclWindow_t: {typedef: ncclWindow *}
  ncclConfig_v22700:
    size: 72
    align: 8
    struct:
      - {field: size_t size, offset: 0}
      - {field: unsigned int magic, offset: 8}
      - {field: unsigned int version, offset: 12}
      - {field: int blocking, offset: 16}
      - {field: int cgaClusterSize, offset: 20}
      - {field: int minCTAs, offset: 24}
      - {field: int maxCTAs, offset: 28}
      - {field: const char *netName, offset: 32}
      - {field: int splitShare, offset: 40}
      - {field: int trafficClass, offset: 44}
      - {field: const char *commName, offset: 48}
      - {field: int collnetEnable, offset: 56}
      - {field: int CTAPolicy, offset: 60}
      - {field: int shrinkShare, offset: 64}
      - {field: int nvlsCTAs, offset: 68}
  ncclWindow: {opaque: true}

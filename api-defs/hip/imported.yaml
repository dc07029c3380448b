# yaml-language-server: $schema=../schema.json
# What the headers say. `roctap-gen import` adds to this file, and keeps comments.
format: 1
releases:
  - name: "7.2.4"
    level: 7002
    tables:
      Compiler: {major: 0, step: 0, size: 80}
      Runtime: {major: 0, step: 18, size: 4056}
  - name: "6.4.3"
    level: 6004
    tables:
      Compiler: {major: 0, step: 0, size: 80}
      Runtime: {major: 0, step: 10, size: 3800}
  - name: "6.2.2"
    level: 6002
    tables:
      Compiler: {major: 0, step: 0, size: 80}
      Runtime: {major: 0, step: 3, size: 3624}
  - name: "6.1.2"
    level: 6001
    tables:
      Compiler: {major: 0, step: 0, size: 80}
      Runtime: {major: 0, step: 0, size: 3504}
  - name: step-25
    level: 7001
    tables:
      Compiler: {major: 0, step: 0, size: 80}
      Runtime: {major: 0, step: 25, size: 4144}
tables:
  Compiler:
    operations:
      __hipPopCallConfiguration: 0
      __hipPushCallConfiguration: 1
      __hipRegisterFatBinary: 2
      __hipRegisterFunction: 3
      __hipRegisterManagedVar: 4
      __hipRegisterSurface: 5
      __hipRegisterTexture: 6
      __hipRegisterVar: 7
      __hipUnregisterFatBinary: 8
    layouts:
      - slots:
          __hipPopCallConfiguration: 8
          __hipPushCallConfiguration: 16
          __hipRegisterFatBinary: 24
          __hipRegisterFunction: 32
          __hipRegisterManagedVar: 40
          __hipRegisterSurface: 48
          __hipRegisterTexture: 56
          __hipRegisterVar: 64
          __hipUnregisterFatBinary: 72
  Runtime:
    operations:
      hipApiName: 0
      hipArray3DCreate: 1
      hipArray3DGetDescriptor: 2
      hipArrayCreate: 3
      hipArrayDestroy: 4
      hipArrayGetDescriptor: 5
      hipArrayGetInfo: 6
      hipBindTexture: 7
      hipBindTexture2D: 8
      hipBindTextureToArray: 9
      hipBindTextureToMipmappedArray: 10
      hipChooseDevice: 11
      hipChooseDeviceR0000: 12
      hipConfigureCall: 13
      hipCreateSurfaceObject: 14
      hipCreateTextureObject: 15
      hipCtxCreate: 16
      hipCtxDestroy: 17
      hipCtxDisablePeerAccess: 18
      hipCtxEnablePeerAccess: 19
      hipCtxGetApiVersion: 20
      hipCtxGetCacheConfig: 21
      hipCtxGetCurrent: 22
      hipCtxGetDevice: 23
      hipCtxGetFlags: 24
      hipCtxGetSharedMemConfig: 25
      hipCtxPopCurrent: 26
      hipCtxPushCurrent: 27
      hipCtxSetCacheConfig: 28
      hipCtxSetCurrent: 29
      hipCtxSetSharedMemConfig: 30
      hipCtxSynchronize: 31
      hipDestroyExternalMemory: 32
      hipDestroyExternalSemaphore: 33
      hipDestroySurfaceObject: 34
      hipDestroyTextureObject: 35
      hipDeviceCanAccessPeer: 36
      hipDeviceComputeCapability: 37
      hipDeviceDisablePeerAccess: 38
      hipDeviceEnablePeerAccess: 39
      hipDeviceGet: 40
      hipDeviceGetAttribute: 41
      hipDeviceGetByPCIBusId: 42
      hipDeviceGetCacheConfig: 43
      hipDeviceGetDefaultMemPool: 44
      hipDeviceGetGraphMemAttribute: 45
      hipDeviceGetLimit: 46
      hipDeviceGetMemPool: 47
      hipDeviceGetName: 48
      hipDeviceGetP2PAttribute: 49
      hipDeviceGetPCIBusId: 50
      hipDeviceGetSharedMemConfig: 51
      hipDeviceGetStreamPriorityRange: 52
      hipDeviceGetUuid: 53
      hipDeviceGraphMemTrim: 54
      hipDevicePrimaryCtxGetState: 55
      hipDevicePrimaryCtxRelease: 56
      hipDevicePrimaryCtxReset: 57
      hipDevicePrimaryCtxRetain: 58
      hipDevicePrimaryCtxSetFlags: 59
      hipDeviceReset: 60
      hipDeviceSetCacheConfig: 61
      hipDeviceSetGraphMemAttribute: 62
      hipDeviceSetLimit: 63
      hipDeviceSetMemPool: 64
      hipDeviceSetSharedMemConfig: 65
      hipDeviceSynchronize: 66
      hipDeviceTotalMem: 67
      hipDriverGetVersion: 68
      hipDrvGetErrorName: 69
      hipDrvGetErrorString: 70
      hipDrvGraphAddMemcpyNode: 71
      hipDrvMemcpy2DUnaligned: 72
      hipDrvMemcpy3D: 73
      hipDrvMemcpy3DAsync: 74
      hipDrvPointerGetAttributes: 75
      hipEventCreate: 76
      hipEventCreateWithFlags: 77
      hipEventDestroy: 78
      hipEventElapsedTime: 79
      hipEventQuery: 80
      hipEventRecord: 81
      hipEventSynchronize: 82
      hipExtGetLinkTypeAndHopCount: 83
      hipExtLaunchKernel: 84
      hipExtLaunchMultiKernelMultiDevice: 85
      hipExtMallocWithFlags: 86
      hipExtStreamCreateWithCUMask: 87
      hipExtStreamGetCUMask: 88
      hipExternalMemoryGetMappedBuffer: 89
      hipFree: 90
      hipFreeArray: 91
      hipFreeAsync: 92
      hipFreeHost: 93
      hipFreeMipmappedArray: 94
      hipFuncGetAttribute: 95
      hipFuncGetAttributes: 96
      hipFuncSetAttribute: 97
      hipFuncSetCacheConfig: 98
      hipFuncSetSharedMemConfig: 99
      hipGLGetDevices: 100
      hipGetChannelDesc: 101
      hipGetDevice: 102
      hipGetDeviceCount: 103
      hipGetDeviceFlags: 104
      hipGetDevicePropertiesR0600: 105
      hipGetDevicePropertiesR0000: 106
      hipGetErrorName: 107
      hipGetErrorString: 108
      hipGetLastError: 109
      hipGetMipmappedArrayLevel: 110
      hipGetSymbolAddress: 111
      hipGetSymbolSize: 112
      hipGetTextureAlignmentOffset: 113
      hipGetTextureObjectResourceDesc: 114
      hipGetTextureObjectResourceViewDesc: 115
      hipGetTextureObjectTextureDesc: 116
      hipGetTextureReference: 117
      hipGraphAddChildGraphNode: 118
      hipGraphAddDependencies: 119
      hipGraphAddEmptyNode: 120
      hipGraphAddEventRecordNode: 121
      hipGraphAddEventWaitNode: 122
      hipGraphAddHostNode: 123
      hipGraphAddKernelNode: 124
      hipGraphAddMemAllocNode: 125
      hipGraphAddMemFreeNode: 126
      hipGraphAddMemcpyNode: 127
      hipGraphAddMemcpyNode1D: 128
      hipGraphAddMemcpyNodeFromSymbol: 129
      hipGraphAddMemcpyNodeToSymbol: 130
      hipGraphAddMemsetNode: 131
      hipGraphChildGraphNodeGetGraph: 132
      hipGraphClone: 133
      hipGraphCreate: 134
      hipGraphDebugDotPrint: 135
      hipGraphDestroy: 136
      hipGraphDestroyNode: 137
      hipGraphEventRecordNodeGetEvent: 138
      hipGraphEventRecordNodeSetEvent: 139
      hipGraphEventWaitNodeGetEvent: 140
      hipGraphEventWaitNodeSetEvent: 141
      hipGraphExecChildGraphNodeSetParams: 142
      hipGraphExecDestroy: 143
      hipGraphExecEventRecordNodeSetEvent: 144
      hipGraphExecEventWaitNodeSetEvent: 145
      hipGraphExecHostNodeSetParams: 146
      hipGraphExecKernelNodeSetParams: 147
      hipGraphExecMemcpyNodeSetParams: 148
      hipGraphExecMemcpyNodeSetParams1D: 149
      hipGraphExecMemcpyNodeSetParamsFromSymbol: 150
      hipGraphExecMemcpyNodeSetParamsToSymbol: 151
      hipGraphExecMemsetNodeSetParams: 152
      hipGraphExecUpdate: 153
      hipGraphGetEdges: 154
      hipGraphGetNodes: 155
      hipGraphGetRootNodes: 156
      hipGraphHostNodeGetParams: 157
      hipGraphHostNodeSetParams: 158
      hipGraphInstantiate: 159
      hipGraphInstantiateWithFlags: 160
      hipGraphKernelNodeCopyAttributes: 161
      hipGraphKernelNodeGetAttribute: 162
      hipGraphKernelNodeGetParams: 163
      hipGraphKernelNodeSetAttribute: 164
      hipGraphKernelNodeSetParams: 165
      hipGraphLaunch: 166
      hipGraphMemAllocNodeGetParams: 167
      hipGraphMemFreeNodeGetParams: 168
      hipGraphMemcpyNodeGetParams: 169
      hipGraphMemcpyNodeSetParams: 170
      hipGraphMemcpyNodeSetParams1D: 171
      hipGraphMemcpyNodeSetParamsFromSymbol: 172
      hipGraphMemcpyNodeSetParamsToSymbol: 173
      hipGraphMemsetNodeGetParams: 174
      hipGraphMemsetNodeSetParams: 175
      hipGraphNodeFindInClone: 176
      hipGraphNodeGetDependencies: 177
      hipGraphNodeGetDependentNodes: 178
      hipGraphNodeGetEnabled: 179
      hipGraphNodeGetType: 180
      hipGraphNodeSetEnabled: 181
      hipGraphReleaseUserObject: 182
      hipGraphRemoveDependencies: 183
      hipGraphRetainUserObject: 184
      hipGraphUpload: 185
      hipGraphicsGLRegisterBuffer: 186
      hipGraphicsGLRegisterImage: 187
      hipGraphicsMapResources: 188
      hipGraphicsResourceGetMappedPointer: 189
      hipGraphicsSubResourceGetMappedArray: 190
      hipGraphicsUnmapResources: 191
      hipGraphicsUnregisterResource: 192
      hipHostAlloc: 193
      hipHostFree: 194
      hipHostGetDevicePointer: 195
      hipHostGetFlags: 196
      hipHostMalloc: 197
      hipHostRegister: 198
      hipHostUnregister: 199
      hipImportExternalMemory: 200
      hipImportExternalSemaphore: 201
      hipInit: 202
      hipIpcCloseMemHandle: 203
      hipIpcGetEventHandle: 204
      hipIpcGetMemHandle: 205
      hipIpcOpenEventHandle: 206
      hipIpcOpenMemHandle: 207
      hipKernelNameRef: 208
      hipKernelNameRefByPtr: 209
      hipLaunchByPtr: 210
      hipLaunchCooperativeKernel: 211
      hipLaunchCooperativeKernelMultiDevice: 212
      hipLaunchHostFunc: 213
      hipLaunchKernel: 214
      hipMalloc: 215
      hipMalloc3D: 216
      hipMalloc3DArray: 217
      hipMallocArray: 218
      hipMallocAsync: 219
      hipMallocFromPoolAsync: 220
      hipMallocHost: 221
      hipMallocManaged: 222
      hipMallocMipmappedArray: 223
      hipMallocPitch: 224
      hipMemAddressFree: 225
      hipMemAddressReserve: 226
      hipMemAdvise: 227
      hipMemAllocHost: 228
      hipMemAllocPitch: 229
      hipMemCreate: 230
      hipMemExportToShareableHandle: 231
      hipMemGetAccess: 232
      hipMemGetAddressRange: 233
      hipMemGetAllocationGranularity: 234
      hipMemGetAllocationPropertiesFromHandle: 235
      hipMemGetInfo: 236
      hipMemImportFromShareableHandle: 237
      hipMemMap: 238
      hipMemMapArrayAsync: 239
      hipMemPoolCreate: 240
      hipMemPoolDestroy: 241
      hipMemPoolExportPointer: 242
      hipMemPoolExportToShareableHandle: 243
      hipMemPoolGetAccess: 244
      hipMemPoolGetAttribute: 245
      hipMemPoolImportFromShareableHandle: 246
      hipMemPoolImportPointer: 247
      hipMemPoolSetAccess: 248
      hipMemPoolSetAttribute: 249
      hipMemPoolTrimTo: 250
      hipMemPrefetchAsync: 251
      hipMemPtrGetInfo: 252
      hipMemRangeGetAttribute: 253
      hipMemRangeGetAttributes: 254
      hipMemRelease: 255
      hipMemRetainAllocationHandle: 256
      hipMemSetAccess: 257
      hipMemUnmap: 258
      hipMemcpy: 259
      hipMemcpy2D: 260
      hipMemcpy2DAsync: 261
      hipMemcpy2DFromArray: 262
      hipMemcpy2DFromArrayAsync: 263
      hipMemcpy2DToArray: 264
      hipMemcpy2DToArrayAsync: 265
      hipMemcpy3D: 266
      hipMemcpy3DAsync: 267
      hipMemcpyAsync: 268
      hipMemcpyAtoH: 269
      hipMemcpyDtoD: 270
      hipMemcpyDtoDAsync: 271
      hipMemcpyDtoH: 272
      hipMemcpyDtoHAsync: 273
      hipMemcpyFromArray: 274
      hipMemcpyFromSymbol: 275
      hipMemcpyFromSymbolAsync: 276
      hipMemcpyHtoA: 277
      hipMemcpyHtoD: 278
      hipMemcpyHtoDAsync: 279
      hipMemcpyParam2D: 280
      hipMemcpyParam2DAsync: 281
      hipMemcpyPeer: 282
      hipMemcpyPeerAsync: 283
      hipMemcpyToArray: 284
      hipMemcpyToSymbol: 285
      hipMemcpyToSymbolAsync: 286
      hipMemcpyWithStream: 287
      hipMemset: 288
      hipMemset2D: 289
      hipMemset2DAsync: 290
      hipMemset3D: 291
      hipMemset3DAsync: 292
      hipMemsetAsync: 293
      hipMemsetD16: 294
      hipMemsetD16Async: 295
      hipMemsetD32: 296
      hipMemsetD32Async: 297
      hipMemsetD8: 298
      hipMemsetD8Async: 299
      hipMipmappedArrayCreate: 300
      hipMipmappedArrayDestroy: 301
      hipMipmappedArrayGetLevel: 302
      hipModuleGetFunction: 303
      hipModuleGetGlobal: 304
      hipModuleGetTexRef: 305
      hipModuleLaunchCooperativeKernel: 306
      hipModuleLaunchCooperativeKernelMultiDevice: 307
      hipModuleLaunchKernel: 308
      hipModuleLoad: 309
      hipModuleLoadData: 310
      hipModuleLoadDataEx: 311
      hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: 312
      hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: 313
      hipModuleOccupancyMaxPotentialBlockSize: 314
      hipModuleOccupancyMaxPotentialBlockSizeWithFlags: 315
      hipModuleUnload: 316
      hipOccupancyMaxActiveBlocksPerMultiprocessor: 317
      hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: 318
      hipOccupancyMaxPotentialBlockSize: 319
      hipPeekAtLastError: 320
      hipPointerGetAttribute: 321
      hipPointerGetAttributes: 322
      hipPointerSetAttribute: 323
      hipProfilerStart: 324
      hipProfilerStop: 325
      hipRuntimeGetVersion: 326
      hipSetDevice: 327
      hipSetDeviceFlags: 328
      hipSetupArgument: 329
      hipSignalExternalSemaphoresAsync: 330
      hipStreamAddCallback: 331
      hipStreamAttachMemAsync: 332
      hipStreamBeginCapture: 333
      hipStreamCreate: 334
      hipStreamCreateWithFlags: 335
      hipStreamCreateWithPriority: 336
      hipStreamDestroy: 337
      hipStreamEndCapture: 338
      hipStreamGetCaptureInfo: 339
      hipStreamGetCaptureInfo_v2: 340
      hipStreamGetDevice: 341
      hipStreamGetFlags: 342
      hipStreamGetPriority: 343
      hipStreamIsCapturing: 344
      hipStreamQuery: 345
      hipStreamSynchronize: 346
      hipStreamUpdateCaptureDependencies: 347
      hipStreamWaitEvent: 348
      hipStreamWaitValue32: 349
      hipStreamWaitValue64: 350
      hipStreamWriteValue32: 351
      hipStreamWriteValue64: 352
      hipTexObjectCreate: 353
      hipTexObjectDestroy: 354
      hipTexObjectGetResourceDesc: 355
      hipTexObjectGetResourceViewDesc: 356
      hipTexObjectGetTextureDesc: 357
      hipTexRefGetAddress: 358
      hipTexRefGetAddressMode: 359
      hipTexRefGetFilterMode: 360
      hipTexRefGetFlags: 361
      hipTexRefGetFormat: 362
      hipTexRefGetMaxAnisotropy: 363
      hipTexRefGetMipMappedArray: 364
      hipTexRefGetMipmapFilterMode: 365
      hipTexRefGetMipmapLevelBias: 366
      hipTexRefGetMipmapLevelClamp: 367
      hipTexRefSetAddress: 368
      hipTexRefSetAddress2D: 369
      hipTexRefSetAddressMode: 370
      hipTexRefSetArray: 371
      hipTexRefSetBorderColor: 372
      hipTexRefSetFilterMode: 373
      hipTexRefSetFlags: 374
      hipTexRefSetFormat: 375
      hipTexRefSetMaxAnisotropy: 376
      hipTexRefSetMipmapFilterMode: 377
      hipTexRefSetMipmapLevelBias: 378
      hipTexRefSetMipmapLevelClamp: 379
      hipTexRefSetMipmappedArray: 380
      hipThreadExchangeStreamCaptureMode: 381
      hipUnbindTexture: 382
      hipUserObjectCreate: 383
      hipUserObjectRelease: 384
      hipUserObjectRetain: 385
      hipWaitExternalSemaphoresAsync: 386
      hipCreateChannelDesc: 387
      hipExtModuleLaunchKernel: 388
      hipHccModuleLaunchKernel: 389
      hipMemcpy_spt: 390
      hipMemcpyToSymbol_spt: 391
      hipMemcpyFromSymbol_spt: 392
      hipMemcpy2D_spt: 393
      hipMemcpy2DFromArray_spt: 394
      hipMemcpy3D_spt: 395
      hipMemset_spt: 396
      hipMemsetAsync_spt: 397
      hipMemset2D_spt: 398
      hipMemset2DAsync_spt: 399
      hipMemset3DAsync_spt: 400
      hipMemset3D_spt: 401
      hipMemcpyAsync_spt: 402
      hipMemcpy3DAsync_spt: 403
      hipMemcpy2DAsync_spt: 404
      hipMemcpyFromSymbolAsync_spt: 405
      hipMemcpyToSymbolAsync_spt: 406
      hipMemcpyFromArray_spt: 407
      hipMemcpy2DToArray_spt: 408
      hipMemcpy2DFromArrayAsync_spt: 409
      hipMemcpy2DToArrayAsync_spt: 410
      hipStreamQuery_spt: 411
      hipStreamSynchronize_spt: 412
      hipStreamGetPriority_spt: 413
      hipStreamWaitEvent_spt: 414
      hipStreamGetFlags_spt: 415
      hipStreamAddCallback_spt: 416
      hipEventRecord_spt: 417
      hipLaunchCooperativeKernel_spt: 418
      hipLaunchKernel_spt: 419
      hipGraphLaunch_spt: 420
      hipStreamBeginCapture_spt: 421
      hipStreamEndCapture_spt: 422
      hipStreamIsCapturing_spt: 423
      hipStreamGetCaptureInfo_spt: 424
      hipStreamGetCaptureInfo_v2_spt: 425
      hipLaunchHostFunc_spt: 426
      hipGetStreamDeviceId: 427
      hipDrvGraphAddMemsetNode: 428
      hipGraphAddExternalSemaphoresWaitNode: 429
      hipGraphAddExternalSemaphoresSignalNode: 430
      hipGraphExternalSemaphoresSignalNodeSetParams: 431
      hipGraphExternalSemaphoresWaitNodeSetParams: 432
      hipGraphExternalSemaphoresSignalNodeGetParams: 433
      hipGraphExternalSemaphoresWaitNodeGetParams: 434
      hipGraphExecExternalSemaphoresSignalNodeSetParams: 435
      hipGraphExecExternalSemaphoresWaitNodeSetParams: 436
      hipGraphAddNode: 437
      hipGraphInstantiateWithParams: 438
      hipExtGetLastError: 439
      hipTexRefGetBorderColor: 440
      hipTexRefGetArray: 441
      hipGetProcAddress: 442
      hipStreamBeginCaptureToGraph: 443
      hipGetFuncBySymbol: 444
      hipSetValidDevices: 445
      hipMemcpyAtoD: 446
      hipMemcpyDtoA: 447
      hipMemcpyAtoA: 448
      hipMemcpyAtoHAsync: 449
      hipMemcpyHtoAAsync: 450
      hipMemcpy2DArrayToArray: 451
      hipDrvGraphAddMemFreeNode: 452
      hipDrvGraphExecMemcpyNodeSetParams: 453
      hipDrvGraphExecMemsetNodeSetParams: 454
      hipGraphExecGetFlags: 455
      hipGraphNodeSetParams: 456
      hipGraphExecNodeSetParams: 457
      hipExternalMemoryGetMappedMipmappedArray: 458
      hipDrvGraphMemcpyNodeGetParams: 459
      hipDrvGraphMemcpyNodeSetParams: 460
      hipExtHostAlloc: 461
      hipDeviceGetTexture1DLinearMaxWidth: 462
      hipStreamBatchMemOp: 463
      hipGraphAddBatchMemOpNode: 464
      hipGraphBatchMemOpNodeGetParams: 465
      hipGraphBatchMemOpNodeSetParams: 466
      hipGraphExecBatchMemOpNodeSetParams: 467
      hipLinkAddData: 468
      hipLinkAddFile: 469
      hipLinkComplete: 470
      hipLinkCreate: 471
      hipLinkDestroy: 472
      hipEventRecordWithFlags: 473
      hipLaunchKernelExC: 474
      hipDrvLaunchKernelEx: 475
      hipMemGetHandleForAddressRange: 476
      hipModuleGetFunctionCount: 477
      hipMemsetD2D8: 478
      hipMemsetD2D8Async: 479
      hipMemsetD2D16: 480
      hipMemsetD2D16Async: 481
      hipMemsetD2D32: 482
      hipMemsetD2D32Async: 483
      hipStreamGetAttribute: 484
      hipStreamSetAttribute: 485
      hipModuleLoadFatBinary: 486
      hipMemcpyBatchAsync: 487
      hipMemcpy3DBatchAsync: 488
      hipMemcpy3DPeer: 489
      hipMemcpy3DPeerAsync: 490
      hipGetDriverEntryPoint: 491
      hipGetDriverEntryPoint_spt: 492
      hipMemPrefetchAsync_v2: 493
      hipMemAdvise_v2: 494
      hipStreamGetId: 495
      hipLibraryLoadData: 496
      hipLibraryLoadFromFile: 497
      hipLibraryUnload: 498
      hipLibraryGetKernel: 499
      hipLibraryGetKernelCount: 500
      hipStreamCopyAttributes: 501
      hipLibraryEnumerateKernels: 502
      hipKernelGetLibrary: 503
      hipKernelGetName: 504
      hipOccupancyAvailableDynamicSMemPerBlock: 505
      hipGetProcAddress_spt: 506
      hipKernelGetParamInfo: 507
      hipExtDisableLogging: 508
      hipExtEnableLogging: 509
      hipExtSetLoggingParams: 510
      hipMemSetMemPool: 511
      hipMemGetMemPool: 512
      hipMipmappedArrayGetMemoryRequirements: 513
      hipKernelGetAttribute: 514
      hipKernelSetAttribute: 515
      hipKernelGetFunction: 516
    layouts:
      - slots:
          hipApiName: 8
          hipArray3DCreate: 16
          hipArray3DGetDescriptor: 24
          hipArrayCreate: 32
          hipArrayDestroy: 40
          hipArrayGetDescriptor: 48
          hipArrayGetInfo: 56
          hipBindTexture: 64
          hipBindTexture2D: 72
          hipBindTextureToArray: 80
          hipBindTextureToMipmappedArray: 88
          hipChooseDevice: 96
          hipChooseDeviceR0000: 104
          hipConfigureCall: 112
          hipCreateSurfaceObject: 120
          hipCreateTextureObject: 128
          hipCtxCreate: 136
          hipCtxDestroy: 144
          hipCtxDisablePeerAccess: 152
          hipCtxEnablePeerAccess: 160
          hipCtxGetApiVersion: 168
          hipCtxGetCacheConfig: 176
          hipCtxGetCurrent: 184
          hipCtxGetDevice: 192
          hipCtxGetFlags: 200
          hipCtxGetSharedMemConfig: 208
          hipCtxPopCurrent: 216
          hipCtxPushCurrent: 224
          hipCtxSetCacheConfig: 232
          hipCtxSetCurrent: 240
          hipCtxSetSharedMemConfig: 248
          hipCtxSynchronize: 256
          hipDestroyExternalMemory: 264
          hipDestroyExternalSemaphore: 272
          hipDestroySurfaceObject: 280
          hipDestroyTextureObject: 288
          hipDeviceCanAccessPeer: 296
          hipDeviceComputeCapability: 304
          hipDeviceDisablePeerAccess: 312
          hipDeviceEnablePeerAccess: 320
          hipDeviceGet: 328
          hipDeviceGetAttribute: 336
          hipDeviceGetByPCIBusId: 344
          hipDeviceGetCacheConfig: 352
          hipDeviceGetDefaultMemPool: 360
          hipDeviceGetGraphMemAttribute: 368
          hipDeviceGetLimit: 376
          hipDeviceGetMemPool: 384
          hipDeviceGetName: 392
          hipDeviceGetP2PAttribute: 400
          hipDeviceGetPCIBusId: 408
          hipDeviceGetSharedMemConfig: 416
          hipDeviceGetStreamPriorityRange: 424
          hipDeviceGetUuid: 432
          hipDeviceGraphMemTrim: 440
          hipDevicePrimaryCtxGetState: 448
          hipDevicePrimaryCtxRelease: 456
          hipDevicePrimaryCtxReset: 464
          hipDevicePrimaryCtxRetain: 472
          hipDevicePrimaryCtxSetFlags: 480
          hipDeviceReset: 488
          hipDeviceSetCacheConfig: 496
          hipDeviceSetGraphMemAttribute: 504
          hipDeviceSetLimit: 512
          hipDeviceSetMemPool: 520
          hipDeviceSetSharedMemConfig: 528
          hipDeviceSynchronize: 536
          hipDeviceTotalMem: 544
          hipDriverGetVersion: 552
          hipDrvGetErrorName: 560
          hipDrvGetErrorString: 568
          hipDrvGraphAddMemcpyNode: 576
          hipDrvMemcpy2DUnaligned: 584
          hipDrvMemcpy3D: 592
          hipDrvMemcpy3DAsync: 600
          hipDrvPointerGetAttributes: 608
          hipEventCreate: 616
          hipEventCreateWithFlags: 624
          hipEventDestroy: 632
          hipEventElapsedTime: 640
          hipEventQuery: 648
          hipEventRecord: 656
          hipEventSynchronize: 664
          hipExtGetLinkTypeAndHopCount: 672
          hipExtLaunchKernel: 680
          hipExtLaunchMultiKernelMultiDevice: 688
          hipExtMallocWithFlags: 696
          hipExtStreamCreateWithCUMask: 704
          hipExtStreamGetCUMask: 712
          hipExternalMemoryGetMappedBuffer: 720
          hipFree: 728
          hipFreeArray: 736
          hipFreeAsync: 744
          hipFreeHost: 752
          hipFreeMipmappedArray: 760
          hipFuncGetAttribute: 768
          hipFuncGetAttributes: 776
          hipFuncSetAttribute: 784
          hipFuncSetCacheConfig: 792
          hipFuncSetSharedMemConfig: 800
          hipGLGetDevices: 808
          hipGetChannelDesc: 816
          hipGetDevice: 824
          hipGetDeviceCount: 832
          hipGetDeviceFlags: 840
          hipGetDevicePropertiesR0600: 848
          hipGetDevicePropertiesR0000: 856
          hipGetErrorName: 864
          hipGetErrorString: 872
          hipGetLastError: 880
          hipGetMipmappedArrayLevel: 888
          hipGetSymbolAddress: 896
          hipGetSymbolSize: 904
          hipGetTextureAlignmentOffset: 912
          hipGetTextureObjectResourceDesc: 920
          hipGetTextureObjectResourceViewDesc: 928
          hipGetTextureObjectTextureDesc: 936
          hipGetTextureReference: 944
          hipGraphAddChildGraphNode: 952
          hipGraphAddDependencies: 960
          hipGraphAddEmptyNode: 968
          hipGraphAddEventRecordNode: 976
          hipGraphAddEventWaitNode: 984
          hipGraphAddHostNode: 992
          hipGraphAddKernelNode: 1000
          hipGraphAddMemAllocNode: 1008
          hipGraphAddMemFreeNode: 1016
          hipGraphAddMemcpyNode: 1024
          hipGraphAddMemcpyNode1D: 1032
          hipGraphAddMemcpyNodeFromSymbol: 1040
          hipGraphAddMemcpyNodeToSymbol: 1048
          hipGraphAddMemsetNode: 1056
          hipGraphChildGraphNodeGetGraph: 1064
          hipGraphClone: 1072
          hipGraphCreate: 1080
          hipGraphDebugDotPrint: 1088
          hipGraphDestroy: 1096
          hipGraphDestroyNode: 1104
          hipGraphEventRecordNodeGetEvent: 1112
          hipGraphEventRecordNodeSetEvent: 1120
          hipGraphEventWaitNodeGetEvent: 1128
          hipGraphEventWaitNodeSetEvent: 1136
          hipGraphExecChildGraphNodeSetParams: 1144
          hipGraphExecDestroy: 1152
          hipGraphExecEventRecordNodeSetEvent: 1160
          hipGraphExecEventWaitNodeSetEvent: 1168
          hipGraphExecHostNodeSetParams: 1176
          hipGraphExecKernelNodeSetParams: 1184
          hipGraphExecMemcpyNodeSetParams: 1192
          hipGraphExecMemcpyNodeSetParams1D: 1200
          hipGraphExecMemcpyNodeSetParamsFromSymbol: 1208
          hipGraphExecMemcpyNodeSetParamsToSymbol: 1216
          hipGraphExecMemsetNodeSetParams: 1224
          hipGraphExecUpdate: 1232
          hipGraphGetEdges: 1240
          hipGraphGetNodes: 1248
          hipGraphGetRootNodes: 1256
          hipGraphHostNodeGetParams: 1264
          hipGraphHostNodeSetParams: 1272
          hipGraphInstantiate: 1280
          hipGraphInstantiateWithFlags: 1288
          hipGraphKernelNodeCopyAttributes: 1296
          hipGraphKernelNodeGetAttribute: 1304
          hipGraphKernelNodeGetParams: 1312
          hipGraphKernelNodeSetAttribute: 1320
          hipGraphKernelNodeSetParams: 1328
          hipGraphLaunch: 1336
          hipGraphMemAllocNodeGetParams: 1344
          hipGraphMemFreeNodeGetParams: 1352
          hipGraphMemcpyNodeGetParams: 1360
          hipGraphMemcpyNodeSetParams: 1368
          hipGraphMemcpyNodeSetParams1D: 1376
          hipGraphMemcpyNodeSetParamsFromSymbol: 1384
          hipGraphMemcpyNodeSetParamsToSymbol: 1392
          hipGraphMemsetNodeGetParams: 1400
          hipGraphMemsetNodeSetParams: 1408
          hipGraphNodeFindInClone: 1416
          hipGraphNodeGetDependencies: 1424
          hipGraphNodeGetDependentNodes: 1432
          hipGraphNodeGetEnabled: 1440
          hipGraphNodeGetType: 1448
          hipGraphNodeSetEnabled: 1456
          hipGraphReleaseUserObject: 1464
          hipGraphRemoveDependencies: 1472
          hipGraphRetainUserObject: 1480
          hipGraphUpload: 1488
          hipGraphicsGLRegisterBuffer: 1496
          hipGraphicsGLRegisterImage: 1504
          hipGraphicsMapResources: 1512
          hipGraphicsResourceGetMappedPointer: 1520
          hipGraphicsSubResourceGetMappedArray: 1528
          hipGraphicsUnmapResources: 1536
          hipGraphicsUnregisterResource: 1544
          hipHostAlloc: 1552
          hipHostFree: 1560
          hipHostGetDevicePointer: 1568
          hipHostGetFlags: 1576
          hipHostMalloc: 1584
          hipHostRegister: 1592
          hipHostUnregister: 1600
          hipImportExternalMemory: 1608
          hipImportExternalSemaphore: 1616
          hipInit: 1624
          hipIpcCloseMemHandle: 1632
          hipIpcGetEventHandle: 1640
          hipIpcGetMemHandle: 1648
          hipIpcOpenEventHandle: 1656
          hipIpcOpenMemHandle: 1664
          hipKernelNameRef: 1672
          hipKernelNameRefByPtr: 1680
          hipLaunchByPtr: 1688
          hipLaunchCooperativeKernel: 1696
          hipLaunchCooperativeKernelMultiDevice: 1704
          hipLaunchHostFunc: 1712
          hipLaunchKernel: 1720
          hipMalloc: 1728
          hipMalloc3D: 1736
          hipMalloc3DArray: 1744
          hipMallocArray: 1752
          hipMallocAsync: 1760
          hipMallocFromPoolAsync: 1768
          hipMallocHost: 1776
          hipMallocManaged: 1784
          hipMallocMipmappedArray: 1792
          hipMallocPitch: 1800
          hipMemAddressFree: 1808
          hipMemAddressReserve: 1816
          hipMemAdvise: 1824
          hipMemAllocHost: 1832
          hipMemAllocPitch: 1840
          hipMemCreate: 1848
          hipMemExportToShareableHandle: 1856
          hipMemGetAccess: 1864
          hipMemGetAddressRange: 1872
          hipMemGetAllocationGranularity: 1880
          hipMemGetAllocationPropertiesFromHandle: 1888
          hipMemGetInfo: 1896
          hipMemImportFromShareableHandle: 1904
          hipMemMap: 1912
          hipMemMapArrayAsync: 1920
          hipMemPoolCreate: 1928
          hipMemPoolDestroy: 1936
          hipMemPoolExportPointer: 1944
          hipMemPoolExportToShareableHandle: 1952
          hipMemPoolGetAccess: 1960
          hipMemPoolGetAttribute: 1968
          hipMemPoolImportFromShareableHandle: 1976
          hipMemPoolImportPointer: 1984
          hipMemPoolSetAccess: 1992
          hipMemPoolSetAttribute: 2000
          hipMemPoolTrimTo: 2008
          hipMemPrefetchAsync: 2016
          hipMemPtrGetInfo: 2024
          hipMemRangeGetAttribute: 2032
          hipMemRangeGetAttributes: 2040
          hipMemRelease: 2048
          hipMemRetainAllocationHandle: 2056
          hipMemSetAccess: 2064
          hipMemUnmap: 2072
          hipMemcpy: 2080
          hipMemcpy2D: 2088
          hipMemcpy2DAsync: 2096
          hipMemcpy2DFromArray: 2104
          hipMemcpy2DFromArrayAsync: 2112
          hipMemcpy2DToArray: 2120
          hipMemcpy2DToArrayAsync: 2128
          hipMemcpy3D: 2136
          hipMemcpy3DAsync: 2144
          hipMemcpyAsync: 2152
          hipMemcpyAtoH: 2160
          hipMemcpyDtoD: 2168
          hipMemcpyDtoDAsync: 2176
          hipMemcpyDtoH: 2184
          hipMemcpyDtoHAsync: 2192
          hipMemcpyFromArray: 2200
          hipMemcpyFromSymbol: 2208
          hipMemcpyFromSymbolAsync: 2216
          hipMemcpyHtoA: 2224
          hipMemcpyHtoD: 2232
          hipMemcpyHtoDAsync: 2240
          hipMemcpyParam2D: 2248
          hipMemcpyParam2DAsync: 2256
          hipMemcpyPeer: 2264
          hipMemcpyPeerAsync: 2272
          hipMemcpyToArray: 2280
          hipMemcpyToSymbol: 2288
          hipMemcpyToSymbolAsync: 2296
          hipMemcpyWithStream: 2304
          hipMemset: 2312
          hipMemset2D: 2320
          hipMemset2DAsync: 2328
          hipMemset3D: 2336
          hipMemset3DAsync: 2344
          hipMemsetAsync: 2352
          hipMemsetD16: 2360
          hipMemsetD16Async: 2368
          hipMemsetD32: 2376
          hipMemsetD32Async: 2384
          hipMemsetD8: 2392
          hipMemsetD8Async: 2400
          hipMipmappedArrayCreate: 2408
          hipMipmappedArrayDestroy: 2416
          hipMipmappedArrayGetLevel: 2424
          hipModuleGetFunction: 2432
          hipModuleGetGlobal: 2440
          hipModuleGetTexRef: 2448
          hipModuleLaunchCooperativeKernel: 2456
          hipModuleLaunchCooperativeKernelMultiDevice: 2464
          hipModuleLaunchKernel: 2472
          hipModuleLoad: 2480
          hipModuleLoadData: 2488
          hipModuleLoadDataEx: 2496
          hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: 2504
          hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: 2512
          hipModuleOccupancyMaxPotentialBlockSize: 2520
          hipModuleOccupancyMaxPotentialBlockSizeWithFlags: 2528
          hipModuleUnload: 2536
          hipOccupancyMaxActiveBlocksPerMultiprocessor: 2544
          hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: 2552
          hipOccupancyMaxPotentialBlockSize: 2560
          hipPeekAtLastError: 2568
          hipPointerGetAttribute: 2576
          hipPointerGetAttributes: 2584
          hipPointerSetAttribute: 2592
          hipProfilerStart: 2600
          hipProfilerStop: 2608
          hipRuntimeGetVersion: 2616
          hipSetDevice: 2624
          hipSetDeviceFlags: 2632
          hipSetupArgument: 2640
          hipSignalExternalSemaphoresAsync: 2648
          hipStreamAddCallback: 2656
          hipStreamAttachMemAsync: 2664
          hipStreamBeginCapture: 2672
          hipStreamCreate: 2680
          hipStreamCreateWithFlags: 2688
          hipStreamCreateWithPriority: 2696
          hipStreamDestroy: 2704
          hipStreamEndCapture: 2712
          hipStreamGetCaptureInfo: 2720
          hipStreamGetCaptureInfo_v2: 2728
          hipStreamGetDevice: 2736
          hipStreamGetFlags: 2744
          hipStreamGetPriority: 2752
          hipStreamIsCapturing: 2760
          hipStreamQuery: 2768
          hipStreamSynchronize: 2776
          hipStreamUpdateCaptureDependencies: 2784
          hipStreamWaitEvent: 2792
          hipStreamWaitValue32: 2800
          hipStreamWaitValue64: 2808
          hipStreamWriteValue32: 2816
          hipStreamWriteValue64: 2824
          hipTexObjectCreate: 2832
          hipTexObjectDestroy: 2840
          hipTexObjectGetResourceDesc: 2848
          hipTexObjectGetResourceViewDesc: 2856
          hipTexObjectGetTextureDesc: 2864
          hipTexRefGetAddress: 2872
          hipTexRefGetAddressMode: 2880
          hipTexRefGetFilterMode: 2888
          hipTexRefGetFlags: 2896
          hipTexRefGetFormat: 2904
          hipTexRefGetMaxAnisotropy: 2912
          hipTexRefGetMipMappedArray: 2920
          hipTexRefGetMipmapFilterMode: 2928
          hipTexRefGetMipmapLevelBias: 2936
          hipTexRefGetMipmapLevelClamp: 2944
          hipTexRefSetAddress: 2952
          hipTexRefSetAddress2D: 2960
          hipTexRefSetAddressMode: 2968
          hipTexRefSetArray: 2976
          hipTexRefSetBorderColor: 2984
          hipTexRefSetFilterMode: 2992
          hipTexRefSetFlags: 3000
          hipTexRefSetFormat: 3008
          hipTexRefSetMaxAnisotropy: 3016
          hipTexRefSetMipmapFilterMode: 3024
          hipTexRefSetMipmapLevelBias: 3032
          hipTexRefSetMipmapLevelClamp: 3040
          hipTexRefSetMipmappedArray: 3048
          hipThreadExchangeStreamCaptureMode: 3056
          hipUnbindTexture: 3064
          hipUserObjectCreate: 3072
          hipUserObjectRelease: 3080
          hipUserObjectRetain: 3088
          hipWaitExternalSemaphoresAsync: 3096
          hipCreateChannelDesc: 3104
          hipExtModuleLaunchKernel: 3112
          hipHccModuleLaunchKernel: 3120
          hipMemcpy_spt: 3128
          hipMemcpyToSymbol_spt: 3136
          hipMemcpyFromSymbol_spt: 3144
          hipMemcpy2D_spt: 3152
          hipMemcpy2DFromArray_spt: 3160
          hipMemcpy3D_spt: 3168
          hipMemset_spt: 3176
          hipMemsetAsync_spt: 3184
          hipMemset2D_spt: 3192
          hipMemset2DAsync_spt: 3200
          hipMemset3DAsync_spt: 3208
          hipMemset3D_spt: 3216
          hipMemcpyAsync_spt: 3224
          hipMemcpy3DAsync_spt: 3232
          hipMemcpy2DAsync_spt: 3240
          hipMemcpyFromSymbolAsync_spt: 3248
          hipMemcpyToSymbolAsync_spt: 3256
          hipMemcpyFromArray_spt: 3264
          hipMemcpy2DToArray_spt: 3272
          hipMemcpy2DFromArrayAsync_spt: 3280
          hipMemcpy2DToArrayAsync_spt: 3288
          hipStreamQuery_spt: 3296
          hipStreamSynchronize_spt: 3304
          hipStreamGetPriority_spt: 3312
          hipStreamWaitEvent_spt: 3320
          hipStreamGetFlags_spt: 3328
          hipStreamAddCallback_spt: 3336
          hipEventRecord_spt: 3344
          hipLaunchCooperativeKernel_spt: 3352
          hipLaunchKernel_spt: 3360
          hipGraphLaunch_spt: 3368
          hipStreamBeginCapture_spt: 3376
          hipStreamEndCapture_spt: 3384
          hipStreamIsCapturing_spt: 3392
          hipStreamGetCaptureInfo_spt: 3400
          hipStreamGetCaptureInfo_v2_spt: 3408
          hipLaunchHostFunc_spt: 3416
          hipGetStreamDeviceId: 3424
          hipDrvGraphAddMemsetNode: 3432
          hipGraphAddExternalSemaphoresWaitNode: 3440
          hipGraphAddExternalSemaphoresSignalNode: 3448
          hipGraphExternalSemaphoresSignalNodeSetParams: 3456
          hipGraphExternalSemaphoresWaitNodeSetParams: 3464
          hipGraphExternalSemaphoresSignalNodeGetParams: 3472
          hipGraphExternalSemaphoresWaitNodeGetParams: 3480
          hipGraphExecExternalSemaphoresSignalNodeSetParams: 3488
          hipGraphExecExternalSemaphoresWaitNodeSetParams: 3496
          hipGraphAddNode: 3504
          hipGraphInstantiateWithParams: 3512
          hipExtGetLastError: 3520
          hipTexRefGetBorderColor: 3528
          hipTexRefGetArray: 3536
          hipGetProcAddress: 3544
          hipStreamBeginCaptureToGraph: 3552
          hipGetFuncBySymbol: 3560
          hipSetValidDevices: 3568
          hipMemcpyAtoD: 3576
          hipMemcpyDtoA: 3584
          hipMemcpyAtoA: 3592
          hipMemcpyAtoHAsync: 3600
          hipMemcpyHtoAAsync: 3608
          hipMemcpy2DArrayToArray: 3616
          hipDrvGraphAddMemFreeNode: 3624
          hipDrvGraphExecMemcpyNodeSetParams: 3632
          hipDrvGraphExecMemsetNodeSetParams: 3640
          hipGraphExecGetFlags: 3648
          hipGraphNodeSetParams: 3656
          hipGraphExecNodeSetParams: 3664
          hipExternalMemoryGetMappedMipmappedArray: 3672
          hipDrvGraphMemcpyNodeGetParams: 3680
          hipDrvGraphMemcpyNodeSetParams: 3688
          hipExtHostAlloc: 3696
          hipDeviceGetTexture1DLinearMaxWidth: 3704
          hipStreamBatchMemOp: 3712
          hipGraphAddBatchMemOpNode: 3720
          hipGraphBatchMemOpNodeGetParams: 3728
          hipGraphBatchMemOpNodeSetParams: 3736
          hipGraphExecBatchMemOpNodeSetParams: 3744
          hipLinkAddData: 3752
          hipLinkAddFile: 3760
          hipLinkComplete: 3768
          hipLinkCreate: 3776
          hipLinkDestroy: 3784
          hipEventRecordWithFlags: 3792
          hipLaunchKernelExC: 3800
          hipDrvLaunchKernelEx: 3808
          hipMemGetHandleForAddressRange: 3816
          hipModuleGetFunctionCount: 3824
          hipMemsetD2D8: 3832
          hipMemsetD2D8Async: 3840
          hipMemsetD2D16: 3848
          hipMemsetD2D16Async: 3856
          hipMemsetD2D32: 3864
          hipMemsetD2D32Async: 3872
          hipStreamGetAttribute: 3880
          hipStreamSetAttribute: 3888
          hipModuleLoadFatBinary: 3896
          hipMemcpyBatchAsync: 3904
          hipMemcpy3DBatchAsync: 3912
          hipMemcpy3DPeer: 3920
          hipMemcpy3DPeerAsync: 3928
          hipGetDriverEntryPoint: 3936
          hipGetDriverEntryPoint_spt: 3944
          hipMemPrefetchAsync_v2: 3952
          hipMemAdvise_v2: 3960
          hipStreamGetId: 3968
          hipLibraryLoadData: 3976
          hipLibraryLoadFromFile: 3984
          hipLibraryUnload: 3992
          hipLibraryGetKernel: 4000
          hipLibraryGetKernelCount: 4008
          hipStreamCopyAttributes: 4016
          hipLibraryEnumerateKernels: 4024
          hipKernelGetLibrary: 4032
          hipKernelGetName: 4040
          hipOccupancyAvailableDynamicSMemPerBlock: 4048
          hipGetProcAddress_spt: 4056
          hipKernelGetParamInfo: 4064
          hipExtDisableLogging: 4072
          hipExtEnableLogging: 4080
          hipExtSetLoggingParams: 4088
          hipMemSetMemPool: 4096
          hipMemGetMemPool: 4104
          hipMipmappedArrayGetMemoryRequirements: 4112
          hipKernelGetAttribute: 4120
          hipKernelSetAttribute: 4128
          hipKernelGetFunction: 4136
functions:
  __hipPopCallConfiguration:
    returns: hipError_t
    params:
      - dim3 *gridDim
      - dim3 *blockDim
      - size_t *sharedMem
      - hipStream_t *stream
  __hipPushCallConfiguration:
    returns: hipError_t
    params:
      - dim3 gridDim
      - dim3 blockDim
      - size_t sharedMem
      - hipStream_t stream
  __hipRegisterFatBinary:
    returns: void **
    params:
      - const void *data
  __hipRegisterFunction:
    returns: void
    params:
      - void **modules
      - const void *hostFunction
      - char *deviceFunction
      - const char *deviceName
      - unsigned int threadLimit
      - uint3 *tid
      - uint3 *bid
      - dim3 *blockDim
      - dim3 *gridDim
      - int *wSize
  __hipRegisterManagedVar:
    returns: void
    params:
      - void *hipModule
      - void **pointer
      - void *init_value
      - const char *name
      - size_t size
      - unsigned int align
  __hipRegisterSurface:
    returns: void
    params:
      - void **modules
      - void *var
      - char *hostVar
      - char *deviceVar
      - int type
      - int ext
  __hipRegisterTexture:
    returns: void
    params:
      - void **modules
      - void *var
      - char *hostVar
      - char *deviceVar
      - int type
      - int norm
      - int ext
  __hipRegisterVar:
    returns: void
    params:
      - void **modules
      - void *var
      - char *hostVar
      - char *deviceVar
      - int ext
      - size_t size
      - int constant
      - int global
  __hipUnregisterFatBinary:
    returns: void
    params:
      - void **modules
  hipApiName:
    returns: const char *
    params:
      - uint32_t id
  hipArray3DCreate:
    returns: hipError_t
    params:
      - hipArray_t *array
      - const HIP_ARRAY3D_DESCRIPTOR *pAllocateArray
  hipArray3DGetDescriptor:
    returns: hipError_t
    params:
      - HIP_ARRAY3D_DESCRIPTOR *pArrayDescriptor
      - hipArray_t array
  hipArrayCreate:
    returns: hipError_t
    params:
      - hipArray_t *pHandle
      - const HIP_ARRAY_DESCRIPTOR *pAllocateArray
  hipArrayDestroy:
    returns: hipError_t
    params:
      - hipArray_t array
  hipArrayGetDescriptor:
    returns: hipError_t
    params:
      - HIP_ARRAY_DESCRIPTOR *pArrayDescriptor
      - hipArray_t array
  hipArrayGetInfo:
    returns: hipError_t
    params:
      - hipChannelFormatDesc *desc
      - hipExtent *extent
      - unsigned int *flags
      - hipArray_t array
  hipBindTexture:
    returns: hipError_t
    params:
      - size_t *offset
      - const textureReference *tex
      - const void *devPtr
      - const hipChannelFormatDesc *desc
      - size_t size
  hipBindTexture2D:
    returns: hipError_t
    params:
      - size_t *offset
      - const textureReference *tex
      - const void *devPtr
      - const hipChannelFormatDesc *desc
      - size_t width
      - size_t height
      - size_t pitch
  hipBindTextureToArray:
    returns: hipError_t
    params:
      - const textureReference *tex
      - hipArray_const_t array
      - const hipChannelFormatDesc *desc
  hipBindTextureToMipmappedArray:
    returns: hipError_t
    params:
      - const textureReference *tex
      - hipMipmappedArray_const_t mipmappedArray
      - const hipChannelFormatDesc *desc
  hipChooseDevice:
    returns: hipError_t
    params:
      - int *device
      - const hipDeviceProp_tR0600 *prop
    symbol: hipChooseDeviceR0600
  hipChooseDeviceR0000:
    returns: hipError_t
    params:
      - int *device
      - const hipDeviceProp_tR0000 *properties
  hipConfigureCall:
    returns: hipError_t
    params:
      - dim3 gridDim
      - dim3 blockDim
      - size_t sharedMem
      - hipStream_t stream
  hipCreateSurfaceObject:
    returns: hipError_t
    params:
      - hipSurfaceObject_t *pSurfObject
      - const hipResourceDesc *pResDesc
  hipCreateTextureObject:
    returns: hipError_t
    params:
      - hipTextureObject_t *pTexObject
      - const hipResourceDesc *pResDesc
      - const hipTextureDesc *pTexDesc
      - const hipResourceViewDesc *pResViewDesc
  hipCtxCreate:
    returns: hipError_t
    params:
      - hipCtx_t *ctx
      - unsigned int flags
      - hipDevice_t device
  hipCtxDestroy:
    returns: hipError_t
    params:
      - hipCtx_t ctx
  hipCtxDisablePeerAccess:
    returns: hipError_t
    params:
      - hipCtx_t peerCtx
  hipCtxEnablePeerAccess:
    returns: hipError_t
    params:
      - hipCtx_t peerCtx
      - unsigned int flags
  hipCtxGetApiVersion:
    returns: hipError_t
    params:
      - hipCtx_t ctx
      - unsigned int *apiVersion
  hipCtxGetCacheConfig:
    returns: hipError_t
    params:
      - hipFuncCache_t *cacheConfig
  hipCtxGetCurrent:
    returns: hipError_t
    params:
      - hipCtx_t *ctx
  hipCtxGetDevice:
    returns: hipError_t
    params:
      - hipDevice_t *device
  hipCtxGetFlags:
    returns: hipError_t
    params:
      - unsigned int *flags
  hipCtxGetSharedMemConfig:
    returns: hipError_t
    params:
      - hipSharedMemConfig *pConfig
  hipCtxPopCurrent:
    returns: hipError_t
    params:
      - hipCtx_t *ctx
  hipCtxPushCurrent:
    returns: hipError_t
    params:
      - hipCtx_t ctx
  hipCtxSetCacheConfig:
    returns: hipError_t
    params:
      - hipFuncCache_t cacheConfig
  hipCtxSetCurrent:
    returns: hipError_t
    params:
      - hipCtx_t ctx
  hipCtxSetSharedMemConfig:
    returns: hipError_t
    params:
      - hipSharedMemConfig config
  hipCtxSynchronize:
    returns: hipError_t
    params: []
  hipDestroyExternalMemory:
    returns: hipError_t
    params:
      - hipExternalMemory_t extMem
  hipDestroyExternalSemaphore:
    returns: hipError_t
    params:
      - hipExternalSemaphore_t extSem
  hipDestroySurfaceObject:
    returns: hipError_t
    params:
      - hipSurfaceObject_t surfaceObject
  hipDestroyTextureObject:
    returns: hipError_t
    params:
      - hipTextureObject_t textureObject
  hipDeviceCanAccessPeer:
    returns: hipError_t
    params:
      - int *canAccessPeer
      - int deviceId
      - int peerDeviceId
  hipDeviceComputeCapability:
    returns: hipError_t
    params:
      - int *major
      - int *minor
      - hipDevice_t device
  hipDeviceDisablePeerAccess:
    returns: hipError_t
    params:
      - int peerDeviceId
  hipDeviceEnablePeerAccess:
    returns: hipError_t
    params:
      - int peerDeviceId
      - unsigned int flags
  hipDeviceGet:
    returns: hipError_t
    params:
      - hipDevice_t *device
      - int ordinal
  hipDeviceGetAttribute:
    returns: hipError_t
    params:
      - int *pi
      - hipDeviceAttribute_t attr
      - int deviceId
  hipDeviceGetByPCIBusId:
    returns: hipError_t
    params:
      - int *device
      - const char *pciBusId
  hipDeviceGetCacheConfig:
    returns: hipError_t
    params:
      - hipFuncCache_t *cacheConfig
  hipDeviceGetDefaultMemPool:
    returns: hipError_t
    params:
      - hipMemPool_t *mem_pool
      - int device
  hipDeviceGetGraphMemAttribute:
    returns: hipError_t
    params:
      - int device
      - hipGraphMemAttributeType attr
      - void *value
  hipDeviceGetLimit:
    returns: hipError_t
    params:
      - size_t *pValue
      - hipLimit_t limit
  hipDeviceGetMemPool:
    returns: hipError_t
    params:
      - hipMemPool_t *mem_pool
      - int device
  hipDeviceGetName:
    returns: hipError_t
    params:
      - char *name
      - int len
      - hipDevice_t device
  hipDeviceGetP2PAttribute:
    returns: hipError_t
    params:
      - int *value
      - hipDeviceP2PAttr attr
      - int srcDevice
      - int dstDevice
  hipDeviceGetPCIBusId:
    returns: hipError_t
    params:
      - char *pciBusId
      - int len
      - int device
  hipDeviceGetSharedMemConfig:
    returns: hipError_t
    params:
      - hipSharedMemConfig *pConfig
  hipDeviceGetStreamPriorityRange:
    returns: hipError_t
    params:
      - int *leastPriority
      - int *greatestPriority
  hipDeviceGetUuid:
    returns: hipError_t
    params:
      - hipUUID *uuid
      - hipDevice_t device
  hipDeviceGraphMemTrim:
    returns: hipError_t
    params:
      - int device
  hipDevicePrimaryCtxGetState:
    returns: hipError_t
    params:
      - hipDevice_t dev
      - unsigned int *flags
      - int *active
  hipDevicePrimaryCtxRelease:
    returns: hipError_t
    params:
      - hipDevice_t dev
  hipDevicePrimaryCtxReset:
    returns: hipError_t
    params:
      - hipDevice_t dev
  hipDevicePrimaryCtxRetain:
    returns: hipError_t
    params:
      - hipCtx_t *pctx
      - hipDevice_t dev
  hipDevicePrimaryCtxSetFlags:
    returns: hipError_t
    params:
      - hipDevice_t dev
      - unsigned int flags
  hipDeviceReset:
    returns: hipError_t
    params: []
  hipDeviceSetCacheConfig:
    returns: hipError_t
    params:
      - hipFuncCache_t cacheConfig
  hipDeviceSetGraphMemAttribute:
    returns: hipError_t
    params:
      - int device
      - hipGraphMemAttributeType attr
      - void *value
  hipDeviceSetLimit:
    returns: hipError_t
    params:
      - hipLimit_t limit
      - size_t value
  hipDeviceSetMemPool:
    returns: hipError_t
    params:
      - int device
      - hipMemPool_t mem_pool
  hipDeviceSetSharedMemConfig:
    returns: hipError_t
    params:
      - hipSharedMemConfig config
  hipDeviceSynchronize:
    returns: hipError_t
    params: []
  hipDeviceTotalMem:
    returns: hipError_t
    params:
      - size_t *bytes
      - hipDevice_t device
  hipDriverGetVersion:
    returns: hipError_t
    params:
      - int *driverVersion
  hipDrvGetErrorName:
    returns: hipError_t
    params:
      - hipError_t hipError
      - const char **errorString
  hipDrvGetErrorString:
    returns: hipError_t
    params:
      - hipError_t hipError
      - const char **errorString
  hipDrvGraphAddMemcpyNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *phGraphNode
      - hipGraph_t hGraph
      - const hipGraphNode_t *dependencies
      - size_t numDependencies
      - const HIP_MEMCPY3D *copyParams
      - hipCtx_t ctx
  hipDrvMemcpy2DUnaligned:
    returns: hipError_t
    params:
      - const hip_Memcpy2D *pCopy
  hipDrvMemcpy3D:
    returns: hipError_t
    params:
      - const HIP_MEMCPY3D *pCopy
  hipDrvMemcpy3DAsync:
    returns: hipError_t
    params:
      - const HIP_MEMCPY3D *pCopy
      - hipStream_t stream
  hipDrvPointerGetAttributes:
    returns: hipError_t
    params:
      - unsigned int numAttributes
      - hipPointer_attribute *attributes
      - void **data
      - hipDeviceptr_t ptr
  hipEventCreate:
    returns: hipError_t
    params:
      - hipEvent_t *event
  hipEventCreateWithFlags:
    returns: hipError_t
    params:
      - hipEvent_t *event
      - unsigned int flags
  hipEventDestroy:
    returns: hipError_t
    params:
      - hipEvent_t event
  hipEventElapsedTime:
    returns: hipError_t
    params:
      - float *ms
      - hipEvent_t start
      - hipEvent_t stop
  hipEventQuery:
    returns: hipError_t
    params:
      - hipEvent_t event
  hipEventRecord:
    returns: hipError_t
    params:
      - hipEvent_t event
      - hipStream_t stream
  hipEventSynchronize:
    returns: hipError_t
    params:
      - hipEvent_t event
  hipExtGetLinkTypeAndHopCount:
    returns: hipError_t
    params:
      - int device1
      - int device2
      - uint32_t *linktype
      - uint32_t *hopcount
  hipExtLaunchKernel:
    returns: hipError_t
    params:
      - const void *function_address
      - dim3 numBlocks
      - dim3 dimBlocks
      - void **args
      - size_t sharedMemBytes
      - hipStream_t stream
      - hipEvent_t startEvent
      - hipEvent_t stopEvent
      - int flags
  hipExtLaunchMultiKernelMultiDevice:
    returns: hipError_t
    params:
      - hipLaunchParams *launchParamsList
      - int numDevices
      - unsigned int flags
  hipExtMallocWithFlags:
    returns: hipError_t
    params:
      - void **ptr
      - size_t sizeBytes
      - unsigned int flags
  hipExtStreamCreateWithCUMask:
    returns: hipError_t
    params:
      - hipStream_t *stream
      - uint32_t cuMaskSize
      - const uint32_t *cuMask
  hipExtStreamGetCUMask:
    returns: hipError_t
    params:
      - hipStream_t stream
      - uint32_t cuMaskSize
      - uint32_t *cuMask
  hipExternalMemoryGetMappedBuffer:
    returns: hipError_t
    params:
      - void **devPtr
      - hipExternalMemory_t extMem
      - const hipExternalMemoryBufferDesc *bufferDesc
  hipFree:
    returns: hipError_t
    params:
      - void *ptr
  hipFreeArray:
    returns: hipError_t
    params:
      - hipArray_t array
  hipFreeAsync:
    returns: hipError_t
    params:
      - void *dev_ptr
      - hipStream_t stream
  hipFreeHost:
    returns: hipError_t
    params:
      - void *ptr
  hipFreeMipmappedArray:
    returns: hipError_t
    params:
      - hipMipmappedArray_t mipmappedArray
  hipFuncGetAttribute:
    returns: hipError_t
    params:
      - int *value
      - hipFunction_attribute attrib
      - hipFunction_t hfunc
  hipFuncGetAttributes:
    returns: hipError_t
    params:
      - hipFuncAttributes *attr
      - const void *func
  hipFuncSetAttribute:
    returns: hipError_t
    params:
      - const void *func
      - hipFuncAttribute attr
      - int value
  hipFuncSetCacheConfig:
    returns: hipError_t
    params:
      - const void *func
      - hipFuncCache_t config
  hipFuncSetSharedMemConfig:
    returns: hipError_t
    params:
      - const void *func
      - hipSharedMemConfig config
  hipGLGetDevices:
    returns: hipError_t
    params:
      - unsigned int *pHipDeviceCount
      - int *pHipDevices
      - unsigned int hipDeviceCount
      - hipGLDeviceList deviceList
  hipGetChannelDesc:
    returns: hipError_t
    params:
      - hipChannelFormatDesc *desc
      - hipArray_const_t array
  hipGetDevice:
    returns: hipError_t
    params:
      - int *deviceId
  hipGetDeviceCount:
    returns: hipError_t
    params:
      - int *count
  hipGetDeviceFlags:
    returns: hipError_t
    params:
      - unsigned int *flags
  hipGetDevicePropertiesR0600:
    returns: hipError_t
    params:
      - hipDeviceProp_tR0600 *prop
      - int device
  hipGetDevicePropertiesR0000:
    returns: hipError_t
    params:
      - hipDeviceProp_tR0000 *prop
      - int device
  hipGetErrorName:
    returns: const char *
    params:
      - hipError_t hip_error
  hipGetErrorString:
    returns: const char *
    params:
      - hipError_t hipError
  hipGetLastError:
    returns: hipError_t
    params: []
  hipGetMipmappedArrayLevel:
    returns: hipError_t
    params:
      - hipArray_t *levelArray
      - hipMipmappedArray_const_t mipmappedArray
      - unsigned int level
  hipGetSymbolAddress:
    returns: hipError_t
    params:
      - void **devPtr
      - const void *symbol
  hipGetSymbolSize:
    returns: hipError_t
    params:
      - size_t *size
      - const void *symbol
  hipGetTextureAlignmentOffset:
    returns: hipError_t
    params:
      - size_t *offset
      - const textureReference *texref
  hipGetTextureObjectResourceDesc:
    returns: hipError_t
    params:
      - hipResourceDesc *pResDesc
      - hipTextureObject_t textureObject
  hipGetTextureObjectResourceViewDesc:
    returns: hipError_t
    params:
      - hipResourceViewDesc *pResViewDesc
      - hipTextureObject_t textureObject
  hipGetTextureObjectTextureDesc:
    returns: hipError_t
    params:
      - hipTextureDesc *pTexDesc
      - hipTextureObject_t textureObject
  hipGetTextureReference:
    returns: hipError_t
    params:
      - const textureReference **texref
      - const void *symbol
  hipGraphAddChildGraphNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - hipGraph_t childGraph
  hipGraphAddDependencies:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - const hipGraphNode_t *from
      - const hipGraphNode_t *to
      - size_t numDependencies
  hipGraphAddEmptyNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
  hipGraphAddEventRecordNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - hipEvent_t event
  hipGraphAddEventWaitNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - hipEvent_t event
  hipGraphAddHostNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const hipHostNodeParams *pNodeParams
  hipGraphAddKernelNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const hipKernelNodeParams *pNodeParams
  hipGraphAddMemAllocNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - hipMemAllocNodeParams *pNodeParams
  hipGraphAddMemFreeNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - void *dev_ptr
  hipGraphAddMemcpyNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const hipMemcpy3DParms *pCopyParams
  hipGraphAddMemcpyNode1D:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - void *dst
      - const void *src
      - size_t count
      - hipMemcpyKind kind
  hipGraphAddMemcpyNodeFromSymbol:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - void *dst
      - const void *symbol
      - size_t count
      - size_t offset
      - hipMemcpyKind kind
  hipGraphAddMemcpyNodeToSymbol:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const void *symbol
      - const void *src
      - size_t count
      - size_t offset
      - hipMemcpyKind kind
  hipGraphAddMemsetNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const hipMemsetParams *pMemsetParams
  hipGraphChildGraphNodeGetGraph:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipGraph_t *pGraph
  hipGraphClone:
    returns: hipError_t
    params:
      - hipGraph_t *pGraphClone
      - hipGraph_t originalGraph
  hipGraphCreate:
    returns: hipError_t
    params:
      - hipGraph_t *pGraph
      - unsigned int flags
  hipGraphDebugDotPrint:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - const char *path
      - unsigned int flags
  hipGraphDestroy:
    returns: hipError_t
    params:
      - hipGraph_t graph
  hipGraphDestroyNode:
    returns: hipError_t
    params:
      - hipGraphNode_t node
  hipGraphEventRecordNodeGetEvent:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipEvent_t *event_out
  hipGraphEventRecordNodeSetEvent:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipEvent_t event
  hipGraphEventWaitNodeGetEvent:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipEvent_t *event_out
  hipGraphEventWaitNodeSetEvent:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipEvent_t event
  hipGraphExecChildGraphNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - hipGraph_t childGraph
  hipGraphExecDestroy:
    returns: hipError_t
    params:
      - hipGraphExec_t graphExec
  hipGraphExecEventRecordNodeSetEvent:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - hipEvent_t event
  hipGraphExecEventWaitNodeSetEvent:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - hipEvent_t event
  hipGraphExecHostNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - const hipHostNodeParams *pNodeParams
  hipGraphExecKernelNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - const hipKernelNodeParams *pNodeParams
  hipGraphExecMemcpyNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - hipMemcpy3DParms *pNodeParams
  hipGraphExecMemcpyNodeSetParams1D:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - void *dst
      - const void *src
      - size_t count
      - hipMemcpyKind kind
  hipGraphExecMemcpyNodeSetParamsFromSymbol:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - void *dst
      - const void *symbol
      - size_t count
      - size_t offset
      - hipMemcpyKind kind
  hipGraphExecMemcpyNodeSetParamsToSymbol:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - const void *symbol
      - const void *src
      - size_t count
      - size_t offset
      - hipMemcpyKind kind
  hipGraphExecMemsetNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t node
      - const hipMemsetParams *pNodeParams
  hipGraphExecUpdate:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraph_t hGraph
      - hipGraphNode_t *hErrorNode_out
      - hipGraphExecUpdateResult *updateResult_out
  hipGraphGetEdges:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - hipGraphNode_t *from
      - hipGraphNode_t *to
      - size_t *numEdges
  hipGraphGetNodes:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - hipGraphNode_t *nodes
      - size_t *numNodes
  hipGraphGetRootNodes:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - hipGraphNode_t *pRootNodes
      - size_t *pNumRootNodes
  hipGraphHostNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipHostNodeParams *pNodeParams
  hipGraphHostNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - const hipHostNodeParams *pNodeParams
  hipGraphInstantiate:
    returns: hipError_t
    params:
      - hipGraphExec_t *pGraphExec
      - hipGraph_t graph
      - hipGraphNode_t *pErrorNode
      - char *pLogBuffer
      - size_t bufferSize
  hipGraphInstantiateWithFlags:
    returns: hipError_t
    params:
      - hipGraphExec_t *pGraphExec
      - hipGraph_t graph
      - unsigned long long flags
  hipGraphKernelNodeCopyAttributes:
    returns: hipError_t
    params:
      - hipGraphNode_t hSrc
      - hipGraphNode_t hDst
  hipGraphKernelNodeGetAttribute:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - hipLaunchAttributeID attr
      - hipLaunchAttributeValue *value
  hipGraphKernelNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipKernelNodeParams *pNodeParams
  hipGraphKernelNodeSetAttribute:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - hipLaunchAttributeID attr
      - const hipLaunchAttributeValue *value
  hipGraphKernelNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - const hipKernelNodeParams *pNodeParams
  hipGraphLaunch:
    returns: hipError_t
    params:
      - hipGraphExec_t graphExec
      - hipStream_t stream
  hipGraphMemAllocNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipMemAllocNodeParams *pNodeParams
  hipGraphMemFreeNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - void *dev_ptr
  hipGraphMemcpyNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipMemcpy3DParms *pNodeParams
  hipGraphMemcpyNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - const hipMemcpy3DParms *pNodeParams
  hipGraphMemcpyNodeSetParams1D:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - void *dst
      - const void *src
      - size_t count
      - hipMemcpyKind kind
  hipGraphMemcpyNodeSetParamsFromSymbol:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - void *dst
      - const void *symbol
      - size_t count
      - size_t offset
      - hipMemcpyKind kind
  hipGraphMemcpyNodeSetParamsToSymbol:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - const void *symbol
      - const void *src
      - size_t count
      - size_t offset
      - hipMemcpyKind kind
  hipGraphMemsetNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipMemsetParams *pNodeParams
  hipGraphMemsetNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - const hipMemsetParams *pNodeParams
  hipGraphNodeFindInClone:
    returns: hipError_t
    params:
      - hipGraphNode_t *pNode
      - hipGraphNode_t originalNode
      - hipGraph_t clonedGraph
  hipGraphNodeGetDependencies:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipGraphNode_t *pDependencies
      - size_t *pNumDependencies
  hipGraphNodeGetDependentNodes:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipGraphNode_t *pDependentNodes
      - size_t *pNumDependentNodes
  hipGraphNodeGetEnabled:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - unsigned int *isEnabled
  hipGraphNodeGetType:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipGraphNodeType *pType
  hipGraphNodeSetEnabled:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - unsigned int isEnabled
  hipGraphReleaseUserObject:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - hipUserObject_t object
      - unsigned int count
  hipGraphRemoveDependencies:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - const hipGraphNode_t *from
      - const hipGraphNode_t *to
      - size_t numDependencies
  hipGraphRetainUserObject:
    returns: hipError_t
    params:
      - hipGraph_t graph
      - hipUserObject_t object
      - unsigned int count
      - unsigned int flags
  hipGraphUpload:
    returns: hipError_t
    params:
      - hipGraphExec_t graphExec
      - hipStream_t stream
  hipGraphicsGLRegisterBuffer:
    returns: hipError_t
    params:
      - hipGraphicsResource **resource
      - GLuint buffer
      - unsigned int flags
  hipGraphicsGLRegisterImage:
    returns: hipError_t
    params:
      - hipGraphicsResource **resource
      - GLuint image
      - GLenum target
      - unsigned int flags
  hipGraphicsMapResources:
    returns: hipError_t
    params:
      - int count
      - hipGraphicsResource_t *resources
      - hipStream_t stream
  hipGraphicsResourceGetMappedPointer:
    returns: hipError_t
    params:
      - void **devPtr
      - size_t *size
      - hipGraphicsResource_t resource
  hipGraphicsSubResourceGetMappedArray:
    returns: hipError_t
    params:
      - hipArray_t *array
      - hipGraphicsResource_t resource
      - unsigned int arrayIndex
      - unsigned int mipLevel
  hipGraphicsUnmapResources:
    returns: hipError_t
    params:
      - int count
      - hipGraphicsResource_t *resources
      - hipStream_t stream
  hipGraphicsUnregisterResource:
    returns: hipError_t
    params:
      - hipGraphicsResource_t resource
  hipHostAlloc:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
      - unsigned int flags
  hipHostFree:
    returns: hipError_t
    params:
      - void *ptr
  hipHostGetDevicePointer:
    returns: hipError_t
    params:
      - void **devPtr
      - void *hstPtr
      - unsigned int flags
  hipHostGetFlags:
    returns: hipError_t
    params:
      - unsigned int *flagsPtr
      - void *hostPtr
  hipHostMalloc:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
      - unsigned int flags
  hipHostRegister:
    returns: hipError_t
    params:
      - void *hostPtr
      - size_t sizeBytes
      - unsigned int flags
  hipHostUnregister:
    returns: hipError_t
    params:
      - void *hostPtr
  hipImportExternalMemory:
    returns: hipError_t
    params:
      - hipExternalMemory_t *extMem_out
      - const hipExternalMemoryHandleDesc *memHandleDesc
  hipImportExternalSemaphore:
    returns: hipError_t
    params:
      - hipExternalSemaphore_t *extSem_out
      - const hipExternalSemaphoreHandleDesc *semHandleDesc
  hipInit:
    returns: hipError_t
    params:
      - unsigned int flags
  hipIpcCloseMemHandle:
    returns: hipError_t
    params:
      - void *devPtr
  hipIpcGetEventHandle:
    returns: hipError_t
    params:
      - hipIpcEventHandle_t *handle
      - hipEvent_t event
  hipIpcGetMemHandle:
    returns: hipError_t
    params:
      - hipIpcMemHandle_t *handle
      - void *devPtr
  hipIpcOpenEventHandle:
    returns: hipError_t
    params:
      - hipEvent_t *event
      - hipIpcEventHandle_t handle
  hipIpcOpenMemHandle:
    returns: hipError_t
    params:
      - void **devPtr
      - hipIpcMemHandle_t handle
      - unsigned int flags
  hipKernelNameRef:
    returns: const char *
    params:
      - hipFunction_t f
  hipKernelNameRefByPtr:
    returns: const char *
    params:
      - const void *hostFunction
      - hipStream_t stream
  hipLaunchByPtr:
    returns: hipError_t
    params:
      - const void *func
  hipLaunchCooperativeKernel:
    returns: hipError_t
    params:
      - const void *f
      - dim3 gridDim
      - dim3 blockDimX
      - void **kernelParams
      - unsigned int sharedMemBytes
      - hipStream_t stream
  hipLaunchCooperativeKernelMultiDevice:
    returns: hipError_t
    params:
      - hipLaunchParams *launchParamsList
      - int numDevices
      - unsigned int flags
  hipLaunchHostFunc:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipHostFn_t fn
      - void *userData
  hipLaunchKernel:
    returns: hipError_t
    params:
      - const void *function_address
      - dim3 numBlocks
      - dim3 dimBlocks
      - void **args
      - size_t sharedMemBytes
      - hipStream_t stream
  hipMalloc:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
  hipMalloc3D:
    returns: hipError_t
    params:
      - hipPitchedPtr *pitchedDevPtr
      - hipExtent extent
  hipMalloc3DArray:
    returns: hipError_t
    params:
      - hipArray_t *array
      - const hipChannelFormatDesc *desc
      - hipExtent extent
      - unsigned int flags
  hipMallocArray:
    returns: hipError_t
    params:
      - hipArray_t *array
      - const hipChannelFormatDesc *desc
      - size_t width
      - size_t height
      - unsigned int flags
  hipMallocAsync:
    returns: hipError_t
    params:
      - void **dev_ptr
      - size_t size
      - hipStream_t stream
  hipMallocFromPoolAsync:
    returns: hipError_t
    params:
      - void **dev_ptr
      - size_t size
      - hipMemPool_t mem_pool
      - hipStream_t stream
  hipMallocHost:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
  hipMallocManaged:
    returns: hipError_t
    params:
      - void **dev_ptr
      - size_t size
      - unsigned int flags
  hipMallocMipmappedArray:
    returns: hipError_t
    params:
      - hipMipmappedArray_t *mipmappedArray
      - const hipChannelFormatDesc *desc
      - hipExtent extent
      - unsigned int numLevels
      - unsigned int flags
  hipMallocPitch:
    returns: hipError_t
    params:
      - void **ptr
      - size_t *pitch
      - size_t width
      - size_t height
  hipMemAddressFree:
    returns: hipError_t
    params:
      - void *devPtr
      - size_t size
  hipMemAddressReserve:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
      - size_t alignment
      - void *addr
      - unsigned long long flags
  hipMemAdvise:
    returns: hipError_t
    params:
      - const void *dev_ptr
      - size_t count
      - hipMemoryAdvise advice
      - int device
  hipMemAllocHost:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
  hipMemAllocPitch:
    returns: hipError_t
    params:
      - hipDeviceptr_t *dptr
      - size_t *pitch
      - size_t widthInBytes
      - size_t height
      - unsigned int elementSizeBytes
  hipMemCreate:
    returns: hipError_t
    params:
      - hipMemGenericAllocationHandle_t *handle
      - size_t size
      - const hipMemAllocationProp *prop
      - unsigned long long flags
  hipMemExportToShareableHandle:
    returns: hipError_t
    params:
      - void *shareableHandle
      - hipMemGenericAllocationHandle_t handle
      - hipMemAllocationHandleType handleType
      - unsigned long long flags
  hipMemGetAccess:
    returns: hipError_t
    params:
      - unsigned long long *flags
      - const hipMemLocation *location
      - void *ptr
  hipMemGetAddressRange:
    returns: hipError_t
    params:
      - hipDeviceptr_t *pbase
      - size_t *psize
      - hipDeviceptr_t dptr
  hipMemGetAllocationGranularity:
    returns: hipError_t
    params:
      - size_t *granularity
      - const hipMemAllocationProp *prop
      - hipMemAllocationGranularity_flags option
  hipMemGetAllocationPropertiesFromHandle:
    returns: hipError_t
    params:
      - hipMemAllocationProp *prop
      - hipMemGenericAllocationHandle_t handle
  hipMemGetInfo:
    returns: hipError_t
    params:
      - size_t *free
      - size_t *total
  hipMemImportFromShareableHandle:
    returns: hipError_t
    params:
      - hipMemGenericAllocationHandle_t *handle
      - void *osHandle
      - hipMemAllocationHandleType shHandleType
  hipMemMap:
    returns: hipError_t
    params:
      - void *ptr
      - size_t size
      - size_t offset
      - hipMemGenericAllocationHandle_t handle
      - unsigned long long flags
  hipMemMapArrayAsync:
    returns: hipError_t
    params:
      - hipArrayMapInfo *mapInfoList
      - unsigned int count
      - hipStream_t stream
  hipMemPoolCreate:
    returns: hipError_t
    params:
      - hipMemPool_t *mem_pool
      - const hipMemPoolProps *pool_props
  hipMemPoolDestroy:
    returns: hipError_t
    params:
      - hipMemPool_t mem_pool
  hipMemPoolExportPointer:
    returns: hipError_t
    params:
      - hipMemPoolPtrExportData *export_data
      - void *dev_ptr
  hipMemPoolExportToShareableHandle:
    returns: hipError_t
    params:
      - void *shared_handle
      - hipMemPool_t mem_pool
      - hipMemAllocationHandleType handle_type
      - unsigned int flags
  hipMemPoolGetAccess:
    returns: hipError_t
    params:
      - hipMemAccessFlags *flags
      - hipMemPool_t mem_pool
      - hipMemLocation *location
  hipMemPoolGetAttribute:
    returns: hipError_t
    params:
      - hipMemPool_t mem_pool
      - hipMemPoolAttr attr
      - void *value
  hipMemPoolImportFromShareableHandle:
    returns: hipError_t
    params:
      - hipMemPool_t *mem_pool
      - void *shared_handle
      - hipMemAllocationHandleType handle_type
      - unsigned int flags
  hipMemPoolImportPointer:
    returns: hipError_t
    params:
      - void **dev_ptr
      - hipMemPool_t mem_pool
      - hipMemPoolPtrExportData *export_data
  hipMemPoolSetAccess:
    returns: hipError_t
    params:
      - hipMemPool_t mem_pool
      - const hipMemAccessDesc *desc_list
      - size_t count
  hipMemPoolSetAttribute:
    returns: hipError_t
    params:
      - hipMemPool_t mem_pool
      - hipMemPoolAttr attr
      - void *value
  hipMemPoolTrimTo:
    returns: hipError_t
    params:
      - hipMemPool_t mem_pool
      - size_t min_bytes_to_hold
  hipMemPrefetchAsync:
    returns: hipError_t
    params:
      - const void *dev_ptr
      - size_t count
      - int device
      - hipStream_t stream
  hipMemPtrGetInfo:
    returns: hipError_t
    params:
      - void *ptr
      - size_t *size
  hipMemRangeGetAttribute:
    returns: hipError_t
    params:
      - void *data
      - size_t data_size
      - hipMemRangeAttribute attribute
      - const void *dev_ptr
      - size_t count
  hipMemRangeGetAttributes:
    returns: hipError_t
    params:
      - void **data
      - size_t *data_sizes
      - hipMemRangeAttribute *attributes
      - size_t num_attributes
      - const void *dev_ptr
      - size_t count
  hipMemRelease:
    returns: hipError_t
    params:
      - hipMemGenericAllocationHandle_t handle
  hipMemRetainAllocationHandle:
    returns: hipError_t
    params:
      - hipMemGenericAllocationHandle_t *handle
      - void *addr
  hipMemSetAccess:
    returns: hipError_t
    params:
      - void *ptr
      - size_t size
      - const hipMemAccessDesc *desc
      - size_t count
  hipMemUnmap:
    returns: hipError_t
    params:
      - void *ptr
      - size_t size
  hipMemcpy:
    returns: hipError_t
    params:
      - void *dst
      - const void *src
      - size_t sizeBytes
      - hipMemcpyKind kind
  hipMemcpy2D:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipMemcpy2DAsync:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpy2DFromArray:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - hipArray_const_t src
      - size_t wOffset
      - size_t hOffset
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipMemcpy2DFromArrayAsync:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - hipArray_const_t src
      - size_t wOffset
      - size_t hOffset
      - size_t width
      - size_t height
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpy2DToArray:
    returns: hipError_t
    params:
      - hipArray_t dst
      - size_t wOffset
      - size_t hOffset
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipMemcpy2DToArrayAsync:
    returns: hipError_t
    params:
      - hipArray_t dst
      - size_t wOffset
      - size_t hOffset
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpy3D:
    returns: hipError_t
    params:
      - const hipMemcpy3DParms *p
  hipMemcpy3DAsync:
    returns: hipError_t
    params:
      - const hipMemcpy3DParms *p
      - hipStream_t stream
  hipMemcpyAsync:
    returns: hipError_t
    params:
      - void *dst
      - const void *src
      - size_t sizeBytes
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpyAtoH:
    returns: hipError_t
    params:
      - void *dst
      - hipArray_t srcArray
      - size_t srcOffset
      - size_t count
  hipMemcpyDtoD:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - hipDeviceptr_t src
      - size_t sizeBytes
  hipMemcpyDtoDAsync:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - hipDeviceptr_t src
      - size_t sizeBytes
      - hipStream_t stream
  hipMemcpyDtoH:
    returns: hipError_t
    params:
      - void *dst
      - hipDeviceptr_t src
      - size_t sizeBytes
  hipMemcpyDtoHAsync:
    returns: hipError_t
    params:
      - void *dst
      - hipDeviceptr_t src
      - size_t sizeBytes
      - hipStream_t stream
  hipMemcpyFromArray:
    returns: hipError_t
    params:
      - void *dst
      - hipArray_const_t srcArray
      - size_t wOffset
      - size_t hOffset
      - size_t count
      - hipMemcpyKind kind
  hipMemcpyFromSymbol:
    returns: hipError_t
    params:
      - void *dst
      - const void *symbol
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
  hipMemcpyFromSymbolAsync:
    returns: hipError_t
    params:
      - void *dst
      - const void *symbol
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpyHtoA:
    returns: hipError_t
    params:
      - hipArray_t dstArray
      - size_t dstOffset
      - const void *srcHost
      - size_t count
  hipMemcpyHtoD:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - const void *src
      - size_t sizeBytes
  hipMemcpyHtoDAsync:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - const void *src
      - size_t sizeBytes
      - hipStream_t stream
  hipMemcpyParam2D:
    returns: hipError_t
    params:
      - const hip_Memcpy2D *pCopy
  hipMemcpyParam2DAsync:
    returns: hipError_t
    params:
      - const hip_Memcpy2D *pCopy
      - hipStream_t stream
  hipMemcpyPeer:
    returns: hipError_t
    params:
      - void *dst
      - int dstDeviceId
      - const void *src
      - int srcDeviceId
      - size_t sizeBytes
  hipMemcpyPeerAsync:
    returns: hipError_t
    params:
      - void *dst
      - int dstDeviceId
      - const void *src
      - int srcDevice
      - size_t sizeBytes
      - hipStream_t stream
  hipMemcpyToArray:
    returns: hipError_t
    params:
      - hipArray_t dst
      - size_t wOffset
      - size_t hOffset
      - const void *src
      - size_t count
      - hipMemcpyKind kind
  hipMemcpyToSymbol:
    returns: hipError_t
    params:
      - const void *symbol
      - const void *src
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
  hipMemcpyToSymbolAsync:
    returns: hipError_t
    params:
      - const void *symbol
      - const void *src
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpyWithStream:
    returns: hipError_t
    params:
      - void *dst
      - const void *src
      - size_t sizeBytes
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemset:
    returns: hipError_t
    params:
      - void *dst
      - int value
      - size_t sizeBytes
  hipMemset2D:
    returns: hipError_t
    params:
      - void *dst
      - size_t pitch
      - int value
      - size_t width
      - size_t height
  hipMemset2DAsync:
    returns: hipError_t
    params:
      - void *dst
      - size_t pitch
      - int value
      - size_t width
      - size_t height
      - hipStream_t stream
  hipMemset3D:
    returns: hipError_t
    params:
      - hipPitchedPtr pitchedDevPtr
      - int value
      - hipExtent extent
  hipMemset3DAsync:
    returns: hipError_t
    params:
      - hipPitchedPtr pitchedDevPtr
      - int value
      - hipExtent extent
      - hipStream_t stream
  hipMemsetAsync:
    returns: hipError_t
    params:
      - void *dst
      - int value
      - size_t sizeBytes
      - hipStream_t stream
  hipMemsetD16:
    returns: hipError_t
    params:
      - hipDeviceptr_t dest
      - unsigned short value
      - size_t count
  hipMemsetD16Async:
    returns: hipError_t
    params:
      - hipDeviceptr_t dest
      - unsigned short value
      - size_t count
      - hipStream_t stream
  hipMemsetD32:
    returns: hipError_t
    params:
      - hipDeviceptr_t dest
      - int value
      - size_t count
  hipMemsetD32Async:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - int value
      - size_t count
      - hipStream_t stream
  hipMemsetD8:
    returns: hipError_t
    params:
      - hipDeviceptr_t dest
      - unsigned char value
      - size_t count
  hipMemsetD8Async:
    returns: hipError_t
    params:
      - hipDeviceptr_t dest
      - unsigned char value
      - size_t count
      - hipStream_t stream
  hipMipmappedArrayCreate:
    returns: hipError_t
    params:
      - hipMipmappedArray_t *pHandle
      - HIP_ARRAY3D_DESCRIPTOR *pMipmappedArrayDesc
      - unsigned int numMipmapLevels
  hipMipmappedArrayDestroy:
    returns: hipError_t
    params:
      - hipMipmappedArray_t hMipmappedArray
  hipMipmappedArrayGetLevel:
    returns: hipError_t
    params:
      - hipArray_t *pLevelArray
      - hipMipmappedArray_t hMipMappedArray
      - unsigned int level
  hipModuleGetFunction:
    returns: hipError_t
    params:
      - hipFunction_t *function
      - hipModule_t module
      - const char *kname
  hipModuleGetGlobal:
    returns: hipError_t
    params:
      - hipDeviceptr_t *dptr
      - size_t *bytes
      - hipModule_t hmod
      - const char *name
  hipModuleGetTexRef:
    returns: hipError_t
    params:
      - textureReference **texRef
      - hipModule_t hmod
      - const char *name
  hipModuleLaunchCooperativeKernel:
    returns: hipError_t
    params:
      - hipFunction_t f
      - unsigned int gridDimX
      - unsigned int gridDimY
      - unsigned int gridDimZ
      - unsigned int blockDimX
      - unsigned int blockDimY
      - unsigned int blockDimZ
      - unsigned int sharedMemBytes
      - hipStream_t stream
      - void **kernelParams
  hipModuleLaunchCooperativeKernelMultiDevice:
    returns: hipError_t
    params:
      - hipFunctionLaunchParams *launchParamsList
      - unsigned int numDevices
      - unsigned int flags
  hipModuleLaunchKernel:
    returns: hipError_t
    params:
      - hipFunction_t f
      - unsigned int gridDimX
      - unsigned int gridDimY
      - unsigned int gridDimZ
      - unsigned int blockDimX
      - unsigned int blockDimY
      - unsigned int blockDimZ
      - unsigned int sharedMemBytes
      - hipStream_t stream
      - void **kernelParams
      - void **extra
  hipModuleLoad:
    returns: hipError_t
    params:
      - hipModule_t *module
      - const char *fname
  hipModuleLoadData:
    returns: hipError_t
    params:
      - hipModule_t *module
      - const void *image
  hipModuleLoadDataEx:
    returns: hipError_t
    params:
      - hipModule_t *module
      - const void *image
      - unsigned int numOptions
      - hipJitOption *options
      - void **optionValues
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessor:
    returns: hipError_t
    params:
      - int *numBlocks
      - hipFunction_t f
      - int blockSize
      - size_t dynSharedMemPerBlk
  hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags:
    returns: hipError_t
    params:
      - int *numBlocks
      - hipFunction_t f
      - int blockSize
      - size_t dynSharedMemPerBlk
      - unsigned int flags
  hipModuleOccupancyMaxPotentialBlockSize:
    returns: hipError_t
    params:
      - int *gridSize
      - int *blockSize
      - hipFunction_t f
      - size_t dynSharedMemPerBlk
      - int blockSizeLimit
  hipModuleOccupancyMaxPotentialBlockSizeWithFlags:
    returns: hipError_t
    params:
      - int *gridSize
      - int *blockSize
      - hipFunction_t f
      - size_t dynSharedMemPerBlk
      - int blockSizeLimit
      - unsigned int flags
  hipModuleUnload:
    returns: hipError_t
    params:
      - hipModule_t module
  hipOccupancyMaxActiveBlocksPerMultiprocessor:
    returns: hipError_t
    params:
      - int *numBlocks
      - const void *f
      - int blockSize
      - size_t dynSharedMemPerBlk
  hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags:
    returns: hipError_t
    params:
      - int *numBlocks
      - const void *f
      - int blockSize
      - size_t dynSharedMemPerBlk
      - unsigned int flags
  hipOccupancyMaxPotentialBlockSize:
    returns: hipError_t
    params:
      - int *gridSize
      - int *blockSize
      - const void *f
      - size_t dynSharedMemPerBlk
      - int blockSizeLimit
  hipPeekAtLastError:
    returns: hipError_t
    params: []
  hipPointerGetAttribute:
    returns: hipError_t
    params:
      - void *data
      - hipPointer_attribute attribute
      - hipDeviceptr_t ptr
  hipPointerGetAttributes:
    returns: hipError_t
    params:
      - hipPointerAttribute_t *attributes
      - const void *ptr
  hipPointerSetAttribute:
    returns: hipError_t
    params:
      - const void *value
      - hipPointer_attribute attribute
      - hipDeviceptr_t ptr
  hipProfilerStart:
    returns: hipError_t
    params: []
  hipProfilerStop:
    returns: hipError_t
    params: []
  hipRuntimeGetVersion:
    returns: hipError_t
    params:
      - int *runtimeVersion
  hipSetDevice:
    returns: hipError_t
    params:
      - int deviceId
  hipSetDeviceFlags:
    returns: hipError_t
    params:
      - unsigned int flags
  hipSetupArgument:
    returns: hipError_t
    params:
      - const void *arg
      - size_t size
      - size_t offset
  hipSignalExternalSemaphoresAsync:
    returns: hipError_t
    params:
      - const hipExternalSemaphore_t *extSemArray
      - const hipExternalSemaphoreSignalParams *paramsArray
      - unsigned int numExtSems
      - hipStream_t stream
  hipStreamAddCallback:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCallback_t callback
      - void *userData
      - unsigned int flags
  hipStreamAttachMemAsync:
    returns: hipError_t
    params:
      - hipStream_t stream
      - void *dev_ptr
      - size_t length
      - unsigned int flags
  hipStreamBeginCapture:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureMode mode
  hipStreamCreate:
    returns: hipError_t
    params:
      - hipStream_t *stream
  hipStreamCreateWithFlags:
    returns: hipError_t
    params:
      - hipStream_t *stream
      - unsigned int flags
  hipStreamCreateWithPriority:
    returns: hipError_t
    params:
      - hipStream_t *stream
      - unsigned int flags
      - int priority
  hipStreamDestroy:
    returns: hipError_t
    params:
      - hipStream_t stream
  hipStreamEndCapture:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipGraph_t *pGraph
  hipStreamGetCaptureInfo:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureStatus *pCaptureStatus
      - unsigned long long *pId
  hipStreamGetCaptureInfo_v2:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureStatus *captureStatus_out
      - unsigned long long *id_out
      - hipGraph_t *graph_out
      - const hipGraphNode_t **dependencies_out
      - size_t *numDependencies_out
  hipStreamGetDevice:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipDevice_t *device
  hipStreamGetFlags:
    returns: hipError_t
    params:
      - hipStream_t stream
      - unsigned int *flags
  hipStreamGetPriority:
    returns: hipError_t
    params:
      - hipStream_t stream
      - int *priority
  hipStreamIsCapturing:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureStatus *pCaptureStatus
  hipStreamQuery:
    returns: hipError_t
    params:
      - hipStream_t stream
  hipStreamSynchronize:
    returns: hipError_t
    params:
      - hipStream_t stream
  hipStreamUpdateCaptureDependencies:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipGraphNode_t *dependencies
      - size_t numDependencies
      - unsigned int flags
  hipStreamWaitEvent:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipEvent_t event
      - unsigned int flags
  hipStreamWaitValue32:
    returns: hipError_t
    params:
      - hipStream_t stream
      - void *ptr
      - uint32_t value
      - unsigned int flags
      - uint32_t mask
  hipStreamWaitValue64:
    returns: hipError_t
    params:
      - hipStream_t stream
      - void *ptr
      - uint64_t value
      - unsigned int flags
      - uint64_t mask
  hipStreamWriteValue32:
    returns: hipError_t
    params:
      - hipStream_t stream
      - void *ptr
      - uint32_t value
      - unsigned int flags
  hipStreamWriteValue64:
    returns: hipError_t
    params:
      - hipStream_t stream
      - void *ptr
      - uint64_t value
      - unsigned int flags
  hipTexObjectCreate:
    returns: hipError_t
    params:
      - hipTextureObject_t *pTexObject
      - const HIP_RESOURCE_DESC *pResDesc
      - const HIP_TEXTURE_DESC *pTexDesc
      - const HIP_RESOURCE_VIEW_DESC *pResViewDesc
  hipTexObjectDestroy:
    returns: hipError_t
    params:
      - hipTextureObject_t texObject
  hipTexObjectGetResourceDesc:
    returns: hipError_t
    params:
      - HIP_RESOURCE_DESC *pResDesc
      - hipTextureObject_t texObject
  hipTexObjectGetResourceViewDesc:
    returns: hipError_t
    params:
      - HIP_RESOURCE_VIEW_DESC *pResViewDesc
      - hipTextureObject_t texObject
  hipTexObjectGetTextureDesc:
    returns: hipError_t
    params:
      - HIP_TEXTURE_DESC *pTexDesc
      - hipTextureObject_t texObject
  hipTexRefGetAddress:
    returns: hipError_t
    params:
      - hipDeviceptr_t *dev_ptr
      - const textureReference *texRef
  hipTexRefGetAddressMode:
    returns: hipError_t
    params:
      - hipTextureAddressMode *pam
      - const textureReference *texRef
      - int dim
  hipTexRefGetFilterMode:
    returns: hipError_t
    params:
      - hipTextureFilterMode *pfm
      - const textureReference *texRef
  hipTexRefGetFlags:
    returns: hipError_t
    params:
      - unsigned int *pFlags
      - const textureReference *texRef
  hipTexRefGetFormat:
    returns: hipError_t
    params:
      - hipArray_Format *pFormat
      - int *pNumChannels
      - const textureReference *texRef
  hipTexRefGetMaxAnisotropy:
    returns: hipError_t
    params:
      - int *pmaxAnsio
      - const textureReference *texRef
  hipTexRefGetMipMappedArray:
    returns: hipError_t
    params:
      - hipMipmappedArray_t *pArray
      - const textureReference *texRef
  hipTexRefGetMipmapFilterMode:
    returns: hipError_t
    params:
      - hipTextureFilterMode *pfm
      - const textureReference *texRef
  hipTexRefGetMipmapLevelBias:
    returns: hipError_t
    params:
      - float *pbias
      - const textureReference *texRef
  hipTexRefGetMipmapLevelClamp:
    returns: hipError_t
    params:
      - float *pminMipmapLevelClamp
      - float *pmaxMipmapLevelClamp
      - const textureReference *texRef
  hipTexRefSetAddress:
    returns: hipError_t
    params:
      - size_t *ByteOffset
      - textureReference *texRef
      - hipDeviceptr_t dptr
      - size_t bytes
  hipTexRefSetAddress2D:
    returns: hipError_t
    params:
      - textureReference *texRef
      - const HIP_ARRAY_DESCRIPTOR *desc
      - hipDeviceptr_t dptr
      - size_t Pitch
  hipTexRefSetAddressMode:
    returns: hipError_t
    params:
      - textureReference *texRef
      - int dim
      - hipTextureAddressMode am
  hipTexRefSetArray:
    returns: hipError_t
    params:
      - textureReference *tex
      - hipArray_const_t array
      - unsigned int flags
  hipTexRefSetBorderColor:
    returns: hipError_t
    params:
      - textureReference *texRef
      - float *pBorderColor
  hipTexRefSetFilterMode:
    returns: hipError_t
    params:
      - textureReference *texRef
      - hipTextureFilterMode fm
  hipTexRefSetFlags:
    returns: hipError_t
    params:
      - textureReference *texRef
      - unsigned int Flags
  hipTexRefSetFormat:
    returns: hipError_t
    params:
      - textureReference *texRef
      - hipArray_Format fmt
      - int NumPackedComponents
  hipTexRefSetMaxAnisotropy:
    returns: hipError_t
    params:
      - textureReference *texRef
      - unsigned int maxAniso
  hipTexRefSetMipmapFilterMode:
    returns: hipError_t
    params:
      - textureReference *texRef
      - hipTextureFilterMode fm
  hipTexRefSetMipmapLevelBias:
    returns: hipError_t
    params:
      - textureReference *texRef
      - float bias
  hipTexRefSetMipmapLevelClamp:
    returns: hipError_t
    params:
      - textureReference *texRef
      - float minMipMapLevelClamp
      - float maxMipMapLevelClamp
  hipTexRefSetMipmappedArray:
    returns: hipError_t
    params:
      - textureReference *texRef
      - hipMipmappedArray *mipmappedArray
      - unsigned int Flags
  hipThreadExchangeStreamCaptureMode:
    returns: hipError_t
    params:
      - hipStreamCaptureMode *mode
  hipUnbindTexture:
    returns: hipError_t
    params:
      - const textureReference *tex
  hipUserObjectCreate:
    returns: hipError_t
    params:
      - hipUserObject_t *object_out
      - void *ptr
      - hipHostFn_t destroy
      - unsigned int initialRefcount
      - unsigned int flags
  hipUserObjectRelease:
    returns: hipError_t
    params:
      - hipUserObject_t object
      - unsigned int count
  hipUserObjectRetain:
    returns: hipError_t
    params:
      - hipUserObject_t object
      - unsigned int count
  hipWaitExternalSemaphoresAsync:
    returns: hipError_t
    params:
      - const hipExternalSemaphore_t *extSemArray
      - const hipExternalSemaphoreWaitParams *paramsArray
      - unsigned int numExtSems
      - hipStream_t stream
  hipCreateChannelDesc:
    returns: hipChannelFormatDesc
    params:
      - int x
      - int y
      - int z
      - int w
      - hipChannelFormatKind f
  hipExtModuleLaunchKernel:
    returns: hipError_t
    params:
      - hipFunction_t f
      - uint32_t globalWorkSizeX
      - uint32_t globalWorkSizeY
      - uint32_t globalWorkSizeZ
      - uint32_t localWorkSizeX
      - uint32_t localWorkSizeY
      - uint32_t localWorkSizeZ
      - size_t sharedMemBytes
      - hipStream_t hStream
      - void **kernelParams
      - void **extra
      - hipEvent_t startEvent
      - hipEvent_t stopEvent
      - uint32_t flags
  hipHccModuleLaunchKernel:
    returns: hipError_t
    params:
      - hipFunction_t f
      - uint32_t globalWorkSizeX
      - uint32_t globalWorkSizeY
      - uint32_t globalWorkSizeZ
      - uint32_t localWorkSizeX
      - uint32_t localWorkSizeY
      - uint32_t localWorkSizeZ
      - size_t sharedMemBytes
      - hipStream_t hStream
      - void **kernelParams
      - void **extra
      - hipEvent_t startEvent
      - hipEvent_t stopEvent
  hipMemcpy_spt:
    returns: hipError_t
    params:
      - void *dst
      - const void *src
      - size_t sizeBytes
      - hipMemcpyKind kind
  hipMemcpyToSymbol_spt:
    returns: hipError_t
    params:
      - const void *symbol
      - const void *src
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
  hipMemcpyFromSymbol_spt:
    returns: hipError_t
    params:
      - void *dst
      - const void *symbol
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
  hipMemcpy2D_spt:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipMemcpy2DFromArray_spt:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - hipArray_const_t src
      - size_t wOffset
      - size_t hOffset
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipMemcpy3D_spt:
    returns: hipError_t
    params:
      - const hipMemcpy3DParms *p
  hipMemset_spt:
    returns: hipError_t
    params:
      - void *dst
      - int value
      - size_t sizeBytes
  hipMemsetAsync_spt:
    returns: hipError_t
    params:
      - void *dst
      - int value
      - size_t sizeBytes
      - hipStream_t stream
  hipMemset2D_spt:
    returns: hipError_t
    params:
      - void *dst
      - size_t pitch
      - int value
      - size_t width
      - size_t height
  hipMemset2DAsync_spt:
    returns: hipError_t
    params:
      - void *dst
      - size_t pitch
      - int value
      - size_t width
      - size_t height
      - hipStream_t stream
  hipMemset3DAsync_spt:
    returns: hipError_t
    params:
      - hipPitchedPtr pitchedDevPtr
      - int value
      - hipExtent extent
      - hipStream_t stream
  hipMemset3D_spt:
    returns: hipError_t
    params:
      - hipPitchedPtr pitchedDevPtr
      - int value
      - hipExtent extent
  hipMemcpyAsync_spt:
    returns: hipError_t
    params:
      - void *dst
      - const void *src
      - size_t sizeBytes
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpy3DAsync_spt:
    returns: hipError_t
    params:
      - const hipMemcpy3DParms *p
      - hipStream_t stream
  hipMemcpy2DAsync_spt:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpyFromSymbolAsync_spt:
    returns: hipError_t
    params:
      - void *dst
      - const void *symbol
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpyToSymbolAsync_spt:
    returns: hipError_t
    params:
      - const void *symbol
      - const void *src
      - size_t sizeBytes
      - size_t offset
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpyFromArray_spt:
    returns: hipError_t
    params:
      - void *dst
      - hipArray_const_t src
      - size_t wOffsetSrc
      - size_t hOffset
      - size_t count
      - hipMemcpyKind kind
  hipMemcpy2DToArray_spt:
    returns: hipError_t
    params:
      - hipArray_t dst
      - size_t wOffset
      - size_t hOffset
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipMemcpy2DFromArrayAsync_spt:
    returns: hipError_t
    params:
      - void *dst
      - size_t dpitch
      - hipArray_const_t src
      - size_t wOffsetSrc
      - size_t hOffsetSrc
      - size_t width
      - size_t height
      - hipMemcpyKind kind
      - hipStream_t stream
  hipMemcpy2DToArrayAsync_spt:
    returns: hipError_t
    params:
      - hipArray_t dst
      - size_t wOffset
      - size_t hOffset
      - const void *src
      - size_t spitch
      - size_t width
      - size_t height
      - hipMemcpyKind kind
      - hipStream_t stream
  hipStreamQuery_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
  hipStreamSynchronize_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
  hipStreamGetPriority_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - int *priority
  hipStreamWaitEvent_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipEvent_t event
      - unsigned int flags
  hipStreamGetFlags_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - unsigned int *flags
  hipStreamAddCallback_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCallback_t callback
      - void *userData
      - unsigned int flags
  hipEventRecord_spt:
    returns: hipError_t
    params:
      - hipEvent_t event
      - hipStream_t stream
  hipLaunchCooperativeKernel_spt:
    returns: hipError_t
    params:
      - const void *f
      - dim3 gridDim
      - dim3 blockDim
      - void **kernelParams
      - uint32_t sharedMemBytes
      - hipStream_t hStream
  hipLaunchKernel_spt:
    returns: hipError_t
    params:
      - const void *function_address
      - dim3 numBlocks
      - dim3 dimBlocks
      - void **args
      - size_t sharedMemBytes
      - hipStream_t stream
  hipGraphLaunch_spt:
    returns: hipError_t
    params:
      - hipGraphExec_t graphExec
      - hipStream_t stream
  hipStreamBeginCapture_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureMode mode
  hipStreamEndCapture_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipGraph_t *pGraph
  hipStreamIsCapturing_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureStatus *pCaptureStatus
  hipStreamGetCaptureInfo_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureStatus *pCaptureStatus
      - unsigned long long *pId
  hipStreamGetCaptureInfo_v2_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipStreamCaptureStatus *captureStatus_out
      - unsigned long long *id_out
      - hipGraph_t *graph_out
      - const hipGraphNode_t **dependencies_out
      - size_t *numDependencies_out
  hipLaunchHostFunc_spt:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipHostFn_t fn
      - void *userData
  hipGetStreamDeviceId:
    returns: int
    params:
      - hipStream_t stream
  hipDrvGraphAddMemsetNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *phGraphNode
      - hipGraph_t hGraph
      - const hipGraphNode_t *dependencies
      - size_t numDependencies
      - const hipMemsetParams *memsetParams
      - hipCtx_t ctx
  hipGraphAddExternalSemaphoresWaitNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const hipExternalSemaphoreWaitNodeParams *nodeParams
  hipGraphAddExternalSemaphoresSignalNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - const hipExternalSemaphoreSignalNodeParams *nodeParams
  hipGraphExternalSemaphoresSignalNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - const hipExternalSemaphoreSignalNodeParams *nodeParams
  hipGraphExternalSemaphoresWaitNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - const hipExternalSemaphoreWaitNodeParams *nodeParams
  hipGraphExternalSemaphoresSignalNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - hipExternalSemaphoreSignalNodeParams *params_out
  hipGraphExternalSemaphoresWaitNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - hipExternalSemaphoreWaitNodeParams *params_out
  hipGraphExecExternalSemaphoresSignalNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - const hipExternalSemaphoreSignalNodeParams *nodeParams
  hipGraphExecExternalSemaphoresWaitNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - const hipExternalSemaphoreWaitNodeParams *nodeParams
  hipGraphAddNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *pGraphNode
      - hipGraph_t graph
      - const hipGraphNode_t *pDependencies
      - size_t numDependencies
      - hipGraphNodeParams *nodeParams
  hipGraphInstantiateWithParams:
    returns: hipError_t
    params:
      - hipGraphExec_t *pGraphExec
      - hipGraph_t graph
      - hipGraphInstantiateParams *instantiateParams
  hipExtGetLastError:
    returns: hipError_t
    params: []
  hipTexRefGetBorderColor:
    returns: hipError_t
    params:
      - float *pBorderColor
      - const textureReference *texRef
  hipTexRefGetArray:
    returns: hipError_t
    params:
      - hipArray_t *pArray
      - const textureReference *texRef
  hipGetProcAddress:
    returns: hipError_t
    params:
      - const char *symbol
      - void **pfn
      - int hipVersion
      - uint64_t flags
      - hipDriverProcAddressQueryResult *symbolStatus
  hipStreamBeginCaptureToGraph:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipGraph_t graph
      - const hipGraphNode_t *dependencies
      - const hipGraphEdgeData *dependencyData
      - size_t numDependencies
      - hipStreamCaptureMode mode
  hipGetFuncBySymbol:
    returns: hipError_t
    params:
      - hipFunction_t *functionPtr
      - const void *symbolPtr
  hipSetValidDevices:
    returns: hipError_t
    params:
      - int *device_arr
      - int len
  hipMemcpyAtoD:
    returns: hipError_t
    params:
      - hipDeviceptr_t dstDevice
      - hipArray_t srcArray
      - size_t srcOffset
      - size_t ByteCount
  hipMemcpyDtoA:
    returns: hipError_t
    params:
      - hipArray_t dstArray
      - size_t dstOffset
      - hipDeviceptr_t srcDevice
      - size_t ByteCount
  hipMemcpyAtoA:
    returns: hipError_t
    params:
      - hipArray_t dstArray
      - size_t dstOffset
      - hipArray_t srcArray
      - size_t srcOffset
      - size_t ByteCount
  hipMemcpyAtoHAsync:
    returns: hipError_t
    params:
      - void *dstHost
      - hipArray_t srcArray
      - size_t srcOffset
      - size_t ByteCount
      - hipStream_t stream
  hipMemcpyHtoAAsync:
    returns: hipError_t
    params:
      - hipArray_t dstArray
      - size_t dstOffset
      - const void *srcHost
      - size_t ByteCount
      - hipStream_t stream
  hipMemcpy2DArrayToArray:
    returns: hipError_t
    params:
      - hipArray_t dst
      - size_t wOffsetDst
      - size_t hOffsetDst
      - hipArray_const_t src
      - size_t wOffsetSrc
      - size_t hOffsetSrc
      - size_t width
      - size_t height
      - hipMemcpyKind kind
  hipDrvGraphAddMemFreeNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *phGraphNode
      - hipGraph_t hGraph
      - const hipGraphNode_t *dependencies
      - size_t numDependencies
      - hipDeviceptr_t dptr
  hipDrvGraphExecMemcpyNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - const HIP_MEMCPY3D *copyParams
      - hipCtx_t ctx
  hipDrvGraphExecMemsetNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - const hipMemsetParams *memsetParams
      - hipCtx_t ctx
  hipGraphExecGetFlags:
    returns: hipError_t
    params:
      - hipGraphExec_t graphExec
      - unsigned long long *flags
  hipGraphNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t node
      - hipGraphNodeParams *nodeParams
  hipGraphExecNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t graphExec
      - hipGraphNode_t node
      - hipGraphNodeParams *nodeParams
  hipExternalMemoryGetMappedMipmappedArray:
    returns: hipError_t
    params:
      - hipMipmappedArray_t *mipmap
      - hipExternalMemory_t extMem
      - const hipExternalMemoryMipmappedArrayDesc *mipmapDesc
  hipDrvGraphMemcpyNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - HIP_MEMCPY3D *nodeParams
  hipDrvGraphMemcpyNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - const HIP_MEMCPY3D *nodeParams
  hipExtHostAlloc:
    returns: hipError_t
    params:
      - void **ptr
      - size_t size
      - unsigned int flags
  hipDeviceGetTexture1DLinearMaxWidth:
    returns: hipError_t
    params:
      - size_t *maxWidthInElements
      - const hipChannelFormatDesc *fmtDesc
      - int device
  hipStreamBatchMemOp:
    returns: hipError_t
    params:
      - hipStream_t stream
      - unsigned int count
      - hipStreamBatchMemOpParams *paramArray
      - unsigned int flags
  hipGraphAddBatchMemOpNode:
    returns: hipError_t
    params:
      - hipGraphNode_t *phGraphNode
      - hipGraph_t hGraph
      - const hipGraphNode_t *dependencies
      - size_t numDependencies
      - const hipBatchMemOpNodeParams *nodeParams
  hipGraphBatchMemOpNodeGetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - hipBatchMemOpNodeParams *nodeParams_out
  hipGraphBatchMemOpNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphNode_t hNode
      - hipBatchMemOpNodeParams *nodeParams
  hipGraphExecBatchMemOpNodeSetParams:
    returns: hipError_t
    params:
      - hipGraphExec_t hGraphExec
      - hipGraphNode_t hNode
      - const hipBatchMemOpNodeParams *nodeParams
  hipLinkAddData:
    returns: hipError_t
    params:
      - hipLinkState_t state
      - hipJitInputType type
      - void *data
      - size_t size
      - const char *name
      - unsigned int numOptions
      - hipJitOption *options
      - void **optionValues
  hipLinkAddFile:
    returns: hipError_t
    params:
      - hipLinkState_t state
      - hipJitInputType type
      - const char *path
      - unsigned int numOptions
      - hipJitOption *options
      - void **optionValues
  hipLinkComplete:
    returns: hipError_t
    params:
      - hipLinkState_t state
      - void **hipBinOut
      - size_t *sizeOut
  hipLinkCreate:
    returns: hipError_t
    params:
      - unsigned int numOptions
      - hipJitOption *options
      - void **optionValues
      - hipLinkState_t *stateOut
  hipLinkDestroy:
    returns: hipError_t
    params:
      - hipLinkState_t state
  hipEventRecordWithFlags:
    returns: hipError_t
    params:
      - hipEvent_t event
      - hipStream_t stream
      - unsigned int flags
  hipLaunchKernelExC:
    returns: hipError_t
    params:
      - const hipLaunchConfig_t *config
      - const void *fPtr
      - void **args
  hipDrvLaunchKernelEx:
    returns: hipError_t
    params:
      - const HIP_LAUNCH_CONFIG *config
      - hipFunction_t f
      - void **params
      - void **extra
  hipMemGetHandleForAddressRange:
    returns: hipError_t
    params:
      - void *handle
      - hipDeviceptr_t dptr
      - size_t size
      - hipMemRangeHandleType handleType
      - unsigned long long flags
  hipModuleGetFunctionCount:
    returns: hipError_t
    params:
      - unsigned int *count
      - hipModule_t module
  hipMemsetD2D8:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - size_t dstPitch
      - unsigned char value
      - size_t width
      - size_t height
  hipMemsetD2D8Async:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - size_t dstPitch
      - unsigned char value
      - size_t width
      - size_t height
      - hipStream_t stream
  hipMemsetD2D16:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - size_t dstPitch
      - unsigned short value
      - size_t width
      - size_t height
  hipMemsetD2D16Async:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - size_t dstPitch
      - unsigned short value
      - size_t width
      - size_t height
      - hipStream_t stream
  hipMemsetD2D32:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - size_t dstPitch
      - unsigned int value
      - size_t width
      - size_t height
  hipMemsetD2D32Async:
    returns: hipError_t
    params:
      - hipDeviceptr_t dst
      - size_t dstPitch
      - unsigned int value
      - size_t width
      - size_t height
      - hipStream_t stream
  hipStreamGetAttribute:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipLaunchAttributeID attr
      - hipLaunchAttributeValue *value_out
  hipStreamSetAttribute:
    returns: hipError_t
    params:
      - hipStream_t stream
      - hipLaunchAttributeID attr
      - const hipLaunchAttributeValue *value
  hipModuleLoadFatBinary:
    returns: hipError_t
    params:
      - hipModule_t *module
      - const void *fatbin
  hipMemcpyBatchAsync:
    returns: hipError_t
    params:
      - void **dsts
      - void **srcs
      - size_t *sizes
      - size_t count
      - hipMemcpyAttributes *attrs
      - size_t *attrsIdxs
      - size_t numAttrs
      - size_t *failIdx
      - hipStream_t stream
  hipMemcpy3DBatchAsync:
    returns: hipError_t
    params:
      - size_t numOps
      - hipMemcpy3DBatchOp *opList
      - size_t *failIdx
      - unsigned long long flags
      - hipStream_t stream
  hipMemcpy3DPeer:
    returns: hipError_t
    params:
      - hipMemcpy3DPeerParms *p
  hipMemcpy3DPeerAsync:
    returns: hipError_t
    params:
      - hipMemcpy3DPeerParms *p
      - hipStream_t stream
  hipGetDriverEntryPoint:
    returns: hipError_t
    params:
      - const char *symbol
      - void **funcPtr
      - unsigned long long flags
      - hipDriverEntryPointQueryResult *status
  hipGetDriverEntryPoint_spt:
    returns: hipError_t
    params:
      - const char *symbol
      - void **funcPtr
      - unsigned long long flags
      - hipDriverEntryPointQueryResult *status
  hipMemPrefetchAsync_v2:
    returns: hipError_t
    params:
      - const void *dev_ptr
      - size_t count
      - hipMemLocation location
      - unsigned int flags
      - hipStream_t stream
  hipMemAdvise_v2:
    returns: hipError_t
    params:
      - const void *dev_ptr
      - size_t count
      - hipMemoryAdvise advice
      - hipMemLocation device
  hipStreamGetId:
    returns: hipError_t
    params:
      - hipStream_t stream
      - unsigned long long *streamId
  hipLibraryLoadData:
    returns: hipError_t
    params:
      - hipLibrary_t *library
      - const void *code
      - hipJitOption *jitOptions
      - void **jitOptionsValues
      - unsigned int numJitOptions
      - hipLibraryOption *libraryOptions
      - void **libraryOptionValues
      - unsigned int numLibraryOptions
  hipLibraryLoadFromFile:
    returns: hipError_t
    params:
      - hipLibrary_t *library
      - const char *fileName
      - hipJitOption *jitOptions
      - void **jitOptionsValues
      - unsigned int numJitOptions
      - hipLibraryOption *libraryOptions
      - void **libraryOptionValues
      - unsigned int numLibraryOptions
  hipLibraryUnload:
    returns: hipError_t
    params:
      - hipLibrary_t library
  hipLibraryGetKernel:
    returns: hipError_t
    params:
      - hipKernel_t *pKernel
      - hipLibrary_t library
      - const char *name
  hipLibraryGetKernelCount:
    returns: hipError_t
    params:
      - unsigned int *count
      - hipLibrary_t library
  hipStreamCopyAttributes:
    returns: hipError_t
    params:
      - hipStream_t dst
      - hipStream_t src
  hipLibraryEnumerateKernels:
    returns: hipError_t
    params:
      - hipKernel_t *kernels
      - unsigned int numKernels
      - hipLibrary_t library
  hipKernelGetLibrary:
    returns: hipError_t
    params:
      - hipLibrary_t *library
      - hipKernel_t kernel
  hipKernelGetName:
    returns: hipError_t
    params:
      - const char **name
      - hipKernel_t kernel
  hipOccupancyAvailableDynamicSMemPerBlock:
    returns: hipError_t
    params:
      - size_t *dynamicSmemSize
      - const void *f
      - int numBlocks
      - int blockSize
  hipGetProcAddress_spt:
    returns: hipError_t
    params:
      - const char *symbol
      - void **pfn
      - int hipVersion
      - uint64_t flags
      - hipDriverProcAddressQueryResult *symbolStatus
  hipKernelGetParamInfo:
    returns: hipError_t
    params:
      - hipKernel_t kernel
      - size_t paramIndex
      - size_t *paramOffset
      - size_t *paramSize
  hipExtDisableLogging:
    returns: hipError_t
    params: []
  hipExtEnableLogging:
    returns: hipError_t
    params: []
  hipExtSetLoggingParams:
    returns: hipError_t
    params:
      - size_t log_level
      - size_t log_size
      - size_t log_mask
  hipMemSetMemPool:
    returns: hipError_t
    params:
      - hipMemLocation *location
      - hipMemAllocationType type
      - hipMemPool_t pool
  hipMemGetMemPool:
    returns: hipError_t
    params:
      - hipMemPool_t *pool
      - hipMemLocation *location
      - hipMemAllocationType type
  hipMipmappedArrayGetMemoryRequirements:
    returns: hipError_t
    params:
      - hipArrayMemoryRequirements *memoryRequirements
      - hipMipmappedArray_t mipmap
      - hipDevice_t device
  hipKernelGetAttribute:
    returns: hipError_t
    params:
      - int *pi
      - hipFunction_attribute attrib
      - hipKernel_t kernel
      - hipDevice_t dev
  hipKernelSetAttribute:
    returns: hipError_t
    params:
      - hipFunction_attribute attrib
      - int value
      - hipKernel_t kernel
      - hipDevice_t dev
  hipKernelGetFunction:
    returns: hipError_t
    params:
      - hipFunction_t *pFunc
      - hipKernel_t kernel
types:
  dim3:
    size: 12
    align: 4
    struct:
      - {field: uint32_t x, offset: 0}
      - {field: uint32_t y, offset: 4}
      - {field: uint32_t z, offset: 8}
  hipStream_t: {typedef: ihipStream_t *}
  hipError_t:
    underlying: unsigned int
    enum:
      - hipSuccess = 0
      - hipErrorInvalidValue = 1
      - hipErrorOutOfMemory = 2
      - hipErrorMemoryAllocation = 2
      - hipErrorNotInitialized = 3
      - hipErrorInitializationError = 3
      - hipErrorDeinitialized = 4
      - hipErrorProfilerDisabled = 5
      - hipErrorProfilerNotInitialized = 6
      - hipErrorProfilerAlreadyStarted = 7
      - hipErrorProfilerAlreadyStopped = 8
      - hipErrorInvalidConfiguration = 9
      - hipErrorInvalidPitchValue = 12
      - hipErrorInvalidSymbol = 13
      - hipErrorInvalidDevicePointer = 17
      - hipErrorInvalidMemcpyDirection = 21
      - hipErrorInsufficientDriver = 35
      - hipErrorMissingConfiguration = 52
      - hipErrorPriorLaunchFailure = 53
      - hipErrorInvalidDeviceFunction = 98
      - hipErrorNoDevice = 100
      - hipErrorInvalidDevice = 101
      - hipErrorInvalidImage = 200
      - hipErrorInvalidContext = 201
      - hipErrorContextAlreadyCurrent = 202
      - hipErrorMapFailed = 205
      - hipErrorMapBufferObjectFailed = 205
      - hipErrorUnmapFailed = 206
      - hipErrorArrayIsMapped = 207
      - hipErrorAlreadyMapped = 208
      - hipErrorNoBinaryForGpu = 209
      - hipErrorAlreadyAcquired = 210
      - hipErrorNotMapped = 211
      - hipErrorNotMappedAsArray = 212
      - hipErrorNotMappedAsPointer = 213
      - hipErrorECCNotCorrectable = 214
      - hipErrorUnsupportedLimit = 215
      - hipErrorContextAlreadyInUse = 216
      - hipErrorPeerAccessUnsupported = 217
      - hipErrorInvalidKernelFile = 218
      - hipErrorInvalidGraphicsContext = 219
      - hipErrorInvalidSource = 300
      - hipErrorFileNotFound = 301
      - hipErrorSharedObjectSymbolNotFound = 302
      - hipErrorSharedObjectInitFailed = 303
      - hipErrorOperatingSystem = 304
      - hipErrorInvalidHandle = 400
      - hipErrorInvalidResourceHandle = 400
      - hipErrorIllegalState = 401
      - hipErrorNotFound = 500
      - hipErrorNotReady = 600
      - hipErrorIllegalAddress = 700
      - hipErrorLaunchOutOfResources = 701
      - hipErrorLaunchTimeOut = 702
      - hipErrorPeerAccessAlreadyEnabled = 704
      - hipErrorPeerAccessNotEnabled = 705
      - hipErrorSetOnActiveProcess = 708
      - hipErrorContextIsDestroyed = 709
      - hipErrorAssert = 710
      - hipErrorHostMemoryAlreadyRegistered = 712
      - hipErrorHostMemoryNotRegistered = 713
      - hipErrorLaunchFailure = 719
      - hipErrorCooperativeLaunchTooLarge = 720
      - hipErrorNotSupported = 801
      - hipErrorStreamCaptureUnsupported = 900
      - hipErrorStreamCaptureInvalidated = 901
      - hipErrorStreamCaptureMerge = 902
      - hipErrorStreamCaptureUnmatched = 903
      - hipErrorStreamCaptureUnjoined = 904
      - hipErrorStreamCaptureIsolation = 905
      - hipErrorStreamCaptureImplicit = 906
      - hipErrorCapturedEvent = 907
      - hipErrorStreamCaptureWrongThread = 908
      - hipErrorGraphExecUpdateFailure = 910
      - hipErrorInvalidChannelDescriptor = 911
      - hipErrorInvalidTexture = 912
      - hipErrorUnknown = 999
      - hipErrorRuntimeMemory = 1052
      - hipErrorRuntimeOther = 1053
      - hipErrorTbd = 1054
  uint3: {opaque: true}
  hipArray_t: {typedef: hipArray *}
  HIP_ARRAY3D_DESCRIPTOR:
    size: 40
    align: 8
    struct:
      - {field: size_t Width, offset: 0}
      - {field: size_t Height, offset: 8}
      - {field: size_t Depth, offset: 16}
      - {field: hipArray_Format Format, offset: 24}
      - {field: unsigned int NumChannels, offset: 28}
      - {field: unsigned int Flags, offset: 32}
  HIP_ARRAY_DESCRIPTOR:
    size: 24
    align: 8
    struct:
      - {field: size_t Width, offset: 0}
      - {field: size_t Height, offset: 8}
      - {field: hipArray_Format Format, offset: 16}
      - {field: unsigned int NumChannels, offset: 20}
  hipChannelFormatDesc:
    size: 20
    align: 4
    struct:
      - {field: int x, offset: 0}
      - {field: int y, offset: 4}
      - {field: int z, offset: 8}
      - {field: int w, offset: 12}
      - {field: hipChannelFormatKind f, offset: 16}
  hipExtent:
    size: 24
    align: 8
    struct:
      - {field: size_t width, offset: 0}
      - {field: size_t height, offset: 8}
      - {field: size_t depth, offset: 16}
  textureReference:
    size: 88
    align: 8
    struct:
      - {field: int normalized, offset: 0}
      - {field: hipTextureReadMode readMode, offset: 4}
      - {field: hipTextureFilterMode filterMode, offset: 8}
      - {field: "hipTextureAddressMode addressMode[3]", offset: 12}
      - {field: hipChannelFormatDesc channelDesc, offset: 24}
      - {field: int sRGB, offset: 44}
      - {field: unsigned int maxAnisotropy, offset: 48}
      - {field: hipTextureFilterMode mipmapFilterMode, offset: 52}
      - {field: float mipmapLevelBias, offset: 56}
      - {field: float minMipmapLevelClamp, offset: 60}
      - {field: float maxMipmapLevelClamp, offset: 64}
      - {field: hipTextureObject_t textureObject, offset: 72}
      - {field: int numChannels, offset: 80}
      - {field: hipArray_Format format, offset: 84}
  hipArray_const_t: {typedef: const hipArray *}
  hipMipmappedArray_const_t: {typedef: const hipMipmappedArray *}
  hipDeviceProp_tR0600:
    size: 1472
    align: 8
    struct:
      - {field: "char name[256]", offset: 0}
      - {field: hipUUID uuid, offset: 256}
      - {field: "char luid[8]", offset: 272}
      - {field: unsigned int luidDeviceNodeMask, offset: 280}
      - {field: size_t totalGlobalMem, offset: 288}
      - {field: size_t sharedMemPerBlock, offset: 296}
      - {field: int regsPerBlock, offset: 304}
      - {field: int warpSize, offset: 308}
      - {field: size_t memPitch, offset: 312}
      - {field: int maxThreadsPerBlock, offset: 320}
      - {field: "int maxThreadsDim[3]", offset: 324}
      - {field: "int maxGridSize[3]", offset: 336}
      - {field: int clockRate, offset: 348}
      - {field: size_t totalConstMem, offset: 352}
      - {field: int major, offset: 360}
      - {field: int minor, offset: 364}
      - {field: size_t textureAlignment, offset: 368}
      - {field: size_t texturePitchAlignment, offset: 376}
      - {field: int deviceOverlap, offset: 384}
      - {field: int multiProcessorCount, offset: 388}
      - {field: int kernelExecTimeoutEnabled, offset: 392}
      - {field: int integrated, offset: 396}
      - {field: int canMapHostMemory, offset: 400}
      - {field: int computeMode, offset: 404}
      - {field: int maxTexture1D, offset: 408}
      - {field: int maxTexture1DMipmap, offset: 412}
      - {field: int maxTexture1DLinear, offset: 416}
      - {field: "int maxTexture2D[2]", offset: 420}
      - {field: "int maxTexture2DMipmap[2]", offset: 428}
      - {field: "int maxTexture2DLinear[3]", offset: 436}
      - {field: "int maxTexture2DGather[2]", offset: 448}
      - {field: "int maxTexture3D[3]", offset: 456}
      - {field: "int maxTexture3DAlt[3]", offset: 468}
      - {field: int maxTextureCubemap, offset: 480}
      - {field: "int maxTexture1DLayered[2]", offset: 484}
      - {field: "int maxTexture2DLayered[3]", offset: 492}
      - {field: "int maxTextureCubemapLayered[2]", offset: 504}
      - {field: int maxSurface1D, offset: 512}
      - {field: "int maxSurface2D[2]", offset: 516}
      - {field: "int maxSurface3D[3]", offset: 524}
      - {field: "int maxSurface1DLayered[2]", offset: 536}
      - {field: "int maxSurface2DLayered[3]", offset: 544}
      - {field: int maxSurfaceCubemap, offset: 556}
      - {field: "int maxSurfaceCubemapLayered[2]", offset: 560}
      - {field: size_t surfaceAlignment, offset: 568}
      - {field: int concurrentKernels, offset: 576}
      - {field: int ECCEnabled, offset: 580}
      - {field: int pciBusID, offset: 584}
      - {field: int pciDeviceID, offset: 588}
      - {field: int pciDomainID, offset: 592}
      - {field: int tccDriver, offset: 596}
      - {field: int asyncEngineCount, offset: 600}
      - {field: int unifiedAddressing, offset: 604}
      - {field: int memoryClockRate, offset: 608}
      - {field: int memoryBusWidth, offset: 612}
      - {field: int l2CacheSize, offset: 616}
      - {field: int persistingL2CacheMaxSize, offset: 620}
      - {field: int maxThreadsPerMultiProcessor, offset: 624}
      - {field: int streamPrioritiesSupported, offset: 628}
      - {field: int globalL1CacheSupported, offset: 632}
      - {field: int localL1CacheSupported, offset: 636}
      - {field: size_t sharedMemPerMultiprocessor, offset: 640}
      - {field: int regsPerMultiprocessor, offset: 648}
      - {field: int managedMemory, offset: 652}
      - {field: int isMultiGpuBoard, offset: 656}
      - {field: int multiGpuBoardGroupID, offset: 660}
      - {field: int hostNativeAtomicSupported, offset: 664}
      - {field: int singleToDoublePrecisionPerfRatio, offset: 668}
      - {field: int pageableMemoryAccess, offset: 672}
      - {field: int concurrentManagedAccess, offset: 676}
      - {field: int computePreemptionSupported, offset: 680}
      - {field: int canUseHostPointerForRegisteredMem, offset: 684}
      - {field: int cooperativeLaunch, offset: 688}
      - {field: int cooperativeMultiDeviceLaunch, offset: 692}
      - {field: size_t sharedMemPerBlockOptin, offset: 696}
      - {field: int pageableMemoryAccessUsesHostPageTables, offset: 704}
      - {field: int directManagedMemAccessFromHost, offset: 708}
      - {field: int maxBlocksPerMultiProcessor, offset: 712}
      - {field: int accessPolicyMaxWindowSize, offset: 716}
      - {field: size_t reservedSharedMemPerBlock, offset: 720}
      - {field: int hostRegisterSupported, offset: 728}
      - {field: int sparseHipArraySupported, offset: 732}
      - {field: int hostRegisterReadOnlySupported, offset: 736}
      - {field: int timelineSemaphoreInteropSupported, offset: 740}
      - {field: int memoryPoolsSupported, offset: 744}
      - {field: int gpuDirectRDMASupported, offset: 748}
      - {field: unsigned int gpuDirectRDMAFlushWritesOptions, offset: 752}
      - {field: int gpuDirectRDMAWritesOrdering, offset: 756}
      - {field: unsigned int memoryPoolSupportedHandleTypes, offset: 760}
      - {field: int deferredMappingHipArraySupported, offset: 764}
      - {field: int ipcEventSupported, offset: 768}
      - {field: int clusterLaunch, offset: 772}
      - {field: int unifiedFunctionPointers, offset: 776}
      - {field: "int reserved[63]", offset: 780}
      - {field: "int hipReserved[32]", offset: 1032}
      - {field: "char gcnArchName[256]", offset: 1160}
      - {field: size_t maxSharedMemoryPerMultiProcessor, offset: 1416}
      - {field: int clockInstructionRate, offset: 1424}
      - {field: hipDeviceArch_t arch, offset: 1428}
      - {field: unsigned int *hdpMemFlushCntl, offset: 1432}
      - {field: unsigned int *hdpRegFlushCntl, offset: 1440}
      - {field: int cooperativeMultiDeviceUnmatchedFunc, offset: 1448}
      - {field: int cooperativeMultiDeviceUnmatchedGridDim, offset: 1452}
      - {field: int cooperativeMultiDeviceUnmatchedBlockDim, offset: 1456}
      - {field: int cooperativeMultiDeviceUnmatchedSharedMem, offset: 1460}
      - {field: int isLargeBar, offset: 1464}
      - {field: int asicRevision, offset: 1468}
  hipDeviceProp_tR0000:
    size: 792
    align: 8
    struct:
      - {field: "char name[256]", offset: 0}
      - {field: size_t totalGlobalMem, offset: 256}
      - {field: size_t sharedMemPerBlock, offset: 264}
      - {field: int regsPerBlock, offset: 272}
      - {field: int warpSize, offset: 276}
      - {field: int maxThreadsPerBlock, offset: 280}
      - {field: "int maxThreadsDim[3]", offset: 284}
      - {field: "int maxGridSize[3]", offset: 296}
      - {field: int clockRate, offset: 308}
      - {field: int memoryClockRate, offset: 312}
      - {field: int memoryBusWidth, offset: 316}
      - {field: size_t totalConstMem, offset: 320}
      - {field: int major, offset: 328}
      - {field: int minor, offset: 332}
      - {field: int multiProcessorCount, offset: 336}
      - {field: int l2CacheSize, offset: 340}
      - {field: int maxThreadsPerMultiProcessor, offset: 344}
      - {field: int computeMode, offset: 348}
      - {field: int clockInstructionRate, offset: 352}
      - {field: hipDeviceArch_t arch, offset: 356}
      - {field: int concurrentKernels, offset: 360}
      - {field: int pciDomainID, offset: 364}
      - {field: int pciBusID, offset: 368}
      - {field: int pciDeviceID, offset: 372}
      - {field: size_t maxSharedMemoryPerMultiProcessor, offset: 376}
      - {field: int isMultiGpuBoard, offset: 384}
      - {field: int canMapHostMemory, offset: 388}
      - {field: int gcnArch, offset: 392}
      - {field: "char gcnArchName[256]", offset: 396}
      - {field: int integrated, offset: 652}
      - {field: int cooperativeLaunch, offset: 656}
      - {field: int cooperativeMultiDeviceLaunch, offset: 660}
      - {field: int maxTexture1DLinear, offset: 664}
      - {field: int maxTexture1D, offset: 668}
      - {field: "int maxTexture2D[2]", offset: 672}
      - {field: "int maxTexture3D[3]", offset: 680}
      - {field: unsigned int *hdpMemFlushCntl, offset: 696}
      - {field: unsigned int *hdpRegFlushCntl, offset: 704}
      - {field: size_t memPitch, offset: 712}
      - {field: size_t textureAlignment, offset: 720}
      - {field: size_t texturePitchAlignment, offset: 728}
      - {field: int kernelExecTimeoutEnabled, offset: 736}
      - {field: int ECCEnabled, offset: 740}
      - {field: int tccDriver, offset: 744}
      - {field: int cooperativeMultiDeviceUnmatchedFunc, offset: 748}
      - {field: int cooperativeMultiDeviceUnmatchedGridDim, offset: 752}
      - {field: int cooperativeMultiDeviceUnmatchedBlockDim, offset: 756}
      - {field: int cooperativeMultiDeviceUnmatchedSharedMem, offset: 760}
      - {field: int isLargeBar, offset: 764}
      - {field: int asicRevision, offset: 768}
      - {field: int managedMemory, offset: 772}
      - {field: int directManagedMemAccessFromHost, offset: 776}
      - {field: int concurrentManagedAccess, offset: 780}
      - {field: int pageableMemoryAccess, offset: 784}
      - {field: int pageableMemoryAccessUsesHostPageTables, offset: 788}
  hipSurfaceObject_t: {typedef: __hip_surface *}
  hipResourceDesc:
    size: 64
    align: 8
    struct:
      - {field: hipResourceType resType, offset: 0}
      - union:
          - struct:
              - {field: hipArray_t array, offset: 0}
            name: array
            align: 8
          - struct:
              - {field: hipMipmappedArray_t mipmap, offset: 0}
            name: mipmap
            align: 8
          - struct:
              - {field: void *devPtr, offset: 0}
              - {field: hipChannelFormatDesc desc, offset: 8}
              - {field: size_t sizeInBytes, offset: 32}
            name: linear
            align: 8
          - struct:
              - {field: void *devPtr, offset: 0}
              - {field: hipChannelFormatDesc desc, offset: 8}
              - {field: size_t width, offset: 32}
              - {field: size_t height, offset: 40}
              - {field: size_t pitchInBytes, offset: 48}
            name: pitch2D
            align: 8
        name: res
        align: 8
        offset: 8
  hipTextureObject_t: {typedef: __hip_texture *}
  hipTextureDesc:
    size: 64
    align: 4
    struct:
      - {field: "hipTextureAddressMode addressMode[3]", offset: 0}
      - {field: hipTextureFilterMode filterMode, offset: 12}
      - {field: hipTextureReadMode readMode, offset: 16}
      - {field: int sRGB, offset: 20}
      - {field: "float borderColor[4]", offset: 24}
      - {field: int normalizedCoords, offset: 40}
      - {field: unsigned int maxAnisotropy, offset: 44}
      - {field: hipTextureFilterMode mipmapFilterMode, offset: 48}
      - {field: float mipmapLevelBias, offset: 52}
      - {field: float minMipmapLevelClamp, offset: 56}
      - {field: float maxMipmapLevelClamp, offset: 60}
  hipResourceViewDesc:
    size: 48
    align: 8
    struct:
      - {field: hipResourceViewFormat format, offset: 0}
      - {field: size_t width, offset: 8}
      - {field: size_t height, offset: 16}
      - {field: size_t depth, offset: 24}
      - {field: unsigned int firstMipmapLevel, offset: 32}
      - {field: unsigned int lastMipmapLevel, offset: 36}
      - {field: unsigned int firstLayer, offset: 40}
      - {field: unsigned int lastLayer, offset: 44}
  hipCtx_t: {typedef: ihipCtx_t *}
  hipDevice_t: {typedef: int}
  hipFuncCache_t:
    underlying: unsigned int
    enum:
      - hipFuncCachePreferNone = 0
      - hipFuncCachePreferShared = 1
      - hipFuncCachePreferL1 = 2
      - hipFuncCachePreferEqual = 3
  hipSharedMemConfig:
    underlying: unsigned int
    enum:
      - hipSharedMemBankSizeDefault = 0
      - hipSharedMemBankSizeFourByte = 1
      - hipSharedMemBankSizeEightByte = 2
  hipExternalMemory_t: {typedef: void *}
  hipExternalSemaphore_t: {typedef: void *}
  hipDeviceAttribute_t:
    underlying: unsigned int
    enum:
      - hipDeviceAttributeCudaCompatibleBegin = 0
      - hipDeviceAttributeEccEnabled = 0
      - hipDeviceAttributeAccessPolicyMaxWindowSize = 1
      - hipDeviceAttributeAsyncEngineCount = 2
      - hipDeviceAttributeCanMapHostMemory = 3
      - hipDeviceAttributeCanUseHostPointerForRegisteredMem = 4
      - hipDeviceAttributeClockRate = 5
      - hipDeviceAttributeComputeMode = 6
      - hipDeviceAttributeComputePreemptionSupported = 7
      - hipDeviceAttributeConcurrentKernels = 8
      - hipDeviceAttributeConcurrentManagedAccess = 9
      - hipDeviceAttributeCooperativeLaunch = 10
      - hipDeviceAttributeCooperativeMultiDeviceLaunch = 11
      - hipDeviceAttributeDeviceOverlap = 12
      - hipDeviceAttributeDirectManagedMemAccessFromHost = 13
      - hipDeviceAttributeGlobalL1CacheSupported = 14
      - hipDeviceAttributeHostNativeAtomicSupported = 15
      - hipDeviceAttributeIntegrated = 16
      - hipDeviceAttributeIsMultiGpuBoard = 17
      - hipDeviceAttributeKernelExecTimeout = 18
      - hipDeviceAttributeL2CacheSize = 19
      - hipDeviceAttributeLocalL1CacheSupported = 20
      - hipDeviceAttributeLuid = 21
      - hipDeviceAttributeLuidDeviceNodeMask = 22
      - hipDeviceAttributeComputeCapabilityMajor = 23
      - hipDeviceAttributeManagedMemory = 24
      - hipDeviceAttributeMaxBlocksPerMultiProcessor = 25
      - hipDeviceAttributeMaxBlockDimX = 26
      - hipDeviceAttributeMaxBlockDimY = 27
      - hipDeviceAttributeMaxBlockDimZ = 28
      - hipDeviceAttributeMaxGridDimX = 29
      - hipDeviceAttributeMaxGridDimY = 30
      - hipDeviceAttributeMaxGridDimZ = 31
      - hipDeviceAttributeMaxSurface1D = 32
      - hipDeviceAttributeMaxSurface1DLayered = 33
      - hipDeviceAttributeMaxSurface2D = 34
      - hipDeviceAttributeMaxSurface2DLayered = 35
      - hipDeviceAttributeMaxSurface3D = 36
      - hipDeviceAttributeMaxSurfaceCubemap = 37
      - hipDeviceAttributeMaxSurfaceCubemapLayered = 38
      - hipDeviceAttributeMaxTexture1DWidth = 39
      - hipDeviceAttributeMaxTexture1DLayered = 40
      - hipDeviceAttributeMaxTexture1DLinear = 41
      - hipDeviceAttributeMaxTexture1DMipmap = 42
      - hipDeviceAttributeMaxTexture2DWidth = 43
      - hipDeviceAttributeMaxTexture2DHeight = 44
      - hipDeviceAttributeMaxTexture2DGather = 45
      - hipDeviceAttributeMaxTexture2DLayered = 46
      - hipDeviceAttributeMaxTexture2DLinear = 47
      - hipDeviceAttributeMaxTexture2DMipmap = 48
      - hipDeviceAttributeMaxTexture3DWidth = 49
      - hipDeviceAttributeMaxTexture3DHeight = 50
      - hipDeviceAttributeMaxTexture3DDepth = 51
      - hipDeviceAttributeMaxTexture3DAlt = 52
      - hipDeviceAttributeMaxTextureCubemap = 53
      - hipDeviceAttributeMaxTextureCubemapLayered = 54
      - hipDeviceAttributeMaxThreadsDim = 55
      - hipDeviceAttributeMaxThreadsPerBlock = 56
      - hipDeviceAttributeMaxThreadsPerMultiProcessor = 57
      - hipDeviceAttributeMaxPitch = 58
      - hipDeviceAttributeMemoryBusWidth = 59
      - hipDeviceAttributeMemoryClockRate = 60
      - hipDeviceAttributeComputeCapabilityMinor = 61
      - hipDeviceAttributeMultiGpuBoardGroupID = 62
      - hipDeviceAttributeMultiprocessorCount = 63
      - hipDeviceAttributeUnused1 = 64
      - hipDeviceAttributePageableMemoryAccess = 65
      - hipDeviceAttributePageableMemoryAccessUsesHostPageTables = 66
      - hipDeviceAttributePciBusId = 67
      - hipDeviceAttributePciDeviceId = 68
      - hipDeviceAttributePciDomainId = 69
      - hipDeviceAttributePciDomainID = 69
      - hipDeviceAttributePersistingL2CacheMaxSize = 70
      - hipDeviceAttributeMaxRegistersPerBlock = 71
      - hipDeviceAttributeMaxRegistersPerMultiprocessor = 72
      - hipDeviceAttributeReservedSharedMemPerBlock = 73
      - hipDeviceAttributeMaxSharedMemoryPerBlock = 74
      - hipDeviceAttributeSharedMemPerBlockOptin = 75
      - hipDeviceAttributeSharedMemPerMultiprocessor = 76
      - hipDeviceAttributeSingleToDoublePrecisionPerfRatio = 77
      - hipDeviceAttributeStreamPrioritiesSupported = 78
      - hipDeviceAttributeSurfaceAlignment = 79
      - hipDeviceAttributeTccDriver = 80
      - hipDeviceAttributeTextureAlignment = 81
      - hipDeviceAttributeTexturePitchAlignment = 82
      - hipDeviceAttributeTotalConstantMemory = 83
      - hipDeviceAttributeTotalGlobalMem = 84
      - hipDeviceAttributeUnifiedAddressing = 85
      - hipDeviceAttributeUnused2 = 86
      - hipDeviceAttributeWarpSize = 87
      - hipDeviceAttributeMemoryPoolsSupported = 88
      - hipDeviceAttributeVirtualMemoryManagementSupported = 89
      - hipDeviceAttributeHostRegisterSupported = 90
      - hipDeviceAttributeMemoryPoolSupportedHandleTypes = 91
      - hipDeviceAttributeHostNumaId = 92
      - hipDeviceAttributeCudaCompatibleEnd = 9999
      - hipDeviceAttributeAmdSpecificBegin = 10000
      - hipDeviceAttributeClockInstructionRate = 10000
      - hipDeviceAttributeUnused3 = 10001
      - hipDeviceAttributeMaxSharedMemoryPerMultiprocessor = 10002
      - hipDeviceAttributeUnused4 = 10003
      - hipDeviceAttributeUnused5 = 10004
      - hipDeviceAttributeHdpMemFlushCntl = 10005
      - hipDeviceAttributeHdpRegFlushCntl = 10006
      - hipDeviceAttributeCooperativeMultiDeviceUnmatchedFunc = 10007
      - hipDeviceAttributeCooperativeMultiDeviceUnmatchedGridDim = 10008
      - hipDeviceAttributeCooperativeMultiDeviceUnmatchedBlockDim = 10009
      - hipDeviceAttributeCooperativeMultiDeviceUnmatchedSharedMem = 10010
      - hipDeviceAttributeIsLargeBar = 10011
      - hipDeviceAttributeAsicRevision = 10012
      - hipDeviceAttributeCanUseStreamWaitValue = 10013
      - hipDeviceAttributeImageSupport = 10014
      - hipDeviceAttributePhysicalMultiProcessorCount = 10015
      - hipDeviceAttributeFineGrainSupport = 10016
      - hipDeviceAttributeWallClockRate = 10017
      - hipDeviceAttributeNumberOfXccs = 10018
      - hipDeviceAttributeMaxAvailableVgprsPerThread = 10019
      - hipDeviceAttributePciChipId = 10020
      - hipDeviceAttributeAmdSpecificEnd = 19999
      - hipDeviceAttributeVendorSpecificBegin = 20000
  hipMemPool_t: {typedef: ihipMemPoolHandle_t *}
  hipGraphMemAttributeType:
    underlying: unsigned int
    enum:
      - hipGraphMemAttrUsedMemCurrent = 0
      - hipGraphMemAttrUsedMemHigh = 1
      - hipGraphMemAttrReservedMemCurrent = 2
      - hipGraphMemAttrReservedMemHigh = 3
  hipLimit_t:
    underlying: unsigned int
    enum:
      - hipLimitStackSize = 0
      - hipLimitPrintfFifoSize = 1
      - hipLimitMallocHeapSize = 2
      - hipExtLimitScratchMin = 4096
      - hipExtLimitScratchMax = 4097
      - hipExtLimitScratchCurrent = 4098
      - hipLimitRange = 4099
  hipDeviceP2PAttr:
    underlying: unsigned int
    enum:
      - hipDevP2PAttrPerformanceRank = 0
      - hipDevP2PAttrAccessSupported = 1
      - hipDevP2PAttrNativeAtomicSupported = 2
      - hipDevP2PAttrHipArrayAccessSupported = 3
  hipUUID: {typedef: hipUUID_t}
  hipGraphNode_t: {typedef: hipGraphNode *}
  hipGraph_t: {typedef: ihipGraph *}
  HIP_MEMCPY3D:
    size: 184
    align: 8
    struct:
      - {field: size_t srcXInBytes, offset: 0}
      - {field: size_t srcY, offset: 8}
      - {field: size_t srcZ, offset: 16}
      - {field: size_t srcLOD, offset: 24}
      - {field: hipMemoryType srcMemoryType, offset: 32}
      - {field: const void *srcHost, offset: 40}
      - {field: hipDeviceptr_t srcDevice, offset: 48}
      - {field: hipArray_t srcArray, offset: 56}
      - {field: size_t srcPitch, offset: 64}
      - {field: size_t srcHeight, offset: 72}
      - {field: size_t dstXInBytes, offset: 80}
      - {field: size_t dstY, offset: 88}
      - {field: size_t dstZ, offset: 96}
      - {field: size_t dstLOD, offset: 104}
      - {field: hipMemoryType dstMemoryType, offset: 112}
      - {field: void *dstHost, offset: 120}
      - {field: hipDeviceptr_t dstDevice, offset: 128}
      - {field: hipArray_t dstArray, offset: 136}
      - {field: size_t dstPitch, offset: 144}
      - {field: size_t dstHeight, offset: 152}
      - {field: size_t WidthInBytes, offset: 160}
      - {field: size_t Height, offset: 168}
      - {field: size_t Depth, offset: 176}
  hip_Memcpy2D:
    size: 128
    align: 8
    struct:
      - {field: size_t srcXInBytes, offset: 0}
      - {field: size_t srcY, offset: 8}
      - {field: hipMemoryType srcMemoryType, offset: 16}
      - {field: const void *srcHost, offset: 24}
      - {field: hipDeviceptr_t srcDevice, offset: 32}
      - {field: hipArray_t srcArray, offset: 40}
      - {field: size_t srcPitch, offset: 48}
      - {field: size_t dstXInBytes, offset: 56}
      - {field: size_t dstY, offset: 64}
      - {field: hipMemoryType dstMemoryType, offset: 72}
      - {field: void *dstHost, offset: 80}
      - {field: hipDeviceptr_t dstDevice, offset: 88}
      - {field: hipArray_t dstArray, offset: 96}
      - {field: size_t dstPitch, offset: 104}
      - {field: size_t WidthInBytes, offset: 112}
      - {field: size_t Height, offset: 120}
  hipPointer_attribute:
    underlying: unsigned int
    enum:
      - HIP_POINTER_ATTRIBUTE_CONTEXT = 1
      - HIP_POINTER_ATTRIBUTE_MEMORY_TYPE = 2
      - HIP_POINTER_ATTRIBUTE_DEVICE_POINTER = 3
      - HIP_POINTER_ATTRIBUTE_HOST_POINTER = 4
      - HIP_POINTER_ATTRIBUTE_P2P_TOKENS = 5
      - HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS = 6
      - HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7
      - HIP_POINTER_ATTRIBUTE_IS_MANAGED = 8
      - HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9
      - HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE = 10
      - HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11
      - HIP_POINTER_ATTRIBUTE_RANGE_SIZE = 12
      - HIP_POINTER_ATTRIBUTE_MAPPED = 13
      - HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES = 14
      - HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE = 15
      - HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS = 16
      - HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17
  hipDeviceptr_t: {typedef: void *}
  hipEvent_t: {typedef: ihipEvent_t *}
  hipLaunchParams: {typedef: hipLaunchParams_t}
  hipExternalMemoryBufferDesc: {typedef: hipExternalMemoryBufferDesc_st}
  hipMipmappedArray_t: {typedef: hipMipmappedArray *}
  hipFunction_attribute:
    underlying: unsigned int
    enum:
      - HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0
      - HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1
      - HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2
      - HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3
      - HIP_FUNC_ATTRIBUTE_NUM_REGS = 4
      - HIP_FUNC_ATTRIBUTE_PTX_VERSION = 5
      - HIP_FUNC_ATTRIBUTE_BINARY_VERSION = 6
      - HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7
      - HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8
      - HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9
      - HIP_FUNC_ATTRIBUTE_MAX = 10
  hipFunction_t: {typedef: ihipModuleSymbol_t *}
  hipFuncAttributes:
    size: 56
    align: 8
    struct:
      - {field: int binaryVersion, offset: 0}
      - {field: int cacheModeCA, offset: 4}
      - {field: size_t constSizeBytes, offset: 8}
      - {field: size_t localSizeBytes, offset: 16}
      - {field: int maxDynamicSharedSizeBytes, offset: 24}
      - {field: int maxThreadsPerBlock, offset: 28}
      - {field: int numRegs, offset: 32}
      - {field: int preferredShmemCarveout, offset: 36}
      - {field: int ptxVersion, offset: 40}
      - {field: size_t sharedSizeBytes, offset: 48}
  hipFuncAttribute:
    underlying: unsigned int
    enum:
      - hipFuncAttributeMaxDynamicSharedMemorySize = 8
      - hipFuncAttributePreferredSharedMemoryCarveout = 9
      - hipFuncAttributeMax = 10
  hipGLDeviceList:
    underlying: unsigned int
    enum:
      - hipGLDeviceListAll = 1
      - hipGLDeviceListCurrentFrame = 2
      - hipGLDeviceListNextFrame = 3
  hipHostNodeParams:
    size: 16
    align: 8
    struct:
      - {field: hipHostFn_t fn, offset: 0}
      - {field: void *userData, offset: 8}
  hipKernelNodeParams:
    size: 64
    align: 8
    struct:
      - {field: dim3 blockDim, offset: 0}
      - {field: void **extra, offset: 16}
      - {field: void *func, offset: 24}
      - {field: dim3 gridDim, offset: 32}
      - {field: void **kernelParams, offset: 48}
      - {field: unsigned int sharedMemBytes, offset: 56}
  hipMemAllocNodeParams:
    size: 120
    align: 8
    struct:
      - {field: hipMemPoolProps poolProps, offset: 0}
      - {field: const hipMemAccessDesc *accessDescs, offset: 88}
      - {field: size_t accessDescCount, offset: 96}
      - {field: size_t bytesize, offset: 104}
      - {field: void *dptr, offset: 112}
  hipMemcpy3DParms:
    size: 160
    align: 8
    struct:
      - {field: hipArray_t srcArray, offset: 0}
      - {field: hipPos srcPos, offset: 8}
      - {field: hipPitchedPtr srcPtr, offset: 32}
      - {field: hipArray_t dstArray, offset: 64}
      - {field: hipPos dstPos, offset: 72}
      - {field: hipPitchedPtr dstPtr, offset: 96}
      - {field: hipExtent extent, offset: 128}
      - {field: hipMemcpyKind kind, offset: 152}
  hipMemcpyKind:
    underlying: unsigned int
    enum:
      - hipMemcpyHostToHost = 0
      - hipMemcpyHostToDevice = 1
      - hipMemcpyDeviceToHost = 2
      - hipMemcpyDeviceToDevice = 3
      - hipMemcpyDefault = 4
      - hipMemcpyDeviceToDeviceNoCU = 1024
  hipMemsetParams:
    size: 48
    align: 8
    struct:
      - {field: void *dst, offset: 0}
      - {field: unsigned int elementSize, offset: 8}
      - {field: size_t height, offset: 16}
      - {field: size_t pitch, offset: 24}
      - {field: unsigned int value, offset: 32}
      - {field: size_t width, offset: 40}
  hipGraphExec_t: {typedef: hipGraphExec *}
  hipGraphExecUpdateResult:
    underlying: unsigned int
    enum:
      - hipGraphExecUpdateSuccess = 0
      - hipGraphExecUpdateError = 1
      - hipGraphExecUpdateErrorTopologyChanged = 2
      - hipGraphExecUpdateErrorNodeTypeChanged = 3
      - hipGraphExecUpdateErrorFunctionChanged = 4
      - hipGraphExecUpdateErrorParametersChanged = 5
      - hipGraphExecUpdateErrorNotSupported = 6
      - hipGraphExecUpdateErrorUnsupportedFunctionChange = 7
  hipLaunchAttributeID:
    underlying: unsigned int
    enum:
      - hipLaunchAttributeAccessPolicyWindow = 1
      - hipLaunchAttributeCooperative = 2
      - hipLaunchAttributeSynchronizationPolicy = 3
      - hipLaunchAttributePriority = 8
      - hipLaunchAttributeMemSyncDomainMap = 9
      - hipLaunchAttributeMemSyncDomain = 10
      - hipLaunchAttributeMax = 11
    since: 6002
  hipLaunchAttributeValue:
    size: 64
    align: 8
    union:
      - {field: "char pad[64]"}
      - {field: hipAccessPolicyWindow accessPolicyWindow}
      - {field: int cooperative}
      - {field: int priority}
      - {field: hipSynchronizationPolicy syncPolicy}
      - {field: hipLaunchMemSyncDomainMap memSyncDomainMap}
      - {field: hipLaunchMemSyncDomain memSyncDomain}
    since: 6002
    later_fields:
      syncPolicy: 7002
      memSyncDomainMap: 7002
      memSyncDomain: 7002
  hipGraphNodeType:
    underlying: unsigned int
    enum:
      - hipGraphNodeTypeKernel = 0
      - hipGraphNodeTypeMemcpy = 1
      - hipGraphNodeTypeMemset = 2
      - hipGraphNodeTypeHost = 3
      - hipGraphNodeTypeGraph = 4
      - hipGraphNodeTypeEmpty = 5
      - hipGraphNodeTypeWaitEvent = 6
      - hipGraphNodeTypeEventRecord = 7
      - hipGraphNodeTypeExtSemaphoreSignal = 8
      - hipGraphNodeTypeExtSemaphoreWait = 9
      - hipGraphNodeTypeMemAlloc = 10
      - hipGraphNodeTypeMemFree = 11
      - hipGraphNodeTypeMemcpyFromSymbol = 12
      - hipGraphNodeTypeMemcpyToSymbol = 13
      - hipGraphNodeTypeBatchMemOp = 14
      - hipGraphNodeTypeCount = 15
  hipUserObject_t: {typedef: hipUserObject *}
  hipGraphicsResource: {typedef: _hipGraphicsResource}
  GLuint: {typedef: unsigned int}
  GLenum: {typedef: unsigned int}
  hipGraphicsResource_t: {typedef: hipGraphicsResource *}
  hipExternalMemoryHandleDesc: {typedef: hipExternalMemoryHandleDesc_st}
  hipExternalSemaphoreHandleDesc: {typedef: hipExternalSemaphoreHandleDesc_st}
  hipIpcEventHandle_t: {typedef: hipIpcEventHandle_st}
  hipIpcMemHandle_t: {typedef: hipIpcMemHandle_st}
  hipHostFn_t: {typedef: void (*)(void *userData)}
  hipPitchedPtr:
    size: 32
    align: 8
    struct:
      - {field: void *ptr, offset: 0}
      - {field: size_t pitch, offset: 8}
      - {field: size_t xsize, offset: 16}
      - {field: size_t ysize, offset: 24}
  hipMemoryAdvise:
    underlying: unsigned int
    enum:
      - hipMemAdviseSetReadMostly = 1
      - hipMemAdviseUnsetReadMostly = 2
      - hipMemAdviseSetPreferredLocation = 3
      - hipMemAdviseUnsetPreferredLocation = 4
      - hipMemAdviseSetAccessedBy = 5
      - hipMemAdviseUnsetAccessedBy = 6
      - hipMemAdviseSetCoarseGrain = 100
      - hipMemAdviseUnsetCoarseGrain = 101
  hipMemGenericAllocationHandle_t: {typedef: ihipMemGenericAllocationHandle *}
  hipMemAllocationProp:
    size: 32
    align: 8
    struct:
      - {field: hipMemAllocationType type, offset: 0}
      - union:
          - {field: hipMemAllocationHandleType requestedHandleType}
          - {field: hipMemAllocationHandleType requestedHandleTypes}
        align: 4
      - {field: hipMemLocation location, offset: 8}
      - {field: void *win32HandleMetaData, offset: 16}
      - struct:
          - {field: unsigned char compressionType, offset: 0}
          - {field: unsigned char gpuDirectRDMACapable, offset: 1}
          - {field: unsigned short usage, offset: 2}
        name: allocFlags
        align: 2
        offset: 24
    later_fields:
      requestedHandleTypes: 7002
  hipMemAllocationHandleType:
    underlying: unsigned int
    enum:
      - hipMemHandleTypeNone = 0
      - hipMemHandleTypePosixFileDescriptor = 1
      - hipMemHandleTypeWin32 = 2
      - hipMemHandleTypeWin32Kmt = 4
  hipMemLocation:
    size: 8
    align: 4
    struct:
      - {field: hipMemLocationType type, offset: 0}
      - {field: int id, offset: 4}
  hipMemAllocationGranularity_flags:
    underlying: unsigned int
    enum:
      - hipMemAllocationGranularityMinimum = 0
      - hipMemAllocationGranularityRecommended = 1
  hipArrayMapInfo:
    size: 152
    align: 8
    struct:
      - {field: hipResourceType resourceType, offset: 0}
      - union:
          - {field: hipMipmappedArray mipmap}
          - {field: hipArray_t array}
        name: resource
        align: 8
        offset: 8
      - {field: hipArraySparseSubresourceType subresourceType, offset: 72}
      - union:
          - struct:
              - {field: unsigned int level, offset: 0}
              - {field: unsigned int layer, offset: 4}
              - {field: unsigned int offsetX, offset: 8}
              - {field: unsigned int offsetY, offset: 12}
              - {field: unsigned int offsetZ, offset: 16}
              - {field: unsigned int extentWidth, offset: 20}
              - {field: unsigned int extentHeight, offset: 24}
              - {field: unsigned int extentDepth, offset: 28}
            name: sparseLevel
            align: 4
          - struct:
              - {field: unsigned int layer, offset: 0}
              - {field: unsigned long long offset, offset: 8}
              - {field: unsigned long long size, offset: 16}
            name: miptail
            align: 8
        name: subresource
        align: 8
        offset: 80
      - {field: hipMemOperationType memOperationType, offset: 112}
      - {field: hipMemHandleType memHandleType, offset: 116}
      - union:
          - {field: hipMemGenericAllocationHandle_t memHandle}
        name: memHandle
        align: 8
        offset: 120
      - {field: unsigned long long offset, offset: 128}
      - {field: unsigned int deviceBitMask, offset: 136}
      - {field: unsigned int flags, offset: 140}
      - {field: "unsigned int reserved[2]", offset: 144}
  hipMemPoolProps:
    size: 88
    align: 8
    struct:
      - {field: hipMemAllocationType allocType, offset: 0}
      - {field: hipMemAllocationHandleType handleTypes, offset: 4}
      - {field: hipMemLocation location, offset: 8}
      - {field: void *win32SecurityAttributes, offset: 16}
      - {field: size_t maxSize, offset: 24}
      - {field: "unsigned char reserved[56]", offset: 32}
  hipMemPoolPtrExportData:
    size: 64
    align: 1
    struct:
      - {field: "unsigned char reserved[64]", offset: 0}
  hipMemAccessFlags:
    underlying: unsigned int
    enum:
      - hipMemAccessFlagsProtNone = 0
      - hipMemAccessFlagsProtRead = 1
      - hipMemAccessFlagsProtReadWrite = 3
  hipMemPoolAttr:
    underlying: unsigned int
    enum:
      - hipMemPoolReuseFollowEventDependencies = 1
      - hipMemPoolReuseAllowOpportunistic = 2
      - hipMemPoolReuseAllowInternalDependencies = 3
      - hipMemPoolAttrReleaseThreshold = 4
      - hipMemPoolAttrReservedMemCurrent = 5
      - hipMemPoolAttrReservedMemHigh = 6
      - hipMemPoolAttrUsedMemCurrent = 7
      - hipMemPoolAttrUsedMemHigh = 8
  hipMemAccessDesc:
    size: 12
    align: 4
    struct:
      - {field: hipMemLocation location, offset: 0}
      - {field: hipMemAccessFlags flags, offset: 8}
  hipMemRangeAttribute:
    underlying: unsigned int
    enum:
      - hipMemRangeAttributeReadMostly = 1
      - hipMemRangeAttributePreferredLocation = 2
      - hipMemRangeAttributeAccessedBy = 3
      - hipMemRangeAttributeLastPrefetchLocation = 4
      - hipMemRangeAttributeCoherencyMode = 100
  hipModule_t: {typedef: ihipModule_t *}
  hipFunctionLaunchParams: {typedef: hipFunctionLaunchParams_t}
  hipJitOption:
    underlying: unsigned int
    enum:
      - hipJitOptionMaxRegisters = 0
      - hipJitOptionThreadsPerBlock = 1
      - hipJitOptionWallTime = 2
      - hipJitOptionInfoLogBuffer = 3
      - hipJitOptionInfoLogBufferSizeBytes = 4
      - hipJitOptionErrorLogBuffer = 5
      - hipJitOptionErrorLogBufferSizeBytes = 6
      - hipJitOptionOptimizationLevel = 7
      - hipJitOptionTargetFromContext = 8
      - hipJitOptionTarget = 9
      - hipJitOptionFallbackStrategy = 10
      - hipJitOptionGenerateDebugInfo = 11
      - hipJitOptionLogVerbose = 12
      - hipJitOptionGenerateLineInfo = 13
      - hipJitOptionCacheMode = 14
      - hipJitOptionSm3xOpt = 15
      - hipJitOptionFastCompile = 16
      - hipJitOptionGlobalSymbolNames = 17
      - hipJitOptionGlobalSymbolAddresses = 18
      - hipJitOptionGlobalSymbolCount = 19
      - hipJitOptionLto = 20
      - hipJitOptionFtz = 21
      - hipJitOptionPrecDiv = 22
      - hipJitOptionPrecSqrt = 23
      - hipJitOptionFma = 24
      - hipJitOptionPositionIndependentCode = 25
      - hipJitOptionMinCTAPerSM = 26
      - hipJitOptionMaxThreadsPerBlock = 27
      - hipJitOptionOverrideDirectiveValues = 28
      - hipJitOptionNumOptions = 29
      - hipJitOptionIRtoISAOptExt = 10000
      - hipJitOptionIRtoISAOptCountExt = 10001
  hipPointerAttribute_t:
    size: 32
    align: 8
    struct:
      - {field: hipMemoryType type, offset: 0}
      - {field: int device, offset: 4}
      - {field: void *devicePointer, offset: 8}
      - {field: void *hostPointer, offset: 16}
      - {field: int isManaged, offset: 24}
      - {field: unsigned int allocationFlags, offset: 28}
  hipExternalSemaphoreSignalParams: {typedef: hipExternalSemaphoreSignalParams_st}
  hipStreamCallback_t: {typedef: "void (*)(hipStream_t stream, hipError_t status, void *userData)"}
  hipStreamCaptureMode:
    underlying: unsigned int
    enum:
      - hipStreamCaptureModeGlobal = 0
      - hipStreamCaptureModeThreadLocal = 1
      - hipStreamCaptureModeRelaxed = 2
  hipStreamCaptureStatus:
    underlying: unsigned int
    enum:
      - hipStreamCaptureStatusNone = 0
      - hipStreamCaptureStatusActive = 1
      - hipStreamCaptureStatusInvalidated = 2
  HIP_RESOURCE_DESC: {typedef: HIP_RESOURCE_DESC_st}
  HIP_TEXTURE_DESC: {typedef: HIP_TEXTURE_DESC_st}
  HIP_RESOURCE_VIEW_DESC: {typedef: HIP_RESOURCE_VIEW_DESC_st}
  hipTextureAddressMode:
    underlying: unsigned int
    enum:
      - hipAddressModeWrap = 0
      - hipAddressModeClamp = 1
      - hipAddressModeMirror = 2
      - hipAddressModeBorder = 3
  hipTextureFilterMode:
    underlying: unsigned int
    enum:
      - hipFilterModePoint = 0
      - hipFilterModeLinear = 1
  hipArray_Format:
    underlying: unsigned int
    enum:
      - HIP_AD_FORMAT_UNSIGNED_INT8 = 1
      - HIP_AD_FORMAT_UNSIGNED_INT16 = 2
      - HIP_AD_FORMAT_UNSIGNED_INT32 = 3
      - HIP_AD_FORMAT_SIGNED_INT8 = 8
      - HIP_AD_FORMAT_SIGNED_INT16 = 9
      - HIP_AD_FORMAT_SIGNED_INT32 = 10
      - HIP_AD_FORMAT_HALF = 16
      - HIP_AD_FORMAT_FLOAT = 32
  hipMipmappedArray:
    size: 64
    align: 8
    struct:
      - {field: void *data, offset: 0}
      - {field: hipChannelFormatDesc desc, offset: 8}
      - {field: unsigned int type, offset: 28}
      - {field: unsigned int width, offset: 32}
      - {field: unsigned int height, offset: 36}
      - {field: unsigned int depth, offset: 40}
      - {field: unsigned int min_mipmap_level, offset: 44}
      - {field: unsigned int max_mipmap_level, offset: 48}
      - {field: unsigned int flags, offset: 52}
      - {field: hipArray_Format format, offset: 56}
      - {field: unsigned int num_channels, offset: 60}
  hipExternalSemaphoreWaitParams: {typedef: hipExternalSemaphoreWaitParams_st}
  hipChannelFormatKind:
    underlying: unsigned int
    enum:
      - hipChannelFormatKindSigned = 0
      - hipChannelFormatKindUnsigned = 1
      - hipChannelFormatKindFloat = 2
      - hipChannelFormatKindNone = 3
  hipExternalSemaphoreWaitNodeParams:
    size: 24
    align: 8
    struct:
      - {field: hipExternalSemaphore_t *extSemArray, offset: 0}
      - {field: const hipExternalSemaphoreWaitParams *paramsArray, offset: 8}
      - {field: unsigned int numExtSems, offset: 16}
  hipExternalSemaphoreSignalNodeParams:
    size: 24
    align: 8
    struct:
      - {field: hipExternalSemaphore_t *extSemArray, offset: 0}
      - {field: const hipExternalSemaphoreSignalParams *paramsArray, offset: 8}
      - {field: unsigned int numExtSems, offset: 16}
  hipGraphNodeParams:
    size: 256
    align: 8
    struct:
      - {field: hipGraphNodeType type, offset: 0}
      - {field: "int reserved0[3]", offset: 4}
      - union:
          - {field: "long long reserved1[29]"}
          - {field: hipKernelNodeParams kernel}
          - {field: hipMemcpyNodeParams memcpy}
          - {field: hipMemsetParams memset}
          - {field: hipHostNodeParams host}
          - {field: hipChildGraphNodeParams graph}
          - {field: hipEventWaitNodeParams eventWait}
          - {field: hipEventRecordNodeParams eventRecord}
          - {field: hipExternalSemaphoreSignalNodeParams extSemSignal}
          - {field: hipExternalSemaphoreWaitNodeParams extSemWait}
          - {field: hipMemAllocNodeParams alloc}
          - {field: hipMemFreeNodeParams free}
        align: 8
      - {field: long long reserved2, offset: 248}
  hipGraphInstantiateParams:
    size: 32
    align: 8
    struct:
      - {field: hipGraphNode_t errNode_out, offset: 0}
      - {field: unsigned long long flags, offset: 8}
      - {field: hipGraphInstantiateResult result_out, offset: 16}
      - {field: hipStream_t uploadStream, offset: 24}
    since: 6002
  hipDriverProcAddressQueryResult:
    underlying: unsigned int
    enum:
      - HIP_GET_PROC_ADDRESS_SUCCESS = 0
      - HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1
      - HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2
    since: 6002
  hipGraphEdgeData:
    size: 8
    align: 1
    struct:
      - {field: unsigned char from_port, offset: 0}
      - {field: "unsigned char reserved[5]", offset: 1}
      - {field: unsigned char to_port, offset: 6}
      - {field: unsigned char type, offset: 7}
    since: 6002
  hipExternalMemoryMipmappedArrayDesc: {typedef: hipExternalMemoryMipmappedArrayDesc_st}
  hipStreamBatchMemOpParams: {typedef: hipStreamBatchMemOpParams_union, since: 6004}
  hipBatchMemOpNodeParams:
    size: 32
    align: 8
    struct:
      - {field: hipCtx_t ctx, offset: 0}
      - {field: unsigned int count, offset: 8}
      - {field: hipStreamBatchMemOpParams *paramArray, offset: 16}
      - {field: unsigned int flags, offset: 24}
    since: 6004
  hipLinkState_t: {typedef: ihipLinkState_t *, since: 6004}
  hipJitInputType:
    underlying: unsigned int
    enum:
      - hipJitInputCubin = 0
      - hipJitInputPtx = 1
      - hipJitInputFatBinary = 2
      - hipJitInputObject = 3
      - hipJitInputLibrary = 4
      - hipJitInputNvvm = 5
      - hipJitNumLegacyInputTypes = 6
      - hipJitInputLLVMBitcode = 100
      - hipJitInputLLVMBundledBitcode = 101
      - hipJitInputLLVMArchivesOfBundledBitcode = 102
      - hipJitInputSpirv = 103
      - hipJitNumInputTypes = 10
    since: 6004
  hipLaunchConfig_t: {typedef: hipLaunchConfig_st, since: 7000}
  HIP_LAUNCH_CONFIG: {typedef: HIP_LAUNCH_CONFIG_st, since: 7000}
  hipMemRangeHandleType:
    underlying: unsigned int
    enum:
      - hipMemRangeHandleTypeDmaBufFd = 1
      - hipMemRangeHandleTypeMax = 2147483647
    since: 7000
  hipMemcpyAttributes:
    size: 24
    align: 4
    struct:
      - {field: hipMemcpySrcAccessOrder srcAccessOrder, offset: 0}
      - {field: hipMemLocation srcLocHint, offset: 4}
      - {field: hipMemLocation dstLocHint, offset: 12}
      - {field: unsigned int flags, offset: 20}
    since: 7002
  hipMemcpy3DBatchOp:
    size: 112
    align: 8
    struct:
      - {field: hipMemcpy3DOperand src, offset: 0}
      - {field: hipMemcpy3DOperand dst, offset: 40}
      - {field: hipExtent extent, offset: 80}
      - {field: hipMemcpySrcAccessOrder srcAccessOrder, offset: 104}
      - {field: unsigned int flags, offset: 108}
    since: 7002
  hipMemcpy3DPeerParms:
    size: 168
    align: 8
    struct:
      - {field: hipArray_t srcArray, offset: 0}
      - {field: hipPos srcPos, offset: 8}
      - {field: hipPitchedPtr srcPtr, offset: 32}
      - {field: int srcDevice, offset: 64}
      - {field: hipArray_t dstArray, offset: 72}
      - {field: hipPos dstPos, offset: 80}
      - {field: hipPitchedPtr dstPtr, offset: 104}
      - {field: int dstDevice, offset: 136}
      - {field: hipExtent extent, offset: 144}
    since: 7002
  hipDriverEntryPointQueryResult:
    underlying: unsigned int
    enum:
      - hipDriverEntryPointSuccess = 0
      - hipDriverEntryPointSymbolNotFound = 1
      - hipDriverEntryPointVersionNotSufficent = 2
    since: 7002
  hipLibrary_t: {typedef: ihipLibrary_t *, since: 7002}
  hipLibraryOption: {typedef: hipLibraryOption_e, since: 7002}
  hipKernel_t: {typedef: ihipKernel_t *, since: 7002}
  ihipStream_t: {opaque: true}
  hipArray: {opaque: true}
  hipTextureReadMode:
    underlying: unsigned int
    enum:
      - hipReadModeElementType = 0
      - hipReadModeNormalizedFloat = 1
  hipDeviceArch_t:
    size: 4
    align: 4
    struct:
      - {field: "uint8_t _bitfield_1[3]"}
      - {field: uint8_t __bindgen_padding_0}
  __hip_surface: {opaque: true}
  hipResourceType:
    underlying: unsigned int
    enum:
      - hipResourceTypeArray = 0
      - hipResourceTypeMipmappedArray = 1
      - hipResourceTypeLinear = 2
      - hipResourceTypePitch2D = 3
  __hip_texture: {opaque: true}
  hipResourceViewFormat:
    underlying: unsigned int
    enum:
      - hipResViewFormatNone = 0
      - hipResViewFormatUnsignedChar1 = 1
      - hipResViewFormatUnsignedChar2 = 2
      - hipResViewFormatUnsignedChar4 = 3
      - hipResViewFormatSignedChar1 = 4
      - hipResViewFormatSignedChar2 = 5
      - hipResViewFormatSignedChar4 = 6
      - hipResViewFormatUnsignedShort1 = 7
      - hipResViewFormatUnsignedShort2 = 8
      - hipResViewFormatUnsignedShort4 = 9
      - hipResViewFormatSignedShort1 = 10
      - hipResViewFormatSignedShort2 = 11
      - hipResViewFormatSignedShort4 = 12
      - hipResViewFormatUnsignedInt1 = 13
      - hipResViewFormatUnsignedInt2 = 14
      - hipResViewFormatUnsignedInt4 = 15
      - hipResViewFormatSignedInt1 = 16
      - hipResViewFormatSignedInt2 = 17
      - hipResViewFormatSignedInt4 = 18
      - hipResViewFormatHalf1 = 19
      - hipResViewFormatHalf2 = 20
      - hipResViewFormatHalf4 = 21
      - hipResViewFormatFloat1 = 22
      - hipResViewFormatFloat2 = 23
      - hipResViewFormatFloat4 = 24
      - hipResViewFormatUnsignedBlockCompressed1 = 25
      - hipResViewFormatUnsignedBlockCompressed2 = 26
      - hipResViewFormatUnsignedBlockCompressed3 = 27
      - hipResViewFormatUnsignedBlockCompressed4 = 28
      - hipResViewFormatSignedBlockCompressed4 = 29
      - hipResViewFormatUnsignedBlockCompressed5 = 30
      - hipResViewFormatSignedBlockCompressed5 = 31
      - hipResViewFormatUnsignedBlockCompressed6H = 32
      - hipResViewFormatSignedBlockCompressed6H = 33
      - hipResViewFormatUnsignedBlockCompressed7 = 34
  ihipCtx_t: {opaque: true}
  ihipMemPoolHandle_t: {opaque: true}
  hipUUID_t:
    size: 16
    align: 1
    struct:
      - {field: "char bytes[16]", offset: 0}
  hipGraphNode: {opaque: true}
  ihipGraph: {opaque: true}
  hipMemoryType:
    underlying: unsigned int
    enum:
      - hipMemoryTypeUnregistered = 0
      - hipMemoryTypeHost = 1
      - hipMemoryTypeDevice = 2
      - hipMemoryTypeManaged = 3
      - hipMemoryTypeArray = 10
      - hipMemoryTypeUnified = 11
  ihipEvent_t: {opaque: true}
  hipLaunchParams_t:
    size: 56
    align: 8
    struct:
      - {field: void *func, offset: 0}
      - {field: dim3 gridDim, offset: 8}
      - {field: dim3 blockDim, offset: 20}
      - {field: void **args, offset: 32}
      - {field: size_t sharedMem, offset: 40}
      - {field: hipStream_t stream, offset: 48}
  hipExternalMemoryBufferDesc_st:
    size: 88
    align: 8
    struct:
      - {field: unsigned long long offset, offset: 0}
      - {field: unsigned long long size, offset: 8}
      - {field: unsigned int flags, offset: 16}
      - {field: "unsigned int reserved[16]", offset: 20}
  ihipModuleSymbol_t: {opaque: true}
  hipPos:
    size: 24
    align: 8
    struct:
      - {field: size_t x, offset: 0}
      - {field: size_t y, offset: 8}
      - {field: size_t z, offset: 16}
  hipGraphExec: {opaque: true}
  hipAccessPolicyWindow:
    size: 32
    align: 8
    struct:
      - {field: void *base_ptr, offset: 0}
      - {field: hipAccessProperty hitProp, offset: 8}
      - {field: float hitRatio, offset: 12}
      - {field: hipAccessProperty missProp, offset: 16}
      - {field: size_t num_bytes, offset: 24}
  hipSynchronizationPolicy:
    underlying: unsigned int
    enum:
      - hipSyncPolicyAuto = 1
      - hipSyncPolicySpin = 2
      - hipSyncPolicyYield = 3
      - hipSyncPolicyBlockingSync = 4
    since: 7002
  hipLaunchMemSyncDomainMap:
    size: 2
    align: 1
    struct:
      - {field: unsigned char default_, offset: 0}
      - {field: unsigned char remote, offset: 1}
    since: 7002
  hipLaunchMemSyncDomain:
    underlying: unsigned int
    enum:
      - hipLaunchMemSyncDomainDefault = 0
      - hipLaunchMemSyncDomainRemote = 1
    since: 7002
  hipUserObject: {opaque: true}
  _hipGraphicsResource: {opaque: true}
  hipExternalMemoryHandleDesc_st:
    size: 104
    align: 8
    struct:
      - {field: hipExternalMemoryHandleType type, offset: 0}
      - union:
          - {field: int fd}
          - struct:
              - {field: void *handle, offset: 0}
              - {field: const void *name, offset: 8}
            name: win32
            align: 8
          - {field: const void *nvSciBufObject}
        name: handle
        align: 8
        offset: 8
      - {field: unsigned long long size, offset: 24}
      - {field: unsigned int flags, offset: 32}
      - {field: "unsigned int reserved[16]", offset: 36}
  hipExternalSemaphoreHandleDesc_st:
    size: 96
    align: 8
    struct:
      - {field: hipExternalSemaphoreHandleType type, offset: 0}
      - union:
          - {field: int fd}
          - struct:
              - {field: void *handle, offset: 0}
              - {field: const void *name, offset: 8}
            name: win32
            align: 8
          - {field: const void *NvSciSyncObj}
        name: handle
        align: 8
        offset: 8
      - {field: unsigned int flags, offset: 24}
      - {field: "unsigned int reserved[16]", offset: 28}
  hipIpcEventHandle_st:
    size: 64
    align: 1
    struct:
      - {field: "char reserved[64]", offset: 0}
  hipIpcMemHandle_st:
    size: 64
    align: 1
    struct:
      - {field: "char reserved[64]", offset: 0}
  ihipMemGenericAllocationHandle: {opaque: true}
  hipMemAllocationType:
    underlying: unsigned int
    enum:
      - hipMemAllocationTypeInvalid = 0
      - hipMemAllocationTypePinned = 1
      - hipMemAllocationTypeUncached = 1073741824
      - hipMemAllocationTypeMax = 2147483647
  hipMemLocationType:
    underlying: unsigned int
    enum:
      - hipMemLocationTypeInvalid = 0
      - hipMemLocationTypeNone = 0
      - hipMemLocationTypeDevice = 1
      - hipMemLocationTypeHost = 2
      - hipMemLocationTypeHostNuma = 3
      - hipMemLocationTypeHostNumaCurrent = 4
  hipArraySparseSubresourceType:
    underlying: unsigned int
    enum:
      - hipArraySparseSubresourceTypeSparseLevel = 0
      - hipArraySparseSubresourceTypeMiptail = 1
  hipMemOperationType:
    underlying: unsigned int
    enum:
      - hipMemOperationTypeMap = 1
      - hipMemOperationTypeUnmap = 2
  hipMemHandleType:
    underlying: unsigned int
    enum:
      - hipMemHandleTypeGeneric = 0
  ihipModule_t: {opaque: true}
  hipFunctionLaunchParams_t:
    size: 56
    align: 8
    struct:
      - {field: hipFunction_t function, offset: 0}
      - {field: unsigned int gridDimX, offset: 8}
      - {field: unsigned int gridDimY, offset: 12}
      - {field: unsigned int gridDimZ, offset: 16}
      - {field: unsigned int blockDimX, offset: 20}
      - {field: unsigned int blockDimY, offset: 24}
      - {field: unsigned int blockDimZ, offset: 28}
      - {field: unsigned int sharedMemBytes, offset: 32}
      - {field: hipStream_t hStream, offset: 40}
      - {field: void **kernelParams, offset: 48}
  hipExternalSemaphoreSignalParams_st:
    size: 144
    align: 8
    struct:
      - struct:
          - struct:
              - {field: unsigned long long value, offset: 0}
            name: fence
            align: 8
            offset: 0
          - union:
              - {field: void *fence}
              - {field: unsigned long long reserved}
            name: nvSciSync
            align: 8
            offset: 8
          - struct:
              - {field: unsigned long long key, offset: 0}
            name: keyedMutex
            align: 8
            offset: 16
          - {field: "unsigned int reserved[12]", offset: 24}
        name: params
        align: 8
        offset: 0
      - {field: unsigned int flags, offset: 72}
      - {field: "unsigned int reserved[16]", offset: 76}
  HIP_RESOURCE_DESC_st:
    size: 144
    align: 8
    struct:
      - {field: HIPresourcetype resType, offset: 0}
      - union:
          - struct:
              - {field: hipArray_t hArray, offset: 0}
            name: array
            align: 8
          - struct:
              - {field: hipMipmappedArray_t hMipmappedArray, offset: 0}
            name: mipmap
            align: 8
          - struct:
              - {field: hipDeviceptr_t devPtr, offset: 0}
              - {field: hipArray_Format format, offset: 8}
              - {field: unsigned int numChannels, offset: 12}
              - {field: size_t sizeInBytes, offset: 16}
            name: linear
            align: 8
          - struct:
              - {field: hipDeviceptr_t devPtr, offset: 0}
              - {field: hipArray_Format format, offset: 8}
              - {field: unsigned int numChannels, offset: 12}
              - {field: size_t width, offset: 16}
              - {field: size_t height, offset: 24}
              - {field: size_t pitchInBytes, offset: 32}
            name: pitch2D
            align: 8
          - struct:
              - {field: "int reserved[32]", offset: 0}
            name: reserved
            align: 4
        name: res
        align: 8
        offset: 8
      - {field: unsigned int flags, offset: 136}
  HIP_TEXTURE_DESC_st:
    size: 104
    align: 4
    struct:
      - {field: "HIPaddress_mode addressMode[3]", offset: 0}
      - {field: HIPfilter_mode filterMode, offset: 12}
      - {field: unsigned int flags, offset: 16}
      - {field: unsigned int maxAnisotropy, offset: 20}
      - {field: HIPfilter_mode mipmapFilterMode, offset: 24}
      - {field: float mipmapLevelBias, offset: 28}
      - {field: float minMipmapLevelClamp, offset: 32}
      - {field: float maxMipmapLevelClamp, offset: 36}
      - {field: "float borderColor[4]", offset: 40}
      - {field: "int reserved[12]", offset: 56}
  HIP_RESOURCE_VIEW_DESC_st:
    size: 112
    align: 8
    struct:
      - {field: HIPresourceViewFormat format, offset: 0}
      - {field: size_t width, offset: 8}
      - {field: size_t height, offset: 16}
      - {field: size_t depth, offset: 24}
      - {field: unsigned int firstMipmapLevel, offset: 32}
      - {field: unsigned int lastMipmapLevel, offset: 36}
      - {field: unsigned int firstLayer, offset: 40}
      - {field: unsigned int lastLayer, offset: 44}
      - {field: "unsigned int reserved[16]", offset: 48}
  hipExternalSemaphoreWaitParams_st:
    size: 144
    align: 8
    struct:
      - struct:
          - struct:
              - {field: unsigned long long value, offset: 0}
            name: fence
            align: 8
            offset: 0
          - union:
              - {field: void *fence}
              - {field: unsigned long long reserved}
            name: nvSciSync
            align: 8
            offset: 8
          - struct:
              - {field: unsigned long long key, offset: 0}
              - {field: unsigned int timeoutMs, offset: 8}
            name: keyedMutex
            align: 8
            offset: 16
          - {field: "unsigned int reserved[10]", offset: 32}
        name: params
        align: 8
        offset: 0
      - {field: unsigned int flags, offset: 72}
      - {field: "unsigned int reserved[16]", offset: 76}
  hipMemcpyNodeParams:
    size: 176
    align: 8
    struct:
      - {field: int flags, offset: 0}
      - {field: "int reserved[3]", offset: 4}
      - {field: hipMemcpy3DParms copyParams, offset: 16}
  hipChildGraphNodeParams:
    size: 8
    align: 8
    struct:
      - {field: hipGraph_t graph, offset: 0}
  hipEventWaitNodeParams:
    size: 8
    align: 8
    struct:
      - {field: hipEvent_t event, offset: 0}
  hipEventRecordNodeParams:
    size: 8
    align: 8
    struct:
      - {field: hipEvent_t event, offset: 0}
  hipMemFreeNodeParams:
    size: 8
    align: 8
    struct:
      - {field: void *dptr, offset: 0}
  hipGraphInstantiateResult:
    underlying: unsigned int
    enum:
      - hipGraphInstantiateSuccess = 0
      - hipGraphInstantiateError = 1
      - hipGraphInstantiateInvalidStructure = 2
      - hipGraphInstantiateNodeOperationNotSupported = 3
      - hipGraphInstantiateMultipleDevicesNotSupported = 4
    since: 6002
  hipExternalMemoryMipmappedArrayDesc_st:
    size: 64
    align: 8
    struct:
      - {field: unsigned long long offset, offset: 0}
      - {field: hipChannelFormatDesc formatDesc, offset: 8}
      - {field: hipExtent extent, offset: 32}
      - {field: unsigned int flags, offset: 56}
      - {field: unsigned int numLevels, offset: 60}
  hipStreamBatchMemOpParams_union:
    size: 48
    align: 8
    union:
      - {field: hipStreamBatchMemOpType operation}
      - {field: hipStreamBatchMemOpParams_union_hipStreamMemOpWaitValueParams_t waitValue}
      - {field: hipStreamBatchMemOpParams_union_hipStreamMemOpWriteValueParams_t writeValue}
      - {field: hipStreamBatchMemOpParams_union_hipStreamMemOpFlushRemoteWritesParams_t flushRemoteWrites}
      - {field: hipStreamBatchMemOpParams_union_hipStreamMemOpMemoryBarrierParams_t memoryBarrier}
      - {field: "uint64_t pad[6]"}
    since: 6004
  ihipLinkState_t: {opaque: true, since: 6004}
  hipLaunchConfig_st:
    size: 56
    align: 8
    struct:
      - {field: dim3 gridDim, offset: 0}
      - {field: dim3 blockDim, offset: 12}
      - {field: size_t dynamicSmemBytes, offset: 24}
      - {field: hipStream_t stream, offset: 32}
      - {field: hipLaunchAttribute *attrs, offset: 40}
      - {field: unsigned int numAttrs, offset: 48}
    since: 7002
  HIP_LAUNCH_CONFIG_st:
    size: 56
    align: 8
    struct:
      - {field: unsigned int gridDimX, offset: 0}
      - {field: unsigned int gridDimY, offset: 4}
      - {field: unsigned int gridDimZ, offset: 8}
      - {field: unsigned int blockDimX, offset: 12}
      - {field: unsigned int blockDimY, offset: 16}
      - {field: unsigned int blockDimZ, offset: 20}
      - {field: unsigned int sharedMemBytes, offset: 24}
      - {field: hipStream_t hStream, offset: 32}
      - {field: hipLaunchAttribute *attrs, offset: 40}
      - {field: unsigned int numAttrs, offset: 48}
    since: 7002
  hipMemcpySrcAccessOrder:
    underlying: unsigned int
    enum:
      - hipMemcpySrcAccessOrderInvalid = 0
      - hipMemcpySrcAccessOrderStream = 1
      - hipMemcpySrcAccessOrderDuringApiCall = 2
      - hipMemcpySrcAccessOrderAny = 3
      - hipMemcpySrcAccessOrderMax = 2147483647
    since: 7002
  hipMemcpy3DOperand:
    size: 40
    align: 8
    struct:
      - {field: hipMemcpy3DOperandType type, offset: 0}
      - union:
          - struct:
              - {field: void *ptr, offset: 0}
              - {field: size_t rowLength, offset: 8}
              - {field: size_t layerHeight, offset: 16}
              - {field: hipMemLocation locHint, offset: 24}
            name: ptr
            align: 8
          - struct:
              - {field: hipArray_t array, offset: 0}
              - {field: hipOffset3D offset, offset: 8}
            name: array
            align: 8
        name: op
        align: 8
        offset: 8
    since: 7002
  ihipLibrary_t: {opaque: true, since: 7002}
  hipLibraryOption_e:
    underlying: unsigned int
    enum:
      - hipLibraryHostUniversalFunctionAndDataTable = 0
      - hipLibraryBinaryIsPreserved = 1
    since: 7002
  ihipKernel_t: {opaque: true, since: 7002}
  hipAccessProperty:
    underlying: unsigned int
    enum:
      - hipAccessPropertyNormal = 0
      - hipAccessPropertyStreaming = 1
      - hipAccessPropertyPersisting = 2
  hipExternalMemoryHandleType: {typedef: hipExternalMemoryHandleType_enum}
  hipExternalSemaphoreHandleType: {typedef: hipExternalSemaphoreHandleType_enum}
  HIPresourcetype: {typedef: HIPresourcetype_enum}
  HIPaddress_mode: {typedef: HIPaddress_mode_enum}
  HIPfilter_mode: {typedef: HIPfilter_mode_enum}
  HIPresourceViewFormat: {typedef: HIPresourceViewFormat_enum}
  hipStreamBatchMemOpType:
    underlying: unsigned int
    enum:
      - hipStreamMemOpWaitValue32 = 1
      - hipStreamMemOpWriteValue32 = 2
      - hipStreamMemOpWaitValue64 = 4
      - hipStreamMemOpWriteValue64 = 5
      - hipStreamMemOpBarrier = 6
      - hipStreamMemOpFlushRemoteWrites = 3
    since: 6004
  hipStreamBatchMemOpParams_union_hipStreamMemOpWaitValueParams_t:
    size: 40
    align: 8
    struct:
      - {field: hipStreamBatchMemOpType operation, offset: 0}
      - {field: hipDeviceptr_t address, offset: 8}
      - union:
          - {field: uint32_t value}
          - {field: uint64_t value64}
        align: 8
      - {field: unsigned int flags, offset: 24}
      - {field: hipDeviceptr_t alias, offset: 32}
    since: 6004
  hipStreamBatchMemOpParams_union_hipStreamMemOpWriteValueParams_t:
    size: 40
    align: 8
    struct:
      - {field: hipStreamBatchMemOpType operation, offset: 0}
      - {field: hipDeviceptr_t address, offset: 8}
      - union:
          - {field: uint32_t value}
          - {field: uint64_t value64}
        align: 8
      - {field: unsigned int flags, offset: 24}
      - {field: hipDeviceptr_t alias, offset: 32}
    since: 6004
  hipStreamBatchMemOpParams_union_hipStreamMemOpFlushRemoteWritesParams_t:
    size: 8
    align: 4
    struct:
      - {field: hipStreamBatchMemOpType operation, offset: 0}
      - {field: unsigned int flags, offset: 4}
    since: 6004
  hipStreamBatchMemOpParams_union_hipStreamMemOpMemoryBarrierParams_t:
    size: 8
    align: 4
    struct:
      - {field: hipStreamBatchMemOpType operation, offset: 0}
      - {field: unsigned int flags, offset: 4}
    since: 6004
  hipLaunchAttribute: {typedef: hipLaunchAttribute_st, since: 7002}
  hipMemcpy3DOperandType:
    underlying: unsigned int
    enum:
      - hipMemcpyOperandTypePointer = 1
      - hipMemcpyOperandTypeArray = 2
      - hipMemcpyOperandTypeMax = 2147483647
    since: 7002
  hipOffset3D:
    size: 24
    align: 8
    struct:
      - {field: size_t x, offset: 0}
      - {field: size_t y, offset: 8}
      - {field: size_t z, offset: 16}
    since: 7002
  hipExternalMemoryHandleType_enum:
    underlying: unsigned int
    enum:
      - hipExternalMemoryHandleTypeOpaqueFd = 1
      - hipExternalMemoryHandleTypeOpaqueWin32 = 2
      - hipExternalMemoryHandleTypeOpaqueWin32Kmt = 3
      - hipExternalMemoryHandleTypeD3D12Heap = 4
      - hipExternalMemoryHandleTypeD3D12Resource = 5
      - hipExternalMemoryHandleTypeD3D11Resource = 6
      - hipExternalMemoryHandleTypeD3D11ResourceKmt = 7
      - hipExternalMemoryHandleTypeNvSciBuf = 8
  hipExternalSemaphoreHandleType_enum:
    underlying: unsigned int
    enum:
      - hipExternalSemaphoreHandleTypeOpaqueFd = 1
      - hipExternalSemaphoreHandleTypeOpaqueWin32 = 2
      - hipExternalSemaphoreHandleTypeOpaqueWin32Kmt = 3
      - hipExternalSemaphoreHandleTypeD3D12Fence = 4
      - hipExternalSemaphoreHandleTypeD3D11Fence = 5
      - hipExternalSemaphoreHandleTypeNvSciSync = 6
      - hipExternalSemaphoreHandleTypeKeyedMutex = 7
      - hipExternalSemaphoreHandleTypeKeyedMutexKmt = 8
      - hipExternalSemaphoreHandleTypeTimelineSemaphoreFd = 9
      - hipExternalSemaphoreHandleTypeTimelineSemaphoreWin32 = 10
  HIPresourcetype_enum:
    underlying: unsigned int
    enum:
      - HIP_RESOURCE_TYPE_ARRAY = 0
      - HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1
      - HIP_RESOURCE_TYPE_LINEAR = 2
      - HIP_RESOURCE_TYPE_PITCH2D = 3
  HIPaddress_mode_enum:
    underlying: unsigned int
    enum:
      - HIP_TR_ADDRESS_MODE_WRAP = 0
      - HIP_TR_ADDRESS_MODE_CLAMP = 1
      - HIP_TR_ADDRESS_MODE_MIRROR = 2
      - HIP_TR_ADDRESS_MODE_BORDER = 3
  HIPfilter_mode_enum:
    underlying: unsigned int
    enum:
      - HIP_TR_FILTER_MODE_POINT = 0
      - HIP_TR_FILTER_MODE_LINEAR = 1
  HIPresourceViewFormat_enum:
    underlying: unsigned int
    enum:
      - HIP_RES_VIEW_FORMAT_NONE = 0
      - HIP_RES_VIEW_FORMAT_UINT_1X8 = 1
      - HIP_RES_VIEW_FORMAT_UINT_2X8 = 2
      - HIP_RES_VIEW_FORMAT_UINT_4X8 = 3
      - HIP_RES_VIEW_FORMAT_SINT_1X8 = 4
      - HIP_RES_VIEW_FORMAT_SINT_2X8 = 5
      - HIP_RES_VIEW_FORMAT_SINT_4X8 = 6
      - HIP_RES_VIEW_FORMAT_UINT_1X16 = 7
      - HIP_RES_VIEW_FORMAT_UINT_2X16 = 8
      - HIP_RES_VIEW_FORMAT_UINT_4X16 = 9
      - HIP_RES_VIEW_FORMAT_SINT_1X16 = 10
      - HIP_RES_VIEW_FORMAT_SINT_2X16 = 11
      - HIP_RES_VIEW_FORMAT_SINT_4X16 = 12
      - HIP_RES_VIEW_FORMAT_UINT_1X32 = 13
      - HIP_RES_VIEW_FORMAT_UINT_2X32 = 14
      - HIP_RES_VIEW_FORMAT_UINT_4X32 = 15
      - HIP_RES_VIEW_FORMAT_SINT_1X32 = 16
      - HIP_RES_VIEW_FORMAT_SINT_2X32 = 17
      - HIP_RES_VIEW_FORMAT_SINT_4X32 = 18
      - HIP_RES_VIEW_FORMAT_FLOAT_1X16 = 19
      - HIP_RES_VIEW_FORMAT_FLOAT_2X16 = 20
      - HIP_RES_VIEW_FORMAT_FLOAT_4X16 = 21
      - HIP_RES_VIEW_FORMAT_FLOAT_1X32 = 22
      - HIP_RES_VIEW_FORMAT_FLOAT_2X32 = 23
      - HIP_RES_VIEW_FORMAT_FLOAT_4X32 = 24
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC1 = 25
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC2 = 26
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC3 = 27
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC4 = 28
      - HIP_RES_VIEW_FORMAT_SIGNED_BC4 = 29
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC5 = 30
      - HIP_RES_VIEW_FORMAT_SIGNED_BC5 = 31
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC6H = 32
      - HIP_RES_VIEW_FORMAT_SIGNED_BC6H = 33
      - HIP_RES_VIEW_FORMAT_UNSIGNED_BC7 = 34
  hipLaunchAttribute_st:
    size: 72
    align: 8
    struct:
      - {field: hipLaunchAttributeID id, offset: 0}
      - {field: "char pad[4]", offset: 4}
      - union:
          - {field: hipLaunchAttributeValue val}
          - {field: hipLaunchAttributeValue value}
        align: 8
    since: 7002
  hipArrayMemoryRequirements: {opaque: true, since: 7003, in_c: private}

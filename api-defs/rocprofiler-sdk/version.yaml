format: 1
header: rocprofiler-sdk/version.h
headers:
  rocprofiler-sdk/version.h:
    doc: The release of rocprofiler-sdk whose interface this is.
    includes: [rocprofiler-sdk/defines.h]

constants:
  ROCPROFILER_IS_ROCPROFILER_SDK: {value: 1, type: int}
  ROCPROFILER_VERSION: {value: 10300, type: int}
  ROCPROFILER_VERSION_MAJOR: {value: 1, type: int}
  ROCPROFILER_VERSION_MINOR: {value: 3, type: int}
  ROCPROFILER_VERSION_PATCH: {value: 0, type: int}
  ROCPROFILER_VERSION_STRING: {text: "1.3.0"}
  ROCPROFILER_SOVERSION: {value: 1, type: int}
  ROCPROFILER_GIT_DESCRIBE: {text: roctap}
  ROCPROFILER_GIT_REVISION: {text: roctap}
  ROCPROFILER_SDK_VERSION: {value: 10300, type: int}
  ROCPROFILER_SDK_VERSION_MAJOR: {value: 1, type: int}
  ROCPROFILER_SDK_VERSION_MINOR: {value: 3, type: int}
  ROCPROFILER_SDK_VERSION_PATCH: {value: 0, type: int}
  ROCPROFILER_SDK_VERSION_STRING: {text: "1.3.0"}
  ROCPROFILER_SDK_SOVERSION: {value: 1, type: int}
  ROCPROFILER_SDK_GIT_DESCRIBE: {text: roctap}
  ROCPROFILER_SDK_GIT_REVISION: {text: roctap}

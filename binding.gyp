{
  "target_defaults": {
    "include_dirs": ["native"],
    "defines": ["NDEBUG", "NOMINMAX", "WIN32_LEAN_AND_MEAN"],
    "defines!": ["_HAS_EXCEPTIONS=0"],
    "cflags!": ["-fno-exceptions", "-fno-omit-frame-pointer"],
    "cflags_cc!": ["-std=gnu++17", "-fno-exceptions", "-fno-rtti", "-fno-strict-aliasing"],
    "cflags_cc": ["-std=c++20", "-O3", "-fPIC", "-ffp-contract=off", "-fvisibility=hidden", "-Wno-restrict", "-Wno-unknown-warning-option"],
    "xcode_settings": {
      "CLANG_CXX_LANGUAGE_STANDARD": "c++20",
      "CLANG_CXX_LIBRARY": "libc++",
      "GCC_ENABLE_CPP_EXCEPTIONS": "YES",
      "GCC_ENABLE_CPP_RTTI": "YES",
      "MACOSX_DEPLOYMENT_TARGET": "11.0",
      "OTHER_CFLAGS": ["-ffp-contract=off", "-fvisibility=hidden"]
    },
    "configurations": {
      "Release": {
        "msvs_settings": {
          "VCCLCompilerTool": {
            "ExceptionHandling": 1,
            "RuntimeTypeInfo": "true",
            "AdditionalOptions!": ["-std:c++17", "/std:c++17"],
            "AdditionalOptions": ["/std:c++20", "/utf-8"]
          }
        }
      }
    }
  },
  "targets": [
    {
      "target_name": "featherparse",
      "sources": ["<!@(node native/sources.cjs)"],
      "include_dirs": ["<!(node -p \"require('node-addon-api').include_dir\")"],
      "defines": [
        "NAPI_VERSION=8",
        "NODE_ADDON_API_CPP_EXCEPTIONS",
        "NODE_ADDON_API_CPP_EXCEPTIONS_ALL",
        "NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS"
      ],
      "conditions": [
        ["target_arch=='x64'", { "dependencies": ["avx2", "avx512"] }],
        ["target_arch=='arm64'", { "sources": ["native/kernels/neon.cpp"] }]
      ]
    }
  ],
  "conditions": [
    ["target_arch=='x64'", {
      "targets": [
        {
          "target_name": "avx2",
          "type": "static_library",
          "win_delay_load_hook": "false",
          "sources": ["native/kernels/avx2.cpp"],
          "cflags_cc": ["-march=haswell"],
          "xcode_settings": { "OTHER_CFLAGS": ["-march=haswell"] },
          "msvs_settings": { "VCCLCompilerTool": { "AdditionalOptions": ["/arch:AVX2"] } }
        },
        {
          "target_name": "avx512",
          "type": "static_library",
          "win_delay_load_hook": "false",
          "sources": ["native/kernels/avx512.cpp"],
          "cflags_cc": ["-march=cascadelake"],
          "xcode_settings": { "OTHER_CFLAGS": ["-march=cascadelake"] },
          "msvs_settings": { "VCCLCompilerTool": { "AdditionalOptions": ["/arch:AVX512"] } }
        }
      ]
    }]
  ]
}

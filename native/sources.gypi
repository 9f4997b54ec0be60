{
  "variables": {
    "core_sources": [
      "native/kernels/dispatch.cpp",
      "native/kernels/scalar.cpp"
    ],
    "binding_sources": [
      "native/binding/addon.cpp",
      "native/binding/bytes.cpp"
    ]
  }
}

# A CMake toolchain that cross-compiles with zig, for the target in ZIG_TRIPLE. ZIG_TOOLS holds the wrappers of zig's
# subcommands that scripts/prebuilds/cross.mjs writes.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TRIPLE ZIG_TOOLS)
# CMake's probes must not link: each new set of link flags makes zig compile libc++ again.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TRIPLE})
if(ZIG_TRIPLE MATCHES "macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "")
  # Keeps the build folder out of the install name.
  set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
  set(CMAKE_INSTALL_NAME_DIR @rpath)
  set(CMAKE_SHARED_LINKER_FLAGS_INIT "-s -Wl,-dead_strip")
elseif(ZIG_TRIPLE MATCHES "windows")
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_SHARED_LINKER_FLAGS_INIT "-s")
else()
  set(CMAKE_SYSTEM_NAME Linux)
  # The addon carries its own C++ runtime, which must not mix with Node's.
  set(CMAKE_SHARED_LINKER_FLAGS_INIT "-s -Wl,--gc-sections -Wl,-Bsymbolic")
endif()

set(CMAKE_CXX_COMPILER ${ZIG_TOOLS}/c++)
set(CMAKE_AR ${ZIG_TOOLS}/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${ZIG_TOOLS}/ranlib CACHE FILEPATH "")
# Unlike other compilers, zig keeps debug information and frame pointers unless told not to.
add_compile_options(-g0 -fomit-frame-pointer)

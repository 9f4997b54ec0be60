# The development and cross builds, and the native tests. A source install uses binding.gyp.
cmake_minimum_required(VERSION 3.19)
project(featherparse CXX)

option(FEATHERPARSE_WERROR "Treat warnings as errors" OFF)
set(FEATHERPARSE_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Reading the standard headers once for many files saves most of the build's time.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)

if(MSVC)
  add_compile_options(/utf-8 /permissive-)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  # A contracted multiply-add rounds differently, which would make quantised weights depend on the CPU.
  add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${FEATHERPARSE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 imagines overlapping copies inside std::string (its bug 105329).
    add_compile_options(-Wno-restrict)
  endif()
  set(avx2_flags -march=haswell)
  set(avx512_flags -march=cascadelake)
endif()

if(FEATHERPARSE_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
  # Instrumenting the standard library's templates once, and not for each file, saves most of the time.
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  add_compile_options(-fsanitize=${FEATHERPARSE_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${FEATHERPARSE_SANITIZERS})
  add_compile_definitions(FEATHERPARSE_SANITIZED)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Older runtimes crash where the kernel spreads programs over more addresses than they expect.
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
  endif()
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS native/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "native/(bindings/.*|kernels/(avx2|avx512|neon|wasm))\\.cpp$")
file(GLOB binding_sources CONFIGURE_DEPENDS native/bindings/node/*.cpp)

add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC native)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
target_link_libraries(core PUBLIC Threads::Threads)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(core PRIVATE native/kernels/avx2.cpp native/kernels/avx512.cpp)
  set_source_files_properties(native/kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS ${avx2_flags})
  set_source_files_properties(native/kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS ${avx512_flags})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  target_sources(core PRIVATE native/kernels/neon.cpp)
endif()

if(CMAKE_JS_INC)
  add_library(featherparse SHARED ${binding_sources} ${CMAKE_JS_SRC})
  set_target_properties(featherparse PROPERTIES PREFIX "" SUFFIX ".node")
  target_include_directories(featherparse SYSTEM PRIVATE ${CMAKE_JS_INC})
  target_compile_definitions(featherparse PRIVATE
    NAPI_VERSION=8 NODE_ADDON_API_CPP_EXCEPTIONS NODE_ADDON_API_CPP_EXCEPTIONS_ALL
    NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
  target_link_libraries(featherparse PRIVATE core ${CMAKE_JS_LIB} ${NODE_IMPORT_LIBRARY})
  if(APPLE)
    target_link_options(featherparse PRIVATE "SHELL:-undefined dynamic_lookup")
  elseif(WIN32)
    target_compile_definitions(featherparse PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    set_target_properties(featherparse PROPERTIES RUNTIME_OUTPUT_DIRECTORY_RELEASE ${CMAKE_BINARY_DIR}/Release)
  endif()
  if(MSVC AND CMAKE_JS_NODELIB_DEF)
    execute_process(COMMAND ${CMAKE_AR} /def:${CMAKE_JS_NODELIB_DEF} /out:${CMAKE_JS_NODELIB_TARGET}
      ${CMAKE_STATIC_LINKER_FLAGS} COMMAND_ERROR_IS_FATAL ANY)
    target_link_libraries(featherparse PRIVATE delayimp)
  endif()
endif()

file(GLOB test_sources CONFIGURE_DEPENDS test/native/*.cpp)
if(test_sources)
  add_executable(native_tests EXCLUDE_FROM_ALL ${test_sources})
  target_link_libraries(native_tests PRIVATE core)
  # The tests' own code takes longer to optimise than to run.
  if(NOT MSVC AND NOT FEATHERPARSE_SANITIZERS)
    target_compile_options(native_tests PRIVATE -O1)
  endif()

  add_executable(canary EXCLUDE_FROM_ALL test/native/canary/main.cpp)
  target_link_libraries(canary PRIVATE core)

  set(thread_sources ${test_sources})
  list(FILTER thread_sources INCLUDE REGEX "(main|specimens|team_test|threads_test)\\.cpp$")
  add_executable(thread_tests EXCLUDE_FROM_ALL ${thread_sources})
  target_link_libraries(thread_tests PRIVATE core)

  get_target_property(kernel_sources core SOURCES)
  list(FILTER kernel_sources INCLUDE REGEX "native/kernels/")
  list(FILTER test_sources INCLUDE REGEX "(main|kernels_test)\\.cpp$")
  add_executable(kernel_tests EXCLUDE_FROM_ALL ${test_sources} ${kernel_sources})
  target_include_directories(kernel_tests PRIVATE native)
endif()

if(FEATHERPARSE_SANITIZERS MATCHES fuzzer)
  # Tracing comparisons would slow the kernels many times over.
  target_compile_options(core PUBLIC -fno-sanitize-coverage=trace-cmp)
  add_library(specimens OBJECT test/native/specimens.cpp)
  target_include_directories(specimens PUBLIC test/native)
  target_link_libraries(specimens PUBLIC core)
  foreach(target text model)
    add_executable(fuzz_${target} fuzz/native/${target}.cpp)
    target_link_libraries(fuzz_${target} PRIVATE specimens)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
